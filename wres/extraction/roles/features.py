"""The features of each column in a table of cells. Training and extraction both compute them here."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from wres.extraction.knowledge import load_knowledge
from wres.extraction.roles.appearance import picture_features, text_features
from wres.extraction.roles.evidence import KINDS, address_kind, column_evidence
from wres.extraction.roles.wording import wording_features
from wres.extraction.table.aligned import AlignedItems, ItemCells, is_picture_cell, is_text_cell
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.features.lists import links
from wres.features.registry import FeatureSet
from wres.learning.model.stage import ABSENT
from wres.page.labels import PARTS
from wres.page.lexicon import words
from wres.page.page import per_page
from wres.page.structure import content
from wres.page.structure.sets import Sets
from wres.page.values.reading import read_column

# `noise` is a column that nobody wants, and `field` one that is wanted and is no entity.
ROLES = ("noise", "field", *PARTS, *load_knowledge().entities)
# The model scores this many columns at most: those that the most items have.
MAX_COLUMNS = 300
# The usual ratios of an old price to a new one, and the reverse.
HIGHER_PRICE, LOWER_PRICE = (1, 4), (1 / 4, 1)
_link_uses = per_page(links.links_to_same_target.compute)
_RUNS = re.compile(r"(?P<A>[A-ZÀ-ÞА-Я]+)|(?P<a>[^\W\d_]+)|(?P<d>\d+)")

# By item.
Amounts = dict[int, float]


@dataclass(frozen=True)
class ColumnFeatures:
    """One row a column. It holds numbers and single words, so a masked snapshot can store it."""

    numbers: dict[str, np.ndarray]
    # Such as `class:price` and `label:posted`.
    words: Sequence[Sequence[str]]
    # Columns x ROLES x KINDS: what the knowledge base finds in each column for each entity.
    evidence: np.ndarray
    # A few items x columns x 2: where each column's cell starts and stops in that item, or -1.
    spans: np.ndarray
    # For each column, the one of those items that has its first cell.
    first_item: np.ndarray

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def start(self) -> np.ndarray:
        """Row i, column j: where column j's cell starts in the first item that has column i."""
        return self.spans[self.first_item, :, 0]

    @cached_property
    def stop(self) -> np.ndarray:
        return self.spans[self.first_item, :, 1]

    @property
    def words_and_evidence(self) -> list[list[str]]:
        found = [list(row) for row in self.words]
        for column, role, kind in np.argwhere(self.evidence >= 0.5).tolist():
            found[column].append(f"{ROLES[role]}/{KINDS[kind]}")
        return found


def picture_columns(grid: AlignedItems, context: ListContext) -> list[TableColumn]:
    view, numbers = context.view, _item_numbers(context)
    columns: dict[int, TableColumn] = {}
    for element in ItemCells(grid, is_picture_cell(view.page)).elements.tolist():
        address, at = view.page.attributes[element]["picture"], view.start[element]
        cell = Cell(numbers[grid.item[element]], element, at, at, address, address)
        columns.setdefault(grid.column[element], TableColumn([], is_picture=True)).cells.append(cell)
    return list(columns.values())


def _item_numbers(context: ListContext) -> list[int]:
    return sorted(range(len(context.items)), key=lambda number: context.items[number].element)


def scored_columns(columns: Sequence[TableColumn]) -> list[TableColumn]:
    fullest = set(sorted(columns, key=lambda column: -len(column.cells))[:MAX_COLUMNS])
    return [column for column in columns if column in fullest and column.cells]


def column_features(
    context: ListContext, grid: AlignedItems, columns: Sequence[TableColumn], own: FeatureSet | None = None
) -> ColumnFeatures:
    rows = [
        _link_features(context, each) | ({} if each.is_picture else wording_features(context, each))
        for each in columns
    ]
    numbers = (
        appearance_features(grid, columns, own)
        | {"duplicates": _duplicates(columns)}
        | _price_order(context, columns)
    )
    names = list(dict.fromkeys(name for row in rows for name in row))
    matrix = np.array([[row.get(name, ABSENT) for name in names] for row in rows], dtype=np.float32)
    numbers |= dict(zip(names, matrix.T, strict=True))
    words = [_words(context, column) for column in columns]
    return ColumnFeatures(numbers, words, _evidence(context, columns), *_spans(columns))


