"""Making a recipe from a list and the user's corrections, and checking it on its own page."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from wres.core.errors import InputError, UsageError, suggestion
from wres.core.limits import too_large
from wres.extraction.knowledge import Knowledge, ValueType
from wres.extraction.recipe.apply import picked, values_of
from wres.extraction.recipe.columns import Match, match_columns
from wres.extraction.recipe.css import outermost, select_in
from wres.extraction.recipe.examples import (
    Example,
    Examples,
    column_holding,
    gives_example,
    list_holding,
    located,
)
from wres.extraction.recipe.file import (
    ITEM_KEYS,
    MAX_COLUMNS,
    VERSION,
    ColumnRule,
    Exclusion,
    Recipe,
    checked_name,
)
from wres.extraction.recipe.items import exclusion_for, items_among, not_excluded
from wres.extraction.recipe.lists import placed_profile, selected_matches
from wres.extraction.recipe.naming import NamedColumn, in_page_order, items_of, named_columns
from wres.extraction.recipe.positions import Positions, is_whole_value, label_key
from wres.extraction.recipe.profiles import MIN_REGULAR
from wres.extraction.recipe.samples import with_samples
from wres.extraction.recipe.selectors import list_selector
from wres.extraction.recipe.table import ItemTable
from wres.extraction.roles.keys import unused
from wres.extraction.table.cells import Cell
from wres.extraction.table.taken import TakenText
from wres.extraction.table.typed import type_of
from wres.learning.model.model import Model
from wres.page.labels import PARTS, LabelledItem, LabelledRanking
from wres.page.page import Page


@dataclass(frozen=True)
class Corrections:
    """What a user changes in the list that Wres found. docs/recipes.md describes each."""

    examples: Examples = field(default_factory=dict)
    # From a name that `wres inspect` shows to the new one.
    rename: Mapping[str, str] = field(default_factory=dict)
    drop: str | Iterable[str] = ()
    without: str | Iterable[str] = ()


def _listed(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def make_recipe(
    page: Page, found: Sequence[LabelledRanking], knowledge: Knowledge, model: Model, corrections: Corrections
) -> Recipe:
    """For the list that holds the examples, or else for the first that was `found`."""
    if examples := located(page, corrections.examples):
        found = [list_holding(page, examples, found, model)]
    if not found:
        cure = "Choose one from `wres inspect` with --ranking, or give two of its titles with --example."
        raise InputError(f"Wres finds no list here. {cure}", kind="no-ranking")
    return recipe_of(page, found[0], knowledge, model, corrections)


def recipe_of(
    page: Page,
    ranking: LabelledRanking,
    knowledge: Knowledge,
    model: Model | None,
    corrections: Corrections | None = None,
) -> Recipe:
    """Raises an InputError if the recipe would not give an example, or a column that `extract` gives."""
    corrections = corrections or Corrections()
    examples = located(page, corrections.examples)
    items = items_of(page, ranking)
    without = _exclusions(page, items, _listed(corrections.without))
    table = ItemTable(page, items, knowledge)
    named = _corrected(table, named_columns(table, items, model), examples, corrections)
    # The columns have their names from the whole list, as `inspect` shows it.
    left = {item.element for item in not_excluded(page, items, without)}
    if not left:
        raise UsageError("--without leaves out every item. Give a text that only the unwanted items have.")
    among = [number for number, item in enumerate(items) if item.element in left]
    named = [each for each in (_restricted(each, set(among)) for each in named) if each.values]
    if len(named) > MAX_COLUMNS:
        raise too_large("the list", MAX_COLUMNS, "columns")
    labelled = {name for item in items for name in item.fields}
    columns = _learned(table, named, among, {"title", *labelled, *(each.name for each in examples)})
    recipe = _with_list(page, items, [items[number] for number in among], columns, without)
    items = items_among(page, matches := selected_matches(page, recipe), recipe)
    if recipe.seen and len(matches) < len(outermost(page, recipe.items)):
        recipe.seen.features["other_matches"] = 1
    if len(items) < MIN_REGULAR * len(among):
        cure = "Choose a more regular list with --ranking or --within"
        raise _unusable(f"its selector gives only {len(items)} of the list's {len(among)} items. {cure}")
    is_same = [item.elements for item in items] == [item.elements for item in table.items]
    match = match_columns(table if is_same else ItemTable(page, items, knowledge), recipe)
    recipe = _verified(match, recipe, named, examples)
    return with_samples(recipe, match.table, match.columns)


class LostColumnsError(InputError):
    kind = "recipe-mismatch"

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(
            f"the recipe was not saved, because it would lose {', '.join(names)}: no selector tells "
            f"these values from their neighbours. Leave them out with --drop {','.join(names)}"
        )
        self.names = names


def _unusable(cause: str) -> InputError:
    return InputError(f"the recipe was not saved, because {cause}.", kind="recipe-mismatch")


def _verified(
    match: Match, recipe: Recipe, named: Sequence[NamedColumn], examples: Sequence[Example]
) -> Recipe:
    """The recipe, without any column whose few values all come out in another."""
    values = {each.name: values_of(match, each) for each in recipe.columns if each.name in match.columns}
    for example in examples:
        if not gives_example(match.table, example, values.get(example.name, [])):
            raise _unusable(
                f"it would not give {example.text!r} as {example.name}. "
                "Give the whole value as the page shows it, and a second one from another item"
            )
    spans = {(cell.start, cell.stop) for found in match.columns.values() for cell in found.cells}

    def is_kept(name: str, wanted: Sequence[Cell]) -> bool:
        places = (
            {(cell.start, cell.stop) for cell in match.columns[name].cells} if values.get(name) else set()
        )
        return sum((cell.start, cell.stop) in places for cell in wanted) >= len(wanted) / 2

    columns = {
        each.column.name: [
            (each.column.is_current_price and match.table.current_price(cell)) or cell
            for cell in each.cells.cells
        ]
        for each in named
        if each.cells
    }
    short = {name: cells for name, cells in columns.items() if not is_kept(name, cells)}

    def comes_out(cell: Cell) -> bool:
        return not cell.unseen and any(start < cell.stop and cell.start < stop for start, stop in spans)

    if lost := [name for name, cells in short.items() if name in values or not all(map(comes_out, cells))]:
        raise LostColumnsError(lost)
    return recipe.model_copy(
        update={"columns": tuple(each for each in recipe.columns if each.name not in short)}
    )


def _exclusions(page: Page, items: Sequence[LabelledItem], texts: Sequence[str]) -> tuple[Exclusion, ...]:
    # A text that is nowhere on the page is a typing error.
    located(page, {"--without": texts})
    return tuple(exclusion_for(page, items, text.strip()) for text in texts)


def _restricted(named: NamedColumn, items: set[int]) -> NamedColumn:
    cells = named.cells and replace(named.cells, cells=[c for c in named.cells.cells if c.item in items])
    return replace(named, cells=cells, values={n: text for n, text in named.values.items() if n in items})


def _corrected(
    table: ItemTable, plain: dict[str, NamedColumn], examples: Sequence[Example], corrections: Corrections
) -> list[NamedColumn]:
    """The columns that `extract` gives, changed only as the user asks."""
    # A column whose name an example takes gets a new one, by which an error may have named it.
    displaced = {unused(each.name, plain): each.name for each in examples if each.name in plain}
    dropped = {displaced.get(name) or _find(name, plain, "--drop") for name in _listed(corrections.drop)}
    renamed = {
        _find(old, plain, "--rename"): checked_name(new.strip()) for old, new in corrections.rename.items()
    }
    if both := dropped & renamed.keys():
        raise UsageError(f"{min(both)} is both dropped and renamed. Leave one of the two out.")
    named: dict[str, NamedColumn] = {}
    for old, each in plain.items():
        if old in renamed or not (old in dropped or each.is_noise):
            if (name := renamed.get(old, old)) in named:
                raise UsageError(
                    f"--rename: two columns would be named {name}. Rename or drop the other one too."
                )
            named[name] = _renamed(table, each, name) if name != old else each
    taught = {}
    for name in dict.fromkeys(each.name for each in examples):
        own = [each for each in examples if each.name == name]
        taught[name] = _taught(table, own, named.get(name))
    result = dict(taught)
    # A title may hold a field, as it does a year.
    taken = TakenText(
        c for name, each in taught.items() if each.cells and name not in PARTS for c in each.cells.cells
    )
    spans = {
        (c.start, c.stop) for each in taught.values() if each.cells for c in each.cells.cells if not c.unseen
    }
    for name, each in named.items():
        if each.cells is None or taught.get(name) is each:
            result.setdefault(name, each)
            continue
        left = [
            c
            for c in each.cells.cells
            if (c.start, c.stop) not in spans and (name in PARTS or taken.is_free(c))
        ]
        if len(left) >= len(each.cells.cells) / 2 and not (name == "thumbnail" in taught):
            each = _restricted(each, {cell.item for cell in left})
            if name in taught:
                # Its name went to another column, but its values stay.
                if _overlap(each, taught[name]):
                    continue
                each = _renamed(table, each, unused(name, {*plain, *named, *result}))
            result[each.column.name] = each
    if not result and dropped:
        raise UsageError("--drop leaves no column. Keep at least one.")
    return in_page_order(result.values())


def _overlap(one: NamedColumn, other: NamedColumn) -> bool:
    assert one.cells
    assert other.cells
    taken = TakenText(other.cells.cells)
    return sum(map(taken.is_free, one.cells.cells)) < len(one.cells.cells) / 2


def _find(name: str, named: Mapping[str, NamedColumn], option: str) -> str:
    """By its name in any letter case, or by its label."""
    by_key = {label_key(each.column.label): key for key, each in named.items() if each.column.label}
    by_key |= {label_key(key): key for key in named}
    if found := name if name in named else by_key.get(label_key(name)):
        return found
    if name in ("url", "position"):
        raise UsageError(f"{option}: every item has its {name}. Use --columns when you extract.")
    raise UsageError(
        f"{option}: there is no column {name!r}. {suggestion(name, named)} `wres inspect` shows them."
    )


def _renamed(table: ItemTable, named: NamedColumn, name: str) -> NamedColumn:
    """It takes the type of its new name, if that is an entity. Otherwise it is read as before."""
    column, entities = named.column, table.context.knowledge.entities
    changes: dict[str, object] = {"name": name}
    if column.source == "picture":
        changes["attribute"] = None if name == "thumbnail" else "picture"
    elif name == "thumbnail":
        raise UsageError(f"--rename: {column.name} holds no pictures. Use --example thumbnail=ADDRESS.")
    if name in ITEM_KEYS:
        changes["type"] = None
    elif name in entities and named.cells:
        changes["type"] = entities[name].type
    elif column.name in entities:
        changes["entity"] = column.name
    else:
        changes["type"] = column.type or "text"
    return replace(named, column=column.model_copy(update=changes))


def _taught(table: ItemTable, examples: Sequence[Example], before: NamedColumn | None) -> NamedColumn:
    """The column that holds the examples of one name. If Wres already gives them, its column stays."""
    name, source = examples[0].name, examples[0].source
    own = before.cells.cells if before and before.cells and before.column.source == source else []
    agreed = [gives_example(table, each, own) for each in examples]
    if before and all(agreed):
        return before
    cells, pattern = column_holding(table.context, table.columns(source), examples)
    by_item = {cell.item: cell for cell in (*(own if any(agreed) and not pattern else ()), *cells)}
    if name == "title" and len(by_item) < len(table.items):
        # Few items go without a title, though some have theirs in another layout.
        selector = table.selector_for(source, cells, sorted({cell.item for cell in cells}), lasting=False)
        similar = select_in(table.page, table.items, selector, table.usable(source)).items()
        by_item = {n: cell for n, at in similar if (cell := table.cell(source, n, at))} | by_item
    found = table.at.gathered([by_item[item] for item in sorted(by_item)])
    assert found
    values = picked(found.cells, pattern)
    column = ColumnRule(
        name=name,
        attribute=None if name == "thumbnail" else source,
        pattern=pattern,
        type=None if name in ITEM_KEYS else cast(ValueType, type_of(table.context, name, values)),
        label=(found.caption or None) if name not in PARTS or found.fills_table_column else None,
    )
    return NamedColumn(column, found, {cell.item: cell.text for cell in values})


def _learned(
    table: ItemTable, named: Sequence[NamedColumn], among: Sequence[int], required: set[str]
) -> list[ColumnRule]:
    positions, shared = Positions(table), _sharing_text(named)
    wholes = (each for each in table.texts if is_whole_value(table, each.cells[0]))
    labels: dict[str, list[Cell]] = defaultdict(list)
    for whole in wholes:
        labels[label_key(whole.caption or whole.lead_in)] += whole.cells
    columns = []
    for each in named:
        column = each.column
        if each.cells:
            column = positions.learn(column, each.cells, among)
            assert column.seen
            own = TakenText(each.cells.cells)
            items = {cell.item for cell in each.cells.cells}
            has_namesake = any(
                c.item in items and own.is_free(c) for c in labels[label_key(column.label or "")]
            )
            facts = {
                "alone": column.name not in shared,
                "unique_label": column.feature("labelled") and column.feature("whole") and not has_namesake,
            }
            features = column.seen.features | {name: 1.0 for name, holds in facts.items() if holds}
            # On some days no item has what few have today, such as an old price.
            is_required = column.name in required and column.coverage >= 0.5
            seen = column.seen.model_copy(update={"features": features})
            column = column.model_copy(update={"seen": seen, "required": is_required})
        columns.append(column)
    return columns or [ColumnRule(name="title", selector=":scope")]


def _sharing_text(named: Sequence[NamedColumn]) -> set[str]:
    """The names of the columns that overlap another in some item."""
    taken, shared = TakenText(), set()
    for each in named:
        cells = each.cells.cells if each.cells else []
        if others := {name for cell in cells for name, _ in taken.overlapping(cell)}:
            shared |= {*others, each.column.name}
        taken.add(cells, each.column.name)
    return shared


def _with_list(
    page: Page,
    items: Sequence[LabelledItem],
    kept: Sequence[LabelledItem],
    columns: Sequence[ColumnRule],
    without: tuple[Exclusion, ...],
) -> Recipe:
    profile = placed_profile(page, kept)
    draft = Recipe(
        version=VERSION,
        source=page.url,
        items="*",
        spans=max(len(item.elements) for item in items),
        without=without,
        columns=tuple(columns),
        seen=profile.model_copy(update={"selector": "*"}),
    )
    firsts = [item.element for item in kept]
    selector = list_selector(page, firsts, lambda found: [i.element for i in items_among(page, found, draft)])
    return draft.model_copy(
        update={"items": selector, "seen": profile.model_copy(update={"selector": selector})}
    )
