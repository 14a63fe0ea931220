"""A user's file of the titles that name the same thing."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from wres.collection.compare.titles import read_title
from wres.core.errors import InputError, UsageError
from wres.core.limits import read_file
from wres.core.sheets import Sheet, is_workbook, text_sheet, workbook_sheets
from wres.core.tables import plain_heading
from wres.core.text import decode

# A file, or a mapping from each title to its other names.
AliasSource = str | os.PathLike[str] | Mapping[str, str | Iterable[str]]

_TITLE_HEADINGS = ("title", "name")
_ALIAS_HEADING = re.compile(r"^(alias|aka\b|a\.k\.a|also known|alternat|synonym|variant)|\b(title|name)s?\b")
_REMARK_HEADING = re.compile(r"\b(remark|note|comment|status|source|checked|date|year)s?\b")
# A cell that makes a file's first row a header, whatever the column of titles is called.
_SURE_HEADING = re.compile(
    r"(alias(es)?|aka|also known as|(other|alternat\w+) (title|name)s?|remarks?|notes?|comments?)( ?\d+)?"
)


class Aliases:
    def __init__(self, source: AliasSource | None = None) -> None:
        self._titles: dict[tuple[str, int | None], str] = {}
        if isinstance(source, Mapping):
            for title, names in source.items():
                self._add([title, *([names] if isinstance(names, str) else names)], "aliases")
        elif source is not None:
            try:
                for names, place in _rows(Path(source)):
                    self._add(names, place)
            except InputError as error:
                raise UsageError(str(error)) from None

    def _add(self, names: list[str], place: str) -> None:
        """A row that repeats an earlier row's title, or starts with one of its names, adds to that row."""
        keys = [(title.key, title.year) for title in map(read_title, names)]
        earlier = list(dict.fromkeys(self._titles[key] for key in keys if key in self._titles))
        if len(earlier) > 1:
            raise UsageError(f"{place}: it joins {earlier[0]!r} and {earlier[1]!r}. Put them in one row.")
        if earlier and keys[0] not in self._titles and earlier[0] not in names:
            shared = next(name for name, key in zip(names, keys, strict=True) if key in self._titles)
            raise UsageError(
                f"{place}: {shared!r} is a name of both {earlier[0]!r} and {names[0]!r}. "
                "If they are the same, put them in one row. "
                "If it is a remark, add a header such as title,alias,remarks."
            )
        self._titles |= dict.fromkeys(keys, " ".join([*earlier, *names][0].split()))

    def title_of(self, name: str, year: int | None) -> str | None:
        if not self._titles:
            return None
        title = read_title(name, year)
        return self._titles.get((title.key, title.year)) or self._titles.get((title.key, None))


def _rows(path: Path) -> Iterator[tuple[list[str], str]]:
    """The names of each row, the title first, and the row's place for messages."""
    if is_workbook(content := read_file(path)):
        sheets = workbook_sheets(content, str(path))
    else:
        sheets = [text_sheet(decode(content, path), str(path), separators="\t;=|,")]
    for sheet in sheets:
        yield from _sheet_rows(sheet)


def _sheet_rows(sheet: Sheet) -> Iterator[tuple[list[str], str]]:
    rows = [row for row in sheet.rows if not row.cells[0].startswith("# ")]
    # Whatever stands above the header, or above the first row of several cells, is a caption.
    headers = (at for at, row in enumerate(rows) if _columns(row.cells))
    start = next(headers, next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0))
    columns = _columns(rows[start].cells, is_first=True) if rows else []
    header = rows[start].cells if columns else []
    for line, cells in rows[start:]:
        if cells == header:
            continue
        cells = cells + [""] * (len(header) - len(cells))
        # A row may have more aliases than headings, unless the last heading is not one of aliases.
        further = cells[len(header) :] if not header or len(header) - 1 in columns else []
        names = list(filter(None, [*(cells[at] for at in columns), *further]))
        if len(names) > 1:
            yield names, f"{sheet.name}, line {line}"
        elif not header:
            raise InputError(f"{sheet.name}: line {line} has one name. Write a title, then its other names.")


def _columns(cells: Sequence[str], is_first: bool = False) -> list[int]:
    """If the row is a header, the column of titles and then those of aliases."""
    headings = list(map(plain_heading, cells))
    titles = [headings.index(each) for each in _TITLE_HEADINGS if each in headings]
    if is_first and not titles and any(map(_SURE_HEADING.fullmatch, headings[1:])):
        titles = [at for at, each in enumerate(headings) if each and not _SURE_HEADING.fullmatch(each)]
    if not titles or cells[titles[0]].endswith(":") != [*filter(None, cells)][-1].endswith(":"):
        return []
    others = [at for at, each in enumerate(headings) if at != titles[0] and not _REMARK_HEADING.search(each)]
    if any(_ALIAS_HEADING.search(headings[at]) for at in others):
        others = [at for at in others if not headings[at] or _ALIAS_HEADING.search(headings[at])]
    return [titles[0], *others] if any(headings[at] for at in others) else []