def appearance_features(
    grid: AlignedItems, columns: Sequence[TableColumn], own: FeatureSet | None
) -> dict[str, np.ndarray]:
    """The mean style, markup and place of the elements of a few cells of each column."""
    page, numbers = grid.page, dict[str, np.ndarray]()
    elements = np.array([cell.element for column in columns for cell in column.sample])
    owners = np.repeat(np.arange(len(columns)), [len(column.sample) for column in columns])
    is_picture = np.array([column.is_picture for column in columns])[owners]
    kinds = (
        (is_text_cell(page), text_features, ~is_picture),
        (is_picture_cell(page), picture_features, is_picture),
    )
    for flags, features_of, of_kind in kinds:
        if not (cells := ItemCells(grid, flags)):
            continue
        rows = np.searchsorted(cells.elements, elements).clip(max=len(cells) - 1)
        found = of_kind & (cells.elements[rows] == elements)
        sets = Sets(owners[found], len(columns))
        for name, values in features_of(cells, own).items():
            means = sets.mean(values[rows[found]]) if np.ndim(values) else values
            numbers[name] = np.where(sets.size > 0, means, numbers.get(name, ABSENT)).astype(np.float32)
    return numbers


def _link_features(context: ListContext, column: TableColumn) -> dict[str, float]:
    page = context.view.page
    targets = [page.attributes[links.link_of(page)[cell.element]].get("href", "") for cell in column.sample]
    uses = _link_uses(page)[[cell.element for cell in column.sample]]
    return {
        "is_picture": column.is_picture,
        "unstyled_links": content.unstyled_link_share(page),
        "coverage": len(column.cells) / len(context.items),
        "cells": min(len(column.cells), 12),
        "items": min(len(context.items), 12),
        "variety": column.variety / len(column.cells),
        "link_variety": len(set(filter(None, targets))) / len(targets),
        "link_uses": float(np.median(uses)),
        "link_length": sum(len(each.split("/", 3)[-1]) for each in targets) / len(targets),
        "link_fragment": sum("#" in each for each in targets) / len(targets),
        "link_query": sum("?" in each for each in targets) / len(targets),
    }


def _evidence(context: ListContext, columns: Sequence[TableColumn]) -> np.ndarray:
    evidence = np.zeros((len(columns), len(ROLES), len(KINDS)), dtype=np.float32)
    for number, column in enumerate(columns):
        for name, signs in () if column.is_picture else column_evidence(context, column).items():
            evidence[number, ROLES.index(name)] = [signs.get(kind, 0) for kind in KINDS]
    return evidence


def _spans(columns: Sequence[TableColumn]) -> tuple[np.ndarray, np.ndarray]:
    firsts = [column.cells[0].item for column in columns]
    rows = {item: row for row, item in enumerate(dict.fromkeys(firsts))}
    spans = np.full((len(rows), len(columns), 2), -1)
    for number, column in enumerate(columns):
        for cell in column.cells:
            if cell.item in rows:
                spans[rows[cell.item], number] = cell.start, cell.stop
    return spans, np.array([rows[item] for item in firsts])


def _duplicates(columns: Sequence[TableColumn]) -> np.ndarray:
    """The fraction of cells whose text stands earlier in their item too."""
    first: dict[tuple[int, str], int] = {}
    for column in columns:
        for cell in column.cells:
            first[cell.item, cell.text] = min(cell.start, first.get((cell.item, cell.text), cell.start))
    shares = [
        sum(first[c.item, c.text] < c.start for c in each.sample) / len(each.sample) for each in columns
    ]
    return np.array(shares, dtype=np.float32)


def price_amounts(context: ListContext, column: TableColumn) -> Amounts:
    """The amounts in the column's first cells, by item."""
    cells = column.cells[:12]
    fields = read_column("price", [cell.reading for cell in cells], context.conventions)
    return {
        cell.item: each.value
        for cell, each in zip(cells, fields, strict=True)
        if not isinstance(each.value, str)
    }


