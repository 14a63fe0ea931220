"""Measures of runs of siblings: the members of groups, whether one element or several."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wres.features.lists import links
from wres.page.boxes import Boxes
from wres.page.page import Indices, Page, per_page
from wres.page.structure import content, sketches
from wres.page.structure.groups import Group
from wres.page.structure.sets import Sets

# More characters than a name or a detail mostly has.
LONG_TEXT = 50


@per_page
def _running_counts(page: Page) -> dict[str, np.ndarray]:
    own, pictures = content.own_text_length(page), content.is_picture(page)
    in_heading = page.ancestor_count(page.has_tag(*content.HEADINGS)) > 0
    counts = {
        "characters": own,
        "linked_characters": links.linked_text(page),
        "heading_characters": own * in_heading,
        "linked_headings": (own > 0) & in_heading & content.in_link(page),
        "long_texts": own > LONG_TEXT,
        "bold_characters": own * content.is_bold(page),
        "texts": own > 0,
        "elements": page.shown,
        "links": content.is_link(page),
        "pictures": pictures,
        "picture_area": pictures * np.round(page.boxes.area),
        "headings": page.has_tag(*content.HEADINGS) & page.shown,
        "top_headings": page.has_tag("h1") & page.shown,
        "controls": content.is_control(page),
        "fields": page.has_tag("input", "select", "textarea") & page.shown,
        "cells": page.has_tag("td") & page.shown,
        "header_cells": page.has_tag("th") & page.shown,
        "list_items": page.has_tag("li", "tr") & page.shown,
        "paragraphs": page.has_tag("p") & page.shown,
    }
    return {name: np.concatenate([[0], np.cumsum(values)]) for name, values in counts.items()}


def count_between(page: Page, name: str, start: Indices | int, stop: Indices | int) -> np.ndarray:
    """Over the elements from `start` up to `stop`."""
    running = _running_counts(page)[name]
    return running[stop] - running[start]


@per_page
def visible_boxes(page: Page) -> Boxes:
    """Boxes grown to hold their children where they collapse, as they do around floats."""
    boxes = page.boxes
    x, y, right, bottom = boxes.x.copy(), boxes.y.copy(), boxes.right, boxes.bottom
    filled = content.has_content(page)
    inline = page.styles.column("display", lambda value: value == "inline")
    for element in np.flatnonzero(filled & (inline | (np.minimum(boxes.width, boxes.height) < 3)))[
        ::-1
    ].tolist():
        if inner := [child for child in page.children[element] if filled[child]]:
            if min(boxes.width[element], boxes.height[element]) >= 3:
                inner.append(element)
            for side, extreme in ((x, min), (y, min), (right, max), (bottom, max)):
                side[element] = extreme(side[child] for child in inner)
    return Boxes(x, y, right - x, bottom - y)


@per_page
def share_in_view(page: Page) -> np.ndarray:
    """The share of each element's width that no ancestor cuts off, as a slider does its other slides."""
    boxes = visible_boxes(page)
    left, right = np.zeros(len(page)), np.full(len(page), page.width)
    cuts = page.styles.column("overflow-x", lambda value: value in ("hidden", "clip")) & (boxes.width > 0)
    for element in np.flatnonzero(cuts & (page.end > np.arange(len(page)) + 1)).tolist():
        inside = slice(element + 1, page.end[element])
        left[inside] = max(left[element], boxes.x[element])
        right[inside] = min(right[element], boxes.right[element])
    seen = np.minimum(boxes.right, right) - np.maximum(boxes.x, left)
    return np.where(boxes.width > 0, np.clip(content.share(seen, boxes.width), 0, 1), 1)


@per_page
def _text_kinds(page: Page) -> tuple[Indices, Indices]:
    """A number for each element's path and style, and the texts' places in the order of those numbers."""
    pairs = content.tag_path(page) * len(page.styles.distinct) + page.styles.index
    kind = np.unique(pairs, return_inverse=True)[1] * (len(page) + 1)
    return kind, np.sort((kind + np.arange(len(page)))[content.has_own_text(page)])


