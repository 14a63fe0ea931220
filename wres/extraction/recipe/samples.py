"""The sample items that a recipe stores as hashes. Their values are the evidence for a repair."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wres.extraction.recipe.css import turn_of
from wres.extraction.recipe.file import (
    ABSENT,
    UNKNOWN,
    ColumnRule,
    ListProfile,
    Recipe,
    digest,
    key_digest,
)
from wres.extraction.recipe.positions import Positions
from wres.extraction.recipe.table import ItemTable
from wres.extraction.table.cells import Cell, TableColumn
from wres.page.labels import LabelledItem
from wres.page.page import Indices, Page, per_page
from wres.page.values.words import tidy

MAX_SAMPLES = 50
MAX_KEY_LENGTH = 2000
# A value this long does not turn up in another column by chance.
MIN_DISTINCTIVE_LENGTH = 16


def _key_text(page: Page, element: int) -> str:
    return tidy(page.text[element]) or page.attributes[element].get("picture", "")


@per_page
def _elements_by_key(page: Page) -> dict[str, list[int]]:
    can_be_key = np.where(
        page.text.length > 0, page.text.length <= MAX_KEY_LENGTH, page.has_attribute("picture")
    )
    elements = defaultdict(list)
    for element in np.flatnonzero(can_be_key).tolist():
        elements[key_digest(_key_text(page, element))].append(element)
    return dict(elements)


def content_digest(page: Page, item: LabelledItem) -> str:
    """It changes with any value that the item shows, in text, pictures or tooltips."""
    attributes = page.attributes[item.element : page.end[item.elements[-1]]]
    unseen = (
        each[name]
        for each in attributes
        for name in ("picture", "aria-label", "title", "alt")
        if name in each
    )
    return digest(*(page.text[element] for element in item.elements), *unseen)


@per_page
def _key_elements(page: Page, keys: str) -> tuple[Indices, Indices]:
    """The elements that show a stored key, and the number of each one's key."""
    pairs = [
        (e, number) for number, key in enumerate(keys.split()) for e in _elements_by_key(page).get(key, ())
    ]
    elements, numbers = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
    return elements, numbers


def sample_holders(
    page: Page, firsts: Sequence[int], lasts: Sequence[int], profile: ListProfile
) -> dict[int, tuple[int, int]]:
    """For each run of siblings that alone shows one stored key, the key's number and its element."""
    elements, numbers = _key_elements(page, profile.keys)
    runs = np.searchsorted(firsts, elements, side="right") - 1
    inside = (runs >= 0) & (elements < page.end[np.asarray(lasts)[runs]])
    found = {(run, number): e for run, number, e in np.stack([runs, numbers, elements])[:, inside].T.tolist()}
    per_run, per_key = (Counter(pair[side] for pair in found) for side in (0, 1))
    return {run: (number, e) for (run, number), e in found.items() if per_run[run] == per_key[number] == 1}


def are_boxes(page: Page, items: Sequence[LabelledItem], profile: ListProfile) -> bool:
    """Whether the stored items lie several to one of these, as when a selector now matches a wrapper."""
    elements, numbers = _key_elements(page, profile.keys)
    held = (
        set(numbers[(i.element <= elements) & (elements < page.end[i.elements[-1]])].tolist()) for i in items
    )
    counts = [len(each) for each in held if each]
    return bool(counts) and min(counts) > 1


def sample_items(
    page: Page, items: Sequence[LabelledItem], profile: ListProfile
) -> dict[int, tuple[int, str]]:
    """For each item that is a stored sample, the sample's number and the text of its key."""
    holders = sample_holders(page, [i.element for i in items], [i.elements[-1] for i in items], profile)
    return {item: (number, _key_text(page, element)) for item, (number, element) in holders.items()}


class _Sample(NamedTuple):
    number: int
    key: str
    is_unchanged: bool


