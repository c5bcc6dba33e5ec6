import csv
import io
import json
import math
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import docx
import pytest
from PIL import Image
from playwright.sync_api import expect

from priorwise.comparison import saved
from tests.browser.accessibility import sideways_overflow, violations
from tests.browser.compare_page import ComparePage
from tests.browser.watching import CLIPBOARD, copied
from tests.comparison.exports.scripts import result_of

SAMPLE = Path(__file__).parents[1] / "comparison" / "exports" / "samples" / "version-1.json"
NAMES = ("<img src=x onerror=alert(1)>", '=1+1 "50% & $x_1$"')


def download(tool, button):
    with tool.page.expect_download() as started:
        tool.button(button).click()
    return started.value


def open_file(tool, content):
    file = {"name": "saved.json", "mimeType": "application/json", "buffer": content}
    tool.page.set_input_files("input[name=saved-analysis]", file)


def numbers(tool):
    return tool.page.locator("[data-quantity]").all_inner_texts()


def test_everything_downloads_and_the_script_reproduces_it(app, tmp_path):
    tool = ComparePage(app("#/compare", permissions=CLIPBOARD)).enter(names=NAMES).run().wait_for_checks()
    everything = download(tool, "Download everything")
    assert everything.suggested_filename == "img-src-x-onerror-alert-1-vs-1-1-50-x-1-results.zip"
    with zipfile.ZipFile(everything.path()) as archive:
        archive.extractall(tmp_path)

    rows = csv.DictReader(io.StringIO((tmp_path / "summary.csv").read_text("utf-8-sig")))
    in_page, again = {row["quantity"]: row for row in rows}, result_of(tmp_path / "reproduce.py")
    assert [group["name"] for group in again["groups"]] == list(NAMES)
    assert tool.estimate("difference") == pytest.approx(float(in_page["difference"]["median"]), abs=0.05)
    for name, found in again["quantities"].items():
        error = math.hypot(found["mcse"], float(in_page[name]["mcse"]))
        assert found["median"] == pytest.approx(float(in_page[name]["median"]), abs=4 * error)

    svg = ElementTree.parse(tmp_path / "figures" / "difference.svg").getroot()
    assert all(name[:20] in " ".join(svg.itertext()) for name in NAMES)
    with Image.open(tmp_path / "figures" / "difference.png") as image:
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)

    tool.page.get_by_text("Copy text and tables").click()
    for button, name in [
        ("Download for Word", "paper.docx"),
        ("Download the report", "report.html"),
        ("Save analysis", "analysis.json"),
        ("Summary (CSV)", "summary.csv"),
        ("Draws (CSV)", "draws.csv"),
    ]:
        assert download(tool, button).path().read_bytes() == (tmp_path / name).read_bytes()
    assert "&lt;img src=x" in copied(tool.button("Copy for Word"))["text/html"]
    assert r"50\% \& \$x\_1\$" in copied(tool.button("Copy as LaTeX"))["text/plain"]
    assert "| Difference in" in copied(tool.button("Copy as Markdown"))["text/plain"]
    assert copied(tool.button("Copy methods and results"))["text/plain"].startswith("Method")
    assert violations(tool.page) == []


def test_a_survey_and_one_of_its_items_download_for_word(app):
    def paper():
        document = docx.Document(str(download(tool, "Download for Word").path()))
        return document, " ".join(paragraph.text for paragraph in document.paragraphs)

    tool = ComparePage(app("#/compare?example=survey")).wait_for_answer()
    document, text = paper()
    assert "Women and Men on 25 Outcomes" in text
    assert "psych::bfi" in text
    assert (len(document.tables[-1].rows), len(document.inline_shapes)) == (26, 1)

    tool.page.locator("[data-row='2-0-1']").get_by_role("button").click()
    tool.wait_for_checks()
    document, text = paper()
    assert "We compared “A3”" in text
    assert "one of 25 outcomes" in text