class Runs:
    def __init__(self, page: Page, firsts: Sequence[int] | Indices, lasts: Sequence[int] | Indices) -> None:
        self.page = page
        self.first, self.last = np.asarray(firsts, dtype=np.int64), np.asarray(lasts, dtype=np.int64)
        self.stop = page.end[self.last]

    def __len__(self) -> int:
        return len(self.first)

    def count(self, name: str) -> np.ndarray:
        return count_between(self.page, name, self.first, self.stop)

    def count_flags(self, flags: np.ndarray) -> np.ndarray:
        running = np.concatenate([[0], np.cumsum(flags)])
        return running[self.stop] - running[self.first]

    def count_since_previous(self, name: str, sets: Sets) -> np.ndarray:
        """What stands between each run and the one before it in its set."""
        between = count_between(self.page, name, np.roll(self.stop, 1), self.first)
        return between * (sets.before(np.ones(len(self))) > 0)

    @cached_property
    def first_link(self) -> Indices:
        """The run's own first element where it has no link."""
        link = np.append(np.flatnonzero(content.is_link(self.page)), 0)
        return np.where(self.count("links") > 0, link[np.searchsorted(link[:-1], self.first)], self.first)

    @cached_property
    def openings(self) -> np.ndarray:
        """How many of a run's texts are like its first. A box of several entries has several."""
        kind, ordered = _text_kinds(self.page)
        opening = kind[content.first_text_holder(self.page)[self.first]]
        return np.searchsorted(ordered, opening + self.stop) - np.searchsorted(ordered, opening + self.first)

    @cached_property
    def area_in_view(self) -> np.ndarray:
        return self.boxes.area * share_in_view(self.page)[self.first]

    def text_share(self, name: str) -> np.ndarray:
        return content.share(self.count(name), self.count("characters"))

    @cached_property
    def boxes(self) -> Boxes:
        boxes, first, last = visible_boxes(self.page), self.first, self.last
        x, y = np.minimum(boxes.x[first], boxes.x[last]), np.minimum(boxes.y[first], boxes.y[last])
        right = np.maximum(boxes.right[first], boxes.right[last])
        return Boxes(x, y, right - x, np.maximum(boxes.bottom[first], boxes.bottom[last]) - y)

    @cached_property
    def text_numbers(self) -> Indices:
        """Equal for runs whose texts begin alike, or, with no text, whose first pictures are the same."""
        text = self.page.text
        pictures = np.append(np.flatnonzero(content.is_picture(self.page)), 0)
        picture = pictures[np.searchsorted(pictures[:-1], self.first)].tolist()
        spans = zip(text.start[self.first].tolist(), text.stop[self.last].tolist(), picture, strict=True)
        return content.numbered(
            text.string[start : min(stop, start + 120)] or (self.page.attributes[shown].get("picture"),)
            for start, stop, shown in spans
        )

    def likenesses(self, sets: Sets, counted: np.ndarray | None = None) -> dict[str, np.ndarray]:
        """How like the other `counted` runs of its set each run is, in tags and in looks."""
        weight = np.ones(len(self)) if counted is None else counted.astype(float)
        found = {}
        for name, sketch in (("tag", sketches.tag_sketch), ("look", sketches.look_sketch)):
            rows = sketches.unit_rows(sketch(self.page)[self.stop] - sketch(self.page)[self.first])
            weighted = rows if counted is None else rows * weight[:, None]
            others = np.add.reduceat(weighted, np.cumsum(sets.size) - sets.size)[sets.of_row] - weighted
            found[name] = content.share(
                np.einsum("ij,ij->i", rows, others), sets.sum(weight)[sets.of_row] - weight
            )
        return found


def members_of(page: Page, groups: Sequence[Group]) -> tuple[Runs, Sets]:
    runs = Runs(page, [e for g in groups for e in g.firsts], [e for g in groups for e in g.lasts])
    return runs, Sets(np.repeat(np.arange(len(groups)), [len(group) for group in groups]))
