"""Giving columns the roles of title, description and thumbnail, and so each item its parts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wres.extraction.columns.cells import AlignedItems, ItemCells, is_picture_cell, is_text_cell, text_wrapper
from wres.extraction.columns.looks import picture_measures, text_measures
from wres.extraction.columns.roles import COLUMN
from wres.extraction.ranking.measures.retired import PICTURE_PART, TEXT_PART
from wres.features.lists import links
from wres.learning.model.model import Model
from wres.learning.model.stage import Measures, Stage
from wres.page.boxes import Floats
from wres.page.labels import PARTS, LabelledItem
from wres.page.structure import content
from wres.page.structure.sets import Sets

# So many cells vote for their column.
VOTERS = 6
# The vote that a column needs. Few items go without a title, so that needs less.
LEAST_VOTE = {"title": 0.1, "description": 0.2, "thumbnail": 0.25}
# The share of the best column's vote that another needs to fill its gaps.
LEAST_SHARE = 0.3


def with_parts(grid: AlignedItems, items: Sequence[LabelledItem], model: Model) -> tuple[LabelledItem, ...]:
    return parts_and_votes(grid, items, model)[0]


def parts_and_votes(
    grid: AlignedItems, items: Sequence[LabelledItem], model: Model
) -> tuple[tuple[LabelledItem, ...], dict[str, float]]:
    """The items with their parts, and how clear each part's choice was."""
    page = grid.page
    chosen = {part: np.full(len(items), -1) for part in PARTS}
    clarity = {f"{part}_{whose}": 0.0 for part in PARTS for whose in ("vote", "rival")}
    if texts := ItemCells(grid, is_text_cell(page)):
        votes = _column_votes(TEXT_PART, model, texts, text_measures(texts, model.own_features))
        titles = _with_wrapped(texts, votes["title"], _assign(texts, votes["title"], "title"))
        chosen["title"] = np.array([_whole_link(grid, _unmarked(grid, title)) for title in titles.tolist()])
        own, at = texts.of_item(chosen["title"]), texts.elements
        votes["description"] *= ~((own >= 0) & (own <= at) & (at < page.end[own]))
        chosen["description"] = _assign(texts, votes["description"], "description")
        clarity |= _clarity(texts, votes["title"], titles, "title")
        clarity |= _clarity(texts, votes["description"], chosen["description"], "description")
    if pictures := ItemCells(grid, is_picture_cell(page)):
        votes = _column_votes(PICTURE_PART, model, pictures, picture_measures(pictures, model.own_features))
        thumbnail = votes["thumbnail"]
        addresses = content.numbered(page.attributes[e]["picture"] for e in pictures.elements.tolist())
        # A frame or a badge is the same file in every item.
        variety = pictures.column_distinct(addresses)
        is_rival = thumbnail > LEAST_VOTE["thumbnail"] / 2
        thumbnail *= (1 + variety) / pictures.item_max(1 + variety * is_rival)
        chosen["thumbnail"] = _assign(pictures, thumbnail, "thumbnail")
        clarity |= _clarity(pictures, thumbnail, chosen["thumbnail"], "thumbnail")
    found = [{part: int(at[n]) for part, at in chosen.items() if at[n] >= 0} for n in range(len(items))]
    # An item without any other part is its own title.
    pairs = zip(items, found, strict=True)
    return tuple(_with(item, parts or {"title": item.element}) for item, parts in pairs), clarity


def _clarity(cells: ItemCells, votes: Floats, chosen: np.ndarray, part: str) -> dict[str, float]:
    """The mean vote for the chosen cells, and that for each item's next best."""
    is_chosen = cells.elements == cells.of_item(chosen)
    return {
        f"{part}_vote": votes[is_chosen].sum() / max(is_chosen.sum(), 1),
        f"{part}_rival": cells.items.max(votes * ~is_chosen).clip(0).mean(),
    }


def _with(item: LabelledItem, parts: dict[str, int]) -> LabelledItem:
    title, description, thumbnail = map(parts.get, PARTS)
    return replace(item, title=title, description=description, thumbnail=thumbnail)


def _column_votes(retired: Stage, model: Model, cells: ItemCells, measures: Measures) -> dict[str, Floats]:
    """For each role, the vote of each cell's column. A model that has the `retired` stage keeps to it."""
    stage = retired if retired.is_in(model) else COLUMN
    rows = cells.sample(VOTERS)
    votes = stage.probabilities(
        model, {name: values[rows] if np.ndim(values) else values for name, values in measures.items()}
    )
    voters = Sets(cells.columns.of_row[rows])
    return {role: voters.mean(votes[:, at])[cells.columns.of_row] for at, role in enumerate(stage.classes)}


def _worth(cells: ItemCells, votes: Floats) -> Floats:
    return votes * np.sqrt(cells.columns.size[cells.columns.of_row])


def _assign(cells: ItemCells, votes: Floats, part: str) -> np.ndarray:
    """Each item's element, or -1. Columns take turns by vote and size, each filling the gaps left."""
    worth = _worth(cells, votes)
    fits = votes >= max(LEAST_VOTE[part], LEAST_SHARE * votes[worth.argmax()])
    winners = np.flatnonzero(fits & (worth == cells.item_max(worth * fits)))[::-1]
    chosen = np.full(len(cells.grid.runs), -1)
    chosen[cells.items.of_row[winners]] = cells.elements[winners]
    return chosen


def _with_wrapped(cells: ItemCells, votes: Floats, titles: np.ndarray) -> np.ndarray:
    """A title that is all in one child, as a wholly highlighted one is, has its cell in another column."""
    grid, page = cells.grid, cells.page
    if (titles < 0).all():
        return titles
    best = grid.column[cells.elements[_worth(cells, votes).argmax()]]
    wrappers = np.flatnonzero((grid.column == best) & (page.text.length > 0))
    inner = cells.elements[np.searchsorted(cells.elements, wrappers).clip(max=len(cells) - 1)]
    is_same = (inner > wrappers) & (text_wrapper(page)[inner] <= wrappers)
    titles[grid.item[wrappers[is_same]]] = inner[is_same]
    return titles


def _unmarked(grid: AlignedItems, title: int) -> int:
    """`mark` highlights what was searched for, inside the title."""
    page, around = grid.page, int(grid.page.parent[title])
    is_piece = title > 0 and page.tags[title] == "mark" and page.text.length[around] > page.text.length[title]
    return around if is_piece and grid.item[around] == grid.item[title] else title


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
