"""Giving columns the roles of title, description and thumbnail, and so each item its parts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wres.features.lists import links
from wres.model.model import Model
from wres.model.stage import Measures, Stage
from wres.page.boxes import Floats
from wres.page.labels import PARTS, LabelledItem
from wres.ranking.measures.cells import AlignedItems, ItemCells, is_picture_cell, is_text_cell
from wres.ranking.measures.parts import picture_measures, text_measures
from wres.ranking.stages import TEXT_PART, THUMBNAIL, Sets
from wres.structure import content

# So many cells vote for their column.
VOTERS = 6
# The vote that a column needs. Few items go without a title, so that needs less.
LEAST_VOTE = {"title": 0.1, "description": 0.2, "thumbnail": 0.25}
# The share of the best column's vote that another needs to fill its gaps.
LEAST_SHARE = 0.3


def with_parts(grid: AlignedItems, items: Sequence[LabelledItem], model: Model) -> tuple[LabelledItem, ...]:
    page = grid.page
    chosen = {part: np.full(len(items), -1) for part in PARTS}
    if texts := ItemCells(grid, is_text_cell(page)):
        _, title, description = _column_votes(
            TEXT_PART, model, texts, text_measures(texts, model.own_features)
        )
        chosen["title"] = np.array([_whole_link(grid, e) for e in _assign(texts, title, "title").tolist()])
        titles, at = texts.of_item(chosen["title"]), texts.elements
        in_title = (titles >= 0) & (titles <= at) & (at < page.end[titles])
        chosen["description"] = _assign(texts, description * ~in_title, "description")
    if pictures := ItemCells(grid, is_picture_cell(page)):
        _, thumbnail = _column_votes(
            THUMBNAIL, model, pictures, picture_measures(pictures, model.own_features)
        )
        addresses = content.numbered(page.attributes[e]["picture"] for e in pictures.elements.tolist())
        # A frame or a badge is the same file in every item.
        variety = pictures.column_distinct(addresses)
        is_rival = thumbnail > LEAST_VOTE["thumbnail"] / 2
        thumbnail *= (1 + variety) / pictures.item_max(1 + variety * is_rival)
        chosen["thumbnail"] = _assign(pictures, thumbnail, "thumbnail")
    found = [{part: int(at[n]) for part, at in chosen.items() if at[n] >= 0} for n in range(len(items))]
    # An item without any other part is its own title.
    return tuple(
        _with(item, parts or {"title": item.element}) for item, parts in zip(items, found, strict=True)
    )


def _with(item: LabelledItem, parts: dict[str, int]) -> LabelledItem:
    title, description, thumbnail = map(parts.get, PARTS)
    return replace(item, title=title, description=description, thumbnail=thumbnail)


def _column_votes(stage: Stage, model: Model, cells: ItemCells, measures: Measures) -> list[Floats]:
    """For each class, the vote of each cell's column."""
    rows = cells.sample(VOTERS)
    votes = stage.probabilities(
        model, {name: values[rows] if np.ndim(values) else values for name, values in measures.items()}
    )
    voters = Sets(cells.columns.of_row[rows])
    return [voters.mean(each)[cells.columns.of_row] for each in votes.T]


def _assign(cells: ItemCells, votes: Floats, part: str) -> np.ndarray:
    """Each item's element, or -1. Columns take turns by vote and size, each filling the gaps left."""
    worth = votes * np.sqrt(cells.columns.size[cells.columns.of_row])
    fits = votes >= max(LEAST_VOTE[part], LEAST_SHARE * votes[worth.argmax()])
    winners = np.flatnonzero(fits & (worth == cells.item_max(worth * fits)))[::-1]
    chosen = np.full(len(cells.grid.runs), -1)
    chosen[cells.items.of_row[winners]] = cells.elements[winners]
    return chosen


def _whole_link(grid: AlignedItems, title: int) -> int:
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