def test_the_report_stands_alone_on_a_phone(app, new_context, tmp_path):
    tool = ComparePage(app("#/compare"))
    tool.page.click("[data-example=streptomycin]")
    download(tool.wait_for_checks(), "Download the report").save_as(tmp_path / "report.html")

    report, requests = new_context(viewport={"width": 360, "height": 700}, bypass_csp=True).new_page(), []
    report.on("request", lambda request: requests.append(request.url))
    report.goto((tmp_path / "report.html").as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [report.url]
    expect(report.locator(".headline")).to_have_text(tool.headline.inner_text())
    expect(report.locator("#data")).to_contain_text("Medical Research Council")
    widths = report.evaluate("[...document.images].map((image) => image.naturalWidth)")
    assert len(widths) > 5
    assert min(widths) > 0
    assert not sideways_overflow(report)
    assert violations(report) == []


def test_a_link_warns_first_and_gives_the_same_numbers(app):
    tool = (
        ComparePage(app("?student=42#/compare", permissions=CLIPBOARD))
        .enter(names=NAMES)
        .run()
        .wait_for_checks()
    )
    tool.button("Share a link…").click()
    expect(tool.page.get_by_role("dialog")).to_contain_text("The link contains your data")
    link = copied(tool.button("Copy the link"))["text/plain"]
    assert "student" not in link

    other = ComparePage(app(link[link.index("#") :])).wait_for_answer()
    assert numbers(other) == numbers(tool)
    assert other.page.evaluate("location.hash") == "#/compare"

    other.enter([1, 2, 3], [4, 5, 7])
    other.page.goto(link[:-25])
    expect(other.page.get_by_role("alert")).to_contain_text("cut short")
    other.button("Close").click()
    other.page.goto(link)
    other.button("Keep my work").click()
    expect(other.values(1)).to_have_value("1\n2\n3")


def test_closing_a_refusal_does_not_drop_the_link_that_follows(app):
    tool = ComparePage(app("#/compare")).enter([1, 2, 3], [4, 5, 7])
    link = "#" + SAMPLE.with_name("version-1-link.txt").read_text().strip().partition("#")[2]
    tool.page.evaluate("(link) => { location.hash = link }", link[:60])
    expect(tool.page.get_by_role("alert")).to_contain_text("cut short")
    # In one script, so that no frame is drawn between the two.
    tool.page.get_by_role("dialog").evaluate(
        "(dialog, link) => { dialog.requestClose(); location.hash = link }", link
    )
    expect(tool.page.get_by_role("dialog", name="Replace your work?")).to_be_visible()
    assert tool.page.evaluate("location.hash") == link


def test_opening_a_file_never_loses_typed_work(app):
    tool = ComparePage(app("#/compare")).enter([1, 2, 3], [4, 5, 7])
    newer = json.dumps(json.loads(SAMPLE.read_bytes()) | {"version": 3}).encode()
    for content, reason in [
        (newer, "newer Priorwise"),
        (SAMPLE.read_bytes()[:-30], "damaged"),
        (b"a,b", "not a"),
    ]:
        open_file(tool, content)
        expect(tool.page.get_by_role("dialog").get_by_role("alert")).to_contain_text(reason)
        tool.button("Close").click()
        expect(tool.values(1)).to_have_value("1\n2\n3")

    # Import takes a saved analysis too, and its last refusal goes once something has changed.
    tool.import_file(b"%PDF-1.4", "notes.pdf")
    expect(tool.problems).to_contain_text("Nothing has been changed")
    tool.import_file(SAMPLE.read_bytes(), "saved.json")
    tool.button("Open the analysis").click()
    expect(tool.wait_for_checks().headline).to_contain_text("Wärd A")
    expect(tool.problems).to_have_count(0)
    again = json.loads(download(tool, "Save analysis").path().read_bytes())
    assert again == json.loads(saved.save(saved.load(SAMPLE.read_bytes())))
    tool.button("Undo").click()
    expect(tool.values(1)).to_have_value("1\n2\n3")


def test_data_too_large_for_a_link_are_offered_as_a_file(app):
    tool = ComparePage(app("#/compare"))
    groups = [
        {"name": name, "values": [i**0.5 for i in range(start, 4000, 2)]} for start, name in enumerate("AB")
    ]
    open_file(
        tool,
        json.dumps(
            json.loads(SAMPLE.read_bytes()) | {"model": "means", "answers": {}, "groups": groups}
        ).encode(),
    )
    tool.wait_for_checks().button("Share a link…").click()
    expect(tool.page.get_by_role("dialog")).to_contain_text("too large for a link")
    again = saved.load(download(tool, "Save a file instead").path().read_bytes())
    assert [each.with_gaps.tolist() for each in again.groups] == [each["values"] for each in groups]
