"""What tables, properties and collections share: their stretch of the page, their title, their values."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wres.extraction.knowledge import Knowledge
from wres.extraction.table.page_view import view_of
from wres.page.page import Indices, Page, per_page
from wres.page.structure.content import HEADINGS
from wres.page.values.conventions import conventions_of
from wres.page.values.field import Field
from wres.page.values.reading import is_code, plain_type, read_column

Json = dict[str, Any]
# Between a title and its block stands at most an introduction.
_LONGEST_INTRODUCTION = 300
# The digits after these are a name, however much they look like a number.
CODE_LABEL = re.compile(
    r"SKU|UPC|EAN(?:-?13)?|GTIN(?:-?1\d)?|ISBN(?:-?1[03])?|MPN|ASIN|ID|R[eé]f(?:[eé]rence)?\.?|Barcode"
    r"|(?:Item|Part|Model|Article|Product|Stock|Job|Requisition) (?:no\.?|number|code|ID|#)"
    r"|Art(?:ikel)?\.?-? ?(?:nr\.?|nummer)",
    re.IGNORECASE,
)


@per_page
def headings(page: Page) -> Indices:
    is_heading = page.has_tag(*HEADINGS, "legend")
    return np.flatnonzero(is_heading & page.shown & (page.text.length > 0))


def title_before(page: Page, element: int, earliest: int = 0) -> str | None:
    """The nearest heading, unless it lies before `earliest`, in another block or too far back."""
    all_headings = headings(page)
    if not (at := int(np.searchsorted(all_headings, element))):
        return None
    heading, view = int(all_headings[at - 1]), view_of(page)
    if heading < earliest or view.start[element] - view.stop[heading] > _LONGEST_INTRODUCTION:
        return None
    steps_up = page.depth[heading] - page.depth[page.common_ancestor(heading, element)]
    is_apart = page.ancestor_count(page.has_tag("li", "td"))[heading] > 0 and steps_up > 1
    return None if is_apart or steps_up > 4 else view.text(heading)


def typed(page: Page, knowledge: Knowledge, label: str, texts: Sequence[str]) -> list[Field]:
    """As the entity that the label names, else as what the values plainly are."""
    conventions = conventions_of(page)
    names = [name for name, share in knowledge.headers.find(label).items() if share == 1]
    named = knowledge.entities[names[0]].type if len(names) == 1 else "text"
    are_codes = CODE_LABEL.fullmatch(label) or any(map(is_code, texts))
    plain = read_column("text" if are_codes else plain_type(texts[:40], conventions), texts, conventions)
    if named == "text":
        return plain
    return [
        other if field.value == field.text else field
        for field, other in zip(read_column(named, texts, conventions), plain, strict=True)
    ]


def fields_json(fields: Mapping[str, Field]) -> Json:
    return {name: field.as_json() for name, field in fields.items()}
