"""Cutting items into columns of cells: every stretch of text that could be one value."""

import itertools
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from wres.entities.page_view import PageView, view_of
from wres.entities.values.dates import find_date
from wres.entities.values.shapes import LONGEST_VALUE
from wres.entities.words import tidy
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.ranking.columns import Column, align_columns

SAMPLE = 10
_SEPARATOR = re.compile(r" ?[|·•‧・｜»] ?|(?<=\D) [-–—/] |(?<=\d) [-–—/] (?=[^\W\d])")
_EDGES = " |·•‧・｜»,;–—\u200e\u200f\xa0"
_LEADING_RANK = re.compile(r"#\d{1,4}(?= )|\d{1,4}(?:[.):](?= )|、)")
_CLOSING_YEAR = re.compile(r"\((?:19|20)\d\d\)$")
_STAR_CLASS = re.compile(
    r"\b(?:stars?|rating)[ _-]+(?:(one|two|three|four|five)|([0-5](?:[._-]5)?))(?![\w-])", re.I
)
_CURRENCY = re.compile(r"[$£¥\u20a0-\u20bf]")
_NUMBER_WORDS = ("one", "two", "three", "four", "five")


@dataclass(slots=True, eq=False)
class Cell:
    item: int
    # The smallest element that holds all of the text.
    element: int
    # Where it stands in the page's running text. An unseen cell takes no room.
    start: int
    stop: int
    text: str
    # The text to read the value from: without its label, and with a mark before raised cents.
    reading: str
    # No other cell lies inside it.
    is_leaf: bool = True
    # Bare text, or a part of it, and so less than its element.
    is_piece: bool = False
    # The element just before a piece: often an icon that says what it is.
    follows: int | None = None
    label: str = ""
    is_label: bool = False

    @property
    def unseen(self) -> bool:
        return self.start == self.stop


