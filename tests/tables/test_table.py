import io
import re
import zipfile

import numpy as np
import pytest

from priorwise import InputError, read_groups
from priorwise.tables import limits
from priorwise.tables.table import read_table
from tests.tables.files import SCORES, SCORES_READ, as_text, as_workbook, groups_in, values_in

CLEAN = as_text(SCORES)
HEADER, *BODY = SCORES
LONG = {"outcome": "score", "group": "arm"}
NUMERIC = [HEADER] + [[int(n), arm, float(score)] for n, arm, score in BODY]

SAVED_AS = {
    "old Mac": as_text(SCORES, ",", "\r"),
    "bars": as_text(SCORES, " | "),
    "aligned with spaces": as_text(SCORES, "   "),
    "decimal commas": as_text(SCORES, ";").replace(".", ",").replace("1250", "1.250"),
    "decimal commas under titles with commas": "Trial, 2024\nSite A, B\n"
    + as_text(SCORES, ";").replace(".", ","),
    "euros in a Windows file": as_text([HEADER] + [[n, arm, f"{x} €"] for n, arm, x in BODY], ";").encode(
        "cp1252"
    ),
    "quoted thousands": CLEAN.replace("1250", '"1,250"'),
    "declared separator": "sep=;\n" + as_text(SCORES, ";"),
    "title": "Results of the trial,,\n,,\n" + CLEAN,
    "export details": "Exported by:,lab\nRows,8\n\n" + CLEAN,
    "comments": "# made by R, version 4\n" + CLEAN,
    "blank rows and columns": "\n"
    + as_text([["", *row, ""] for row in [*SCORES[:4], [""] * 3, *SCORES[4:]]]),
    "units row": as_text([HEADER, ["", "", "points"], *BODY]),
    "units in cells": as_text([HEADER] + [[n, arm, f"{score} kg"] for n, arm, score in BODY]),
    "spanning headings": "Patient,,Result\n" + CLEAN,
    "total": CLEAN + "Total,,1327.75\n",
    "total in the group column": CLEAN + ",Mean,166\n,SD,438\n,N,8\n",
    "footnote": CLEAN + "\nSource: the clinic\n",
    "shouted header": CLEAN.replace("arm,score", " ARM ,Score "),
    "R's row names": as_text([HEADER[1:], *BODY], "\t"),
    "Markdown": "```\n" + as_text([["", *row, ""] for row in [HEADER, ["---"] * 3, *BODY]], "|") + "```\n",
    "inch marks": as_text([[*HEADER, "note"]] + [[*row, '"5" tall'] for row in BODY], "\t"),
    "UTF-16": as_text(SCORES, "\t", "\r\n").encode("utf-16"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "workbook": as_workbook(Notes=[["About this study"]], Data=[["Trial"], [], *NUMERIC]),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_files_as_people_save_them(form):
    assert values_in(SAVED_AS[form], **LONG) == SCORES_READ


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("utf-8", ("Männer", "女性")),
        ("utf-16-le", ("Männer", "Frauen")),
        ("cp1252", ("Männer", "Mädchen")),
        ("cp1252", ("traité", "témoin")),
        ("cp1252", ("niño", "niña")),
        ("utf-8", ("Zöe", "−1")),
        ("utf-8", ("élève", "≥65 ✅")),
        ("utf-8", ("άνδρας", "γυναίκα")),
    ],
)
def test_encodings(encoding, labels):
    text = CLEAN.replace("drug", labels[0]).replace("placebo", labels[1])
    assert values_in(text.encode(encoding), **LONG) == dict(zip(labels, SCORES_READ.values(), strict=True))


@pytest.mark.parametrize(
    ("encoding", "label"), [("windows-1250", "léčba"), ("cp1251", "доза"), ("shift_jis", "治療。")]
)
def test_other_encodings_give_the_numbers_and_can_be_named(encoding, label):
    data = CLEAN.replace("drug", label).encode(encoding)
    assert list(values_in(data, **LONG).values()) == list(SCORES_READ.values())
    assert "name its encoding" in groups_in(data, **LONG)[0].notes[-1]
    assert label in values_in(data, encoding=encoding, **LONG)
    with pytest.raises(InputError, match="encoding “klingon”"):
        groups_in(data, encoding="klingon", **LONG)


