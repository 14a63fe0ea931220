"""The thesis's own page file (Eckerstorfer 2017, Figure 4.1), read as a snapshot."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from wres.core.errors import malformed
from wres.page.labels import CLASSES, RANKING_TYPES, Labels
from wres.page.page import Visibility
from wres.page.snapshot import Snapshot
from wres.page.snapshot.columns import page_from_columns
from wres.page.thesis.labels import ranking_from_marks
from wres.page.thesis.styles import ROOT_STYLE, STYLE_NAMES, computed_style

ELEMENT, TEXT = 1, 3
LABEL = "wres-label"
# What Wres adds, on a node and on the file, where the thesis's form would lose something.
EXTRA = "wres"

_NOT_RENDERED = {"script", "style", "noscript", "template", "link", "meta", "title", "option", "optgroup"}
_NO_TEXT = {"script", "style", "template", "textarea", "title"}
_SIDES = ("x", "y", "width", "height")


def is_thesis_json(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("content"), dict)


def snapshot_from_thesis(document: Mapping[str, Any], path: Path, name: str) -> Snapshot:
    with malformed(f"{path}: broken page in the thesis's JSON", "See docs/formats.md."):
        tree = _FlatTree(str(document.get("url") or ""))
        tree.read(document["content"])
        extra = document.get(EXTRA, {})
        page = page_from_columns(tree.columns(str(document.get("title") or ""), extra))
        kind = re.sub(r"[ _]|(?<=simple)(?=list)", "-", str(document.get("rankingType")).lower())
        ranking = ranking_from_marks(page, tree.marks, kind if kind in RANKING_TYPES else None)
        labels = Labels(**extra.get("labels", {"relevant": True} if ranking else {}))
    return Snapshot(name, page, replace(labels, ranking=ranking), bool(extra.get("masked")))


class _FlatTree:
    """Nested nodes, flattened into a Page's columns."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.marks: dict[int, Mapping[str, Any]] = {}
        self._rows: list[dict[str, Any]] = []
        self._texts: list[tuple[int, int, str]] = []
        self._styles: dict[tuple[str, ...], int] = {}

    def read(self, body: Mapping[str, Any]) -> None:
        waiting = [(body, -1, ROOT_STYLE)]
        while waiting:
            node, parent, inherited = waiting.pop()
            if node["nodeType"] == TEXT:
                text = re.sub(r"\s+", " ", node.get("textContent") or "")
                self._texts.append((parent, len(self._rows), text.encode(errors="replace").decode()))
            elif node["nodeType"] == ELEMENT:
                index = len(self._rows)
                style = self._add(node, parent, inherited)
                if self._rows[index]["tags"] not in _NO_TEXT:
                    waiting += [(child, index, style) for child in reversed(node.get("children") or [])]

    def _add(self, node: Mapping[str, Any], parent: int, inherited: Mapping[str, str]) -> Mapping[str, str]:
        tag, extra = node["tagName"].lower(), node.get(EXTRA, {})
        raw = node.get("computedCSSProperties") or {}
        style = raw if extra else computed_style(raw, inherited, tag)
        attributes = _attributes(node)
        self._mark(attributes.pop(LABEL, None), extra)
        gone = (
            tag in _NOT_RENDERED
            or style.get("display") == "none"
            or (parent >= 0 and self._rows[parent]["gone"])
        )
        unseen = parent >= 0 and (gone or style.get("visibility") in ("hidden", "collapse"))
        key = tuple(style.get(name, "") for name in STYLE_NAMES)
        self._rows.append(
            {
                "parent": parent,
                "tags": tag,
                "gone": gone,
                "visibility": extra.get("visibility", Visibility.HIDDEN if unseen else Visibility.SHOWN),
                "styleIndex": self._styles.setdefault(key, len(self._styles)),
                "attributeCount": extra.get("attributeCount", len(attributes)),
                "attributes": attributes if extra else self._with_addresses(attributes, tag, raw),
                "scrollWidth": node.get("scrollWidth", 0),
                "scrollHeight": node.get("scrollHeight", 0),
                **dict(zip(_SIDES, _box(node), strict=True)),
            }
        )
        return style

    def _mark(self, label: str | None, extra: Mapping[str, Any]) -> None:
        if label and label not in CLASSES:
            raise ValueError(f"{label!r} is not a label")
        if "roles" in extra or (label and label != "none"):
            self.marks[len(self._rows)] = {"roles": [label], **extra}

    def _with_addresses(
        self, attributes: dict[str, str], tag: str, style: Mapping[str, Any]
    ) -> dict[str, str]:
        background = re.search(r"""url\(["']?(.*?)["']?\)""", str(style.get("background-image", "")))
        picture = attributes.get("src") if tag == "img" else background and background[1]
        kept = {name: value for name, value in attributes.items() if name not in ("src", "style")}
        for name, address in (("href", attributes.get("href")), ("picture", picture)):
            if address:
                kept[name] = _absolute(self.url, address)
        return kept

    def columns(self, title: str, extra: Mapping[str, Any]) -> dict[str, Any]:
        if not self._rows:
            raise ValueError("it has no elements")
        rows = {name: [row[name] for row in self._rows] for name in self._rows[0]}
        body = self._rows[0]
        return {
            **rows,
            "url": self.url,
            "title": title,
            "width": extra.get("width", max(body["scrollWidth"], body["x"] + body["width"])),
            "height": extra.get("height", max(body["scrollHeight"], body["y"] + body["height"])),
            "boxes": {side: rows[side] for side in _SIDES},
            "styleNames": STYLE_NAMES,
            "styles": list(self._styles),
            "textNodes": {
                name: [text[place] for text in self._texts]
                for place, name in enumerate(("parent", "before", "values"))
            },
            "meta": extra.get("meta", {"title": title, "address": self.url}),
            "jsonLd": extra.get("jsonLd", ()),
            "grafts": extra.get("grafts", {}),
        }


def _attributes(node: Mapping[str, Any]) -> dict[str, str]:
    given = node.get("attributes") or {}
    pairs = given.items() if isinstance(given, dict) else ((pair["name"], pair["value"]) for pair in given)
    return {name: str(value) for name, value in pairs}


def _box(node: Mapping[str, Any]) -> tuple[float, ...]:
    """Zeros are left out of these files, and the body may have no position at all."""
    if not (position := node.get("computedPosition")):
        return 0, 0, float(node.get("clientWidth", 0)), float(node.get("clientHeight", 0))
    x1, x2, y1, y2 = (float(position.get(corner) or 0) for corner in ("x1", "x2", "y1", "y2"))
    return x1, y1, max(round(x2 - x1, 6), 0), max(round(y2 - y1, 6), 0)


def _absolute(base: str, address: str) -> str:
    try:
        return urljoin(base, address.strip())
    except ValueError:
        return ""
