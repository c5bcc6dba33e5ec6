import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import sideways_overflow, violations
from tests.browser.compare_page import ComparePage
from tests.browser.watching import Calls
from tests.tables.files import SAMPLES, as_workbook

TRIAL = "Trial 7\n\nID;arm;score\n" + "".join(
    f"{n};{arm};{base + n},{(n * base // 10 + n * n) % 7}\n"
    for arm, base in [("Drug", 20), ("placebo", 10), ("diet", 0)]
    for n in range(1, 7 if base else 4)
)
STUDY = "name,arm,grade,reading,maths\n" + "".join(
    f"Child {arm}{n},{arm},{3 + n % 2},"
    f"{50 + gain * (4 + 2 * (n % 2)) + n * 7 % 5 / 4},{500 - 50 * gain + n * 3 % 7}\n"
    for gain, arm in enumerate(["usual", "software", "tutor"])
    for n in range(20)
)
STORED_FILES = """() => new Promise((resolve) => {
  indexedDB.open("priorwise").onsuccess = ({ target }) => {
    target.result.transaction("files").objectStore("files").getAll().onsuccess = (found) =>
      resolve(Promise.all(found.target.result.map((file) => new Blob([file].flat()).text())));
  };
})"""
# As earlier releases stored a file: sealed whole, under a nonce of zeros.
STORE_WHOLE = """async (text) => {
  const [[id, secret]] = Object.entries(JSON.parse(sessionStorage["priorwise.file-keys"]));
  const key = await crypto.subtle.importKey("raw", new Uint8Array(secret), "AES-GCM", false, ["encrypt"]);
  const way = { name: "AES-GCM", iv: new Uint8Array(12) };
  const sealed = new Blob([await crypto.subtle.encrypt(way, key, new TextEncoder().encode(text))]);
  const database = await new Promise((done) => (indexedDB.open("priorwise").onsuccess = done));
  const transaction = database.target.result.transaction("files", "readwrite");
  transaction.objectStore("files").put(sealed, id);
  await new Promise((done) => (transaction.oncomplete = done));
}"""
DROP = """([name, text, size]) => {
  const file = new File([text], name);
  if (size) Object.defineProperty(file, "size", { value: size });
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(file);
  const event = new DragEvent("drop", { bubbles: true, cancelable: true });
  Object.defineProperty(event, "dataTransfer", { value: { types: ["Files"], files: [file] } });
  document.querySelector("footer").dispatchEvent(event);
}"""
PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


class Importer(ComparePage):
    def __init__(self, page):
        super().__init__(page)
        self.form = page.locator(".compare-inputs")
        self.paired = page.get_by_role("checkbox", name=re.compile("^Paired"))

    def pick_file(self, content, name="data.csv"):
        with self.page.expect_file_chooser() as chooser:
            self.button("Import a file").click()
        content = content.encode() if isinstance(content, str) else content
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def drop(self, text, size=None):
        expect(self.button("Import a file")).to_be_visible()
        self.page.evaluate(DROP, ["dropped.csv", text, size])

    def shows(self, text):
        expect(self.form).to_contain_text(text)
        self.wait_until_read()

    def chip(self, name):
        return self.form.get_by_role("button", name=re.compile(f"^{name}( \\(|$)"))


@pytest.fixture
def tool(app):
    return Importer(app("#/compare"))


