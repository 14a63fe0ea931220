"""A measured page as it might be on a later day. Boxes stay as they were: nothing is laid out again."""

import codecs
import zlib
from collections import defaultdict
from dataclasses import dataclass, field

from wres.extraction.table.aligned import text_wrapper
from wres.page.snapshot.columns import page_from_columns, page_to_columns
from wres.page.structure.table import grid_around

_COLUMNS = ("tags", "visibility", "styleIndex", "attributes", "attributeCount", "scrollWidth", "scrollHeight")


@dataclass(eq=False)
class Node:
    # The element of the first page whose box and style it has.
    like: int
    # Nodes and texts.
    children: list = field(default_factory=list)
    # In place of that element's columns.
    own: dict = field(default_factory=dict)


class Tree:
    def __init__(self, page):
        self.page, self.nodes = page, [Node(element) for element in range(len(page))]
        texts = page.text_nodes
        events = [(at, 1, page.parent[at], self.nodes[at]) for at in range(1, len(page))]
        events += [(b, 0, p, v) for b, p, v in zip(texts.before, texts.parent, texts.values, strict=True)]
        for *_, parent, child in sorted(events, key=lambda event: event[:2]):
            self.nodes[parent].children.append(child)

    def put(self, element, *nodes):
        """In the element's place."""
        siblings = self.nodes[self.page.parent[element]].children
        at = siblings.index(self.nodes[element])
        siblings[at : at + 1] = nodes

    def as_page(self):
        """And where each element of the first page now is."""
        old, order, parents, texts = page_to_columns(self.page), [], [], []
        waiting = [(self.nodes[0], -1)]
        while waiting:
            node, parent = waiting.pop()
            if isinstance(node, str):
                texts.append((parent, len(order), node))
            else:
                waiting += [(child, len(order)) for child in reversed(node.children)]
                order.append(node)
                parents.append(parent)
        new = {name: [node.own.get(name, old[name][node.like]) for node in order] for name in _COLUMNS}
        new["boxes"] = {side: [values[node.like] for node in order] for side, values in old["boxes"].items()}
        new["textNodes"] = dict(zip(("parent", "before", "values"), zip(*texts, strict=True), strict=True))
        places = {node.like: at for at, node in enumerate(order) if node is self.nodes[node.like]}
        return page_from_columns(old | new | {"parent": parents, "grafts": {}}), places


def new_class_names(tree, items):
    """Every class name and id, as after a new build of the style sheets."""
    for node, attributes in zip(tree.nodes, tree.page.attributes, strict=True):
        names = {key: attributes[key].split() for key in ("class", "id") if key in attributes}
        hashed = {key: " ".join(f"c{zlib.crc32(n.encode()):x}" for n in each) for key, each in names.items()}
        node.own["attributes"] = {**attributes, **hashed}


def added_wrapper(tree, items):
    """One around the list, and one around what each item holds, or each cell of a row."""
    page, plain = tree.page, {"tags": "div", "attributes": {"class": "inner"}}
    holder = page.common_ancestor(int(page.parent[items[0].element]), items[-1].element)
    while page.tags[holder] in ("tbody", "tr"):
        holder = page.parent[holder]
    if holder:
        tree.put(holder, Node(holder, [tree.nodes[holder]], plain))
    for item in items:
        for element in page.children[item.element] if page.tags[item.element] == "tr" else [item.element]:
            if page.text.length[element]:
                tree.nodes[element].children = [Node(element, tree.nodes[element].children, plain)]


def advert_between(tree, items):
    """With the items' own tag, after the first and the middle one."""
    for item in dict.fromkeys((items[0].elements[-1], items[(len(items) - 1) // 2].elements[-1])):
        link = Node(item, ["Fly to the sun this winter"], {"tags": "a", "attributes": {"href": ADVERTISER}})
        tag = "td" if tree.page.tags[item] == "tr" else "div"
        inner = Node(item, ["Sponsored: ", link], {"tags": tag, "attributes": {}})
        tree.put(item, tree.nodes[item], Node(item, [inner], {"attributes": {"class": "promo"}}))


def missing_value(tree, items):
    """The second item loses a labelled field, or else a part other than its title. A table keeps the cell."""
    page, item = tree.page, items[1]
    for name, element in {**item.fields, **item.parts}.items():
        holds_title = item.title is not None and page.contains(element, item.title)
        if name != "title" and element not in item.elements and not holds_title:
            if page.tags[element] in ("td", "th"):
                tree.nodes[element].children = []
            else:
                tree.put(element)
            return


def column_gone(tree, items):
    """A column is gone beside a like one. A table's column goes with its header."""
    page, columns = tree.page, defaultdict(list)
    for item in items:
        for name, element in item.cells.items():
            element = int(text_wrapper(page)[element])
            holds_title = item.title is not None and page.contains(element, item.title)
            if (
                page.text.length[element]
                and element > item.element
                and element not in item.elements
                and not holds_title
            ):
                columns[name].append(element)

    def has_like_sibling(element):
        siblings = page.children[page.parent[element]]
        return any(
            e > element and page.tags[e] == page.tags[element] and page.text.length[e] for e in siblings
        )

    gone = max(columns.values(), key=lambda column: sum(map(has_like_sibling, column)), default=[])
    if gone and page.tags[gone[0]] == "td" and (grid := grid_around(page, int(page.parent[gone[0]]))):
        place = grid.places[grid.row_number[page.parent[gone[0]]]].index(gone[0])
        gone = [row[place] for row in grid.places if row[place] is not None and row.count(row[place]) == 1]
        for row in (row for row in grid.places if row[place] is not None and row.count(row[place]) > 1):
            narrower = {**page.attributes[row[place]], "colspan": str(row.count(row[place]) - 1)}
            tree.nodes[row[place]].own["attributes"] = narrower
    for element in dict.fromkeys(gone):
        tree.put(element)


def list_empty(tree, items):
    """The list is empty beside another list: its first items, with other words, under a heading of their own."""
    page = tree.page
    holder = page.common_ancestor(int(page.parent[items[0].element]), items[-1].element)
    while page.tags[holder] in ("tbody", "tr"):
        holder = int(page.parent[holder])
    later = {element for item in items[4:] for element in item.elements}

    def other(node):
        if isinstance(node, str):
            return codecs.encode(node, "rot13") if node.isascii() else node[::-1]
        children = [child for child in node.children if isinstance(child, str) or child.like not in later]
        attributes = {name: value for name, value in page.attributes[node.like].items() if name != "id"}
        return Node(node.like, list(map(other, children)), {"attributes": attributes})

    copies = (
        [other(tree.nodes[holder])]
        if holder
        else [other(tree.nodes[e]) for i in items[:4] for e in i.elements]
    )
    heading = Node(holder, ["You may also like"], {"tags": "h2", "attributes": {}})
    section = Node(holder, [heading, *copies], {"tags": "section", "attributes": {}})
    for element in (element for item in items for element in item.elements):
        tree.put(element)
    if holder:
        tree.put(holder, tree.nodes[holder], section)
    else:
        tree.nodes[0].children.append(section)


ADVERTISER = "https://adverts.example/sun"
CHANGES = (new_class_names, added_wrapper, advert_between, missing_value, column_gone, list_empty)
