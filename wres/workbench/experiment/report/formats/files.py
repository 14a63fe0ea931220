"""A report's files: one HTML page that needs no other, Markdown, and each table as CSV and LaTeX."""

import base64
import csv
import io
import logging
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from wres.core.escaping import cell_text, csv_text, printable
from wres.core.files import write_atomically
from wres.workbench.experiment.report.document import (
    Document,
    Listing,
    Plot,
    ReportTable,
    shown,
)
from wres.workbench.experiment.report.formats.latex import as_latex
from wres.workbench.experiment.report.formats.markdown import as_markdown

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
        printable(f"warning: no report wrote {path}, so it stays as it is. Give --out a folder of its own.")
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
        files("wres.workbench.experiment.report.formats").joinpath("report.html.j2").read_text("utf-8")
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
