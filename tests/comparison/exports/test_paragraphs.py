import re

import numpy as np
import pytest

from priorwise import compare
from priorwise.api.result import Result
from priorwise.api.survey import SurveyResult
from priorwise.api.table import read_analyses
from priorwise.comparison.exports.paper import apa
from priorwise.comparison.survey.survey import Survey
from tests.comparison.exports.cases import STUDIES, TRIAL, contents_of, text_of


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("insects", "negative binomial"),
        ("birth", "calibrated for each group"),
        ("birth", "compared at their 25th percentiles"),
        ("coursework", "matched to their mean and variance"),
        ("streptomycin", "the odds were not assumed proportional"),
        ("chosen", "the one that the software suggested"),
        ("chosen", "the HDI is that of the ratio itself"),
        ("moments", "each group’s mean, SD, and size"),
        ("published", "in its published form (Uanhoro, n.d.)"),
    ],
)
def test_the_methods_disclose(name, words):
    assert words in text_of(name)
    assert words not in text_of("salaries")


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("birth", r"Smokers \(M = 2,772, SD = 660, 25th percentile = 2,37[01]\)"),
        ("salaries", r"Men \(M = 115,090, SD = 30,437, Mdn = 108,043\)"),
        ("salaries", r"superiority \(Men over Women\) was \.6\d, 95% CrI \[\.5\d, \.[67]\d\]"),
        ("sleep", r"the within-pair differences \(M = 1\.58, SD = 1\.23\)"),
        ("sleep", r"The within-pair difference in the mean \(Drug 2 minus Drug 1\) was 1\.[45]"),
        ("exposure", r"total count = 15, total exposure = 4\.958\)"),
        ("vaccine", r"was −0\.8\d+ percentage points, 95% CrI \[−0\.9\d+, −0\.[67]\d+\]"),
        ("vaccine", r"as is expected with a parameter for each"),
        ("moments", r"could not be checked without the raw values"),
    ],
)
def test_the_results_say(name, pattern):
    assert re.search(pattern, text_of(name))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("trial", "“score” across three groups of “arm”: Tutor (n = 44), App (n = 44), and Usual (n = 37)"),
        ("trial", "17 clusters of “class” (7 to 8 observations each), each wholly within one group"),
        ("trial", "adjusting for “pretest” and “lunch”"),
        ("trial", "all three pairwise comparisons"),
        ("trial", "4 of 48 in Tutor, 4 of 48 in App, and 11 of 48 in Usual. Overall attrition was 13.2%"),
        ("trial", "every case from one cluster in Usual"),
        (
            "trial",
            "two pairs: the mean of “score” is higher for Tutor than for Usual and for Tutor than for App",
        ),
        ("trial", "The adjusted effect of Tutor, relative to Usual, on the mean of “score” was"),
        ("trial", "(ICC) for “class”, conditional on the covariates, was"),
        ("sites", "Assignment was not at random"),
        ("sites", "which could hold cases from more than one group"),
        ("sites", "72 of 144 rows, keeping those in which “grade” is “3”"),
        ("sites", "24 rows from “App”"),
        ("one arm in clusters", "six clusters of “tutor” (7 to 8 observations each)"),
        ("one arm in clusters", "6 in Tutor and none in Usual"),
        ("one arm in clusters", "No cluster of “tutor” lost all its cases"),
        (
            "three arms",
            "between each group and Usual was normal (SD = 2.04), with 95% of its mass between 1 and 9",
        ),
        ("nine groups", "all 36 comparisons, no direction was settled"),
        ("repeated", "repeated measures, matched by “pupil”"),
        ("passes", "Cox’s index was"),
        ("rows of trials", "Tutor (48 rows)"),
        ("tallied", "as many cases as “absent” says"),
        ("scale", "the mean of “q1”, “q2” and “q3”"),
        ("survey", "at least .9917 (Bonferroni’s bound"),
        ("mixed survey", "linear model to “score” and a Bayesian logistic regression to “passed”"),
    ],
)
def test_the_paper_tells_the_design(name, words):
    assert words in text_of(name)
    assert words not in text_of("salaries")


@pytest.mark.parametrize("name", ["salaries", "sleep", *STUDIES])
def test_only_what_the_design_allows_is_claimed(name):
    options, text = STUDIES.get(name, {}), text_of(name)
    assert bool(re.search("Estimated Effects|effect of .*, relative|estimate causal", text)) == bool(
        options.get("randomised")
    )
    assert ("treated as independent" in text) == (options.get("cluster", "none") == "none")
    assert not re.search(r"\b([Yy]our?|[Mm]eets)\b", text)


def test_a_pair_or_an_outcome_alone_owns_up_to_the_rest():
    pair = Result(contents_of("trial").fit).for_pair("App", "Tutor").paragraphs()
    assert "Here we report the comparison of App with Tutor." in pair
    assert re.search(r"is lower for App than for Tutor was .*, and this direction was settled once all", pair)
    survey = SurveyResult(Survey(read_analyses(TRIAL, STUDIES["survey"])))
    assert "one of 3 outcomes compared" in survey["q2"].paragraphs()


def test_many_short_chains_are_explained():
    assert re.search(r"Short chains suffice [^.]*\(Margossian et al\., 2025\)", text_of("salaries"))
    assert "Margossian" not in text_of("published")


@pytest.mark.parametrize(
    ("chance", "written"),
    [(0.5, ".50"), (0.9749, ".975"), (0.004, ".004"), (0.9995, "> .999"), (0, "< .001")],
)
def test_probabilities_are_in_apa_style(chance, written):
    assert apa.probability(chance) == written


def test_a_prior_that_the_model_does_not_use_is_not_stated():
    assert "ratio of spreads" not in compare({"counts": [9, 4]}, {"counts": [5, 7]}).paragraphs()


def test_groups_that_do_not_overlap_are_not_called_certain():
    text = compare(np.arange(300) / 7, 100 + np.arange(300) / 7, model="means").paragraphs()
    assert "superiority (Group 1 over Group 2) was < .001" in text


def test_nearly_all_is_not_rounded_to_all():
    text = compare({"successes": 9999, "trials": 10_000}, {"successes": 9, "trials": 18}).paragraphs()
    assert "The number of events was 9,999 of 10,000 (99.99%) for Group 1 and 9 of 18 (50.0%)" in text


def test_a_check_on_a_subsample_says_so():
    assert (
        "on at most 400 randomly chosen values" in compare(range(500), range(50), model="means").paragraphs()
    )


def test_numbers_as_names_read_as_names():
    text = compare(
        [4.5, 6, 7, 10.5], [1, 2.5, 2, 6.5], names=("2", "1"), model="means", paired=True
    ).paragraphs()
    assert "between Group “2” and Group “1” in four pairs" in text
    assert "Group “2” (M = 7.00, SD = 2.55)" in text
    assert "Hedges’ g was" in text
