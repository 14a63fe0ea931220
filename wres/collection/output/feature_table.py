"""A table of features, as ARFF or CSV."""

from pathlib import Path

from wres.core.destination import choose_format, is_standard_output, text_output
from wres.learning.dataset.table import Table
from wres.learning.dataset.writing import arff_lines, write_arff, write_csv


def table_format(asked: str | None, out: Path | None) -> str:
    is_arff = out is None or is_standard_output(out) or out.name.lower().endswith(".arff.gz")
    return choose_format(asked or ("arff" if is_arff else None), out, ("arff", "csv"))


def write_feature_table(table: Table, format: str, out: Path | None) -> None:
    if format == "arff" and out is not None and not is_standard_output(out):
        write_arff(table, out)
        return
    with text_output(out) as stream:
        if format == "arff":
            stream.writelines(f"{line}\n" for line in arff_lines(table))
        else:
            # Without a byte order mark, spreadsheets misread a UTF-8 file.
            stream.write("" if is_standard_output(out) else "\ufeff")
            write_csv(table, stream)
