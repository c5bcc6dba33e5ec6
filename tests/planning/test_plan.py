import json
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest

from priorwise import InputError, plan
from priorwise.bridge import handle
from priorwise.cli import main
from priorwise.progress import quietly

LINKS = json.loads(Path(__file__).with_name("links-version-1.json").read_text())
MEANS = {"effect": 3, "sd": 10}
CLASSES = {**MEANS, "cluster_size": 20, "icc": 0.15}


def ask_page(settings):
    return json.loads(handle("plan.answer", json.dumps(settings), None, quietly)[0])


def random_study(rng):
    """Every kind of outcome and design, over several decades."""
    base, ratio = 10 ** rng.uniform(-2, -0.4), rng.uniform(1.15, 2)
    hoped = base * ratio if rng.random() < 0.5 else (base * rng.uniform(0.8, 1.1), base * ratio)
    scale = 10 ** rng.uniform(-6, 6)
    outcomes = [
        {"effect": scale * np.subtract(hoped, base) / base, "sd": scale},
        {"p1": hoped, "p2": base},
        {"rate1": np.multiply(hoped, 50), "rate2": 50 * base, "dispersion": rng.uniform(0, 2)},
    ]
    parts = [
        {"cluster_size": rng.integers(2, 200), "icc": rng.uniform(0, 0.5)},
        {"r2": rng.uniform(0, 0.9)},
        {"loss": rng.uniform(0, 0.5)},
        {"allocation": rng.uniform(0.2, 5)},
    ]
    return outcomes[rng.integers(3)] | {k: v for part in parts if rng.random() < 0.5 for k, v in part.items()}


@pytest.mark.parametrize("seed", range(30))
def test_the_size_found_is_the_least_that_meets_the_goal(seed):
    rng = np.random.default_rng(seed)
    study, chance = random_study(rng), rng.uniform(50, 95)
    result = plan(**study, chance=chance)
    found, counted = result.to_dict(), "clusters" if "icc" in study else "n"
    assert found["chance_settled"] >= chance / 100
    assert "nan" not in f"{result} {json.dumps(found, allow_nan=False)}"
    if "p1" in study and not study.keys() & {"icc", "r2", "loss"}:
        return  # Its chance is a sawtooth, so a smaller size may happen to meet the goal too.
    assert plan(**study, width=found["interval_width"] * (1 + 1e-9)).to_dict()[counted] == found[counted]
    try:
        smaller = plan(**study, **{counted: found[counted] - 1}).to_dict()
    except InputError as error:
        smaller = {"chance_settled": 0 if "at least" in str(error) else 1}
    assert smaller["chance_settled"] < chance / 100


def test_a_pretest_cannot_explain_what_is_chance_in_a_count():
    study = {"rate1": 3, "rate2": 5, "dispersion": 0.5, "n": 20}  # half of the variance is chance
    possible, impossible = (plan(**study, r2=r2).to_dict() for r2 in (0.5, 0.9))
    assert impossible["chance_settled"] == possible["chance_settled"]
    assert "all but 50%" in " ".join(set(impossible["notes"]) - set(possible["notes"]))


def test_a_fixed_number_of_clusters_gives_their_size():
    found = plan(**MEANS, clusters=40, icc=0.15, chance=80).to_dict()
    chances = [
        plan(**MEANS, clusters=40, icc=0.15, cluster_size=found["cluster_size"] - fewer).to_dict()[
            "chance_settled"
        ]
        for fewer in (1, 0)
    ]
    assert chances[0] < 0.8 <= chances[1]


def test_participants_are_divided_into_whole_clusters():
    assert plan(**CLASSES, n=200).to_dict()["clusters"] == 10
    assert [plan(**CLASSES, n=110).to_dict()[key] for key in ("n", "clusters")] == [110, 6]


