"""What Wres returns for a page. `as_json` gives the line that `wres extract` writes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from html import escape
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from wres.core.errors import SetupError, WresError
from wres.core.escaping import printable
from wres.extraction.results.rows import (
    FIXED_COLUMNS,
    ITEM_COLUMNS,
    Getter,
    ItemColumns,
    Layout,
    Line,
    RecipeColumn,
    as_date,
)
from wres.page.values.field import Field

if TYPE_CHECKING:
    from pandas import DataFrame

# What a result is known to lack:
# next-page: the rest of the main list, because a page or a request for it failed or came without it.
# more-items: the rest of the main list, because a limit was reached, such as --follow or --limit.
# more-rankings: further lists, because the page has more than Wres returns.
# details: the fields of the items that have an `error`, because their detail pages failed.
Missing = Literal["next-page", "more-items", "more-rankings", "details"]
# These end a command with exit status 1. A limit does not.
FAILURES: frozenset[Missing] = frozenset({"next-page", "details"})
# As --columns takes them: "title,price=Cost", or a list of such.
Columns = str | Iterable[str]
_SHORT_TEXT = 80
_ROWS_IN_NOTEBOOK = 20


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
    # Its detail page was read.
    has_details: bool = False

    def as_json(self) -> dict[str, Any]:
        item = vars(self) | {"fields": {name: each.as_json() for name, each in self.fields.items()}}
        error = item.pop("error")
        if item.pop("has_details"):
            item["hasDetails"] = True
        return item | {"error": dict(vars(error))} if error else item


@dataclass(frozen=True, repr=False)
class Ranking:
    title: str | None
    # table, list, simple-list, grid or tiling.
    type: str | None
    confidence: float
    xpath: str
    items: tuple[Item, ...]
    # The page's headers over `title`, `description` and `thumbnail`. A field carries its own.
    labels: Mapping[str, str] = field(default_factory=dict, compare=False)

    def as_json(self, *, for_table: bool = False) -> dict[str, Any]:
        ranking = vars(self) | {"items": [item.as_json() for item in self.items]}
        if not for_table:
            del ranking["labels"]
        return ranking

    def to_pandas(self, columns: Columns = (), *, text: bool = False) -> "DataFrame":
        """One row per item."""
        return _data_frame([self._as_line()], Layout(_listed(columns), texts=text), ITEM_COLUMNS)

    def _as_line(self) -> Line:
        return {"rankings": [self.as_json(for_table=True)]}

    def __repr__(self) -> str:
        name = f" {_short(self.title)!r}" if self.title else ""
        return f"<Ranking{name}: {self.type}, {len(self.items)} items, confidence {self.confidence:.2f}>"

    def _repr_html_(self) -> str:
        """What a notebook shows. Page text is escaped, and nothing is fetched."""
        line, columns = self._as_line(), ItemColumns(fixed=ITEM_COLUMNS)
        columns.learn(line)
        rows = [_html_row("td", row) for row in islice(columns.rows(line), _ROWS_IN_NOTEBOOK)]
        table = f"<thead>{_html_row('th', columns.names)}</thead><tbody>{''.join(rows)}</tbody>"
        rest = f"<p>The first {len(rows)} items are shown.</p>" if len(rows) < len(self.items) else ""
        # The class keeps Jupyter from reading the text between two dollar signs as a formula.
        return f'<p>{escape(repr(self)[1:-1])}</p><table class="tex2jax_ignore">{table}</table>{rest}'


@dataclass(frozen=True, repr=False)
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
    # Those of the recipe that it was extracted with. They are not part of the JSON.
    recipe_columns: tuple[RecipeColumn, ...] = field(default=(), compare=False)
    # A request of the page's own scripts that failed. It may have been for items, or for something else.
    failed_request: str | None = None
    # The main list goes on, on a page that was not read.
    has_next_page: bool = False

    @property
    def incomplete(self) -> bool:
        """Whether Wres knows that it missed something. `missing` says what."""
        return bool(self.missing)

    @property
    def items(self) -> tuple[Item, ...]:
        """The items of the main list; none where the page has no ranking."""
        return self.rankings[0].items if self.rankings else ()

    def lacking(self, missing: Missing, note: str) -> "Extraction":
        """A copy that is marked as incomplete."""
        kinds = tuple(dict.fromkeys((*self.missing, missing)))
        return replace(self, missing=kinds, notes=(*self.notes, note))

    def as_json(self, *, for_table: bool = False) -> dict[str, Any]:
        """`for_table` adds each ranking's `labels`, which head columns."""
        if self.error:
            return {"source": self.source, "error": dict(vars(self.error))}
        page = {"source": self.source, "url": self.url, "title": self.title, "fetchedAt": self.fetched_at}
        rankings = [ranking.as_json(for_table=for_table) for ranking in self.rankings]
        line: dict[str, Any] = page | {"rankings": rankings}
        if self.has_next_page:
            line["hasNextPage"] = True
        if self.missing:
            line |= {"incomplete": True, "missing": list(self.missing)}
        return line | {"notes": list(self.notes)} if self.notes else line

    def to_pandas(
        self, columns: Columns = (), *, all_rankings: bool = False, text: bool = False
    ) -> "DataFrame":
        """One row per item of the main list, with the columns of the CSV output."""
        return to_pandas([self], columns, all_rankings=all_rankings, text=text)

    def __repr__(self) -> str:
        if self.error:
            return f"<Extraction {_short(self.source)!r}: failed ({self.error.kind})>"
        facts = [f"{len(self.items)} items" if self.rankings else "no ranking"]
        if len(self.rankings) > 1:
            facts.append(f"in the first of {len(self.rankings)} rankings")
        return f"<Extraction {_short(self.source)!r}: {' '.join(facts)}{', incomplete' * self.incomplete}>"

    def _repr_html_(self) -> str:
        remarks = [repr(self)[1:-1], *([self.error.message] if self.error else self.notes)]
        table = self.rankings[0]._repr_html_() if self.rankings else ""
        return "".join(f"<p>{escape(remark)}</p>" for remark in remarks) + table


