"""Rankings to merge or compare: what `wres extract` wrote in any format, a user's own list, or a page."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from wres.collection.compare.inputs.aliases import Aliases
from wres.collection.compare.inputs.lists import REMEDY, lines_in_sheets, lines_in_tables, whole_number
from wres.collection.compare.matching.entries import Ballot, Entry
from wres.core.documents import json_values
from wres.core.errors import InputError
from wres.core.limits import read_file, read_limited
from wres.core.notes import note
from wres.core.sheets import Row, is_workbook
from wres.core.tables import TextTable
from wres.core.text import decode
from wres.extraction.results.extraction import Extraction, Failure, Ranking
from wres.extraction.results.rows import Line

# A name of a file or a page, a result of `wres.extract`, or anything else that `wres.extract` takes.
RankingSource = Any

SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx")
_NO_PAGE = f"this JSON is not a page with rankings. {REMEDY}"
_JSON_START = re.compile(r'\s*(\[\s*[{\]]|\{\s*["}])')
_OUR_START = re.compile(rb'[\s\[{]+"source"|\W*source,ranking,|PK\x03\x04')


@dataclass(frozen=True)
class Listing:
    """The rankings of one page or one list file, the best first."""

    source: str
    ballots: Sequence[Ballot] = ()
    url: str = ""
    notes: Sequence[str] = ()
    error: InputError | None = None


def several(sources: Any) -> list[Any]:
    return list(sources) if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]


def listings(
    sources: Iterable[RankingSource], column: str | None, aliases: Aliases, settings: Mapping[str, Any]
) -> Iterator[Listing]:
    """`column` heads a list's titles. Pages are extracted with `settings`."""
    for line in _lines(sources, column, settings):
        source, url = str(line["source"]), str(line.get("url") or "")
        try:
            if "error" in line:
                raise InputError(str(line["error"]["message"]), kind=str(line["error"]["kind"]))
            ballots = [_ballot(source, each, aliases) for each in line["rankings"]]
            notes = list(map(str, line.get("notes") or ()))
        except (KeyError, TypeError, AttributeError):
            yield Listing(source, url=url, error=InputError(f"{source}: {_NO_PAGE}"))
        except InputError as error:
            yield Listing(source, url=url, error=error)
        else:
            for each in notes:
                note(f"{source}: {each}")
            yield Listing(source, [each for each in ballots if each.entries], url, notes)


def _lines(
    sources: Iterable[RankingSource], column: str | None, settings: Mapping[str, Any]
) -> Iterator[Line]:
    """Each source as lines of `wres extract`."""
    for are_rankings, run in groupby(sources, _holds_rankings):
        if are_rankings:
            for source in run:
                yield from _stored_lines(source, column)
        else:
            from wres.extraction.extractor import Extractor

            with closing(Extractor.load(**settings).extract_many(list(run))) as extractions:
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
                {"source": line.get("url") or source} | line
                for line in lines
                if line.get("relevant") is not False
            ]
    raise InputError(f"{source}: {_NO_PAGE}")


def _text(value: Any) -> str:
    return "" if value is None else str(value)


def _ballot(source: str, ranking: Line, aliases: Aliases) -> Ballot:
    items = [_complete(item, number) for number, item in enumerate(ranking["items"], 1)]
    ranks = [_number_in(item, "rank") or 0 for item in items]
    # A countdown is read from its last place to its first.
    is_countdown = len(ranks) > 1 and all(earlier > later > 0 for earlier, later in pairwise(ranks))
    entries = []
    for rank, item in zip(ranks, items, strict=True):
        if title := " ".join(str(item.get("title") or item.get("text") or item.get("url") or "").split()):
            position, year = rank if is_countdown else item["position"], _number_in(item, "year")
            entries.append(Entry(position, title, year, item, aliases.title_of(title, year)))
    return Ballot(source, tuple(entries), ranking.get("columns") and frozenset(ranking["columns"]))


def _complete(item: Mapping[str, Any], number: int) -> dict[str, Any]:
    """JSON that another program wrote may lack a position, or a field's text or value."""
    fields = {
        name: {"text": _text(field.get("value")), "value": field.get("text")} | field
        for name, field in (item.get("fields") or {}).items()
    }
    return {**item, "position": whole_number(item.get("position")) or number, "fields": fields}


def _number_in(item: Mapping[str, Any], name: str) -> int | None:
    return whole_number(item["fields"].get(name, {}).get("value"))
