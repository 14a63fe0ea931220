"""A table as LaTeX for a paper. It needs only booktabs, and fits the page of the `article` class.

Nothing is scaled down. A table that is too wide or too long becomes several, each with its own caption.
"""

import math
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from wres.workbench.experiment.report.document import ReportTable, shown

# Widths count characters. These are the width and the height of a page of `article`, in \footnotesize.
_PAGE_WIDTH, _PAGE_LINES = 81, 44
_GAP = 1.5
# Up to this size a table is set in \small.
_SMALL_WIDTH, _SMALL_LINES = 68, 36
# Wider text wraps.
_WIDEST_TEXT, _NARROWEST_TEXT = 30, 9
_SHORT_HEADINGS = {"Difference": "Diff.", "Corrected p": "Corr. p"}
# After `\\`, LaTeX would read the first two as its arguments.
_OWN_ESCAPES = {"[": "{[}", "*": "{*}", "|": r"\textbar{}", "†": r"$^\dagger$", "‡": r"$^\ddagger$"}
# pylatexenc 2.10 gives these commands that do not compile in text.
_NOT_ENCODED = "ɛΐϒ⊏⊐♭♮♯⟿"
# Commands that LaTeX has only in the font encoding T1.
_NEEDS_T1 = re.compile(r"\\(k|th|TH|dh|DH|dj|DJ|ng|NG|guil\w+|quote\w+base|textogonekcentered)\b")


@dataclass(frozen=True)
class _LatexColumn:
    group: str
    heading: str
    cells: list[str]
    is_number: bool
    limit: float = _WIDEST_TEXT

    @property
    def natural_width(self) -> float:
        # Letters, and above all capitals, are a little wider than the digits, points and signs of a number.
        cells = (_length(cell) * (0.93 if self.is_number else 1.05) for cell in self.cells)
        return max([1, *cells, *(1.05 * len(word) for word in self.heading.split())])

    @property
    def wraps(self) -> bool:
        return not self.is_number and self.natural_width > self.limit

    @property
    def width(self) -> float:
        return self.limit if self.wraps else self.natural_width


def as_latex(table: ReportTable) -> str:
    keys, groups = _columns(table)
    # What all rows share goes into the caption.
    shared = [key for key in keys if table.rows and len(set(key.cells)) == 1][::-1][: len(keys) - 1][::-1]
    caption = shown(table.caption) + "".join(f" {key.heading}: {key.cells[0]}." for key in shared)
    keys = [key for key in keys if key not in shared]
    if _width(keys) + sum(map(_width, groups)) > _PAGE_WIDTH:
        optional = [_SHORT_HEADINGS.get(name, name) for name in table.optional]
        groups = [
            kept for group in groups if (kept := [each for each in group if each.heading not in optional])
        ]
    parts = list(_parts(keys, groups))
    floats: list[str] = []
    for leading, columns in parts:
        headings = dict.fromkeys(each.group or each.heading for each in columns)
        of_part = caption + f" Columns: {'; '.join(headings)}." * (len(parts) > 1)
        notes = list(map(shown, table.all_notes))
        room = _PAGE_LINES - sum(math.ceil(len(each) / _PAGE_WIDTH) for each in (of_part, *notes))
        pages = list(_pages([*leading, *columns], max(room, 10)))
        for rows, lines in pages:
            label = f"tab:{table.name}" + f"-{len(floats) + 1}" * bool(floats)
            title = of_part + f" Rows {rows.start + 1} to {rows.stop}." * (len(pages) > 1)
            floats.append(_float([*leading, *columns], rows, lines, title, label, notes))
    # LaTeX holds only so many floats that wait for a place.
    floats = [text + "\\clearpage\n" * (at % 10 == 9) for at, text in enumerate(floats)]
    return "% Needs \\usepackage{booktabs}.\n" + "\n".join(floats)


def _columns(table: ReportTable) -> tuple[list[_LatexColumn], list[list[_LatexColumn]]]:
    """The leading columns, which say what a row is, and the groups of the others."""
    numeric, places = table.numeric, iter(range(len(table.columns)))
    groups = [
        [
            _LatexColumn(
                group.heading,
                _SHORT_HEADINGS.get(name, name),
                [shown(row[at]).replace(" ± ", "±") for row in table.rows],
                numeric[at],
            )
            for name, at in zip(group.columns, places, strict=False)
        ]
        for group in table.groups
    ]
    leading = next((at for at, group in enumerate(groups) if group[0].is_number), 1)
    return [column for group in groups[:leading] for column in group], groups[leading:]


def _parts(
    keys: list[_LatexColumn], groups: list[list[_LatexColumn]]
) -> Iterator[tuple[list[_LatexColumn], list[_LatexColumn]]]:
    """The keys, each time with as many groups as fit beside them."""
    others = [column for group in groups for column in group]
    # Wrapping the keys a little is better than a second table.
    fits_whole = _width(others) + min(_width(keys), 14 * len(keys)) <= _PAGE_WIDTH
    room = _PAGE_WIDTH - (_width(others) if fits_whole else max(map(_width, groups), default=0))
    while _width(keys) > room and (widest := max(each.width for each in keys)) > _NARROWEST_TEXT:
        keys = [replace(each, limit=widest - 1) for each in keys]
    part: list[_LatexColumn] = []
    for group in groups:
        if part and _width([*keys, *part, *group]) > _PAGE_WIDTH:
            yield keys, part
            part = []
        part += group
    yield keys, part


