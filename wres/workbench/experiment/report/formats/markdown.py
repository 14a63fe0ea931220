"""A report as Markdown."""

import re
from collections.abc import Iterator, Sequence

from wres.workbench.experiment.report.document import (
    Block,
    Cell,
    Document,
    Folded,
    Listing,
    Plot,
    ReportTable,
    shown,
)

_SIGN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^#")


def as_markdown(document: Document) -> str:
    parts = [f"# {_escaped(document.title)}", f"**{_escaped(document.headline)}**"]
    parts += map(_escaped, document.findings[1:])
    for section in document.shown_sections:
        parts += [f"## {_escaped(section.title)}", *_blocks(section.blocks)]
    return "\n\n".join(parts) + "\n"


def _escaped(cell: Cell) -> str:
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
