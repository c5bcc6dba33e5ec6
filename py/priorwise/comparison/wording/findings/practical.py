"""Whether the effect is large enough to matter."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from priorwise.comparison.checks.evidence import Evidence
from priorwise.comparison.checks.practical import Region, effect_sizes, region, region_of_averages
from priorwise.comparison.checks.sensitivity import prior_share
from priorwise.comparison.fit import Fit
from priorwise.comparison.wording.answer import naming
from priorwise.comparison.wording.findings import Finding, finding
from priorwise.comparison.wording.summary import estimate_columns, estimate_rows
from priorwise.drawing.table import Table, row, table
from priorwise.formatting import decimals_for, format_exact, format_number, format_probability
from priorwise.numerics.special import normal_cdf
from priorwise.quoting import joined

_SETTLED = 0.95  # whatever the interval's level: asking for a 50% interval must not make a toss-up a yes
_DOUBTED = 0.8  # a "no" is withheld where a second look at the data is less sure of it than this
_SLIGHT_PRIOR = 0.1
_NOT_GIVEN = "That depends on the smallest difference that would matter, and none was given."

Verdict = Literal["yes", "no", "open"]
_OPENINGS = {"yes": "Yes", "no": "No", "open": "That is not settled"}


def practical_finding(evidence: Evidence) -> Finding:
    result = evidence.fit
    if result.is_overview:
        return _against_the_reference(evidence)
    model, found, sizes = result.model, region(result), estimate_rows(evidence.effect_sizes)
    tables = (
        [table("effect-sizes", "Effect sizes", estimate_columns(result), sizes, corner="Measure")]
        if sizes
        else []
    )
    if found is None:
        return finding("practical", "note", _NOT_GIVEN, tables=tables)
    effect, first = result.estimates[model.family.effect].quantity, model.names[0]
    claims = (
        f"Lower for {first}, by enough to matter",
        "Too small to matter",
        f"Higher for {first}, by enough to matter",
    )
    places, chances = _places(result, found), (found.below, found.inside, found.above)
    judged, doubt = _judge(evidence, result, found)
    verdict = (
        f"{_OPENINGS[judged]}: the probability that {naming(effect, model)} is "
        f"{places[chances.index(max(chances))]} is {format_probability(max(chances))}{doubt}."
    )
    rows = [
        row(key, claim, [place, format_probability(chance)])
        for key, claim, place, chance in zip(
            ("below", "inside", "above"), claims, places, chances, strict=True
        )
    ]
    title = "The difference against the smallest that would matter"
    tables.insert(0, table("practical", title, [effect.label, "Probability"], rows, corner="Outcome"))
    return finding("practical", "note" if judged == "open" else "good", verdict, tables=tables)


def _places(result: Fit, found: Region) -> tuple[str, str, str]:
    digits = max(decimals_for(1 - found.lower) + 1, 3) if result.model.family.is_ratio else 12
    lower, upper = format_number(found.lower, digits), format_exact(found.upper)
    return f"below {lower}", f"between {lower} and {upper}", f"above {upper}"


def _judge(evidence: Evidence, pair: Fit, found: Region) -> tuple[Verdict, str]:
    """With a clause that says why, where the probability alone would have settled it."""
    if max(found.below, found.above) >= _SETTLED:
        if len(pair.analysis.names) > 2 and not pair.is_settled:
            return "open", ", but among so many pairs that could be chance"
        return "yes", ""
    if found.inside < _SETTLED:
        return "open", ""
    averaged = region_of_averages(pair)
    if averaged and averaged.inside < _DOUBTED:
        chance = format_probability(1 - averaged.inside)
        return "open", f", but the probability that the averages differ by enough to matter is {chance}"
    if evidence.bearing:
        return "open", ", but the model does not fit well enough to rule out a difference"
    if pair.model.is_in_conflict or not _holds_without_prior(pair, found):
        return "open", ", but that is the prior’s doing more than the data’s"
    return "no", ""


def _holds_without_prior(pair: Fit, found: Region) -> bool:
    if prior_share(pair) < _SLIGHT_PRIOR:
        return True
    effect, error, _ = pair.model.rough_effect
    lower, upper = normal_cdf(
        (pair.model.to_prior_scale(np.array([found.lower, found.upper])) - effect) / error
    )
    return bool(upper - lower >= _DOUBTED)


def _against_the_reference(evidence: Evidence) -> Finding:
    result, (*names, reference) = evidence.fit, evidence.fit.model.family.names
    pairs = [result.for_pair((place, len(names))) for place in range(len(names))]
    tables, regions = _sizes_table(pairs), [found for pair in pairs if (found := region(pair))]
    if not regions:
        return finding("practical", "note", _NOT_GIVEN, tables=tables)
    judged = [_judge(evidence, pair, found)[0] for pair, found in zip(pairs, regions, strict=True)]
    words = {"yes": "large enough to matter", "no": "too small to matter", "open": "not settled either way"}
    clauses = [
        f"{phrase} for {joined(own)}"
        for key, phrase in words.items()
        if (own := [name for name, verdict in zip(names, judged, strict=True) if verdict == key])
    ]
    rows = [
        row(str(place), name, [*map(format_probability, (found.below, found.inside, found.above))])
        for place, (name, found) in enumerate(zip(names, regions, strict=True))
    ]
    columns = [f"P({place})" for place in _places(result, regions[0])]
    title = f"Each group against {reference}, and the smallest difference that would matter"
    tables.insert(0, table("practical", title, columns, rows, corner="Group"))
    verdict = f"Against {reference}, the difference is {'; '.join(clauses)}."
    return finding("practical", "note" if "open" in judged else "good", verdict, tables=tables)


def _sizes_table(pairs: Sequence[Fit]) -> list[Table]:
    sizes = {pair: found for pair in range(len(pairs)) if (found := effect_sizes(pairs[pair]))}
    if not sizes:
        return []
    rows = [
        row(str(at), pairs[at].model.names[0], [f"{e.format(e.median)} ({e.interval})" for e in found])
        for at, found in sizes.items()
    ]
    columns = [each.quantity.label for each in next(iter(sizes.values()))]
    title = f"Effect sizes against {pairs[0].model.names[1]}, with their intervals"
    return [table("effect-sizes", title, columns, rows, corner="Group")]
