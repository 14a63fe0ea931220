"""From the texts that a user gives to the list and the columns that hold them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from unicodedata import normalize
from urllib.parse import unquote, urljoin

import numpy as np
from rapidfuzz import fuzz, process

from wres.core.errors import InputError, UsageError
from wres.extraction import reading
from wres.extraction.ranking.finding import build_ranking
from wres.extraction.ranking.items import group_probabilities, list_scores, settle_items
from wres.extraction.ranking.survey import Survey
from wres.extraction.recipe.file import checked_name
from wres.extraction.recipe.table import ItemTable
from wres.extraction.table.aligned import AlignedItems
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.learning.model.model import Model
from wres.page.labels import LabelledItem, LabelledRanking
from wres.page.page import Indices, Page, per_page
from wres.page.structure.groups import Group, candidate_groups
from wres.page.values.words import tidy

Examples = Mapping[str, str | Iterable[str]]
MAX_EXAMPLE_LENGTH = 20_000
# Where an example is looked for if the page does not show it as text, in this order.
_ATTRIBUTES = (
    "href",
    "picture",
    "datetime",
    "content",
    "value",
    "title",
    "aria-label",
    "alt",
    "id",
    "name",
    "class",
)


def plain(text: str) -> str:
    """As a reader would type it: style sheets change the case, and white space does not show."""
    return re.sub(r"\s", "", normalize("NFKC", tidy(text)).casefold().translate(_QUOTES))


_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    text: str
    # The smallest elements that show it; those that show nothing else, if there are any.
    places: Indices
    exact: Indices
    # The attribute that holds it, or None for text.
    source: str | None = None


def located(page: Page, examples: Examples) -> list[Example]:
    given = [
        (checked_name(name), text)
        for name, texts in examples.items()
        for text in ([texts] if isinstance(texts, str) else texts)
    ]
    return [_located(page, name, text) for name, text in given]


@per_page
def _texts(page: Page) -> dict[int, str]:
    """What each element shows, or else says to those who cannot see it."""
    short = np.flatnonzero((page.text.length > 0) & (page.text.length < MAX_EXAMPLE_LENGTH)).tolist()
    spoken = {
        element: text
        for element in np.flatnonzero((page.text.length == 0) & (page.visibility > 0)).tolist()
        if (
            text := page.own_text[element]
            or next(filter(None, map(page.attributes[element].get, ("aria-label", "title", "alt"))), "")
        )
    }
    return spoken | {element: page.text[element] for element in short}


@per_page
def _plain_texts(page: Page) -> dict[int, str]:
    return {element: plain(text) for element, text in _texts(page).items()}


def _located(page: Page, name: str, text: str) -> Example:
    if not (wanted := plain(text)):
        raise UsageError(f"the text for {name} is empty. Give a value that the page shows.")
    in_text = (
        _smallest(page, name, text, _plain_texts(page), wanted) if name not in ("thumbnail", "url") else None
    )
    if in_text and len(in_text.exact):
        return in_text
    for source in {"thumbnail": ["picture"], "url": ["href"]}.get(name, _ATTRIBUTES):
        if found := _in_attribute(page, name, text.strip(), source, in_part=in_text is None):
            return found
    if in_text:
        return in_text
    choices = (
        page.attribute("picture" if name == "thumbnail" else "href")
        if name in ("thumbnail", "url")
        else _texts(page).values()
    )
    nearest = process.extractOne(text, list(filter(None, choices)), scorer=fuzz.ratio, processor=str.casefold)
    hint = f"The nearest text is {nearest[0][:200]!r}." if nearest else "The page shows nothing of its kind."
    raise InputError(f"{text!r}, given for {name}, is nowhere on the page. {hint}", kind="no-example")


def _smallest(page: Page, name: str, text: str, texts: Mapping[int, str], wanted: str) -> Example | None:
    holds = np.zeros(len(page), dtype=bool)
    holds[[element for element, shown in texts.items() if wanted in shown]] = True
    places = np.flatnonzero(holds & (page.subtree_sum(holds) == 1))
    return (
        Example(name, text, places, places[[texts[e] == wanted for e in places.tolist()]])
        if len(places)
        else None
    )


def _in_attribute(page: Page, name: str, text: str, source: str, *, in_part: bool) -> Example | None:
    """An address may be relative, as in the markup, or cut short, as `inspect` shows it."""
    values = {element: value for element, value in enumerate(page.attribute(source)) if value}
    found = [element for element, value in values.items() if value == text]
    if source in ("href", "picture") and not found and (in_part or "/" in text):
        address = unquote(text.strip("…"))
        with suppress(ValueError):
            found = [e for e, value in values.items() if unquote(value) == urljoin(page.url, address)]
        if not found and in_part and re.search("[/.:]", address):
            found = [e for e, value in values.items() if unquote(value).endswith(address)]
            found = found or [e for e, value in values.items() if address in unquote(value)]
    if not found:
        return None
    places = np.array([element for element in found if values[element] == values[found[0]]])
    return Example(name, values[found[0]], places, places, source)


def _holders(page: Page, firsts: Sequence[int], lasts: Sequence[int], places: Indices) -> set[int]:
    """The numbers of the runs that hold one of the places. `firsts` is in document order."""
    runs = np.searchsorted(firsts, places, side="right") - 1
    return set(runs[(runs >= 0) & (places < page.end[np.asarray(lasts)[runs]])].tolist())


def _fit(page: Page, firsts: Sequence[int], lasts: Sequence[int], examples: Sequence[Example]) -> int:
    """0 unless the runs hold all examples, and two of one name apart; more where they hold them whole."""
    held = {each: _holders(page, firsts, lasts, each.places) for each in examples}
    for name in {each.name for each in examples}:
        texts = {plain(each.text): held[each] for each in examples if each.name == name}
        if not all(texts.values()) or len(set().union(*texts.values())) < len(texts):
            return 0
    return 1 + sum(bool(_holders(page, firsts, lasts, each.exact)) for each in examples)


def list_holding(
    page: Page, examples: Sequence[Example], found: Sequence[LabelledRanking], model: Model
) -> LabelledRanking:
    """The first of the rankings `found` that holds the examples, or else the likeliest group that does."""

    def fit(items: Sequence[LabelledItem]) -> int:
        ordered = sorted(items, key=lambda item: item.element)
        return _fit(page, [i.element for i in ordered], [i.elements[-1] for i in ordered], examples)

    fits: dict[Group, int] = {
        group: _fit(page, group.firsts, group.lasts, examples) for group in candidate_groups(page)
    }
    best = max([*fits.values(), *(fit(ranking.items) for ranking in found)], default=0)
    if not best:
        raise InputError(
            "no list on the page holds all of the examples. "
            "Take them from one list, and those of one name from different items.",
            kind="no-example",
        )
    for ranking in found:
        if fit(ranking.items) == best:
            return ranking
    survey = Survey(page, model.own_features, candidates=[group for group in fits if fits[group] == best])
    group = survey.groups[int(list_scores(group_probabilities(survey, model)).argmax())]
    members = settle_items(survey, group, model)[0]
    if fit(members.items(page)) == best:
        return build_ranking(survey.aligned(members), members.items(page), model, find_parts=True)
    # The model took an example's item for an odd one. The other odd ones stay out.
    held = {at for each in examples for at in _holders(page, group.firsts, group.lasts, each.places)}
    kept = [at for at, first in enumerate(group.firsts) if at in held or first in members.firsts]
    if len(kept) > 1:
        firsts, lasts = (tuple(ends[at] for at in kept) for ends in (group.firsts, group.lasts))
        group = replace(group, firsts=firsts, lasts=lasts)
    aligned = AlignedItems(page, items := group.items(page))
    return build_ranking(aligned, items, model, find_parts=True)


def gives_example(table: ItemTable, example: Example, cells: Sequence[Cell]) -> bool:
    """Whether one of the cells is the example, as the page shows it or as Wres writes it."""
    if example.source:
        return any(cell.text == example.text for cell in cells)
    shown = {plain(text) for cell in cells for text in (cell.text, cell.reading)}
    if example.name in ("title", "description"):
        read = reading.item_title if example.name == "title" else reading.item_description
        items = (table.items[cell.item].with_cell(example.name, cell.element) for cell in cells)
        shown |= {plain(read(table.page, item) or "") for item in items}
    return plain(example.text) in shown


def column_holding(
    context: ListContext, columns: Sequence[TableColumn], examples: Sequence[Example]
) -> tuple[list[Cell], str | None]:
    """The cells like those that show the examples of one name, and a pattern if these show more."""

    def shown(cell: Cell) -> tuple[str, ...]:
        return plain(cell.text), plain(cell.reading)

    near = {each: _near(context, columns, each) for each in examples}
    exact = {
        each: [(column, cell) for column, cell in near[each] if plain(each.text) in shown(cell)]
        for each in examples
    }
    partial = {
        each: [(column, cell) for column, cell in near[each] if plain(each.text) in plain(cell.text)]
        for each in examples
    }
    found = exact if all(exact.values()) else partial
    if missing := [each for each in examples if not found[each]]:
        raise InputError(
            f"{missing[0].text!r} is not a single value in the list. Give the whole of one value.",
            kind="no-example",
        )
    votes = Counter(column for each in examples for column in {column for column, _ in found[each]})

    def list_scores(pair: tuple[TableColumn, Cell]) -> tuple[object, ...]:
        column, cell = pair
        return (
            # A carousel holds copies of a slide, off to the side.
            not cell.unseen or _is_in_sight(context, cell),
            votes[column],
            -len(cell.text),
            not cell.unseen,
            len(column.cells),
            column.variety,
            cell.element,
        )

    chosen = {each: max(found[each], key=list_scores) for each in examples}
    # Where the examples stand in two columns, the tighter one goes first.
    homes = sorted(
        (column for column, _ in chosen.values()),
        key=lambda c: -sum(len(each.text) for each in c.sample) / len(c.sample),
    )
    cells = {cell.item: cell for column in homes for cell in column.cells}
    cells |= {cell.item: cell for _, cell in chosen.values()}
    pattern = (
        None if found is exact else _pattern({each.text: cell.text for each, (_, cell) in chosen.items()})
    )
    return [cells[item] for item in sorted(cells)], pattern


def _is_in_sight(context: ListContext, cell: Cell) -> bool:
    boxes, item = context.view.page.boxes, context.items[cell.item].element
    return bool(boxes.x[item] <= boxes.centre_x[cell.element] <= boxes.right[item])


def _near(
    context: ListContext, columns: Sequence[TableColumn], example: Example
) -> list[tuple[TableColumn, Cell]]:
    page, marked = context.view.page, np.zeros(len(context.view.page), dtype=bool)
    marked[example.places] = True
    is_near = (page.subtree_sum(marked) > 0) | (page.ancestor_count(marked) > 0)
    return [(column, cell) for column in columns for cell in column.cells if is_near[cell.element]]


def _pattern(cell_texts: Mapping[str, str]) -> str | None:
    """By the word on each side of the examples, with any number for a number."""
    sides = set()
    for text, whole in cell_texts.items():
        if found := re.search(rf"(?<!\w){re.escape(text.strip())}(?!\w)", whole, re.IGNORECASE):
            before = re.search(r"(?:\w+|^)\W*$", whole[: found.start()])
            after = re.match(r"\W*(?:\w+|$)", whole[found.end() :])
            assert before and after
            sides.add((_side(before[0]) or "^", _side(after[0]) or "$"))
    befores, afters = ("|".join(sorted({each[at] for each in sides})) for at in (0, 1))
    return f"(?:{befores})(.+?)(?:{afters})" if sides else None


def _side(text: str) -> str:
    """Marks tell a value's edge, and the word beyond them may differ from item to item."""
    marks = re.search(r"[^\w\s]+ | [^\w\s]+ ?|[()]", text)
    return re.sub(
        r"\d+", r"\\d+", re.escape(marks[0] if marks and len(text.split()) > 1 and ":" not in text else text)
    )
