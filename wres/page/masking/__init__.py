"""A page as measurements: its tree, boxes and styles, with stand-ins for its words."""

import re
from dataclasses import replace

from wres.page.lexicon import DATA_URI
from wres.page.masking.stand_ins import StandIns
from wres.page.page import Page
from wres.page.snapshot import Snapshot

# Their values come from the standards' vocabularies, not from the publisher.
KEPT_ATTRIBUTES = frozenset(
    {"type", "role", "rel", "lang", "dir", "scope", "itemprop", "itemtype", "datetime", "contenteditable"}
    | {"aria-hidden", "aria-modal"}
)
KEPT_META = frozenset({"lang"})
_STYLE_ADDRESS = re.compile(r'(?<=url\(")(?:[^"\\]|\\.)*')


def mask_snapshot(snapshot: Snapshot) -> Snapshot:
    """Labels name elements, not words, so they hold for the masked page too."""
    return snapshot if snapshot.masked else replace(snapshot, page=mask_page(snapshot.page), masked=True)


def mask_page(page: Page) -> Page:
    """Only `title` and `url` keep their words, as the page's citation."""
    stand_ins = StandIns(seed=page.url)
    bodies: dict[str, int] = {}

    def mask(value: str) -> str:
        if header := DATA_URI.match(value):
            # A number takes the body's place, so that equal pictures stay equal and others differ.
            return stand_ins.mask(header[0]) + str(bodies.setdefault(value, len(bodies)))
        return stand_ins.mask(value)

    values = tuple(map(stand_ins.mask, page.text_nodes.values))
    attributes = tuple(
        {
            name: value
            if name in KEPT_ATTRIBUTES
            else stand_ins.mask_name(value)
            if name in ("class", "id")
            else mask(value)
            for name, value in each.items()
        }
        for each in page.attributes
    )
    styles = tuple(
        {name: _STYLE_ADDRESS.sub(lambda found: mask(found[0]), value) for name, value in style.items()}
        for style in page.styles.distinct
    )
    return replace(
        page,
        text_nodes=replace(page.text_nodes, values=values),
        attributes=attributes,
        styles=replace(page.styles, distinct=styles),
        meta={name: value if name in KEPT_META else mask(value) for name, value in page.meta.items()},
        json_ld=("{}",) * len(page.json_ld),
    )
