"""Plans beside whole studies, simulated as planned and analysed by Priorwise's own fit."""

import math
import zlib

import numpy as np
from scipy import optimize, special, stats

import priorwise
from priorwise.api.compare import read_analysis
from priorwise.api.table import read_analyses
from priorwise.comparison.fit import fit
from priorwise.sampling.sampler import TARGET_ESS

MOST_TOLERATED = 0.03
# Fewer draws blur one study's verdict both ways, which the average over studies hardly feels. A plain
# yes/no study is the exception: many of its few possible tables can lie just past the threshold.
_ESS = 1500

_MEANS, _CLASSES = {"effect": 3, "sd": 10}, {"sd": 10, "cluster_size": 20}
PLANS = {
    "means, 100": {**_MEANS, "n": 100},
    "means, 8": {"effect": 12, "sd": 10, "n": 8},
    "means, 4": {"effect": 18, "sd": 10, "n": 4},
    "means, 45 and 15, with loss": {"effect": 8, "sd": 10, "n": 15, "allocation": 3, "loss": 0.2},
    "means, 15 and 5": {"effect": 13, "sd": 10, "n": 5, "allocation": 3},
    "means, a range across zero": {"effect": (-3, 8), "sd": 10, "n": 60},
    "means, a narrow prior": {"effect": 5, "sd": 10, "n": 50, "max_difference": 5},
    "means, 12 pairs": {"effect": 7, "sd": 10, "n": 12, "paired": True},
    "binary, 100": {"p1": 0.6, "p2": 0.45, "n": 100},
    "binary, 25": {"p1": 0.7, "p2": 0.35, "n": 25},
    "binary, rare": {"p1": 0.02, "p2": 0.06, "n": 300},
    "count, 60": {"rate1": 2.7, "rate2": 4, "dispersion": 0.7, "n": 60},
    "count, 15": {"rate1": 2, "rate2": 4.5, "dispersion": 0.7, "n": 15},
    "count, Poisson": {"rate1": 0.5, "rate2": 0.8, "dispersion": 0, "n": 80},
    "count, 8, very varied": {"rate1": 1.5, "rate2": 7, "dispersion": 1.2, "n": 8},
    "count, 12, Poisson": {"rate1": 3, "rate2": 5, "dispersion": 0, "n": 12},
    "count, 25, very varied": {"rate1": 4, "rate2": 10, "dispersion": 1.4, "n": 25},
    "count, 6": {"rate1": 9, "rate2": 18, "dispersion": 0.4, "n": 6},
    "count, 30 and 10": {"rate1": 1.2, "rate2": 3, "dispersion": 0.8, "n": 10, "allocation": 3},
    "pretest, 6": {"effect": 11, "sd": 10, "n": 6, "r2": 0.5},
    "pretest, 15": {"effect": 6, "sd": 10, "n": 15, "r2": 0.5},
    "pretest, binary": {"p1": 0.6, "p2": 0.45, "n": 100, "r2": 0.25},
    "pretest, count": {"rate1": 3, "rate2": 4, "dispersion": 0.7, "n": 60, "r2": 0.3},
    "clusters, 18, pretest": {**_CLASSES, "effect": 3, "clusters": 18, "icc": 0.15, "r2": 0.5},
    "clusters, 10, with loss": {**_CLASSES, "effect": 4, "clusters": 10, "icc": 0.1, "loss": 0.2},
    "clusters, 5": {**_CLASSES, "effect": 7, "clusters": 5, "icc": 0.15},
    "clusters, 5, small ICC": {**_CLASSES, "effect": 4, "clusters": 5, "icc": 0.02},
    "clusters, 4, pretest": {**_CLASSES, "effect": 6, "clusters": 4, "icc": 0.15, "r2": 0.5},
    "clusters, 3": {**_CLASSES, "effect": 11, "clusters": 3, "icc": 0.2},
    "clusters, 12 and 4": {**_CLASSES, "effect": 7, "clusters": 4, "icc": 0.15, "allocation": 3},
    "clusters, 12, binary": {"p1": 0.62, "p2": 0.45, "cluster_size": 20, "clusters": 12, "icc": 0.08},
    "clusters, 5, binary": {"p1": 0.7, "p2": 0.42, "cluster_size": 20, "clusters": 5, "icc": 0.08},
    "clusters, 8, count": {
        **{"rate1": 2.6, "rate2": 4, "dispersion": 0.7},
        **{"cluster_size": 20, "clusters": 8, "icc": 0.1},
    },
}
_Z, _WEIGHTS = np.polynomial.hermite_e.hermegauss(40)
_WEIGHTS /= _WEIGHTS.sum()


def _hoped(value, link, inverse, rng):
    """One true value, from a 95% range on the link's scale."""
    low, high = link(np.broadcast_to(value, 2).astype(float))
    return inverse(rng.normal((low + high) / 2, (high - low) / 2 / stats.norm.ppf(0.975)))


def _measurements(plan, mean, cluster, rng):
    """A pretest that explains its share at both levels."""
    icc, r2, count = plan.get("icc", 0), plan.get("r2", 0), cluster.max() + 1
    pretest, rest = (
        math.sqrt(icc) * rng.normal(size=count)[cluster] + math.sqrt(1 - icc) * rng.normal(size=cluster.size)
        for _ in range(2)
    )
    return mean + plan["sd"] * (math.sqrt(r2) * pretest + math.sqrt(1 - r2) * rest), pretest


