"""Ordinary steps that must cost a student no answer and no mark."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.accessibility import faults
from tests.browser.course_page import mock_course
from tests.browser.lab_page import Lab
from tests.course.calls import lab_embed

ACTIVITY = "#/proportion?activity=1"
AS_SAFARI = 'Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." })'


def another_tab(page, site_url):
    tab = page.context.new_page()
    tab.goto(site_url + ACTIVITY)
    return Lab(tab)


def test_the_prior_is_kept_with_the_answers_and_given_back_after_a_loan(app, site_url):
    first = Lab(app(ACTIVITY))
    first.part(1)
    first.field("a").fill("8")
    first.field("b").fill("2")
    first.answer("prior", "0.8", "0.0145")
    first.part(3)
    first.answer("update", "20", "3")
    first.part(5)
    first.show("gloom")
    expect(first.field("b")).to_have_value("10")

    lab = another_tab(first.page, site_url)
    expect(lab.question("update")).to_be_visible()
    expect(lab.field("a")).to_have_value("8")
    first.part(3)
    expect(first.field("b")).to_have_value("2")
    first.page.close()
    lab.part(3)
    lab.answer("moments", "0.87", "0.0047")

    # A new prior, as part 4 asks for, leaves the earlier marks alone, and the old one within reach.
    lab.field("a").fill("18")
    lab.check("update")
    lab.answer("hpd", "0.7", "0.9", status="wrong")
    expect(lab.question("update")).to_have_attribute("data-status", "right")
    lab.panel.get_by_role("button", name="Put your earlier prior, Beta(8, 2), back").click()
    expect(lab.field("a")).to_have_value("8")


def test_work_of_version_1_opens_with_the_prior_of_its_answers(app):
    page = app("#/")
    work = {"version": 1, "activity": "rockets-and-deliveries", "name": "Al"}
    work["answers"] = {"update": [["20", "3"], [8, 2]]}
    key = "priorwise.activity.work.rockets-and-deliveries"
    page.evaluate("([key, work]) => localStorage.setItem(key, work)", [key, json.dumps(work)])
    page.evaluate(f"location.hash = '{ACTIVITY}'")
    expect(Lab(page).panel).to_contain_text("score 1 of 20")
    expect(Lab(page).field("a")).to_have_value("8")


def test_tabs_and_files_are_merged_and_a_clearing_can_be_undone_later(app, site_url):
    page = app(ACTIVITY)
    lab, other = Lab(page), another_tab(page, site_url)
    lab.part(1)
    lab.written("guess").fill("First thoughts")
    other.part(2)
    other.answer("rate", "12/13")
    other.page.close()
    lab.part(7)
    expect(lab.panel).to_contain_text("2 of 24 answered")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").click()

    lab.part(1)
    lab.written("guess").fill("Second thoughts")
    lab.answer("double", "shrink")
    lab.part(7)
    page.locator("input[name=work]").set_input_files(Path(download.value.path()))
    expect(lab.panel).to_contain_text("Answers opened: 1. Answers kept because those here are newer: 1.")
    expect(lab.panel).to_contain_text("3 of 24 answered")

    lab.clear()
    lab.part(2)
    expect(lab.panel).to_contain_text("can be brought back")
    lab.answer("fault", "normal")
    page.reload()
    lab.part(7)
    expect(lab.panel).to_contain_text("1 of 24 answered")
    assert faults(page) == []
    page.get_by_role("button", name="Bring back").click()
    expect(lab.panel).to_contain_text("4 of 24 answered")

    lab.clear()
    for _ in ("ask", "confirm"):
        page.get_by_role("button", name="Delete the earlier copies").click()
    assert "thoughts" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_an_edited_copy_of_the_built_in_activity_has_answers_of_its_own(app, site_url):
    page = app(ACTIVITY)
    lab = Lab(page)
    lab.part(1)
    lab.written("guess").fill("For the built-in one")
    lab.part(0)
    page.get_by_text("Use another activity").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this activity").click()
    edited = Path(download.value.path()).read_bytes().replace(b"How far can you trust", b"Would you board")
    page.locator("input[name=activity]").set_input_files({"name": "a.toml", "mimeType": "", "buffer": edited})
    expect(lab.panel).to_contain_text("Would you board")
    lab.part(1)
    expect(lab.written("guess")).to_have_value("")
    lab.written("guess").fill("For the copy")

    lab = another_tab(page, site_url)
    expect(lab.written("guess")).to_have_value("For the built-in one")
    lab.part(0)
    expect(lab.panel).to_contain_text("How far can you trust")
    lab.panel.get_by_role("button", name="Return to your file").click()
    lab.part(1)
    expect(lab.written("guess")).to_have_value("For the copy")


def test_a_tab_opened_from_a_sandbox_gets_the_work_and_claims_no_download(new_context, site_url, tmp_path):
    with mock_course(new_context, site_url, tmp_path) as course:
        page = course.open(course.frame_code(lab_embed(), sandbox="allow-scripts allow-popups"))
        lab = Lab(page.frames[1])
        lab.part(1)
        lab.field("a").fill("8")
        lab.written("guess").fill("From the frame")
        with page.context.expect_page() as opened:
            lab.page.get_by_role("link", name="Open in a new tab").click()
        tab = Lab(opened.value)
        expect(tab.written("guess")).to_have_value("From the frame")
        expect(tab.field("a")).to_have_value("8")
        tab.page.get_by_role("button", name="Keep a copy").click()
        assert "From the frame" in tab.page.get_by_label("Text to copy").input_value()
        expect(tab.page.locator(".toast")).to_have_count(0)


def test_in_a_frame_that_safari_will_forget_the_student_is_told_to_keep_a_copy(
    new_context, site_url, tmp_path
):
    with mock_course(new_context, site_url, tmp_path) as course:
        page = course.open(course.frame_code(lab_embed()))
        page.context.add_init_script(AS_SAFARI)
        page.reload()
        panel = Lab(page.frame_locator("iframe")).panel
        expect(panel).to_contain_text("erases answers given inside a course page when it quits")
        expect(panel.get_by_role("button", name="Keep a copy")).to_be_visible()


def test_on_a_phone_no_button_is_covered_or_too_small(app):
    page = app(ACTIVITY, viewport={"width": 360, "height": 640}, has_touch=True)
    lab, switch = Lab(page), page.locator(".pane-switch")
    for name in ("Start", "Check", "Next part", "Previous"):
        button = lab.panel.get_by_role("button", name=name).first
        for edge in ("start", "end"):
            button.evaluate("(button, block) => button.scrollIntoView({ block, behavior: 'instant' })", edge)
            box, bar = button.bounding_box(), switch.bounding_box()
            assert 0 <= bar["y"] <= box["y"] - bar["height"]
        assert box["height"] >= 44
        button.tap()


def test_a_download_asked_for_while_python_loads_says_so_and_then_comes(new_context, site_url):
    page, held = new_context(service_workers="block").new_page(), []
    page.route("**/runtime/numpy*", lambda route: held.append(route))
    page.goto(site_url + ACTIVITY)
    Lab(page).part(7)
    page.get_by_role("button", name="Download my work").click()
    expect(Lab(page).panel).to_contain_text("will start once the calculator has loaded")
    page.get_by_label("Your name").fill("Al")
    with page.expect_download() as download:
        held[0].continue_()
    assert download.value.suggested_filename == "rockets-and-deliveries-Al.txt"
