"""Studies with clusters and covariates whose true effect is known, each with a classical interval."""

from dataclasses import dataclass

import numpy as np
from scipy import special, stats

EFFECT = 0.3  # on the link's scale


@dataclass(frozen=True)
class Setting:
    clusters: tuple[int, int]  # in each group; with `sites`, the first is how many there are
    icc: float | tuple[float, float] = 0.15  # for each group, or for both
    family: str = "means"
    size: int = 20
    size_spread: float = 0.0  # the SD of the log of a cluster's size
    noise: tuple[float, float] = (1, 1)  # each group's SD within clusters
    slopes: tuple[float, float] | None = None  # of a pretest, in each group
    slope_between: float = 0.0  # more, for the pretest's mean in a cluster
    sites: float | None = None  # the SD of the effect between sites, which hold both groups
    is_skewed: bool = False
    extra_zeros: float = 0.0
    is_paired: bool = False  # with `sites`, whose size is then 2
    is_one_armed: bool = False  # whether the second group's people are on their own

    def draw(self, rng):
        """The columns, and the true effect."""
        count = self.clusters[0] if self.sites is not None else sum(self.clusters)
        spread = np.exp(self.size_spread * rng.standard_normal(count) - self.size_spread**2 / 2)
        cluster = np.repeat(np.arange(count), np.maximum(np.rint(self.size * spread), 2).astype(int))
        if self.sites is not None:
            group = np.arange(cluster.size) % 2
        else:
            group = (cluster >= self.clusters[0]).astype(int)
        if self.is_one_armed:
            cluster = np.where(group, count + np.arange(group.size), cluster)

        def noise(size):
            return (rng.gamma(2, size=size) - 2) / 2**0.5 if self.is_skewed else rng.standard_normal(size)

        icc, within = np.broadcast_to(self.icc, 2), 3.29 if self.family in ("binary", "ordinal") else 1
        link = (
            EFFECT * (1 - group) + np.sqrt(within * icc / (1 - icc))[group] * noise(cluster[-1] + 1)[cluster]
        )
        if self.sites is not None:
            link += self.sites * rng.standard_normal(count)[cluster] * (0.5 - group)
        columns = {"group": group} | (
            {"person" if self.is_paired else "class": cluster} if self.size > 1 else {}
        )
        if self.slopes:
            shared = 0.4 * rng.standard_normal(cluster[-1] + 1)[cluster] * (self.size > 1)
            columns["x"] = pretest = shared + rng.standard_normal(cluster.size)
            link += np.array(self.slopes)[group] * pretest + self.slope_between * shared
        match self.family:
            case "means":
                outcome = link + np.array(self.noise)[group] * noise(link.size)
            case "robust":
                outcome = link + (noise(link.size) if self.is_skewed else rng.standard_t(4, link.size))
            case "binary":
                outcome = rng.binomial(1, special.expit(link - 0.5))
            case "count" if self.is_skewed:  # one row in twelve is ten times as busy, for the same mean
                busy = np.where(rng.random(link.size) < 1 / 12, 10, 1) / 1.75
                outcome = rng.poisson(busy * np.exp(link + 1))
            case "count" if self.extra_zeros:
                is_counted = rng.random(link.size) > self.extra_zeros
                outcome = rng.poisson(is_counted * np.exp(link + 1) / (1 - self.extra_zeros))
            case "count":
                outcome = rng.poisson(rng.gamma(3, np.exp(link + 1) / 3))
            case "ordinal":
                outcome = np.digitize(link + rng.logistic(size=link.size), [-2, -0.7, 0.5, 1.8])
        return {"y": outcome, **columns}

    @property
    def truths(self):
        """The model's own effect, and the difference in means where that is another quantity."""
        if self.family in ("means", "robust"):
            return {"difference": EFFECT}
        if self.family == "ordinal":
            return {"odds_ratio": np.exp(EFFECT)}
        variance = (3.29 if self.family == "binary" else 1) * self.icc / (1 - self.icc)
        variance += (1 + 0.16 * (self.size > 1)) * self.slopes[0] ** 2 if self.slopes else 0
        nodes, weights = np.polynomial.hermite_e.hermegauss(40)
        link = np.array([[EFFECT], [0]]) + np.sqrt(variance) * nodes
        means = (special.expit(link - 0.5) if self.family == "binary" else np.exp(link + 1)) @ weights
        ratio = "odds_ratio" if self.family == "binary" else "rate_ratio"
        return {ratio: np.exp(EFFECT), "difference": (means[0] - means[1]) / weights.sum()}


