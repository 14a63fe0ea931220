"""A page as plain JSON columns: what the capture script returns and a snapshot stores."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np

from wres.page.boxes import Boxes
from wres.page.page import Page, Visibility
from wres.page.styles import Styles
from wres.page.text import TextNodes


def page_from_columns(columns: Mapping[str, Any]) -> Page:
    """Raises ValueError, KeyError, IndexError or TypeError where the columns are not a page."""

    def integers(values: Any) -> np.ndarray:
        return np.array(values, dtype=np.int64)

    names, nodes = columns["styleNames"], columns["textNodes"]
    page = Page(
        url=str(columns["url"]),
        title=str(columns["title"]),
        width=max(float(columns["width"]), 1.0),
        height=max(float(columns["height"]), 1.0),
        parent=integers(columns["parent"]),
        tags=np.array(columns["tags"], dtype=np.str_),
        visibility=np.array(columns["visibility"], dtype=np.int8),
        boxes=Boxes(
            *(np.array(columns["boxes"][side], dtype=float) for side in ("x", "y", "width", "height"))
        ),
        styles=Styles(
            tuple({n: v for n, v in zip(names, row, strict=True) if v} for row in columns["styles"]),
            integers(columns["styleIndex"]),
        ),
        attributes=tuple(columns["attributes"]),
        attribute_count=integers(columns["attributeCount"]),
        scroll_width=integers(columns["scrollWidth"]),
        scroll_height=integers(columns["scrollHeight"]),
        text_nodes=TextNodes(integers(nodes["parent"]), integers(nodes["before"]), tuple(nodes["values"])),
        meta=dict(columns["meta"]),
        json_ld=tuple(columns["jsonLd"]),
        grafts={int(element): str(xpath) for element, xpath in columns["grafts"].items()},
    )
    _check(page)
    return page


def _check(page: Page) -> None:
    count, nodes = len(page), page.text_nodes
    per_element = (
        *vars(page.boxes).values(),
        *(page.tags, page.visibility, page.styles.index, page.attributes),
        *(page.attribute_count, page.scroll_width, page.scroll_height),
    )
    if not count or any(len(column) != count for column in per_element):
        raise ValueError("its columns are empty or differ in length")
    elements = np.arange(1, count)
    parents = page.parent[1:]
    if page.parent[0] != -1 or (parents < 0).any() or (parents >= elements).any():
        raise ValueError("its elements do not form a tree")
    if (page.end - np.arange(count) != _subtree_sizes(page)).any():
        raise ValueError("its elements are not in document order")
    if not all(np.isfinite(side).all() for side in vars(page.boxes).values()):
        raise ValueError("a box is not a number")
    if not _within(page.styles.index, len(page.styles.distinct)) or not _within(
        page.visibility, len(Visibility)
    ):
        raise ValueError("an element names a style or a visibility that does not exist")
    if not len(nodes.parent) == len(nodes.before) == len(nodes.values):
        raise ValueError("its text columns differ in length")
    if not _within(nodes.parent, count) or not _within(nodes.before, count + 1):
        raise ValueError("a text belongs to no element")
    mappings: tuple[Any, ...] = (*page.attributes, *page.styles.distinct, page.meta)
    texts = chain(nodes.values, page.json_ld, chain.from_iterable(map(dict.values, mappings)))
    if not _all_of_type(mappings, dict) or not _all_of_type(texts, str):
        raise ValueError("a text, attribute or style is not a string")


def _all_of_type(values: Iterable[object], kind: type) -> bool:
    return all(issubclass(each, kind) for each in set(map(type, values)))


def _subtree_sizes(page: Page) -> np.ndarray:
    spans = page.end - np.arange(len(page))
    return 1 + np.bincount(page.parent[1:], weights=spans[1:], minlength=len(page))


def _within(values: np.ndarray, limit: int) -> bool:
    return bool(((values >= 0) & (values < limit)).all())


def page_to_columns(page: Page) -> dict[str, Any]:
    names = sorted({name for style in page.styles.distinct for name in style})
    nodes = page.text_nodes
    return {
        "url": page.url,
        "title": page.title,
        "width": page.width,
        "height": page.height,
        "parent": page.parent.tolist(),
        "tags": page.tags.tolist(),
        "visibility": page.visibility.tolist(),
        "boxes": {side: values.tolist() for side, values in vars(page.boxes).items()},
        "styleNames": names,
        "styles": [[style.get(name, "") for name in names] for style in page.styles.distinct],
        "styleIndex": page.styles.index.tolist(),
        "attributes": [dict(attributes) for attributes in page.attributes],
        "attributeCount": page.attribute_count.tolist(),
        "scrollWidth": page.scroll_width.tolist(),
        "scrollHeight": page.scroll_height.tolist(),
        "textNodes": {
            "parent": nodes.parent.tolist(),
            "before": nodes.before.tolist(),
            "values": nodes.values,
        },
        "meta": dict(page.meta),
        "jsonLd": page.json_ld,
        "grafts": {str(element): xpath for element, xpath in page.grafts.items()},
    }
