"""The closed forms against classical power, under priors too wide to matter."""

import math

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from priorwise import compare_table, plan
from priorwise.planning.outcomes import Count

FLAT = {"max_difference": 1e9}


def t_power(shift, freedom):
    """The chances of a significant result in each direction."""
    critical = stats.t.ppf(0.975, freedom)
    return stats.nct.sf(critical, freedom, shift), stats.nct.sf(critical, freedom, -shift)


@pytest.mark.parametrize(("n", "groups"), [(3, 1), (5, 1), (12, 1), (100, 1), (5000, 2), (10**6, 2)])
@pytest.mark.parametrize("shift", [0.3, 2, 3.5])
def test_pairs_and_large_groups_have_the_t_tests_power_errors_and_width(n, groups, shift):
    error, freedom = 10 * math.sqrt(groups / n), groups * (n - 1)
    found = plan(effect=shift * error, sd=10, n=n, paired=groups == 1, **FLAT).to_dict()
    assert (found["chance_settled"], found["chance_wrong"]) == pytest.approx(
        t_power(shift, freedom), abs=5e-4
    )
    mean_sd = math.sqrt(2 / freedom) * special.poch(freedom / 2, 0.5)
    assert found["interval_width"] == pytest.approx(
        2 * stats.t.ppf(0.975, freedom) * mean_sd * error, rel=1e-3
    )


@pytest.mark.parametrize("sizes", [(2, 2), (3, 3), (5, 5), (12, 12), (100, 100), (12, 4), (100, 40)])
def test_small_groups_have_the_power_of_the_behrens_fisher_posterior(sizes):
    """Given the ratio of spreads, the posterior is a t. That ratio has the prior of designs/spreads.py."""
    sizes, ratios = np.array(sizes), np.exp(2 * np.linspace(-9, 9, 241))
    (first, second), freedom, error = sizes - 1, sizes.sum() - 2, math.sqrt((1 / sizes).sum())
    powers = []
    for part in stats.beta.ppf((np.arange(60) + 0.5) / 60, first / 2, second / 2):
        squares = part / ratios + 1 - part  # over the pooled sum of squares
        fits = -(first * np.log(ratios) + freedom * np.log(squares)) / 2
        weights = special.softmax(stats.norm.logpdf(np.log(ratios), 0, 4) + fits)
        scales = np.sqrt(squares * (ratios / sizes[0] + 1 / sizes[1])) / error
        critical = optimize.brentq(
            lambda x, w, s: w @ stats.t.sf(x / s, freedom) - 0.025, 1, 100, (weights, scales)
        )
        powers.append(stats.nct.sf(critical, freedom, 3))
    found = plan(effect=3 * error, sd=1, n=sizes[1], allocation=sizes[0] / sizes[1], **FLAT).to_dict()
    # The plan has four nodes for the ratio that a study finds, where this has sixty.
    assert found["chance_settled"] == pytest.approx(np.mean(powers), abs=0.03 / sizes.min())


@pytest.mark.parametrize(
    ("options", "variance"),
    [
        ({"n": 4000, "allocation": 2.5}, 1 / 10_000 + 1 / 4000),
        ({"n": 10_000, "loss": 0.2}, 2 / 8000),
        ({"n": 6000, "r2": 0.49}, 0.51 * 2 / 6000),
        ({"n": 3000, "paired": True}, 1 / 3000),
    ],
)
def test_each_design_has_its_textbook_variance(options, variance):
    found = plan(effect=-0.4, sd=10, **options, **FLAT).to_dict()
    assert found["chance_lower"] == pytest.approx(stats.norm.cdf(0.04 / math.sqrt(variance) - 1.96), abs=5e-4)


