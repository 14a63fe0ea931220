import numpy as np
import pytest

from wres.learning.dataset.table import Attribute, Table

ATTRIBUTES = (
    Attribute("size"),
    Attribute("shape", ("round", "square", "long", "never seen")),
    Attribute("noise"),
    Attribute("bold", ("no", "yes")),
    Attribute("count"),
)


@pytest.fixture(scope="session")
def make_table():
    """Noisy rows with nominal attributes, missing values, and a value and a class that never occur."""

    def table(rows, seed=1, missing=0.1, shapes=3):
        random = np.random.default_rng(seed)
        size, noise = random.normal(size=(2, rows))
        shape, bold, count = (random.integers(0, top, rows) for top in (shapes, 2, 9))
        labels = (size + random.normal(size=rows) / 2 > 0).astype(np.int64) + (shape == 1)
        values = np.column_stack([size, shape, noise, bold, count])
        values[random.random(values.shape) < missing] = np.nan
        return Table(ATTRIBUTES, values, ("low", "middle", "high", "absent"), labels)

    return table
