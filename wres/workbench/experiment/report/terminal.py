"""Results as the terminal shows them. Names and reasons stay plain text."""

from collections.abc import Iterator

from rich.text import Text

from wres.core.escaping import printable
from wres.workbench.experiment.report.document import Document, ReportTable, shown
from wres.workbench.experiment.results.classification import Result


def result_line(result: Result) -> Text:
    subject = ", ".join(filter(None, [result.dataset, result.feature_set, result.validation, result.variant]))
    line = Text(printable(f"{result.classifier:<21} "))
    if result.status in ("failed", "timeout"):
        return line.append(printable(f"{result.status} ({subject}): {result.reason}"), style="red")
    figures = (
        f"precision {result.precision:.3f} plain, {result.weighted_precision:.3f} weighted  "
        f"{result.percent_correct:6.2f}% correct  macro F1 {result.macro_f1:.3f}"
    )
    return line.append(figures).append(printable(f"  {subject}"), style="dim")


def closing_lines(document: Document) -> list[str]:
    return [*(["", *_table_lines(document.summary), ""] if document.summary else []), *document.findings]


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
