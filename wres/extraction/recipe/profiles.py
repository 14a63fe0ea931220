"""The features of a column or a list. They can refute a match, but are never enough for a repair."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Indel

from wres.extraction.recipe.file import ColumnProfile, ColumnRule, ListProfile, Profile
from wres.extraction.recipe.selectors import line_to
from wres.extraction.recipe.table import ItemTable
from wres.extraction.table.cells import Cell, TableColumn
from wres.features.lists.runs import Runs
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure import content

# What this fraction of the items had is expected on every page.
NEARLY_ALL = 0.9
# What fewer items than this fraction share is not the list's layout.
MIN_REGULAR = 0.7
# Two lists or columns in one place are the same from this similarity.
MIN_SAME_SIMILARITY = 0.85
# These describe the values. The others describe their position and style.
_CONTENT = ("length", "digits", "letters", "price", "date", "decimal", "variety")
# Features that differ by this much have nothing in common.
_SCALE = {"length": 0.25, "size": 0.1, "width": 0.1, "height": 0.15, "order": 0.4, "texts": 0.2}


def _scaled(amount: float) -> float:
    return min(math.log1p(max(amount, 0)) / 8, 1)


def _commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def tag_path(page: Page, element: int, root: int = 0) -> str:
    return " ".join(page.tags[line_to(page, element, root)])


def column_profile(table: ItemTable, column: TableColumn, source: str | None) -> ColumnProfile:
    view, page, sample, shapes = table.view, table.page, column.sample, table.context.shapes

    def mean(feature: Callable[[Cell], float]) -> float:
        return fmean(map(feature, sample))

    def order(cell: Cell) -> float:
        inside = table.inside(cell.item)
        texts = content.has_own_text(page)[inside.start : inside.stop]
        return float(texts[: max(cell.element - inside.start, 0)].sum() / max(texts.sum(), 1))

    features = {
        "coverage": len(column.cells) / len(table.items),
        "variety": column.variety / len(column.cells),
        "order": mean(order),
    }
    if source == "picture":
        for name, side in {"width": page.boxes.width, "height": page.boxes.height}.items():
            features[name] = _scaled(side[[cell.element for cell in sample]].mean())
    else:
        features |= {
            "length": mean(lambda cell: _scaled(len(cell.reading))),
            "digits": mean(lambda cell: any(map(str.isdigit, cell.reading))),
            "letters": mean(lambda cell: sum(map(str.isalpha, cell.reading)) > 2),
            "price": mean(lambda cell: shapes(cell).get("price", 0) > 0.5),
            "date": mean(lambda cell: shapes(cell).get("date", 0) > 0.5),
            "decimal": mean(lambda cell: shapes(cell).get("rating", 0) > 0),
            "leaf": mean(lambda cell: cell.is_leaf),
            "link": mean(lambda cell: content.in_link(page)[content.first_text_holder(page)[cell.element]]),
            "struck": mean(lambda cell: view.is_struck[cell.element]),
            "size": mean(lambda cell: _scaled(view.font_size[cell.element])),
        }
    return ColumnProfile(
        path=_commonest(tag_path(page, cell.element, table.items[cell.item].element) for cell in sample),
        classes=_commonest(" ".join(content.class_tokens(page)[cell.element][:3]) for cell in sample),
        features={name: round(float(value), 2) for name, value in features.items()},
    )


def has_usual_shape(table: ItemTable, column: ColumnRule, cell: Cell) -> bool:
    """Whether the cell has about the column's length, and the digits, price or date that its values had."""
    if not column.feature("length"):
        return True
    shapes = table.context.shapes(cell)
    has = {"price": shapes.get("price"), "date": shapes.get("date"), "digits": re.search(r"\d", cell.reading)}
    is_longer = _scaled(len(cell.reading)) - column.feature("length") > _SCALE["length"]
    return not is_longer and all(has[name] for name in has if column.feature(name) >= NEARLY_ALL)


def list_profile(page: Page, items: Sequence[LabelledItem]) -> ListProfile:
    runs = Runs(page, [item.element for item in items], [item.elements[-1] for item in items])
    amounts = {"length": runs.count("characters"), "texts": runs.count("texts"), "links": runs.count("links")}
    amounts |= {"width": runs.boxes.width, "height": runs.boxes.height}
    features = {name: _scaled(float(np.median(values))) for name, values in amounts.items()}
    features |= {"pictures": (runs.count("pictures") > 0).mean(), "left": _scaled(runs.boxes.x.min())}
    middle = items[len(items) // 2].element
    return ListProfile(
        path=tag_path(page, middle),
        classes=" ".join(content.class_tokens(page)[middle][:3]),
        features={name: round(float(value), 2) for name, value in features.items()},
    )


def _agreements(old: Profile, new: Profile, names: Iterable[str]) -> list[float]:
    shared = (name for name in names if name in old.features and name in new.features)
    return [max(1 - abs(old.features[name] - new.features[name]) / _SCALE.get(name, 1), 0) for name in shared]


def content_similarity(old: Profile, new: Profile) -> float:
    return fmean(_agreements(old, new, _CONTENT) or [1])


def similarity(old: Profile, new: Profile) -> float:
    """From 0 to 1: half for the content, and half for the style and the position."""
    style = _agreements(old, new, (name for name in old.features if name not in _CONTENT))
    path = Indel.normalized_similarity(old.path.split(), new.path.split())
    place = [path, old.path.rpartition(" ")[2] == new.path.rpartition(" ")[2], old.classes == new.classes]
    return fmean([content_similarity(old, new), fmean([*style, *place])])