def _price_order(context: ListContext, columns: Sequence[TableColumn]) -> dict[str, np.ndarray]:
    """Without its style sheet, an old price shows only by being the higher of two."""
    is_price = [
        not each.is_picture and context.shapes(each.cells[0]).get("price", 0) > 0.5 for each in columns
    ]
    amounts = [
        price_amounts(context, each) if flag else {} for each, flag in zip(columns, is_price, strict=True)
    ]
    priced = list(filter(None, amounts))
    return {
        "beside_higher_price": np.array([fraction_beside(own, priced, HIGHER_PRICE) for own in amounts]),
        "beside_lower_price": np.array([fraction_beside(own, priced, LOWER_PRICE) for own in amounts]),
    }


def fraction_beside(own: Amounts, columns: Collection[Amounts], ratios: tuple[float, float]) -> float:
    """The fraction of the amounts whose item has another one within these ratios of it."""
    least, most = ratios
    found = [
        any(least * value < other.get(item, 0) < most * value for other in columns)
        for item, value in own.items()
    ]
    return sum(found) / len(found) if found else ABSENT


def _words(context: ListContext, column: TableColumn) -> list[str]:
    """What most of the sampled cells have: the words of the template, and not those of one item."""
    found = Counter(word for cell in column.few for word in dict.fromkeys(_markup_words(context, cell)))
    shared = [word for word, count in found.items() if 2 * count > len(column.few)]
    if column.is_picture:
        texts, shapes = [cell.text[-80:] for cell in column.sample if not cell.text.startswith("data:")], []
    else:
        texts = [cell.text[:80] for cell in column.sample]
        shapes = [f"shape:{_shape(cell.reading)}" for cell in column.few]
    found = Counter(word for text in texts for word in dict.fromkeys(words(text)))
    recurring = [word for word, count in found.items() if 2 * count > len(texts)]
    is_template = len(texts) > 1 or len(recurring) <= 3
    labels = words(" ".join((column.header, column.cells[0].label, column.lead_in)))
    values = _tagged("file" if column.is_picture else "value", recurring[:8] if is_template else ())
    return list(dict.fromkeys([*shared, *values, *_tagged("label", labels[:8]), *shapes]))


def _markup_words(context: ListContext, cell: Cell) -> Iterator[str]:
    view, item = context.view, context.items[cell.item]
    page, element, steps = view.page, cell.element, 0
    while element > 0 and element not in item.elements and steps < 3:
        is_own = view.inner[element] == view.inner[cell.element] or (
            cell.unseen and not view.has_text(element)
        )
        steps += not is_own
        yield from _tagged("class" if is_own else "outer", content.name_words(page)[element])
        element = view.parent[element]
    yield from _tagged("item", content.name_words(page)[item.element])
    before = cell.follows if cell.is_piece else view.previous[list(view.wrappers(cell.element))[-1]]
    for near in (before, *page.children[cell.element][:1]):
        if near is not None:
            yield from _tagged("beside", content.name_words(page)[near])
    address = page.attributes[links.link_of(page)[cell.element]].get("href", "")
    yield from _tagged("link", words(address_kind(address))[:6])
    following = view.string[cell.stop : min(cell.stop + 20, view.stop[item.elements[-1]])]
    preceding = view.string[max(cell.start - 20, view.start[item.element]) : cell.start]
    yield from _tagged("previous", words(preceding)[-1:] if len(context.items) > 1 else ())
    yield from _tagged("mark", [_shape(preceding.rstrip()[-1:] + "x" + following.lstrip()[:1])])
    yield from _tagged("next", words(following)[:1] if len(context.items) > 1 else ())


def _tagged(source: str, found: Iterable[str]) -> list[str]:
    return [f"{source}:{word}" for word in found]


def _shape(text: str) -> str:
    """`Aa_dd,_dddd` for "March 12, 2021"."""
    shape = _RUNS.sub(lambda run: "d" * min(len(run[0]), 4) if run["d"] else str(run.lastgroup), text[:40])
    return "".join(sign for sign, following in pairwise(shape + "\0") if sign != following or sign == "d")[
        :10
    ].replace(" ", "_")
