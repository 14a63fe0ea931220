"""Finding a recipe's columns in a list: by their selectors, else by their stored values or their labels."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import fmean

from wres.extraction.recipe.file import ABSENT, ColumnProfile, ColumnRule, Recipe
from wres.extraction.recipe.positions import (
    Positions,
    Selection,
    is_same_label,
    is_struck_otherwise,
    is_whole_value,
    label_key,
)
from wres.extraction.recipe.profiles import (
    MIN_SAME_SIMILARITY,
    column_profile,
    content_similarity,
    has_usual_shape,
    similarity,
)
from wres.extraction.recipe.samples import Samples
from wres.extraction.recipe.table import ItemTable
from wres.extraction.table.cells import Cell, TableColumn
from wres.extraction.table.taken import TakenText
from wres.page.labels import PARTS

# With less similar content than this, a selector matches something other than its column.
MIN_CONTENT_SIMILARITY = 0.55
# A column this similar to a missing one may be that one under a new name, or may have replaced it.
MIN_SUCCESSOR_SIMILARITY = 0.75
MIN_CHANGED_ITEMS = 3

ByItem = dict[int, Cell]


@dataclass
class Match:
    table: ItemTable
    columns: dict[str, TableColumn] = field(default_factory=dict)
    # For each repaired column, the evidence: `values` or `label`.
    repaired: dict[str, str] = field(default_factory=dict)
    # For each column, the items with a value that might be another column's, and is left out.
    doubted: dict[str, set[int]] = field(default_factory=dict)

    def missing(self, recipe: Recipe) -> list[ColumnRule]:
        return [each for each in recipe.columns if each.selector and each.name not in self.columns]

    def completeness(self, recipe: Recipe) -> float:
        """The fraction of the recipe's columns that were found, each weighted by its coverage."""
        weights = [each.coverage for each in recipe.columns]
        return fmean([each.name in self.columns for each in recipe.columns], weights) if any(weights) else 1


def match_columns(table: ItemTable, recipe: Recipe) -> Match:
    match = Match(table)
    matcher = _Matcher(table, recipe, match.doubted)
    columns = [column for column in recipe.columns if column.selector]
    found = {column.name: matcher.by_selector(column) for column in columns}
    broken = [each for each in columns if each.profile and matcher.is_broken(each, found[each.name])]
    names = {column.name for column in broken}
    sound = (each for each in columns if each.name not in names and _is_alone(each))
    taken = TakenText(cell for each in sound for cell in found[each.name].values())
    for evidence, repair in (("label", matcher.by_label), ("values", matcher.by_values)):
        for column in (each for each in broken if each.name not in match.repaired):
            if cells := repair(column, taken.is_free if _is_alone(column) else lambda _: True):
                found[column.name], match.repaired[column.name] = cells, evidence
                taken.add(cells.values() if _is_alone(column) else ())
    for column in broken:
        if column.name not in match.repaired:
            stored = matcher.samples.stored(column)
            for item in matcher.samples.contradicted(column, found[column.name]):
                if stored[item] == ABSENT:
                    del found[column.name][item]
    _remove_misplaced(columns, found, matcher)
    _separate(columns, found, matcher.samples)
    for name, cells in found.items():
        if gathered := table.at.gathered([cells[item] for item in sorted(cells)]):
            match.columns[name] = gathered
    return match


def successors(match: Match, column: ColumnRule) -> list[TableColumn]:
    """The similar columns that the recipe has no other name for."""
    assert column.profile
    taken = TakenText(cell for cells in match.columns.values() for cell in cells.cells)
    free = (each for each in match.table.columns(column.source) if all(map(taken.is_free, each.sample)))
    profiles = ((each, column_profile(match.table, each, column.source)) for each in free)
    return [
        each for each, profile in profiles if similarity(column.profile, profile) >= MIN_SUCCESSOR_SIMILARITY
    ]


def _remove_misplaced(columns: list[ColumnRule], found: Mapping[str, ByItem], matcher: "_Matcher") -> None:
    """If a selector has slipped in most of the stored items, only their own values are kept."""
    samples, misplaced = matcher.samples, defaultdict(set)
    for name, item in samples.misplaced(columns, found, matcher.positions):
        misplaced[name].add(item)
    for column in (each for each in columns if each.name in misplaced):
        cells, stored, wrong = found[column.name], samples.stored(column), misplaced[column.name]
        lost = wrong | {item for item in stored.keys() - cells if stored[item] != ABSENT}
        same = {item for item in stored.keys() & cells if samples.digest_of(cells[item]) == stored[item]}
        has_slipped = len(lost) > max(len(stored.keys() & cells.keys() - wrong), 1)
        for item in cells.keys() - same if has_slipped else wrong:
            del cells[item]
            matcher.doubted[column.name] |= {item} - wrong


def _text(cell: Cell | None) -> str | None:
    return cell.reading if cell else None