class Samples:
    """The stored items that are in a table, by their item's number there."""

    def __init__(self, table: ItemTable, profile: ListProfile | None) -> None:
        self.table, page = table, table.page
        contents = dict(enumerate(profile.contents.split() if profile else ()))
        self.found = {
            item: _Sample(number, key, contents.get(number) == content_digest(page, table.items[item]))
            for item, (number, key) in (sample_items(page, table.items, profile) if profile else {}).items()
        }
        self._by_digest: Callable[[str | None, int], dict[str, list[Cell]]] = cache(self._index)

    def stored(self, column: ColumnRule) -> dict[int, str]:
        """The hash of each item's value, or ABSENT."""
        values = dict(enumerate(column.profile.values.split() if column.profile else ()))
        known = {item: values.get(sample.number, UNKNOWN) for item, sample in self.found.items()}
        return {item: value for item, value in known.items() if value != UNKNOWN}

    def digest_of(self, cell: Cell | None) -> str:
        return digest(self.found[cell.item].key, cell.reading) if cell else ABSENT

    def digest_among(self, cell: Cell, count: int) -> str:
        """Of a value that is one of `count` similar ones. A short value alone could recur by chance."""
        is_short = len(cell.reading) < MIN_DISTINCTIVE_LENGTH and not cell.unseen
        return digest(self.found[cell.item].key, cell.reading, *[str(count)] * is_short)

    def misplaced(
        self, columns: Sequence[ColumnRule], found: Mapping[str, Mapping[int, Cell]], positions: Positions
    ) -> Iterator[tuple[str, int]]:
        """The columns and items whose value is known to be the next similar one, or another column's."""
        stored = {column.name: self.stored(column) for column in columns}
        known = {pair for values in stored.values() for pair in values.items()}
        for column in columns:
            seconds = dict(enumerate(column.profile.seconds.split() if column.profile else ()))
            for item in found[column.name].keys() & stored[column.name]:
                cell = found[column.name][item]
                if self.digest_of(cell) != stored[column.name][item]:
                    among = self.digest_among(cell, positions.similar_count(column, item))
                    is_known = (item, among) in known and not cell.unseen
                    if is_known or seconds.get(self.found[item].number) == among:
                        yield column.name, item

    def contradicted(self, column: ColumnRule, cells: Mapping[int, Cell]) -> list[int]:
        """The items that have not changed, and yet have another value than before."""
        unchanged = (
            (item, value) for item, value in self.stored(column).items() if self.found[item].is_unchanged
        )
        return [item for item, value in unchanged if self.digest_of(cells.get(item)) != value]

    def _index(self, source: str | None, item: int) -> dict[str, list[Cell]]:
        cells = defaultdict(list)
        for cell in self.table.candidates(source, item):
            cells[self.digest_of(cell)].append(cell)
        return dict(cells)

    def cells_with(self, source: str | None, item: int, value: str) -> list[Cell]:
        return self._by_digest(source, item).get(value, [])

    def slot(self, cell: Cell) -> Hashable:
        """Equal for the cells that stand in the same place of their items."""
        table = self.table
        return table.at.column_of.get(cell) or (
            table.signature(cell.item, cell.element, False),
            turn_of(table.page, cell.element),
        )

    def confirmed(
        self, column: ColumnRule, may_be: Callable[[Cell], bool], rank: Callable[[TableColumn], float]
    ) -> dict[int, Cell]:
        """The cells that hold the column's stored values. Empty unless most of those values are found."""
        stored = {item: value for item, value in self.stored(column).items() if value != ABSENT}
        slots: dict[Hashable, dict[int, Cell]] = defaultdict(dict)
        for item, value in stored.items():
            for cell in filter(may_be, self.cells_with(column.source, item, value)):
                slots[self.slot(cell)].setdefault(item, cell)
        chosen: dict[int, Cell] = {}
        # The items that have a cell in a slot with more of the values. Theirs has probably changed.
        outvoted: set[int] = set()
        for slot in sorted(
            slots, key=lambda s: (-len(slots[s]), -rank(TableColumn(list(slots[s].values()))))
        ):
            for item, cell in slots[slot].items():
                is_distinctive = len(cell.reading) >= MIN_DISTINCTIVE_LENGTH
                if item not in outvoted or self.found[item].is_unchanged or is_distinctive:
                    chosen.setdefault(item, cell)
            outvoted.update(cell.item for cell in (slot.cells if isinstance(slot, TableColumn) else ()))
        unchanged = sum(self.found[item].is_unchanged for item in chosen)
        # Another column that always had many of the same values would pass for this one.
        chance = column.feature("shared_values") % 1
        has_enough = len(chosen) > max(0.5, chance + 0.01) * len(stored) and (
            len(chosen) > 1 or any(len(cell.reading) >= MIN_DISTINCTIVE_LENGTH for cell in chosen.values())
        )
        return chosen if has_enough or unchanged > len(stored) / 2 else {}


