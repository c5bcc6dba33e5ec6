"""Whether the answer depends on the priors."""

import math
from collections.abc import Sequence

from priorwise.comparison.checks.evidence import Evidence
from priorwise.comparison.checks.remedies import without_effect_prior
from priorwise.comparison.checks.sensitivity import Alternative, Variation
from priorwise.comparison.figures.checks import prior_label, sensitivity_figure
from priorwise.comparison.fit import Fit
from priorwise.comparison.wording import answer, cautions
from priorwise.comparison.wording.findings import Finding, Status, finding
from priorwise.comparison.wording.summary import estimate_columns, higher_column
from priorwise.drawing.table import Table, row, table
from priorwise.families.quantities import SETTLED
from priorwise.formatting import format_exact, format_probability

_NOTABLE_CHANGE = 0.1  # in the probability that group 1 is the higher
_NOTABLE_WIDENING, _NOTABLE_SHIFT = 1.25, 0.25  # the second is in SDs


def prior_finding(evidence: Evidence) -> Finding:
    result, found, details = evidence.fit, evidence.alternatives, _movements(evidence)
    figure = sensitivity_figure(result, found, details[0])
    tables = [_table(result, found), *([_others_table(evidence)] if evidence.variations else [])]
    status, verdict = _verdict(evidence)
    offers = without_effect_prior(result) if status == "warning" else []
    return finding("prior", status, verdict, details, [figure], tables, offers)


def _movements(evidence: Evidence) -> list[str]:
    """What changes from the most sceptical prior to the widest, and under the others."""
    result, model, own = evidence.fit, evidence.fit.model, _own(evidence)
    centred = [each for each in evidence.alternatives if each.largest] or [own]
    sceptical, wide = centred[0], centred[-1]
    is_higher = own.probability_higher >= 0.5
    claim = answer.direction_claim(own.estimate.quantity, "higher" if is_higher else "lower", model)
    effect = answer.effect_name(model)
    if len(model.family.names) > 2:
        claim, effect = f"{claim} than for {model.names[1]}", f"{effect} between the two"

    def course(first: str, last: str) -> str:
        return f"stays {first}" if first == last else f"goes from {first} to {last}"

    def changes(*ends: Alternative) -> str:
        medians = (each.estimate.format(each.estimate.median) for each in ends)
        chances = (e.probability_higher if is_higher else 1 - e.probability_higher for e in ends)
        return (
            f"the probability that {claim} {course(*map(format_probability, chances))}, and the estimated "
            f"{effect} {course(*medians)}"
        )

    question, first, last = (
        answer.prior_question(model),
        prior_label(model, sceptical),
        prior_label(model, wide),
    )
    sentences = [f"As the {question} goes from {first} to {last}, {changes(sceptical, wide)}."]
    if own.largest is None:
        sentences.insert(
            0,
            f"From the believable range to a sceptic’s prior, centred on no difference with a {question} "
            f"of {first}, {changes(own, sceptical)}.",
        )
    if sceptical.region and wide.region:
        inside = course(format_probability(sceptical.region.inside), format_probability(wide.region.inside))
        sentences.append(f"The probability of a difference too small to matter {inside}.")
    if result.is_overview:
        sentences.append(
            f"The number of pairs settled {course(*(str(len(e.settled)) for e in (sceptical, wide)))}."
        )
    for each in evidence.variations:
        if _moves(own, each.found):
            interval = course(f"[{own.estimate.interval}]", f"[{each.found.estimate.interval}]")
            sentences.append(f"With {_changed(each)}, the interval {interval}.")
    return sentences


def _own(evidence: Evidence) -> Alternative:
    return next(each for each in evidence.alternatives if each.is_own)


def _changed(variation: Variation) -> str:
    if variation.question.kind == "flag":
        return f"“{variation.question.label}” {'ticked' if variation.answer else 'unticked'}"
    return f"a largest believable {variation.question.subject} of {format_exact(variation.answer)}"


