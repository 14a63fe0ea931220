"""Alignment counts (Eckerstorfer §3.5.3), on the page and in an element's context.

Edges are rounded to whole pixels, as a browser paints them. Two shown elements are vertically aligned
when they share the pixel of their left edge, right edge or centre; horizontally, of their top, bottom or
middle. An element is not aligned with itself.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wres.features.registry import Column, feature
from wres.features.thesis.counting import Integers, count_dominated, dense_ranks
from wres.page.page import Page, per_page

# Formulas 3.7 and 3.8, as what the context adds on each side: max(1.4 w, w + 500) and max(2 h, h + 500).
_LEAST_MARGIN = 250
_WIDTH_TO_MARGIN = 5
_HEIGHT_TO_MARGIN = 2


@dataclass(frozen=True, eq=False)
class _Axis:
    """The extents of the shown elements along one axis, and those of their contexts."""

    low: Integers
    high: Integers
    context_low: Integers
    context_high: Integers

    @cached_property
    def lines(self) -> list[tuple[int, Integers, Integers]]:
        """Each way to be aligned: its sign, its groups, and the largest size that fits the context.

        The signs count by inclusion and exclusion. Boxes that share both edges share the centre too,
        so those two terms cancel.
        """
        centre = (self.low + self.high) // 2
        from_low = np.where(self.low >= self.context_low, self.context_high - self.low, -1)
        from_high = np.where(self.high <= self.context_high, self.high - self.context_low, -1)
        around_centre = np.minimum(2 * (centre - self.context_low) + 1, 2 * (self.context_high - centre))
        return [
            (1, dense_ranks(self.low), from_low),
            (1, dense_ranks(self.high), from_high),
            (1, dense_ranks(centre), around_centre),
            (-1, dense_ranks(self.low, centre), from_low),
            (-1, dense_ranks(self.high, centre), from_high),
        ]

    @property
    def in_own_context(self) -> Column:
        """False where the element sticks out of the page."""
        return (self.low >= self.context_low) & (self.high <= self.context_high)


def _axis(start: Column, extent: Column, page_length: float, size_to_margin: int) -> _Axis:
    def pixel(edge: Column) -> Integers:
        return np.floor(np.clip(edge, -1e12, 1e12) + 0.5).astype(np.int64)

    low, high = pixel(start), pixel(start + np.maximum(extent, 0))
    margin = np.maximum((high - low) // size_to_margin, _LEAST_MARGIN)
    return _Axis(
        low, high, np.maximum(low - margin, 0), np.minimum(high + margin, pixel(np.array(page_length)))
    )


@per_page
def _axes(page: Page) -> tuple[_Axis, _Axis]:
    boxes, shown = page.boxes, page.shown
    return (
        _axis(boxes.x[shown], boxes.width[shown], page.width, _WIDTH_TO_MARGIN),
        _axis(boxes.y[shown], boxes.height[shown], page.height, _HEIGHT_TO_MARGIN),
    )


def _on_page(page: Page, axis: _Axis) -> Column:
    counts = np.zeros(len(page), dtype=np.int64)
    counts[page.shown] = sum(sign * np.bincount(group)[group] for sign, group, _ in axis.lines) - 1
    return counts


def _in_context(page: Page, axis: _Axis, across: _Axis) -> Column:
    points = (axis.high - axis.low, -across.low, across.high)
    found = sum(
        sign * count_dominated(group, points, (largest, -across.context_low, across.context_high))
        for sign, group, largest in axis.lines
    )
    counts = np.zeros(len(page), dtype=np.int64)
    counts[page.shown] = found - (axis.in_own_context & across.in_own_context)
    return counts


@feature("alignment")
def context_vertical_alignment_count(page: Page) -> Column:
    """The vertically aligned elements that lie wholly inside the context."""
    x, y = _axes(page)
    return _in_context(page, x, y)


@feature("alignment")
def context_horizontal_alignment_count(page: Page) -> Column:
    """The horizontally aligned elements that lie wholly inside the context."""
    x, y = _axes(page)
    return _in_context(page, y, x)


@feature("alignment")
def context_alignment_count(page: Page) -> Column:
    """The sum of the two counts in the context."""
    return context_vertical_alignment_count(page) + context_horizontal_alignment_count(page)


@feature("alignment")
def context_alignment_ratio(page: Page) -> Column:
    """(vertical + 1) / (horizontal + 1) in the context."""
    return (context_vertical_alignment_count(page) + 1) / (context_horizontal_alignment_count(page) + 1)


@feature("alignment")
def vertical_alignment_count(page: Page) -> Column:
    """The elements of the page that share the left edge, right edge or centre."""
    return _on_page(page, _axes(page)[0])


@feature("alignment")
def horizontal_alignment_count(page: Page) -> Column:
    """The elements of the page that share the top, bottom or middle."""
    return _on_page(page, _axes(page)[1])


@feature("alignment")
def alignment_count(page: Page) -> Column:
    """The sum of the two counts on the page."""
    return vertical_alignment_count(page) + horizontal_alignment_count(page)


@feature("alignment")
def alignment_ratio(page: Page) -> Column:
    """(vertical + 1) / (horizontal + 1) on the page."""
    return (vertical_alignment_count(page) + 1) / (horizontal_alignment_count(page) + 1)
