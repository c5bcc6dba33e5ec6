"""Nothing typed is lost, and nothing is left behind."""

from playwright.sync_api import expect

from tests.browser.compare_page import FIRST, ComparePage, lines

# Stored by the first release. Later ones must still open it.
STORED_VERSION_1 = """{"version": 1, "source": [], "example": null, "wasAnswered": false, "draft": {
  "entry": "values", "levels": [], "answers": {"max_difference": "4"}, "groups": [
    {"name": "Early", "values": "1 2 4", "exposure": "", "successes": "3", "trials": "9",
     "mean": "", "sd": "", "n": "", "counts": []},
    {"name": "Late", "values": "3 5 9", "exposure": "", "successes": "", "trials": "",
     "mean": "", "sd": "", "n": "", "counts": []}]}}"""


def test_work_survives_other_pages_and_a_reload_but_not_the_tab(app):
    page = app("#/compare")
    tool = ComparePage(page).enter(names=["Trained", "Untrained"])
    tool.prior.fill("10")
    headline = tool.run().headline.inner_text()

    page.get_by_role("link", name="Priorwise", exact=True).click()
    expect(tool.headline).to_be_hidden()
    page.go_back()
    expect(tool.headline).to_be_visible()

    page.reload()
    expect(tool.values(1)).to_have_value(lines(FIRST))
    expect(tool.prior).to_have_value("10")
    expect(tool.headline).to_have_text(headline)
    page.locator("[data-example]").first.click()
    expect(tool.headline).not_to_contain_text("Untrained")
    tool.button("Undo").click()
    expect(tool.headline).to_have_text(headline)

    assert page.context.storage_state(indexed_db=True) == {"cookies": [], "origins": []}
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(ComparePage(other_tab).values(1)).to_have_value("")


def test_stored_work_opens_and_damaged_work_is_ignored(app):
    page = app("#/")
    tool = ComparePage(page)
    page.evaluate("(text) => sessionStorage.setItem('priorwise.compare', text)", STORED_VERSION_1)
    page.get_by_role("link", name="Start a comparison").click()
    expect(tool.values(2)).to_have_value("3 5 9")
    expect(tool.prior).to_have_value("4")
    tool.choose_entry("Yes/no counts")
    expect(tool.field("Group 1 trials")).to_have_value("9")

    page.add_init_script(
        """sessionStorage.setItem("priorwise.compare", '{"version": 1, "draft": {"groups": 3}}')"""
    )
    page.reload()
    expect(tool.values(2)).to_have_value("")


def test_examples_neither_cost_the_user_their_data_nor_lend_them_a_prior(app):
    page = app("#/compare")
    tool = ComparePage(page).enter()
    examples = page.locator("[data-example]")
    examples.nth(1).click()
    other = tool.wait_for_answer().headline.inner_text()
    tool.field("Credible interval").fill("80")
    examples.first.click()
    expect(tool.headline).not_to_have_text(other)
    tool.button("Undo").click()
    expect(tool.values(1)).to_have_value(lines(FIRST))
    expect(tool.headline).to_be_hidden()

    page.goto(f"{page.url}?example=salaries")
    prior = tool.wait_for_answer().prior.input_value()
    page.reload()
    tool.button("Bring back Group 1 vs Group 2").click()
    expect(tool.values(1)).to_have_value(lines(FIRST))

    examples.first.click()
    expect(tool.prior).to_have_value(prior)
    tool.choose_entry("Mean, SD, n")
    expect(tool.prior).to_have_value("")
    tool.choose_entry("Raw values")
    expect(tool.prior).to_have_value(prior)
    expect(page.locator(".source")).to_contain_text("Salaries")
    tool.enter()
    expect(tool.prior).to_have_value("")
    expect(page.locator(".source")).to_be_hidden()
