"""Answers that are known, and the stand-in for the rows."""

import numpy as np
import pytest

from priorwise.comparison.fit import fit
from priorwise.regression import reduction
from tests.regression.studies import OUTCOMES, analysis, pairs, study


def interval(result, name="difference"):
    return result.estimates[name].lower, result.estimates[name].upper


@pytest.mark.parametrize("both_no", [0, 10, 46, 93])
def test_seven_of_a_hundred_improving_does_not_depend_on_the_rest(both_no):
    # The Jeffreys interval for the table's two changed cells is 0.02 to 0.13.
    lower, upper = interval(fit(analysis(pairs(both_no, 7, 0, 93 - both_no), "binary")))
    assert 0.015 < lower < 0.025
    assert 0.11 < upper < 0.135


def test_rows_of_trials_are_as_sure_as_the_people_are_alike():
    rng = np.random.default_rng(0)
    events, group = rng.binomial(40, rng.beta(3, 2, 24)), np.repeat([0, 1], 12)
    found = fit(analysis({"y": events, "group": group, "trials": np.full(24, 40)}, "binary")).estimates[
        "difference"
    ]
    shares = (events / 40).reshape(2, 12)
    error = np.sqrt(shares.var(axis=1, ddof=1).sum() / 12)
    assert found.median == pytest.approx(shares[0].mean() - shares[1].mean(), abs=error / 4)
    assert found.sd == pytest.approx(error, rel=0.15)


