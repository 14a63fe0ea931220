"""Where values begin and end: several in one element's text, or one across several elements."""

import itertools
import re
from collections.abc import Iterator, Sequence

from wres.extraction.table.cells import Cell, TableColumn
from wres.extraction.table.page_view import PageView
from wres.page.structure.wording import CURRENCY_SIGN, LONGEST_AMOUNT, is_one_amount, leading_rank
from wres.page.values.dates import find_date
from wres.page.values.measures import SCALED
from wres.page.values.relative import is_relative_date
from wres.page.values.shapes import FOOTNOTE, LONGEST_VALUE, shapes_of
from wres.page.values.words import tidy, tokens

_SEPARATOR = re.compile(r" ?[|·•‧・｜»] ?|(?<=\D) [-–—/] |(?<=\d) [-–—/] (?=[^\W\d])")
# Where a further label starts: after a mark, after a number, or at one word with a capital.
_NEXT_LABEL = re.compile(
    r"(?:(?<=[,;]) |(?<=\w\w\.) |[，；]|(?<=[\d%]) )(?=[^\W\d][^\d:：,;.]{0,28}(?:: |：))"
    r"|(?<=[^\s:]) (?=[A-ZÀ-ÞА-Я]\w+ ?: |\w+：)"
)
_EDGES = " |·•‧・｜»,;–—\u200e\u200f\xa0"
_CLOSING_YEAR = re.compile(r"\((?:19|20)\d\d\)$")


def pieces_of(view: PageView, item: int, element: int, language: str | None) -> Iterator[Cell]:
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
        elif not date and (rank := leading_rank(run)):
            cuts.add(len(rank))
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
    if len(parts) < 2 or is_relative_date(run, language) or any(part.count(" ") > 2 for part in parts):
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


def can_be_value(view: PageView, cell: Cell, item_start: int) -> bool:
    """A note's mark follows some text. At an item's start, `[3]` is its number. `[Video]` is a word."""
    is_word = len(cell.text) > 5 and cell.text[1:-1].isalpha()
    is_mark = cell.start > item_start and FOOTNOTE.fullmatch(cell.text) and not is_word
    return not view.says_number_twice(cell.element) and not is_mark


def is_one_value(view: PageView, cell: Cell, element: int, language: str | None) -> bool:
    if not {"h1", "h2", "h3", "h4"}.isdisjoint(view.tags[cell.element + 1 : view.end[cell.element]]):
        return False
    return _is_one_amount(view, cell) or _is_one_date(cell, element, language)


def _is_one_amount(view: PageView, cell: Cell) -> bool:
    if len(cell.reading) > LONGEST_AMOUNT:
        return False
    may_be_range = not view.holds_struck_digits(cell.element)
    return _is_one_rating(view, cell) or is_one_amount(cell.reading, may_be_range=may_be_range)


def _is_one_date(cell: Cell, element: int, language: str | None) -> bool:
    """A calendar leaf has an element each for the day, the month and the year."""
    date = find_date(cell.text, language) if cell.element == element and 4 < len(cell.text) < 30 else None
    return bool(date and date.day and not date.time and (date.start, date.stop) == (0, len(cell.text)))


def _is_one_rating(view: PageView, cell: Cell) -> bool:
    """As "Rated 4.5 out of 5" is, unless a word has an element of its own."""
    # In "20 reviews / 5 average" the slash parts two values.
    if re.search(r"[^\W\d] ?/ ?\d+ [^\W\d]", cell.reading):
        return False
    rest, found = SCALED.subn("", cell.reading, count=1)
    inside = (view.text(child) for child in view.page.children[cell.element] if view.has_text(child))
    is_alone = found and len(tokens(rest)) <= 1 and not re.search(r"\d", rest)
    return bool(is_alone) and all(re.search(r"\d", text) for text in inside)


def join_cents(view: PageView, columns: Sequence[TableColumn]) -> None:
    """`$19` and a raised `99` are one cell. Without a currency they may be a rating and its votes."""
    marked = (c for column in columns for c in column.cells if c.reading != c.text and not c.unseen)
    cents_at = dict(
        filter(None, (view.cents_in(cell.element) for cell in marked if CURRENCY_SIGN.search(cell.text)))
    )
    cents_spans = {(view.start[cents], view.stop[cents]) for cents in cents_at.values()}
    for column in columns if cents_at else ():
        for cell in column.cells:
            if (cents := cents_at.get(cell.stop)) is not None and not cell.unseen:
                cell.stop, cell.reading = view.stop[cents], f"{cell.text}.{view.text(cents)}"
                cell.text = tidy(view.string[cell.start : cell.stop])
        column.cells = [cell for cell in column.cells if (cell.start, cell.stop) not in cents_spans]
