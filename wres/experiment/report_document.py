"""What a report is made of, whatever the task and the format. `report_files.write_document` writes one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Number:
    """Shown as `text`; sorted by `value`, which also goes into CSV."""

    value: float | None
    text: str


Cell = str | Number


def number(value: float | None, digits: int = 4, *, unit: str = "", signed: bool = False) -> Number:
    if value is None:
        return Number(None, "–")
    return Number(value, f"{value:{'+' if signed else ''}z,.{digits}f}{unit}")


def count(value: float | None) -> Number:
    return number(None if value is None else round(value), 0)


BESIDE = ("Published", "Measured", "Difference")


def beside(published: float | None, measured: float | None, digits: int = 4, unit: str = "") -> list[Cell]:
    """The cells under `BESIDE`."""
    difference = None if published is None or measured is None else measured - published
    return [
        number(published, digits, unit=unit),
        number(measured, digits, unit=unit),
        number(difference, digits, signed=True),
    ]


@dataclass(frozen=True)
class Group:
    """Columns under one heading."""

    heading: str
    columns: Sequence[str]


@dataclass(frozen=True)
class Grid:
    """A table. One with a `name` is also written as NAME.csv and NAME.tex."""

    caption: str
    header: Sequence[str | Group]
    rows: Sequence[Sequence[Cell]]
    name: str | None = None

    @property
    def groups(self) -> list[Group]:
        return [Group("", [each]) if isinstance(each, str) else each for each in self.header]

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


@dataclass(frozen=True)
class Plot:
    """Also written as NAME.svg."""

    name: str
    caption: str
    svg: str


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
Block = str | Grid | Plot | Drawing | Folded


@dataclass(frozen=True)
class Section:
    """Left out when it has no block."""

    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    title: str
    # The answer, in a sentence.
    headline: str
    # What a reader must know before the figures.
    notes: Sequence[str]
    sections: Sequence[Section]
    # Written as CSV alone.
    data: Sequence[Grid] = ()

    def blocks(self) -> Iterator[Block]:
        for section in self.sections:
            yield from _unfolded(section.blocks)


def _unfolded(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from _unfolded(block.blocks) if isinstance(block, Folded) else [block]
