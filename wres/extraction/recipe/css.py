"""CSS selectors on a measured page, so that a recipe needs no browser."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from cssselect import HTMLTranslator, SelectorError
from lxml import etree

from wres.core.errors import UsageError
from wres.page.labels import LabelledItem
from wres.page.page import Indices, Page, per_page
from wres.page.structure import content

_NUMBER, _SCOPE = "wres-number", "wres-scope"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=1024)
def compiled(selector: str) -> str:
    """As an XPath to the numbers of the matching elements."""
    try:
        return f"({HTMLTranslator().css_to_xpath(selector.replace(':scope', f'[{_SCOPE}]'))})/@{_NUMBER}"
    except (SelectorError, RecursionError) as error:
        raise UsageError(f"{selector!r} is no CSS selector that Wres knows ({error}). Correct it.") from None


def tag_of(page: Page, element: int) -> str:
    """Pages have tags such as `o:p`, which no selector can name."""
    tag = str(page.tags[element])
    return tag if re.fullmatch("[a-z][a-z0-9-]*", tag) else "unknown"


@per_page
def _nodes(page: Page) -> list[Any]:
    nodes: list[Any] = []
    root = etree.Element("html", {_NUMBER: "0"})
    for element, (parent, attributes) in enumerate(zip(page.parent.tolist(), page.attributes, strict=True)):
        kept = {
            name: _NOT_IN_XML.sub("", value[:500]) for name, value in attributes.items() if name != "picture"
        }
        nodes.append(etree.SubElement(nodes[parent] if element else root, tag_of(page, element), kept))
        nodes[-1].set(_NUMBER, str(element))
    return nodes


def select(page: Page, selector: str) -> Indices:
    """In document order, hidden elements too."""
    return np.array(
        _nodes(page)[0].getparent().xpath(compiled(selector), smart_strings=False), dtype=np.int64
    )


def outermost(page: Page, selector: str) -> list[int]:
    """The matches that show something and lie in no other."""
    found = np.zeros(len(page), dtype=bool)
    found[select(page, selector)] = True
    found &= content.has_content(page)
    return np.flatnonzero(found & (page.ancestor_count(found) == 1)).tolist()


def select_in(page: Page, items: Sequence[LabelledItem], selector: str, usable: np.ndarray) -> dict[int, int]:
    """The first usable match in each item, by the item's number. `:scope` is the item's first element."""
    roots = [_nodes(page)[item.element] for item in items] if ":scope" in selector else []
    for node in roots:
        node.set(_SCOPE, "")
    found = select(page, selector)
    for node in roots:
        del node.attrib[_SCOPE]
    found = np.append(found[usable[found]], len(page))
    firsts = found[np.searchsorted(found, [item.element + (not roots) for item in items])].tolist()
    return {
        n: at
        for n, (item, at) in enumerate(zip(items, firsts, strict=True))
        if at < page.end[item.elements[-1]]
    }