def test_qualtrics_headers():
    table = read_table(
        'Status,Q1,Q2\nResponse Type,Which team?,"How old\nare you?"\n'
        '"{""ImportId"":""status""}","{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n'
        "IP Address,Red,31\nIP Address,Blue,45\nIP Address,Red,\nIP Address,Blue,27\n"
    )
    assert table.names == ("Status", "Q1", "Q2")
    assert table.cells(table.find("how old are you?", "outcome")) == ["31", "45", "", "27"]
    assert list(table.row_numbers) == [4, 5, 6, 7]


@pytest.mark.parametrize(
    "headings",
    [
        "StartDate,Progress,Finished,Q2,arm\nStart Date,Progress,Finished,I trust it.,arm",
        "Q1,Q3,Q4,Q2,arm\nOn which day?,How far did you get?,Did you finish?,I trust it.,arm",
    ],
)
def test_a_row_of_questions_is_no_respondent(headings):
    rows = [f"2024-03-{n + 10},all,yes,{('Agree', 'Disagree')[n % 2]},{'ab'[n // 6]}\n" for n in range(12)]
    table = read_table(f"{headings}\n{''.join(rows)}")
    assert (table.names[3], table.details[3], len(table.row_numbers)) == ("Q2", ("I trust it.",), 12)


def test_two_headings_over_two_columns():
    text = "Details,Values\narm,score\n" + as_text([row[1:] for row in BODY * 2])
    assert values_in(text, missing="none", **LONG) == {name: each * 2 for name, each in SCORES_READ.items()}


def test_surveymonkey_headers():
    table = read_table(
        "RespondentID,Do you<br>cook?,Rate these,\n,Response,Soup,Salad\n"
        "9001,Yes,Good,Poor\n9002,No,Good,Good\n9003,Yes,Poor,Good\n9004,No,Poor,Poor\n"
    )
    assert table.names == ("RespondentID", "Do you cook?", "Rate these – Soup", "Rate these – Salad")
    assert len(table.row_numbers) == 4


@pytest.mark.parametrize(
    ("text", "names", "size"),
    [
        ("1\t2\n3\t4\n5\t6", ("Column 1", "Column 2"), 3),
        ("1,5\t2,5\n3,5\t4,5", ("Column 1", "Column 2"), 2),
        ("a\t1\nb\t2\na\t3\nb\t4", ("Column 1", "Column 2"), 4),
        ("a\t1\na\t2\nb\t3\nb\t4\nc\t5", ("Column 1", "Column 2"), 5),
        ("a\tyes\nb\tno\na\tno\nb\tyes", ("Column 1", "Column 2"), 4),
        ("Ann\ta\t1\nBob\tb\t2\nCy\ta\t3\nDi\tb\t4", ("Column 1", "Column 2", "Column 3"), 4),
        ("1\t\n3\t4\n5\t6\n7\t8", ("Column 1", "Column 2"), 4),
        ("2019,2020\n12,14\n13,11\n15,12", ("2019", "2020"), 3),
        (
            "Treatment,Improved\nTreatment,yes\nControl,no\nTreatment,no\nControl,yes",
            ("Treatment", "Improved"),
            4,
        ),
        ("Group,,Score\nPre,Post,Pre\n1,2,3\n4,5,6", ("Group – Pre", "Post", "Score – Pre"), 2),
        ("x,x\n1,2\n3,4", ("x (column 1)", "x (column 2)"), 2),
        ("group,score\nA,refused\nB,3\nA,4\nB,5", ("group", "score"), 4),
        ("g,y\nControl,ND\nDrug,2\nDrug,3\nDrug,4", ("g", "y"), 4),
        ("a,b\n<5,<5\n6,7\n8,9", ("a", "b"), 3),
        ("rating,g\nGood,1\nAverage,2\nGood,2\nAverage,1", ("rating", "g"), 4),
    ],
)
def test_header_is_found_and_no_data_are_lost(text, names, size):
    table = read_table(text)
    assert (table.names, len(table.row_numbers)) == (names, size)


