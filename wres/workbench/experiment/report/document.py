"""What a report is made of, whatever the task and the format. `formats.files.write_document` writes one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from wres.core.escaping import printable


@dataclass(frozen=True)
class Number:
    """Shown as `text`; sorted by `value`, which also goes into CSV."""

    value: float | None
    text: str
    spread: float | None = None


class Marked(str):
    """Shown with the signs of its footnotes, which its table prints. CSV has them in the column `Note`."""

    # By sign.
    footnotes: dict[str, str]

    def __new__(cls, text: str, footnotes: dict[str, str]) -> Self:
        marked = super().__new__(cls, text)
        marked.footnotes = footnotes
        return marked


ReportCell = str | Number


def shown(cell: ReportCell) -> str:
    if isinstance(cell, Number):
        return cell.text
    return printable(cell) + "".join(_footnotes([cell]))


def _footnotes(row: Sequence[ReportCell]) -> dict[str, str]:
    return {sign: note for cell in row if isinstance(cell, Marked) for sign, note in cell.footnotes.items()}


def number(
    value: float | None, digits: int = 4, *, unit: str = "", signed: bool = False, spread: float | None = None
) -> Number:
    if value is None:
        return Number(None, "–")
    text = f"{value:{'+' if signed else ''}z,.{digits}f}{unit}"
    return Number(value, text if spread is None else f"{text} ± {spread:.{digits}f}", spread)


def count(value: float | None) -> Number:
    return number(None if value is None else round(value), 0)


def ranged(value: float, low: float, high: float) -> Number:
    return Number(value, f"{value:.3f} ({low:.3f} to {high:.3f})")


BESIDE = ("Published", "Measured", "Difference")


def beside(published: float | None, measured: Number, digits: int = 4, unit: str = "") -> list[ReportCell]:
    """The cells under `BESIDE`."""
    difference = None if published is None or measured.value is None else measured.value - published
    return [number(published, digits, unit=unit), measured, number(difference, digits, signed=True)]


@dataclass(frozen=True)
class ColumnGroup:
    """Columns under one heading."""

    heading: str
    columns: Sequence[str]


@dataclass(frozen=True)
class ReportTable:
    """A table. One with a `name` is also written as NAME.csv and NAME.tex."""

    caption: str
    header: Sequence[str | ColumnGroup]
    rows: Sequence[Sequence[ReportCell]]
    name: str | None = None
    # As the thesis numbers it. LaTeX has numbers of its own.
    numbered: str = ""
    notes: Sequence[str] = ()
    # The columns that LaTeX leaves out where the table is too wide for a page.
    optional: Sequence[str] = ()

    @property
    def title(self) -> str:
        return f"{self.numbered}: {self.caption}".removeprefix(": ")

    @property
    def groups(self) -> list[ColumnGroup]:
        return [ColumnGroup("", [each]) if isinstance(each, str) else each for each in self.header]

    @property
    def is_grouped(self) -> bool:
        return any(group.heading for group in self.groups)

    @property
    def columns(self) -> list[str]:
        """Each with its group's heading, for formats that have one header row."""
        return [f"{each.heading}: {name}".removeprefix(": ") for each in self.groups for name in each.columns]

    @property
    def numeric(self) -> list[bool]:
        return [any(isinstance(row[i], Number) for row in self.rows) for i in range(len(self.columns))]

    @property
    def all_notes(self) -> list[str]:
        footnotes = {f"{sign} {note}" for row in self.rows for sign, note in _footnotes(row).items()}
        return [*sorted(footnotes), *self.notes]

    def records(self) -> tuple[list[str], list[list[str | float | None]]]:
        """Headings and plain values. Spreads and footnotes get columns of their own, after all others."""
        headings = self.columns
        rows = [[cell.value if isinstance(cell, Number) else str(cell) for cell in row] for row in self.rows]
        further: dict[str, Sequence[str | float | None]] = {
            f"{heading.removesuffix(': Measured')}: Spread": [_spread(row[at]) for row in self.rows]
            for at, heading in enumerate(headings)
        }
        further["Note"] = [" ".join(_footnotes(row).values()) or None for row in self.rows]
        for heading, column in further.items():
            if any(value is not None for value in column):
                headings.append(heading)
                rows = [[*row, value] for row, value in zip(rows, column, strict=True)]
        return headings, rows


def _spread(cell: ReportCell) -> float | None:
    return cell.spread if isinstance(cell, Number) else None


def stacked(name: str, parts: Sequence[tuple[dict[str, str], ReportTable]]) -> ReportTable:
    """Like tables as one, each with the leading columns that tell its rows from the others'."""
    names, first = parts[0]
    rows = [[*names.values(), *row] for names, table in parts for row in table.rows]
    return replace(first, header=[*names, *first.header], rows=rows, name=name)


@dataclass(frozen=True)
class Plot:
    """Also written as NAME.svg."""

    name: str
    caption: str
    svg: str


@dataclass(frozen=True)
class Listing:
    """Text whose layout counts. Written whole as NAME.txt; HTML shows its beginning."""

    name: str
    caption: str
    text: str


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    width: int
    height: int
    colour: str
    tooltip: str
    wrong: bool


@dataclass(frozen=True)
class Drawing:
    """One page, drawn several times side by side. Only HTML shows it."""

    width: float
    height: float
    # By caption.
    views: dict[str, list[Box]]
    # The colour of each label.
    legend: dict[str, str]


@dataclass(frozen=True)
class Folded:
    """Closed until the reader opens it."""

    summary: str
    blocks: Sequence["Block"]


# A string is a paragraph of plain text.
Block = str | ReportTable | Plot | Listing | Drawing | Folded


@dataclass(frozen=True)
class Section:
    """Left out when it has no block."""

    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    title: str
    # A sentence each. The first is the answer.
    findings: Sequence[str]
    # What a reader must know of the figures.
    notes: Sequence[str]
    sections: Sequence[Section]
    # Written as CSV alone.
    data: Sequence[ReportTable] = ()
    # What the terminal shows above the findings.
    summary: ReportTable | None = None
    # What the figures rest on.
    basis: str = ""

    @property
    def headline(self) -> str:
        return self.findings[0]

    @property
    def opening(self) -> list[str]:
        """What follows the headline. The basis ends it, unless that would push it out of the first lines."""
        basis = [self.basis] if self.basis else []
        return [*self.findings[1:], *basis] if len(self.findings) <= 4 else [*basis, *self.findings[1:]]

    @property
    def shown_sections(self) -> list[Section]:
        """The notes follow the first section, which holds the figures behind the answer."""
        sections = [section for section in self.sections if section.blocks]
        return [*sections[:1], *([Section("Keep in mind", self.notes)] if self.notes else []), *sections[1:]]

    def tables(self) -> dict[str, ReportTable]:
        return {
            each.name: each
            for each in (*self.blocks(), *self.data)
            if isinstance(each, ReportTable) and each.name
        }

    def blocks(self) -> Iterator[Block]:
        for section in self.sections:
            yield from _unfolded(section.blocks)


def _unfolded(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from _unfolded(block.blocks) if isinstance(block, Folded) else [block]
