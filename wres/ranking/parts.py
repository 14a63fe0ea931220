"""Giving each column of a ranking its role, and so each item its title, description and thumbnail."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wres.features import content, links
from wres.model.model import Model
from wres.page.labels import LabelledItem
from wres.ranking.cells import Cells, Grid, is_picture_cell, is_text_cell
from wres.ranking.part_measures import picture_measures, text_measures
from wres.ranking.stages import TEXT_PART, THUMBNAIL

# How much a cell's column counts beside the cell itself.
COLUMN_VOTE = 0.7
# What is left of a vote in a column that few items have.
RARE_COLUMN = 0.65
# The vote that a part needs in the ranking's better items to exist at all.
LEAST_VOTE = {"title": 0.15, "description": 0.25, "thumbnail": 0.3}
# The share of that vote that each item's own part needs.
LEAST_SHARE = {"title": 0.25, "description": 0.4, "thumbnail": 0.4}


def with_parts(grid: Grid, items: Sequence[LabelledItem], model: Model) -> tuple[LabelledItem, ...]:
    page = grid.page
    chosen: dict[str, dict[int, int]] = {"title": {}, "description": {}, "thumbnail": {}}
    if texts := Cells(grid, is_text_cell(page)):
        _, title, description = TEXT_PART.probabilities(model, text_measures(texts)).T
        chosen["title"] = {item: _whole_link(grid, e) for item, e in _elect(texts, title, "title").items()}
        titles = texts.of_item(np.array([chosen["title"].get(item, -1) for item in range(len(items))]))
        at = texts.elements
        in_title = (titles >= 0) & (titles <= at) & (at < page.end[titles])
        chosen["description"] = _elect(texts, description * ~in_title, "description")
    if pictures := Cells(grid, is_picture_cell(page)):
        thumbnail = THUMBNAIL.probabilities(model, picture_measures(pictures))[:, 1]
        addresses = content.numbered(page.attributes[e]["picture"] for e in pictures.elements.tolist())
        # A frame or a badge is the same file in every item.
        variety = pictures.column_distinct(addresses)
        thumbnail *= (1 + variety) / pictures.item_max(
            1 + variety * (thumbnail > LEAST_VOTE["thumbnail"] / 2)
        )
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
    # A badge that one item has is a column too, and must not outvote the column that all have.
    is_rare = cells.columns.size[cells.columns.of_row] < len(cells.grid.runs) / 3
    favoured = votes * np.where(is_rare, RARE_COLUMN, 1)
    best = cells.items.max(votes)
    usual = float(np.quantile(best[np.isfinite(best)], 0.75))
    if usual < LEAST_VOTE[part]:
        return {}
    winners = np.flatnonzero((favoured == cells.item_max(favoured)) & (votes >= LEAST_SHARE[part] * usual))[
        ::-1
    ]
    return dict(zip(cells.items.of_row[winners].tolist(), cells.elements[winners].tolist(), strict=True))


def _whole_link(grid: Grid, title: int) -> int:
    """A name may be cut into spans, as by the marks of a search. Its link holds all of it, in one type."""
    page = grid.page
    link = int(links.link_of(page)[title])
    if not 0 < link < title or grid.item[link] != grid.item[title]:
        return title
    holders = link + np.flatnonzero(content.own_text_length(page)[link : page.end[link]])
    looks = {
        tuple(map(style.get, ("font-size", "color", "display")))
        for style in map(page.styles.of, holders.tolist())
    }
    is_one_run = len(looks) == 1 and next(iter(looks))[2] == "inline"
    return link if is_one_run and page.text.length[link] > page.text.length[title] else title
