"""All features of a page of 35,000 elements: `python -m benchmarks.features_speed`. The goal is 2 s for `thesis`."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

from wres.features.sets import BUNDLED, feature_set
from wres.loading.sources.loader import load_sources


def main() -> None:
    card = "<div><img width=80 height=60><h3><a href='/{0}'>Kettle {0}</a></h3><p>Boils {0} cups <b>fast</b>.</p><span>${0}.99</span></div>"
    with tempfile.TemporaryDirectory() as scratch:
        for cards in (500, 5000):
            path = Path(scratch, "page.html")
            path.write_text(
                "<body style='display:flex;flex-wrap:wrap'>" + "".join(map(card.format, range(cards)))
            )
            [loaded] = load_sources([path])
            for name in BUNDLED:
                # A copy has nothing cached.
                page, features, start = (
                    replace(loaded.required().page),
                    feature_set(name),
                    time.perf_counter(),
                )
                for feature in features:
                    feature.column(page)
                print(f"{name:9}{len(page):7,} elements {time.perf_counter() - start:6.2f} s")


if __name__ == "__main__":
    main()
