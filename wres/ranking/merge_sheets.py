"""The rows of a CSV file or a workbook, as spreadsheets save them."""

import codecs
import csv
import gzip
import io
import re
import zipfile
import zlib

from wres.core.errors import InputError

DELIMITERS = ",;\t|"
# The apostrophe with which Wres keeps a text from becoming a formula.
_GUARD = re.compile(r"^'(?=\s*[=+\-@＝＋－＠])")


def decode(content: bytes, source: str) -> str | bytes:
    """Text, unless it is a workbook."""
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.decompress(content)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{source}: broken gzip ({error}). Copy the file again.") from None
    if content.startswith(b"PK\x03\x04"):
        return content
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")
    # Excel's plain CSV. A run of such letters is no Western word but another script, in an unknown encoding.
    if re.search("[^\x00-\x7f]{4}|\ufffd", text):
        raise InputError(f"{source}: its encoding is neither UTF-8 nor Western. Save it as UTF-8.")
    return text


def sheet_rows(content: str | bytes, source: str) -> list[list[str]]:
    if isinstance(content, bytes):
        return _workbook_rows(content, source)
    header = re.search(r"""(?im)(?:^|[,;\t|])[ "']*(?:title|name)[ "':]*(?:[,;\t|]|\r|$)""", content)
    delimiter = max(DELIMITERS, key=(header[0] if header else "").count)
    if header and delimiter not in header[0]:
        # One column, in which a comma is part of a title.
        delimiter = "\x1f"
    reader = csv.reader(io.StringIO(content, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return [[_GUARD.sub("", cell) for cell in row] for row in reader]
    except csv.Error as error:
        raise InputError(f"{source}: broken CSV at line {reader.line_num} ({error}). Correct it.") from None


def _workbook_rows(content: bytes, source: str) -> list[list[str]]:
    from openpyxl import load_workbook

    try:
        sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        filled = (rows for sheet in sheets if (rows := list(sheet.iter_rows(values_only=True))))
        return [["" if cell is None else str(cell) for cell in row] for row in next(filled, [])]
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, OSError, SyntaxError) as error:
        raise InputError(f"{source}: not a whole xlsx workbook ({error}). Save it again.") from None
