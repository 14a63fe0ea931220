"""Distributes lists over the sheets of a workbook, so that the lists on one sheet share their columns."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import IO

from wres.collection.output.workbook import workbook_on
from wres.extraction.results.rows import Getter, ItemColumns, Layout, Line
from wres.page.xpath import without_positions

# Pages of one template share a sheet from this Jaccard similarity of their columns, although only some of
# them have a column such as `oldPrice`.
_MIN_COLUMN_SIMILARITY = 0.6


@dataclass
class _Sheet:
    columns: ItemColumns
    # Of its first list.
    headings: frozenset[str]
    page_number: int
    titles: set[str | None] = field(default_factory=set)
    # Where its lists are in the spool file.
    offsets: list[int] = field(default_factory=list)


def write_sheets(
    lines: Iterable[Line], stream: IO[bytes], layout: Layout, fixed: Mapping[str, Getter]
) -> None:
    if layout.labels is None:
        layout = replace(layout, labels=not layout.chosen)
    if layout.is_main_list_only and not layout.chosen:
        fixed = {name: get for name, get in fixed.items() if name != "ranking"}
    # Chosen columns are the same on every sheet, and must exist in some list.
    chosen = ItemColumns(layout, fixed) if layout.chosen else None
    sheets: list[_Sheet] = []
    by_key: dict[Hashable, _Sheet] = {}
    by_template: dict[Hashable, list[_Sheet]] = defaultdict(list)
    with tempfile.TemporaryFile() as spool:
        for page_number, one_list in _single_lists(lines, layout):
            headings = frozenset() if chosen else _headings(one_list, layout)
            key = len(sheets) if layout.sheets else headings
            siblings = [] if layout.sheets else by_template[_template(one_list)]
            sheet = by_key.get(key) or _similar(siblings, headings, page_number)
            if sheet is None:
                sheets.append(sheet := _Sheet(chosen or ItemColumns(layout, fixed), headings, page_number))
                siblings.append(by_key.setdefault(key, sheet))
            sheet.columns.learn(one_list)
            sheet.titles.add(one_list["rankings"][0]["title"] or one_list.get("title"))
            sheet.offsets.append(spool.tell())
            spool.write(json.dumps(one_list).encode() + b"\n")
        with workbook_on(stream, rich=True) as book:
            for sheet in sheets or [_Sheet(ItemColumns(layout, fixed), frozenset(), 0)]:
                shown = sheet.columns.shown
                book.add_table(
                    list(shown),
                    (row for at in sheet.offsets for row in sheet.columns.rows(_line_at(spool, at))),
                    sheet.titles.pop() if len(sheet.titles) == 1 else None,
                    {heading: column.name for heading, column in shown.items() if heading == column.label},
                )


def _single_lists(lines: Iterable[Line], layout: Layout) -> Iterator[tuple[int, Line]]:
    """Each list as a result of its own, with the number of its page."""
    for page_number, line in enumerate(lines):
        for number, ranking in layout.rankings(line):
            yield page_number, {**line, "rankings": [{**ranking, "number": number}]}


def _headings(one_list: Line, layout: Layout) -> frozenset[str]:
    columns = ItemColumns(replace(layout, texts=False))
    columns.learn({"source": "", **one_list})
    return frozenset(columns.names) - {"source", "ranking", "position"}


def _template(one_list: Line) -> Hashable:
    """The host, and the tags down to the items."""
    items = one_list["rankings"][0]["items"]
    path = items[0].get("xpath", "") if items else ""
    return *one_list.get("url", "").split("/", 3)[:3], without_positions(path)


def _similar(sheets: Iterable[_Sheet], headings: frozenset[str], page_number: int) -> _Sheet | None:
    for sheet in sheets:
        shared, either = len(headings & sheet.headings), len(headings | sheet.headings)
        if sheet.page_number != page_number and shared >= _MIN_COLUMN_SIMILARITY * either:
            return sheet
    return None


def _line_at(spool: IO[bytes], offset: int) -> Line:
    spool.seek(offset)
    line: Line = json.loads(spool.readline())
    return line
