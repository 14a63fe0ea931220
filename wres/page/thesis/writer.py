"""A snapshot, written as the thesis's own page file (Eckerstorfer 2017, Figure 4.1)."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from wres.page.page import Page
from wres.page.snapshot import Snapshot
from wres.page.thesis.labels import label_of, marks_of
from wres.page.thesis.reader import ELEMENT, EXTRA, LABEL, TEXT


def thesis_json(snapshot: Snapshot) -> str:
    """What the thesis's form has no place for stands under `wres`, so that reading it back loses nothing."""
    page, labels = snapshot.page, snapshot.labels
    head = {
        "title": page.title,
        "url": page.url,
        "rankingType": labels.ranking.type if labels.ranking else None,
        EXTRA: {
            "width": page.width,
            "height": page.height,
            "meta": dict(page.meta),
            "jsonLd": page.json_ld,
            "grafts": dict(page.grafts),
            "masked": snapshot.masked,
            "labels": {name: value for name, value in vars(labels).items() if name != "ranking"},
        },
    }
    return f'{json.dumps(head)[:-1]}, "content": {"".join(_tree(page, marks_of(labels.ranking)))}}}\n'


def _tree(page: Page, marks: Mapping[int, Mapping[str, Any]]) -> Iterator[str]:
    """In pieces, since a page may be nested deeper than `json.dumps` will go."""
    texts = page.text_nodes
    nodes = [(int(before), 0, number) for number, before in enumerate(texts.before)]
    nodes += [(element, 1, element) for element in range(len(page))]
    open_elements: list[int] = []
    separator = ""
    for _, is_element, index in sorted(nodes):
        parent = page.parent[index] if is_element else texts.parent[index]
        while open_elements and open_elements[-1] != parent:
            open_elements.pop()
            separator = ", "
            yield "]}"
        if is_element:
            yield f'{separator}{json.dumps(_element(page, index, marks.get(index, {})))[:-1]}, "children": ['
            open_elements.append(index)
        else:
            yield separator + json.dumps({"nodeType": TEXT, "textContent": texts.values[index]})
        separator = "" if is_element else ", "
    yield "]}" * len(open_elements)


def _element(page: Page, element: int, mark: Mapping[str, Any]) -> dict[str, Any]:
    boxes = page.boxes
    x, y, width, height = (float(side[element]) for side in (boxes.x, boxes.y, boxes.width, boxes.height))
    label = label_of(mark)
    return {
        "nodeType": ELEMENT,
        "tagName": str(page.tags[element]).upper(),
        "attributes": {**page.attributes[element], **({LABEL: label} if label != "none" else {})},
        "clientWidth": round(width),
        "clientHeight": round(height),
        "scrollWidth": int(page.scroll_width[element]),
        "scrollHeight": int(page.scroll_height[element]),
        "computedPosition": {"x1": x, "x2": round(x + width, 6), "y1": y, "y2": round(y + height, 6)},
        "computedCSSProperties": dict(page.styles.of(element)),
        EXTRA: {
            "visibility": int(page.visibility[element]),
            "attributeCount": int(page.attribute_count[element]),
            **mark,
        },
    }
