"""The CPU time to make and to apply a recipe, beside plain extraction, for narrow and wide tables.

python -m benchmarks.recipe_speed
"""

import pickle
import tempfile
import time
from pathlib import Path

import wres
from wres.loading.sources.loader import load_sources

ROWS = 30


def table(columns, prefix="c"):
    head = "".join(f"<th>Measure {chr(97 + n // 26)}{chr(97 + n % 26)}</th>" for n in range(columns))
    rows = (
        f"<tr><td><a href=/{row}>Station {row}</a></td>"
        + "".join(f"<td class={prefix}{n}>{(row * 37 + n * 101) % 997}</td>" for n in range(columns))
        for row in range(ROWS)
    )
    return f"<h1>Stations</h1><table class={prefix}><tr><th>Station</th>{head}</tr>{''.join(rows)}</table>"


def measured(markup):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "page.html")).write_text(markup, encoding="utf-8")
        return next(load_sources([path])).required().page


def timed(work, page, **settings):
    """On a copy, which lacks what earlier work has computed for the page."""
    copy, start = pickle.loads(pickle.dumps(page)), time.process_time()
    return work(copy, **settings), time.process_time() - start


def main():
    print("| Columns | extract | make_recipe | With the recipe | With a repair |\n|---|---|---|---|---|")
    wres.make_recipe(measured(table(3)))
    for columns in (5, 30, 300):
        page, renamed = (measured(table(columns, prefix)) for prefix in "cx")
        recipe, making = timed(wres.make_recipe, page)
        applying = (timed(wres.extract, each, recipe=recipe)[1] for each in (page, renamed))
        seconds = [timed(wres.extract, page)[1], making, *applying]
        print(f"| {columns} | {' | '.join(f'{each:.2f} s' for each in seconds)} |", flush=True)


if __name__ == "__main__":
    main()
