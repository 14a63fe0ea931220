"""The fields of items' own pages. Pages of one template are read together: what varies is a field."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from wres.extraction.fields.keys import key_for, name_from_classes, unused
from wres.extraction.fields.knowledge import RESERVED, Knowledge
from wres.extraction.fields.page_view import view_of
from wres.extraction.objects.blocks import typed
from wres.extraction.objects.own.content import elsewhere, leads_away
from wres.extraction.objects.own.labelled import as_entity, named_column
from wres.extraction.objects.own.lines import Line, lines_of, names_of
from wres.extraction.objects.own.subject import Subject, subject_of
from wres.extraction.objects.properties import LONGEST_LABEL, Pair
from wres.extraction.objects.sheets import covered, property_sheets
from wres.page.page import Page
from wres.page.structure import content
from wres.page.values.field import Field
from wres.page.values.words import fold, tokens

# `description` is the item's own key, for what the list says.
DESCRIPTION = "full_description"
# The share of their places that two pages of one template have in common.
_SAME_TEMPLATE = 0.5
# Two pages may well agree on a brand. What this many agree on is the template's own text.
_ENOUGH_TO_TELL = 3
# The site's own, where every page has the same.
_CONTACTS = ("email", "phone")


@dataclass
class _Reading:
    page: Page
    subject: Subject
    pairs: dict[str, str]
    # What the subject and the pairs leave unread.
    lines: list[Line]
    fields: dict[str, Field]


class _Spot(NamedTuple):
    """What one page shows in one place of its template."""

    line: Line
    text: str
    # The template's own words just before it.
    label: str


def detail_fields(pages: Sequence[Page], knowledge: Knowledge) -> list[dict[str, Field]]:
    """For each page, what it says of its own thing: entities first, then the rest."""
    readings = [_read(page, knowledge) for page in pages]
    for alike in _by_template(readings):
        _drop_contacts_of_site(alike)
        _add_pairs(alike, knowledge)
        _add_what_varies(alike, knowledge)
        _settle_dates(alike, knowledge)
    return [
        {name: r.fields[name] for name in knowledge.entities if name in r.fields} | r.fields for r in readings
    ]


def _read(page: Page, knowledge: Knowledge) -> _Reading:
    view, own = view_of(page), page.shown & ~elsewhere(page)
    sheets = [sheet for sheet in property_sheets(page) if own[sheet.start]]
    claimed = covered(page, sheets)
    tables = covered(page, [sheet for sheet in sheets if not sheet.pairs])
    subject = subject_of(page, knowledge, own & ~tables, claimed)
    pairs: list[Pair] = [(each.label, each.text) for each in subject.statements]
    pairs += [(label.rstrip(" :："), text) for sheet in sheets for label, text in sheet.pairs]
    is_read = np.zeros(len(view.string) + 1, dtype=bool)
    spans = [(view.start[e], view.stop[e]) for e in (subject.name, *subject.paragraphs) if e]
    for start, stop in (*spans, *((each.start, each.stop) for each in subject.statements)):
        is_read[start:stop] = True
    unread = own & ~claimed & (page.ancestor_count(content.is_control(page)) == 0)
    lines = [line for line in lines_of(page) if unread[line.element] and not is_read[line.start]]
    fields = dict(subject.fields)
    if subject.description:
        fields[DESCRIPTION] = Field(subject.description, subject.description)
    return _Reading(page, subject, {label: text for label, text in pairs if text}, lines, fields)


def _place(page: Page, element: int, names: Counter[str]) -> str:
    """The tags from the body down, each with its first class name that several pages have."""
    view, steps = view_of(page), []
    while element > 0:
        shared = [name for name in content.class_tokens(page)[element] if names[name] > 1]
        steps.append(".".join([view.tags[element], *shared[:1]]))
        element = view.parent[element]
    return "/".join(reversed(steps))


def _by_template(readings: Sequence[_Reading]) -> list[list[_Reading]]:
    """By the kinds of element that pages have outside their frame, which a whole site shares."""
    templates: list[tuple[set[Hashable], list[_Reading]]] = []
    for reading in readings:
        page = reading.page
        tags, names = page.tags.tolist(), content.class_tokens(page)
        kinds: set[Hashable] = {
            (tags[page.parent[e]], tags[e], re.sub(r"\d+", "", "".join(names[e][:1])))
            for e in np.flatnonzero(content.has_content(page) & ~elsewhere(page))[1:].tolist()
        }
        fits = [len(kinds & known) / max(len(kinds | known), 1) for known, _ in templates]
        if max(fits, default=0) >= _SAME_TEMPLATE:
            templates[int(np.argmax(fits))][1].append(reading)
        else:
            templates.append((kinds, [reading]))
    return [alike for _, alike in templates]


def _is_constant(alike: Sequence[_Reading], texts: Sequence[str]) -> bool:
    different_pages = len({each.page.text.string for each in alike})
    return different_pages >= _ENOUGH_TO_TELL and len(texts) == len(alike) and len(set(texts)) == 1


def _drop_contacts_of_site(alike: Sequence[_Reading]) -> None:
    for name in (*_CONTACTS, DESCRIPTION):
        if _is_constant(alike, [each.fields[name].text for each in alike if name in each.fields]):
            for each in alike:
                del each.fields[name]


def _add_pairs(alike: Sequence[_Reading], knowledge: Knowledge) -> None:
    """A label's values are read as one column."""
    taken: set[str] = set()
    labels = dict.fromkeys(label for each in alike for label in each.pairs)
    # "Author" has the first claim on `author`, wherever "Publisher" stands.
    for label in sorted(labels, key=lambda label: key_for(label) not in knowledge.entities):
        having = [each for each in alike if label in each.pairs]
        texts = [each.pairs[label] for each in having]
        name, fields = named_column(alike[0].page, knowledge, label, texts, taken)
        if _is_constant(alike, texts) and (name in _CONTACTS or name not in knowledge.entities):
            continue
        taken.add(name)
        for each, field in zip(having, fields, strict=True):
            if name not in ("price", "oldPrice") or name not in each.fields:
                each.fields[name] = field


