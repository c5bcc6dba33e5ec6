import re

import numpy as np
import pytest

from priorwise import compare
from priorwise.comparison.wording.answer import size
from priorwise.families.quantities import Estimate, Quantity
from priorwise.formatting import format_number, format_ordinal, format_probability, format_rounded

BASE = np.linspace(-1.7, 1.7, 41)


@pytest.mark.parametrize(
    ("shift", "expected"),
    [
        (2, r"The mean is about 2\.0 higher for A than for B\. .* is higher is over 99\.9%"),
        (
            -0.35,
            r"The data do not settle .* about 0\.[34] lower for A, .* the opposite is [67]%",
        ),
        (
            0.05,
            r"The data do not settle whether the mean is higher for A or for B\. .* the opposite is 4[012]%",
        ),
    ],
)
def test_the_headline_says_which_is_higher_by_how_much_and_how_sure(shift, expected):
    assert re.match(
        expected, compare(BASE + shift, BASE, model="means", names=("A", "B")).to_dict()["answer"]
    )


@pytest.mark.parametrize(
    ("contrast", "median", "sd", "words"),
    [
        ("difference", 13_210, 4_600, "about 13,000 higher"),
        ("difference", 13_210, 46, "about 13,210 higher"),
        ("difference", 0.022, 0.11, "about 0.02 higher"),
        ("ratio", 1.23, 0.9, "about 20% higher"),
        ("ratio", 1.234, 0.01, "about 23.4% higher"),
        ("ratio", 4.4, 5, "about 4 times as high"),
        ("ratio", 0.04, 3, "about 96% lower"),
    ],
)
def test_the_headline_has_only_the_digits_that_the_data_support(contrast, median, sd, words):
    estimate = Estimate(Quantity("q", "", "", contrast), median, median, sd, *[0] * 5)
    assert size(estimate, "lower" not in words) == words


def test_the_number_needed_to_treat_is_given_only_when_the_sign_is_clear():
    def answer(events):
        return compare({"successes": events, "trials": 1000}, {"successes": 200, "trials": 1000}).to_dict()[
            "answer"
        ]

    assert "one event fewer in every 10 cases" in answer(100)
    assert "one event" not in answer(195)


def test_a_typical_value_far_from_the_mean_is_pointed_out():
    assert "It is not the mean" in compare([*BASE, 60, 80], BASE).to_dict()["answer"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (format_probability(1), "over 99.9%"),
        (format_probability(0), "under 0.1%"),
        (format_probability(0.9876), "98.8%"),
        (format_probability(0.4321), "43%"),
        (format_rounded(-13_249, -2), "−13,200"),
        (format_rounded(-0.001, 1), "0.0"),
        (format_rounded(2.347e-9, 11), "2.35e-09"),
        (format_number(0.5), "0.5"),
        (format_number(123_456.7), "123,457"),
        (" ".join(map(format_ordinal, (1, 12, 22, 97.5))), "1st 12th 22nd 97.5th"),
    ],
)
def test_numbers_read_well(text, expected):
    assert text == expected


def test_unsettled_answers_claim_no_more_than_is_known():
    levels = compare({"counts": [9, 10, 12]}, {"counts": [10, 10, 11]}, names=("A", "B")).to_dict()["answer"]
    assert "They lean higher for A, but" in levels
    odds = compare({"successes": 101, "trials": 200}, {"successes": 98, "trials": 200}).to_dict()["answer"]
    assert re.search(r"about \d% higher", odds)


@pytest.mark.parametrize(("shift", "words"), [(12, "over 99"), (-12, "under 1%")])
def test_a_probability_is_never_shown_as_certain(shift, words):
    result = compare(2 * BASE + shift, BASE, model="means")
    assert result.checks()["practical"]["tables"][0]["rows"][1]["cells"][0].startswith(words)


def test_the_number_needed_to_treat_has_two_digits():
    result = compare({"successes": 4000, "trials": 10**8}, {"successes": 6500, "trials": 10**8})
    assert "one event fewer in every 40,000 cases" in str(result)
