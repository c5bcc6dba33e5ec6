"""The page's advice can be followed: an alternative, a remedy for a misfit, a range from earlier work."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.compare_page import ComparePage

NEAR_THE_PLAIN_DIFFERENCE = re.compile(r"The mean is about (7\.9|8\.0|8) higher")  # which is 7.99


def test_from_a_poor_model_to_a_prior_from_earlier_work(app):
    tool = ComparePage(page := app("#/compare", reduced_motion="reduce"))
    rng = np.random.default_rng(0)
    tool.enter(rng.negative_binomial(0.7, 0.06, 80).tolist(), rng.poisson(6, 80).tolist()).wait_until_read()
    expect(tool.button("They are counts of events")).to_be_visible()
    expect(tool.button("Medium: 11 (1 SD)")).to_be_visible()

    tool.choose_model("robust")
    tool.run().wait_for_checks()
    page.locator(".checks").get_by_role("button", name="Compare averages").click()
    expect(tool.headline).to_contain_text(NEAR_THE_PLAIN_DIFFERENCE)

    page.get_by_text("I have a range from an earlier study").click()
    tool.field("Lowest").fill("-1")
    tool.field("Highest").fill("4")
    tool.wait_until_read().run().wait_for_checks()
    expect(tool.answer).to_contain_text("the believable range for the difference is −1 to 4")
    page.locator('[data-finding="prior"]').get_by_role(
        "button", name="Leave out the believable range"
    ).click()
    expect(tool.headline).to_contain_text(NEAR_THE_PLAIN_DIFFERENCE)
