"""From pasted values to an answer, and what can be done with it."""

import io
import re
import statistics
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from priorwise.comparison import example_data
from tests.browser.compare_page import FIRST, SECOND, ComparePage, first_number
from tests.browser.watching import Calls

HOSTILE_NAMES = ["<img src=x onerror=alert(1)>", '=1+1 50% & $x_1$ "quoted"']


@pytest.fixture
def tool(app):
    return ComparePage(app("#/compare", reduced_motion="reduce", viewport={"width": 1366, "height": 768}))


def download(tool, kind):
    with tool.page.expect_download() as started:
        tool.answer.get_by_role("button", name=f"Download {kind}").first.click()
    return started.value.path().read_bytes()


def test_pasted_values_give_an_answer_that_never_goes_stale_unmarked(tool):
    page = tool.page
    tool.enter(names=["Trained", "Untrained"])
    expect(tool.values(1)).to_have_accessible_description(re.compile("10 values"))
    expect(page.get_by_role("region", name="The data as understood").get_by_role("img")).to_be_visible()
    expect(page.get_by_text("Why we suggest")).to_be_visible()
    tool.prior.fill("10")
    tool.run()

    observed = statistics.mean(FIRST) - statistics.mean(SECOND)
    assert tool.estimate("difference") == pytest.approx(observed, abs=0.3)
    assert "Trained" in tool.headline.inner_text()
    assert "Untrained" in tool.headline.inner_text()
    expect(page.locator("#announcer")).to_contain_text(tool.headline.inner_text())
    expect(tool.answer).to_be_focused()
    tool.wait_for_checks()
    for check in ["fit", "design", "prior", "sampler"]:
        expect(page.locator(f'[data-finding="{check}"]')).to_be_in_viewport(ratio=0.99)
    for part in (tool.headline, tool.answer.locator(".figure-stage").first, tool.run_button):
        expect(part).to_be_in_viewport(ratio=0.99)

    tool.prior.fill("1")
    expect(page.get_by_text("Out of date")).to_be_visible()
    tool.prior.fill("10")
    expect(page.get_by_text("Out of date")).to_be_hidden()

    tool.button("Swap groups").click()
    expect(tool.field("Group 1 name")).to_have_value("Untrained")
    tool.button("Update the answer").click()
    tool.wait_for_answer()
    assert tool.estimate("difference") == pytest.approx(-observed, abs=0.3)


def test_the_threshold_is_typed_keyed_and_dragged(tool):
    tool.enter().run().wait_for_checks()
    median = tool.estimate("difference")
    tool.threshold.fill(str(median))
    expect(tool.slider).to_have_attribute("aria-valuenow", f"{median:g}")
    expect(tool.reading).to_contain_text(re.compile(r"\b(4[5-9]|5[0-5])%"))

    tool.slider.press("ArrowRight")
    moved = float(tool.slider.get_attribute("aria-valuenow"))
    assert median < moved < median + 0.5
    assert first_number(tool.threshold.input_value()) == pytest.approx(moved)
    expect(tool.slider).to_have_attribute("aria-valuetext", tool.reading.inner_text())

    tool.slider.hover()
    area = tool.page.locator(".threshold").bounding_box()
    tool.page.mouse.down()
    tool.page.mouse.move(area["x"] + area["width"] + 10, area["y"] + 40, steps=4)
    tool.page.mouse.up()
    expect(tool.slider).to_have_attribute("aria-valuenow", tool.slider.get_attribute("aria-valuemax"))

    tool.threshold.fill("lots")
    tool.expect_problem(tool.threshold, "lots")

    tool.page.get_by_role("tab").nth(1).click()
    expect(tool.slider).to_have_attribute("aria-valuenow", "1")


def test_the_interval_changes_without_sampling_again(tool):
    # Progress is reported only while sampling, so its messages count the fits.
    runs = Calls(tool.page, "compare.run")
    tool.enter().run().wait_for_checks()
    sampled = runs.progress_reports()
    assert sampled > 0
    row = tool.row("difference").inner_text()

    interval = tool.field("Credible interval")
    interval.fill("150")
    tool.expect_problem(interval, "150")
    expect(tool.answer).to_have_attribute("data-state", "stale")
    expect(tool.page.locator("[inert] .takeaway")).to_be_attached()
    interval.fill("80")
    summary = tool.answer.get_by_role("table", name="Posterior estimates")
    expect(summary.get_by_role("columnheader", name="80% interval")).to_be_visible()
    expect(tool.answer).to_have_attribute("data-state", "current")
    assert tool.row("difference").inner_text() != row

    tool.field("Smallest").fill("1")
    expect(tool.page.locator('[data-finding="practical"]')).to_contain_text("%")
    tool.wait_for_checks()
    assert runs.progress_reports() == sampled


def test_names_stay_text_in_the_page_and_in_saved_figures(tool):
    tool.enter(names=HOSTILE_NAMES).run().wait_for_checks()
    for name in HOSTILE_NAMES:
        expect(tool.headline).to_contain_text(name)
    expect(tool.page.locator("img")).to_have_count(0)

    markup = download(tool, "SVG")
    svg = ElementTree.fromstring(markup)
    words = " ".join(" ".join(svg.itertext()).split())
    assert HOSTILE_NAMES[0] in words
    assert tool.reading.inner_text() in words
    assert not [element for element in svg.iter() if element.tag.endswith(("img", "script"))]


