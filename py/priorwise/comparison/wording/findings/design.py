"""Whether the design can bear the answer."""

from collections.abc import Iterator, Sequence

from priorwise.comparison.checks.baseline import LARGE_GAP, Attrition, Balance
from priorwise.comparison.checks.design import regression_of
from priorwise.comparison.checks.evidence import Evidence
from priorwise.comparison.figures.design import covariate_figures
from priorwise.comparison.fit import Fit
from priorwise.comparison.wording.findings import Finding, Status, finding
from priorwise.comparison.wording.study import attrition_table, baseline_table, confounding, is_causal
from priorwise.formatting import format_count, format_rounded
from priorwise.quoting import joined, listing, quote

Doubt = tuple[Status, str]

FEW_CLUSTERS, _TOO_FEW_CLUSTERS = 5, 4  # fewer than these in a group
_FEWEST_LOST = 4  # in a small study, two or three rows are a large share by chance
# Overall and differential attrition, from which there is a warning and from which there is a note.
_LOSSES: tuple[tuple[Status, float, float], ...] = (("warning", 0.3, 0.1), ("note", 0.1, 0.05))


def design_finding(evidence: Evidence) -> Finding:
    result, balances, attrition = evidence.fit, evidence.balances, evidence.attrition
    names = result.model.family.names
    tables = [baseline_table(balances, names)] if balances else []
    tables += [attrition_table(attrition, names)] if any(attrition.lost) else []
    found = sorted(doubts(evidence), key=lambda doubt: doubt[0] != "warning")
    (status, verdict), *others = found or [("good", _all_clear(result))]
    details = [text for _, text in others]
    return finding("design", status, verdict, details, covariate_figures(result.model), tables)


def doubts(evidence: Evidence) -> list[Doubt]:
    result = evidence.fit
    return [
        *_confounded(result),
        *_ignored_cluster(result),
        *_few_clusters(result),
        *_baseline(result, evidence.balances, evidence.attrition),
        *_slopes(result),
        *_losses(evidence.attrition, result.model.family.names),
    ]


def _all_clear(result: Fit) -> str:
    dataset = result.analysis.dataset
    checked = ["too few clusters"] * bool(dataset.clusters)
    checked += ["a large gap at baseline", "slopes that differ or bend"] * bool(dataset.covariates)
    if not checked:
        return (
            "As far as the data show. They cannot show how the groups were formed, or whether cases are "
            "linked."
        )
    return f"Yes, as far as the data show: there is no sign of {joined([*checked, 'many lost cases'], 'or')}."


def _confounded(result: Fit) -> Iterator[Doubt]:
    for text in confounding(result):
        yield "warning", text


def _ignored_cluster(result: Fit) -> Iterator[Doubt]:
    if name := result.analysis.dataset.ignored_cluster:
        yield (
            "warning",
            f"Rows that share a value of {quote(name)} are alike, and you chose not to allow for that. If "
            "those are classes, schools or people, the answer is too sure.",
        )


def _few_clusters(result: Fit) -> Iterator[Doubt]:
    model = regression_of(result.model)
    if model is None or not model.design.clusters:
        return
    outer = model.design.clusters[0]
    fewest, name = min(zip(model.design.count_by_group(outer), model.family.names, strict=True))
    if fewest < FEW_CLUSTERS:
        who = "The study" if fewest == outer.count else name
        yield (
            "warning" if fewest < _TOO_FEW_CLUSTERS else "note",
            f"{who} has only {format_count(fewest, 'cluster')} of {quote(outer.name)}. So few say little of "
            "how clusters vary, so the interval is wide and leans on the prior. More clusters would help "
            "more than more people in each.",
        )


def _baseline(result: Fit, balances: Sequence[Balance], attrition: Attrition) -> Iterator[Doubt]:
    if apart := [each.label for each in balances if any(each.lacks_overlap)]:
        yield (
            "warning",
            f"The groups barely overlap on {listing(apart, limit=4)}. The adjustment then compares people "
            "who have no counterparts, and rests on the slope holding beyond the data.",
        )
    gaps = [
        (abs(gap), row, each.label)
        for each in balances
        for row, gap in enumerate(each.gaps)
        if abs(gap) > LARGE_GAP and each.label not in apart
    ]
    if not gaps:
        return
    (gap, row, label), names = max(gaps), result.model.family.names
    opening = f"{names[row]} and {names[-1]} began {format_rounded(gap, 2)} SD apart on {quote(label)}."
    if is_causal(result):
        yield "note", f"{opening} Random assignment can do that by chance, and the answer is adjusted for it."
    else:
        error = (1 / attrition.analysed[row] + 1 / attrition.analysed[-1]) ** 0.5
        yield (
            "warning" if gap > 2 * error else "note",
            f"{opening} The answer is adjusted for that, but groups that differ on what was measured may "
            "also differ on what was not.",
        )


def _slopes(result: Fit) -> Iterator[Doubt]:
    model = regression_of(result.model)
    if model is None:
        return
    from priorwise.regression.slopes import slope_faults

    faults = slope_faults(model.posterior)
    if differing := [each.column for each in faults if each.kind == "differs"]:
        yield (
            "warning",
            f"The slope of {listing(differing, limit=4)} is not the same in every group, so the gap between "
            "the groups depends on where people began. The answer is an average over them. To see where it "
            "holds, compare the groups within parts of the range.",
        )
    if bending := [each.column for each in faults if each.kind == "bends"]:
        yield (
            "note",
            f"The outcome follows {listing(bending, limit=4)} along a curve, and the model uses a straight "
            "line. That matters most if the groups began apart. A column of squares would let it bend.",
        )


def _losses(attrition: Attrition, names: Sequence[str]) -> Iterator[Doubt]:
    if sum(attrition.lost) < _FEWEST_LOST:
        return
    for status, overall, differential in _LOSSES:
        if attrition.overall >= overall or attrition.differential >= differential:
            (least, spared), *_, (most, hit) = sorted(zip(attrition.shares, names, strict=True))
            uneven = f": {most:.0%} of {hit} and {least:.0%} of {spared}" * (most - least >= 0.01)
            yield (
                status,
                f"{attrition.overall:.0%} of the cases were lost to missing values{uneven}. If they differ "
                "from those that remain, the comparison is biased, and the interval does not allow for that.",
            )
            return
