"""An overview of a page's candidate lists and their columns, short enough to read at a glance."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wres.core.escaping import printable
from wres.extraction.knowledge import Knowledge
from wres.extraction.reading import item_text, item_title, item_url, ranking_title
from wres.extraction.recipe.naming import items_of, named_columns
from wres.extraction.recipe.table import ItemTable
from wres.learning.model.model import Model
from wres.page.labels import LabelledRanking
from wres.page.page import Page

SAMPLES = 3
# In characters, of which about three make a token. Lists past this length get one line each.
USUAL_LENGTH = 4500
# The most characters for the samples of one column: in the first list, and in the others.
FIRST_WIDTH, OTHER_WIDTH = 96, 50


@dataclass(frozen=True)
class ColumnOverview:
    name: str
    type: str | None
    label: str | None
    # How many items have it.
    count: int
    samples: tuple[str, ...]
    # `extract` leaves it out. Renaming it adds it to a recipe.
    is_noise: bool = False

    def as_text(self, items: int, width: int) -> str:
        label = _quoted(self.label, 30) if self.label and self.label.lower() != self.name else None
        kind = self.type if self.type not in ("text", self.name) else None
        facts = ", ".join(filter(None, [label, kind, "noise" * self.is_noise]))
        name = f"{self.name} ({facts})" if facts else self.name
        return f"  {name} {self.count}/{items}: {_samples(self.samples, width)}"


@dataclass(frozen=True)
class ListOverview:
    # What `--ranking` takes.
    number: int
    title: str | None
    type: str | None
    confidence: float
    count: int
    columns: tuple[ColumnOverview, ...]
    # The text of its first item and of its last.
    ends: tuple[str, str]
    # The number of an earlier list that has some of the same text.
    overlaps: int | None = None

    @property
    def headline(self) -> str:
        facts = [f"{self.count} items", self.type, f"confidence {self.confidence:.2f}"]
        facts += [f"headed {_quoted(self.title, 50)}"] if self.title else []
        facts += [f"overlaps list {self.overlaps}"] if self.overlaps else []
        return f"List {self.number}: {', '.join(filter(None, facts))}"

    def as_text(self, width: int) -> str:
        columns = (column.as_text(self.count, width) for column in self.columns)
        return "\n".join([self.headline, *columns, f"  last item: {_quoted(self.ends[1], OTHER_WIDTH)}"])


@dataclass(frozen=True, repr=False)
class Overview:
    """`str()` gives the text that `wres inspect` prints."""

    source: str
    title: str
    lists: tuple[ListOverview, ...]

    def __repr__(self) -> str:
        blocks, is_cut = [f"{self.source} {_quoted(self.title, 80)}"], False
        for turn, each in enumerate(self.lists):
            whole = each.as_text(OTHER_WIDTH if turn else FIRST_WIDTH)
            if turn and each.overlaps == 1 and _columns_shown(each) <= _columns_shown(self.lists[0]):
                first, last = (_quoted(text, OTHER_WIDTH) for text in each.ends)
                whole = (
                    f"{each.headline}\n  only columns of list 1\n  first item: {first}\n  last item: {last}"
                )
            fits = not turn or sum(map(len, blocks)) + len(whole) <= USUAL_LENGTH
            blocks.append(
                whole if fits else f"{each.headline}\n  first item: {_quoted(each.ends[0], FIRST_WIDTH)}"
            )
            is_cut |= not fits
        if not self.lists:
            blocks.append("The page has no list.")
        if is_cut:
            blocks.append(
                "To see the columns of a shortened list, inspect it alone with its number as the ranking."
            )
        return "\n".join(printable(line) for line in "\n\n".join(blocks).split("\n"))


def _columns_shown(listed: ListOverview) -> set[tuple[str, str]]:
    """With a sample, since one name may stand for other values in another list."""
    return {(column.name, column.samples[0]) for column in listed.columns}


def _quoted(text: str, width: int) -> str:
    """As a JSON string, so that no text of the page can pass for a line of the overview."""
    if len(text := " ".join(text.split())) > width:
        is_address = text.startswith(("http:", "https:", "file:"))
        text = f"…{text[1 - min(width, 36) :]}" if is_address else f"{text[: width - 1]}…"
    return json.dumps(text, ensure_ascii=False)


def _samples(texts: Sequence[str], width: int) -> str:
    """The first, and those of the others that fit whole."""
    shown = [_quoted(texts[0], width)]
    for text in texts[1:]:
        if sum(map(len, shown)) + len(text) <= width:
            shown.append(_quoted(text, width))
    return ", ".join(shown)


def overview_of(
    source: str,
    page: Page,
    lists: Sequence[LabelledRanking],
    knowledge: Knowledge,
    model: Model,
    only: int | None,
) -> Overview:
    """Of all the numbered `lists`, or of `only` the one with that number."""
    spans = [
        (min(i.element for i in each.items), max(page.end[i.elements[-1]] for i in each.items))
        for each in lists
    ]
    shown = []
    for number, (ranking, (start, stop)) in enumerate(zip(lists, spans, strict=True), 1):
        if only in (None, number):
            earlier = (n for n, (a, b) in enumerate(spans[: number - 1], 1) if a < stop and start < b)
            shown.append(
                ListOverview(
                    number,
                    ranking_title(page, ranking),
                    ranking.type,
                    ranking.confidence,
                    len(ranking.items),
                    _columns(page, ranking, knowledge, model),
                    (item_text(page, ranking.items[0]), item_text(page, ranking.items[-1])),
                    next(earlier, None),
                )
            )
    return Overview(source, page.title, tuple(shown))


def _columns(
    page: Page, ranking: LabelledRanking, knowledge: Knowledge, model: Model
) -> tuple[ColumnOverview, ...]:
    items = items_of(page, ranking)
    columns = []
    for name, named in named_columns(ItemTable(page, items, knowledge), items, model).items():
        is_plain_title = name == "title" and named.cells and not named.cells.cells[0].is_piece
        values = [item_title(page, item) for item in items] if is_plain_title else named.values.values()
        columns.append(_column(name, values, named.column.type, named.column.label, named.is_noise))
    columns.append(_column("url", (item_url(page, item) for item in items)))
    return tuple(column for column in columns if column.count)


def _column(
    name: str,
    values: Iterable[str | None],
    kind: str | None = None,
    label: str | None = None,
    is_noise: bool = False,
) -> ColumnOverview:
    texts = list(filter(None, values))
    return ColumnOverview(name, kind, label, len(texts), tuple(dict.fromkeys(texts))[:SAMPLES], is_noise)
