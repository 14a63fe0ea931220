"""Applying a recipe to a page. Where the page has changed, the recipe is repaired only on evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from wres.core.errors import InputError
from wres.core.patterns import Pattern
from wres.extraction.fields import read_fields
from wres.extraction.knowledge import Knowledge
from wres.extraction.ranking.finding import build_ranking
from wres.extraction.reading import read_ranking
from wres.extraction.recipe.columns import Match, match_columns, successors
from wres.extraction.recipe.css import outermost
from wres.extraction.recipe.file import ITEM_KEYS, ColumnRule, Recipe
from wres.extraction.recipe.items import are_adverts, have_enough, items_among
from wres.extraction.recipe.lists import (
    Place,
    lists_with_same_heading,
    lists_with_same_items,
    selected_matches,
)
from wres.extraction.recipe.positions import is_same_label
from wres.extraction.recipe.profiles import MIN_REGULAR, NEARLY_ALL, list_profile
from wres.extraction.recipe.samples import are_boxes, sample_items
from wres.extraction.recipe.table import ItemTable
from wres.extraction.results.extraction import Ranking
from wres.extraction.roles.assignment import Names
from wres.extraction.table.aligned import AlignedItems
from wres.extraction.table.cells import Cell
from wres.extraction.table.compound import section_column, whole_address, with_like_links
from wres.learning.model.model import Model
from wres.page.labels import PARTS, LabelledItem, LabelledRanking
from wres.page.page import Page
from wres.page.xpath import xpath_of

# The fraction of the recipe's columns that a list needs, to be the recipe's list.
MIN_COMPLETENESS = 0.5


@dataclass(frozen=True)
class Applied:
    ranking: LabelledRanking
    result: Ranking
    notes: list[str]


def apply_recipe(page: Page, recipe: Recipe, knowledge: Knowledge, model: Model) -> Applied:
    """Raises an InputError of kind `recipe-mismatch` where the page has no such list."""
    matches = selected_matches(page, recipe)
    items = items_among(page, matches, recipe)
    if recipe.profile and are_boxes(page, items, recipe.profile):
        matches, items = [], []
    own = match = match_columns(ItemTable(page, items, knowledge), recipe) if items else None
    is_sound = own is not None and _is_sound(own, recipe)
    if recipe.profile and not (own and is_sound and not _lacks_items(own, recipe)):
        match = next(_repairs(page, recipe, knowledge, model, items if is_sound else []), own)
        is_message = match is own and (own is None or own.completeness(recipe) < MIN_COMPLETENESS)
        if is_message and Place(page, recipe.profile).is_empty:
            return _empty(page, "the list is empty")
    if match is None:
        if matches and recipe.without:
            return _empty(page, "every item is left out by the recipe")
        raise _mismatch(f"{recipe.items!r} does not match its list, and no other list has the same items")
    _check_columns(match, recipe)
    notes = [] if match is own else [f"{recipe.items!r} no longer matches the list, which was found again"]
    if match is own and recipe.profile and not recipe.profile.features.get("other_matches"):
        others = len(set(outermost(page, recipe.items)) - set(matches))
        notes += [f"{others} similar items are left out, because they are in another list"] * bool(others)
    return _read(match, recipe, model, notes + _notes(match, recipe))


def _empty(page: Page, note: str) -> Applied:
    return Applied(
        LabelledRanking(region=0, items=()), Ranking(None, None, 1.0, xpath_of(page, 0), ()), [note]
    )


def _mismatch(cause: str) -> InputError:
    cure = "Make the recipe again from this page, or edit its selectors."
    return InputError(f"the recipe does not fit the page: {cause}. {cure}", kind="recipe-mismatch")


def _is_sound(match: Match, recipe: Recipe) -> bool:
    lacks_title = any(column.name == "title" and column.required for column in match.missing(recipe))
    return match.completeness(recipe) >= MIN_COMPLETENESS and not lacks_title


def _lacks_items(match: Match, recipe: Recipe) -> bool:
    """After a redesign, a selector with several alternatives may still match a part of the list."""
    assert recipe.profile
    found = sample_items(match.table.page, match.table.items, recipe.profile)
    return bool(match.repaired) and len(found) < len(recipe.profile.keys.split())


def _repairs(
    page: Page, recipe: Recipe, knowledge: Knowledge, model: Model, selected: Sequence[LabelledItem]
) -> Iterator[Match]:
    assert recipe.profile
    already = len(sample_items(page, selected, recipe.profile)) if selected else 0
    for items in lists_with_same_items(page, recipe, model):
        is_new = [item.element for item in items] != [item.element for item in selected]
        if is_new and len(sample_items(page, items, recipe.profile)) >= already:
            match = _match_regular_items(page, items, recipe, knowledge)
            if _is_sound(match, recipe):
                yield match
        elif not is_new:
            return
    labelled = [column for column in recipe.usual_columns if column.feature("unique_label")]
    for items in lists_with_same_heading(page, recipe) if len(labelled) > 1 and not selected else ():
        match = _match_regular_items(page, items, recipe, knowledge)
        found = ((column, match.columns.get(column.name)) for column in labelled)
        if all(
            cells and is_same_label(column.label, cells.caption or cells.lead_in) for column, cells in found
        ):
            yield match


def _match_regular_items(
    page: Page, items: list[LabelledItem], recipe: Recipe, knowledge: Knowledge
) -> Match:
    """Without the items that lack most of the columns, such as headers and adverts."""
    assert recipe.profile
    match = match_columns(ItemTable(page, items, knowledge), recipe)
    usual = (each.name for each in recipe.usual_columns if each.name in match.columns)
    having = {name: {cell.item for cell in match.columns[name].cells} | match.doubted[name] for name in usual}
    is_kept = have_enough(page, items, recipe, having)
    is_kept[list(sample_items(page, items, recipe.profile))] = True
    if len(items) <= recipe.profile.count:
        # The list has not grown, so these are its items in a layout that the repair has missed.
        is_kept |= ~are_adverts(page, items)
    if is_kept.all() or is_kept.mean() < MIN_REGULAR:
        return match
    return match_columns(ItemTable(page, list(compress(items, is_kept)), knowledge), recipe)


def _lacking(match: Match, recipe: Recipe) -> list[ColumnRule]:
    return [each for each in match.missing(recipe) if not each.profile or each.coverage > NEARLY_ALL]


def _check_columns(match: Match, recipe: Recipe) -> None:
    """A column may be absent. But if something else has taken its place, nobody knows which it is."""
    if required := [each.name for each in match.missing(recipe) if each.required]:
        raise _mismatch(f"its list has no column that is known to be {' or '.join(required)}")
    if not match.columns:
        raise _mismatch("its list has none of the recipe's columns")
    is_bare = match.completeness(recipe) < MIN_COMPLETENESS
    if recipe.profile and is_bare and not sample_items(match.table.page, match.table.items, recipe.profile):
        raise _mismatch("what its selector matches has few of its columns, and none of its items")
    if recipe.profile and (lacking := _lacking(match, recipe)):
        texts = list_profile(match.table.page, match.table.items).features["texts"]
        has_shrunk = texts < recipe.profile.features.get("texts", 0)
        if not has_shrunk and (
            unknown := [each.name for each in lacking if each.profile and successors(match, each)]
        ):
            raise _mismatch(
                f"a similar column stands in for {' and '.join(unknown)}, with no sign that it is the same"
            )


def _notes(match: Match, recipe: Recipe) -> list[str]:
    notes = []
    for evidence, words in {"label": "label", "values": "stored values"}.items():
        if names := [name for name, by in match.repaired.items() if by == evidence]:
            notes.append(f"the selector no longer fits {', '.join(names)}; found again by the {words}")
    if lacking := _lacking(match, recipe):
        notes.append(f"no item has {' or '.join(each.name for each in lacking)}")
    for column in recipe.columns:
        if found := match.columns.get(column.name):
            if (
                column.feature("labelled")
                and found.caption
                and not is_same_label(column.label, found.caption)
            ):
                notes.append(f"{column.name} is now headed {found.caption!r}, not {column.label!r}")
            if count := len(match.doubted.get(column.name, ())):
                notes.append(
                    f"{column.name} is left empty in {count} of the items, which have another layout"
                )
    return notes


def values_of(match: Match, column: ColumnRule) -> list[Cell]:
    """The cells as they are read: with the links or the line that belong to them, and cut by the pattern."""
    context, cells = match.table.context, match.columns[column.name].cells
    cells = [with_like_links(context, cell, lambda _: True) for cell in cells] if column.links else cells
    cells = [whole_address(context, cell) for cell in cells] if column.address else cells
    return picked(cells, column.pattern)


def picked(cells: Sequence[Cell], pattern: str | None) -> list[Cell]:
    """Cut down to the pattern's first group, or to all that it matches."""
    if pattern is None:
        return list(cells)
    compiled = Pattern(pattern)
    found = ((cell, compiled.search(cell.text)) for cell in cells)
    texts = ((cell, (each[min(compiled.groups, 1)] or "").strip()) for cell, each in found if each)
    return [replace(cell, text=text, reading=text) for cell, text in texts if text]


