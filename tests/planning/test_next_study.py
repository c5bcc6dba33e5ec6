"""A follow-up of the same size and design should expect the precision that the last study had."""

import json

import numpy as np
import pytest

from priorwise import compare, plan
from priorwise.api.result import Result
from priorwise.cli import main
from priorwise.comparison.fit import fit
from priorwise.planning.form import request_from, settings_for
from priorwise.planning.next_study import next_study
from priorwise.progress import quietly

N = 300
STUDIES = {
    "means": (lambda rng: rng.normal([[53], [50]], 10, (2, N)), {"model": "means", "interval": 80}),
    "paired": (
        lambda rng: rng.normal([[53], [50]], 4, (2, N)) + rng.normal(0, 9, N),
        {"model": "means", "paired": True},
    ),
    "robust": (lambda rng: rng.standard_t(3, (2, N)) + np.array([[0.4], [0]]), {"model": "robust"}),
    "binary": (lambda rng: rng.random((2, N)) < [[0.45], [0.3]], {"model": "binary"}),
    "count": (lambda rng: rng.negative_binomial(2, [[0.4], [0.33]], (2, N)), {"model": "count"}),
}


@pytest.mark.parametrize("name", STUDIES)
def test_a_repeat_expects_the_last_studys_precision(name):
    generate, options = STUDIES[name]
    result = compare(*generate(np.random.default_rng(1)), **options)
    difference = result.draws["difference"]
    found = plan(after=result, n=N).to_dict()
    assert found["interval_width"] == pytest.approx(np.ptp(np.quantile(difference, [0.025, 0.975])), rel=0.05)
    # A replication's estimate is as far from the truth as the last one was, independently.
    z = abs(np.mean(difference)) / np.std(difference)
    replicated = np.mean(np.random.default_rng(2).normal(z, np.sqrt(2), 100_000) > 1.96)
    assert found["chance_settled"] == pytest.approx(replicated, abs=0.03)
    page = request_from(settings_for(next_study(result.to_dict()).options) | {"goal": "size", "n": str(N)})
    assert page.outcome.hoped == pytest.approx(next(iter(found["options"].values())))


def test_ordered_levels_are_planned_in_standard_deviations():
    latent = np.random.default_rng(1).normal([[0.5], [0]], 1, (2, 2000))
    result = compare(*np.digitize(latent, [-1, -0.3, 0.3, 1]), model="ordinal")
    options = next_study(result.to_dict()).options
    assert (np.mean(options["effect"]), options["sd"]) == pytest.approx((0.5, 1), abs=0.1)


def test_the_command_fills_in_what_is_left_out(tmp_path, capsys):
    result = compare([*np.arange(18.0), None, None], np.arange(20.0) - 4, model="means").to_dict()
    (tmp_path / "result.json").write_text(json.dumps(result))
    assert (
        main(["plan", "--after", str(tmp_path / "result.json"), "--effect", "2", "--n", "50", "--json"]) == 0
    )
    options = json.loads(capsys.readouterr().out)["options"]
    assert options == {"effect": 2, "sd": pytest.approx(5.7, abs=0.3), "loss": 0.05, "n": 50}


@pytest.mark.parametrize(
    "study",
    [
        {"effect": 3, "sd": 10, "icc": 0.2, "r2": 0.5},
        {"p1": 0.5, "p2": 0.35, "icc": 0.1},
        {"rate1": 3, "rate2": 4, "dispersion": 0.7, "icc": 0.1},
    ],
    ids=["means", "binary", "count"],
)
def test_a_clustered_repeat_expects_the_last_studys_precision(study):
    from tests.calibration.planning import analyse, simulate

    study = {**study, "clusters": 50, "cluster_size": 15}
    model, table, _ = simulate(study, np.random.default_rng(1))
    result = Result(fit(analyse(study, model, table, seed=1)), quietly)
    found, difference = (
        plan(after=result, clusters=50).to_dict(),
        result.to_dict()["quantities"]["difference"],
    )
    assert found["cluster_size"] == 15
    assert found["interval_width"] == pytest.approx(difference["upper"] - difference["lower"], rel=0.1)
