"""A recipe on one page: by its selectors while they fit, else by finding its list again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from wres.core.errors import InputError
from wres.extraction.columns.cells import AlignedItems
from wres.extraction.fields.cells.addresses import whole_address
from wres.extraction.fields.cells.link_lists import with_like_links
from wres.extraction.fields.fields import Fields, read_fields
from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.fields.naming import Names
from wres.extraction.ranking.decode.proposals import group_votes, settled, worth
from wres.extraction.ranking.decode.rankings import finished
from wres.extraction.ranking.measures.survey import Survey
from wres.extraction.recipe.columns import Fit, fit_columns
from wres.extraction.recipe.file import Look, Recipe
from wres.extraction.recipe.items import selected_items, with_enough
from wres.extraction.recipe.profiles import column_look, likeness, list_look
from wres.extraction.recipe.table import Spots
from wres.learning.model.model import Model
from wres.page.labels import PARTS, LabelledItem, LabelledRanking
from wres.page.page import Page

# How many groups are tried: those most like the recipe's list, and as many that the model likes best.
TRIED = 3
# The likeness, in its items and in its columns, that a list needs to be taken for the recipe's.
ENOUGH = 0.68
# Less like the recipe's list than this, what the selector matches is compared with other lists.
STILL_THE_LIST = 0.85
MOST_ITEMS = 0.7
_CURE = "Make the recipe again from this page, or edit its selectors."


@dataclass(frozen=True)
class Applied:
    ranking: LabelledRanking
    # By the first element of each item. A title or a description is among them where it is a piece of text.
    fields: dict[int, Fields]
    notes: list[str]


def apply_recipe(page: Page, recipe: Recipe, knowledge: Knowledge, model: Model) -> Applied:
    """Raises an InputError of kind `recipe-mismatch` where the page has no such list."""
    items = selected_items(page, recipe)
    own = fit = fit_columns(Spots(page, items, knowledge), recipe) if items else None
    if recipe.look and (own is None or own.mended or _lacks(own, recipe) or _is_unlike(own, recipe.look)):
        tried = [own] if own else []
        # A part of the selector's list may fit better, and is still only a part.
        others = (each for each in _other_lists(page, recipe, model, items) if not _is_part(each, items))
        tried += [_fit(page, each, recipe, knowledge) for each in others]
        # The selector's own list wins a tie.
        worths = [_quality(each, recipe) + 0.02 * (each is own) for each in tried]
        fit = tried[int(np.argmax(worths))] if max(worths, default=0) >= ENOUGH else None
        if fit is None and own and not own.mended:
            fit = own
    if fit is None:
        raise _mismatch(f"{recipe.items!r} matches no list like the recipe's, and no other list is like it")
    if lacking := [each.name for each in fit.missing(recipe) if each.required]:
        raise _mismatch(f"its list has no column like {' or '.join(lacking)}")
    if not fit.columns:
        raise _mismatch("its list has none of the recipe's columns")
    notes = [] if fit is own else [f"{recipe.items!r} no longer matches the list, which was found again"]
    return _read(fit, recipe, model, notes + _notes(fit, recipe))


def _mismatch(cause: str) -> InputError:
    return InputError(f"the recipe does not fit the page: {cause}. {_CURE}", kind="recipe-mismatch")


def _is_part(some: list[LabelledItem], items: list[LabelledItem]) -> bool:
    return len(some) < MOST_ITEMS * len(items) and {i.element for i in some} <= {i.element for i in items}


def _is_unlike(fit: Fit, seen: Look) -> bool:
    """A selector that counts its way down may land on something else."""
    return likeness(seen, list_look(fit.spots.page, fit.spots.items)) < STILL_THE_LIST


def _lacks(fit: Fit, recipe: Recipe) -> list[str]:
    """The columns that nearly every item had, and none has now."""
    return [each.name for each in fit.missing(recipe) if not each.look or each.coverage > 0.9]


def _other_lists(
    page: Page, recipe: Recipe, model: Model, tried: list[LabelledItem]
) -> Iterator[list[LabelledItem]]:
    assert recipe.look
    survey, seen = Survey(page, model.own_features), [tried]
    if not survey.groups:
        return
    alike = np.array([likeness(recipe.look, list_look(page, group.items(page))) for group in survey.groups])
    votes = worth(group_votes(survey, model))
    for at in dict.fromkeys(
        np.concatenate(
            [np.argsort(-each, kind="stable")[:TRIED] for each in (votes, alike + votes / 10)]
        ).tolist()
    ):
        for group in (settled(survey, survey.groups[at], model)[0], survey.groups[at]):
            if (items := list(group.items(page))) not in seen:
                seen.append(items)
                yield items


def _fit(page: Page, items: list[LabelledItem], recipe: Recipe, knowledge: Knowledge) -> Fit:
    """Without the items that lack most of the columns."""
    fit = fit_columns(Spots(page, items, knowledge), recipe)
    usual = (each.name for each in recipe.usual_columns if each.name in fit.columns)
    having = {name: [cell.item for cell in fit.columns[name].cells] for name in usual}
    is_kept = with_enough(page, items, recipe, having)
    if is_kept.mean() < MOST_ITEMS:
        # So many are not adverts, but items of another build.
        return fit
    kept = list(compress(items, is_kept))
    return fit if is_kept.all() else fit_columns(Spots(page, kept, knowledge), recipe)


def _quality(fit: Fit, recipe: Recipe) -> float:
    assert recipe.look
    items = fit.spots.items
    # Of a list and a part of it, the whole.
    whole = np.log(len(items)) / 50
    return (2 * fit.quality(recipe) + likeness(recipe.look, list_look(fit.spots.page, items))) / 3 + whole


def _notes(fit: Fit, recipe: Recipe) -> list[str]:
    notes = []
    if fit.mended:
        notes.append(f"the selectors of {', '.join(fit.mended)} no longer match; found again by their looks")
    if lacking := _lacks(fit, recipe):
        notes.append(f"no item has {' or '.join(lacking)}")
    for column in recipe.columns:
        found = fit.columns.get(column.name)
        if found and column.look and column.label and found.caption and found.caption != column.label:
            notes.append(f"{column.name} is now headed {found.caption!r}, not {column.label!r}")
    if unsure := _unsure(fit, recipe):
        notes.append(f"some items are built otherwise than before; check {', '.join(unsure)}, known by place")
    return notes


def _unsure(fit: Fit, recipe: Recipe) -> list[str]:
    """The columns whose selectors count on a build that has changed: by a wrapper, or a part that is gone."""
    usual = [(each, fit.columns[each.name]) for each in recipe.usual_columns if each.name in fit.columns]
    has_gaps = any(
        found.table_column is None and len(found.cells) < len(fit.spots.items) for _, found in usual
    )
    is_wrapped = any(
        each.look and column_look(fit.spots.context, found).path != each.look.path for each, found in usual
    )
    return [
        each.name
        for each in recipe.columns
        if each.look and each.name not in fit.mended
        if (has_gaps and each.is_by_place) or (is_wrapped and str(each.selector).count(">") > 1)
    ]


def _read(fit: Fit, recipe: Recipe, model: Model, notes: list[str]) -> Applied:
    items, names = list(fit.spots.items), Names()
    for part in PARTS:
        for cell in fit.columns[part].cells if part in fit.columns else ():
            items[cell.item] = items[cell.item].with_cell(part, cell.element)
    context = replace(fit.spots.context, items=items)
    for column in recipe.columns:
        if (found := fit.columns.get(column.name)) and (
            column.name not in PARTS or column.piece or column.pattern
        ):
            cells = [
                with_like_links(context, cell, lambda _: True) if column.links else cell
                for cell in found.cells
            ]
            cells = [whole_address(context, cell) for cell in cells] if column.address else cells
            picked = [each for cell in cells if (each := cell.picked(column.pattern))]
            if len(picked) < len(cells) / 2:
                notes.append(f"the pattern of {column.name} matches {len(picked)} of {len(cells)} values")
            names.give(column.name, replace(found), picked, found.caption or column.label or "")
    types: dict[str, str] = dict.fromkeys(PARTS, "text") | {
        each.name: each.type for each in recipe.columns if each.type
    }
    rows = read_fields(context, names, types)
    fields = {
        item.element: {each.name: row[each.name] for each in recipe.columns if each.name in row}
        for item, row in zip(items, rows, strict=True)
    }
    confidence = round(fit.quality(recipe), 3) if notes else 1.0
    return Applied(finished(AlignedItems(fit.spots.page, items), items, model, confidence), fields, notes)
