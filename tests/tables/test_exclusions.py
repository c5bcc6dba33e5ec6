import pytest

from priorwise import InputError
from priorwise.tables.table import read_table

TEXT = "Title\ng,y\n" + "".join(f"{'ab'[n % 2]},{n * 7 % 11}\n" for n in range(3, 503))


@pytest.mark.parametrize("rows", [[4, "10-12", 502], "4, 10 – 12 502", ["4", "10 to 12", "502-600"]])
def test_rows_are_left_out_by_number(rows):
    table = read_table(TEXT, skip_rows=rows)
    kept = [n for n in range(3, 502) if n not in (4, 10, 11, 12)]
    assert (list(table.row_numbers), table.cells(1)) == (kept, [str(n * 7 % 11) for n in kept])
    assert table.notes[-1] == "Left out 5 rows of the sheet (4, 10 to 12 and 502)."


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (2, "rows 3 to 502"),
        ([503], "no row of data"),
        ("9-5", "no row"),
        ("last", "“last”"),
        ("1-999", "every row"),
    ],
)
def test_rows_that_cannot_be_left_out(rows, message):
    with pytest.raises(InputError, match=message):
        read_table(TEXT, skip_rows=rows)


@pytest.mark.parametrize(
    "kinds", [("IP Address", "Survey Preview", "Survey Test", "Spam"), ("0", "1", "2", "8")]
)
def test_a_survey_s_trial_runs_are_asked_about(kinds):
    rows = [f"2024-03-01,{kind},R_{n},{n}\n" for n, kind in enumerate([*kinds, kinds[0]])]
    text = "StartDate,Status,ResponseId,Q1\n" + "".join(rows)
    with pytest.raises(InputError, match="marks 3 of its 5 responses") as caught:
        read_table(text)
    skip, keep = (read_table(text, **{each.option: each.value}) for each in caught.value.remedies)
    assert (skip.cells(3), keep.cells(3)) == (["0", "4"], ["0", "1", "2", "3", "4"])


@pytest.mark.parametrize("statuses", ["1212", ["spam", "ham"] * 2])
def test_another_table_s_status_is_data(statuses):
    assert len(read_table("status,y\n" + "".join(f"{each},5\n" for each in statuses)).row_numbers) == 4


@pytest.mark.parametrize("option", ["hidden_rows", "test_responses", "spellings"])
def test_an_unknown_answer_is_refused(option):
    with pytest.raises(InputError, match=f"{option} must be"):
        read_table(TEXT, **{option: "yes"})
