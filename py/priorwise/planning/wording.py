"""A plan in words: its answer, its cautions, and a paragraph for a proposal."""

from dataclasses import replace

from priorwise.drawing.table import Table, row, table
from priorwise.formatting import format_count, format_exact, format_number, format_probability
from priorwise.numerics.special import normal_cdf
from priorwise.planning.options import MOST_UNITS
from priorwise.planning.outcomes import Count, Measurement, YesNo
from priorwise.planning.plan import Plan
from priorwise.planning.request import Request
from priorwise.version import __version__

MEANING = (
    "A study settles the direction when it ends at least 97.5% sure which group is the higher, "
    "so that its 95% interval leaves out zero."
)
WIDTH_LABEL = "Expected width of the 95% interval"
_FEW_CLUSTERS = 6  # in a group
_FEW_EVENTS = 10
_LOW_CHANCE = 0.6
_VISIBLE_GAP = 0.02
_COMPARED_CHANCES = (0.5, 0.8, 0.9, 0.95)


def headline(plan: Plan) -> str:
    if plan.size is None:
        return "No study of this design can meet your goal."
    size, chance = _size_text(plan, plan.size), format_probability(plan.expected.settled[0])
    if not plan.request.has_goal:
        return f"With {size}, the chance of settling the direction is {chance}."
    return f"You need {size}."


def details(plan: Plan) -> str:
    if plan.size is None:
        return why_unreachable(plan)
    found = plan.expected
    settled, wrong = (format_probability(chance[0]) for chance in (found.settled, found.wrong))
    total = (
        ""
        if plan.request.design.paired
        else f"That is {sum(plan.participants(plan.size)):,} participants in all. "
    )
    chances = (
        f"The chance of settling the direction is then {settled}, and of settling it wrongly {wrong}."
        if plan.request.has_goal
        else f"The chance of settling it wrongly is {wrong}."
    )
    return (
        f"{total}{chances} Expect the 95% interval for the difference to be about "
        f"{width_text(plan.request, found.width[0])} wide."
    )


def why_unreachable(plan: Plan) -> str:
    request, best = plan.request, plan.expected
    outcome = request.outcome
    is_chance_missed = best.settled[0] < (request.chance or 0)
    if is_chance_missed and outcome.effect == 0 and not outcome.is_range:
        return (
            "You have assumed that the groups do not differ, so there is no direction to settle. Give the "
            "smallest difference that would matter, or plan for the interval's width."
        )
    reached = (
        f"the chance of settling the direction is {format_probability(best.settled[0])}"
        if is_chance_missed
        else f"the interval is {width_text(request, best.width[0])} wide"
    )
    if request.varied == "cluster_size" and request.design.icc > 0:
        return (
            f"With {request.units:,} clusters in a group, {reached} at best, however large they are. Members "
            "of a cluster are alike, so more of them add less and less. Add clusters, or a pretest."
        )
    return (
        f"Even at a size of {MOST_UNITS:,}, {reached}. The goal asks too much of data that vary this widely: "
        "check the units, or ask for less."
    )


def cautions(plan: Plan) -> list[str]:
    request, outcome, found = plan.request, plan.request.outcome, plan.expected
    if plan.size is None:
        return []
    notes = []
    if outcome.is_range and (against := float(normal_cdf(-abs(outcome.effect) / outcome.effect_sd))) > 0.025:
        higher, lower = (format_probability(chance[0]) for chance in (found.higher, found.lower))
        notes.append(
            f"Your range gives the less likely direction a probability of {format_probability(against)}, "
            "and either direction counts. The chance of rightly finding that group 1 is the higher is "
            f"{higher}. For group 2 it is {lower}."
        )
    if found.settled[0] < _LOW_CHANCE and outcome.effect != 0:
        notes.append(
            "A study this small will often end unsure. If it does settle the direction, it will tend to "
            "overstate the difference."
        )
    if request.design.is_clustered and min(plan.units(plan.size)) < _FEW_CLUSTERS:
        notes.append("With so few clusters, losing a single one would cost much of this chance.")
    if (
        isinstance(outcome, Count)
        and not request.design.is_clustered
        and request.design.r2 > outcome.explicable
    ):
        notes.append(
            f"With this dispersion, all but {outcome.explicable:.0%} of the counts' variance is chance, "
            "which no pretest can explain. The plan credits the pretest with that share and no more."
        )
    events = outcome.events_each() * min(plan.participants(plan.size)) * (1 - request.design.loss)
    trend = plan.at([plan.size]).settled[0]
    if abs(trend - found.settled[0]) > _VISIBLE_GAP:
        notes.append(
            "With so few yes/no outcomes the chance jumps about from one size to the next. The figure given "
            f"is for exactly this size. Sizes near it average about {format_probability(trend)}."
        )
    elif events < _FEW_EVENTS:
        notes.append(
            f"A group is expected to have only about {format_number(events, 2)} of the rarer events, so "
            "these figures are rough."
        )
    return notes


