"""Reading what is merged or compared: a result in any format, a user's own list, or a page."""

import os
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from wres.collection.compare.aliases import Aliases
from wres.collection.compare.lists import Entry, Listing, RankedList
from wres.collection.compare.tables import REMEDY, lines_in_sheets, lines_in_tables, whole_number
from wres.core.documents import json_values
from wres.core.errors import InputError, note
from wres.core.limits import read_file, read_limited
from wres.core.sheets import Row, is_workbook
from wres.core.tables import TextTable
from wres.core.text import decode
from wres.extraction.results.extraction import Extraction, Failure, Ranking
from wres.extraction.results.rows import Line
from wres.loading.browser.options import BrowserOptions

# A name of a file or a page, a result of `wres.extract`, or anything else that `wres.extract` takes.
RankingSource = Any
Extract = Callable[[list[RankingSource]], Generator[Extraction, None, None]]
# Called for each page: with its error, or with None once it is read.
OnPage = Callable[[InputError | None], None]

SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx")
_NO_PAGE = f"this JSON is not a page with rankings. {REMEDY}"
_JSON_START = re.compile(r'\s*(\[\s*[{\]]|\{\s*["}])')
_OUR_START = re.compile(rb'[\s\[{]+"source"|\W*source\W+(ranking|position)\W|PK\x03\x04')
# How the notes of version 0.1.0 began, and what each says is missing.
_NOTES_OF_0_1 = {
    r"page \d+ of the list failed: ": "next-page",
    r"the ranking does not go on at ": "next-page",
    r"at \S+, the recipe does not fit the page: ": "next-page",
    r"the page moved to another address while it was scrolled": "next-page",
    r"the list may go on: ": "more-items",
}


def raise_error(error: InputError | None) -> None:
    if error:
        raise error


def several(sources: Any) -> list[Any]:
    return list(sources) if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]


def check_headers(sources: Iterable[RankingSource], options: Callable[[], BrowserOptions]) -> None:
    """The pages are loaded in several runs, so the loader does not see all of their sites together."""
    if len(pages := [each for each in sources if not _holds_rankings(each)]) > 1:
        from wres.loading.sources.loader import check_one_site

        check_one_site(pages, options())


def extract_pages(sources: list[RankingSource], **settings: Any) -> Generator[Extraction, None, None]:
    """The model is loaded only if a source turns out to be a page."""
    from wres.extraction.extractor import Extractor

    return Extractor.load(**settings).extract_many(sources)


def listings(
    sources: Iterable[RankingSource], column: str | None, aliases: Aliases, extract: Extract
) -> Iterator[Listing]:
    """`column` is the heading of a table's titles."""
    for line in _lines(sources, column, extract):
        if not (listing := read_listing(line, aliases)).error:
            for each in line.get("notes") or ():
                note(f"{listing.source}: {each}")
        yield listing


def read_listing(line: Line, aliases: Aliases) -> Listing:
    """`line` is one page's result in its JSON form."""
    source, url = str(line["source"]), str(line.get("url") or "")
    try:
        if "error" in line:
            error = InputError(str(line["error"]["message"]), kind=str(line["error"]["kind"]))
            return Listing(source, url=url, error=error)
        missing = frozenset(line.get("missing") or ["more-items"] if line.get("incomplete") else ())
        is_truncated = not missing.isdisjoint({"next-page", "more-items"})
        lists = [
            RankedList(source, entries, ranking.get("table"), is_truncated, "next-page" in missing)
            for ranking in line["rankings"]
            if (entries := _entries(ranking, aliases))
        ]
        if lists and line.get("hasNextPage"):
            lists[0] = replace(lists[0], is_truncated=True)
    except (KeyError, TypeError, AttributeError):
        return Listing(source, url=url, error=InputError(f"{source}: {_NO_PAGE}"))
    return Listing(source, lists, url, None, missing, bool(line["rankings"]) and not (lists or missing))


def _lines(sources: Iterable[RankingSource], column: str | None, extract: Extract) -> Iterator[Line]:
    for are_rankings, run in groupby(sources, _holds_rankings):
        if are_rankings:
            for source in run:
                yield from _stored_lines(source, column)
        else:
            with closing(extract(list(run))) as extractions:
                yield from (extraction.as_json() for extraction in extractions)