@pytest.mark.parametrize(("r2", "between"), [(0, 0), (0.5, 0.5), (0.3, 0.7)])
@pytest.mark.parametrize(("clusters", "gap"), [(40, 0.006), (2000, 0.001)])
def test_clusters_approach_the_power_of_a_t_test_on_their_means(clusters, gap, r2, between):
    """The fit lets the groups' clusters vary unequally, which costs a little that falls as 1 / clusters."""
    design = {"clusters": clusters, "cluster_size": 20, "icc": 0.15, "r2": r2, "r2_between": between}
    error = 10 * math.sqrt(2 / clusters * (0.15 * (1 - between) + 0.85 * (1 - r2) / 20))
    # The groups differ on a pretest by chance, which adds t² / freedom to the variance.
    freedom, places = 2 * clusters - 2, (np.arange(200) + 0.5) / 200
    gaps = (r2 > 0) * stats.t.ppf(places, freedom) ** 2 / freedom
    power = t_power(2.5 / np.sqrt(1 + gaps), freedom - (r2 > 0))[0].mean()
    found = plan(effect=2.5 * error, sd=10, **design, **FLAT).to_dict()
    assert found["chance_settled"] == pytest.approx(power, abs=gap)


@pytest.mark.parametrize(("clusters", "icc", "runs"), [(15, 0.07, 40), (5, 0.15, 100)])
def test_few_clusters_settle_as_often_as_the_fit_does(clusters, icc, runs):
    """There the fit is not a t test. Its intervals are held against t's on the same data, for less noise."""
    rng, room = np.random.default_rng(0), np.repeat(np.arange(2 * clusters), 20)
    error, freedom = math.sqrt(2 / clusters * (icc + (1 - icc) / 20)), 2 * clusters - 2
    gains = []
    for _ in range(runs):
        score = rng.normal(0, icc**0.5, 2 * clusters)[room] + rng.normal(0, (1 - icc) ** 0.5, room.size)
        table = {"score": score, "arm": room // clusters, "room": room}
        fitted = compare_table(table, outcome="score", group="arm", cluster="room", missing="none")
        ours = np.ptp(np.quantile(fitted.draws["difference"], [0.025, 0.975]))
        classical = np.ptp(stats.ttest_ind(*score.reshape(2, clusters, 20).mean(2)).confidence_interval())
        gains.append(stats.norm.cdf(2.5 - ours / 2 / error) - stats.norm.cdf(2.5 - classical / 2 / error))
    found = plan(effect=2.5 * error, sd=1, clusters=clusters, cluster_size=20, icc=icc).to_dict()
    expected = t_power(2.5, freedom)[0] + np.mean(gains)
    # The plan takes the groups' spreads to be as unequal as is typical, so it is not exact. It may be out by
    # 3 points, and is held to half of that.
    assert found["chance_settled"] == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("ends", [(1, 5), (-2, 6), (-3, 3)])
@pytest.mark.parametrize("n", [6, 150, 40_000])
def test_a_range_averages_the_power(ends, n):
    belief, error = stats.norm(np.mean(ends), np.ptp(ends) / 2 / stats.norm.ppf(0.975)), 10 / math.sqrt(n)
    effects = np.linspace(*belief.ppf([1e-7, 1 - 1e-7]), 8001)
    powers = np.nan_to_num(t_power(np.minimum(np.abs(effects) / error, 12), n - 1))
    expected = integrate.trapezoid(powers * belief.pdf(effects), effects)
    found = plan(effect=ends, sd=10, n=n, paired=True, **FLAT).to_dict()
    assert (found["chance_settled"], found["chance_wrong"]) == pytest.approx(expected, abs=5e-4)


def test_a_prior_moves_the_threshold_as_the_normal_posterior_does():
    error, prior_sd = 10 * math.sqrt(2 / 2000), 1 / stats.norm.ppf(0.975)
    posterior_sd = (error**-2 + prior_sd**-2) ** -0.5
    least_estimate = stats.norm.ppf(0.975) * error**2 / posterior_sd
    found = plan(effect=0.8, sd=10, n=2000, max_difference=1).to_dict()
    assert found["chance_settled"] == pytest.approx(stats.norm.sf(least_estimate, 0.8, error), abs=1e-3)
    assert found["interval_width"] == pytest.approx(2 * stats.norm.ppf(0.975) * posterior_sd, rel=1e-3)


@pytest.mark.parametrize(
    ("p1", "p2", "n"), [(0.6, 0.45, 173), (0.1, 0.05, 700), (0.9, 0.82, 400), (0.012, 0.02, 3000)]
)
def test_yes_or_no_has_the_exact_power_of_the_likelihood_ratio_test(p1, p2, n):
    counts = [np.arange(*stats.binom.ppf([1e-9, 1 - 1e-9], n, p) + np.array([0, 1])) for p in (p1, p2)]
    first, second = np.meshgrid(*counts)
    pooled = (first + second) / 2
    deviance = 2 * sum(
        special.rel_entr(k, pooled) + special.rel_entr(n - k, n - pooled) for k in (first, second)
    )
    is_right = (deviance > stats.chi2.ppf(0.95, 1)) & ((first > second) == (p1 > p2))
    power = np.sum(stats.binom.pmf(first, n, p1) * stats.binom.pmf(second, n, p2) * is_right)
    found = plan(p1=p1, p2=p2, n=n, max_ratio=1e12).to_dict()
    # The exact power is a sawtooth in n, about a point deep.
    assert found["chance_settled"] == pytest.approx(power, abs=0.015)
    wald = 2 * stats.norm.ppf(0.975) * math.sqrt((p1 * (1 - p1) + p2 * (1 - p2)) / n)
    assert found["interval_width"] == pytest.approx(wald, rel=1e-3)


@pytest.mark.parametrize("dispersion", [0, 0.5, 1.5])
def test_a_count_has_the_power_of_the_wald_test_in_a_large_study(dispersion):
    error = math.sqrt((1 / 3.6 + 1 / 4 + 2 * dispersion**2) / 600)
    found = plan(rate1=3.6, rate2=4, dispersion=dispersion, n=600, max_ratio=1e12).to_dict()
    assert found["chance_settled"] == pytest.approx(t_power(math.log(4 / 3.6) / error, 1198)[0], abs=2e-3)


@pytest.mark.parametrize(("mean", "dispersion"), [(0.4, 0.3), (1.5, 1.2), (60, 3)])
def test_a_count_tells_of_its_variance_what_its_score_does(mean, dispersion):
    shapes = 1 / ((1 / mean + dispersion**2) * np.exp([[-1e-4], [0], [1e-4]]) - 1 / mean)
    below, middle, above = stats.nbinom.logpmf(np.arange(50_000), shapes, shapes / (shapes + mean))
    expected = 2 * np.exp(middle) @ ((above - below) / 2e-4) ** 2  # a normal value has a half
    assert Count((mean, mean), mean, dispersion).spread_information[1] == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("p1", "p2", "n", "allocation"), [(0.7, 0.35, 25, 1), (0.5, 0.9, 8, 2), (0.002, 0.012, 900, 1)]
)
def test_a_small_yes_or_no_study_sums_over_its_tables(p1, p2, n, allocation):
    """Each table's posterior, on a grid of the log odds ratio and the average log odds."""
    ratio, level = np.meshgrid((np.arange(-200, 200) + 0.5) * 0.05, np.linspace(-16, 16, 200))
    prior = stats.norm.pdf(ratio, 0, math.log(100) / 1.96) * stats.t.pdf(level, 3, 0, 2)
    counts = np.arange(30)[:, None]
    first, second = (
        stats.binom.pmf(counts, size, special.expit(level + sign * ratio / 2).ravel())
        for size, sign in ((allocation * n, 1), (n, -1))
    )
    right, total = ((first * (prior * side).ravel()) @ second.T for side in (ratio * (p1 - p2) > 0, 1))
    tables = stats.binom.pmf(counts, allocation * n, p1) * stats.binom.pmf(counts.T, n, p2)
    found = plan(p1=p1, p2=p2, n=n, allocation=allocation).to_dict()
    assert found["chance_settled"] == pytest.approx(tables[right > 0.975 * total].sum(), abs=5e-3)
