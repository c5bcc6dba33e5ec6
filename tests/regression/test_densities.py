"""The likelihood with the clusters integrated out, against plain ways to the same numbers."""

import numpy as np
import pytest

from priorwise.families.means import NormalRows
from priorwise.numerics.logistic_normal import mean_expit
from priorwise.numerics.special import expit, logit
from priorwise.regression.quadrature import RULES, Quadrature
from tests.regression.studies import LAYOUTS, OUTCOMES, analysis, pairs, study


def near_the_peak(model, count=4):
    peak = model.posterior.of_data
    return peak.centre[:, None] + peak.whitening @ np.random.default_rng(0).standard_normal(
        (peak.centre.size, count)
    )


def natural_near_the_peak(model):
    position, parameters = near_the_peak(model), model.posterior.parameters
    return parameters.stretched(parameters.natural(position))


def links_of(design, coefficients):
    return coefficients[design.group] + coefficients[design.groups :] @ design.columns


@pytest.mark.parametrize("layout", LAYOUTS)
def test_normal_rows_have_the_density_of_one_long_normal_vector(layout):
    model = analysis(
        study("means", layout, clusters=18, size=5, groups=3, covariates=2), "means"
    ).build_model()
    design, marginal, natural = model.design, model.posterior.marginal, natural_near_the_peak(model)
    expected = []
    for coefficients, log_sd, variances in zip(*(part.T for part in marginal.split(natural)), strict=True):
        covariance = np.diag(np.exp(2 * log_sd)[design.group])
        for level in design.levels:
            covariance += (level.units == level.units[:, None]) * variances[level.slots[design.group]]
        residual = model.likelihood.rows.outcome - links_of(design, coefficients)
        expected.append(
            -0.5 * (residual @ np.linalg.solve(covariance, residual) + np.linalg.slogdet(covariance)[1])
        )
    np.testing.assert_allclose(marginal(natural)[0], expected, rtol=1e-9)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_quadrature_gives_the_closed_form_where_there_is_one(layout, monkeypatch):
    given = analysis(study("means", layout, clusters=18, size=5), "means")
    closed = given.build_model()
    natural = natural_near_the_peak(closed)
    monkeypatch.setattr(NormalRows, "is_normal", False)
    numerical = given.build_model()
    numerical.guess()
    for found, expected in zip(
        numerical.posterior.marginal(natural), closed.posterior.marginal(natural), strict=True
    ):
        np.testing.assert_allclose(found, expected, atol=2e-3)


@pytest.mark.parametrize("counts", [(46, 7, 0, 47), (30, 20, 10, 40), (50, 0, 0, 50), (500, 7, 0, 493)])
def test_pairs_that_mostly_agree_are_integrated_as_a_fine_grid_does(counts):
    model = analysis(pairs(*counts), "binary").build_model()
    natural = natural_near_the_peak(model)
    (first, second), _, variance = model.posterior.marginal.split(natural)
    z = np.linspace(-8, 8, 8001)[:, None]
    one, other = (expit(link + np.sqrt(variance) * z) for link in (first, second))
    chances = np.array([(1 - one) * (1 - other), one * (1 - other), (1 - one) * other, one * other])
    expected = np.array(counts) @ np.log(np.average(chances, axis=1, weights=np.exp(-(z[:, 0] ** 2) / 2)))
    assert np.ptp(model.posterior.marginal(natural)[0] - expected) < 0.05


@pytest.mark.parametrize("layout", ["plain", "schools", "people", "crossed"])
@pytest.mark.parametrize("family", OUTCOMES)
def test_the_gradient_is_the_slope_of_the_density(family, layout):
    model = analysis(study(family, layout, clusters=18, size=15, groups=3), family).build_model()
    position, whitening, density = (
        near_the_peak(model, 1),
        model.posterior.of_data.whitening,
        model.posterior.exact(),
    )
    if isinstance(model.posterior.marginal, Quadrature):
        model.posterior.marginal.use_rule(RULES.index(41))
    slopes = (density(position + 1e-4 * whitening)[0] - density(position - 1e-4 * whitening)[0]) / 2e-4
    # With several levels, the gradient is exact only once the leaves' sites have settled. What is left
    # must move the posterior by less than a run's Monte Carlo error.
    slack = 1e-4 if family == "means" or layout == "plain" else 4000**-0.5
    np.testing.assert_allclose(whitening.T @ density(position)[1][:, 0], slopes, atol=slack)


def test_an_outlier_keeps_its_pull_when_people_lie_in_classes():
    """Its row bends the wrong way for a site. Leaving its pull out put the gradient out by a whole SD."""
    columns = study("robust", "people in classes", clusters=30, size=3, covariates=0, sd=0.7, seed=81)
    model = analysis(columns | {"y": np.exp(columns["y"] / 20)}, "robust").build_model()
    position, whitening = near_the_peak(model, 1), model.posterior.of_data.whitening
    density = model.posterior.exact()
    slopes = (density(position + 1e-4 * whitening)[0] - density(position - 1e-4 * whitening)[0]) / 2e-4
    np.testing.assert_allclose(whitening.T @ density(position)[1][:, 0], slopes, atol=0.1)


@pytest.mark.parametrize(
    ("family", "layout"), [("robust", "sites"), ("ordinal", "crossed"), ("count", "people")]
)
def test_the_stand_in_has_no_false_peak_far_away(family, layout):
    model = analysis(study(family, layout, clusters=18, size=4, groups=3, covariates=0), family).build_model()
    peak, rng = model.posterior.peaks[0], np.random.default_rng(0)
    moves = rng.standard_normal((peak.centre.size, 3000)) * np.geomspace(1, 300, 3000)
    with np.errstate(all="ignore"):
        top = model.log_density(peak.centre[:, None])[0][0]
        values = model.log_density(peak.centre[:, None] + peak.whitening @ moves)[0]
    assert np.nanmax(values) < top + 5


def test_the_mean_of_a_logistic_curve_over_a_normal():
    sd, flattened = (
        part.ravel() for part in np.meshgrid([0, 0.3, 1, 1.9, 2.1, 5, 40], np.linspace(-8, 8, 23))
    )
    mean, z = flattened * np.sqrt(1 + 0.346 * sd**2), np.linspace(-12, 12, 4001)[:, None]
    expected = np.average(expit(mean + sd * z), axis=0, weights=np.exp(-(z[:, 0] ** 2) / 2))
    np.testing.assert_allclose(logit(mean_expit(sd**2)(mean)), logit(expected), atol=0.003, rtol=0.001)
