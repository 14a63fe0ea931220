"""Rectangles in page pixels, one an element."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Boxes:
    x: Floats
    y: Floats
    width: Floats
    height: Floats

    @property
    def right(self) -> Floats:
        return self.x + self.width

    @property
    def bottom(self) -> Floats:
        return self.y + self.height

    @property
    def centre_x(self) -> Floats:
        return self.x + self.width / 2

    @property
    def centre_y(self) -> Floats:
        return self.y + self.height / 2

    @property
    def area(self) -> Floats:
        return self.width * self.height