def test_the_table_stays_through_changes_of_mind_cancel_and_a_reload(tool):
    page = tool.page
    tool.pick_file(STUDY.replace("\n", " " * 40_000 + "\n"))  # long enough to be stored in pieces
    tool.wait_for_table().picker("Outcome column").select_option("reading")
    tool.wait_until_read().chip("software").click()
    tool.shows("Differences are tutor minus usual.")
    expect(page.get_by_role("columnheader", name="Outcome reading")).to_be_visible()
    tool.prior.fill("30")
    page.get_by_role("radio", name="Yes", exact=True).check()
    assert tool.run().estimate("difference") == pytest.approx(10, abs=0.5)
    # At the page's end, the Run bar rests in its own place and covers no field.
    page.locator("footer").last.scroll_into_view_if_needed()
    assert violations(page) == []

    # A prior belongs to its outcome. How the groups were assigned does not.
    tool.picker("Outcome column").select_option("maths")
    expect(tool.prior).to_have_value("")
    expect(page.get_by_role("radio", name="Yes", exact=True)).to_be_checked()
    assert tool.run().estimate("difference") == pytest.approx(-100, abs=5)
    tool.picker("Outcome column").select_option("reading")
    expect(tool.prior).to_have_value("30")

    # A look at a pretest as the outcome, or at another layout, costs no role.
    tool.wait_until_read().form.get_by_role("group", name="beforehand").get_by_role("combobox").select_option(
        "maths"
    )
    for picker, choices in [("Outcome column", ["maths", "reading"]), ("The table has", ["wide", "long"])]:
        for choice in choices:
            tool.wait_until_read().picker(picker).select_option(choice)
        expect(tool.wait_until_read().button("maths")).to_have_attribute("aria-pressed", "true")
    tool.button("maths").click()
    tool.shows("Differences are tutor minus usual.")

    tool.picker("Keep only some rows…").select_option("grade")
    tool.wait_until_read().chip("4").click()
    tool.shows("30 of 60")
    runs = Calls(page, "compare.run")
    runs.withhold_replies()
    tool.run_button.click()
    tool.button("Cancel").click()
    runs.withhold_replies(False)
    assert tool.run().estimate("difference") == pytest.approx(12, abs=0.5)

    page.reload()
    assert tool.wait_for_answer().estimate("difference") == pytest.approx(12, abs=0.5)
    stored = page.evaluate(STORED_FILES)
    assert len(stored) == 1
    assert "tutor" not in stored[0]
    page.evaluate(STORE_WHOLE, STUDY)
    page.reload()
    tool.shows("30 of 60")

    tool.choose_entry("Raw values")
    tool.choose_entry("Table")
    tool.shows("30 of 60")
    # A duplicate of this tab would have these keys, and need the same copy.
    keys = page.evaluate("sessionStorage['priorwise.file-keys']")
    tool.button("Start again").click()
    page.wait_for_function("() => sessionStorage['priorwise.file-keys'] === '{}'")
    assert len(page.evaluate(STORED_FILES)) == 1
    tool.button("Undo").click()
    tool.shows("30 of 60")

    # Where the browser has dropped its copy, the choices wait for the file.
    page.wait_for_function("() => sessionStorage['priorwise.file-keys'] !== '{}'")
    assert page.evaluate("sessionStorage['priorwise.file-keys']") == keys
    page.evaluate("sessionStorage.removeItem('priorwise.file-keys')")
    page.reload()
    tool.shows("could not keep “data.csv”")
    tool.pick_file(STUDY)
    tool.shows("30 of 60")
    expect(tool.prior).to_have_value("30")


def test_ticking_paired_uses_the_identifier_and_unticking_unsays_it(tool):
    tool.pick_file(TRIAL)
    tool.wait_for_table().chip("diet").click()
    tool.wait_until_read().paired.check()
    expect(tool.picker("Column that says whose row it is")).to_have_value("ID")
    expect(tool.run().answer).to_contain_text("Paired")
    assert tool.estimate("difference") == pytest.approx(10, abs=0.5)
    tool.paired.uncheck()
    expect(tool.run().answer).to_contain_text("Cases taken as independent")
    expect(tool.page.locator(".notes")).not_to_contain_text("pair")


def test_doubts_are_put_to_the_user(tool):
    tool.drop("g;y\nb;1,250\nb;1,375\nb;-99\na;2,125\na;2,625\n")
    tool.shows("could mean 1250 or 1.25")
    tool.button("It means 1.25").click()
    tool.button("Treat -99 as missing").click()
    assert tool.run().estimate("difference") == pytest.approx(-1, abs=0.4)

    tool.drop("arm,passed,count\nnew,yes,30\nnew,no,10\ncontrol,yes,15\ncontrol,no,25\n")
    expect(tool.problems).to_contain_text("“count”")
    tool.problems.get_by_role("button").first.click()
    assert tool.run().estimate("odds_ratio") == pytest.approx(4.7, abs=0.5)