def _shared(plan, cluster, rng):
    """A standard normal that explains a share of the variance: a cluster's effect, or else a pretest."""
    assert not ("icc" in plan and "r2" in plan)
    return plan.get("icc", plan.get("r2", 0)), rng.normal(size=cluster.max() + 1)[cluster]


def _yes_or_no(plan, p, cluster, rng):
    share, z = _shared(plan, cluster, rng)

    def misfit(parameters):
        chances = special.expit(parameters[0] + parameters[1] * _Z)
        return [chances @ _WEIGHTS - p, (chances - p) ** 2 @ _WEIGHTS / (p * (1 - p)) - share]

    level, slope = optimize.fsolve(misfit, [special.logit(p), 1]) if share else (special.logit(p), 0)
    return (rng.random(z.size) < special.expit(level + abs(slope) * z)).astype(int), z


def _counts(plan, rate, cluster, rng):
    share, z = _shared(plan, cluster, rng)
    explained = share * (1 / rate + plan["dispersion"] ** 2)
    rest, slope = (1 + plan["dispersion"] ** 2) / (1 + explained) - 1, math.sqrt(math.log1p(explained))
    own = rng.gamma(1 / rest, rest, z.size) if rest else 1
    return rng.poisson(rate * own * np.exp(slope * z - slope**2 / 2)), z


def simulate(plan, rng):
    """The model's name, a table of columns, and the true difference."""
    if "effect" in plan:
        model, draw, means = "means", _measurements, (_hoped(plan["effect"], np.array, float, rng), 0)
    elif "p1" in plan:
        model, draw = "binary", _yes_or_no
        means = _hoped(plan["p1"], special.logit, special.expit, rng), plan["p2"]
    else:
        model, draw, means = "count", _counts, (_hoped(plan["rate1"], np.log, np.exp, rng), plan["rate2"])
    units, groups = plan.get("clusters") or plan["n"], []
    for name, mean, count in zip(
        "AB", means, (math.ceil(units * plan.get("allocation", 1)), units), strict=True
    ):
        cluster = np.repeat(np.arange(count), plan.get("cluster_size", 1))
        cluster = cluster[rng.random(cluster.size) >= plan.get("loss", 0)]
        outcome, pretest = draw(plan, mean, cluster, rng)
        groups.append(([name] * cluster.size, [f"{name}{each}" for each in cluster], outcome, pretest))
    names = "arm", "class", "outcome", "pretest"
    table = {name: [*first, *second] for name, first, second in zip(names, *groups, strict=True)}
    return model, table, means[0] - means[1]


def analyse(plan, model, table, seed):
    options = {"model": model, "seed": seed}
    options |= {name: plan[name] for name in ("max_difference", "max_ratio") if name in plan}
    if plan.get("paired"):
        before = np.arange(plan["n"], dtype=float)
        after = before + table["outcome"][: plan["n"]]
        return read_analysis((after, before), {"paired": True, **options}, missing="none")
    roles = {"outcome": "outcome", "group": "arm", "groups": ["A", "B"], "frequency": "none", "id": "none"}
    roles |= {
        "missing": "none",
        "cluster": "class" if "icc" in plan else "none",
        "adjust": ["pretest"] * ("r2" in plan),
    }
    return read_analyses(table, roles | options)[0]


def run_plan(name, runs):
    """The plan's figures, and the same from simulated studies. A refused analysis settles nothing."""
    plan, rng = PLANS[name], np.random.default_rng(zlib.crc32(name.encode()))
    ess = TARGET_ESS if "p1" in plan and not plan.keys() & {"icc", "r2"} else _ESS
    directions, widths = np.zeros(runs), []
    for seed in range(runs):
        model, table, truth = simulate(plan, rng)
        try:
            result = fit(analyse(plan, model, table, seed), ess=ess)
        except priorwise.InputError:
            continue
        higher = result.probability_higher(result.headline.quantity)
        directions[seed] = np.sign(truth) * np.sign(higher - 0.5) * result.is_settled
        widths.append(result.estimates["difference"].upper - result.estimates["difference"].lower)
    simulated = {
        "chance_settled": np.mean(directions > 0),
        "chance_wrong": np.mean(directions < 0),
        "interval_width": np.mean(widths),
        "refused": 1 - len(widths) / runs,
    }
    return priorwise.plan(**plan).to_dict(), simulated


def report(pool, arguments):
    """Three points is only two standard errors at 1,000 runs, so this part runs four times as many."""
    runs, misses = 4 * arguments.runs, 0
    jobs = {name: pool.submit(run_plan, name, runs) for name in PLANS}
    header = ["Plan", "Settled %, planned", "Simulated", "Wrongly %, planned", "Simulated", "Width ratio"]
    print(f"\n### planning\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for name, job in jobs.items():
        planned, simulated = job.result()
        chances = [(planned[key], simulated[key]) for key in ("chance_settled", "chance_wrong")]
        is_miss = any(abs(ours - found) > MOST_TOLERATED for ours, found in chances)
        label = name + (f" ({simulated['refused']:.1%} refused)" if simulated["refused"] else "")
        cells = [
            f"**{label}**" if is_miss else label,
            *(f"{100 * each:.1f}" for pair in chances for each in pair),
        ]
        print(
            f"| {' | '.join(cells)} | {planned['interval_width'] / simulated['interval_width']:.2f} |",
            flush=True,
        )
        misses += is_miss
    return misses
