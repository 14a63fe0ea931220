"""Rankings to merge: what `wres extract` wrote in any format, or a list of the user's own."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from wres.core.errors import InputError
from wres.ranking.merge_matching import Ballot, Entry
from wres.ranking.merge_sheets import decode, sheet_rows

SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx")
_COLUMNS = {
    "title": ("title", "name"),
    "position": ("position", "rank", "place", "pos", "no", "#"),
    "year": ("year",),
    "source": ("source",),
    "ranking": ("ranking",),
    "rank": ("rank",),
}
_WHOLE_NUMBER = re.compile(
    r"[#=T]?\s*(\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+|\d{1,9})(?:[.,]0{1,2})?(?:\.|=|st|nd|rd|th)?"
)
_REMEDY = "Give what `wres extract` wrote, or a CSV file with a column `title`."


def holds_rankings(source: str) -> bool:
    """Anything else is a page, which must be extracted first."""
    return source == "-" or ("://" not in source and source.lower().removesuffix(".gz").endswith(SUFFIXES))


def read_lines(source: str) -> list[dict[str, Any]]:
    """The content of a file, or of standard input for `-`, as the lines of `wres extract`."""
    try:
        content = sys.stdin.buffer.read() if source == "-" else Path(source).read_bytes()
    except FileNotFoundError:
        raise InputError(f"{source}: no such file", kind="not-found") from None
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}. {_REMEDY}") from None
    decoded = decode(content, source)
    is_json = isinstance(decoded, str) and re.match(r'\s*(\[\s*[{\]]|\{\s*["}])', decoded)
    lines = (
        _json_lines(str(decoded), source) if is_json else _sheet_lines(sheet_rows(decoded, source), source)
    )
    if not lines:
        raise InputError(f"{source}: it holds no ranking. {_REMEDY}")
    return lines


def ballots_of(line: Mapping[str, Any], all_rankings: bool = False) -> list[Ballot]:
    """A page's best ranking, or all of them. Raises InputError for a page that failed or has none."""
    source = str(line.get("source") or line.get("url") or "a ranking")
    try:
        if "error" in line:
            raise InputError(str(line["error"]["message"]), kind=str(line["error"]["kind"]))
        rankings = line["rankings"] if all_rankings else line["rankings"][:1]
        ballots = [Ballot(source, entries) for each in rankings if (entries := _entries(each["items"]))]
    except (KeyError, TypeError, AttributeError):
        raise InputError(f"{source}: this JSON is not a page with rankings. {_REMEDY}") from None
    if not ballots:
        raise InputError(f"{source}: no ranking was found, so it is left out", kind="no-ranking")
    return ballots


def _entries(items: Sequence[Any]) -> tuple[Entry, ...]:
    def value(item: Any, name: str) -> int | None:
        return _whole_number((item.get("fields") or {}).get(name, {}).get("value"))

    positions = [_whole_number(item.get("position")) or number for number, item in enumerate(items, 1)]
    ranks = [value(item, "rank") or 0 for item in items]
    # A countdown is read from its last place to its first.
    if len(ranks) > 1 and all(earlier > later > 0 for earlier, later in pairwise(ranks)):
        positions = ranks
    return tuple(
        Entry(position, title, value(item, "year"))
        for position, item in zip(positions, items, strict=True)
        if (title := " ".join(str(item.get("title") or item.get("text") or "").split()))
    )


def _whole_number(value: Any) -> int | None:
    found = _WHOLE_NUMBER.fullmatch(str(value).strip())
    return int(re.sub(r"\D", "", found[1])) if found else None


def _json_lines(text: str, source: str) -> list[dict[str, Any]]:
    """One object, an array of them, or one after another."""
    lines, place, decoder = [], 0, json.JSONDecoder()
    while start := re.compile(r"\S").search(text, place):
        try:
            value, place = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise InputError(f"{source}: broken JSON at {where} ({error.msg}). Correct it.") from None
        except (RecursionError, ValueError):
            raise InputError(f"{source}: this JSON is not a page with rankings. {_REMEDY}") from None
        lines += value if isinstance(value, list) else [value]
    if not all(isinstance(line, dict) and line.keys() & {"rankings", "error"} for line in lines):
        raise InputError(f"{source}: this JSON is not a page with rankings. {_REMEDY}")
    # A crawl also lists the pages that it judged not worth extracting.
    return [{"source": source} | line for line in lines if line.get("relevant") is not False]


def _sheet_lines(rows: Iterable[Sequence[str]], source: str) -> list[dict[str, Any]]:
    pages: dict[str, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for number, record in _records(rows, source):
        if "position" in record and not _whole_number(record["position"]):
            raise InputError(
                f"{source}: row {number} has the position {record['position']!r}. Write 1, 2, 3 and so on."
            )
        fields = {name: {"value": record[name]} for name in ("year", "rank") if name in record}
        item = {"position": record.get("position"), "title": record["title"], "fields": fields}
        pages[record.get("source") or source][_whole_number(record.get("ranking")) or 1].append(item)
    return [
        {"source": page, "rankings": [{"items": rankings[number]} for number in sorted(rankings)]}
        for page, rankings in pages.items()
    ]


def _records(rows: Iterable[Sequence[str]], source: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows with a title, under the first row that names a title column."""
    places: dict[str, int] = {}
    header: list[str] = []
    for number, row in enumerate(rows, 1):
        names = [cell.strip().casefold().rstrip(".:") for cell in row]
        if "title" not in places:
            header = names
            places = {
                column: names.index(present[0])
                for column, synonyms in _COLUMNS.items()
                if (present := [name for name in synonyms if name in names])
            }
        elif names != header:
            record = {
                column: row[place].strip() if place < len(row) else "" for column, place in places.items()
            }
            if record["title"]:
                yield number, record
    if "title" not in places:
        raise InputError(f"{source}: no column is named `title`. {_REMEDY}")
