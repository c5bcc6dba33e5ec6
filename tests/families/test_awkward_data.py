"""Data that break naive models must give a sound answer, or a refusal that names the cause."""

import json

import numpy as np
import pytest

from priorwise import InputError, compare, compare_table
from priorwise.api.compare import read_analysis

RATINGS = np.repeat([2, 3, 4, 5], [2, 6, 18, 4]), np.repeat([1, 2, 3, 4, 5], [1, 5, 17, 6, 1])
CEILING = [100, 100, 100, 95, 90, 80, 70, 60]


def sound(*groups, **options):
    """The result's quantities, once it is known to be finite and precise."""
    result = compare(*groups, **options).to_dict()
    json.dumps(result, allow_nan=False)
    for quantity in result["quantities"].values():
        assert quantity["lower"] < quantity["median"] < quantity["upper"]
        assert min(quantity["ess_bulk"], quantity["ess_tail"]) >= 10_000
        assert quantity["rhat"] <= 1.01
    return result["quantities"]


def width(quantity):
    return quantity["upper"] - quantity["lower"]


def standard_error(first, second):
    return np.sqrt(np.var(first, ddof=1) / len(first) + np.var(second, ddof=1) / len(second))


def earnings(seed):
    return np.concatenate([np.zeros(70), np.random.default_rng(seed).lognormal(9, 1, 30).round()])


@pytest.mark.parametrize("model", ["robust", "means", "quantile"])
def test_a_constant_group_gives_an_interval_of_sensible_width(model):
    # Welch's interval is 2 ± 1.96.
    difference = sound([10] * 5, [7, 9, 8, 10, 6], model=model)["difference"]
    assert difference["median"] == pytest.approx(2, abs=0.2)
    assert 2.5 < width(difference) < 5.5


@pytest.mark.parametrize("model", ["robust", "quantile"])
def test_ties_do_not_collapse_the_interval(model):
    difference = sound([5] * 8 + [4, 7], [6] * 8 + [5, 8], model=model)["difference"]
    assert difference["median"] == pytest.approx(-1, abs=0.05)
    assert width(difference) > 0.7


@pytest.mark.parametrize("stray", [[], [3.5]])
def test_tied_ratings_give_about_welchs_width(stray):
    first, second = [*RATINGS[0], *stray], RATINGS[1]
    welch = 2 * 2.002 * standard_error(first, second)
    assert width(sound(first, second, model="robust")["difference"]) == pytest.approx(welch, rel=0.15)


@pytest.mark.parametrize("groups", [RATINGS, ([5] * 8 + [4, 7], [6] * 8 + [5, 8])])
def test_the_published_model_refuses_to_collapse(groups):
    with pytest.raises(InputError, match="tied values"):
        compare(*groups, model="robust", published=True)


def test_three_values_a_group_run_and_say_how_much_the_prior_matters():
    sound([2, 3, 5], [4, 6, 7])
    (warning,) = compare([2, 3, 5], [4, 6, 7]).to_dict()["warnings"]
    assert "With only 3 and 3 values, a narrower prior would change the answer" in warning
    assert "supplies" not in warning
    assert "A sceptic" in warning


def test_a_large_tight_group_does_not_narrow_a_small_wide_one():
    rng = np.random.default_rng(0)
    tight, wide = rng.normal(0, 0.01, 200), rng.normal(0, 1, 6)
    difference = sound(tight, wide, model="means")["difference"]
    assert width(difference) > 2 * 1.96 * standard_error(tight, wide)


@pytest.mark.parametrize("second", [CEILING, [*CEILING, 0], [100] * 8, [100] * 7 + [93.7]])
def test_scores_on_the_bounds_fit_and_count_in_the_mean(second):
    sound(CEILING, second, model="bounded", bounds=(0, 100))
    # The priors are worth about two values, which among 800 can move a mean by a quarter of a point at most.
    found = sound(CEILING * 100, second * 100, model="bounded", bounds=(0, 100))
    assert found["mean1"]["median"] == pytest.approx(np.mean(CEILING), abs=0.25)
    assert found["mean2"]["median"] == pytest.approx(np.mean(second), abs=0.25)


def test_tight_scores_are_not_held_back_by_the_precision_prior():
    first, second = np.random.default_rng(1).normal(3.4, 0.1, (2, 30)).round(2)
    assert sound(first, second, bounds=(0, 4))["sd1"]["median"] == pytest.approx(first.std(ddof=1), rel=0.1)


def test_empty_cells_are_finite():
    assert sound({"successes": 0, "trials": 12}, {"successes": 5, "trials": 12})["odds_ratio"]["upper"] < 1
    nothing = {"successes": 0, "trials": 12}
    ratio = sound(nothing, nothing)["odds_ratio"]
    assert ratio["lower"] < 0.1 < 10 < ratio["upper"]
    assert "mostly repeats your prior" in compare(nothing, nothing).to_dict()["warnings"][0]


