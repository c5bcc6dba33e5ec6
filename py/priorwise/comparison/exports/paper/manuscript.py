"""A paper's parts. Its paragraphs name no table or figure, so they can also stand alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from priorwise.comparison.exports.blocks import Block, Heading, Picture, Sections, Text
from priorwise.comparison.exports.paper.apa import series
from priorwise.comparison.exports.paper.references import Work, cited_in
from priorwise.drawing.markup import Captioned, unstyled

YOURS_TO_ADD = (
    "Add what only you know: who took part, what was measured and in which units, how the data were "
    "gathered, and your grounds for the prior and for any smallest difference of interest."
)


def _clauses(clauses: Sequence[str]) -> str:
    return ", and ".join(clauses) if len(clauses) == 2 else series(clauses)


@dataclass(frozen=True)
class Exhibit:
    block: Captioned | Picture
    shows: str  # what follows "Table 1" in the sentence that calls it out


@dataclass(frozen=True)
class Passage:
    """A paragraph. Without a heading, it goes on under the last one."""

    heading: str
    sentences: Sequence[str]
    exhibits: Sequence[Exhibit] = ()
    items: Sequence[str] = ()  # listed beneath it


@dataclass(frozen=True)
class Manuscript:
    title: str
    method: Sequence[Passage]
    results: Sequence[Passage]

    @property
    def exhibits(self) -> list[Captioned | Picture]:
        return [each.block for passage in (*self.method, *self.results) for each in passage.exhibits]

    @property
    def references(self) -> list[Work]:
        return cited_in(text for passage in (*self.method, *self.results) for text in passage.sentences)

    def sections(self, with_exhibits: bool) -> Sections:
        tables, figures = count(1), count(1)

        def callout(exhibit: Exhibit) -> str:
            is_table = isinstance(exhibit.block, Captioned)
            return f"{f'Table {next(tables)}' if is_table else f'Figure {next(figures)}'} {exhibit.shows}"

        def blocks(passages: Sequence[Passage]) -> Iterator[Block]:
            for passage in passages:
                exhibits = passage.exhibits if with_exhibits else []
                called = [f"{_clauses([*map(callout, exhibits)])}."] if exhibits else []
                if sentences := [*passage.sentences, *called]:
                    yield from [Heading(passage.heading)] * bool(passage.heading)
                    yield Text(" ".join(sentences), "paper")
                    yield from (Text(item, "item") for item in passage.items)
                    yield from (each.block for each in exhibits)

        return {"Method": [*blocks(self.method)], "Results": [*blocks(self.results)]}

    def as_text(self) -> str:
        parts = []
        for title, blocks in self.sections(with_exhibits=False).items():
            parts.append(title)
            for block in blocks:
                if isinstance(block, Text | Heading):
                    parts.append("- " * (isinstance(block, Text) and block.kind == "item") + block.words)
        references = (f"{work.entry} {work.address}" for work in self.references)
        return unstyled("\n\n".join([*parts, "References", *references])) + "\n"
