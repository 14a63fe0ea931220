"""A report as files (HTML, Markdown, CSV and LaTeX) and as text for the terminal."""

import base64
import csv
import io
import logging
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template
from rich.text import Text

from wres.core.escaping import cell_text, csv_text, printable
from wres.core.files import write_atomically
from wres.workbench.experiment.report.document import (
    Block,
    Document,
    Folded,
    Listing,
    Plot,
    ReportCell,
    ReportTable,
    shown,
)
from wres.workbench.experiment.report.latex import as_latex
from wres.workbench.experiment.results import Result

# The names of the files that the last report wrote, so that none of its tables outlives it.
_WRITTEN = ".report-files"


def write_document(document: Document, folder: Path) -> None:
    contents = {"report.html": as_html(document), "report.md": as_markdown(document)}
    contents |= {f"{name}.csv": as_csv(table) for name, table in document.tables().items()}
    for block in document.blocks():
        if isinstance(block, ReportTable) and block.name:
            contents[f"{block.name}.tex"] = as_latex(block)
        elif isinstance(block, Plot):
            contents[f"{block.name}.svg"] = block.svg
        elif isinstance(block, Listing):
            contents[f"{block.name}.txt"] = cell_text(block.text)
    listing = folder / _WRITTEN
    earlier = set(listing.read_text("utf-8", "replace").split() if listing.is_file() else ())
    for name in [name for name in contents if name not in earlier and (folder / name).exists()]:
        # Such as the dataset itself, where it is called labels.csv.
        if not name.startswith("report."):
            warn_of_own_file(folder / name)
            del contents[name]
    # First, so that what a killed run leaves is known as a report's.
    write_atomically(listing, "\n".join(sorted(earlier | contents.keys())))
    for name, content in contents.items():
        write_atomically(folder / name, content)
    for path in [*folder.glob("*"), *folder.glob("models/*")]:
        if path.relative_to(folder).as_posix() in earlier - contents.keys():
            path.unlink()
    write_atomically(listing, "\n".join(contents))


@cache
def warn_of_own_file(path: Path) -> None:
    logging.getLogger("wres").warning(
        printable(
            f"warning: {path} is not from a report, so it is not replaced. Give --out a separate folder."
        )
    )


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {"shown": shown, "lines": lambda text: cell_text(text).splitlines()}
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["base64"] = lambda text: base64.b64encode(text.encode()).decode()
    return environment.from_string(
        files("wres.workbench.experiment.report").joinpath("report.html.j2").read_text("utf-8")
    )


def as_html(document: Document) -> str:
    return _template().render(document=document, sections=document.shown_sections)


def as_csv(table: ReportTable) -> str:
    def written(value: str | float | None) -> str:
        return csv_text(value) if isinstance(value, str) else "" if value is None else f"{value:.12g}"

    headings, rows = table.records()
    text = io.StringIO()
    csv.writer(text).writerows([map(written, headings), *(map(written, row) for row in rows)])
    return text.getvalue()


_SIGN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^#")


def as_markdown(document: Document) -> str:
    parts = [f"# {_escaped(document.title)}", f"**{_escaped(document.headline)}**"]
    parts += map(_escaped, document.opening)
    for section in document.shown_sections:
        parts += [f"## {_escaped(section.title)}", *_blocks(section.blocks)]
    return "\n\n".join(parts) + "\n"


def _escaped(cell: ReportCell) -> str:
    return _SIGN.sub(r"\\\g<0>", shown(cell))


def _blocks(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, str):
            yield _escaped(block)
        elif isinstance(block, Folded):
            yield f"### {_escaped(block.summary)}"
            yield from _blocks(block.blocks)
        elif isinstance(block, Plot):
            yield f"![{_escaped(block.caption)}]({block.name}.svg)"
        elif isinstance(block, Listing):
            yield f"{_escaped(block.caption)} [The text]({block.name}.txt)"
        elif isinstance(block, ReportTable):
            yield from (_escaped(block.title), _table(block), *map(_escaped, block.all_notes))


def _table(table: ReportTable) -> str:
    header, *rows = [[_escaped(cell) for cell in row] for row in [table.columns, *table.rows]]
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    layout = list(zip(widths, table.numeric, strict=True))
    rule = ["-" * (width - 1) + (":" if right else "-") for width, right in layout]

    def line(row: list[str]) -> str:
        cells = (
            f"{text:{'>' if right else '<'}{width}}" for text, (width, right) in zip(row, layout, strict=True)
        )
        return f"| {' | '.join(cells)} |"

    return "\n".join(map(line, [header, rule, *rows]))


def result_line(result: Result) -> Text:
    subject = ", ".join(filter(None, [result.dataset, result.feature_set, result.validation, result.variant]))
    subject += f", one setting of {result.setting_of}" * bool(result.setting_of)
    line = Text(printable(f"{result.classifier:<21} "))
    if result.status in ("failed", "timeout"):
        return line.append(printable(f"{result.status} ({subject}): {result.reason}"), style="red")
    if not result.confusions:
        return line.append("predicted, with no classes to score").append(
            printable(f"  {subject}"), style="dim"
        )
    if interval := result.precision_interval:
        folds = f"{result.folds_done} of {result.folds_planned} folds"
        subject = f"partial, {folds}, plain precision {interval[0]:.3f} to {interval[1]:.3f}; {subject}"
    figures = (
        f"precision {result.precision:.3f} plain, {result.weighted_precision:.3f} weighted  "
        f"{result.percent_correct:6.2f}% correct  macro F1 {result.macro_f1:.3f}"
    )
    return line.append(figures).append(printable(f"  {subject}"), style="dim")


def closing_lines(document: Document) -> list[str]:
    table = ["", *_table_lines(document.summary), ""] if document.summary else []
    return [*table, *document.findings, *filter(None, [document.basis])]


def _table_lines(table: ReportTable) -> Iterator[str]:
    rows = [
        [name for group in table.groups for name in group.columns],
        *(list(map(shown, row)) for row in table.rows),
    ]
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    spans = iter(widths)
    yield "".join(
        group.heading.ljust(sum(next(spans) for _ in group.columns)) for group in table.groups
    ).rstrip()
    yield from ("".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    yield from table.all_notes