def classical_interval(columns, has_sites):
    """For the difference in means, from each cluster's means, which are independent.

    With sites it is the t interval on their differences. Otherwise it is least squares with HC2 errors and
    Bell and McCaffrey's degrees of freedom (Imbens and Kolesár 2016), which with no covariate is much as
    Welch's interval is.
    """
    cluster = columns.get("class", columns.get("person", np.arange(columns["y"].size)))
    cell = np.unique(2 * cluster + columns["group"], return_inverse=True)[1]
    means = {name: np.bincount(cell, values) / np.bincount(cell) for name, values in columns.items()}
    if has_sites:
        return stats.ttest_rel(means["y"][::2], means["y"][1::2]).confidence_interval()
    x = np.column_stack(
        [1 - means["group"], np.ones(cell.max() + 1), *([means["x"]] if "x" in means else [])]
    )
    inverse = np.linalg.pinv(x)
    rest = np.eye(len(x)) - x @ inverse
    weights = inverse[0] ** 2 / np.diag(rest)
    form = weights[:, None] * rest
    freedom = np.trace(form) ** 2 / np.sum(form * form.T)
    error = np.sqrt(weights @ (rest @ means["y"]) ** 2)
    return stats.t.interval(0.95, freedom, inverse[0] @ means["y"], error)


PRETEST = (0.7, 0.7)
SETTINGS = {
    "6 clusters, ICC 0": Setting((3, 3), 0),
    "6 clusters, ICC 0.15": Setting((3, 3)),
    "6 clusters, ICC 0.4, pretest": Setting((3, 3), 0.4, slopes=PRETEST),
    "10 clusters, ICC 0": Setting((5, 5), 0),
    "10 clusters, ICC 0.05": Setting((5, 5), 0.05),
    "10 clusters, ICC 0.4": Setting((5, 5), 0.4),
    "10 clusters, pretest steeper between them": Setting((5, 5), slopes=PRETEST, slope_between=0.5),
    "30 clusters, ICC 0": Setting((15, 15), 0),
    "100 clusters, ICC 0.2": Setting((50, 50), 0.2, size=10),
    "16 clusters, uneven sizes": Setting((8, 8), size_spread=0.9),
    "6 and 18 clusters, the 6 twice as varied": Setting((6, 18), (0.3, 0.1), noise=(2, 1)),
    "6 and 18 clusters, the 18 twice as varied": Setting((6, 18), (0.1, 0.3), noise=(1, 2)),
    "10 clusters in one arm only": Setting((10, 5), (0.2, 0), size=8, is_one_armed=True),
    "12 sites, the effect constant": Setting((12, 0), sites=0),
    "12 sites, the effect varying": Setting((12, 0), sites=0.5, size_spread=0.5),
    "7 and 13 clusters, unequal slopes": Setting((7, 13), slopes=(1, 0.4)),
    "20 and 60 people, unequal slopes and SDs": Setting((10, 30), 0, size=1, slopes=(1, 0.4), noise=(2, 1)),
    "20 clusters, skewed": Setting((10, 10), is_skewed=True),
    "robust, 20 clusters, pretest": Setting((10, 10), family="robust", size=25, slopes=PRETEST),
    "robust, 80 people, pretest, skewed": Setting((20, 20), 0, "robust", 1, slopes=PRETEST, is_skewed=True),
    "binary, 10 clusters, ICC 0.1": Setting((5, 5), 0.1, "binary", 40),
    "binary, 30 clusters, ICC 0.3, pretest": Setting((15, 15), 0.3, "binary", slopes=PRETEST),
    "count, 20 clusters, uneven sizes": Setting((10, 10), family="count", size=25, size_spread=0.6),
    "count, 200 people, pretest, a long tail": Setting(
        (50, 50), 0, "count", 1, slopes=PRETEST, is_skewed=True
    ),
    "count, 200 people, pretest, extra zeros": Setting(
        (50, 50), 0, "count", 1, slopes=PRETEST, extra_zeros=0.5
    ),
    "count, 100 pairs, a long tail": Setting(
        (100, 0), 0.25, "count", 2, sites=0, is_skewed=True, is_paired=True
    ),
    "ordinal, 20 clusters": Setting((10, 10), family="ordinal", size=25),
}