def _is_alone(column: ColumnRule) -> bool:
    """Whether it shared no text with another column when the recipe was made."""
    return bool(column.profile and not column.pattern and column.feature("alone"))


def _separate(columns: list[ColumnRule], found: Mapping[str, ByItem], samples: Samples) -> None:
    """No text is given twice. A stored value wins, then the smaller cell, then a selector with a name."""
    stored = {column.name: samples.stored(column) for column in columns}

    def priority(pair: tuple[ColumnRule, Cell]) -> tuple[object, ...]:
        column, cell = pair
        values = stored[column.name]
        is_stored = cell.item in values and values[cell.item] == samples.digest_of(cell)
        return not is_stored, cell.stop - cell.start, column.coverage < 0.5, column.is_positional

    def may_share(column: ColumnRule, cell: Cell, other: Cell) -> bool:
        """A description may hold a short field, such as its date."""
        return column.name == "description" and 2 * (other.stop - other.start) < cell.stop - cell.start

    taken, titles = TakenText(), TakenText(found.get("title", {}).values())
    pairs = [(column, cell) for column in filter(_is_alone, columns) for cell in found[column.name].values()]
    for column, cell in sorted(pairs, key=priority):
        others = taken.overlapping(cell)
        # In a new wrapper, the bare text beside the title may reach into it.
        is_in_title = column.name != "title" and (column.piece or others) and not titles.is_free(cell)
        if is_in_title or not all(may_share(column, cell, other) for _, other in others):
            del found[column.name][cell.item]
        else:
            taken.add([cell])