def _moves(own: Alternative, other: Alternative) -> bool:
    """On the log scale for a ratio."""
    ours, theirs = (_on_even_scale(each) for each in (own, other))
    widths = ours[2] - ours[0], theirs[2] - theirs[0]
    return (
        max(widths) > _NOTABLE_WIDENING * min(widths)
        or abs(ours[1] - theirs[1]) > _NOTABLE_SHIFT * widths[0] / 4
    )


def _on_even_scale(found: Alternative) -> list[float]:
    points = [found.estimate.lower, found.estimate.median, found.estimate.upper]
    return [*map(math.log, points)] if found.estimate.quantity.contrast == "ratio" else points


def _verdict(evidence: Evidence) -> tuple[Status, str]:
    result, found = evidence.fit, evidence.alternatives
    if conflict := cautions.conflict_warning(result):
        return "warning", conflict.text
    chances = [each.probability_higher for each in found]
    if result.is_overview:
        is_alike, is_settled = len({each.settled for each in found}) == 1, bool(found[0].settled)
        held = "the same pairs are settled" if is_settled else "no pair is settled"
    else:
        pair, is_one_of_many = tuple(sorted(result.model.pair)), len(result.analysis.names) > 2
        directions = {
            ((p >= SETTLED) - (1 - p >= SETTLED)) * (pair in each.settled or not is_one_of_many)
            for p, each in zip(chances, found, strict=True)
        }
        is_alike = len(directions) == 1 and max(chances) - min(chances) <= _NOTABLE_CHANGE
        held = "the direction stays in doubt" if directions == {0} else "the direction holds"
    if not is_alike:
        others = "you" if _own(evidence).largest is None else "someone with an open mind"
        return "note", f"Somewhat: a sceptic and {others} would not be equally sure."
    steady = f"{held} under every prior tried, from sceptical to wide."
    if cautions.leans_on_prior(result) or any(
        _moves(_own(evidence), each.found) for each in evidence.variations
    ):
        return "note", f"It matters to the size of the {answer.effect_word(result)}, but {steady}"
    return "good", f"Hardly: {steady}"


def _cells(result: Fit, found: Alternative) -> list[str]:
    return [
        found.estimate.format(found.estimate.median),
        found.estimate.interval,
        format_probability(found.probability_higher),
        *([format_probability(found.region.inside)] if found.region else []),
        *([str(len(found.settled))] if result.is_overview else []),
    ]


def _columns(result: Fit) -> dict[str, str]:
    columns = estimate_columns(result) | higher_column(result)
    if result.answers["smallest_effect"]:
        columns["P(too small)"] = "The probability that the difference is too small to matter."
    if result.is_overview:
        columns["Pairs settled"] = "Of all the pairs, how many have a direction that holds."
    return columns


def _subject(result: Fit) -> str:
    pair = ", {} against {},".format(*result.model.names) if len(result.analysis.names) > 2 else ""
    return f"The {answer.effect_name(result.model)}{pair}"


def _table(result: Fit, found: Sequence[Alternative]) -> Table:
    rows = [
        row(
            f"{each.largest:.12g}" if each.largest else "range",
            prior_label(result.model, each),
            [
                *_cells(result, each),
                "as fitted" if each.is_own else "refitted" if each.is_refit else "reweighted",
            ],
        )
        for each in found
    ]
    method = "Reweighted rows reuse the draws. Where that is unreliable, the model is fitted again."
    title, corner = f"{_subject(result)} under other priors", answer.prior_question(result.model).capitalize()
    return table("sensitivity", title, _columns(result) | {"Method": method}, rows, corner=corner)


def _others_table(evidence: Evidence) -> Table:
    result = evidence.fit
    rows = [
        row("own", "As fitted", _cells(result, _own(evidence))),
        *(
            row(each.question.name, f"With {_changed(each)}", _cells(result, each.found))
            for each in evidence.variations
        ),
    ]
    title = f"{_subject(result)} under other answers about the rest"
    return table("other-priors", title, _columns(result), rows, corner="Prior")