def to_pandas(
    extractions: Iterable[Extraction],
    columns: Columns = (),
    *,
    all_rankings: bool = False,
    text: bool = False,
) -> "DataFrame":
    """One row per item of each page's main list. The arguments are the options of the same names."""
    extractions = list(extractions)
    kept = list(dict.fromkeys(column for each in extractions for column in each.recipe_columns))
    layout = Layout(_listed(columns), texts=text, all_rankings=all_rankings, recipe_columns=kept)
    return _data_frame([each.as_json(for_table=True) for each in extractions], layout, FIXED_COLUMNS)


def _data_frame(lines: list[Line], layout: Layout, fixed: Mapping[str, Getter]) -> "DataFrame":
    try:
        import pandas
    except ImportError:
        raise SetupError("to_pandas needs pandas. Run `pip install pandas`.") from None
    layout.check("csv")
    columns = ItemColumns(layout, fixed)
    for line in lines:
        columns.learn(line)
    frame = pandas.DataFrame([row for line in lines for row in columns.rows(line)], columns=columns.names)
    for heading, column in columns.shown.items():
        # A column becomes dates only as a whole, so that no value is lost.
        values = frame[heading].dropna()
        if column.may_hold_dates and len(values) and all(isinstance(v, str) and as_date(v) for v in values):
            frame[heading] = pandas.to_datetime(frame[heading], format="ISO8601", utc=_have_zones(values))
    return frame


def _have_zones(moments: Iterable[str]) -> bool:
    return any(datetime.fromisoformat(moment).tzinfo for moment in moments)


def _listed(columns: Columns) -> list[str]:
    return [columns] if isinstance(columns, str) else list(columns)


def _short(text: str) -> str:
    return printable(text if len(text) <= _SHORT_TEXT else f"{text[: _SHORT_TEXT - 1]}…")


def _html_row(tag: str, cells: Iterable[object]) -> str:
    texts = (escape(_short("" if cell is None else str(cell))) for cell in cells)
    return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"
