"""A group of similar things as a collection of named objects, and what kind of collection it is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

import numpy as np

from wres.extraction import reading
from wres.extraction.fields import fields_of, with_parts
from wres.extraction.knowledge import Knowledge
from wres.extraction.objects.blocks import Json, fields_json, headings, title_before
from wres.extraction.objects.nesting import Collection
from wres.extraction.objects.prose import SHORTEST_HEADLINE
from wres.extraction.table.aligned import is_text_cell
from wres.extraction.table.page_view import view_of
from wres.learning.model.model import Model
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure.content import has_own_text, is_large_picture, is_picture
from wres.page.structure.frame import in_frame
from wres.page.values.field import Field
from wres.page.values.words import Vocabulary, tidy
from wres.page.xpath import xpath_of

_CUES = Vocabulary.of(
    team="team, staff, people, founders, leadership, employee*, medewerker*, ons team, mitarbeiter*, "
    "équipe, equipo, equipe, zespół, команда, 团队, チーム",
    brands="brand, brands, logo, logos, partner*, client, clients, customers, sponsor*, trusted by, "
    "merken, klanten, marken, kunden, marques, marcas, бренды, партнеры, 品牌",
)
_MOST_PLANS = 8
_PERSON = re.compile(r"[^\W\d][^\d,:?!]{1,40} [^\W\d][^\d\s]+")


@dataclass(frozen=True)
class CollectionReader:
    page: Page
    model: Model
    knowledge: Knowledge

    def read(self, group: Collection, earliest: int = 0) -> Json:
        """`earliest` is the first element that may be its title."""
        page = self.page
        inner = [group.inner.get(at, []) for at in range(len(group.items))]
        is_plain = self._is_plain(group)
        items = [
            self._beside(item, held) for item, held in zip(self._parts(group, is_plain), inner, strict=True)
        ]
        fields = [{} for _ in items] if is_plain else fields_of(page, items, self.knowledge, self.model)
        objects = [self._object(*each) for each in zip(items, fields, inner, strict=True)]
        holder = page.common_ancestor(int(page.parent[group.start]), group.stop - 1)
        title = reading.ranking_title(page, group.ranking) if group.ranking else None
        title = title or title_before(page, group.start, earliest)
        around = (group.start, holder, int(page.parent[holder]) if holder else 0)
        names = [page.attributes[e].get(name, "") for e in around for name in ("class", "id", "aria-label")]
        cues = " ".join([title or "", *names])
        kind = kind_of(
            objects,
            cues,
            in_frame=bool(in_frame(page)[group.start]),
            is_ranking=group.ranking is not None,
            address=page.url,
        )
        return {"kind": kind, "title": title, "xpath": xpath_of(page, holder), "objects": objects}

    def _is_plain(self, group: Collection) -> bool:
        """Beside its inner collections each object has one text at most, so there is nothing to name."""
        texts = np.concatenate([[0], np.cumsum(has_own_text(self.page)[group.start : group.stop])])

        def count(start: int, stop: int) -> int:
            return int(texts[stop - group.start] - texts[start - group.start])

        return group.ranking is None and all(
            count(item.element, stop) - sum(count(g.start, g.stop) for g in group.inner.get(at, ())) <= 1
            for at, (item, stop) in enumerate(zip(group.items, group.stops, strict=True))
        )

    def _picture_in(self, item: LabelledItem) -> int | None:
        page, inside = self.page, slice(item.element, self.page.end[item.elements[-1]])
        # Beside a text, a small picture is its icon.
        is_shown = is_large_picture(page) if page.text.length[item.element] else is_picture(page)
        found = np.flatnonzero(is_shown[inside])
        return item.element + int(found[0]) if len(found) else None

    def _parts(self, group: Collection, is_plain: bool) -> tuple[LabelledItem, ...]:
        if group.ranking:
            return group.items
        if is_plain:
            return tuple(
                replace(item, title=item.element, thumbnail=self._picture_in(item)) for item in group.items
            )
        return with_parts(self.page, group.items, self.model)[0]

    def _beside(self, item: LabelledItem, inner: list[Collection]) -> LabelledItem:
        """An object's own parts lie outside the collections that it holds."""
        page = self.page

        def own(part: int | None) -> int | None:
            overlaps = part is not None and any(g.start < page.end[part] and part < g.stop for g in inner)
            return None if overlaps else part

        stop = inner[0].start if inner else page.end[item.elements[-1]]
        texts = item.element + np.flatnonzero(is_text_cell(page)[item.element : stop])
        before = [element for element in texts.tolist() if own(element) is not None]
        titles = headings(page)
        lead = [*titles[(titles >= item.element) & (titles < stop)].tolist(), *before] if inner else []
        asked = [
            e
            for e in before
            if is_question(page.text[e]) and page.text.start[e] == page.text.start[item.element]
        ]
        title = next(iter(asked[-1:] + lead), own(item.title))
        description = None if item.description == title else own(item.description)
        return replace(item, title=title, description=description, thumbnail=own(item.thumbnail))

    def _object(self, item: LabelledItem, fields: dict[str, Field], inner: list[Collection]) -> Json:
        page, view = self.page, view_of(self.page)
        text = own_text = reading.item_text(page, item)
        held = [
            view.string[view.start[g.start] : view.stop[max(g.items, key=_place).elements[-1]]] for g in inner
        ]
        for stretch in held:
            own_text = own_text.replace(stretch, " ", 1)
        name, description = reading.item_title(page, item), reading.item_description(page, item)
        if item.title is not None and is_question(name):
            description = self._answer(item, item.title) or description
            fields = {key: field for key, field in fields.items() if field.text not in (description or "")}
        if name is None and item.thumbnail is not None:
            name = self._picture_name(item.thumbnail)
        own = {
            key: field
            for key, field in fields.items()
            if field.text in tidy(own_text) or field.text not in tidy(text)
        }
        return {
            "name": name,
            "description": description,
            "picture": reading.item_thumbnail(page, item),
            "url": reading.item_url(page, item) if name or not inner else None,
            "xpath": xpath_of(page, item.element),
            "text": text,
            "fields": fields_json(own),
            "collections": [self.read(group, group.start) for group in inner],
        }

    def _answer(self, item: LabelledItem, question: int) -> str:
        """All that follows the question, even if it is folded away."""
        source = self.page.source_text
        last = item.elements[-1]
        view = view_of(self.page)
        # A folded answer may be the next sibling, which the group did not see.
        while (
            (after := view.end[last]) < len(self.page)
            and view.parent[after] == view.parent[last]
            and view.is_hidden[after]
        ):
            last = after
        return tidy(source.string[source.stop[question] : source.stop[last]])

    def _picture_name(self, picture: int) -> str | None:
        inside = range(picture, self.page.end[picture])
        names = (self.page.attributes[e].get(key) for key in ("alt", "aria-label", "title") for e in inside)
        return next(filter(None, names), None)


