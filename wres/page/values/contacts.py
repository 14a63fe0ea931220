"""E-mail addresses and telephone numbers."""

import re
from collections.abc import Sequence

from wres.page.values.conventions import Conventions
from wres.page.values.field import Field

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@(?:[\w-]{1,63}\.)+[^\W\d_]{2,}")
_DIGITS = r"\+?\(?\d(?:[ ./()–-]{0,3}\d)"
PHONE = re.compile(
    # A number ends where a second one starts: after a slash, or in the same form as the first.
    rf"(?<![\w.,])(?:{_DIGITS}{{6,14}}?(?= ?/ ?{_DIGITS}{{6}}| \(\d{{2,4}}\)[ -]?\d{{3}})"
    r"|(?:\(?\d{3}\)?[ .-]?)?\d{3}[.-]\d{4}(?= \d{3}[.-]\d{3})"
    rf"|(?P<start>0\d\d)(?:[ ./-]?\d){{5,9}}(?= (?P=start)(?:[ ./-]?\d){{5}})"
    rf"|{_DIGITS}{{6,14}}(?!\d))"
)


def read_emails(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    return [Field(text, found[0]) if (found := EMAIL.search(text)) else None for text in texts]


def read_phones(texts: Sequence[str], conventions: Conventions) -> list[Field | None]:
    """The digits to dial, as text: a leading zero or plus counts."""
    return [
        Field(text, re.sub(r"(?<=\d) ?\(0\)|[^\d+]", "", found[0])) if (found := PHONE.search(text)) else None
        for text in texts
    ]
