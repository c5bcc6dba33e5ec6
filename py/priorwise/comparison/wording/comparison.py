"""All that can be shown of one fit, each part computed once and only when asked for."""

from collections.abc import Callable
from functools import cached_property

from priorwise.comparison.checks.evidence import Evidence
from priorwise.comparison.checks.pairs import Pair
from priorwise.comparison.checks.profile import has_profile
from priorwise.comparison.figures.groups import groups_figure, pairs_figure
from priorwise.comparison.figures.posterior import effect_figure
from priorwise.comparison.figures.priors import prior_data_figure, prior_figures
from priorwise.comparison.figures.raw_data import data_figure
from priorwise.comparison.figures.structure import structure_figure
from priorwise.comparison.fit import Fit
from priorwise.comparison.options import questions_of
from priorwise.comparison.wording.findings import Finding
from priorwise.comparison.wording.findings.design import design_finding
from priorwise.comparison.wording.findings.fit import fit_finding
from priorwise.comparison.wording.findings.practical import practical_finding
from priorwise.comparison.wording.findings.prior import prior_finding
from priorwise.comparison.wording.findings.profile import profile_finding
from priorwise.comparison.wording.findings.sampler import sampler_finding
from priorwise.comparison.wording.overview import Overview, overview
from priorwise.drawing.spec import Figure
from priorwise.errors import InputError
from priorwise.families.quantities import Quantity
from priorwise.progress import Progress, quietly
from priorwise.quoting import quote


class Comparison(Evidence):
    def __init__(self, fit: Fit, progress: Progress = quietly) -> None:
        super().__init__(fit, progress)
        self._findings: dict[str, Finding] = {}
        self._figures: dict[str, list[Figure]] = {}
        self._latest_pair: Comparison | None = None

    @cached_property
    def overview(self) -> Overview | None:
        """Of all the groups, where there are more than two."""
        return overview(self.fit.whole or self.fit) if len(self.fit.analysis.names) > 2 else None

    def for_pair(self, pair: Pair) -> "Comparison":
        """Two of the groups, counted from 0, as a comparison of their own."""
        if self._latest_pair is None or self._latest_pair.fit.model.pair != pair:
            result = self.fit.for_pair(pair)
            self._latest_pair = self if result is self.fit else Comparison(result, self.progress)
        return self._latest_pair

    @cached_property
    def effects(self) -> list[Quantity]:
        return [quantity for quantity in self.fit.model.reported() if quantity.contrast]

    def finding(self, name: str) -> Finding:
        makers: dict[str, Callable[[], Finding]] = {
            "fit": lambda: fit_finding(self),
            "design": lambda: design_finding(self),
            "prior": lambda: prior_finding(self),
            "practical": lambda: practical_finding(self),
            "sampler": lambda: sampler_finding(self.fit),
            "profile": lambda: profile_finding(self.fit, self.progress),
        }
        if name not in self._findings:
            self._findings[name] = makers[name]()
        return self._findings[name]

    def checks(self) -> list[Finding]:
        return [self.finding(name) for name in ("fit", "design", "prior", "practical", "sampler")]

    def figures(self) -> dict[str, Figure]:
        """Every figure by name, the quantile model's profile included."""
        return {figure["name"]: figure for kind in self._figure_makers() for figure in self.figures_of(kind)}

    def figure(self, name: str) -> Figure:
        kind = name.partition("-")[0]
        for figure in self.figures_of(kind) if kind in self._figure_makers() else []:
            if name in (figure["name"], kind):
                return figure
        raise InputError(
            f"There is no figure {quote(name)}. Choose from: {', '.join(self.figures())}.", "name"
        )

    def figures_of(self, kind: str) -> list[Figure]:
        """A figure's kind is the part of its name before any hyphen."""
        if kind not in self._figures:
            self._figures[kind] = self._figure_makers()[kind]()
        return self._figures[kind]

    def _figure_makers(self) -> dict[str, Callable[[], list[Figure]]]:
        fit = self.fit

        def of_effect(quantity: Quantity) -> Callable[[], list[Figure]]:
            return lambda: [effect_figure(fit, quantity)]

        return {
            "data": lambda: [data_figure(fit.model, fit.analysis.groups)],
            **(
                {"groups": lambda: [groups_figure(fit)], "pairs": lambda: [pairs_figure(fit)]}
                if len(fit.analysis.names) > 2
                else {}
            ),
            "structure": lambda: [figure] if (figure := structure_figure(fit.model)) else [],
            "pretest": lambda: self.finding("design")["figures"],
            "prior": self._prior_figures,
            **{quantity.name: of_effect(quantity) for quantity in self.effects},
            **({"profile": lambda: self.finding("profile")["figures"]} if has_profile(fit) else {}),
            "fit": lambda: self.finding("fit")["figures"],
            "sensitivity": lambda: self.finding("prior")["figures"],
            "ranks": lambda: self.finding("sampler")["figures"],
        }

    def _prior_figures(self) -> list[Figure]:
        model, simulated = self.fit.model, prior_data_figure(self.fit.model)
        curves = prior_figures(questions_of(type(model.family)), self.fit.answers)
        return [*curves.values(), *([simulated] if simulated else [])]
