"""Text that stays text when a spreadsheet opens it."""

import re

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)*")


def as_text(cell: str) -> str:
    """An apostrophe before what a spreadsheet would run as a formula."""
    is_formula = cell.lstrip()[:1] in ("=", "+", "-", "@") or cell[:1] in ("\t", "\r")
    return f"'{cell}" if is_formula and not _NUMBER.fullmatch(cell) else cell
