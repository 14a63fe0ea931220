"""Cutting an element's bare text into the values that it lists."""

import itertools
import re
from collections.abc import Iterator

from wres.extraction.fields.cells import Cell
from wres.extraction.fields.page_view import PageView
from wres.page.structure.wording import leading_rank
from wres.page.values.dates import find_date
from wres.page.values.relative import is_relative_date
from wres.page.values.shapes import LONGEST_VALUE, shapes_of
from wres.page.values.words import tidy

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
