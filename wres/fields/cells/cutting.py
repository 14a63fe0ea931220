"""Cutting items into columns of cells: every stretch of text that could be one value."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from wres.fields.cells import Cell, Cells
from wres.fields.cells.table_cells import table_cells, whole_cell
from wres.fields.page_view import PageView, view_of
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.structure.columns import Column, align_columns
from wres.structure.headers import header_cells
from wres.structure.table import header_text
from wres.values.dates import find_date
from wres.values.measures import SCALED
from wres.values.numbers import only_number
from wres.values.shapes import LONGEST_VALUE, shapes_of
from wres.values.words import tidy, tokens

_SEPARATOR = re.compile(r" ?[|·•‧・｜»] ?|(?<=\D) [-–—/] |(?<=\d) [-–—/] (?=[^\W\d])")
# Where a further label starts: after a mark, after a number, or at one word with a capital.
_NEXT_LABEL = re.compile(
    r"(?:(?<=[,;]) |(?<=\w\w\.) |[，；]|(?<=[\d%]) )(?=[^\W\d][^\d:：,;.]{0,28}(?:: |：))"
    r"|(?<=[^\s:]) (?=[A-ZÀ-ÞА-Я]\w+ ?: |\w+：)"
)
_FOOTNOTE = re.compile(r"\[[^\[\]]{1,8}\]")
_EDGES = " |·•‧・｜»,;–—\u200e\u200f\xa0"
_LEADING_RANK = re.compile(r"#\d{1,4}(?= )|\d{1,4}(?:[.):](?= )|、)")
_CLOSING_YEAR = re.compile(r"\((?:19|20)\d\d\)$")
_STAR_CLASS = re.compile(
    r"\b(?:stars?|rating)[ _-]+(?:(one|two|three|four|five)|([0-5](?:[._-]5)?))(?![\w-])", re.I
)
_CURRENCY = re.compile(r"[$£¥\u20a0-\u20bf]")
_ONE_STAR = re.compile(r"[★⭐]\ufe0f? [\d.,]+|[\d.,]+ [★⭐]\ufe0f?")
_NUMBER_WORDS = ("one", "two", "three", "four", "five")


def cut_into_cells(page: Page, items: Sequence[LabelledItem], language: str | None) -> list[Cells]:
    """Columns overlap: a wrapper is one, and so is each thing in it. An outer one comes first."""
    view, aligned, heads_of = view_of(page), align_columns(page, items), header_cells(page, items)
    column_of = {e: number for number, column in enumerate(aligned) for e in column.cells.values()}
    table_columns: dict[int | None, int | None] = {}
    # The elements that are one value, whatever they hold, and those inside them.
    uncut: set[int] = set()
    columns: list[Cells] = []
    for number, column in enumerate(aligned):
        elements, outer = column.spanned, table_columns.get(column.parent)
        is_table_cell = column.place is not None and outer is None
        table_columns[number] = number if is_table_cell else outer
        heads = heads_of(next(iter(elements.values())))
        if is_table_cell:
            columns += (lines := table_cells(view, items, column, number, heads))
            uncut.update(elements.values() if len(lines) != 1 else ())
        is_new = not is_table_cell and not _repeats_parent(view, column)
        found: dict[Hashable, list[Cell]] = defaultdict(list)
        for item, element in elements.items():
            if view.parent[element] in uncut or element in uncut:
                uncut.add(element)
            elif not view.has_text(element):
                found["unseen"] += _unseen_cell(view, item, element)
            else:
                cell = whole_cell(view, item, element)
                found["whole"] += [cell] if cell and is_new and _can_be_value(view, cell) else []
                holds_title = element < (items[item].title or 0) < view.end[element]
                is_one = cell and (_is_one_amount(view, cell) or _is_one_date(cell, element, language))
                if cell is None or (is_one and not holds_title):
                    uncut.add(element)
                elif view.inner[element] == element:
                    turns = Counter[int | None]()
                    for piece in _pieces(view, item, element, language):
                        turns[after := column_of.get(piece.follows or -1)] += 1
                        found[after, turns[after]].append(piece)
        header = " ".join(header_text(page, head) for head in heads)
        columns += [Cells(cells, table_columns[number], header=header) for cells in found.values()]
    _join_cents(view, columns)
    _mark_leaves(columns)
    return [column for column in columns if column.cells]


def _can_be_value(view: PageView, cell: Cell) -> bool:
    return not view.says_number_twice(cell.element) and not _FOOTNOTE.fullmatch(cell.text)


def _is_one_amount(view: PageView, cell: Cell) -> bool:
    """A sign, a fraction, a rating's scale or a range's ends may each have an element. None is a value."""
    text = cell.reading
    if len(text) > 30:
        return False
    if _is_one_rating(view, cell):
        return True
    if " " in text and not _CURRENCY.search(text) and not _ONE_STAR.fullmatch(text):
        return False
    is_range = _CURRENCY.search(text) and "%" not in text and not view.holds_struck_digits(cell.element)
    ends = re.split(r"(?<=.)[-–—](?=.*\d)", text, maxsplit=1) if is_range else [text]
    return all(len(end) <= 20 and only_number(end) and sum(map(str.isalpha, end)) <= 2 for end in ends)


def _is_one_date(cell: Cell, element: int, language: str | None) -> bool:
    """A calendar leaf has an element each for the day, the month and the year."""
    date = find_date(cell.text, language) if cell.element == element and 4 < len(cell.text) < 30 else None
    return bool(date and date.day and not date.time and (date.start, date.stop) == (0, len(cell.text)))


def _is_one_rating(view: PageView, cell: Cell) -> bool:
    """As "Rated 4.5 out of 5" is, unless a word has an element of its own."""
    rest, found = SCALED.subn("", cell.reading, count=1)
    inside = (view.text(child) for child in view.page.children[cell.element] if view.has_text(child))
    is_alone = found and len(tokens(rest)) <= 1 and not re.search(r"\d", rest)
    return bool(is_alone) and all(re.search(r"\d", text) for text in inside)


def _join_cents(view: PageView, columns: Sequence[Cells]) -> None:
    """`$19` and a raised `99` are one cell. Without a currency they may be a rating and its votes."""
    marked = (c for column in columns for c in column.cells if c.reading != c.text and not c.unseen)
    cents_at = dict(
        filter(None, (view.cents_in(cell.element) for cell in marked if _CURRENCY.search(cell.text)))
    )
    cents_spans = {(view.start[cents], view.stop[cents]) for cents in cents_at.values()}
    for column in columns if cents_at else ():
        for cell in column.cells:
            if (cents := cents_at.get(cell.stop)) is not None and not cell.unseen:
                cell.stop, cell.reading = view.stop[cents], f"{cell.text}.{view.text(cents)}"
                cell.text = tidy(view.string[cell.start : cell.stop])
        column.cells = [cell for cell in column.cells if (cell.start, cell.stop) not in cents_spans]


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


def _unseen_cell(view: PageView, item: int, element: int) -> list[Cell]:
    """What a picture of stars or an icon says to those who cannot see it."""
    if view.is_hidden[element]:
        return []
    attributes, at = view.page.attributes[element], view.start[element]
    for text in (view.spoken(element), *map(attributes.get, ("aria-label", "title", "alt"))):
        if text and len(text) <= 60 and re.search(r"\d", text):
            return [Cell(item, element, at, at, tidy(text), tidy(text))]
    if stars := _STAR_CLASS.search(attributes.get("class", "")):
        value = _NUMBER_WORDS.index(stars[1].lower()) + 1 if stars[1] else re.sub("[_-]", ".", stars[2])
        return [Cell(item, element, at, at, str(value), f"{value} stars")]
    return []


def _pieces(view: PageView, item: int, element: int, language: str | None) -> Iterator[Cell]:
    """The element's bare text, cut at its children, at separators and around what is plainly a value."""
    whole = view.trimmed(view.start[element], view.stop[element], _EDGES)
    for follows, begin, end in view.bare_runs(element):
        for span in _cut(view.string, begin, end, language):
            start, stop = view.trimmed(*span, _EDGES)
            if (start, stop) != whole and (text := tidy(view.string[start:stop])):
                yield Cell(item, element, start, stop, text, text, is_piece=True, follows=follows)