def test_billions_of_trials_match_the_normal_limit():
    counts = np.array([[3e9, 5e9], [3.0002e9, 4.9998e9]])
    groups = ({"successes": int(yes), "trials": int(yes + no)} for yes, no in counts)
    ratio, error = sound(*groups)["odds_ratio"], np.sqrt((1 / counts).sum())
    assert ratio["median"] == pytest.approx(3e9 * 4.9998e9 / (5e9 * 3.0002e9), abs=0.06 * error)
    assert ratio["sd"] == pytest.approx(error, rel=0.04)


def test_a_rare_event_is_not_inflated_by_the_default_prior():
    found = sound({"successes": 20, "trials": 10**9}, {"successes": 20, "trials": 10**9})
    assert found["p1"]["mean"] == pytest.approx(2e-8, rel=0.02)


@pytest.mark.parametrize(
    ("groups", "levels"),
    [
        (({"counts": [4, 6, 0, 7, 3]}, {"counts": [2, 5, 0, 8, 5]}), "1 2 3 4 5"),
        ([np.repeat([1, 2, 4, 5], counts) for counts in ([4, 6, 7, 3], [2, 5, 8, 5])], "1 2 3 4 5"),
        ((["low", "High", "medium", "low"], ["high", "medium", "high"]), "low medium High"),
        (([10, 2, 1, 2], ["1", "10", "10"]), "1 2 10"),
    ],
)
def test_levels_keep_their_order_and_their_place(groups, levels):
    found = sound(*groups, model="ordinal")
    assert compare(*groups, model="ordinal").to_dict()["options"]["levels"] == levels.split()
    assert sum(name.startswith("p1_level") for name in found) == len(levels.split())


def test_reversed_levels_reverse_the_answer():
    groups = ["cat", "cat", "dog", "eel"], ["dog", "eel", "eel", "eel"]
    forward, backward = (
        sound(*groups, levels=order)["prob_superiority"]
        for order in (["cat", "dog", "eel"], ["eel", "dog", "cat"])
    )
    assert forward["median"] < 0.4
    assert forward["median"] == pytest.approx(1 - backward["median"], abs=5 * 2**0.5 * forward["mcse"])


def test_a_rare_top_level_keeps_its_digits():
    sound({"counts": [400_000, 60_000, 0, 700_000, 3]}, {"counts": [200_000, 500_000, 0, 8000, 5]})


def test_all_zero_counts_fit():
    assert sound([0] * 10, [1, 0, 3, 2, 5, 0, 1], model="count")["rate_ratio"]["upper"] < 1


def test_extra_zeros_are_modelled_only_in_the_group_that_has_them():
    rng = np.random.default_rng(0)
    first, second = rng.poisson(12, 400) * (np.arange(400) % 4 > 0), rng.negative_binomial(2, 0.3, 400)
    found = sound(first, second, model="count")
    assert "extra_zeros2" not in found
    assert found["extra_zeros1"]["median"] == pytest.approx(0.25, abs=0.005)
    assert found["rate1"]["median"] == pytest.approx(first.mean(), rel=0.005)
    assert found["rate1"]["sd"] == pytest.approx(first.std() / 20, rel=0.05)


@pytest.mark.parametrize("shape", [2, 1e12])
def test_tens_of_billions_of_events_keep_their_digits(shape):
    rng = np.random.default_rng(0)
    first, second = rng.gamma(shape, 1e6 / shape, (2, 50_000)) + rng.normal(0, 1e3, (2, 50_000)) + 1e4
    found = sound(first.round(), second.round(), model="count")["rate1"]
    error = first.std() / np.sqrt(first.size)
    assert found["median"] == pytest.approx(first.mean(), abs=0.1 * error)
    assert found["sd"] == pytest.approx(error, rel=0.05)


@pytest.mark.parametrize("size", [2, 3])
def test_replicates_of_large_counts_fit(size):
    first, second = [5210, 4980, 5105][:size], [4120, 4390, 4235][:size]
    ratio = sound(first, second, model="count")["rate_ratio"]
    assert ratio["median"] == pytest.approx(sum(first) / sum(second), abs=5 * ratio["mcse"])


def test_exposure_turns_counts_into_rates():
    rng = np.random.default_rng(2)
    exposure = rng.uniform(1, 3, 300), rng.uniform(10, 30, 300)
    counts = [rng.poisson(2 * each) for each in exposure]
    found = sound(*counts, exposure=exposure)
    assert found["rate1"]["median"] == pytest.approx(counts[0].sum() / exposure[0].sum(), rel=0.01)
    assert found["rate2"]["median"] == pytest.approx(counts[1].sum() / exposure[1].sum(), rel=0.01)