class _Matcher:
    def __init__(self, table: ItemTable, recipe: Recipe, doubted: dict[str, set[int]]) -> None:
        self.table, self.positions, self.samples = table, Positions(table), Samples(table, recipe.profile)
        self._columns, self.doubted = recipe.columns, doubted
        self._by_label: dict[str, list[TableColumn]] = defaultdict(list)
        for cells in table.texts:
            self._by_label[label_key(cells.caption or cells.lead_in)].append(cells)

    def _profile(self, column: ColumnRule, cells: TableColumn) -> ColumnProfile:
        return column_profile(self.table, cells, column.source)

    def by_selector(self, column: ColumnRule) -> ByItem:
        selection, stored = self.positions.select(column), self.samples.stored(column)
        if column.profile and (cells := self.table.at.gathered(list(selection.trusted.values()))):
            has_label = is_same_label(column.label, cells.caption)
            has_header = has_label and not cells.cells[0].label
            is_unlike = (
                content_similarity(column.profile, self._profile(column, cells)) < MIN_CONTENT_SIMILARITY
            )
            has_moved = (
                not has_label
                and column.feature("unique_label")
                and self._by_label[label_key(column.label or "")]
            )
            is_unlike |= not column.profile.signatures and self._has_shifted(column, selection.trusted)
            is_unlike |= not has_label and self._is_all_new(column, selection)
            if (is_unlike and not has_header) or (has_moved and cells.caption):
                selection.doubt_all()
        if len(selection.doubted) > len(selection.trusted):
            selection.doubt_all()
        elif selection.doubted:
            for item in selection.doubted.keys() & stored:
                if self.samples.digest_of(selection.doubted[item]) == stored[item]:
                    selection.trusted[item] = selection.doubted.pop(item)
        # An item that never had the value loses nothing.
        found = selection.trusted | self._with_own_label(column, selection.trusted)
        self.doubted[column.name] = {n for n in selection.doubted.keys() - found if stored.get(n) != ABSENT}
        return self._without_old_prices(column, found)

    def _without_old_prices(self, column: ColumnRule, cells: ByItem) -> ByItem:
        if not column.is_current_price:
            return cells
        current = {item: price for item, cell in cells.items() if (price := self.table.current_price(cell))}
        self.doubted[column.name] |= cells.keys() - current
        return current

    def _with_own_label(self, column: ColumnRule, found: ByItem) -> ByItem:
        """Labelled values come in any order, so the label finds those that the selector misses."""
        if not (column.feature("unique_label") and any(cell.label for cell in found.values())):
            return {}
        labelled = (cell for each in self._by_label[label_key(column.label or "")] for cell in each.cells)
        tags = {self.table.view.tags[cell.element] for cell in found.values()}
        others = (cell for cell in labelled if cell.label and self.table.view.tags[cell.element] in tags)
        # A label may stay when its value is gone, and then stand before the next one.
        missed = (cell for cell in others if cell.item not in found)
        return {cell.item: cell for cell in missed if has_usual_shape(self.table, column, cell)}

    def _is_all_new(self, column: ColumnRule, selection: Selection) -> bool:
        """Whether both the markup and the value have changed in every known item, and not for a sale."""
        stored, view = self.samples.stored(column), self.table.view
        known = [cell for item, cell in selection.trusted.items() if stored.get(item, ABSENT) != ABSENT]
        if not selection.has_new_markup or len(known) < MIN_CHANGED_ITEMS:
            return False
        is_sale = column.type == "price" and any(view.is_struck[e] for e in self.table.inside(known[0].item))
        return not is_sale and all(self.samples.digest_of(cell) != stored[cell.item] for cell in known)

    def _has_shifted(self, column: ColumnRule, cells: ByItem) -> bool:
        """Whether the cells hold another column's stored values. A migrated recipe has no better check."""
        values = {item: self.samples.digest_of(cells[item]) for item in cells.keys() & self.samples.found}
        fitting = [
            each.name
            for each in self._columns
            if len(stored := self.samples.stored(each)) > 1 and stored.items() <= values.items()
        ]
        return bool(fitting) and column.name not in fitting

    def is_broken(self, column: ColumnRule, cells: ByItem) -> bool:
        return not cells or bool(self.samples.contradicted(column, cells))

    def by_label(self, column: ColumnRule, is_free: Callable[[Cell], bool]) -> ByItem:
        """The one column that has the same header or label."""
        assert column.profile
        if not (column.label and column.feature("labelled")) or column.source:
            return {}
        labelled = [each for each in self._by_label[label_key(column.label)] if any(map(is_free, each.cells))]
        if column.feature("unique_label"):
            labelled = [each for each in labelled if is_whole_value(self.table, each.cells[0])]
        elif column.feature("whole"):
            return {}
        if len(labelled) > 1 or not column.feature("unique_label"):
            profiles = {each: self._profile(column, each) for each in labelled}
            labelled = [
                each
                for each, profile in profiles.items()
                if profile.path == column.profile.path
                and similarity(column.profile, profile) >= MIN_SAME_SIMILARITY
            ]
        if len(labelled) != 1:
            return {}
        # A label may stay when its value is gone, and then stand before the next one.
        [found], profile = labelled, self._profile(column, labelled[0])
        is_alike = content_similarity(column.profile, profile) >= MIN_SAME_SIMILARITY
        is_alike &= profile.path.split()[-1:] == column.profile.path.split()[-1:]
        if not found.fills_table_column and not (is_alike and all(map(is_free, found.cells))):
            return {}
        cells = {cell.item: cell for cell in found.cells}
        if self.samples.contradicted(column, cells):
            return {}
        self.doubted[column.name] = set()
        return self._without_old_prices(column, cells)

    def _kind(self, column: ColumnRule, cell: Cell) -> tuple[object, ...]:
        """It tells a paragraph from its box, a price from the word before it, and a count from a cost."""
        view, shapes = self.table.view, self.table.context.shapes(cell)
        if column.name in PARTS:
            return (view.tags[view.inner[cell.element]],) if column.name == "description" else ()
        return any(map(str.isdigit, cell.reading)), shapes.get("price", 0) > 0, shapes.get("date", 0) > 0.5

    def by_values(self, column: ColumnRule, is_free: Callable[[Cell], bool]) -> ByItem:
        """Learn a selector from the items that still have their stored values, and apply it to the rest."""
        profile, table, samples = column.profile, self.table, self.samples
        assert profile
        confirmed = samples.confirmed(
            column,
            lambda cell: is_free(cell) and not is_struck_otherwise(table, column, cell),
            lambda cells: similarity(profile, self._profile(column, cells)),
        )
        if not (found := table.at.gathered([confirmed[item] for item in sorted(confirmed)])):
            return {}
        unchanged = {item for item in samples.stored(column) if samples.found[item].is_unchanged}
        known, others = unchanged | confirmed.keys(), Selection()
        if len(known) < len(table.items):
            learned = self.positions.learn(column, found, sorted(known), lasting=False)
            others = self.positions.select(learned, lasting=False)
            # In an unknown layout, the selector and the alignment of the items have to agree.
            homes = set(filter(None, map(table.at.column_of.get, confirmed.values())))
            kinds = {self._kind(column, cell) for cell in confirmed.values()}
            has_rivals = bool(learned.seen and learned.seen.rivals)
            for item, cell in list(others.trusted.items()):
                is_sure = not has_rivals or table.at.column_of.get(cell) in homes
                if item not in known and not (is_sure and self._kind(column, cell) in kinds):
                    others.doubted[item] = others.trusted.pop(item)
            # The new selector must fit the known items, and must not make a rare column common.
            share = len(others.trusted.keys() - known) / (len(table.items) - len(known))
            errors = sum(_text(others.trusted.get(item)) != _text(confirmed.get(item)) for item in known)
            if len(confirmed) < 2 or errors > len(confirmed) / 4 or share > 2 * column.coverage + 0.2:
                others.doubt_all()
        self.doubted[column.name] = others.doubted.keys() - known
        new = self._without_old_prices(column, {n: c for n, c in others.trusted.items() if n not in known})
        return {item: cell for item, cell in new.items() if is_free(cell)} | confirmed
