"""The Compare tool's calls."""

from collections.abc import Callable
from typing import Any, TypedDict

from priorwise.bridge import Call, results
from priorwise.bridge.filling import example
from priorwise.bridge.fitted import comparison_for, fitted
from priorwise.bridge.messages import (
    Catalogue,
    Draft,
    Looking,
    Preview,
    Result,
    Subject,
    ThresholdReading,
)
from priorwise.bridge.preview import preview
from priorwise.comparison.wording.comparison import Comparison
from priorwise.comparison.wording.findings import Finding


class Naming(TypedDict):
    name: str


class TypedThreshold(Looking):
    quantity: str
    threshold: str


def _looked_at(call: Call[Looking]) -> Comparison:
    looking = call.payload
    return comparison_for(looking["draft"], call.progress, looking["outcome"], looking["pair"])


def _run(call: Call[Draft]) -> Result:
    found = fitted(call.payload, call.progress)
    return (
        results.survey_result(found.survey) if found.survey else results.result_of(found.comparisons[0], None)
    )


def _view(call: Call[Looking]) -> Result:
    return results.result_of(_looked_at(call), call.payload["outcome"])


def _threshold(call: Call[TypedThreshold]) -> ThresholdReading:
    result = _looked_at(call).fit
    quantity = result.estimates[call.payload["quantity"]].quantity
    decimal = str(call.payload["draft"]["answers"].get("decimal") or "") or None
    return results.reading(
        result, quantity, results.read_threshold(call.payload["threshold"], quantity, decimal)
    )


def _example(call: Call[Naming]) -> Subject:
    return example(call.payload["name"])


def _preview(call: Call[Draft]) -> Preview:
    return preview(call.payload, call.progress)


def _checks(call: Call[Looking]) -> list[Finding]:
    return _looked_at(call).checks()


def _profile(call: Call[Looking]) -> Finding:
    return _looked_at(call).finding("profile")


def _catalogue() -> Catalogue:
    from priorwise.bridge.catalogue import catalogue  # for the build alone

    return catalogue()


CALLS: dict[str, Callable[[Call], Any]] = {
    "example": _example,
    "preview": _preview,
    "run": _run,
    "view": _view,
    "threshold": _threshold,
    "checks": _checks,
    "profile": _profile,
}
PRECOMPUTED: dict[str, Callable[[], Any]] = {"catalogue": _catalogue}
