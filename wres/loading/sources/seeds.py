"""A list of addresses: which column holds them, and what each cell means."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from wres.core.errors import InputError, UsageError
from wres.core.limits import read_file
from wres.core.sheets import SAMPLE_ROWS, SEPARATORS, Row, is_workbook, text_sheet, workbook_sheets
from wres.core.text import decode
from wres.loading.net.addresses import login_in, web_address, without_login
from wres.loading.sources.files import PAGE_SUFFIXES, suffix_of

_BARE = re.compile(
    r"(localhost|(\d{1,3}\.){3}\d{1,3}|\[[0-9a-f:]+\]|([\w-]+\.)+([^\W\d_]{2,}|xn--[\w-]+)\.?)(:\d+)?([/?#]\S*)?",
    re.IGNORECASE,
)
_HEADING = re.compile(r"url|web|site|domain|domein|home ?page|internet|link\b|host|seed", re.IGNORECASE)
_NO_ADDRESS = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unknown"}
_WRAPPING = " \t\r\n\"'<>\xa0\u200b\ufeff\x1a"
_LIST_SUFFIXES = (".txt", ".list", ".urls", ".csv", ".tsv", ".xlsx")
_FILE_SUFFIXES = (*PAGE_SUFFIXES, ".shtm", ".xhtm", ".mhtm", ".json", *_LIST_SUFFIXES)
_PAGE_START = re.compile(rb"<(!doctype|!--|[a-z][a-z1-6]*[\s>])|mime-version:|^\W*\{", re.IGNORECASE)
_ADDRESS_FIRST = re.compile(rb"(\xef\xbb\xbf)?(\s*+#[^\n]*+)*+\s*+https?://[^\s<]++\s*+(?!<)", re.IGNORECASE)
# No top-level domain is called so, and a folder before it has no dot in its name, as a host has.
_FILE_NAME = re.compile(
    rf"(\.{{0,2}}/|[^./:]+/)*[^/]+({'|'.join(map(re.escape, _FILE_SUFFIXES))})(\.gz)?", re.IGNORECASE
)

# The addresses that a cell may mean.
Spelling = Callable[[str], tuple[str, ...]]


@dataclass(frozen=True)
class Seed:
    text: str
    line: int
    # The addresses to try, in turn; several for a bare domain, and none where the text is no address.
    urls: tuple[str, ...]
    # The user name and the password in its address. Neither `text` nor `urls` has them.
    login: tuple[str, str] | None = field(default=None, repr=False)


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


def read_seeds(path: Path, column: str | None = None) -> Iterator[Seed]:
    """`column` is a heading or a number from 1. A file without addresses is refused before the first seed."""
    try:
        return _seeds(read_file(path), path, column, addresses_for)
    except InputError as error:
        raise UsageError(str(error)) from None


def seeds_of(addresses: Iterable[str]) -> Iterator[Seed]:
    seeds = [_seed(text, line, addresses_for(text)) for line, text in enumerate(addresses, 1)]
    if not any(seed.urls for seed in seeds):
        raise UsageError("the seeds hold no address. Write them as example.org or https://example.org/.")
    return iter(seeds)


def _seed(text: str, line: int, urls: tuple[str, ...]) -> Seed:
    address = text.strip(_WRAPPING)
    if login := login_in(address):
        return Seed(without_login(address), line, urls, login)
    # Without a scheme it is no address, and the error line would show its password.
    return Seed(text if urls else re.sub(r"(?<=:)[^\s/]+@", "…@", text), line, urls)


def is_named_as_list(path: Path) -> bool:
    return suffix_of(path) in _LIST_SUFFIXES


def listed_sources(content: bytes, path: Path) -> list[str] | None:
    """What a list of addresses, or of saved pages beside it, names. None where the file is a page."""
    is_named_so = is_named_as_list(path) and not _PAGE_START.search(content[:1024].replace(b"\0", b""))
    if not is_named_so and not _ADDRESS_FIRST.match(content):
        return None

    def sources_for(cell: str) -> tuple[str, ...]:
        text = cell.strip(_WRAPPING)
        if re.match(r"(https?|file)://\S+$", text, re.IGNORECASE):
            return (text,)
        return (str(path.parent / text),) if _FILE_NAME.fullmatch(text) else addresses_for(text)

    try:
        return [next(iter(seed.urls), seed.text) for seed in _seeds(content, path, None, sources_for)]
    except UsageError as error:
        raise InputError(str(error).replace("Choose one with --column", "Keep one of them")) from None


def _seeds(content: bytes, path: Path, column: str | None, spell: Spelling) -> Iterator[Seed]:
    def is_address(cell: str) -> bool:
        return bool(spell(cell))

    if is_workbook(content):
        sheets = workbook_sheets(
            content, str(path), lambda text, to: to if spell(to) and not spell(text) else text
        )
    else:
        is_csv = ".csv" in map(str.lower, path.suffixes)
        sheets = [text_sheet(decode(content, path), str(path), is_address, SEPARATORS + "^~ ", is_csv)]
    tables = []
    for sheet in sheets:
        rows = [row for row in sheet.rows if not _is_comment(row.cells, sheet.separator)]
        if (chosen := _address_column(path, rows[:SAMPLE_ROWS], column, spell)) is not None:
            tables.append(_seeds_in(rows, chosen, spell))
    if not tables:
        where = f"no column {column!r} with addresses" if column else "no addresses"
        raise UsageError(f"{path}: {where}. List one a row, as example.org or https://example.org/.")
    return chain.from_iterable(tables)


def _is_comment(cells: list[str], separator: str | None) -> bool:
    """`#` also heads a column of row numbers, `#1` is one of them, and `#Hash Ltd` may have an address."""
    if cells == ["#"] or re.match(r"#\s+[^\d\s]", cells[0]):
        return True
    return bool(re.match(r"#\D", cells[0])) and (separator == " " or not any(map(addresses_for, cells[1:])))


def _address_column(path: Path, sample: list[Row], wanted: str | None, spell: Spelling) -> int | None:
    found = [(row, at) for row, (_, cells) in enumerate(sample) for at, c in enumerate(cells) if spell(c)]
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


def _seeds_in(rows: list[Row], at: int, spell: Spelling) -> Iterator[Seed]:
    above: set[str] = set()
    begun = False
    for line, cells in rows:
        text = cells[at].strip(_WRAPPING) if at < len(cells) else ""
        urls = spell(text)
        begun = begun or bool(urls) or "://" in text
        if not begun:
            # Titles and the header, which an export may repeat further down.
            above.add(text)
        elif text.casefold() not in _NO_ADDRESS and text not in above:
            yield _seed(text, line, urls)