def test_mostly_zero_earnings_are_compared_by_their_means():
    result = compare(earnings(3), earnings(4)).to_dict()
    difference = result["quantities"]["difference"]
    assert result["model"] == "means"
    assert difference["median"] == pytest.approx(
        earnings(3).mean() - earnings(4).mean(), abs=0.1 * difference["sd"]
    )


def test_a_pair_with_a_gap_is_dropped_whole():
    first, second = [3.1, None, 4.4, 5.2, 6.9, 9], [2.0, 50, 4.1, 3.3, 6.0, np.nan]
    with_gaps = compare(first, second, model="means", paired=True).to_dict()
    without = compare([3.1, 4.4, 5.2, 6.9], [2.0, 4.1, 3.3, 6.0], model="means", paired=True).to_dict()
    assert [(group["n"], group["dropped"]) for group in with_gaps["groups"]] == [(4, 2), (4, 2)]
    assert with_gaps["quantities"] == without["quantities"]


def test_a_published_summary_gives_the_raw_datas_answer():
    groups = np.random.default_rng(5).normal([[50], [42]], [[11], [17]], (2, 22))
    summaries = ({"mean": group.mean(), "sd": group.std(ddof=1), "n": 22} for group in groups)
    raw, summary = sound(*groups, model="means")["difference"], sound(*summaries)["difference"]
    for key in ("lower", "median", "upper"):
        assert summary[key] == pytest.approx(raw[key], abs=0.15 * raw["sd"])


@pytest.mark.parametrize(
    ("groups", "options", "named"),
    [
        (([*CEILING, 105], CEILING), {"bounds": (0, 100)}, "105 in Group 1"),
        ((CEILING, CEILING), {"model": "bounded"}, "Give the bounds"),
        (({"mean": 1, "sd": 1, "n": 5},) * 2, {"paired": True}, "needs each case’s value"),
        (([1, 2, -3], [1, 2]), {"model": "count"}, "−3 in Group 1 is negative"),
        (([1, 2], [1, 2.5]), {"model": "count"}, "2.5 in Group 2 is not a whole number"),
        (([1e9] * 101, [1, 2]), {"model": "count"}, "Group 1 add up to more than"),
        (([1, 2], [1, 2]), {"exposure": ([1, 0], [1, 1])}, "exposure must be above 0"),
        ((earnings(3), earnings(4)), {"model": "robust"}, "70 of the 100 .* “means” .* “binary”"),
        ((earnings(3), earnings(4)), {"model": "quantile"}, "all exactly 0"),
        ((range(10), range(30)), {"percentile": 95}, "at least 30 values"),
        (([], [1, 2]), {}, "Group 1 has no values"),
        (([None, np.nan], [1, 2]), {}, "only missing values"),
        (([1.5, 2], [7]), {}, "Group 2 has only one value, 7"),
        (([4, 4, 4], [4, 4]), {}, "Every value is 4"),
        (([1, "two", 3], [1, 2]), {}, "“two” .* not a number"),
        (([1, np.inf], [1, 2]), {}, "infinite"),
        (([1, 1e200], [1, 2]), {}, "too large"),
        (([1, 2, 3], [1, 2]), {"paired": True}, "equally long"),
        (([0.3, 0.4, 0.9], [0.1, 0.2, 0.7]), {"paired": True}, "Every pair differs by exactly 0.2"),
        (({"successes": 5, "trials": 4}, {"successes": 1, "trials": 4}), {}, "5 successes in only 4"),
        (([0, 1, 2], [0, 1]), {"model": "binary"}, "have 3: 0, 1, 2"),
        ((["red", "blue"], ["red", "red"]), {}, "which value means that the event happened"),
        ((["cat", "dog"], ["eel", "dog"]), {}, "in which order the levels run"),
        (([1, 2, 6], [1, 2]), {"levels": [1, 2, 3]}, "The data hold 6"),
        ((["yes", "no"], [0, 1]), {}, "has words"),
        (([1.5, 2, 3], [2, 4]), {"max_difference": 1e-30}, "far smaller"),
    ],
)
def test_refusals_name_the_cause(groups, options, named):
    with pytest.raises(InputError, match=named):
        compare(*groups, **options)


@pytest.mark.parametrize(("size", "gap", "largest"), [(100, 5, 0.3), (30, 6, 0.5), (8, 10, 1)])
def test_both_ways_of_meeting_a_conflicting_prior_are_found(size, gap, largest):
    """Either group can move to the other and spread out. For mirror-image data each is equally likely."""
    values = np.random.default_rng(0).standard_normal(size) + gap / 2
    for model in ("means", "robust"):
        draws = compare(values, -values, model=model, max_difference=largest).draws
        ratio = draws.get("sd_ratio", draws.get("scale_ratio"))
        assert np.mean(np.abs(np.log(ratio)) < 0.3) < 0.01
        assert np.mean(ratio > 1) == pytest.approx(0.5, abs=5 * 0.5 / 100)