def _read(match: Match, recipe: Recipe, model: Model, notes: list[str]) -> Applied:
    items = list(match.table.items)
    for part in PARTS:
        for cell in match.columns[part].cells if part in match.columns else ():
            items[cell.item] = items[cell.item].with_cell(part, cell.element)
    match.table.context = context = replace(match.table.context, items=items)
    section = section_column(context) if any(column.section for column in recipe.columns) else None
    # A renamed column is read as its entity, whose name another column may have now.
    names = {False: Names(), True: Names()}
    types: dict[bool, dict[str, str]] = {is_renamed: dict.fromkeys(ITEM_KEYS, "text") for is_renamed in names}
    for column in recipe.columns:
        found, key = match.columns.get(column.name), column.entity or column.name
        if found and (column.name not in PARTS or column.piece or column.pattern or column.attribute):
            cells = values_of(match, column)
            if len(cells) < len(found.cells) / 2:
                notes.append(
                    f"the pattern of {column.name} matches {len(cells)} of {len(found.cells)} values"
                )
            names[bool(column.entity)].give(key, replace(found), cells, found.caption or column.label or "")
            types[bool(column.entity)] |= {key: column.type} if column.type else {}
        elif column.section and section and (section[0] == "date") == (column.type == "date"):
            names[bool(column.entity)].give(key, section[1], section[1].cells, "")
            types[bool(column.entity)][key] = column.type or "text"
    used = {bool(column.entity) for column in recipe.columns}
    rows = {is_renamed: read_fields(context, names[is_renamed], types[is_renamed]) for is_renamed in used}
    fields = {
        item.element: {
            each.name: field
            for each in recipe.columns
            if (field := rows[bool(each.entity)][number].get(each.entity or each.name))
        }
        for number, item in enumerate(items)
    }
    confidence = round(match.completeness(recipe), 3) if notes else 1.0
    ranking = build_ranking(AlignedItems(page := match.table.page, items), items, model, confidence)
    ordered = [fields[item.element] for item in ranking.items]
    urls = [each.pop("url", None) for each in ordered]
    result = read_ranking(page, ranking, context.knowledge, model, ordered)
    if any(column.name == "url" for column in recipe.columns):
        linked = (
            replace(item, url=url.text if url else None) for item, url in zip(result.items, urls, strict=True)
        )
        result = replace(result, items=tuple(linked))
    return Applied(ranking, result, notes)