def _add_what_varies(alike: Sequence[_Reading], knowledge: Knowledge) -> None:
    said = Counter(text for each in alike for text in {line.text for line in each.lines})
    fixed = {text for text, count in said.items() if count == len(alike)}
    names = Counter(name for each in alike for name in set().union(*content.class_tokens(each.page)))
    places: dict[Hashable, dict[int, _Spot]] = defaultdict(dict)
    for number, each in enumerate(alike):
        for place, spot in _spots(each, fixed, names):
            places[place][number] = spot
    for place, spots in places.items():
        having, texts = [alike[number] for number in spots], [spot.text for spot in spots.values()]
        if len(set(texts)) < 2 or sum(map(_is_read, having, texts)) > len(texts) / 2:
            continue
        if named := _named(having, list(spots.values()), knowledge, repr(place)):
            for each, field in zip(having, named[1], strict=True):
                each.fields[named[0]] = field


def _spots(reading: _Reading, fixed: set[str], names: Counter[str]) -> Iterator[tuple[Hashable, _Spot]]:
    """A place is a chain of tags, under the template's last words before it if they head or label it."""
    page, view = reading.page, view_of(reading.page)
    runs: dict[tuple[str, str], list[list[_Spot]]] = defaultdict(list)
    label: Line | None = None
    last_place: tuple[str, str] | None = None
    for line in reading.lines:
        is_listed = any(view.tags[each] == "li" for each in view.wrappers(line.element))
        if line.text in fixed and not is_listed:
            label, last_place = line, None
            continue
        text = label.text.rstrip(" :：") if label and _heads(page, label, line) else ""
        place = (text, _place(page, line.element, names))
        if place != last_place or not (
            is_listed or view.link(line.element) or len(line.text) > LONGEST_LABEL
        ):
            runs[place].append([])
        runs[place][-1].append(_Spot(line, line.text, text if last_place is None else ""))
        last_place = place
    for place, found in runs.items():
        # A place that comes back again and again is that of a list's entries, such as reviews.
        is_entry = (
            len(found) > 1 and view.parent[found[0][0].line.element] != view.parent[found[1][0].line.element]
        )
        for turn, run in enumerate([] if is_entry else found):
            yield (place, turn), run[0]._replace(text="\n".join(spot.text for spot in run))


def _heads(page: Page, label: Line, line: Line) -> bool:
    """Whether the words stand first in a block that holds the line, or are a heading."""
    view = view_of(page)
    wrappers = list(view.wrappers(label.element))
    block = max(view.parent[wrappers[-1]], 0)
    is_first = view.start[block] == label.start or any(view.tags[e] in content.HEADINGS for e in wrappers)
    return (
        is_first
        and line.stop <= view.stop[block]
        and len(label.text) <= LONGEST_LABEL
        and len(tokens(label.text)) > 0
    )


def _is_read(reading: _Reading, text: str) -> bool:
    """It is the thing's name again, or holds little but a field that is read already."""
    page = reading.page
    if fold(text) == fold(view_of(page).text(reading.subject.name)):
        return True
    known = (field.text for field in reading.subject.fields.values())
    return any(text in other or (other in text and len(text) < len(other) + 25) for other in known)


def _named(
    having: Sequence[_Reading], spots: Sequence[_Spot], knowledge: Knowledge, place: str
) -> tuple[str, list[Field]] | None:
    """By its label, by the words that all its values start with, by its markup, or else by its place."""
    page, line = having[0].page, spots[0].line
    texts = [spot.text for spot in spots]
    taken = {name for each in having for name in each.fields}
    label = spots[0].label
    if not label and len(texts) >= _ENOUGH_TO_TELL and max(map(len, texts)) <= LONGEST_LABEL:
        label = _shared_opening(texts)
        texts = [text.removeprefix(label).lstrip() for text in texts]
    if label:
        return named_column(page, knowledge, label, texts, taken)
    marks = names_of(page, line)
    for name in (name for mark in marks for name in knowledge.classes.find(mark) if name not in taken):
        if fields := as_entity(page, knowledge, name, texts):
            return name, fields
    name = name_from_classes(marks)
    # A link that nothing names leads to some other thing.
    if not name and page.ancestor_count(leads_away(page))[line.element]:
        return None
    name = name or f"text_{zlib.crc32(place.encode()) % 16**4:04x}"
    return unused(name, {*RESERVED, *knowledge.entities, *taken}), typed(page, knowledge, name, texts)


def _shared_opening(texts: Sequence[str]) -> str:
    """The `Sold by` of `Sold by Acme` and `Sold by Brandt`."""
    columns = zip(*(text.split(" ")[:-1] for text in texts), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1 and words[0].isalpha(), columns)
    return " ".join(words[0] for words in shared)


def _settle_dates(alike: Sequence[_Reading], knowledge: Knowledge) -> None:
    """`03/04/2021` on one page is settled by `25/04/2021` on another."""
    having = [each for each in alike if "date" in each.fields]
    dates = as_entity(alike[0].page, knowledge, "date", [each.fields["date"].text for each in having])
    for each, date in zip(having, dates or (), strict=False):
        if each.fields["date"].value == date.text:
            each.fields["date"] = replace(each.fields["date"], value=date.value)
