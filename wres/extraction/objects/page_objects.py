"""A whole page as JSON: its subject, collections, tables and properties. See docs/whole-pages.md."""

from collections.abc import Iterable, Sequence

import numpy as np

from wres.extraction.knowledge import Knowledge
from wres.extraction.objects.blocks import CODE_LABEL, Json, fields_json, title_before
from wres.extraction.objects.collections import CollectionReader
from wres.extraction.objects.nesting import Collection, group_of, is_layout, nested_groups
from wres.extraction.objects.own_content import elsewhere
from wres.extraction.objects.properties import Sheet, marked_up_sheets, pairs_json, row_pairs
from wres.extraction.objects.subject import Subject, subjects_of
from wres.extraction.objects.tables import caption_of, table_json
from wres.learning.model.model import Model
from wres.page.labels import LabelledRanking
from wres.page.page import Flags, Page
from wres.page.structure.content import pictures
from wres.page.structure.frame import in_frame
from wres.page.xpath import xpath_of

VERSION = 1
# In pixels a side.
_SMALLEST_PICTURE = 100
# Its key in the result, where it stands, and what it holds.
Block = tuple[str, Sheet | Collection, Json]


def page_objects(page: Page, ranked: Sequence[LabelledRanking], model: Model, knowledge: Knowledge) -> Json:
    rankings = [group_of(page, ranking.items, ranking) for ranking in ranked]
    rankings = [ranking for ranking in rankings if not is_layout(page, ranking)]
    # Inside an item, a definition list holds that item's fields.
    sheets = [
        sheet
        for sheet in marked_up_sheets(page)
        if page.tags[sheet.start] != "dl"
        or not any(r.start <= sheet.start and sheet.stop < r.stop for r in rankings)
    ]
    own = ~elsewhere(page, rankings)
    [subject] = subjects_of([page], [own], knowledge, model)
    groups = nested_groups(page, rankings, _covered(page, sheets), subject.price or 0)
    reader = CollectionReader(page, model, knowledge)
    blocks = [_sheet_block(page, knowledge, sheet) for sheet in sheets]
    blocks += [_group_block(reader, group) for group in groups]
    found: Json = {"collections": [], "tables": [], "properties": []}
    previous_stop = 0
    for key, place, content in sorted(blocks, key=lambda block: block[1].start):
        if key != "collections":
            earliest = previous_stop if previous_stop <= place.start else 0
            title = content.get("title") or title_before(page, place.start, earliest)
            content = {"title": None, "xpath": xpath_of(page, place.start)} | content | {"title": title}
        found[key].append(content)
        previous_stop = place.stop
    about = _subject_json(page, knowledge, subject, blocks, own) if subject.name else None
    return {"version": VERSION, "url": page.url, "title": page.title, "subject": about, **found}


def _sheet_block(page: Page, knowledge: Knowledge, sheet: Sheet) -> Block:
    title = {"title": caption_of(page, sheet.start)} if page.tags[sheet.start] == "table" else {}
    if sheet.pairs:
        return "properties", sheet, title | {"pairs": pairs_json(page, knowledge, sheet.pairs)}
    return "tables", sheet, title | table_json(page, sheet.start, knowledge)


def _group_block(reader: CollectionReader, group: Collection) -> Block:
    page = reader.page
    collection = reader.read(group)
    is_list = collection["kind"] == "list" and not in_frame(page)[group.start]
    if is_list and (pairs := row_pairs(page, [item.elements for item in group.items])):
        content = {"xpath": collection["xpath"], "pairs": pairs_json(page, reader.knowledge, pairs)}
        return "properties", group, content
    return "collections", group, collection


def _covered(page: Page, blocks: Iterable[Sheet | Collection]) -> Flags:
    found = np.zeros(len(page), dtype=bool)
    for block in blocks:
        found[block.start : block.stop] = True
    return found


def _subject_json(
    page: Page, knowledge: Knowledge, subject: Subject, blocks: list[Block], own: Flags
) -> Json:
    # Of the labelled values that stand in a block of their own, only entities and codes are repeated here.
    listed = {pair["label"] for _, _, content in blocks for pair in content.get("pairs", {}).values()}
    fields = {
        name: field
        for name, field in subject.fields.items()
        if field.label not in listed or name in knowledge.entities or CODE_LABEL.fullmatch(field.label or "")
    }
    claimed = _covered(page, (place for _, place, _ in blocks))
    gallery = _covered(page, (place for _, place, content in blocks if content.get("kind") == "pictures"))
    pictured = (own & ~claimed & pictures(page, _SMALLEST_PICTURE)) | (gallery & pictures(page))
    images = np.flatnonzero(pictured & ~in_frame(page) & page.has_tag("img")).tolist()
    return {
        "kind": "product" if "price" in fields or "sku" in fields else "page",
        "name": subject.name,
        "description": subject.description or page.meta.get("description") or None,
        "sections": [section._asdict() for section in subject.sections],
        "pictures": list(dict.fromkeys(page.attributes[image]["picture"] for image in images)),
        "fields": fields_json(fields),
    }