def test_a_header_of_numbers_can_be_named():
    text = "10,20\n12,14\n13,11\n"
    with pytest.raises(InputError) as caught:
        groups_in(text, columns=["10", "20"])
    assert [(r.option, r.value) for r in caught.value.remedies] == [("header_row", 1)]
    assert values_in(text, columns=["10", "20"], header_row=1) == {"10": [12, 13], "20": [14, 11]}


def test_columns_stay_aligned_across_blocks():
    text = "a,b,c\n" + "1,2\n" * 4500 + "3,4,5\n" + "6\n" * 2500
    table = read_table(text)
    assert table.cells(2) == [""] * 4500 + ["5"] + [""] * 2500
    assert table.cells(1) == ["2"] * 4500 + ["4"] + [""] * 2500
    rows = np.array([7000, 4500, 0, 4499, 4500])
    assert [table.cells_at(index, rows) for index in range(3)] == [
        ["6", "3", "1", "1", "3"],
        ["", "4", "2", "2", "4"],
        ["", "5", "", "", "5"],
    ]


def test_workbook_sheets_and_percentages():
    book = as_workbook(
        {"B": "0.0%"},
        One=[["g", "y"], *[["a", 0.07], ["b", 0.01125]] * 2],
        Two=[["g", "y"], [1, 0.5], [2, 1]],
    )
    assert values_in(book, outcome="y", group="g") == {"a": [7, 7], "b": [1.125, 1.125]}
    assert values_in(book, outcome="y", group="g", sheet="two") == {"1": [50], "2": [100]}
    with pytest.raises(InputError, match="“One” and “Two”"):
        groups_in(book, sheet="Three")


def test_a_workbook_s_numbers_have_one_reading():
    book = as_workbook(Data=[["a", "b"], [1.125, 2.375], [3.625, 4.875]])
    assert values_in(book, columns=["a", "b"]) == {"a": [1.125, 3.625], "b": [2.375, 4.875]}


def zipped(name):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, "x")
    return stream.getvalue()


