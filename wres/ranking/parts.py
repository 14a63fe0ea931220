"""Giving each column of a ranking its role, and so each item its title, description and thumbnail."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wres.features import content
from wres.model.model import Model
from wres.page.labels import LabelledItem
from wres.ranking.cells import Cells, Grid, is_text_cell
from wres.ranking.part_measures import picture_measures, text_measures
from wres.ranking.stages import TEXT_PART, THUMBNAIL

# How much a cell's column counts beside the cell itself.
COLUMN_VOTE = 0.7
# The vote that a part needs in the ranking's better items to exist at all.
LEAST_VOTE = {"title": 0.15, "description": 0.25, "thumbnail": 0.3}
# The share of that vote that each item's own part needs.
LEAST_SHARE = {"title": 0.25, "description": 0.4, "thumbnail": 0.4}


def with_parts(grid: Grid, items: Sequence[LabelledItem], model: Model) -> tuple[LabelledItem, ...]:
    page = grid.page
    chosen: dict[str, dict[int, int]] = {"title": {}, "description": {}, "thumbnail": {}}
    if texts := Cells(grid, is_text_cell(page)):
        _, title, description = TEXT_PART.probabilities(model, text_measures(texts)).T
        chosen["title"] = _elect(texts, title, "title")
        titles = texts.of_item(np.array([chosen["title"].get(item, -1) for item in range(len(items))]))
        at = texts.elements
        in_title = (titles >= 0) & (titles <= at) & (at < page.end[titles])
        chosen["description"] = _elect(texts, description * ~in_title, "description")
    if pictures := Cells(grid, content.is_picture(page)):
        thumbnail = THUMBNAIL.probabilities(model, picture_measures(pictures))[:, 1]
        chosen["thumbnail"] = _elect(pictures, thumbnail, "thumbnail")
    for number, item in enumerate(items):
        # An item has at least one part, and one without any other is its own title.
        if not any(number in elements for elements in chosen.values()):
            chosen["title"][number] = item.element
    return tuple(
        replace(
            item,
            title=chosen["title"].get(number),
            description=chosen["description"].get(number),
            thumbnail=chosen["thumbnail"].get(number),
        )
        for number, item in enumerate(items)
    )


def _elect(cells: Cells, probabilities: np.ndarray, part: str) -> dict[int, int]:
    """Each item's element with the best vote. An item with no good one goes without."""
    votes = (1 - COLUMN_VOTE) * probabilities + COLUMN_VOTE * cells.column_mean(probabilities)
    best = cells.items.max(votes)
    usual = float(np.quantile(best[np.isfinite(best)], 0.75))
    if usual < LEAST_VOTE[part]:
        return {}
    winners = np.flatnonzero((votes == cells.of_item(best)) & (votes >= LEAST_SHARE[part] * usual))[::-1]
    return dict(zip(cells.items.of_row[winners].tolist(), cells.elements[winners].tolist(), strict=True))