def _place(item: LabelledItem) -> int:
    return item.element


def is_question(text: str | None) -> bool:
    return text is not None and text.rstrip(" +›▾▼").endswith(("?", "？", "؟"))


def kind_of(objects: Sequence[Json], cues: str, *, in_frame: bool, is_ranking: bool, address: str) -> str:
    """`cues` are the collection's title and the names of the elements around it."""

    def most(test: Callable[[Json], object]) -> bool:
        return sum(bool(test(each)) for each in objects) > len(objects) / 2

    named = _CUES.find(cues)
    if most(lambda each: is_question(each["name"]) and each["description"] and not each["url"]):
        return "faq"
    if most(lambda each: each["picture"] and not each["text"]):
        host = urlsplit(address).netloc
        leads_away = most(lambda each: each["url"] and host not in each["url"].split("/")[2:3])
        return "brands" if "brands" in named or (leads_away and not in_frame) else "pictures"
    if in_frame and most(lambda each: each["url"] or each["collections"]):
        return "navigation"
    if not is_ranking and most(
        lambda each: each["url"] and not each["picture"] and len(each["text"]) < SHORTEST_HEADLINE
    ):
        return "navigation"
    if most(lambda each: "price" in each["fields"]):
        has_terms = most(lambda each: "period" in each["fields"] or each["collections"])
        is_few = len(objects) <= _MOST_PLANS
        return "plans" if has_terms and is_few and not most(lambda each: each["picture"]) else "products"
    if "team" in named and most(
        lambda each: _PERSON.fullmatch(each["name"] or "") and each["text"] != each["name"]
    ):
        return "team"
    return "brands" if "brands" in named and most(lambda each: each["picture"]) else "list"
