"""A whole page as JSON: its subject, collections, tables and properties. docs/entities.md has the format."""

from collections.abc import Iterator

import numpy as np

from wres.entities.knowledge import Knowledge
from wres.entities.page_view import view_of
from wres.entities.whole.blocks import Json, title_before
from wres.entities.whole.collections import CollectionReader
from wres.entities.whole.groups import Group, group_of, nested_groups
from wres.entities.whole.properties import are_labels, definitions, pairs_json, row_pairs
from wres.entities.whole.subject import subject_of
from wres.entities.whole.tables import caption_of, is_data_table, table_json, table_pairs
from wres.model.model import Model
from wres.page.page import Flags, Page
from wres.page.xpath import xpath_of
from wres.ranking.decode import find_rankings
from wres.relevancy.layout import in_frame

VERSION = 1
# Its key in the result, its first element, the element after its last, and what it holds.
Block = tuple[str, int, int, Json]


def page_objects(page: Page, model: Model, knowledge: Knowledge) -> Json:
    rankings = [group_of(page, ranking.items, ranking) for ranking in find_rankings(page, model)]
    blocks = list(_marked_up_blocks(page, knowledge, rankings))
    groups = nested_groups(page, rankings, _covered(page, blocks))
    reader = CollectionReader(page, model, knowledge)
    blocks += [_group_block(reader, group) for group in groups]
    found: Json = {"collections": [], "tables": [], "properties": []}
    previous_stop = 0
    for key, start, stop, content in sorted(blocks, key=lambda block: block[1]):
        if key != "collections":
            title = content.get("title") or title_before(
                page, start, previous_stop if previous_stop <= start else 0
            )
            content = {"title": None, "xpath": xpath_of(page, start)} | content | {"title": title}
        found[key].append(content)
        previous_stop = stop
    galleries = [block for block in blocks if block[3].get("kind") == "pictures"]
    subject = subject_of(page, knowledge, _covered(page, blocks), _covered(page, galleries))
    return {"version": VERSION, "url": page.url, "title": page.title, "subject": subject, **found}


def _marked_up_blocks(page: Page, knowledge: Knowledge, rankings: list[Group]) -> Iterator[Block]:
    view = view_of(page)
    for element in np.flatnonzero(page.has_tag("table", "dl") & page.shown).tolist():
        stop = view.end[element]
        if view.tags[element] == "dl":
            pairs = definitions(page, element)
            # Inside an item, the pairs are that item's fields.
            is_inside = any(group.start <= element and stop < group.stop for group in rankings)
            if pairs and are_labels([term for term, _ in pairs]) and not is_inside:
                yield "properties", element, stop, {"pairs": pairs_json(page, knowledge, pairs)}
        elif is_data_table(page, element):
            title = {"title": caption_of(page, element)}
            if pairs := table_pairs(page, element):
                yield "properties", element, stop, title | {"pairs": pairs_json(page, knowledge, pairs)}
            else:
                yield "tables", element, stop, title | table_json(page, element, knowledge)


def _group_block(reader: CollectionReader, group: Group) -> Block:
    page = reader.page
    collection = reader.read(group)
    is_list = collection["kind"] == "list" and not in_frame(page)[group.start]
    if is_list and (pairs := row_pairs(page, [item.elements for item in group.items])):
        content = {"xpath": collection["xpath"], "pairs": pairs_json(page, reader.knowledge, pairs)}
        return "properties", group.start, group.stop, content
    return "collections", group.start, group.stop, collection


def _covered(page: Page, blocks: list[Block]) -> Flags:
    covered = np.zeros(len(page), dtype=bool)
    for _, start, stop, _ in blocks:
        covered[start:stop] = True
    return covered
