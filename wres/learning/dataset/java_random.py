"""The sequence that Java specifies for `java.util.Random`, so that Weka's folds are cut without a JVM."""

import numpy as np
from numpy.typing import NDArray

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
