"""An answer as the page shows it: of several outcomes, of several groups, or of one pair."""

import numpy as np

from priorwise.bridge.messages import Basis, Effect, Result, ThresholdReading
from priorwise.comparison.checks.profile import has_profile
from priorwise.comparison.figures.posterior import effect_figure, round_thresholds
from priorwise.comparison.fit import Fit
from priorwise.comparison.options import has_percent, read_typed
from priorwise.comparison.survey import showing
from priorwise.comparison.survey.survey import Survey
from priorwise.comparison.wording import answer, cautions, study
from priorwise.comparison.wording.comparison import Comparison
from priorwise.comparison.wording.summary import estimates_table
from priorwise.errors import InputError
from priorwise.families.quantities import Quantity
from priorwise.formatting import format_exact
from priorwise.quoting import quote

_MOST_WARNINGS = 3


def survey_result(survey: Survey) -> Result:
    headline, *details = showing.sentences(survey)
    warnings, table = showing.warnings(survey), showing.forest_table(survey)
    if (more := len(warnings) - _MOST_WARNINGS) > 1:
        warnings[_MOST_WARNINGS:] = [f"There are {more} more warnings. Each outcome shows its own."]
    basis = _basis(survey.fits)
    return {
        "headline": headline,
        "details": [*_besides(basis, details), "Open an outcome for its threshold and its checks."],
        "basis": basis,
        "warnings": warnings,
        "effects": [],
        "figures": [showing.forest_figure(survey)],
        "tables": [table],
        "openings": [
            {
                "key": line.key,
                "label": survey.names[line.outcome],
                "focus": {"outcome": line.outcome, "pair": None},
            }
            for line in showing.lines(survey)
        ],
        "hasChecks": False,
        "hasProfile": False,
    }


def _basis(fits: list[Fit]) -> Basis:
    """Of several outcomes, what holds for all."""
    return {
        "summary": " · ".join(showing.shared([study.in_brief(each) for each in fits])),
        "sentences": showing.shared([[*answer.assumptions(each), *study.losses(each)] for each in fits]),
    }


def _besides(basis: Basis, details: list[str]) -> list[str]:
    return [sentence for sentence in details if sentence not in basis["sentences"]]


def result_of(comparison: Comparison, outcome: int | None) -> Result:
    result, basis = comparison.fit, _basis([comparison.fit])
    if result.is_overview and (overview := comparison.overview):
        groups, pairs = overview["tables"]
        return {
            "headline": overview["headline"],
            "details": _besides(basis, overview["details"]),
            "basis": basis,
            "warnings": cautions.warnings(result),
            "effects": [],
            "figures": overview["figures"],
            "tables": [pairs, groups],
            "openings": [
                {
                    "key": each["key"],
                    "label": each["label"],
                    "focus": {"outcome": outcome, "pair": each["pair"]},
                }
                for each in overview["pairs"]
            ],
            "hasChecks": True,
            "hasProfile": False,
        }
    return {
        "headline": answer.headline(result),
        "details": _besides(basis, answer.details(result)),
        "basis": basis,
        "warnings": cautions.warnings(result),
        "effects": [_effect(result, quantity) for quantity in comparison.effects],
        "figures": [],
        "tables": [estimates_table(result)],
        "openings": [],
        "hasChecks": True,
        "hasProfile": has_profile(result),
    }


def _effect(result: Fit, quantity: Quantity) -> Effect:
    figure = effect_figure(result, quantity)
    thresholds = np.union1d(round_thresholds(quantity, *figure["x"]["domain"]), [quantity.no_effect])
    return {
        "quantity": quantity.name,
        "label": quantity.label,
        "figure": figure,
        "stops": [reading(result, quantity, threshold) for threshold in thresholds.tolist()],
        "start": int(np.searchsorted(thresholds, quantity.no_effect)),
    }


def reading(result: Fit, quantity: Quantity, threshold: float) -> ThresholdReading:
    probability = result.run.quantities[quantity.name].probability_above(threshold)
    return {
        "threshold": threshold,
        "text": answer.threshold_text(quantity, threshold),
        "probability": probability,
        "sentence": answer.threshold_sentence(result.model, quantity, threshold, probability),
    }


def read_threshold(text: str, quantity: Quantity, decimal: str | None) -> float:
    number = read_typed(text, "threshold", decimal)
    if quantity.is_fraction:
        return number / 100
    if not has_percent(text):
        return number
    advice = (
        f"This is a ratio: for {quote(text)} higher, write {format_exact(1 + number / 100)}."
        if quantity.contrast == "ratio"
        else "This is in the data’s own units: write it without a percent sign."
    )
    raise InputError(advice, "threshold")
