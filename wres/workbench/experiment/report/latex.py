"""A table as LaTeX that needs no package, and fits the narrowest page of the standard classes.

Without packages nothing can be scaled or broken across pages, so the widths are reckoned here: a wide
table is cut between its groups of columns, and a long one goes on in further floats.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from wres.workbench.experiment.report.document import ReportCell, ReportTable, shown

# In points of 7-point type. `article` has a text block of 345 by 550.
_WIDTH, _GAP, _LINES = 340, 4, 54
# Wider text wraps.
_WIDEST_TEXT = 130
# Of Computer Modern, rounded up.
_WIDTHS = {
    letter: width
    for letters, width in (
        (".,:;'!il", 2.3),
        (" -fj|[]", 2.7),
        ("()rstI", 3.2),
        ("cez", 3.6),
        ("0123456789ago", 4),
        ("mw%+±<>=&@#_", 6.6),
        ("MW—", 8),
    )
    for letter in letters
}
_ESCAPES = {sign: f"\\{sign}" for sign in "&%$#_{}"} | {
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "[": "{[}",
        "*": "{*}",
        "±": r"$\pm$",
        "†": r"$^\dagger$",
        "‡": r"$^\ddagger$",
    },
    **{
        "–": "--",
        "—": "---",
        "‘": "`",
        "’": "'",
        "“": "``",
        "”": "''",
        "ß": r"{\ss}",
        "ø": r"{\o}",
        "ł": r"{\l}",
    },
}
# The combining accents that LaTeX's default fonts have.
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_SHORT_HEADINGS = {"Difference": "Diff."}


@dataclass(frozen=True)
class _LatexColumn:
    group: str
    heading: str
    cells: list[str]
    is_number: bool
    # The most that it may take.
    limit: float = _WIDEST_TEXT

    @property
    def natural(self) -> float:
        return max(map(_width, [*self.heading.split(), *self.cells, ""]))

    @property
    def wraps(self) -> bool:
        return not self.is_number and self.natural > self.limit

    @property
    def width(self) -> float:
        return self.limit if self.wraps else self.natural


def as_latex(table: ReportTable) -> str:
    keys, groups = _columns(table)
    # What all rows share is said once.
    shared = [key for key in keys if len(table.rows) > 2 and len(set(key.cells)) == 1][: len(keys) - 1]
    said = (
        [f"In every row, {'; '.join(f'{key.heading}: {key.cells[0]}' for key in shared)}."] if shared else []
    )
    parts = _parts([key for key in keys if key not in shared], groups)
    pieces = [piece for part in parts for piece in _pieces(part)]
    if notes := [shown(note) for note in (*said, *table.all_notes)]:
        paragraphs = [rf"{_escaped(note, _WIDTH)}\par" for note in notes]
        pieces.append((sum(_lines(note, _WIDTH) for note in notes), [r"{\raggedright", *paragraphs, "}"]))
    floats: list[list[str]] = []
    room = 0
    for height, lines in pieces:
        if height > room:
            floats.append([])
            room = _LINES
        floats[-1] += [*lines, r"\par\medskip"]
        room -= height + 1
    return "".join(_float(table, lines, number) for number, lines in enumerate(floats))


def _float(table: ReportTable, body: list[str], number: int) -> str:
    caption = _escaped(shown(table.caption), _WIDTH / 2)
    if number:
        head = [r"\addtocounter{table}{-1}", rf"\caption[]{{{caption} (Continued.)}}"]
    else:
        head = [rf"\caption{{{caption}}}", rf"\label{{tab:{table.name}}}"]
    style = rf"\fontsize{{7}}{{9}}\selectfont\setlength{{\tabcolsep}}{{{_GAP // 2}pt}}\smallskip"
    # LaTeX holds only so many floats that wait for a place.
    flush = [r"\clearpage"] * (number % 10 == 9)
    return (
        "\n".join([r"\begin{table}[htbp]", r"\centering", *head, style, *body, r"\end{table}", *flush]) + "\n"
    )


def _columns(table: ReportTable) -> tuple[list[_LatexColumn], list[list[_LatexColumn]]]:
    """The leading ones, which say what a row is, and the groups of the others."""
    numeric, at = table.numeric, count()
    groups = [
        [
            _column(group.heading, name, [row[i] for row in table.rows], numeric[i])
            for name, i in zip(group.columns, at, strict=False)
        ]
        for group in table.groups
    ]
    leading = next((at for at, group in enumerate(groups) if group[0].is_number), 1)
    return [column for group in groups[:leading] for column in group], groups[leading:]


def _parts(keys: list[_LatexColumn], groups: list[list[_LatexColumn]]) -> Iterator[list[_LatexColumn]]:
    """Each fits the width, and begins with the keys."""
    room = max(_WIDTH - max(map(_total, groups), default=0), 30 * len(keys))
    while _total(keys) > room:
        widest = max(column.width for column in keys)
        keys = [replace(column, limit=widest - 5) for column in keys]
    part = keys
    for group in groups:
        if _total(part + group) > _WIDTH and part is not keys:
            yield part
            part = keys
        part = part + group
    yield part


def _column(group: str, heading: str, cells: Sequence[ReportCell], is_number: bool) -> _LatexColumn:
    texts = [shown(cell).replace(" ± ", "±") for cell in cells]
    return _LatexColumn(group, _SHORT_HEADINGS.get(heading, heading), texts, is_number)


def _total(columns: Sequence[_LatexColumn]) -> float:
    return sum(column.width + _GAP for column in columns)


def _pieces(columns: list[_LatexColumn]) -> Iterator[tuple[int, list[str]]]:
    """Tabulars that fit the height, each with its number of lines."""
    header, top = _header(columns)
    rows: list[str] = []
    height = top
    for row in zip(*(column.cells for column in columns), strict=True):
        pairs = list(zip(columns, row, strict=True))
        lines = max(_lines(text, column.width) if column.wraps else 1 for column, text in pairs)
        if rows and height + lines > _LINES:
            yield height, _tabular(columns, header, rows)
            rows, height = [], top
        rows.append(
            _line(
                [_wrapped(text, column.width) if column.wraps else _escaped(text) for column, text in pairs]
            )
        )
        height += lines
    yield height, _tabular(columns, header, rows)


def _header(columns: list[_LatexColumn]) -> tuple[list[str], int]:
    """A heading wraps rather than widen its column."""
    groups: list[list[_LatexColumn]] = []
    for column in columns:
        if groups and groups[-1][0].group == column.group:
            groups[-1].append(column)
        else:
            groups.append([column])
    upper = [_broken(each[0].group, _total(each) - _GAP) for each in groups]
    lower = [_broken(column.heading, column.width) for column in columns]
    lines = [
        _line(
            [
                _stack(heading, "r" if column.is_number else "l")
                for heading, column in zip(lower, columns, strict=True)
            ]
        )
    ]
    if any(upper):
        spans = (
            rf"\multicolumn{{{len(each)}}}{{c}}{{{_stack(heading, 'c')}}}"
            for each, heading in zip(groups, upper, strict=True)
        )
        lines.insert(0, _line(list(spans)))
    return lines, max(map(len, upper)) + max(map(len, lower)) + 1


def _tabular(columns: list[_LatexColumn], header: list[str], rows: list[str]) -> list[str]:
    kinds = "".join(
        f"p{{{each.width:.0f}pt}}" if each.wraps else "r" if each.is_number else "l" for each in columns
    )
    return [
        rf"\begin{{tabular}}{{{kinds}}}",
        r"\hline",
        *header,
        r"\hline",
        *rows,
        r"\hline",
        r"\end{tabular}",
    ]


def _line(cells: Sequence[str]) -> str:
    # In a ragged cell, `\\` ends a line of the cell.
    return " & ".join(cells) + (r" \tabularnewline" if r"\raggedright" in cells[-1] else r" \\")


def _stack(lines: list[str], side: str) -> str:
    joined = r"\strut\\[-3pt]".join(map(_escaped, lines))
    return rf"\shortstack[{side}]{{{joined}}}" if len(lines) > 1 else joined


def _wrapped(text: str, width: float) -> str:
    return rf"\raggedright {_escaped(text, width)}"


def _broken(text: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _lines(text: str, width: float) -> int:
    return (
        sum(math.ceil(1.1 * _width(line) / width) if " " not in line else 1 for line in _broken(text, width))
        or 1
    )


def _width(text: str) -> float:
    return sum(_WIDTHS.get(each, 6.2 if each.isupper() else 4.5) for each in text)


def _escaped(text: str, width: float = math.inf) -> str:
    """A letter that pdflatex has no glyph for is a question mark. The CSV file has it."""

    def letter(found: str) -> str:
        base, *marks = list(unicodedata.normalize("NFD", found))
        if found in _ESCAPES or not base.isascii():
            return _ESCAPES.get(found, "?")
        return (
            rf"\{_ACCENTS[marks[0]]}{{{base}}}"
            if marks and marks[0] in _ACCENTS and base.isalpha()
            else _ESCAPES.get(base, base)
        )

    def word(found: str) -> str:
        # What is wider than its column, such as an address, may break after every few letters.
        runs = re.findall(".{1,4}", found) if _width(found) > width else [found]
        return r"\penalty0{}".join("".join(map(letter, run)) for run in runs)

    return " ".join(map(word, text.split()))
