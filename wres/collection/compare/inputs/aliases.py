"""The user's word on which titles name one thing."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from wres.collection.compare.matching.titles import read_title
from wres.core.errors import InputError, UsageError
from wres.core.limits import read_file
from wres.core.sheets import Sheet, is_workbook, text_rows, workbook_sheets
from wres.core.tables import plain_heading
from wres.core.text import decode

# A file, or from each title to its other names.
AliasSource = str | os.PathLike[str] | Mapping[str, str | Iterable[str]]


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
        """Rows that share a name are one thing, under the title of the earlier."""
        keys = [(title.key, title.year) for title in map(read_title, names)]
        earlier = list(dict.fromkeys(self._titles[key] for key in keys if key in self._titles))
        if len(earlier) > 1:
            raise UsageError(f"{place}: it joins {earlier[0]!r} and {earlier[1]!r}. Put them in one row.")
        self._titles |= dict.fromkeys(keys, [*earlier, *names][0])

    def title_of(self, name: str, year: int | None) -> str | None:
        if not self._titles:
            return None
        title = read_title(name, year)
        return self._titles.get((title.key, title.year)) or self._titles.get((title.key, None))


def _rows(path: Path) -> Iterator[tuple[list[str], str]]:
    """The title first, unless a header such as `alias,title` puts it elsewhere."""
    if is_workbook(content := read_file(path)):
        sheets = workbook_sheets(content, str(path))
    else:
        text = decode(content, path)
        separator = max("\t;=|,", key=lambda mark: sum(mark in line for line in text.splitlines()))
        sheets = [Sheet(str(path), text_rows(text, str(path), separator))]
    for sheet in sheets:
        first, rows = 0, list(sheet.rows)
        # Lone cells above the names are the file's own title.
        start = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
        for line, cells in rows[start:]:
            headings = list(map(plain_heading, cells))
            if "title" in headings and any(heading.startswith("alias") for heading in headings):
                first = headings.index("title")
            elif not cells[0].startswith("# "):
                names = list(filter(None, [*cells[first:], *cells[:first]]))
                if len(names) < 2:
                    raise InputError(
                        f"{sheet.name}: line {line} has one name. Write a title, then its other names."
                    )
                yield names, f"{sheet.name}, line {line}"
