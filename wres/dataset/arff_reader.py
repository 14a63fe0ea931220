"""ARFF as Weka and spreadsheets save it: dense or sparse, gzipped or not, with comments and gaps."""

import codecs
import json
import logging
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from wres.core.errors import InputError
from wres.core.limits import read_file
from wres.dataset.arff_header import Declared, declaration
from wres.dataset.arff_syntax import ArffFault, tokens, without_commas
from wres.dataset.cells import IDENTITY
from wres.dataset.table import Attribute, Origin, PageInfo, Table

PAGE_COMMENT = "% wres-page-1 "
_IDENTITY = tuple(name.lower() for name in IDENTITY)


def read_arff(path: Path) -> Table:
    """The last attribute is the class. PageTitle, PageUrl and Index become the table's `origin`."""
    lines = re.split(r"\r\n|\r|\n", _text(path))
    header: list[Declared] = []
    rows: list[list[float]] | None = None
    for number, line in enumerate(lines, start=1):
        try:
            found = tokens(line if rows is not None else _out_of_cell(line))
            if not (words := without_commas(found)):
                continue
            if rows is not None:
                rows.append(
                    _sparse_row(words, header) if words[0] == "{" else _dense_row(found, words, header)
                )
            elif _read_header_line(words, header):
                rows = []
        except ArffFault as fault:
            raise InputError(f"{path}, line {number}: {fault}.") from None
    if rows is None or not header:
        raise InputError(
            f"{path}: not ARFF: it lacks @attribute lines or @data. `wres features` writes ARFF."
        )
    return _table(path, header, np.array(rows, dtype=float).reshape(-1, len(header)), _described_pages(lines))


def _text(path: Path) -> str:
    content = read_file(path)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig").rstrip("\x1a")
    except UnicodeDecodeError:
        # Weka before Java 18 saves in the system's encoding.
        return content.decode("cp1252", errors="replace")


def _out_of_cell(line: str) -> str:
    """A spreadsheet puts a header line in quotes where it holds a comma or a quote."""
    cell = re.fullmatch(r'"([@%].*)"[,;\t ]*', line)
    return cell[1].replace('""', '"') if cell else line.rstrip(";")


def _read_header_line(words: list[str], header: list[Declared]) -> bool:
    """True at `@data`."""
    keyword = words[0].lower()
    if keyword == "@attribute":
        declared = declaration(words[1:])
        if any(each.name == declared.name for each in header):
            raise ArffFault(f"two attributes are named {declared.name!r}. Rename one")
        header.append(declared)
    elif keyword not in ("@relation", "@data"):
        raise ArffFault(
            f"expected @relation, @attribute or @data, not {words[0][:40]!r}. "
            "Start a comment with %; Weka's CSVLoader turns CSV into ARFF"
        )
    return keyword == "@data"


def _dense_row(found: list[str], words: list[str], header: list[Declared]) -> list[float]:
    if words[-1] == "}":
        words = _without_weight(words)
    elif len(words) < len(header):
        words = _with_empty_cells(found, len(header)) or words
    if len(words) != len(header):
        cure = (
            "Part values by commas, not semicolons" if ";" in "".join(words) else "Quote values with spaces"
        )
        raise ArffFault(
            f"{len(words)} values for {len(header)} attributes. {cure}, and write ? for a missing one"
        )
    return [declared.number(word) for declared, word in zip(header, words, strict=True)]


def _with_empty_cells(found: list[str], count: int) -> list[str] | None:
    """A spreadsheet leaves a missing value's cell empty."""
    cells: list[list[str]] = [[]]
    for token in found:
        cells.append([]) if token == "," else cells[-1].append(token)
    if len(cells) < count or any(cells[count:]) or any(len(cell) > 1 for cell in cells):
        return None
    return [cell[0] if cell else "?" for cell in cells[:count]]


def _without_weight(words: list[str]) -> list[str]:
    if words[-3:] not in (["{", "1", "}"], ["{", "1.0", "}"]):
        raise ArffFault("the row ends in a weight or a stray brace. Remove it: every row counts once")
    return words[:-3]


def _sparse_row(words: list[str], header: list[Declared]) -> list[float]:
    if words.count("}") > 1:
        words = _without_weight(words)
    indices, values = words[1:-1:2], words[2:-1:2]
    if words[-1] != "}" or len(indices) != len(values):
        raise ArffFault("a sparse row is cut short. Write it as {INDEX VALUE, INDEX VALUE}")
    row = [np.nan if declared.kind == "string" else 0.0 for declared in header]
    for index, value in zip(indices, values, strict=True):
        if not re.fullmatch(r"[0-9]{1,9}", index) or int(index) >= len(header):
            raise ArffFault(f"{index!r} is no attribute's index. Count from 0 to {len(header) - 1}")
        row[int(index)] = header[int(index)].number(value)
    return row


def _described_pages(lines: list[str]) -> dict[tuple[str, str], PageInfo]:
    pages = {}
    for line in lines:
        if line.startswith(PAGE_COMMENT):
            with suppress(ValueError, TypeError):
                page = PageInfo(**json.loads(line.removeprefix(PAGE_COMMENT)))
                pages[page.title, page.url] = page
    return pages


def _table(
    path: Path, header: list[Declared], rows: np.ndarray, pages: dict[tuple[str, str], PageInfo]
) -> Table:
    *columns, target = header
    if target.kind != "nominal":
        raise InputError(
            f"{path}: the last attribute, {target.name!r}, is {target.kind}. Put a nominal class last."
        )
    if (unlabelled := np.isnan(rows[:, -1])).any():
        logging.getLogger(__name__).warning(
            "%s: %d rows without a class are left out.", path, unlabelled.sum()
        )
        rows = rows[~unlabelled]
    kept = [index for index, each in enumerate(columns) if each.name.lower() not in _IDENTITY]
    if strings := [columns[index].name for index in kept if columns[index].kind == "string"]:
        raise InputError(
            f"{path}: {strings[0]!r} is a string attribute. Remove it, or list its values in braces."
        )
    attributes = tuple(
        Attribute(columns[i].name, tuple(columns[i].values) if columns[i].kind == "nominal" else None)
        for i in kept
    )
    identity = {
        each.name.lower(): (each, rows[:, index]) for index, each in enumerate(columns) if index not in kept
    }
    labels = rows[:, -1].astype(np.int64)
    return Table(attributes, rows[:, kept], tuple(target.values), labels, _origin(identity, pages))


def _origin(
    identity: dict[str, tuple[Declared, np.ndarray]], known: dict[tuple[str, str], PageInfo]
) -> Origin | None:
    if "pageurl" not in identity:
        return None
    urls = _strings(*identity["pageurl"])
    titles = _strings(*identity["pagetitle"]) if "pagetitle" in identity else [""] * len(urls)
    numbers: dict[tuple[str, str], int] = {}
    page = [numbers.setdefault(key, len(numbers)) for key in zip(titles, urls, strict=True)]
    pages = tuple(known.get((title, url)) or PageInfo(url, title, url, _host(url)) for title, url in numbers)
    element = np.nan_to_num(identity["index"][1]) if "index" in identity else np.arange(len(urls))
    return Origin(pages, np.array(page, dtype=np.int64), element.clip(0, 2**53).astype(np.int64))


def _strings(declared: Declared, column: np.ndarray) -> list[str]:
    texts = dict(enumerate(declared.values))
    return [texts.get(value, "") for value in column.tolist()]


def _host(url: str) -> str:
    with suppress(ValueError):
        return urlsplit(url).hostname or url
    return url
