"""Where an item leads."""

import numpy as np

from wres.features.lists import links
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure import content

_FOLLOWABLE = ("http:", "https:", "ftp:", "file:")


def item_url(page: Page, item: LabelledItem) -> str | None:
    """Where the title leads; else the thumbnail; else the item's first link."""
    around, is_link = links.link_of(page), content.is_link(page)
    for element in (item.title, item.thumbnail, *item.elements):
        if element is not None:
            inside = element + np.flatnonzero(is_link[element : page.end[element]])
            for link in (int(around[element]), *inside.tolist()):
                if (address := page.attributes[link].get("href", "")).startswith(_FOLLOWABLE):
                    return address
    return None
