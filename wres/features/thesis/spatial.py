"""Spatial features (Eckerstorfer §3.5.3) of size and place. Those of alignment have their own module."""

import numpy as np

from wres.features.registry import Column, feature
from wres.page.page import Page
from wres.page.structure.content import share


@feature("spatial")
def relative_area(page: Page) -> Column:
    """The share of the page that the element covers."""
    return page.boxes.area / page.area


@feature("spatial")
def aspect_ratio(page: Page) -> Column:
    """Width over height; 0 without height."""
    return share(page.boxes.width, page.boxes.height)


@feature("spatial")
def pixel_character_ratio(page: Page) -> Column:
    """Area over the length of the text, children's included; 0 without text."""
    return share(page.boxes.area, page.text.length)


@feature("spatial")
def relative_width(page: Page) -> Column:
    """Width over the page's."""
    return page.boxes.width / page.width


@feature("spatial")
def relative_height(page: Page) -> Column:
    """Height over the page's."""
    return page.boxes.height / page.height


@feature("spatial")
def relative_x_position(page: Page) -> Column:
    """The left edge over the page's width."""
    return page.boxes.x / page.width


@feature("spatial")
def relative_y_position(page: Page) -> Column:
    """The top edge over the page's height."""
    return page.boxes.y / page.height


@feature("spatial")
def grid_location(page: Page) -> Column:
    """One bit for each cell of a 3 x 3 grid that the element overlaps, row by row from the top left."""
    boxes = page.boxes
    columns = _thirds(boxes.x, boxes.right, page.width) @ np.array([1, 2, 4])
    return columns * (_thirds(boxes.y, boxes.bottom, page.height) @ np.array([1, 8, 64]))


def _thirds(start: Column, stop: Column, length: float) -> Column:
    """To touch a cell is not to overlap it, but a box without extent lies in the cell where it starts."""
    low, high = np.arange(3) * length / 3, np.arange(1, 4) * length / 3
    return (start[:, None] < high) & ((stop[:, None] > low) | (start[:, None] >= low))