def _holds_rankings(source: RankingSource) -> bool:
    if not isinstance(source, str | os.PathLike):
        return isinstance(source, Extraction | Ranking)
    name = os.fspath(source)
    if name == "-" or ("://" not in name and name.lower().removesuffix(".gz").endswith(SUFFIXES)):
        return True
    # With --format, an output may have any name.
    if os.path.isfile(name):
        with suppress(OSError), open(name, "rb") as file:
            return bool(_OUR_START.match(file.read(64)))
    return name.startswith("/dev/fd/")


def _stored_lines(source: RankingSource, column: str | None) -> list[Line]:
    if isinstance(source, Ranking):
        source = Extraction(source.title or "a ranking", rankings=(source,))
    if isinstance(source, Extraction):
        return [source.as_json()]
    name = os.fspath(source)
    try:
        stored = read_limited(sys.stdin.buffer, name) if name == "-" else read_file(Path(name))
        content = stored if is_workbook(stored) else decode(stored, name)
        is_json = isinstance(content, str) and _JSON_START.match(content)
        return _json_lines(str(content), name, column) if is_json else lines_in_sheets(content, name, column)
    except InputError as error:
        return [Extraction(name, error=Failure.of(error)).as_json()]


def _json_lines(text: str, source: str, column: str | None) -> list[Line]:
    """One object, an array of them, or one after another. Each is a page or, as --columns writes, a row."""
    values = (value if isinstance(value, list) else [value] for value in json_values(text, source))
    if not (lines := [line for value in values for line in value]):
        raise InputError(f"{source}: it holds no ranking. {REMEDY}")
    if all(isinstance(line, dict) for line in lines):
        title = column or "title"
        if all(title in line and "rankings" not in line and "relevant" not in line for line in lines):
            header = list(lines[0])
            rows = [Row(n, [_text(line.get(key)) for key in header]) for n, line in enumerate(lines, 1)]
            return lines_in_tables([TextTable(source, header, rows)], source, column)
        if all(line.keys() & {"rankings", "error"} for line in lines):
            # A crawl also lists the pages that it judged not worth extracting.
            return [
                _migrated({"source": line.get("url") or source} | line)
                for line in lines
                if line.get("relevant") is not False
            ]
    raise InputError(f"{source}: {_NO_PAGE}")


def _migrated(line: dict[str, Any]) -> Line:
    """Version 0.1.0 had no `incomplete` key, and said only in its notes that a list was cut short."""
    notes = line["notes"] = list(map(str, several(line.get("notes") or ())))
    missing = {kind for start, kind in _NOTES_OF_0_1.items() for each in notes if re.match(start, each)}
    return {"incomplete": True, "missing": sorted(missing)} | line if missing else line


def _text(value: Any) -> str:
    return "" if value is None else str(value)


def _entries(ranking: Line, aliases: Aliases) -> tuple[Entry, ...]:
    items = [_complete(item, number) for number, item in enumerate(ranking["items"], 1)]
    ranks = [_number_in(item, "rank") or 0 for item in items]
    # A countdown is read from its last place to its first.
    is_countdown = len(ranks) > 1 and all(earlier > later > 0 for earlier, later in pairwise(ranks))
    entries = []
    for rank, item in zip(ranks, items, strict=True):
        if title := " ".join(str(item.get("title") or _stand_in_title(item)).split()):
            position, year = rank if is_countdown else item["position"], _number_in(item, "year")
            entries.append(Entry(position, title, year, item, aliases.title_of(title, year)))
    return tuple(entries)


def _stand_in_title(item: Line) -> Any:
    texts = " ".join(str(field["text"]) for field in item["fields"].values())
    return item.get("text") or item.get("description") or texts or item.get("url") or ""


def _complete(item: Mapping[str, Any], number: int) -> dict[str, Any]:
    """JSON that another program wrote may lack a position, or a field's text or value."""
    fields = {
        name: field
        if "text" in field and "value" in field
        else {"text": _text(field.get("value")), "value": field.get("text")} | field
        for name, field in (item.get("fields") or {}).items()
    }
    position = whole_number(item.get("position")) or number
    # Tables and older results do not say whether an item's own page was read, but this field shows it.
    details = {"hasDetails": True} if "full_description" in fields else {}
    return {**item, **details, "position": position, "fields": fields}


def _number_in(item: Mapping[str, Any], name: str) -> int | None:
    return whole_number(item["fields"].get(name, {}).get("value"))
