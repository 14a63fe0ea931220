"""CSS selectors on a measured page, so that a recipe needs no browser.

The parts that generated selectors consist of are evaluated on arrays, so that the cost of a wide table
grows with its cells. Any other part is translated to XPath.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from cssselect import HTMLTranslator, Selector, SelectorError, parse, parser
from lxml import etree

from wres.core.errors import UsageError
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Indices, Page, per_page
from wres.page.structure import content

_NUMBER, _SCOPE = "wres-number", "wres-scope"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAG = re.compile("[a-z][a-z0-9-]*")


@lru_cache(maxsize=4096)
def parsed(selector: str) -> list[Any]:
    """One tree for each alternative."""
    try:
        alternatives = parse(selector.replace(":scope", f"[{_SCOPE}]"))
        for each in alternatives:
            etree.XPath(HTMLTranslator().selector_to_xpath(each, translate_pseudo_elements=True))
    except (SelectorError, RecursionError, etree.XPathError, ValueError) as error:
        raise UsageError(
            f"{selector!r} is not a CSS selector that Wres knows ({error}). Correct it."
        ) from None
    return [each.parsed_tree for each in alternatives]


def tag_of(page: Page, element: int) -> str:
    """Pages have tags such as `o:p`, which no selector can name."""
    tag = str(page.tags[element])
    return tag if _TAG.fullmatch(tag) else "unknown"


class _Matcher:
    """Its flags have one more entry than the page has elements: -1 is `html`, the parent of the body."""

    def __init__(self, page: Page) -> None:
        self.page, self._nodes = page, list[Any]()
        self.parent = np.append(-1, page.parent[1:])
        self.having: dict[tuple[str, object], list[int]] = defaultdict(list, {("tag", "html"): [-1]})
        self.turns: list[int] = []
        counts, tokens = Counter[tuple[int, str]](), content.class_tokens(page)
        for element, (parent, tag) in enumerate(zip(self.parent.tolist(), page.tags.tolist(), strict=True)):
            tag = tag if _TAG.fullmatch(tag) else "unknown"
            counts[parent, tag] += 1
            self.turns.append(counts[parent, tag])
            own = [("tag", tag), ("turn", self.turns[-1]), ("id", page.attributes[element].get("id"))]
            for key in (*own, *(("class", name) for name in tokens[element])):
                self.having[key].append(element)
        self.having["turn", 1].append(-1)
        self._known: dict[object, Flags] = {}

    def flags(self, tree: Any, roots: Sequence[int]) -> Flags:
        match tree:
            case parser.Element(namespace=None, element=None):
                return np.ones(len(self.page) + 1, dtype=bool)
            case parser.Element(namespace=None):
                return self._with("tag", str(tree.element).lower())
            case parser.Class():
                return self.flags(tree.selector, roots) & self._with("class", tree.class_name)
            case parser.Hash():
                return self.flags(tree.selector, roots) & self._with("id", tree.id)
            case parser.Attrib() if tree.attrib == _SCOPE:
                return self.flags(tree.selector, roots) & self._flagged(roots)
            case parser.Function(name="nth-of-type", arguments=[turn]) if str(turn.value).isdecimal():
                return self.flags(tree.selector, roots) & self._with("turn", int(str(turn.value)))
            case parser.CombinedSelector(combinator=" " | ">"):
                above = self.flags(tree.selector, roots)
                if tree.combinator == " ":
                    above = np.append(self.page.ancestor_count(above[:-1]) > 0, False) | above[-1]
                return self.flags(tree.subselector, roots) & np.append(above[self.parent], False)
        return self._by_xpath(HTMLTranslator().selector_to_xpath(Selector(tree)), roots)

    def _flagged(self, elements: Sequence[int]) -> Flags:
        flags = np.zeros(len(self.page) + 1, dtype=bool)
        flags[list(elements)] = True
        return flags

    def _with(self, kind: str, value: object) -> Flags:
        if (kind, value) not in self._known:
            self._known[kind, value] = self._flagged(self.having[kind, value])
        return self._known[kind, value]

    def _by_xpath(self, xpath: str, roots: Sequence[int]) -> Flags:
        key = xpath, tuple(roots if _SCOPE in xpath else ())
        if key not in self._known:
            nodes = self._nodes = self._nodes or self._tree()
            for root in key[1]:
                nodes[root].set(_SCOPE, "")
            numbers = nodes[0].getparent().xpath(f"({xpath})/@{_NUMBER}", smart_strings=False)
            for root in key[1]:
                del nodes[root].attrib[_SCOPE]
            self._known[key] = self._flagged(list(map(int, numbers)))
        return self._known[key]

    def _tree(self) -> list[Any]:
        nodes: list[Any] = []
        root = etree.Element("html", {_NUMBER: "-1"})
        for element, attributes in enumerate(self.page.attributes):
            kept = {
                name: _NOT_IN_XML.sub("", text[:500])
                for name, text in attributes.items()
                if name != "picture"
            }
            parent = nodes[self.parent[element]] if element else root
            nodes.append(etree.SubElement(parent, tag_of(self.page, element), kept | {_NUMBER: str(element)}))
        return nodes


_matcher = per_page(_Matcher)


def turn_of(page: Page, element: int) -> int:
    """Its number among the siblings of its tag, as `:nth-of-type` counts."""
    return _matcher(page).turns[element]


def select(page: Page, selector: str, roots: Sequence[int] = ()) -> Indices:
    """In document order, hidden elements too. `:scope` stands for the `roots`."""
    flags = [_matcher(page).flags(tree, roots) for tree in parsed(selector)]
    return np.flatnonzero(np.logical_or.reduce(flags)[:-1])


def outermost(page: Page, selector: str) -> list[int]:
    """The matches that show something and lie in no other."""
    found = np.zeros(len(page), dtype=bool)
    found[select(page, selector)] = True
    found &= content.has_content(page)
    return np.flatnonzero(found & (page.ancestor_count(found) == 1)).tolist()


def select_all_in(page: Page, items: Sequence[LabelledItem], selector: str, usable: Flags) -> list[list[int]]:
    """The usable matches in each item. `:scope` is the item's first element."""
    roots = [item.element for item in items]
    found = select(page, selector, roots)
    found = found[usable[found]]
    starts = np.searchsorted(found, np.array(roots) + (":scope" not in selector)).tolist()
    stops = np.searchsorted(found, page.end[[item.elements[-1] for item in items]]).tolist()
    elements = found.tolist()
    return [elements[start:stop] for start, stop in zip(starts, stops, strict=True)]


def select_in(page: Page, items: Sequence[LabelledItem], selector: str, usable: Flags) -> dict[int, int]:
    """The first usable match in each item, by the item's number."""
    return {n: found[0] for n, found in enumerate(select_all_in(page, items, selector, usable)) if found}