def other_goals(plan: Plan) -> Table:
    rows, unit = [], width_unit(plan.request)
    for chance in _COMPARED_CHANCES:
        request = plan.request
        units = request.units if request.varied == "cluster_size" else None
        other = Plan(replace(request, units=units, chance=chance, width=None))
        cells = ["out of reach", "–", "–"]
        if other.size is not None:
            total = other.size if request.design.paired else sum(other.participants(other.size))
            cells = [f"{other.size:,}", f"{total:,}", format_number(unit * other.expected.width[0])]
        rows.append(row(f"chance-{chance:.0%}", f"{chance:.0%}", cells))
    columns = [size_label(plan.request), "Total", "Width" if unit == 1 else "Width, points"]
    return table(
        "goals", "The size for each chance of settling the direction", columns, rows, corner="Chance"
    )


def paragraph(plan: Plan) -> str:
    if plan.size is None:
        return ""
    request, found = plan.request, plan.expected
    total = "" if request.design.paired else f" ({sum(plan.participants(plan.size)):,} participants in all)"
    averaged = "Averaged over that range" if request.outcome.is_range else "Under these assumptions"
    return " ".join(
        [
            f"We plan to recruit {_size_text(plan, plan.size)}{total}.",
            *_assumptions(request),
            f"The analysis will be Bayesian, with {_prior_text(request)}.",
            "We will regard the direction of the difference as settled if its posterior probability is at "
            "least 97.5%.",
            f"{averaged}, the probability of settling it correctly is "
            f"{format_probability(found.settled[0])}, and of settling it wrongly "
            f"{format_probability(found.wrong[0])}.",
            "The 95% credible interval for the difference has an expected width of "
            f"{width_text(request, found.width[0])}.",
            f"These figures were calculated with Priorwise {__version__}.",
        ]
    )


def size_label(request: Request) -> str:
    if request.design.paired:
        return "Pairs"
    if request.varied == "cluster_size":
        return "Participants in a cluster"
    noun = "Clusters" if request.design.is_clustered else "Participants"
    return f"{noun} in {'each group' if request.design.allocation == 1 else 'group 2'}"


def width_unit(request: Request) -> int:
    """A difference in shares is shown in percentage points."""
    return 100 if isinstance(request.outcome, YesNo) else 1


def width_text(request: Request, width: float) -> str:
    unit = width_unit(request)
    return format_number(unit * width) + ("" if unit == 1 else " percentage points")


def _size_text(plan: Plan, size: int) -> str:
    design, (first, second) = plan.request.design, plan.units(size)
    if design.paired:
        return format_count(size, "pair")
    members = format_number(plan.cluster_size(size))
    units = f"{first:,} clusters of {members}" if design.is_clustered else f"{first:,} participants"
    return f"{units} in each group" if first == second else f"{units} in group 1 and {second:,} in group 2"


def _percent(share: float) -> str:
    return f"{format_number(100 * share, 6)}%"


def _assumptions(request: Request) -> list[str]:
    outcome, design = request.outcome, request.design
    write = _percent if isinstance(outcome, YesNo) else format_exact
    (low, high), reference = map(write, outcome.hoped), write(outcome.reference)
    hoped = f"between {low} and {high} (a 95% range)" if outcome.is_range else low
    if isinstance(outcome, Measurement):
        of = "the paired differences have" if design.paired else "each group has"
        standardised = format_number(outcome.effect / outcome.sd, 2)
        sentences = [
            f"We assume that the difference in means is {hoped}, and that {of} a standard deviation of "
            f"{format_exact(outcome.sd)} (a standardised difference of about {standardised})."
        ]
    elif isinstance(outcome, Count):
        sentences = [
            f"We assume that the average count is {hoped} in group 1 and {reference} in group 2, and that "
            f"participants' rates have a coefficient of variation of {format_exact(outcome.dispersion)}."
        ]
    else:
        sentences = [
            f"We assume that the event's probability is {hoped} in group 1 and {reference} in group 2."
        ]
    if design.is_clustered:
        sentences.append(
            "Whole clusters will be assigned to groups, and we assume an intraclass correlation of "
            f"{format_exact(design.icc)}."
        )
    if design.has_pretest:
        levels = f" within clusters and {_percent(design.r2_between)} between them" * design.is_clustered
        sentences.append(
            f"We will adjust for a pretest that explains {_percent(design.r2)} of the variance{levels}."
        )
    if design.loss:
        sentences.append(f"We allow for the loss of {_percent(design.loss)} of participants.")
    return sentences


def _prior_text(request: Request) -> str:
    if difference := request.options.get("max_difference"):
        return f"a normal prior that gives 95% probability to a difference within ±{format_exact(difference)}"
    if ratio := request.options.get("max_ratio"):
        name = "an odds ratio" if isinstance(request.outcome, YesNo) else "a rate ratio"
        ends = f"from {format_number(1 / ratio)} to {format_exact(ratio)}"
        return f"a prior that gives 95% probability to {name} {ends}"
    return "a wide prior"