def with_samples(recipe: Recipe, table: ItemTable, columns: Mapping[str, TableColumn]) -> Recipe:
    """The recipe with the hashes of what its `columns` give in some of the table's items."""
    assert recipe.seen
    keys = _keys(table, columns)
    chosen = list(keys)[:MAX_SAMPLES]
    contents = " ".join(content_digest(table.page, table.items[item]) for item in chosen)
    hashes = {"keys": " ".join(key_digest(keys[item]) for item in chosen), "contents": contents}
    profile = recipe.seen.model_copy(update=hashes)
    samples, positions, updated = Samples(table, profile), Positions(table), []
    for column in recipe.columns:
        if column.seen and column.name in columns:
            cells = {cell.item: cell for cell in columns[column.name].cells}
            values = [
                samples.digest_of(cells.get(item)) if item in samples.found else UNKNOWN for item in chosen
            ]
            features = column.seen.features | {"shared_values": _shared_values(samples, column, cells)}
            hashes = {"values": " ".join(values)}
            if column.seen.rivals and not column.feature("table_column"):
                seconds = (
                    item in samples.found and item in cells and positions.second(column, cells[item])
                    for item in chosen
                )
                hashes["seconds"] = " ".join(
                    samples.digest_among(each, positions.similar_count(column, each.item) - 1)
                    if each
                    else ABSENT
                    for each in seconds
                )
            seen = column.seen.model_copy(update={**hashes, "features": features})
            column = column.model_copy(update={"seen": seen})
        updated.append(column)
    return recipe.model_copy(update={"columns": tuple(updated), "seen": profile})


def _keys(table: ItemTable, columns: Mapping[str, TableColumn]) -> dict[int, str]:
    """For each item, a text that no other item shows: its title if possible, and never a mere number."""
    page, keys = table.page, dict[int, str]()
    firsts = np.array([item.element for item in table.items])
    stop = table.inside(len(firsts) - 1).stop
    for name in sorted(
        columns, key=lambda name: (name != "title", name != "description", -columns[name].variety)
    ):
        for cell in columns[name].cells:
            if cell.item not in keys and any(map(str.isalpha, text := _key_text(page, cell.element))):
                showing = _elements_by_key(page).get(key_digest(text), [])
                own = [
                    element in table.inside(cell.item) for element in showing if firsts[0] <= element < stop
                ]
                if own and all(own):
                    keys[cell.item] = text
    return dict(sorted(keys.items()))


def _shared_values(samples: Samples, column: ColumnRule, cells: Mapping[int, Cell]) -> float:
    """The largest fraction of the column's values that stood in one other place too."""
    own = [cell for item, cell in cells.items() if item in samples.found]
    others = Counter(
        samples.slot(other)
        for cell in own
        for other in samples.cells_with(column.source, cell.item, samples.digest_of(cell))
        if other.element != cell.element and not other.meets(cell)
    )
    return round(min(max(others.values(), default=0) / max(len(own), 1), 1), 2)
