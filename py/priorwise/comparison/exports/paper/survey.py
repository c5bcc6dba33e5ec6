"""The paper for many outcomes."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from priorwise.comparison.checks.practical import region
from priorwise.comparison.checks.sensitivity import conflict
from priorwise.comparison.exports.blocks import Picture
from priorwise.comparison.exports.paper import apa, checks, methods, tables
from priorwise.comparison.exports.paper.facts import COX_INDEX, Effects, Facts
from priorwise.comparison.exports.paper.manuscript import Exhibit, Manuscript, Passage
from priorwise.comparison.survey import showing
from priorwise.comparison.survey.survey import Survey
from priorwise.comparison.wording import answer
from priorwise.drawing.markup import Captioned
from priorwise.families.effect_sizes import HEDGES_G
from priorwise.formatting import format_exact, format_rounded
from priorwise.quoting import quote
from priorwise.tables.samples import Events, Tallies

_MOST_SPELLED_OUT, _MOST_ORDERS = 4, 12
_MOST_COLUMNS = 8
Teller = Callable[[Facts], Sequence[str]]


class SurveyPaper:
    def __init__(self, survey: Survey, each: Sequence[Facts]) -> None:
        self.survey, self.each, self.first = survey, each, each[0]
        self.outcomes = apa.counted(len(each), "outcome")
        self.lines = showing.lines(survey)

    def manuscript(self) -> Manuscript:
        names, fits = self.first.names, self.survey.fits
        groups = f"{methods.named_groups(self.first)} ({apa.series(names)})"
        listed = apa.series(facts.outcome for facts in self.each)
        is_alike = len({(facts.model.title, *methods.priors(facts.fit)) for facts in self.each}) == 1
        models = [] if is_alike else [Exhibit(self._models_table(), "gives each outcome’s model and prior")]
        method = [
            Passage(
                "Design and Sample",
                [f"We compared {groups} on {self.outcomes}: {listed}.", *methods.design(self._fullest)],
            ),
            methods.preparation([*self._shared(_preparation), *self._particular(_preparation)]),
            Passage("Models and Priors", self._models(), models),
            _listed("Some outcomes’ models had particulars of their own:", self._particular(_particulars)),
            Passage("Estimation and Reporting", methods.computation(fits)),
            Passage("", self._reporting()),
        ]
        results = [
            Passage(
                "Descriptive Statistics",
                self._sample(),
                [Exhibit(self.groups_table(), "describes the groups"), *self._baseline()],
            ),
            Passage(
                f"Estimated {answer.effect_word(fits[0]).title()}s",
                self._findings(),
                [Exhibit(self.effects_table(), "gives each estimate"), Exhibit(self.picture, "shows them")],
            ),
            Passage("Model Checks", [*self._checks(), *self._shared(_limits), *checks.convergence(fits)]),
            _listed("The checks also found the following:", self._particular(_limits)),
        ]
        compared = " and ".join(names) if len(names) == 2 else apa.counted(len(names), "group").title()
        return Manuscript(f"Comparison of {compared} on {self.outcomes.title()}", method, results)

    @cached_property
    def picture(self) -> Picture:
        figure = showing.forest_figure(self.survey)
        return Picture(figure, "Comparison on Each Outcome", figure["caption"])

    @cached_property
    def _fullest(self) -> Facts:
        return max(self.each, key=lambda facts: sum(facts.comparison.attrition.analysed))

    def _owners(self, tell: Teller) -> dict[str, list[str]]:
        owners: dict[str, list[str]] = {}
        for facts in self.each:
            for sentence in dict.fromkeys(tell(facts)):
                owners.setdefault(sentence, []).append(facts.outcome)
        return owners

    def _shared(self, tell: Teller) -> list[str]:
        return [sentence for sentence, own in self._owners(tell).items() if len(own) == len(self.each)]

    def _particular(self, tell: Teller) -> list[str]:
        """The sentences that hold for only some outcomes, after their names."""
        found: dict[str, list[str]] = {}
        for sentence, own in self._owners(tell).items():
            if len(own) < len(self.each):
                found.setdefault(apa.series(own), []).append(sentence)
        return [f"For {outcomes}: {' '.join(sentences)}" for outcomes, sentences in found.items()]

    def _models(self) -> list[str]:
        owners = self._owners(lambda facts: [methods.named_model(facts.fit)])
        fitted = (
            f"{model} to {'each outcome' if len(owners) == 1 else apa.series(own)}"
            for model, own in owners.items()
        )
        suggested = "The models were those that the software suggested for these data."
        return [
            f"We fitted {apa.series(fitted)}{methods.adjustment(self.first)}.",
            "Each outcome was fitted separately, to the cases that had a value for it.",
            *[suggested] * any(facts.fit.analysis.reason for facts in self.each),
            *self._shared(methods.departures),
            *self._priors(),
        ]

    def _priors(self) -> list[str]:
        if len({tuple(methods.priors(facts.fit)) for facts in self.each}) == 1:
            return methods.priors(self.first.fit)
        return [
            "The prior for each comparison was normal, on the log scale for a ratio.",
            *self._shared(_prior_sentences),
        ]

    def _models_table(self) -> Captioned:
        rows = [
            [name, facts.model.title, answer.effect_name(facts.model), methods.prior_ends(facts.fit)]
            for name, facts in zip(self.survey.names, self.each, strict=True)
        ]
        heading = ["Outcome", "Model", "Prior on", "95% of it between"]
        return Captioned("paper-models", "Model and Prior for Each Outcome", [heading, *rows], "")

    def _reporting(self) -> list[str]:
        needed = (
            format_rounded(self.survey.needed, len(str(self.survey.looks)) + 3).removeprefix("0").rstrip("0")
        )
        return [
            *methods.intervals(self.first.fit),
            "Each interval and probability is for its comparison alone.",
            f"To allow for all {apa.counted(self.survey.looks, 'comparison')}, we call a direction settled "
            f"only if its posterior probability is at least {needed} (Bonferroni’s bound, at 5% overall).",
            *methods.effect_sizes([self._effects(line) for line in self.lines], (HEDGES_G, COX_INDEX)),
            methods.checks(any(facts.comparison.features for facts in self.each)),
        ]

    def _sample(self) -> list[str]:
        found = [facts.comparison.attrition for facts in self.each]
        sizes = sorted({each.analysed[0] if self.first.differences else sum(each.analysed) for each in found})
        span = f"{sizes[0]:,}" if len(sizes) == 1 else f"between {sizes[0]:,} and {sizes[-1]:,}"
        unit = "pairs" if self.first.differences else "observations"
        sentences = [f"Each analysis used {span} {unit}."]
        if any(any(each.lost) for each in found):
            sentences.append(
                f"At most {apa.percent(max(each.overall for each in found))} were lost to missing values, "
                "and differential attrition was at most "
                f"{100 * max(each.differential for each in found):.1f} percentage points. No values were "
                "imputed."
            )
        if iccs := [facts.fit.estimates["icc"] for facts in self.each if "icc" in facts.fit.estimates]:
            least, *_, most = sorted([*iccs, *iccs], key=lambda each: each.median)
            sentences.append(
                f"The intraclass correlations ran from {apa.median(least)} to {apa.median(most)}."
            )
        return sentences

    def _baseline(self) -> list[Exhibit]:
        fullest = self._fullest
        shows = f"compares them at baseline, in the cases analysed for {fullest.outcome}"
        return [Exhibit(each.block, shows) for each in tables.baseline(fullest)]

    def groups_table(self) -> Captioned:
        seen, names = list(map(_described, self.each)), self.first.names
        headings = list(dict.fromkeys(heading for own in seen for heading in own[0]))
        cells = [[[row.get(heading, tables.NONE) for heading in headings] for row in own] for own in seen]
        outcomes = list(zip(self.survey.names, cells, strict=True))
        if len(headings) * len(names) <= _MOST_COLUMNS:
            grid = [["Outcome", *(f"{heading}, {name}" for name in names for heading in headings)]]
            grid += [[outcome, *chain(*own)] for outcome, own in outcomes]
        else:
            grid = [["Outcome", "Group", *headings]]
            grid += [
                ["" if row else outcome, name, *own[row]]
                for outcome, own in outcomes
                for row, name in enumerate(names)
            ]
        note = f"For ratings, {apa.M} and {apa.SD} are of the levels, counted from 1 at the lowest."
        has_ratings = any(isinstance(facts.groups[0], Tallies) for facts in self.each)
        return Captioned(
            "paper-groups", "Descriptive Statistics for Each Outcome, by Group", grid, note * has_ratings
        )

    def _effects(self, line: showing.Line) -> Effects:
        return self.each[line.outcome].pairs[line.contrast.pair]

    def effects_table(self) -> Captioned:
        first, rows = self.first, []
        smallest = first.answers["smallest_effect"]
        for line in self.lines:
            pair, sizes = line.contrast, self._effects(line).sizes
            standard = next((each for each in sizes if each.quantity in (HEDGES_G, COX_INDEX)), None)
            rows.append(
                {
                    "Outcome": self.survey.names[line.outcome],
                    "Comparison": " vs. ".join(pair.names),
                    "Measure": tables.label_of(pair.estimate),
                    "Estimate": apa.median(pair.estimate),
                    apa.interval_name(first.answers): apa.interval(pair.estimate),
                    "Effect size": apa.median(standard) if standard else tables.NONE,
                    tables.HIGHER: apa.probability(pair.probability_higher),
                    "Settled": tables.yes_or_no(pair.is_settled),
                }
            )
            if smallest and (found := region(self.survey.fits[line.outcome].for_pair(pair.pair))):
                rows[-1]["Equivalent"] = apa.probability(found.inside)
        notes = {
            "Comparison": f"Each row is {rows[0]['Comparison']}.",
            "Measure": f"Measure: {rows[0]['Measure']}.",
        }
        constant = [key for key in notes if len({row[key] for row in rows}) == 1]
        has_sizes = any(row["Effect size"] != tables.NONE for row in rows)
        shown = [key for key in rows[0] if key not in constant and (has_sizes or key != "Effect size")]
        events = any(isinstance(facts.groups[0], Events) for facts in self.each)
        note = [
            *(notes[key] for key in constant),
            tables.estimates_note(first.answers),
            *[f"The effect size is Hedges’ {apa.G}{', or Cox’s index for events' * events}."] * has_sizes,
            f"{tables.HIGHER} = probability that the first group is the higher. A settled direction holds "
            "once all the comparisons are allowed for.",
            *["Pairs without the reference group are listed only if settled."] * (len(first.names) > 2),
        ]
        if smallest:
            note.append(
                "Equivalent = probability that the groups differ by less than the smallest difference of "
                f"interest, {format_exact(smallest)}."
            )
        grid = [shown, *([row[key] for key in shown] for row in rows)]
        return Captioned("paper-effects", "Comparison on Each Outcome", grid, " ".join(note))

    def _findings(self) -> list[str]:
        settled = [line for line in self.lines if line.contrast.is_settled]
        opening = (
            f"Allowing for all {apa.counted(self.survey.looks, 'comparison')}, a direction was settled for"
        )
        rest = "An unsettled direction does not show that the groups are alike."
        if not settled:
            return [f"{opening} none of the {self.outcomes}.", rest]
        sentences = [f"{opening} {apa.counted(sum(self.survey.settled), 'outcome')} out of {len(self.each)}."]
        by_order: dict[tuple[str, ...], list[str]] = {}
        for line in settled:
            pair, name = line.contrast, quote(self.survey.names[line.outcome])
            by_order.setdefault(pair.names[:: 1 if pair.is_higher else -1], []).append(name)
        for (higher, lower), names in list(by_order.items()) * (len(by_order) <= _MOST_ORDERS):
            sentences.append(f"Values were higher for {higher} than for {lower} on {apa.series(names)}.")
        for line in settled * (len(settled) <= _MOST_SPELLED_OUT):
            estimate, model = line.contrast.estimate, self._effects(line).fit.model
            sentences.append(
                f"For {quote(self.survey.names[line.outcome])}, {answer.naming(estimate.quantity, model)} "
                f"was {apa.stated(estimate, self.first.answers)}."
            )
        return [*sentences, *[rest] * (not all(self.survey.settled))]

    def _checks(self) -> list[str]:
        misfits = [facts.outcome for facts in self.each if facts.comparison.misfits]
        unchecked = [facts.outcome for facts in self.each if not facts.comparison.features]
        swayed = [
            facts.outcome for facts in self.each if facts.comparison.finding("prior")["status"] != "good"
        ]
        conflicts = [facts.outcome for facts in self.each if conflict(facts.fit)]
        sentences = (
            [f"The model’s fit could not be checked for {apa.series(unchecked)}."] if unchecked else []
        )
        if misfits:
            sentences.append(
                "Posterior predictive checks found misfit that may affect the estimate for "
                f"{apa.series(misfits)}."
            )
        elif any(facts.comparison.features for facts in self.each):
            sentences.append("Posterior predictive checks found no misfit that bore on an estimate.")
        sentences.append(
            "Taking each outcome alone, the choice of prior mattered to the size or the certainty of the "
            f"result for {apa.series(swayed)}."
            if swayed
            else "Taking each outcome alone, the choice of prior hardly mattered to any result."
        )
        sentences += (
            [f"The prior and the data were in conflict for {apa.series(conflicts)}."] if conflicts else []
        )
        return sentences


def _described(facts: Facts) -> list[dict[str, str]]:
    """A single outcome's paper gives ratings level by level, for which there is no room here."""
    rows = []
    for group, seen in zip(facts.groups, tables.statistics(facts), strict=False):
        moments = {}
        if isinstance(group, Tallies):
            levels = np.arange(1.0, len(group.counts) + 1)
            mean = float(group.shares @ levels)
            sd = math.sqrt(group.shares @ (levels - mean) ** 2 * group.n / max(group.n - 1, 1))
            moments = {apa.M: f"{mean:.2f}", apa.SD: f"{sd:.2f}"}
        rows.append({apa.SIZE: f"{group.n:,}", **moments, **seen})
    return rows


def _preparation(facts: Facts) -> list[str]:
    return facts.preparation


def _prior_sentences(facts: Facts) -> list[str]:
    others = apa.with_symbols(facts.model.other_priors())
    return [f"The prior’s central 95% was {methods.prior_origin(facts.fit)}.", others]


def _particulars(facts: Facts) -> list[str]:
    return [*methods.departures(facts), *_prior_sentences(facts)]


def _limits(facts: Facts) -> list[str]:
    return [*checks.design_limits(facts), *checks.cautioned(facts)]


def _listed(opening: str, items: Sequence[str]) -> Passage:
    return Passage("", [opening] * bool(items), items=items)