def _cut(string: str, begin: int, end: int, language: str | None) -> list[tuple[int, int]]:
    run = string[begin:end].strip()
    begin = string.index(run, begin)
    cuts = {0, len(run)}
    labels = run.count(": ") + run.count("：")
    if len(run) > LONGEST_VALUE * max(labels / 2, 1):
        return [(begin, begin + len(run))]
    for separator in _SEPARATOR.finditer(run):
        cuts.update(separator.span())
    if labels > 1:
        cuts.update(_label_starts(run, cuts))
    elif re.search(r"\d", run) and not run.isdecimal():
        date = find_date(run, language) if len(run) > 14 else None
        if date and date.year and date.day and not run[: date.start].rstrip().endswith((":", "：")):
            cuts = {cut for cut in cuts if not date.start < cut < date.stop} | {date.start, date.stop}
        elif not date and (found := _LEADING_RANK.match(run)):
            cuts.add(found.end())
        if not (date and date.day) and _lists_values(run, language):
            cuts.update(end for comma in re.finditer(", ", run) for end in comma.span())
        if found := _CLOSING_YEAR.search(run):
            cuts.add(found.start())
    ordered = sorted(cuts)
    spans = itertools.pairwise(ordered)
    return [(begin + a, begin + b) for a, b in spans if run[a:b].strip(_EDGES + "-/")]


def _lists_values(run: str, language: str | None) -> bool:
    """As "2016, 116 min, Drama" does."""
    parts = run.split(", ")
    if len(parts) < 2 or any(part.count(" ") > 2 for part in parts):
        return False
    shapes = [shapes_of(part, language) for part in parts]
    return any(each.get(kind, 0) > 0.7 for each in shapes for kind in ("duration", "quantity"))


def _label_starts(run: str, cuts: set[int]) -> list[int]:
    """A label starts only once the one before it has had its value."""
    starts = [0]
    for found in _NEXT_LABEL.finditer(run):
        last = max(at for at in (starts[-1], *cuts) if at <= found.end())
        if re.search(r"[:：] ?\S", run[last : found.start() + 1]):
            starts.append(found.end())
    return starts
