"""What Wres returns for a page. `as_json` gives the line that `wres extract` writes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from wres.core.errors import SetupError, WresError
from wres.extraction.results.rows import ItemColumns
from wres.page.values.field import Field

if TYPE_CHECKING:
    from pandas import DataFrame

# What a result is known to lack:
# next-page: the rest of the main list, because a further page or load failed or came without the list.
# more-items: the rest of the main list, because a limit was reached, such as --follow or --limit.
# more-rankings: further lists, because the page has more than Wres returns.
# details: the fields of the items that have an `error`, because their detail pages failed.
Missing = Literal["next-page", "more-items", "more-rankings", "details"]
# These end a command with exit status 1. A limit does not.
FAILURES: frozenset[Missing] = frozenset({"next-page", "details"})


@dataclass(frozen=True)
class Failure:
    # A stable word, such as `not-found` or `timeout`.
    kind: str
    message: str

    @classmethod
    def of(cls, error: WresError) -> "Failure":
        return cls(error.kind, str(error))


@dataclass(frozen=True)
class Item:
    # From 1, in the order that a reader sees.
    position: int
    xpath: str
    text: str
    title: str | None = None
    description: str | None = None
    thumbnail: str | None = None
    url: str | None = None
    fields: Mapping[str, Field] = field(default_factory=dict)
    # The address that it was read from, which tells the pages of a followed ranking apart.
    page: str | None = None
    # Why its detail page could not be read.
    error: Failure | None = None

    def as_json(self) -> dict[str, Any]:
        item = vars(self) | {"fields": {name: each.as_json() for name, each in self.fields.items()}}
        error = item.pop("error")
        return item | {"error": dict(vars(error))} if error else item


@dataclass(frozen=True)
class Ranking:
    title: str | None
    # table, list, simple-list, grid or tiling.
    type: str | None
    confidence: float
    xpath: str
    items: tuple[Item, ...]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"items": [item.as_json() for item in self.items]}

    def to_pandas(self) -> "DataFrame":
        """One row an item."""
        return to_pandas([Extraction("", rankings=(self,))]).drop(columns=["source", "ranking"])


@dataclass(frozen=True)
class Extraction:
    """The rankings of one source, best first. In a batch, a source that cannot be read has an `error`."""

    source: str
    url: str = ""
    title: str = ""
    rankings: tuple[Ranking, ...] = ()
    error: Failure | None = None
    # Sentences for people. Code reads `incomplete` and `missing`.
    notes: tuple[str, ...] = ()
    # ISO 8601. None for a saved page.
    fetched_at: str | None = None
    missing: tuple[Missing, ...] = ()

    @property
    def incomplete(self) -> bool:
        """Whether Wres knows that it missed something. `missing` says what."""
        return bool(self.missing)

    @property
    def items(self) -> tuple[Item, ...]:
        """The items of the best ranking; none where the page has no ranking."""
        return self.rankings[0].items if self.rankings else ()

    def as_json(self) -> dict[str, Any]:
        if self.error:
            return {"source": self.source, "error": dict(vars(self.error))}
        page = {"source": self.source, "url": self.url, "title": self.title, "fetchedAt": self.fetched_at}
        line: dict[str, Any] = page | {"rankings": [ranking.as_json() for ranking in self.rankings]}
        if self.missing:
            line |= {"incomplete": True, "missing": list(self.missing)}
        return line | {"notes": list(self.notes)} if self.notes else line

    def to_pandas(self) -> "DataFrame":
        """One row an item of any ranking, with the columns of the CSV output."""
        return to_pandas([self])


def to_pandas(extractions: Iterable[Extraction]) -> "DataFrame":
    """One row an item of any of the pages, with the columns of the CSV output."""
    try:
        import pandas
    except ImportError:
        raise SetupError("to_pandas needs pandas. Run `pip install pandas`.") from None
    lines = [extraction.as_json() for extraction in extractions]
    columns = ItemColumns()
    for line in lines:
        columns.learn(line)
    return pandas.DataFrame([row for line in lines for row in columns.rows(line)], columns=columns.names)
