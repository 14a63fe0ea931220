"""From a label and the values beside it to a field, named as a list's column is."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from wres.extraction.fields.keys import key_for, unused
from wres.extraction.fields.knowledge import RESERVED, Knowledge
from wres.extraction.objects.blocks import typed
from wres.page.page import Page
from wres.page.values.conventions import conventions_of
from wres.page.values.field import Field
from wres.page.values.reading import read_column
from wres.page.values.shapes import shapes_of


def named_column(
    page: Page, knowledge: Knowledge, label: str, texts: Sequence[str], taken: Collection[str]
) -> tuple[str, list[Field]]:
    """The entity that the label names, where the values are of its type; else a key made of the label."""
    names = [name for name, share in knowledge.headers.find(label).items() if share == 1]
    for name in sorted(names, key=lambda name: name not in knowledge.custom):
        if name not in taken and (fields := as_entity(page, knowledge, name, texts)):
            return name, fields
    key = unused(key_for(label) or "value", {*RESERVED, *knowledge.entities, *taken})
    return key, typed(page, knowledge, label, texts)


def as_entity(page: Page, knowledge: Knowledge, name: str, texts: Sequence[str]) -> list[Field] | None:
    """None unless most of the texts can be read as the entity's type."""
    kind, conventions = knowledge.entities[name].type, conventions_of(page)
    fields = read_column(kind, texts, conventions)
    if kind == "text":
        listed = (knowledge.values[name].find(text) if name in knowledge.values else {} for text in texts)
        return [
            replace(field, value=next(iter(found))) if len(found) == 1 else field
            for field, found in zip(fields, listed, strict=True)
        ]
    fits = (kind in shapes_of(text, conventions.tag) for text in texts)
    return fields if sum(fits) > len(texts) / 2 else None