REFUSED = {
    "SPSS file could not be read": b"$FL2@(#) IBM SPSS STATISTICS\0\0",
    "has a password": b"\x1c\0\0\0\0\0\0\0ENCRYPTEDSAV",
    "a password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "SPSS output": zipped("outputViewer0000000000.xml"),
    r"\.xlsb": zipped("xl/workbook.bin"),
    "Stata.*export delimited": b"<stata_dta><header>",
    "Stata file": b"\x72\x02\x01\x00\x05\x00",
    "could not be read": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "a document": zipped("content.xml"),
    "Unpack": zipped("data.csv"),
    "may be incomplete": as_workbook(Data=NUMERIC)[:900],
    "not text, a workbook": bytes(range(1, 256)),
    "empty": b"",
    "no rows of data": b"arm,score\n",
    "Only one column": b"score\n1\n2\n",
    "Row 6 has 4 cells": CLEAN.replace("1250", "1,250"),
    "quotation mark in row 3 joins": 'arm\tscore\tnote\na\t1\tlate\na\t2\t"\nb\t3\t"\nb\t4\t\n',
    "line 3, a quotation mark": CLEAN.replace("2,placebo", '2,"placebo'),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_cause(message):
    with pytest.raises(InputError, match=message):
        groups_in(REFUSED[message], **LONG)


def test_limits(monkeypatch, tmp_path):
    assert limits.MAX_BYTES >= 200 * 2**20
    assert limits.MAX_ROWS >= 2_000_000
    with pytest.raises(InputError, match="5,000,000 rows"):
        read_table("a,b\n" + "1\n" * (limits.MAX_ROWS + 200))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to"):
        read_table(as_workbook(Data=NUMERIC))
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    (tmp_path / "big.csv").write_text(CLEAN)
    with pytest.raises(InputError, match="the limit is"):
        read_groups(tmp_path / "big.csv")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*nowhere\.csv"):
        read_groups(tmp_path / "nowhere.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("spelling", ["£{}", "{} €", "1\xa0{}00"])
def test_signs_are_not_taken_for_another_alphabet(encoding, spelling):
    text = "a;b\n" + "".join(f"{spelling.format(n)};{spelling.format(n + 1)}\n" for n in (3, 1, 4, 1, 5))
    assert values_in(text.encode(encoding), columns=["a", "b"]) == values_in(
        text.translate(dict.fromkeys(map(ord, "£€\xa0"))), columns=["a", "b"]
    )


def test_a_name_in_the_wrong_letters_points_to_the_encoding():
    text = CLEAN.replace("score", "балл")
    with pytest.raises(InputError, match=r"no column “балл”.*cp1251"):
        groups_in(text.encode("cp1251"), outcome="балл", group="arm")
    assert values_in(text.encode(), outcome="балл", group="arm", encoding="utf-8-sig") == SCORES_READ


@pytest.mark.parametrize(
    ("text", "header_row"),
    [
        ("2019,2020\n45000,46000.5\n39000,41000\n", 1),
        ("Yields\n2010,2020\n12.55,14.25\n13.75,11.5\n", 2),
        ("5%,10%\n15,55\n25,65\n", 1),
        (",0,1\n0,1.5,5.5\n1,2.5,6.5\n", 1),
        ("# made by x, v2\n# on 1,2,3\ng,y\na,1\nb,2\na,3\nb,4\n", 3),
        ("1984,1990\n1975,2001\n1962,1999\n", None),
        ("2019,3100\n2900,3350\n3010,2875\n", None),
        ("a,2019\nb,3100\na,2900\nb,3350\n", None),
        ("5%,10%\n15%,55%\n25%,65%\n", None),
    ],
)
def test_numbers_as_column_names(text, header_row):
    table = read_table(text)
    assert table.header_row == header_row
    assert any("No row is taken as column names" in note for note in table.notes) == (header_row is None)


@pytest.mark.parametrize("policy", ["", ",,Manual Posting,\n"])
def test_a_gradebook_s_full_marks_are_no_student_s(policy):
    text = f"Student,ID,Quiz 1,Quiz 2\n{policy}    Points Possible,,10.00,10.00\n"
    text += "Ann,1,7,8\nBob,2,5,9\nCy,3,6,6\nDi,4,4,7\n"
    assert values_in(text, columns=["Quiz 1", "Quiz 2"]) == {"Quiz 1": [7, 5, 6, 4], "Quiz 2": [8, 9, 6, 7]}


def test_formulas_without_saved_values_are_not_gaps():
    rows = [["a", "b", "c"], [1, 2, "=A2*2"], [3, 4, 5], [5, 7, 6], ["Mean", "=AVERAGE(B2:B4)"]]
    assert values_in(as_workbook(Data=rows), columns=["a", "b"]) == {"a": [1, 3, 5], "b": [2, 4, 7]}
    with pytest.raises(InputError, match="row 2 of “c” is a formula"):
        groups_in(as_workbook(Data=rows), columns=["a", "c"])


def test_formulas_give_their_saved_values():
    saved = io.BytesIO()
    book = as_workbook(Data=[["a", "b"], [1, "=A2*2"], [3, 4], [5, 7]])
    with zipfile.ZipFile(io.BytesIO(book)) as source, zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            content = re.sub(rb"</f><v ?(/>|></v>)", b"</f><v>2</v>", source.read(name))
            target.writestr(name, content.replace(b'fullCalcOnLoad="1"', b""))
    assert values_in(saved.getvalue(), columns=["a", "b"])["b"] == [2, 4, 7]
