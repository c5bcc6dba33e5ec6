"""The study's design in sentences and tables: adjustment, clusters, the baseline and the rows lost."""

from collections.abc import Sequence

from priorwise.comparison.checks.baseline import LARGE_GAP, SMALL_GAP, Attrition, Balance
from priorwise.comparison.checks.design import clustering, regression_of
from priorwise.comparison.fit import Fit
from priorwise.drawing.table import Table, row, table
from priorwise.formatting import decimals_for, format_count, format_number, format_rounded, to_two_digits
from priorwise.quoting import joined, listing, quote


def adjustment(result: Fit) -> list[str]:
    names = [column.name for column in result.analysis.dataset.covariates]
    if not names:
        return []
    sentences, estimate = [f"This is adjusted for {listing(names, limit=6)}."], result.headline
    if not result.is_overview and (plain := result.unadjusted.get(estimate.quantity.name)) is not None:
        sentences.append(f"Unadjusted, the {estimate.quantity.label.lower()} is {estimate.format(plain)}.")
    return sentences


def independence(result: Fit) -> list[str]:
    model, found = regression_of(result.model), clustering(result)
    if model is None or not model.design.clusters:
        if found and result.analysis.dataset.trials:
            return ["It allows for each row having its own chance. The rows are taken as independent."]
        units = "pairs" if result.answers.get("paired") else "cases"
        return [f"The {units} are taken as independent: not grouped, as pupils in classes are."]
    counted = (f"{each.count:,} clusters of {quote(each.name)}" for each in model.design.clusters)
    sentences = [f"It allows for {joined([*counted])}."]
    if found:
        share = "under 1%" if found.icc < 0.01 else "over 99%" if found.icc > 0.99 else f"{found.icc:.0%}"
        cost = ""
        if found.effective_rows and found.effective_rows < 0.9 * found.rows:
            worth = format_number(round(to_two_digits(found.effective_rows)))
            cost = f", so the {found.rows:,} cases weigh as about {worth} independent ones would"
        named = {each.name for each in model.design.clusters}
        has_people = any(level.column not in named for level in model.design.levels)
        holders = "They and the individuals in them" if has_people else "They"
        sentences.append(f"{holders} hold {share} of the unexplained variation (the ICC){cost}.")
    return sentences


def is_causal(result: Fit) -> bool:
    """Whether the study may be said to show an effect. Tossing a coin between two classes is not enough."""
    return result.answers.get("randomised") == "yes" and not result.analysis.dataset.lone_cluster


def confounding(result: Fit) -> list[str]:
    if not (name := result.analysis.dataset.lone_cluster):
        return []
    return [
        f"A whole group is in one {quote(name)}, so the answer is about these particular ones. It cannot "
        "tell what the groups did from how these would have differed anyway."
    ]


def causation(result: Fit) -> list[str]:
    if confounded := confounding(result):
        return confounded
    match result.answers.get("randomised"):
        case "yes":
            return ["As the groups were assigned at random, a difference estimates a causal effect."]
        case "no":
            return ["As the groups were not assigned at random, something else may explain a difference."]
    return []


def losses(result: Fit) -> list[str]:
    if not (lost := _lost(result)):
        return []
    return [f"The analysis leaves out {format_count(lost, 'case')} with a missing value."]


def in_brief(result: Fit) -> list[str]:
    """A few words for each of the sentences above."""
    dataset, lost = result.analysis.dataset, _lost(result)
    adjusted, clusters = (
        [each.name for each in columns] for columns in (dataset.covariates, dataset.clusters)
    )
    links = ["Paired"] if result.answers.get("paired") else []
    links += [f"Allows for {listing(clusters)}"] if clusters else []
    assignment = {"yes": ["Randomised"], "no": ["Not randomised"]}.get(
        result.answers.get("randomised", ""), []
    )
    return [
        *([f"Adjusted for {listing(adjusted, limit=3)}"] if adjusted else []),
        *(links or [f"{'Rows' if dataset.trials else 'Cases'} taken as independent"]),
        *assignment,
        *([f"Only one {quote(dataset.lone_cluster)} in a group"] if dataset.lone_cluster else []),
        *([f"{format_count(lost, 'case')} left out"] if lost else []),
    ]


def _lost(result: Fit) -> int:
    return sum(sample.dropped for sample in result.model.family.samples)


def baseline_table(balances: Sequence[Balance], names: Sequence[str]) -> Table:
    def described(balance: Balance) -> list[str]:
        if balance.level is not None:
            return [f"{share:.1%}" for share in balance.means]
        decimals = max(decimals_for(max(balance.sds)) + 2, 0)
        return [
            f"{format_rounded(mean, decimals)} ({format_rounded(sd, decimals)})"
            for mean, sd in zip(balance.means, balance.sds, strict=True)
        ]

    def marked(gap: float) -> str:
        return format_rounded(gap, 2) + "†" * (abs(gap) > SMALL_GAP) + "†" * (abs(gap) > LARGE_GAP)

    rows = [
        row(str(place), each.label, [*described(each), *map(marked, each.gaps)])
        for place, each in enumerate(balances)
    ]
    gaps = ["Gap"] if len(names) == 2 else [f"Gap, {name}" for name in names[:-1]]
    note = (
        f"Means (SDs) or shares, in the rows analysed. A gap is from {names[-1]}, in SDs: Hedges’ g, or "
        f"Cox’s index for a share. † Over {SMALL_GAP}. †† Over {LARGE_GAP}."
    )
    return table("baseline", "The groups at baseline", [*names, *gaps], rows, note, corner="Measure")


def attrition_table(attrition: Attrition, names: Sequence[str]) -> Table:
    columns = zip(attrition.assigned, attrition.lost, attrition.analysed, attrition.shares, strict=True)
    rows = [
        row(str(place), name, [*(f"{count:,}" for count in counts), f"{share:.1%}"])
        for place, (name, (*counts, share)) in enumerate(zip(names, columns, strict=True))
    ]
    note = (
        f"Overall attrition is {attrition.overall:.1%}, and differential attrition "
        f"{100 * attrition.differential:.1f} percentage points. A case is lost if it lacks any value that "
        "the analysis needs. Anyone who is not in the data is not counted."
    )
    headings = ["In the data", "Lost", "Analysed", "Attrition"]
    return table("attrition", "Cases lost and analysed", headings, rows, note, corner="Group")
