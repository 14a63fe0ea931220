"""How a ranking is laid out: what tells its type, and the order in which a reader meets its items."""

from collections.abc import Sequence

import numpy as np

from wres.extraction.ranking.features.groups import layout_features, member_features
from wres.extraction.ranking.features.sequence import leading_number
from wres.extraction.table.aligned import AlignedItems, ItemCells
from wres.features.lists import landmarks
from wres.features.lists.runs import Runs
from wres.learning.model.stage import Features
from wres.page.boxes import Boxes
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure import content
from wres.page.structure.sets import Sets

# The make-up of the members that bears on the type. The rest would only be noise to so few examples.
_TELLING = (
    *("spanning", "characters", "texts", "links", "picture_cover", "cells", "paragraphs", "digit_share"),
    *("with_pictures", "with_headings", "tag_row", "tag_li", "linked_characters"),
)


def type_features(grid: AlignedItems) -> Features:
    page, runs, boxes = grid.page, grid.runs, grid.runs.boxes
    sets = Sets(np.zeros(len(runs), dtype=np.int64))
    members, layout = member_features(page, runs, sets), layout_features(runs, sets)
    texts = ItemCells(grid, content.own_text_length(page) > 0)
    pictures = page.boxes.height[content.is_picture(page) & (grid.item >= 0)]
    side_by_side = layout["width_in_group"] < 0.6
    row_mates = Sets(np.unique(np.round(boxes.y / 8), return_inverse=True)[1])
    return {
        **{name: members[name] for name in _TELLING},
        **{
            name: layout[name]
            for name in ("width", "height", "aspect", "width_in_group", "columns", "per_row")
        },
        "uneven_widths": layout["width_variation"] * side_by_side,
        "uneven_heights": layout["height_variation"] * side_by_side,
        "uneven_areas": sets.variation(boxes.area) * side_by_side,
        "uneven_pictures": side_by_side * (pictures.std() / pictures.mean() if len(pictures) else 0),
        "rows_unfilled": side_by_side * layout["rows"] / np.ceil(len(runs) / row_mates.size.max()),
        "columns_unfilled": layout["columns"] / row_mates.size.max(),
        "lone_in_row": side_by_side * (row_mates.size[row_mates.of_row] == 1).mean(),
        "named_mosaic": page.ancestor_count(landmarks.is_named(page, "mosaic"))[runs.first].mean(),
        **_text_columns(texts),
    }


def _text_columns(texts: ItemCells) -> Features:
    """A table has several texts on a line that start where those of the other items do."""
    if not texts:
        return {"aligned_columns": np.zeros(1), "lines": np.zeros(1), "texts_per_line": np.zeros(1)}
    boxes, at, count = texts.page.boxes, texts.elements, len(texts.grid.runs)
    edges = np.unique(np.round(boxes.x[at] / 6), return_inverse=True)[1]
    aligned = Sets(edges).distinct(texts.items.of_row) >= 0.7 * count
    lines = texts.items.distinct(np.round(boxes.centre_y[at] / 12))
    return {
        "aligned_columns": np.array([aligned.sum()]),
        "lines": np.array([lines.mean()]),
        "texts_per_line": np.array([len(texts) / lines.sum()]),
    }


def in_reading_order(page: Page, items: Sequence[LabelledItem], kind: str | None) -> tuple[LabelledItem, ...]:
    """Row by row, except for lines of text set in columns, and where the items' own numbers disagree."""
    boxes = Runs(page, [item.element for item in items], [item.elements[-1] for item in items]).boxes
    parent_style = page.styles.of(int(page.parent[items[0].element]))
    by_rows = _row_by_row(boxes, right_to_left=parent_style.get("direction") == "rtl")
    as_written = list(range(len(items)))
    runs_down = np.mean(np.diff(boxes.y) >= boxes.height[:-1] / 2) > 0.5 if len(items) > 1 else False
    in_columns = boxes.x.max() > boxes.right.min() - 1
    down_first = kind not in ("grid", "tiling") and runs_down and in_columns
    orders = [as_written, by_rows] if down_first else [by_rows, as_written]
    if in_columns:
        numbers = leading_number(page)[[item.element for item in items]]
        orders.sort(key=lambda order: not (np.abs(np.diff(numbers[order])) <= 1).all())
    return tuple(items[number] for number in orders[0])


def _row_by_row(boxes: Boxes, *, right_to_left: bool) -> list[int]:
    rows, row_end = np.zeros(len(boxes.y)), -np.inf
    for number in np.argsort(boxes.y, kind="stable").tolist():
        if boxes.y[number] > row_end:
            row_end = boxes.y[number] + min(boxes.height[number] / 3, 40)
        rows[number] = row_end
    return np.lexsort((-boxes.right if right_to_left else boxes.x, rows)).tolist()
