"""A report's files: one HTML page that needs no other, Markdown, and each table as CSV and LaTeX."""

import base64
import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from wres.core.files import write_atomically
from wres.experiment.report_document import Block, Cell, Document, Folded, Grid, Number, Plot
from wres.output.escaping import csv_text, printable

# The names of the files that the last report wrote, so that none of its tables outlives it.
_WRITTEN = ".report-files"
_MARKDOWN_SIGN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^#")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "–": "--"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
)


def write_document(document: Document, folder: Path) -> None:
    contents = {"report.html": as_html(document), "report.md": as_markdown(document)}
    contents |= {f"{grid.name}.csv": as_csv(grid) for grid in document.data}
    for block in document.blocks():
        if isinstance(block, Grid) and block.name:
            contents |= {f"{block.name}.csv": as_csv(block), f"{block.name}.tex": as_latex(block)}
        elif isinstance(block, Plot):
            contents[f"{block.name}.svg"] = block.svg
    listing = folder / _WRITTEN
    earlier = listing.read_text(errors="replace").split() if listing.is_file() else []
    for name, content in contents.items():
        write_atomically(folder / name, content)
    for path in folder.iterdir():
        if path.name in earlier and path.name not in contents:
            path.unlink()
    write_atomically(listing, "\n".join(contents))


def _text(cell: Cell) -> str:
    return cell.text if isinstance(cell, Number) else printable(cell)


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["base64"] = lambda text: base64.b64encode(text.encode()).decode()
    return environment.from_string(files("wres.experiment").joinpath("report.html.j2").read_text("utf-8"))


def as_html(document: Document) -> str:
    return _template().render(document=document, sections=[s for s in document.sections if s.blocks])


def as_markdown(document: Document) -> str:
    parts = [f"# {_markdown(document.title)}", f"**{_markdown(document.headline)}**"]
    parts += [f"> {_markdown(note)}" for note in document.notes]
    for section in document.sections:
        if section.blocks:
            parts += [f"## {_markdown(section.title)}", *_markdown_blocks(section.blocks)]
    return "\n\n".join(parts) + "\n"


def _markdown(cell: Cell) -> str:
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", _text(cell))


def _markdown_blocks(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, str):
            yield _markdown(block)
        elif isinstance(block, Folded):
            yield f"### {_markdown(block.summary)}"
            yield from _markdown_blocks(block.blocks)
        elif isinstance(block, Plot):
            yield f"![{_markdown(block.caption)}]({block.name}.svg)"
        elif isinstance(block, Grid):
            yield _markdown(block.caption)
            yield _markdown_table(block)


def _markdown_table(grid: Grid) -> str:
    header, *rows = [[_markdown(cell) for cell in row] for row in [grid.columns, *grid.rows]]
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    layout = list(zip(widths, grid.numeric, strict=True))
    rule = ["-" * (width - 1) + (":" if right else "-") for width, right in layout]

    def line(row: list[str]) -> str:
        cells = (
            f"{text:{'>' if right else '<'}{width}}" for text, (width, right) in zip(row, layout, strict=True)
        )
        return f"| {' | '.join(cells)} |"

    return "\n".join(map(line, [header, rule, *rows]))


def as_csv(grid: Grid) -> str:
    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            return csv_text(cell)
        return "" if cell.value is None else f"{cell.value:.12g}"

    text = io.StringIO()
    csv.writer(text).writerows(map(written, row) for row in [grid.columns, *grid.rows])
    return text.getvalue()


def as_latex(grid: Grid) -> str:
    """Needs no package."""

    def escaped(cell: Cell) -> str:
        return _text(cell).translate(_LATEX)

    def line(cells: Sequence[str]) -> str:
        return " & ".join(cells) + r" \\"

    headings = [rf"\multicolumn{{{len(g.columns)}}}{{c}}{{{escaped(g.heading)}}}" for g in grid.groups]
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{escaped(grid.caption)}}}",
        rf"\begin{{tabular}}{{{''.join('r' if right else 'l' for right in grid.numeric)}}}",
        r"\hline",
        *([line(headings)] if grid.is_grouped else []),
        line([escaped(name) for group in grid.groups for name in group.columns]),
        r"\hline",
        *(line([escaped(cell) for cell in row]) for row in grid.rows),
        r"\hline",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
