"""The report and the paper for one outcome."""

from collections.abc import Iterable, Iterator

from priorwise.comparison.analysis import Analysis
from priorwise.comparison.checks.pairs import Pair
from priorwise.comparison.checks.profile import has_profile
from priorwise.comparison.exports import descriptions
from priorwise.comparison.exports.blocks import Block, Heading, Picture, Sections, Text
from priorwise.comparison.exports.contents import Contents
from priorwise.comparison.exports.data_summary import data_table
from priorwise.comparison.exports.paper import apa, tables
from priorwise.comparison.exports.paper.captions import pictured
from priorwise.comparison.exports.paper.facts import Facts
from priorwise.comparison.exports.paper.manuscript import Manuscript
from priorwise.comparison.exports.paper.methods import method
from priorwise.comparison.exports.paper.results import results
from priorwise.comparison.wording import cautions
from priorwise.comparison.wording.comparison import Comparison
from priorwise.comparison.wording.findings import Finding
from priorwise.comparison.wording.summary import answer_sentences, model_choice, summary_table
from priorwise.drawing.markup import captioned
from priorwise.drawing.spec import Figure


class OneOutcome(Contents):
    def __init__(self, comparison: Comparison, analysis: Analysis | None = None) -> None:
        analysis = analysis or comparison.fit.analysis
        self.comparison, self.fit = comparison, comparison.fit
        self._facts = facts = Facts(comparison, analysis.notes)
        super().__init__([facts], [analysis], comparison.progress)
        name, sizes = facts.dataset.outcome.name, comparison.attrition.analysed
        groups = (
            f"{len(facts.names)} groups compared"
            if self.fit.is_overview
            else " compared with ".join(facts.model.names)
        )
        self.title = f"{name}: {groups}" if name else groups
        size = f"{sizes[0]:,} pairs" if facts.differences else f"{apa.TOTAL} = {sum(sizes):,}"
        self.byline = f"Bayesian {facts.model.title} · {size}"

    def is_settled(self, outcome: int, pair: Pair) -> bool:
        return self._facts.pairs[pair].fit.is_settled

    def _paper(self) -> Manuscript:
        facts = self._facts
        groups = (
            apa.counted(len(facts.names), "group").title()
            if self.fit.is_overview
            else " and ".join(facts.model.names)
        )
        outcome = f" on {facts.outcome}" * bool(facts.dataset.outcome.name)
        return Manuscript(f"Comparison of {groups}{outcome}", method(facts), results(facts))

    def _answer(self) -> Iterator[Block]:
        headline, *details = answer_sentences(self.fit)
        yield Text(headline, "headline")
        yield Text(" ".join(details))
        warnings = cautions.warnings(self.fit)
        # A failed check belongs beside the answer, not pages below it.
        for finding in self.comparison.checks():
            if finding["status"] == "warning" and finding["verdict"] not in warnings:
                warnings.append(f"{finding['title']} {finding['verdict']}")
        yield from (Text(warning, "warning") for warning in warnings)
        yield from self._pictures(self._main_figure)

    @property
    def _main_figure(self) -> str:
        return "pairs" if self.fit.is_overview else self.fit.headline.quantity.name

    def _evidence(self) -> Sections:
        model = self.fit.model
        named = f"The model is the {model.title} (“{model.family.name}” in Priorwise)."
        return {
            "Data": [
                data_table(self._facts),
                *map(Text, [*self._facts.notes, *model.notes]),
                *self._pictures("data", "structure"),
            ],
            "Model": [
                Text(" ".join([named, *model_choice(self.fit)])),
                captioned(descriptions.model_table(self.fit)),
                captioned(descriptions.quantities_table(self.fit)),
                *self._pictures("prior"),
            ],
            "Estimates": list(self._estimates()),
            "Checks": [block for finding in self.comparison.checks() for block in self._finding(finding)],
        }

    def _estimates(self) -> Iterator[Block]:
        kinds = [quantity.name for quantity in self.comparison.effects]
        if len(self._facts.names) > 2:
            yield from (each.block for each in tables.effects(self._facts))
            kinds = ["groups", "pairs", *kinds]
        yield captioned(summary_table(self.fit))
        yield from self._pictures(*(kind for kind in kinds if kind != self._main_figure))
        if has_profile(self.fit):
            yield from self._finding(self.comparison.finding("profile"))

    def _pictures(self, *kinds: str) -> list[Picture]:
        return self._pictured(figure for kind in kinds for figure in self.comparison.figures_of(kind))

    def _pictured(self, figures: Iterable[Figure]) -> list[Picture]:
        return [pictured(self._facts, figure) for figure in figures]

    def _finding(self, finding: Finding) -> Iterator[Block]:
        # These two are results. "Fine" beside "too small to matter" would be a judgement of the study.
        is_result = finding["name"] in ("practical", "profile")
        yield Heading(finding["title"], None if is_result else finding["status"])
        yield Text(" ".join([finding["verdict"], *finding["details"]]))
        yield from map(captioned, finding["tables"])
        yield from self._pictured(finding["figures"])