def test_equal_clusters_give_the_t_interval_on_their_means():
    rng, cluster = np.random.default_rng(0), np.repeat(np.arange(20), 10)
    effects = np.tile(rng.standard_normal(10), 2)
    y = effects[cluster] + 0.3 * rng.standard_normal(200)
    means = y.reshape(2, 10, 10).mean(axis=2)
    half = 2.101 * np.sqrt(means.var(axis=1, ddof=1).sum() / 10)
    lower, upper = interval(fit(analysis({"y": y, "group": cluster // 10, "class": cluster}, "means")))
    assert (lower + upper) / 2 == pytest.approx(means[0].mean() - means[1].mean(), abs=0.05 * half)
    assert (upper - lower) / 2 == pytest.approx(half, rel=0.08)


def test_a_group_whose_people_are_on_their_own_has_no_cluster_variance():
    columns = study("means", "classes")
    columns["class"] = np.where(columns["group"], 100 + np.arange(columns["y"].size), columns["class"])
    model = fit(analysis(columns, "means")).model
    assert model.design.levels[0].slots.tolist() == [0, -1]
    assert "The rows of Arm 2 were not clustered by “class”." in model.departures()


@pytest.mark.parametrize("family", ["means", "count"])
def test_neither_units_nor_the_order_of_the_rows_matter(family):
    columns = study(family, "schools", clusters=24)
    order = np.random.default_rng(0).permutation(columns["y"].size)
    changed = {name: values[order] for name, values in columns.items()}
    changed |= {"x1": 1e9 + 1e3 * changed["x1"], "school": -changed["school"]}
    factor = 1e-9 if family == "means" else 1
    changed["y"] = changed["y"] * factor
    before, after = (fit(analysis(each, family)).estimates for each in (columns, changed))
    for name, scale in (("difference", factor), ("slope1", factor / 1e3), ("icc", 1)):
        error = np.hypot(before[name].mcse, after[name].mcse / scale)
        assert after[name].median / scale == pytest.approx(before[name].median, abs=4.5 * error), name


@pytest.mark.parametrize("family", OUTCOMES)
def test_the_stand_in_matches_the_rows_across_the_posterior(family):
    result = fit(analysis(study(family, "classes", clusters=100, size=12, covariates=2), family))
    posterior, positions = result.model.posterior, result.positions(100)
    assert posterior.reduction.cost < posterior.marginal.cost / 2
    errors = posterior.log_density(positions)[0] - posterior.exact()(positions)[0]
    assert errors.std() < 1.5 * reduction.TOLERATED_ERROR
    assert min(result.run.quantities[q.name].ess for q in result.model.reported() if q.contrast) >= 4000
    assert result.run.least_ess >= 1000


def test_a_stand_in_that_errs_is_given_up(monkeypatch):
    given = analysis(study("binary", "plain", clusters=8), "binary")
    assert not fit(given).model.posterior.reduction.is_exact
    true_call = reduction.Polynomial.__call__

    def skewed(self, natural):
        value, gradient = true_call(self, natural)
        gradient[0] += 3
        return value + 3 * natural[0], gradient

    monkeypatch.setattr(reduction.Polynomial, "__call__", skewed)
    assert fit(given).model.posterior.reduction.is_exact


def test_a_prior_in_conflict_is_met_and_named():
    columns = study("means", "classes", clusters=30, size=30, sd=0.05)
    columns["y"] += 20 * (columns["group"] == 0)
    result = fit(analysis(columns, "means", max_difference=1))
    assert result.model.is_in_conflict
    assert result.model.rough_effect[0] == pytest.approx(24, abs=2)
    assert abs(result.headline.median) < 1


def test_long_work_reports_its_progress():
    stages = []
    fit(
        analysis(study("binary", "classes", clusters=40, size=30), "binary"),
        lambda stage, _: stages.append(stage),
    )
    assert {"Finding the best fit", "Summarising the rows"} <= set(stages)


def test_the_prior_is_pictured_without_a_search_and_alike_after_one():
    model, effects = (
        analysis(study("binary", "classes", clusters=8), "binary").build_model(),
        np.array([-2.0, 3]),
    )
    before = model.by_group(model.sketch(effects))
    assert "of_data" not in vars(model.posterior)
    np.testing.assert_allclose(before["link"][0] - before["link"][1], effects)
    model.guess()
    np.testing.assert_allclose(model.by_group(model.sketch(effects))["p"], before["p"])


def test_an_odds_ratio_within_people_is_said_to_be():
    result = fit(analysis(pairs(46, 7, 0, 47), "binary"))
    assert "one and the same person" in result.model.remarks(result.estimates)[-1]


@pytest.mark.parametrize("busy", [12, 0], ids=["a long tail", "extra zeros"])
def test_counts_of_another_shape_get_the_sandwich_error(busy):
    rng, group = np.random.default_rng(0), np.arange(3000) % 2
    x = rng.standard_normal(group.size)
    y = rng.poisson(np.exp(2 + 0.4 * x) * np.where(rng.random(x.size) < (0.06 if busy else 0.5), busy, 1))
    result = fit(analysis({"y": y, "group": group, "x": x}, "count"))
    # Of the log rate ratio, from the negative binomial's estimating equations.
    columns, damped = (
        np.column_stack([1 - group, np.ones(x.size), x]),
        result.estimates["dispersion1"].median ** 2,
    )
    coefficients = np.array([0, np.log(y.mean()), 0.4])
    for _ in range(20):
        means = np.exp(columns @ coefficients)
        bread = np.linalg.inv(columns.T * (means / (1 + damped * means)) @ columns)
        pulls = bread @ columns.T * ((y - means) / (1 + damped * means))
        coefficients += pulls.sum(axis=1)
    sandwich, naive = np.linalg.norm(pulls[0]), np.sqrt(bread[0, 0])
    assert not 0.75 < naive / sandwich < 1.3
    assert np.log(result.run.quantities["rate_ratio"].values).std() == pytest.approx(sandwich, rel=0.06)
    assert "raised to a power" in " ".join(result.model.departures())


def test_a_group_with_no_events_earns_no_extra_precision():
    group, x = np.arange(160) % 2, np.random.default_rng(0).standard_normal(160)
    assert analysis({"y": 4 * group, "group": group, "x": x}, "count").build_model().posterior.power <= 1