def test_figures_are_saved_in_light_colours_at_print_resolution(tool):
    tool.page.emulate_media(color_scheme="dark")
    tool.enter().run()
    assert b"var(" not in download(tool, "SVG")
    picture = Image.open(io.BytesIO(download(tool, "PNG")))
    assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert picture.width == 6.5 * 300
    assert picture.convert("RGB").getpixel((2, 2)) == (255, 255, 255)
    assert picture.convert("L").getextrema()[0] < 60


def test_a_long_run_shows_progress_and_can_be_cancelled(tool):
    runs = Calls(tool.page, "compare.run")
    runs.withhold_replies()
    tool.enter().open_settings()
    iterations = tool.field("Iterations")
    iterations.fill("20000")
    tool.run_button.click()
    tool.page.wait_for_function("() => document.querySelector('.run-progress progress')?.value > 0")
    tool.button("Cancel").click()
    expect(tool.page.get_by_role("progressbar", name="Progress of the analysis")).to_be_hidden()
    expect(tool.answer).to_have_attribute("data-state", "empty")
    expect(tool.run_button).to_be_focused()

    runs.withhold_replies(False)
    iterations.fill("")
    tool.run()
    assert tool.estimate("difference") > 0


def test_a_failed_check_is_flagged_beside_the_sentence(tool):
    tool.choose_entry("Yes/no counts")
    for group, (cases, people) in enumerate([(8, 18198), (162, 18325)], 1):
        tool.field(f"Group {group} successes").fill(str(cases))
        tool.field(f"Group {group} trials").fill(str(people))
    tool.field("Largest believable odds ratio").fill("2")
    tool.run().wait_for_checks()
    prior_check = tool.page.locator('[data-finding="prior"]')
    expect(prior_check).to_be_in_viewport()
    prior_check.get_by_role("button", name="Take care").click()
    expect(tool.page.get_by_role("dialog").get_by_role("img").first).to_be_visible()


def test_the_percentiles_can_be_cancelled_and_asked_for_again(tool):
    tool.enter(
        [f"{10 + index % 97 / 10:.1f}" for index in range(200)], [f"{9 + n / 17:.2f}" for n in range(200)]
    )
    tool.choose_model("quantile")
    headline = tool.run().wait_for_checks().headline.inner_text()
    profile = tool.page.locator('[data-finding="profile"]')
    profiles = Calls(tool.page, "compare.profile")
    profiles.withhold_replies()
    tool.button("Compare across percentiles").click()
    tool.button("Cancel the percentiles").click()
    expect(profile).to_have_attribute("aria-busy", "false")
    expect(profile.get_by_role("img")).to_have_count(0)

    profiles.withhold_replies(False)
    tool.button("Compare across percentiles").click()
    expect(profile.get_by_role("img")).to_be_visible()
    expect(tool.headline).to_have_text(headline)

    profiles.withhold_replies()
    tool.field("Credible interval").fill("80")
    expect(profile.locator(".dimmed-when-busy")).to_have_css("opacity", "0.45")


def test_a_survey_opens_row_by_row_and_its_items_make_a_scale(app):
    tool = ComparePage(app("#/compare?example=survey", viewport={"width": 375, "height": 720}))
    page = tool.page
    expect(tool.wait_for_answer().headline).to_contain_text("of the 25 outcomes")
    assert (
        page.locator(".answer .data-table-scroll").evaluate("(box) => box.scrollWidth - box.clientWidth") == 0
    )
    checks = Calls(page, "compare.checks")
    checks.withhold_replies()
    page.locator(".figure-row").nth(1).click()
    expect(tool.headline).to_contain_text("“A2”")
    tool.button("Stop checking").click()
    expect(tool.button("Check again")).to_be_visible()

    tool.button("Change the items…").click()
    tool.button("Clear").click()
    page.get_by_role("radio", name="Score their mean").check()
    page.get_by_role("checkbox", name="A1").check()
    page.get_by_role("checkbox", name="A5").click(modifiers=["Shift"])
    tool.button("Reverse A1").click()
    tool.field("Lowest possible").fill("1")
    tool.field("Highest possible").fill("6")
    tool.field("Fewest items").fill("5")
    tool.button("Use 5 columns").click()
    checks.withhold_replies(False)
    tool.choose_model("means")
    tool.field("What was measured").fill("Agreeableness")
    expect(tool.run().headline).to_contain_text("Agreeableness")
    table = pd.read_csv(Path(example_data.__file__).with_name("survey.csv"))
    scores = ((7 - table.A1 + table.A2 + table.A3 + table.A4 + table.A5) / 5).groupby(table.Gender).mean()
    assert tool.estimate("difference") == pytest.approx(scores["Women"] - scores["Men"], abs=0.015)


def test_advice_is_a_button_that_runs_again(tool):
    low, high = [10 + n % 7 / 5 for n in range(95)], [50 + n % 5 / 3 for n in range(20)]
    tool.enter(low[:80] + high, low + high[:5]).choose_model("robust")
    tool.run().wait_for_checks()
    tool.page.locator('[data-finding="fit"] > .button').first.click()
    expect(tool.kinds).not_to_have_value("robust")
    assert tool.wait_for_answer().estimate("difference") == pytest.approx(6, abs=1)
    tool.button("Undo").click()
    expect(tool.kinds).to_have_value("robust")
