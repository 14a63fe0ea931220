"""Which rows are tested in which fold: Weka's own stratified folds, or folds that keep sites whole."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wres.core.errors import UsageError

Rows = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Split:
    """Row numbers, in the order in which the classifier meets them."""

    train: Rows
    test: Rows

    @cached_property
    def digest(self) -> str:
        sizes = np.array([len(self.train), len(self.test)])
        return hashlib.sha256(
            np.concatenate([sizes, self.train, self.test]).astype("<i8").tobytes()
        ).hexdigest()


def site_folds(sites: Iterable[str], folds: int, seed: int) -> Rows:
    """The fold of each entry (a row, or a page). A site has one fold, and the folds are of like size."""
    names = [str(site) for site in sites]
    sizes = Counter(names)
    if len(sizes) < folds:
        raise UsageError(
            f"{folds} folds by site need {folds} sites, and there are {len(sizes)}. "
            "Use fewer folds or more sites."
        )
    filled = [0] * folds
    fold_of: dict[str, int] = {}
    # A hash, not a generator, so that no library's version can change the folds.
    for site in sorted(sizes, key=lambda site: hashlib.sha256(f"{seed}:{site}".encode()).digest()):
        fold_of[site] = filled.index(min(filled))
        filled[fold_of[site]] += sizes[site]
    return np.array([fold_of[site] for site in names], dtype=np.int64)


def splits_of(fold_of_row: Rows, folds: int, seed: int) -> list[Split]:
    """Training rows are shuffled, as Weka's are: some classifiers learn badly from page after page."""
    random = JavaRandom(seed)
    return [
        Split(random.shuffled(np.flatnonzero(fold_of_row != fold)), np.flatnonzero(fold_of_row == fold))
        for fold in range(folds)
    ]


def stratified_splits(labels: Sequence[int] | Rows, folds: int, seed: int) -> list[Split]:
    """The folds of `java weka.classifiers.X -x FOLDS -s SEED`, row for row."""
    if len(labels) < folds:
        raise UsageError(f"{folds} folds need {folds} rows, and there are {len(labels)}. Use fewer folds.")
    # One generator serves the shuffle and then each training fold in turn.
    random = JavaRandom(seed)
    grouped = _grouped_by_label(random.shuffled(np.arange(len(labels))).tolist(), np.asarray(labels).tolist())
    tests = [np.array(grouped[fold::folds], dtype=np.int64) for fold in range(folds)]
    return [
        Split(random.shuffled(np.concatenate(tests[:fold] + tests[fold + 1 :])), tests[fold])
        for fold in range(folds)
    ]


def _grouped_by_label(rows: list[int], labels: list[int]) -> list[int]:
    """Weka groups by swapping, which is not a stable sort; the order that it leaves decides the folds."""
    placed = 1
    while placed < len(rows):
        label = labels[rows[placed - 1]]
        for position in range(placed, len(rows)):
            if labels[rows[position]] == label:
                rows[placed], rows[position] = rows[position], rows[placed]
                placed += 1
        placed += 1
    return rows


_MULTIPLIER = 0x5DEECE66D
_INCREMENT = 11
_MASK = (1 << 48) - 1


class JavaRandom:
    def __init__(self, seed: int) -> None:
        self._state = (seed ^ _MULTIPLIER) & _MASK

    def below(self, bound: int) -> int:
        """Java's `nextInt(bound)`."""
        while True:
            self._state = (self._state * _MULTIPLIER + _INCREMENT) & _MASK
            bits = self._state >> 17
            if bound & (bound - 1) == 0:
                return (bound * bits) >> 31
            value = bits % bound
            if bits - value + bound - 1 < 1 << 31:
                return value

    def shuffled(self, rows: NDArray[np.int64]) -> NDArray[np.int64]:
        """Weka's `Instances.randomize`."""
        order = rows.tolist()
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return np.array(order, dtype=np.int64)
