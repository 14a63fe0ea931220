"""The fields of items' own pages. Pages of one template are read together."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from wres.extraction.fields import Fields
from wres.extraction.knowledge import RESERVED, Knowledge
from wres.extraction.objects.labelled import CONTACTS
from wres.extraction.objects.own_content import elsewhere
from wres.extraction.objects.subject import Subject, subjects_of
from wres.extraction.roles.keys import key_for, unused
from wres.learning.model.model import Model
from wres.page.page import Page
from wres.page.structure import content
from wres.page.values.conventions import conventions_of
from wres.page.values.field import Field

# `description` is the item's own key, for what the list says.
DESCRIPTION = "full_description"
# The Jaccard similarity of two pages of one template, in the kinds of element that they have.
_SAME_TEMPLATE = 0.5
# Two things may well share a telephone number. One that this many share is the site's.
_ENOUGH_TO_TELL = 3


def detail_fields(pages: Sequence[Page], knowledge: Knowledge, model: Model | None = None) -> list[Fields]:
    """For each page, what it says of its own thing."""
    # Copies of one page would make all of its text look like the template's.
    distinct = {(page.text.string, page.json_ld): page for page in pages}
    read: dict[Page, Fields] = {}
    for alike in _by_template(list(distinct.values())):
        subjects = subjects_of(alike, [~elsewhere(page) for page in alike], knowledge, model)
        read.update(zip(alike, _rows(subjects, knowledge), strict=True))
    return [dict(read[distinct[page.text.string, page.json_ld]]) for page in pages]


def _by_template(pages: Sequence[Page]) -> list[list[Page]]:
    """By the kinds of element that pages have outside their frame, which a whole site shares."""
    templates: list[tuple[set[Hashable], list[Page]]] = []
    for page in pages:
        tags, names = page.tags.tolist(), content.class_tokens(page)
        kinds: set[Hashable] = {
            (tags[page.parent[e]], tags[e], re.sub(r"\d+", "", "".join(names[e][:1])))
            for e in np.flatnonzero(content.has_content(page) & ~elsewhere(page))[1:].tolist()
        }
        fits = [
            len(kinds & known) / max(len(kinds | known), 1) * (conventions_of(page) == conventions_of(first))
            for known, (first, *_) in templates
        ]
        if max(fits, default=0) >= _SAME_TEMPLATE:
            templates[int(np.argmax(fits))][1].append(page)
        else:
            templates.append((kinds, [page]))
    return [alike for _, alike in templates]


def _rows(subjects: Sequence[Subject], knowledge: Knowledge) -> list[Fields]:
    """A section is a field where its heading belongs to the template, and not to one article."""
    uses = Counter(title for subject in subjects for title in {each.title for each in subject.sections})
    rows = []
    for subject in subjects:
        texts = {DESCRIPTION: Field(subject.description, subject.description)} if subject.description else {}
        for title, text in subject.sections:
            if uses[title] >= max(2, len(subjects) / 4) and len(subject.sections) > 1:
                taken = {*RESERVED, *knowledge.entities, *subject.fields, *texts}
                texts[unused(key_for(title) or "section", taken)] = Field(text, text, label=title)
        rows.append((subject.fields, texts))
    # What every page repeats is the site's own, unless it has a label, as a row of a specification does.
    said = Counter((name, each.text) for fields, texts in rows for name, each in (fields | texts).items())
    return [
        {
            name: each
            for name, each in (fields | texts).items()
            if said[name, each.text] < max(len(rows), _ENOUGH_TO_TELL)
            or not (name in texts or name.partition("_")[0] in CONTACTS)
        }
        for fields, texts in rows
    ]
