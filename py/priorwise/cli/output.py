"""What `compare` and `run` print and write."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from priorwise.cli.progress import progress_line
from priorwise.comparison.analysis import Analysis
from priorwise.comparison.exports.folder import check_folder
from priorwise.comparison.exports.many_outcomes import ManyOutcomes
from priorwise.comparison.exports.one_outcome import OneOutcome
from priorwise.comparison.exports.writing import export, is_file
from priorwise.comparison.fit import Fit, fit
from priorwise.comparison.survey import plain, showing
from priorwise.comparison.survey.survey import Survey
from priorwise.comparison.wording.comparison import Comparison
from priorwise.comparison.wording.plain import as_text
from priorwise.comparison.wording.summary import as_dict
from priorwise.errors import InputError
from priorwise.progress import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--profile", action="store_true", help="with the quantile model, also compare percentiles 10 to 90")
    add("--pair", nargs=2, metavar=("A", "B"), help="of more than two groups, give this pair in full")
    add("--show", metavar="OUTCOME", help="of several outcomes, give this one in full")
    add("--json", action="store_true", help="print the result as JSON")
    add(
        "--out",
        metavar="PATH",
        type=lambda text: Path(text).expanduser(),
        help="write the paper, report, figures, tables, draws, saved analysis and scripts to this folder, "
        "or to a .zip; or the paper alone to a .docx, or the report alone to an .html",
    )
    add("--overwrite", action="store_true", help="let --out replace files that are not an earlier export's")


def check_destination(arguments: argparse.Namespace) -> None:
    if arguments.out and not is_file(arguments.out):
        check_folder(arguments.out, arguments.overwrite)


def answer(analyses: Sequence[Analysis], arguments: argparse.Namespace) -> None:
    """There is an analysis for each outcome."""
    pair = arguments.pair and analyses[0].find_pair(*arguments.pair)
    with progress_line() as progress:
        if len(analyses) == 1 and not arguments.show:
            output, has_replaced = _in_full(fit(analyses[0], progress), pair, arguments, progress)
        elif arguments.show:
            survey = Survey(analyses, progress)
            output, has_replaced = _in_full(
                survey.opened(survey.find(arguments.show)), pair, arguments, progress
            )
        else:
            output, has_replaced = _of_survey(analyses, arguments, progress)
    print(output)
    if arguments.out:
        replacing = ", in place of the earlier export" if has_replaced else ""
        files = "" if is_file(arguments.out) else "paper.docx, report.html and the other files to "
        print(f"Wrote {files}{arguments.out}{replacing}.", file=sys.stderr)


def _in_full(
    result: Fit, pair: tuple[int, int] | None, arguments: argparse.Namespace, progress: Progress
) -> tuple[str, bool]:
    """What to print, and whether an earlier export was replaced."""
    comparison = Comparison(result.for_pair(pair) if pair else result, progress)
    profile = [comparison.finding("profile")] if arguments.profile else []
    if arguments.json:
        extra = {finding["name"]: finding["tables"] for finding in profile}
        output = json.dumps(as_dict(comparison.fit) | extra, indent=2, allow_nan=False)
    else:
        output = as_text(comparison.fit, [*profile, *comparison.checks()])
    return output, bool(arguments.out and export(OneOutcome(comparison), arguments.out, arguments.overwrite))


def _of_survey(
    analyses: Sequence[Analysis], arguments: argparse.Namespace, progress: Progress
) -> tuple[str, bool]:
    for option in ("pair", "profile"):
        if getattr(arguments, option):
            raise InputError(f"--{option} is for one outcome. Name it with --show.", option)
    survey = Survey(analyses, progress)
    output = (
        json.dumps(showing.as_dict(survey), indent=2, allow_nan=False)
        if arguments.json
        else plain.as_text(survey)
    )
    return output, bool(
        arguments.out and export(ManyOutcomes(survey, progress), arguments.out, arguments.overwrite)
    )
