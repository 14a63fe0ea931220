"""The values that a reader takes from a ranking's elements."""

import re
from collections.abc import Sequence

from wres.extraction.fields import Fields, fields_of
from wres.extraction.knowledge import Knowledge
from wres.extraction.results.extraction import Item, Ranking
from wres.extraction.table.markup import item_url
from wres.learning.model.model import Model
from wres.page.labels import PARTS, LabelledItem, LabelledRanking
from wres.page.page import Page
from wres.page.structure.headers import header_cells
from wres.page.structure.table import header_text
from wres.page.structure.wording import leading_rank
from wres.page.xpath import xpath_of

_ELLIPSIS = re.compile(r"\s*(\.\.\.|…)$")
# Icon fonts draw with characters of the private use area, which mean nothing elsewhere.
_ICON = re.compile("[\ue000-\uf8ff]")
_SEPARATORS = " -–—:,·|"


def read_ranking(
    page: Page,
    ranking: LabelledRanking,
    knowledge: Knowledge,
    model: Model,
    fields: Sequence[Fields] | None = None,
) -> Ranking:
    """The values in a ranking that was found, or that a user labelled. A recipe brings its `fields`."""
    fields = fields_of(page, ranking.items, knowledge, model) if fields is None else fields
    items = tuple(
        Item(
            position=position,
            xpath=xpath_of(page, item.element),
            text=item_text(page, item),
            title=own["title"].text if "title" in own else item_title(page, item),
            description=own["description"].text if "description" in own else item_description(page, item),
            thumbnail=item_thumbnail(page, item),
            url=item_url(page, item),
            fields={name: each for name, each in own.items() if name not in PARTS},
            page=page.url,
        )
        for position, (item, own) in enumerate(zip(ranking.items, fields, strict=True), 1)
    )
    title = ranking_title(page, ranking)
    return Ranking(
        title,
        ranking.type,
        ranking.confidence,
        xpath_of(page, ranking.region),
        items,
        labels=_part_headers(page, ranking),
    )


def _part_headers(page: Page, ranking: LabelledRanking) -> dict[str, str]:
    """What the table's header calls the title and the description."""
    if not ranking.items:
        return {}
    above, parts = header_cells(page, ranking.items), ranking.items[0].parts
    headers = {part: " ".join(header_text(page, cell) for cell in above(at)) for part, at in parts.items()}
    return {part: header for part, header in headers.items() if header}


def ranking_title(page: Page, ranking: LabelledRanking) -> str | None:
    return None if ranking.title is None else _without_icons(page.text[ranking.title]) or None


def item_text(page: Page, item: LabelledItem) -> str:
    return " ".join(text for element in item.elements if (text := page.text[element]))


def item_title(page: Page, item: LabelledItem) -> str | None:
    """Whole, where the page cuts it short but has all of it in an attribute, and without its rank."""
    if item.title is None:
        return None
    opens_item = item_text(page, item).startswith(page.text[item.title])
    shown = _without_icons(page.text[item.title])
    if opens_item:
        shown = shown.removeprefix(leading_rank(shown)).lstrip()
    if (start := _ELLIPSIS.sub("", shown)) != shown and start:
        for longer in _tooltips(page, item):
            if (
                len(longer) > len(start)
                and longer.casefold().startswith(start.casefold())
                and longer != shown
            ):
                return longer
    return shown or None


def _without_icons(text: str) -> str:
    return " ".join(_ICON.sub("", text).split()) if _ICON.search(text) else text


def _tooltips(page: Page, item: LabelledItem) -> list[str]:
    elements = range(item.element, page.end[item.elements[-1]])
    values = (page.attributes[e].get(name) for name in ("title", "aria-label", "alt") for e in elements)
    return [" ".join(value.split()) for value in values if value]


def item_description(page: Page, item: LabelledItem) -> str | None:
    """Where the description is bare text beside the title, the title is no part of it."""
    if item.description is None:
        return None
    text = page.text
    if item.title is not None and page.contains(item.description, item.title):
        return text.string[text.stop[item.title] : text.stop[item.description]].lstrip(_SEPARATORS) or None
    return _without_icons(text[item.description]) or None


def item_thumbnail(page: Page, item: LabelledItem) -> str | None:
    if item.thumbnail is None:
        return None
    inside = range(item.thumbnail, page.end[item.thumbnail])
    return next((picture for e in inside if (picture := page.attributes[e].get("picture"))), None)
