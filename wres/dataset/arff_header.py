"""The attributes that an ARFF file declares, and what each makes of a value."""

import math
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime

from wres.dataset.arff_syntax import ArffFault, unquote

_NUMERIC = ("numeric", "real", "integer")
_DATE_PARTS = {"yyyy": "%Y", "yy": "%y", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"} | {
    "HH": "%H",
    "mm": "%M",
    "ss": "%S",
    "SSS": "%f",
    "Z": "%z",
}


@dataclass
class Declared:
    name: str
    # numeric, nominal, string or date
    kind: str
    # A nominal attribute's list, or the strings that a string attribute has met, with their indices.
    values: dict[str, int] = field(default_factory=dict)
    date_format: str = ""

    def number(self, token: str) -> float:
        """A value as a table stores it."""
        if token == "?":
            return math.nan
        text = unquote(token)
        if self.kind == "string":
            return self.values.setdefault(text, len(self.values))
        try:
            if self.kind == "date":
                moment = datetime.strptime(text, self.date_format)
                return 1000 * moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
            return self.values[text] if self.kind == "nominal" else float(text)
        except KeyError:
            raise ArffFault(
                f"{text!r} is not a value of {self.name!r}. Add it to the @attribute line"
            ) from None
        except ValueError:
            wanted = "a date in its declared format" if self.kind == "date" else "a number such as 1234.5"
            raise ArffFault(f"{self.name!r} has {text!r}. Write {wanted}, or ? for a missing value") from None


def declaration(words: list[str]) -> Declared:
    """`words` follow `@attribute`."""
    if len(words) < 2:
        raise ArffFault("an attribute lacks its name or type. Write `@attribute NAME numeric`")
    name, kind = unquote(words[0]), words[1].lower()
    if kind == "{":
        if "}" not in words:
            raise ArffFault(f"the values of {name!r} lack their closing brace. Add it on the same line")
        listed = list(map(unquote, words[2 : words.index("}")]))
        if len(set(listed)) < len(listed):
            raise ArffFault(
                f"{name!r} lists a value twice. Put values with spaces in quotes, and list each once"
            )
        return Declared(name, "nominal", {value: index for index, value in enumerate(listed)})
    if kind == "date":
        pattern = unquote(words[2]) if len(words) > 2 else "yyyy-MM-dd'T'HH:mm:ss"
        return Declared(name, "date", date_format=_date_format(pattern))
    if kind in (*_NUMERIC, "string"):
        return Declared(name, "string" if kind == "string" else "numeric")
    raise ArffFault(
        f"{name!r} has the type {words[1]!r}. Use numeric, string, date or a {{list}}; "
        "quote a name with spaces"
    )


def _date_format(pattern: str) -> str:
    """Java's SimpleDateFormat as strptime's."""

    def part(found: re.Match[str]) -> str:
        if found[0][0] == "'":
            return found[0][1:-1]
        if found[0] not in _DATE_PARTS:
            raise ArffFault(f"the date format {pattern!r} is not supported. Use yyyy-MM-dd HH:mm:ss")
        return _DATE_PARTS[found[0]]

    return re.sub(r"'[^']*'|([A-Za-z])\1*", part, pattern)
