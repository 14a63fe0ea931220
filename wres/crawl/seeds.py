"""The addresses in a seeds file: which column holds them, and what each cell means."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from wres.core.errors import UsageError
from wres.crawl.addresses import web_address
from wres.crawl.seed_tables import SAMPLE_ROWS, Row, seed_tables

_BARE = re.compile(
    r"(localhost|(\d{1,3}\.){3}\d{1,3}|\[[0-9a-f:]+\]|([\w-]+\.)+([^\W\d_]{2,}|xn--[\w-]+)\.?)(:\d+)?([/?#]\S*)?",
    re.IGNORECASE,
)
_HEADING = re.compile(r"url|web|site|domain|domein|home ?page|internet|link\b|host|seed", re.IGNORECASE)
_NO_ADDRESS = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unknown"}
_WRAPPING = " \t\r\n\"'<>\xa0\u200b\ufeff\x1a"


@dataclass(frozen=True)
class Seed:
    text: str
    line: int
    # The addresses to try, in turn; several for a bare domain, and none where the text is no address.
    urls: tuple[str, ...]


def addresses_for(cell: str) -> tuple[str, ...]:
    text = cell.strip(_WRAPPING)
    if re.match(r"https?://\S+$", text, re.IGNORECASE):
        spellings = [text]
    elif bare := _BARE.fullmatch(text := text.removeprefix("//")):
        is_name = bare[3] is not None
        hosts = [text, f"www.{text}"] if is_name and not text.lower().startswith("www.") else [text]
        spellings = [f"{scheme}://{host}" for host in hosts for scheme in ("https", "http")]
    else:
        return ()
    return tuple(url for spelling in spellings if (url := web_address(spelling)))


def _is_address(cell: str) -> bool:
    return bool(addresses_for(cell))


def read_seeds(path: Path, column: str | None = None) -> Iterator[Seed]:
    """`column` is a heading or a number from 1. A file without addresses is refused before the first seed."""
    tables = []
    for rows in seed_tables(path, _is_address):
        rows = (row for row in rows if row[1] and not _is_comment(row[1]))
        sample = list(islice(rows, SAMPLE_ROWS))
        if (chosen := _address_column(path, sample, column)) is not None:
            tables.append(_seeds_in(chain(sample, rows), chosen))
    if not tables:
        where = f"no column {column!r} with addresses" if column else "no addresses"
        raise UsageError(f"{path}: {where}. List one site a row, as example.org or https://example.org/.")
    return chain.from_iterable(tables)


def _is_comment(cells: list[str]) -> bool:
    """`#` also heads a column of row numbers, and `#1` is one of them."""
    first = cells[0].strip()
    return bool(re.match(r"#\s*[^\d\s]", first)) or (first == "#" and len(cells) == 1)


def _address_column(path: Path, sample: list[Row], wanted: str | None) -> int | None:
    found = [
        (row, at) for row, (_, cells) in enumerate(sample) for at, c in enumerate(cells) if _is_address(c)
    ]
    counts = Counter(at for _, at in found)
    if not counts:
        return None
    headings = {at: _heading(sample, at, next(row for row, a in found if a == at)) for at in counts}
    if wanted:
        named = (at for at in counts if wanted.strip().casefold() in (str(at + 1), headings[at].casefold()))
        return next(named, None)
    candidates = [at for at in counts if _HEADING.search(headings[at])] or list(counts)
    best, *others = sorted(candidates, key=lambda at: -counts[at])
    if others and counts[others[0]] * 2 > counts[best]:
        names = " and ".join(repr(headings[at] or at + 1) for at in sorted((best, others[0])))
        raise UsageError(f"{path}: columns {names} both hold addresses. Choose one with --column.")
    return best


def _heading(sample: list[Row], at: int, first_address: int) -> str:
    above = [cells[at].strip(_WRAPPING) for _, cells in reversed(sample[:first_address]) if at < len(cells)]
    above = [text for text in above if text.casefold() not in _NO_ADDRESS]
    return next(filter(_HEADING.search, above), above[0] if above else "")


def _seeds_in(rows: Iterator[Row], at: int) -> Iterator[Seed]:
    above: set[str] = set()
    begun = False
    for line, cells in rows:
        text = cells[at].strip(_WRAPPING) if at < len(cells) else ""
        urls = addresses_for(text)
        begun = begun or bool(urls) or "://" in text
        if not begun:
            # Titles and the header, which an export may repeat further down.
            above.add(text)
        elif text.casefold() not in _NO_ADDRESS and text not in above:
            yield Seed(text, line, urls)
