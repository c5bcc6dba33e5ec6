"""Figures' titles and notes in a journal's prose. The page's own speak to the person at the screen."""

from priorwise.comparison.exports.blocks import Picture
from priorwise.comparison.exports.paper import apa
from priorwise.comparison.exports.paper.facts import Facts
from priorwise.comparison.exports.paper.manuscript import Exhibit
from priorwise.drawing.spec import Figure


def pictured(facts: Facts, figure: Figure) -> Picture:
    """A figure that is not listed here describes itself well enough."""
    interval = apa.interval_name(facts.answers)
    adjusted = " The estimates are adjusted for the covariates." * bool(facts.dataset.covariates)
    own = figure.get("caption") or figure["alt"]
    compared = "{} Compared With {}".format(*facts.model.names)
    captions = {
        "data": (f"Observed Values of {facts.outcome_in_title}, by Group", own),
        "pretest": (f"The Outcome Against the Baseline Measure “{figure['x']['label']}”", own),
        "groups": (
            "Estimate for Each Group",
            f"Points are posterior medians, and bars are {interval}s.{adjusted} Two groups can differ "
            "although their intervals overlap.",
        ),
        "pairs": (
            "Pairwise Comparisons",
            f"Points are posterior medians, and bars are {interval}s for each pair alone.{adjusted} A "
            "diamond marks a direction that is settled once all the pairs are allowed for. The dotted line "
            "marks no difference.",
        ),
        "prior-data": (
            "Prior Predictive Simulations",
            "Each row is a simulated study like the present one, with the difference shown at the left. The "
            "top and bottom rows lie near the edges of the prior.",
        ),
        "sensitivity": (
            "Estimates Under Other Priors",
            f"Each row gives the posterior median and {interval} under one prior, from sceptical to wide. "
            "At the right is the probability that the first group is the higher.",
        ),
        **{
            each.name: (
                f"Posterior Distribution: {each.label}, {compared}",
                f"The upper panel shows the posterior distribution, with its median and {interval} beneath "
                f"it.{adjusted} The lower panel shows the probability that the true value exceeds each "
                "point on the axis. The dotted line marks no difference.",
            )
            for each in facts.comparison.effects
        },
    }
    return Picture(figure, *captions.get(figure["name"], (figure["title"], own)))


def figure_exhibits(facts: Facts, kind: str) -> list[Exhibit]:
    shows = {
        "data": "shows the data",
        "pretest": "shows the outcome against the baseline measure",
        "pairs": "shows the comparisons",
    }
    return [
        Exhibit(pictured(facts, figure), shows.get(kind, "shows the posterior distribution"))
        for figure in facts.comparison.figures_of(kind)
    ]
