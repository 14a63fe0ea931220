"""Builds datasets/composed: generated pages that teach the ranking model what the corpus has little of.

    python -m tools.composed_pages [--html FOLDER]

They are trained on and never scored.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from tools.composed_pages import directories, records, themes
from tools.composed_pages.leads import stories
from tools.composed_pages.pages import compose, prose_with_menu
from tools.composed_pages.rankings import album
from wres.core.files import bundled_folder
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.loader import load_sources
from wres.page.labels import PARTS, LabelledItem, LabelledRanking, Labels
from wres.page.page import Page
from wres.page.snapshot import SUFFIX, Snapshot, write_snapshot

# How many pages, and of which kinds. A page has one lead story at most, so that kind needs more.
BATCHES = (
    (400, None),
    (70, [("list", stories)]),
    (600, records.KINDS),
    (20, [("list", directories.board)]),
    (20, [(None, prose_with_menu)]),
    (20, [("simple-list", directories.cited_documents)]),
    (15, [("grid", directories.headed_cards)]),
    (15, [("list", directories.archive)]),
    (15, [("tiling", album)]),
    (25, [("table", directories.document_table), ("simple-list", directories.document_list)]),
    (120, themes.KINDS),
)
# These stand among a portal's menus.
IN_PORTALS = (
    (40, [("simple-list", directories.document_list)]),
    (15, [("table", directories.document_table), ("list", directories.places)]),
    (15, [(None, prose_with_menu)]),
)
# Items without an element of their own.
UNWRAPPED = ((20, [("list", directories.glossary)]), (25, [("table", directories.css_grid)]))


def ranking_of(page: Page, kind: str) -> LabelledRanking:
    items: list[LabelledItem] = []
    heading = None
    for element, marks in enumerate(map(str.split, page.attribute("name"))):
        if "heading" in marks:
            heading = element
        if "item" in marks:
            items.append(LabelledItem(element))
        if "more" in marks:
            items[-1] = replace(items[-1], continued_in=(*items[-1].continued_in, element))
        for name in marks:
            if name in PARTS or name.startswith("field-"):
                items[-1] = items[-1].with_cell(name.removeprefix("field-"), element)
    holder = page.common_ancestor(int(page.parent[items[0].element]), items[-1].element)
    region = holder if heading is None else page.common_ancestor(holder, heading)
    return LabelledRanking(region, tuple(items), kind, heading)


def labelled(name: str, page: Page, kind: str | None) -> Snapshot:
    labels = Labels(
        kind and ranking_of(page, kind), relevant=True, site=name, provenance={"labels": "generated"}
    )
    address = f"https://site.example/{name}"
    attributes = tuple({k: v for k, v in each.items() if k != "name"} for each in page.attributes)
    page = replace(page, url=address, attributes=attributes, meta={**page.meta, "address": address})
    return Snapshot(name, page, labels)


def build(html: Path, out: Path) -> None:
    html.mkdir(exist_ok=True)
    kinds = {}
    batches = [(*each, False) for each in BATCHES] + [(*each, True) for each in IN_PORTALS]
    batches += [(*each, False) for each in UNWRAPPED]
    for seed, wanted in enumerate(wanted for count, *wanted in batches for _ in range(count)):
        path = html / f"{seed:03}.html"
        markup, kinds[path] = compose(seed, *wanted)
        path.write_text(markup, encoding="utf-8")
    for (path, kind), loaded in zip(
        kinds.items(), load_sources(kinds, BrowserOptions(offline=True)), strict=True
    ):
        if loaded.snapshot is None:
            raise loaded.error
        write_snapshot(labelled(path.stem, loaded.snapshot.page, kind), out / f"{path.stem}{SUFFIX}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--html", type=Path, help="keep the pages' markup here")
    with tempfile.TemporaryDirectory() as scratch:
        build(parser.parse_args().html or Path(scratch), bundled_folder("datasets") / "composed")
