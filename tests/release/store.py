"""Writes what a release stores and prints, from pages of our own. Run it with that release installed:

python -m tests.release.store tests/release/COMMIT
"""

import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from tests.loopback import Site
from tests.release import surface
from tests.release.outputs import OUTPUTS
from wres.cli import exp, main

KITES = ["Delta Dancer", "Box Flyer", "Sled Runner", "Rokkaku Red", "Diamond Day", "Foil Racer"]
MAKERS = ["Aalto Works", "Brisk and Sons", "Cirrus Craft", "Dune Makers", "Eddy Loft", "Fjord Sails"]
CLOSED = "<title>Closed</title><h1>Down for maintenance</h1><p>Please come back at {} o'clock.</p>"


def shop(number):
    rows = "".join(
        f'<li class="kite"><h3><a href="/kite/{place}">{kite}</a></h3><div class="maker">{MAKERS[(place + number) % 6]}</div>'
        f"<p>It rises in a light wind and holds its place for {place + number + 2} hours on one line.</p>"
        f'<div>KT-{4100 + 7 * place}</div><b class="price">${20 + 3 * place}.50</b></li>'
        for place, kite in enumerate(KITES)
    )
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><base href="https://shop{number}.example.org/">'
        '<title>Kites</title><nav><a href="#a">Home</a> <a href="#b">About</a></nav>'
        f"<main><h1>Best kites</h1><ol>{rows}</ol></main>"
    )


def labels(number):
    """The maker is the title, which no default model would choose."""
    rows = [f"/html/body/main/ol/li[{place + 1}]" for place in range(len(KITES))]
    items = [
        {"xpath": row, "title": f"{row}/div[1]", "description": f"{row}/p", "fields": {"price": f"{row}/b"}}
        for row in rows
    ]
    ranking = {"region": "/html/body/main", "title": "/html/body/main/h1", "itemRegion": "/html/body/main/ol"}
    return {
        "url": f"https://shop{number}.example.org/",
        "site": f"shop{number}.example.org",
        "relevant": True,
        "rankingType": "list",
        "ranking": ranking | {"items": items},
    }


def write(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content, indent=1) + "\n")


def run(line, *more):
    sys.argv = [*line.split(), *more]
    with suppress(SystemExit):
        (main if sys.argv[0] == "wres" else exp).main()


def write_inputs():
    for number in range(4):
        write(f"labelled/shop{number}.html", shop(number))
        write(f"labelled/shop{number}.json", labels(number))
        write(f"junk/closed{number}.html", CLOSED.format(number + 2))
    write("knowledge.toml", '[entities.sku]\nexamples = ["AB-1234"]\n')
    write("mine.csv", "rank,title\n1,Box Flyer\n2,Delta Dancer\n")
    validation = {"kind": "stratified", "folds": 3, "seed": 1}
    spec = {"dataset": {"pages": "masked"}, "balance": {"draws": 1}, "validation": validation}
    write("spec.json", spec | {"classifiers": ["J48"]})
    stored = {"dataset": {"frozen": "frozen"}, "validation": {"kind": "saved", "file": "folds.json.gz"}}
    write("stored-spec.json", stored | {"classifiers": ["J48", "NaiveBayes"]})
    write("clustering-spec.json", {"task": "clustering", "dataset": {"pages": "masked"}})


def store():
    write_inputs()
    write("surface.json", surface.described())
    run("wres capture labelled/shop0.html -o page.wres")
    run("wres capture labelled/shop0.html -o thesis-page.json")
    run("wres capture junk/closed0.html -o closed.wres")
    run("wres recipe labelled/shop0.html --example price=$20.50 -o recipe.json")
    run("wres dataset build labelled -o masked")
    run("wres train labelled --no-bundled --folds 0 -o forest.wresmodel --classifier", "RandomForest -I 20")
    run("wres train labelled --no-bundled --folds 0 -o j48.wresmodel --classifier J48")
    sides = "--only-mine --accept labelled --reject junk"
    run(f"wres train-filter {sides} -o filter.wresmodel")
    run(f"wres train-filter {sides} -o svm-filter.wresmodel --classifier", "LibSVM -Z")
    run("wres-exp freeze spec.json -o frozen")
    run("wres-exp folds spec.json -o folds.json.gz")
    run("wres-exp run stored-spec.json --jobs 1 --out run")
    run("wres-exp run clustering-spec.json --jobs 1 --out clustering-run")
    for name, line in OUTPUTS.items():
        run(f"wres {line} -o outputs/{name}")
    site = Site()
    write("seeds.txt", site.add("/", shop(0).replace("<base ", "<meta ").replace("/kite/", "#")) + "\n")
    run("wres crawl seeds.txt -o crawl --delay 0")
    site.close()
    # Reports are made again from what is stored.
    for path in [*Path().glob("*run/*"), Path("crawl/summary.html")]:
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name not in ("results.json", "predictions.csv"):
            path.unlink()


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(exist_ok=True)
    os.chdir(sys.argv[1])
    store()
