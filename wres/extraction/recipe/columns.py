"""Which cells of a list each of a recipe's columns stands for."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from statistics import fmean

from wres.extraction.fields.cells import Cells
from wres.extraction.fields.naming import Names
from wres.extraction.recipe.file import Column, Look, Recipe
from wres.extraction.recipe.profiles import column_look, content_likeness, examples_kept, likeness
from wres.extraction.recipe.table import Spots
from wres.page.labels import PARTS

# What a column's values must have in common with those of then: where its selector matches, and elsewhere.
STILL_IT, FOUND_AGAIN = 0.55, 0.72
# What a match of the selector, the same header and the same values add to a likeness of at most 1.
BY_SELECTOR, BY_LABEL, BY_EXAMPLES = 0.2, 0.5, 0.25


@dataclass
class Fit:
    spots: Spots
    columns: dict[str, Cells] = field(default_factory=dict)
    # The names that neither their selector nor their label led to.
    mended: list[str] = field(default_factory=list)
    likenesses: dict[str, float] = field(default_factory=dict)

    def missing(self, recipe: Recipe) -> list[Column]:
        return [each for each in recipe.columns if each.selector and each.name not in self.columns]

    def quality(self, recipe: Recipe) -> float:
        """From 0 to 1. A column counts by the share of the items that had it."""
        shares = {each.name: each.coverage for each in recipe.columns if each.look}
        return (
            fmean([self.likenesses.get(name, 0) for name in shares], list(shares.values()))
            if any(shares.values())
            else 1
        )


@dataclass(frozen=True)
class _Offer:
    worth: float
    column: Column
    cells: Cells
    likeness: float = 1
    is_mended: bool = False


def fit_columns(spots: Spots, recipe: Recipe) -> Fit:
    """The best offers choose first. No column is mended with text that another has."""
    looks = {cells: column_look(spots.context, cells) for cells in (*spots.texts, *spots.pictures)}
    selected = {column.name: spots.selected(column) for column in recipe.columns if column.selector}
    is_intact = all(selected[each.name] for each in recipe.columns if each.coverage > 0.9)
    offers = [
        offer
        for column in recipe.columns
        if column.selector
        for offer in _offers(spots, column, selected[column.name], looks, is_intact)
    ]
    fit, taken = Fit(spots), defaultdict[bool, Names](Names)
    holders: dict[tuple[tuple[int, int, int], ...], _Offer] = {}
    for offer in sorted(offers, key=lambda offer: -offer.worth):
        name, cells = offer.column.name, offer.cells.cells
        places = tuple((cell.element, cell.start, cell.stop) for cell in cells)
        # A title or a description may hold a field, as it does a year.
        others = taken[name in PARTS]
        is_taken = (
            places in holders
            and not (offer.column.pattern or holders[places].column.pattern)
            and offer.column.look
        )
        if (
            name in fit.columns
            or is_taken
            or (offer.is_mended and sum(map(others.is_free, cells)) < len(cells) / 2)
        ):
            continue
        if offer.is_mended:
            offer = replace(offer, cells=spots.completed(offer.column, offer.cells, others.is_free))
        # What a description's own selector matches may well hold the title.
        if offer.is_mended or name not in PARTS:
            others.give(name, offer.cells, offer.cells.cells, "")
        holders[places], fit.columns[name], fit.likenesses[name] = offer, offer.cells, offer.likeness
        fit.mended += [name] * offer.is_mended
    _part_fields(fit, recipe)
    return fit


def _part_fields(fit: Fit, recipe: Recipe) -> None:
    """Where a selector strays into another field, a name counts for more than a place."""
    fields = [each for each in recipe.columns if each.name in fit.columns and each.name not in PARTS]
    taken = Names()
    for column in sorted(fields, key=lambda each: (each.coverage < 0.5, each.is_by_place)):
        if column.look and not column.pattern:
            found, expected = fit.columns[column.name], column.coverage * len(fit.spots.items)
            free = list(filter(taken.is_free, found.cells))
            # Columns that overlapped from the start go on doing so.
            if free and (len(free) >= expected / 2 or len(free) > len(found.cells) / 2):
                fit.columns[column.name] = replace(found, cells=free)
            taken.give(column.name, found, free, "")
    if found_text := fit.columns.get("description"):
        sure = (fit.columns[each.name] for each in fields if not each.is_by_place and not each.pattern)
        spans = {(cell.start, cell.stop) for found in sure for cell in found.cells}
        prose = [cell for cell in found_text.cells if (cell.start, cell.stop) not in spans]
        if len(prose) > len(found_text.cells) / 2:
            fit.columns["description"] = replace(found_text, cells=prose)


def _offers(
    spots: Spots, column: Column, selected: Cells | None, looks: dict[Cells, Look], is_intact: bool
) -> list[_Offer]:
    if (seen := column.look) is None:
        return [_Offer(2, column, selected)] if selected else []
    # On a page that has not changed, a column that only some items had is simply absent.
    may_move = not is_intact or column.coverage > 0.9 or column.required
    candidates = spots.pictures if column.name == "thumbnail" else spots.texts
    offers = []
    for cells in (*filter(None, [selected]), *candidates):
        look = looks.get(cells) or column_look(spots.context, cells)
        label = cells.caption or cells.lead_in
        has_label = (
            bool(column.label)
            and label == column.label
            and (cells.fills_table_column or not cells.header or column.piece is not None)
        )
        has_other = bool(column.label and cells.caption) and label != column.label
        # Under one header stand several columns. Of those, the selector knows which.
        is_led = cells is selected or (has_label and not (selected and selected.caption == label))
        if is_led:
            if content_likeness(seen, look) < STILL_IT and not has_label:
                continue
        elif (
            not may_move
            or has_other
            or likeness(seen, look) < FOUND_AGAIN
            or content_likeness(seen, look) < FOUND_AGAIN
        ):
            continue
        # The label of a value is its name, while a table's header may change with the week.
        if has_other and cells.cells[0].label:
            continue
        alike = likeness(seen, look)
        worth = (
            alike
            + BY_SELECTOR * (cells is selected)
            + BY_LABEL * (has_label - has_other)
            + BY_EXAMPLES
            * examples_kept(seen, cells)
            * (not is_intact or cells is selected or not selected or not _overlap(cells, selected))
        )
        offers.append(_Offer(worth, column, cells, alike, not is_led))
    return offers


def _overlap(one: Cells, other: Cells) -> bool:
    spans = {cell.item: cell for cell in other.cells}
    return any(cell.item in spans and cell.meets(spans[cell.item]) for cell in one.sample)
