"""Computed styles. A page has few distinct ones, so each is stored and parsed once."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

_NUMBER = re.compile(r"-?\d*\.?\d+(?:e[-+]?\d+)?")


def css_number(value: str, default: float = 0.0) -> float:
    """The first number of a CSS value: 12.5 for `12.5px`."""
    found = _NUMBER.search(value)
    return float(found[0]) if found else default


@dataclass(frozen=True, eq=False)
class Styles:
    distinct: tuple[Mapping[str, str], ...]
    index: NDArray[np.int64]

    def of(self, element: int) -> Mapping[str, str]:
        return self.distinct[self.index[element]]

    def column(self, name: str, parse: Callable[[str], Any] = str) -> NDArray[Any]:
        """One property of every element, parsed. A property that was not recorded is the empty string."""
        values = [style.get(name, "") for style in self.distinct]
        parsed = {value: parse(value) for value in set(values)}
        return np.array([parsed[value] for value in values])[self.index]
