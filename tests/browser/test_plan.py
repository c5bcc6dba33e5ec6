import json
from pathlib import Path

from playwright.sync_api import expect

import priorwise
from tests.browser import journeys
from tests.browser.accessibility import faults, sideways_overflow

LINKS = json.loads((Path(__file__).parent.parent / "planning" / "links-version-1.json").read_text())


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def test_a_plan_is_made_mended_kept_and_shared(app, site_url):
    page = app(
        "#/plan", permissions=["clipboard-read", "clipboard-write"], viewport={"width": 360, "height": 740}
    )
    answer = page.get_by_role("region", name="Answer")
    expect(answer).to_contain_text("You need 177 participants in each group")
    page.get_by_role("slider", name="Difference hoped for slider").fill("5")
    expect(answer).to_contain_text("You need 65 participants in each group")

    box(page, "Spread of the scores (SD)").fill("ten")
    expect(box(page, "Spread of the scores (SD)")).to_have_attribute("aria-invalid", "true")
    expect(answer).not_to_contain_text("You need")
    box(page, "Spread of the scores (SD)").fill("12")
    page.get_by_text("In clusters").click()
    page.get_by_text("Their number").click()
    box(page, "Clusters in a group").fill("5")
    expect(answer).to_contain_text("however large they are")
    assert faults(page) == []
    assert sideways_overflow(page) == 0
    page.reload()
    expect(answer).to_contain_text("With 5 clusters in a group")

    for link, options in LINKS.items():
        page.goto(site_url + link)
        expect(page.get_by_role("main")).to_contain_text(priorwise.plan(**options).paragraph())
        page.get_by_role("button", name="Copy a link to this plan").click()
        assert page.evaluate("navigator.clipboard.readText()") == site_url + link
    page.get_by_role("button", name="Bring back my earlier plan").click()
    expect(box(page, "Width in percentage points")).to_have_value("12")
    page.goto(f"{site_url}#/plan?v=2&p2=11")
    expect(page.get_by_text("made by a newer Priorwise")).to_be_visible()
    expect(box(page, "Share of yes in group 2 (%)")).to_have_value("40")


def test_an_analysis_fills_in_the_next_study(app):
    page = app("#/compare")
    journeys.enter_groups(page)
    journeys.run_comparison(page)
    page.get_by_role("button", name="Plan the next study").click()
    expect(page.get_by_text("Filled in from your analysis")).to_be_visible()
    expect(box(page, "Lowest believable difference")).not_to_have_value("1")
    expect(page.get_by_role("region", name="Answer")).to_contain_text("You need")
    box(page, "Lowest believable difference").fill("0.05")
    box(page, "Highest believable difference").fill("5")
    low, high = (page.get_by_role("slider", name=end).input_value() for end in ("Lowest", "Highest"))
    assert float(low) < float(high)
    expect(page.get_by_text("Before your changes")).to_be_visible()
    page.get_by_role("button", name="Start again").dblclick()
    box(page, "Spread of the scores (SD)").fill("7")
    page.get_by_role("button", name="Bring back my earlier plan").click()
    expect(box(page, "Highest believable difference")).to_have_value("5")

    page.go_back()
    expect(page.get_by_role("button", name="Plan the next study")).to_be_in_viewport()
    journeys.expect_groups_intact(page)