def test_with_no_difference_any_settled_direction_is_wrong():
    found = plan(effect=0, sd=1, n=500).to_dict()
    assert (found["chance_settled"], found["chance_wrong"]) == pytest.approx((0, 0.05), abs=1e-3)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"effect": 0, "sd": 10, "chance": 80}, "do not differ"),
        ({"p1": 0.3, "p2": 0.3, "chance": 80}, "do not differ"),
        ({**MEANS, "clusters": 8, "icc": 0.15, "chance": 80}, "however large they are"),
        ({**MEANS, "clusters": 8, "icc": 0.15, "width": 2}, "wide at best"),
        ({"effect": 1e-4, "sd": 10, "chance": 80}, "10,000,000"),
    ],
)
def test_an_unreachable_goal_says_why(options, reason):
    with pytest.raises(InputError, match=reason):
        plan(**options)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        (MEANS, "n"),
        ({**MEANS, "n": 50, "chance": 80}, "n"),
        ({**MEANS, "chance": 0.8}, "chance"),
        ({**MEANS, "n": 10.5}, "n"),
        ({**MEANS, "n": 10**400}, "n"),
        ({**MEANS, "n": 50, "loss": 10}, "loss"),
        ({**MEANS, "n": 50, "p1": 0.5}, "p1"),
        ({**MEANS, "n": 50, "cluster_size": 10}, "icc"),
        ({**MEANS, "n": 50, "icc": 0.1}, "cluster_size"),
        ({**MEANS, "n": 50, "r2_between": 0.1}, "r2_between"),
        ({**MEANS, "n": 50, "paired": True, "r2": 0.5}, "paired"),
        ({**MEANS, "n": 50, "model": "robust"}, "model"),
        ({**CLASSES, "clusters": 2, "r2": 0.5}, "clusters"),
        ({**CLASSES, "clusters": 5, "n": 70}, "n"),
        ({"effect": float("nan"), "sd": 10, "n": 50}, "effect"),
        ({"effect": (1, 2, 3), "sd": 10, "n": 50}, "effect"),
        ({"effect": "3%", "sd": 10, "n": 50}, "effect"),
        ({**MEANS, "width": "3%"}, "width"),
        ({"effect": 3, "sd": 0, "n": 50}, "sd"),
        ({"p1": 60, "p2": 45, "n": 50}, "p1"),
        ({"rate1": 2, "rate2": 3, "n": 50}, "dispersion"),
        ({"after": {"model": "means"}, "n": 50}, "after"),
    ],
)
def test_unusable_options_are_refused_by_name(options, field):
    with pytest.raises(InputError) as refusal:
        plan(**options)
    assert refusal.value.field == field


def test_the_paragraph_states_every_assumption():
    text = plan(
        **CLASSES, r2=0.5, r2_between=0.7, loss=0.12, max_difference=14, allocation=2, clusters=9
    ).paragraph()
    for fact in ("18 clusters of 20 in group 1 and 9", "540", "0.15", "50%", "70%", "12%", "±14", "97.5%"):
        assert fact in text


@pytest.mark.parametrize("link", LINKS)
def test_a_version_1_link_means_the_same_plan(link):
    shown = ask_page(dict(parse_qsl(link.partition("?")[2], keep_blank_values=True)))["value"]
    assert shown["paragraph"] == plan(**LINKS[link]).paragraph()


@pytest.mark.parametrize(
    "settings",
    [{"hope": "range", "effect_to": ""}, {"model": "binary", "p2": "145"}, {"goal": "fame"}, {"model": "?"}],
)
def test_the_page_is_told_the_field_at_fault(settings):
    assert ask_page(settings)["problem"]["field"] == list(settings)[-1]


def test_the_page_draws_the_curves_of_an_unreachable_goal():
    shown = ask_page({"design": "clusters", "known": "clusters", "clusters": "6"})["value"]
    assert not shown["isMet"]
    assert 0.1 < max(shown["figure"]["panels"][0]["layers"][0]["y"]) < 0.8


def test_the_command_gives_the_functions_answer(capsys):
    assert (
        main(["plan", "--effect", "-5", "-1", "--sd", "10", "--loss", "10%", "--chance", "80", "--json"]) == 0
    )
    assert json.loads(capsys.readouterr().out) == plan(effect=(-5, -1), sd=10, loss=0.1, chance=80).to_dict()
    assert main(["plan", "--p1", "0.5", "--p2", "0.5", "--chance", "80"]) == 2
    assert "no direction to settle" in capsys.readouterr().err