def _width(columns: Sequence[_LatexColumn]) -> float:
    return sum(column.width + _GAP for column in columns)


def _pages(columns: list[_LatexColumn], room: int) -> Iterator[tuple[range, int]]:
    """The rows of each table, and how many lines they take."""
    start, lines, rows = 0, 0, len(columns[0].cells)
    for row in range(rows):
        height = max(math.ceil(1.3 * _length(c.cells[row]) / c.width) if c.wraps else 1 for c in columns)
        if lines and lines + height > room:
            yield range(start, row), lines
            start, lines = row, 0
        lines += height
    yield range(start, rows), lines


def _float(
    columns: list[_LatexColumn], rows: range, lines: int, caption: str, label: str, notes: Sequence[str]
) -> str:
    size = r"\small" if _width(columns) <= _SMALL_WIDTH and lines <= _SMALL_LINES else r"\footnotesize"
    kinds = (f"p{{{c.width / 1.9:.1f}em}}" if c.wraps else "r" if c.is_number else "l" for c in columns)
    return "\n".join(
        [
            r"\begin{table}[htbp]",
            r"\centering",
            rf"\caption{{{_escaped(caption)}}}",
            rf"\label{{{label}}}",
            rf"\smallskip{size}\setlength{{\tabcolsep}}{{3pt}}",
            rf"\begin{{tabular}}{{@{{}}{''.join(kinds)}@{{}}}}",
            r"\toprule",
            *_header(columns),
            r"\midrule",
            *(_line([_cell(column, row) for column in columns]) for row in rows),
            r"\bottomrule",
            r"\end{tabular}",
            *([r"\par\smallskip\raggedright\footnotesize"] if notes else []),
            *(rf"{_escaped(note)}\par" for note in notes),
            "\\end{table}\n",
        ]
    )


def _header(columns: list[_LatexColumn]) -> list[str]:
    lower = _line([_stacked(each.heading, each.width, "r" if each.is_number else "l") for each in columns])
    if not any(each.group for each in columns):
        return [lower]
    spans, rules, first = [], "", 1
    for heading, members in ((key, list(each)) for key, each in groupby(columns, lambda each: each.group)):
        spans.append(
            rf"\multicolumn{{{len(members)}}}{{c}}{{{_stacked(heading, _width(members) - _GAP, 'c')}}}"
        )
        rules += rf"\cmidrule(lr){{{first}-{first + len(members) - 1}}}" * bool(heading)
        first += len(members)
    return [_line(spans), rules, lower]


def _stacked(heading: str, width: float, side: str) -> str:
    """A heading wraps rather than widen its column."""
    lines = textwrap.wrap(heading, math.ceil(width / 1.05), break_long_words=False, break_on_hyphens=False)
    joined = r"\strut\\[-3pt]".join(map(_escaped, lines))
    return rf"\shortstack[{side}]{{{joined}}}" if len(lines) > 1 else joined


def _cell(column: _LatexColumn, row: int) -> str:
    text = column.cells[row]
    if column.is_number:
        return _escaped(text).replace("-", "$-$") if re.match(r"-\d", text) else _escaped(text)
    return rf"\raggedright {_escaped(text, column.width)}" if column.wraps else _escaped(text)


def _line(cells: Sequence[str]) -> str:
    # In a ragged cell, `\\` ends a line of the cell.
    return " & ".join(cells) + (r" \tabularnewline" if r"\raggedright" in cells[-1] else r" \\")


def _escaped(text: str, width: float = _WIDEST_TEXT) -> str:
    def word(found: str) -> str:
        # A word that is wider than its column, such as an address, may break after every few letters.
        runs = re.findall(".{1,4}", found) if len(found) > width else [found]
        return r"\allowbreak{}".join(map(_letters, runs))

    return " ".join(map(word, unicodedata.normalize("NFC", text).split()))


def _length(text: str) -> int:
    """Beyond Latin and Greek, a character is likely to be printed as its code point."""
    return sum(9 if ord(each) > 0x3FF and unicodedata.category(each)[0] == "L" else 1 for each in text)


def _letters(text: str) -> str:
    return "".join(map(_letter, text)).replace("--", "-{}-")


@cache
def _letter(letter: str) -> str:
    """A character that the document's fonts lack is printed as its code point, as in U+6771."""
    from pylatexenc.latexencode import unicode_to_latex

    if letter in _OWN_ESCAPES:
        return _OWN_ESCAPES[letter]
    code_point = rf"{{[}}U+{ord(letter):04X}]\allowbreak{{}}"
    if letter in _NOT_ENCODED:
        return code_point
    latex = unicode_to_latex(letter, unknown_char_policy="ignore", unknown_char_warning=False)
    if _NEEDS_T1.search(latex):
        return rf"{{\fontencoding{{T1}}\selectfont{latex}}}"
    # Beyond Latin letters and common punctuation, a command may come from a package that is not loaded.
    commands = set(re.findall(r"\\[A-Za-z]{2,}", latex)) - {r"\ensuremath"}
    for command in sorted(commands) if ord(letter) > 0xFF and letter not in "–—‘’“”…" else ():
        latex = rf"\ifdefined{command}{latex}\else{code_point}\fi{{}}"
    return latex or code_point
