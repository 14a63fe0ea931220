import math
from fractions import Fraction

import numpy as np
import pytest

from tests.made_pages import make_page
from wres.features.thesis import alignment

SIZE = (1280, 3000)


def by_definition(boxes, shown):
    """Formulas 3.1 to 3.8, over all pairs."""
    edges = [[math.floor(edge + 0.5) for edge in (x, x + w, y, y + h)] for x, y, w, h in boxes]
    counts = np.zeros((len(boxes), 4), dtype=int)
    for i in np.flatnonzero(shown):
        x1, x2, y1, y2 = edges[i]
        half_width = Fraction(max(Fraction(14, 10) * (x2 - x1), x2 - x1 + 500)) / 2
        half_height = Fraction(max(2 * (y2 - y1), y2 - y1 + 500), 2)
        xc, yc = Fraction(x1 + x2, 2), Fraction(y1 + y2, 2)
        left, right = float(max(xc - half_width, 0)), float(min(xc + half_width, SIZE[0]))
        top, bottom = float(max(yc - half_height, 0)), float(min(yc + half_height, SIZE[1]))
        for j, (a1, a2, b1, b2) in enumerate(edges):
            if j != i and shown[j]:
                vertical = a1 == x1 or a2 == x2 or (a1 + a2) // 2 == (x1 + x2) // 2
                horizontal = b1 == y1 or b2 == y2 or (b1 + b2) // 2 == (y1 + y2) // 2
                inside = left <= a1 and a2 <= right and top <= b1 and b2 <= bottom
                counts[i] += [vertical, horizontal, vertical and inside, horizontal and inside]
    return counts


@pytest.mark.parametrize("seed", range(12))
def test_counts_equal_those_over_all_pairs(seed):
    random, count = np.random.RandomState(seed), [1, 2, 250][min(seed, 2)]
    # A coarse grid makes edges meet each other and the context's; some boxes leave the page.
    step = [250, 125, 50][seed % 3]
    corners = random.randint(-1, 1400 // step, (count, 2)) * [step, 2 * step]
    extents = random.randint(0, 40, (count, 2)) ** 2 // step * step
    boxes = np.hstack([corners, extents]) + random.choice([0, 0, 0, 0.4, 0.5, 1], (count, 4))
    shown = [1, *(random.rand(count - 1) < 0.9).astype(int).tolist()]
    page = make_page([-1, *[0] * (count - 1)], boxes.tolist(), shown=shown, size=SIZE)
    found = np.column_stack(
        [
            alignment.vertical_alignment_count(page),
            alignment.horizontal_alignment_count(page),
            alignment.context_vertical_alignment_count(page),
            alignment.context_horizontal_alignment_count(page),
        ]
    )
    np.testing.assert_array_equal(found, by_definition(boxes.tolist(), shown))
