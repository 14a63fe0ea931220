"""ARFF, read by Weka itself."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from jpype import JClass

from wres.core.errors import InputError
from wres.core.text import read_text
from wres.learning.dataset.reading import FileColumns
from wres.learning.dataset.table import Attribute, Table
from wres.learning.dataset.writing import described_origin, described_pages
from wres.learning.weka.jvm import WekaError, start_jvm, weka_errors

# By Weka's words for the fault.
_CURES = {
    "keyword @relation expected": "Begin with @relation NAME, and start each comment with %",
    "nominal value not declared": "Add it to the @attribute line, or quote it if it has spaces",
    "number expected": "Write numbers as 1234.5, and part values by commas, not semicolons",
    "premature end of": "Give each attribute a value, or ? for a missing one, and close each quote",
    "end of line expected": "Give each attribute one value, and quote those with spaces or commas",
}
_CELL = re.compile(r"""(?:^|,)((?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^,])*)""")


def parse_arff(text: str) -> FileColumns:
    start_jvm()
    try:
        return _parsed(text)
    except WekaError:
        return _parsed(_out_of_spreadsheet(text))


def read_arff(
    path: Path,
    class_name: str | None = None,
    parse: Callable[[str], FileColumns] = parse_arff,
    *,
    is_test: bool = False,
) -> Table:
    text = read_text(path).rstrip("\x1a")
    if "@data" not in text.lower():
        raise InputError(f"{path}: not ARFF: it has no @data. Weka's CSVLoader turns CSV into ARFF.")
    try:
        table = parse(text).table(path, class_name, described_pages(text), is_test=is_test)
    except WekaError as error:
        cure = next((cure for words, cure in _CURES.items() if words in str(error)), "Correct the file")
        cause = str(error).partition("Exception: ")[2] or str(error)
        raise InputError(f"{path}: Weka cannot read it: {cause.rstrip('.')}. {cure}.") from None
    return replace(table, origin=table.origin or described_origin(text, len(table)))


def _parsed(text: str) -> FileColumns:
    with weka_errors():
        file = JClass("wres.ArffFile")(text)
    attributes = tuple(
        Attribute(name, listed(values), declaration, listed(texts))
        for name, values, declaration, texts in zip(
            file.names, file.values, file.declarations, file.texts, strict=True
        )
    )
    return FileColumns(attributes, np.array(file.cells).reshape(-1, len(attributes)), np.array(file.weights))


def listed(strings: Any) -> tuple[str, ...] | None:
    return None if strings is None else tuple(strings)


def _out_of_spreadsheet(text: str) -> str:
    """A spreadsheet pads lines, quotes those of the header, and leaves a missing value's cell empty."""
    lines, width = [], 0
    for line in re.split(r"\r\n|\r|\n", text):
        bare = line.rstrip(",;\t ")
        if quoted := re.fullmatch(r'"([@%].*)"', bare):
            bare = quoted[1].replace('""', '"')
        width += bare.lower().startswith("@attribute")
        if bare[:1] not in "@%{":
            cells = _CELL.findall(line)
            bare = ",".join([*(cell.strip() or "?" for cell in cells[:width]), *cells[width:]])
        lines.append(bare)
    return "\n".join(lines)