@dataclass(eq=False)
class Cells:
    """One column: the same part of each item that has it."""

    cells: list[Cell]
    header: str = ""
    # The words that stand before every cell without a colon to mark them, as "by" does.
    lead_in: str = ""

    @cached_property
    def sample(self) -> list[Cell]:
        return self.cells[:: -(-len(self.cells) // SAMPLE)]

    @cached_property
    def variety(self) -> int:
        return len({cell.reading for cell in self.cells})

    @property
    def caption(self) -> str:
        return self.cells[0].label or self.header


def cut_into_cells(page: Page, items: Sequence[LabelledItem], language: str | None) -> list[Cells]:
    """Columns overlap: a wrapper is one, and so is each thing in it. An outer one comes first."""
    view = view_of(page)
    aligned = align_columns(page, items)
    column_of = {
        element: number for number, column in enumerate(aligned) for element in column.cells.values()
    }
    found: dict[Hashable, list[Cell]] = defaultdict(list)
    for number, column in enumerate(aligned):
        repeats_parent = _repeats_parent(view, column)
        for item, element in column.cells.items():
            if view.start[element] == view.stop[element]:
                if unseen := _unseen_cell(view, item, element):
                    found[number, "unseen"].append(unseen)
                continue
            pieces = list(_pieces(view, item, element, language)) if view.inner[element] == element else []
            if not repeats_parent and (cell := _whole_cell(view, item, element)):
                found[number].append(cell)
            for turn, piece in pieces:
                found[number, column_of.get(piece.follows or -1), turn].append(piece)
    columns = [Cells(cells) for cells in _with_cents_joined(view, list(found.values())) if cells]
    _mark_leaves(columns)
    return columns


def _with_cents_joined(view: PageView, columns: list[list[Cell]]) -> Iterator[list[Cell]]:
    """`$19` and a raised `99` are one cell. Without a currency they may be a rating and its votes."""
    marked = (cell for cells in columns for cell in cells if cell.reading != cell.text and not cell.unseen)
    cents_at = dict(
        filter(None, (view.cents_in(cell.element) for cell in marked if _CURRENCY.search(cell.text)))
    )
    cents_spans = {(view.start[cents], view.stop[cents]) for cents in cents_at.values()}
    for cells in columns:
        for cell in cells if cents_at else ():
            if (cents := cents_at.get(cell.stop)) is not None and not cell.unseen:
                cell.stop, cell.reading = view.stop[cents], f"{cell.text}.{view.text(cents)}"
                cell.text = tidy(view.string[cell.start : cell.stop])
        yield [cell for cell in cells if (cell.start, cell.stop) not in cents_spans]


def _repeats_parent(view: PageView, column: Column) -> bool:
    return column.parent is not None and all(
        view.start[element] == view.stop[element] or view.inner[view.parent[element]] == view.inner[element]
        for element in column.cells.values()
    )


def _mark_leaves(columns: Sequence[Cells]) -> None:
    """In the order of the text, what lies inside a cell comes straight after it."""
    cells = [cell for column in columns for cell in column.cells if not cell.unseen]
    spans = sorted({(cell.start, -cell.stop) for cell in cells})
    holders = {span for span, following in itertools.pairwise(spans) if following[0] < -span[1]}
    for cell in cells:
        cell.is_leaf = (cell.start, -cell.stop) not in holders


def _whole_cell(view: PageView, item: int, element: int) -> Cell | None:
    start, stop, inner = view.start[element], view.stop[element], view.inner[element]
    text = tidy(view.string[start:stop])
    return Cell(item, inner, start, stop, text, view.with_cents_marked(inner) or text) if text else None


def _unseen_cell(view: PageView, item: int, element: int) -> Cell | None:
    """What a picture of stars or an icon says to those who cannot see it."""
    if view.is_hidden[element]:
        return None
    attributes, at = view.page.attributes[element], view.start[element]
    for text in (view.spoken(element), *map(attributes.get, ("aria-label", "title", "alt"))):
        if text and len(text) <= 60 and re.search(r"\d", text):
            return Cell(item, element, at, at, tidy(text), tidy(text))
    if stars := _STAR_CLASS.search(attributes.get("class", "")):
        value = _NUMBER_WORDS.index(stars[1].lower()) + 1 if stars[1] else re.sub("[_-]", ".", stars[2])
        return Cell(item, element, at, at, str(value), f"{value} stars")
    return None


def _pieces(view: PageView, item: int, element: int, language: str | None) -> Iterator[tuple[Hashable, Cell]]:
    """The element's bare text, cut at its children, at separators and around what is plainly a value."""
    whole = view.trimmed(view.start[element], view.stop[element], _EDGES)
    for follows, begin, end in view.bare_runs(element):
        spans = _cut(view.string, begin, end, language) if end - begin <= LONGEST_VALUE else [(begin, end)]
        for turn, span in enumerate(spans):
            start, stop = view.trimmed(*span, _EDGES)
            if (start, stop) != whole and (text := tidy(view.string[start:stop])):
                yield turn, Cell(item, element, start, stop, text, text, is_piece=True, follows=follows)


def _cut(string: str, begin: int, end: int, language: str | None) -> list[tuple[int, int]]:
    run = string[begin:end].strip()
    begin = string.index(run, begin)
    cuts = {0, len(run)}
    for separator in _SEPARATOR.finditer(run):
        cuts.update(separator.span())
    if re.search(r"\d", run) and not run.isdecimal():
        date = find_date(run, language) if len(run) > 14 else None
        if date and date.year and date.day and not run[: date.start].rstrip().endswith((":", "：")):
            cuts = {cut for cut in cuts if not date.start < cut < date.stop} | {date.start, date.stop}
        elif not date and (found := _LEADING_RANK.match(run)):
            cuts.add(found.end())
        if found := _CLOSING_YEAR.search(run):
            cuts.add(found.start())
    ordered = sorted(cuts)
    spans = itertools.pairwise(ordered)
    return [(begin + a, begin + b) for a, b in spans if run[a:b].strip(_EDGES + "-/")]