def test_a_workbook_s_sheets_and_a_table_of_counts(tool):
    counts = [["arm", "events", "n"], ["placebo", 162, 18325], ["vaccine", 8, 18198]]
    tool.pick_file(as_workbook(Scores=[["A", "B"], [1, 4], [2, 5.5], [3, 7]], Cases=counts), "study.xlsx")
    tool.wait_for_table().button("Swap groups").click()
    tool.shows("Differences are A minus B")
    tool.picker("Sheet").select_option("Cases")
    assert tool.run().estimate("risk_ratio") == pytest.approx(0.05, abs=0.02)


def test_other_formats_and_answers_that_are_taken_back(tool):
    page = tool.page
    for name in ("marks.ods", "marks.xls"):
        tool.pick_file((SAMPLES / name).read_bytes(), name)
        tool.shows(name)
        tool.button("Leave them out, and use 5").press("Enter")
        tool.shows("5 rows")
        assert page.evaluate("document.activeElement.closest('.compare-inputs') !== null")
    tool.button("How it was read").click()
    tool.picker("Hidden rows").select_option("Use them")
    tool.shows("6 rows")
    tool.field("Rows to leave out").fill("3-")
    expect(page.get_by_role("dialog")).to_contain_text("is not a row's number")
    tool.field("Rows to leave out").fill("3, 8")
    tool.shows("4 rows")
    assert violations(page) == []
    tool.button("Close").click()

    tool.pick_file((SAMPLES / "trial.zsav").read_bytes(), "trial.zsav")
    tool.shows("8 rows")
    tool.picker("Outcome column").select_option("liking")
    tool.wait_until_read().picker("Group column").select_option("arm")
    tool.button("Each row is one case").click()
    tool.shows("Ratios are Tutoring")
    page.get_by_text("Leave out an answer").click()
    tool.chip("Meh").click()
    tool.shows("The code “Meh” is taken as missing (2 values)")
    tool.chip("Meh").click()
    expect(tool.form).not_to_contain_text("The code “Meh”")
    tool.button("How it was read").click()
    expect(tool.picker("Encoding")).to_be_visible()
    expect(tool.picker("Column names")).to_have_count(0)


def test_picks_follow_their_columns_through_another_encoding(tool):
    rows = [f"{'да' if n % 2 else 'нет'},{n * 7 % 11}.{n},{n * 5 % 13}.{n + 20}\n" for n in range(20)]
    tool.pick_file(f"группа,чтение,счёт\n{''.join(rows)}".encode("cp1251"))
    tool.wait_for_table().picker("Outcome column").select_option(index=1)
    tool.wait_until_read().button("Swap groups").click()
    tool.shows("Differences are äà minus íåò")
    tool.button("How it was read").click()
    tool.picker("Separator").select_option("Tab")
    tool.shows("1 column")
    tool.picker("Separator").select_option("Detect")
    tool.shows("3 columns")
    tool.picker("Encoding").select_option("Cyrillic")
    tool.button("Close").click()
    expect(tool.picker("Outcome column")).to_have_value("чтение")
    tool.shows("Differences are да minus нет")
    expect(tool.page.get_by_role("rowheader", name="21", exact=True)).to_be_visible()


def test_pasted_cells_on_a_phone(app):
    tool = Importer(app("#/compare", viewport={"width": 320, "height": 640}, color_scheme="dark"))
    tool.button("Paste a table").click()
    tool.field("Cells").evaluate(PASTE, "<i old\tnew\r\n1\t4\r\n2\t5\r\n\t7\r\n")
    tool.shows("Differences are new minus <i old")
    assert violations(tool.page) == []
    assert sideways_overflow(tool.page) <= 0


def test_a_failed_import_leaves_the_analysis_as_it_was(tool):
    tool.enter("1\n2\n3", "4\n5\n6")
    tool.pick_file(b"%PDF-1.7 ...", "study.pdf")
    tool.shows("Nothing has been changed")
    tool.drop("a,b", size=10**9)
    tool.shows("the limit is 250 MB")
    expect(tool.values(1)).to_have_value("1\n2\n3")
    tool.drop(TRIAL)
    tool.wait_for_table().button("Undo").click()
    expect(tool.values(1)).to_have_value("1\n2\n3")


def test_the_back_button_closes_the_dialog(app):
    page = app("#/")
    page.get_by_role("link", name="Start a comparison").click()
    tool = Importer(page)
    tool.button("Paste a table").click()
    page.go_back()
    expect(page).to_have_title(re.compile("^Bayesian analysis"))
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("link", name="Open the labs").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Learn")
