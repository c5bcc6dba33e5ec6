"""Take a result away, or bring a saved one back."""

from collections.abc import Callable
from typing import Any, TypedDict

from priorwise.bridge import Attached, Call
from priorwise.bridge.draft import analyses_of
from priorwise.bridge.fitted import comparison_for, fitted
from priorwise.bridge.messages import HeldFile, Subject
from priorwise.bridge.saved_data import open_saved
from priorwise.comparison import saved
from priorwise.comparison.exports import analysis_link, bundle
from priorwise.comparison.exports.archive import zipped
from priorwise.comparison.exports.contents import Contents, Images
from priorwise.comparison.exports.many_outcomes import ManyOutcomes
from priorwise.comparison.exports.one_outcome import OneOutcome
from priorwise.comparison.exports.report import report
from priorwise.comparison.exports.spreadsheets import draws_csv, summary_csv
from priorwise.comparison.exports.word import word
from priorwise.drawing.markup import FORMATS
from priorwise.drawing.spec import Figure
from priorwise.sharing import link


class Image(TypedDict):
    name: str
    size: int


class Illustrated(Subject):
    """The attachment is the files of `images`, end to end."""

    images: list[Image]


class TableTexts(TypedDict):
    name: str
    caption: str
    formats: dict[str, str]


class Texts(TypedDict):
    paragraphs: str
    tables: list[TableTexts]


def _contents(call: Call[Subject]) -> Contents:
    draft, outcome = call.payload["draft"], call.payload.get("outcome")
    found, analyses = fitted(draft, call.progress), analyses_of(call.payload)
    if found.survey and outcome is None:
        return ManyOutcomes(found.survey, call.progress, analyses, found.comparisons)
    return OneOutcome(comparison_for(draft, call.progress, outcome), analyses[0])


def _images(call: Call[Illustrated]) -> Images:
    images, start = {}, 0
    for image in call.payload["images"]:
        images[image["name"]] = (call.attachment or b"")[start : start + image["size"]]
        start += image["size"]
    return images


def _figures(call: Call[Subject]) -> list[Figure]:
    """For the page to draw, and to send back as `images`."""
    return _contents(call).figures


def _paper_figures(call: Call[Subject]) -> list[Figure]:
    return _contents(call).paper_figures


def _word(call: Call[Illustrated]) -> Attached:
    return Attached(None, word(_contents(call), _images(call)))


def _report(call: Call[Illustrated]) -> Attached:
    return Attached(None, report(_contents(call), _images(call)))


def _everything(call: Call[Illustrated]) -> Attached:
    return Attached(None, zipped(bundle.everything(_contents(call), _images(call))))


def _summary(call: Call[Subject]) -> Attached:
    return Attached(None, summary_csv([each.fit for each in _contents(call).outcomes]))


def _draws(call: Call[Subject]) -> Attached:
    return Attached(None, draws_csv(_contents(call).outcomes[0].fit))


def _texts(call: Call[Subject]) -> Texts:
    contents = _contents(call)
    return {
        "paragraphs": contents.paper.as_text(),
        "tables": [
            {
                "name": table.name,
                "caption": table.caption,
                "formats": {key: write(table) for key, write in FORMATS.items()},
            }
            for table in contents.tables
        ],
    }


def _save(call: Call[Subject]) -> Attached:
    return Attached(None, saved.save_all(analyses_of(call.payload)))


def _link(call: Call[Subject]) -> str | None:
    """None if the analysis is too large for one."""
    first, *others = analyses = analyses_of(call.payload)
    return link.pack(saved.save_all(analyses)) if others else analysis_link.pack_analysis(first)


def _open(call: Call[HeldFile]) -> Subject:
    return open_saved(call.payload).subject


CALLS: dict[str, Callable[[Call], Any]] = {
    "figures": _figures,
    "paper_figures": _paper_figures,
    "word": _word,
    "report": _report,
    "everything": _everything,
    "summary": _summary,
    "draws": _draws,
    "texts": _texts,
    "save": _save,
    "link": _link,
    "open": _open,
}
