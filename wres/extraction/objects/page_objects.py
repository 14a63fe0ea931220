"""A whole page as JSON: its subject, collections, tables and properties. See docs/whole-pages.md."""

from collections.abc import Sequence
from dataclasses import replace

from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.objects.blocks import Json, title_before
from wres.extraction.objects.collections import CollectionReader
from wres.extraction.objects.nesting import Collection, group_of, is_layout, nested_groups
from wres.extraction.objects.own.content import elsewhere, main_heading, of_other_things
from wres.extraction.objects.own.lines import CODE_LABEL, element_holding
from wres.extraction.objects.own.offer import shown_prices
from wres.extraction.objects.own.subject import main_pictures, subject_json, subject_of
from wres.extraction.objects.properties import pairs_json, row_pairs
from wres.extraction.objects.sheets import Sheet, covered, marked_up_sheets
from wres.extraction.objects.tables import caption_of, table_json
from wres.learning.model.model import Model
from wres.page.labels import LabelledRanking
from wres.page.page import Flags, Page
from wres.page.structure.frame import in_frame
from wres.page.xpath import xpath_of

VERSION = 1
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
    tables = covered(page, (sheet for sheet in sheets if not sheet.pairs))
    own = page.shown & ~(elsewhere(page) | of_other_things(page, rankings) | tables)
    price = shown_prices(page, main_heading(page, own) or 0, own, knowledge).get("price")
    groups = nested_groups(page, rankings, covered(page, sheets), price.element if price else 0)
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
    subject = _subject(page, knowledge, blocks, own)
    return {"version": VERSION, "url": page.url, "title": page.title, "subject": subject, **found}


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


def _subject(page: Page, knowledge: Knowledge, blocks: list[Block], own: Flags) -> Json | None:
    claimed = covered(page, (place for _, place, _ in blocks))
    subject = subject_of(page, knowledge, own, claimed)
    if not subject.name:
        return None
    # Of the labelled values that stand in a block of their own, only a code names the subject too.
    said = [
        each
        for each in subject.statements
        if CODE_LABEL.fullmatch(each.label) or not claimed[element_holding(page, each.start, each.start + 1)]
    ]
    gallery = covered(page, (place for _, place, content in blocks if content.get("kind") == "pictures"))
    return subject_json(
        page, knowledge, replace(subject, statements=said), main_pictures(page, own & ~claimed, gallery)
    )