@pytest.mark.parametrize("model", ["means", "count"])
def test_a_value_that_rules_an_average_is_named(model):
    first, second = np.random.default_rng(0).poisson([[2], [3]], (2, 50))
    assert compare(first, second, model=model).to_dict()["warnings"] == []
    (warning,) = compare([*first, 900], second, model=model).to_dict()["warnings"]
    assert (
        f"Group 1, 900, lies far from the rest: without it that average would be {first.mean():g}," in warning
    )


def test_false_can_be_the_event():
    groups = [True] * 8 + [False] * 2, [True] * 3 + [False] * 7
    assert compare(*groups, success=False).probability_above(1) < 0.05


def test_levels_that_differ_by_rounding_error_are_counted_together():
    noisy = compare([0.1 + 0.2, 0.3, 0.3, 0.1], [0.1, 0.2, 0.3], model="ordinal").to_dict()
    assert noisy == compare([0.3, 0.3, 0.3, 0.1], [0.1, 0.2, 0.3], model="ordinal").to_dict()


@pytest.mark.parametrize("model", [None, "robust"])
@pytest.mark.parametrize("seed", range(4))
def test_two_clusters_are_answered(model, seed):
    rng = np.random.default_rng(seed)
    groups = np.where(rng.random((2, 30)) < 0.6, 10, 50) + rng.normal(size=(2, 30))
    assert width(sound(*groups, model=model)["difference"]) > 3 * standard_error(*groups)


def test_a_few_outliers_together_are_still_outliers():
    values = np.linspace(-1, 1, 8)
    assert sound([*values, 900, 950], values, model="robust")["difference"]["upper"] < 2


def test_a_group_at_both_ends_of_a_scale_is_answered():
    found = sound({"counts": [20, 0, 0, 0, 30]}, {"counts": [0, 5, 5, 40, 0]})["prob_superiority"]
    assert found["lower"] < 0.5 < 0.6 < found["upper"]


@pytest.mark.parametrize("seed", range(3))
def test_three_wide_values_against_forty_tight_ones_are_answered(seed):
    rng = np.random.default_rng(seed)
    groups = rng.normal(0, 100, 3), rng.normal(0, 1, 40)
    assert width(sound(*groups)["difference"]) > 2 * 2.5 * standard_error(*groups)


def test_five_wide_values_get_about_welchs_interval():
    groups = np.array([-6.5, -2, 0, 3, 6]), np.random.default_rng(0).normal(0, 1, 100)
    welch = 2 * 2.77 * standard_error(*groups)
    assert width(sound(*groups, model="means")["difference"]) == pytest.approx(welch, rel=0.12)


def test_the_robust_interval_is_as_wide_as_its_estimate_varies_on_skewed_data():
    def estimate(values):
        model = read_analysis((values, values), {"model": "robust"}).build_model()
        return model.centres[0, 0] + model.unit * model.shape.locations[0, 0]

    samples = np.random.default_rng(0).gamma(0.3, size=(100, 1000))
    errors = [sound(values, values, model="robust")["location1"]["sd"] for values in samples[:5]]
    # Without its power, the t gives under three quarters. An SD from 100 samples is itself good to 7%.
    assert np.mean(errors) == pytest.approx(np.std([*map(estimate, samples)]), rel=0.22)


def test_one_total_for_each_group_is_poisson_and_says_so():
    result = compare([60], [30], exposure=([1000], [1000])).to_dict()
    ratio = result["quantities"]["rate_ratio"]
    assert [ratio[key] for key in ("lower", "median", "upper")] == pytest.approx([1.3, 2.0, 3.1], rel=0.03)
    (warning,) = result["warnings"]
    assert "taken to happen independently" in warning


def test_long_tails_widen_the_ratio_of_sds_to_its_bootstrap_error():
    rng = np.random.default_rng(0)
    groups = rng.laplace(size=(2, 1000))
    resampled = [np.log(rng.choice(group, (1000, group.size)).std(axis=1)) for group in groups]
    table = {"y": groups.ravel(), "arm": np.repeat([0, 1], 1000), "x": rng.standard_normal(2000)}
    results = (
        compare(*groups, model="means"),
        compare_table(table, outcome="y", group="arm", adjust="x", model="means"),
    )
    for result in results:  # a normal model alone gives under two thirds of it
        assert np.log(result.draws["sd_ratio"]).std() == pytest.approx(np.subtract(*resampled).std(), rel=0.1)
