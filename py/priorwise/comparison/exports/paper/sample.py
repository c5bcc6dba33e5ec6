"""The results' account of the sample: who was lost, how alike the groups began, and what was seen."""

from priorwise.comparison.checks.baseline import LARGE_GAP, SMALL_GAP, Balance
from priorwise.comparison.exports.paper import apa, tables
from priorwise.comparison.exports.paper.captions import figure_exhibits
from priorwise.comparison.exports.paper.facts import Facts
from priorwise.comparison.exports.paper.manuscript import Passage
from priorwise.comparison.exports.paper.references import cite
from priorwise.formatting import format_rounded
from priorwise.quoting import quote
from priorwise.tables.samples import Events, Tallies, raw

MOST_SPELLED_OUT = 6  # groups or pairs. More are left to a table
_IN_PROSE = {tables.TOTAL_COUNT: "total count", tables.TOTAL_EXPOSURE: "total exposure"}


def sample(facts: Facts) -> list[Passage]:
    heading = "Attrition and Baseline Equivalence" if facts.comparison.balances else "Missing Data"
    figures = [*figure_exhibits(facts, "data"), *figure_exhibits(facts, "pretest")]
    return [
        Passage(
            heading,
            [*_attrition(facts), *_baseline(facts)],
            [*tables.attrition(facts), *tables.baseline(facts)],
        ),
        Passage("Descriptive Statistics", _observed(facts), [*tables.descriptives(facts), *figures]),
    ]


def _attrition(facts: Facts) -> list[str]:
    found, unit = facts.comparison.attrition, "row" if facts.counts_trials else "case"
    held = "that remained" if facts.left_out else "in the data"
    if not any(found.lost):
        has_rows = bool(raw(facts.dataset.samples)) or facts.counts_trials
        return [f"No {unit} {held} was lost to missing values."] * has_rows
    if facts.differences:
        return [
            f"Of the {found.assigned[0]:,} pairs, we left out "
            f"{apa.counted(found.lost[0], 'incomplete pair')} ({apa.percent(found.overall)})."
        ]
    each = zip(found.lost, found.assigned, facts.names, strict=True)
    by_group = apa.series(f"{lost:,} of {assigned:,} in {name}" for lost, assigned, name in each)
    widest = " at most" * (len(facts.names) > 2)
    sentences = [
        f"Of the {sum(found.assigned):,} {'observation' if facts.is_paired else unit}s {held}, "
        f"{sum(found.lost):,} lacked a value that the analysis needed and "
        f"{'was' if sum(found.lost) == 1 else 'were'} left out"
        + (f": {by_group}." if len(facts.names) <= MOST_SPELLED_OUT else "."),
        f"Overall attrition was {apa.percent(found.overall)}, and differential attrition was{widest} "
        f"{100 * found.differential:.1f} percentage points.",
    ]
    if lost := facts.clusters_lost:
        each_group = zip(lost, facts.names, strict=True)
        counts = [f"{apa.counted(count, 'cluster')} in {name}" for count, name in each_group if count]
        clusters = quote(facts.assigned)
        sentences.append(
            f"The losses took every case from {apa.series(counts)}."
            if counts
            else f"No cluster of {clusters} lost all its cases."
        )
    return [*sentences, "No values were imputed, and the intervals do not allow for bias from these losses."]


def _baseline(facts: Facts) -> list[str]:
    balances = facts.comparison.balances
    if not balances:
        return []

    def gaps(balance: Balance) -> list[tuple[float, str, str]]:
        return [(gap, name, balance.label) for gap, name in zip(balance.gaps, facts.names, strict=False)]

    every = [each for balance in balances for each in gaps(balance)]
    gap, name, label = max(every, key=lambda each: abs(each[0]))
    large = list(dict.fromkeys(quote(label) for gap, _, label in every if abs(gap) > LARGE_GAP))
    if large:
        band = f"the gap on {apa.series(large)} was beyond both"
    else:
        band = "this lies between them" if abs(gap) > SMALL_GAP else "this is within both"
    return [
        f"In the analysed sample, the {'largest ' * (len(every) > 1)}standardised gap at baseline was "
        f"{format_rounded(gap, 2)}, on {quote(label)} ({name} minus {facts.names[-1]}).",
        f"The usual benchmarks are {SMALL_GAP} and {LARGE_GAP} in size{cite('wwc2022')}; {band}.",
    ]


def _observed(facts: Facts) -> list[str]:
    if len(facts.names) > MOST_SPELLED_OUT:
        return []
    first, rows = facts.groups[0], tables.statistics(facts)
    if isinstance(first, Tallies):
        medians = (f"{quote(row[apa.MDN])} for {name}" for name, row in zip(facts.names, rows, strict=False))
        return [f"The median level of {facts.outcome} was {apa.series(medians)}."]
    if isinstance(first, Events):
        shares = (
            f"{each.successes:,} of {each.trials:,} ({apa.percent(each.successes / each.trials)}) for {name}"
            for name, each in zip(facts.names, facts.groups, strict=True)
            if isinstance(each, Events)
        )
        return [f"The number of events was {apa.series(shares)}."]
    names = [*facts.names, "the within-pair differences"]
    described = (
        f"{name} ({', '.join(f'{_IN_PROSE.get(symbol, symbol)} = {text}' for symbol, text in row.items())})"
        for name, row in zip(names, rows, strict=False)
    )
    return [f"The observed values of {facts.outcome} were as follows: {apa.series(described)}."]
