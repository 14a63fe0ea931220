"""The XPath distances D1 to D6 of Aljabary's Table 11."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import partial

import numpy as np
from rapidfuzz.distance import Levenshtein, Prefix

from wres.core.errors import UsageError
from wres.page.boxes import Floats
from wres.page.page import Indices, Page
from wres.page.xpath import all_xpaths

DISTANCES = ("d1", "d2", "d3", "d4", "d5", "d6")
_ROOT = "/html"


@dataclass(frozen=True)
class Weights:
    """The cost of an edit in D6: that of the operation times that of the (dearer) character."""

    digit: float = 2.0
    letter: float = 1.0
    punctuation: float = 1.0
    insert: float = 1.0
    delete: float = 1.0
    substitute: float = 1.0

    def __post_init__(self) -> None:
        for name, weight in vars(self).items():
            if not (math.isfinite(weight) and 0 <= weight <= 1e6):
                raise UsageError(f"the weight {name} is {weight}. Give a number from 0 to 1000000.")

    @classmethod
    def parse(cls, given: Iterable[str]) -> "Weights":
        """From texts such as `digit=3`."""
        names, costs = [field.name for field in fields(cls)], {}
        for text in given:
            name, _, cost = (piece.strip().lower() for piece in text.partition("="))
            try:
                costs[names[names.index(name)]] = float(cost)
            except ValueError:
                cure = f"Write NAME=COST, where NAME is one of {', '.join(names)}."
                raise UsageError(f"--weight {text!r} cannot be read. {cure}") from None
        return cls(**costs)

    def of(self, character: str) -> float:
        return self.digit if character.isdigit() else self.letter if character.isalpha() else self.punctuation


def weighted_levenshtein(source: str, target: str, weights: Weights) -> float:
    """The cheapest edit of what follows the common prefix. rapidfuzz weighs operations, not characters."""
    shared = Prefix.similarity(source, target)
    source, target = source[shared:], target[shared:]
    costs = [weights.of(character) for character in target]
    row = [0.0]
    for cost in costs:
        row.append(row[-1] + cost * weights.insert)
    for old in source:
        old_cost = weights.of(old)
        above, row = row, [row[0] + old_cost * weights.delete]
        for at, (new, cost) in enumerate(zip(target, costs, strict=True)):
            change = 0.0 if old == new else max(old_cost, cost) * weights.substitute
            deletion, insertion = above[at + 1] + old_cost * weights.delete, row[at] + cost * weights.insert
            row.append(min(above[at] + change, deletion, insertion))
    return row[-1]


def distances(page: Page, elements: Indices, name: str, weights: Weights | None = None) -> Floats:
    """D6 is D2, weighted. An element without the sibling that D3 or D4 asks for is at distance 0."""
    if name == "d5":
        # count(ancestor-or-self::*), in which the body is second.
        return page.depth[elements].astype(np.float64) + 2
    paths = all_xpaths(page)
    measure: Callable[[str, str], float] = Levenshtein.distance
    if name == "d1":
        return np.array([measure(_ROOT, paths[element]) for element in elements], dtype=float)
    if name == "d6":
        measure = partial(weighted_levenshtein, weights=weights or Weights())
    others = _sibling(page, forward=name == "d3") if name in ("d3", "d4") else page.parent
    return np.array([measure(paths[others[element]], paths[element]) for element in elements], dtype=float)


def _sibling(page: Page, *, forward: bool) -> Indices:
    sibling = np.arange(len(page))
    for children in page.children:
        if len(children) > 1:
            order = children if forward else children[::-1]
            sibling[order[:-1]] = order[1:]
    return sibling
