"""Pages made without a browser, for tests that need many or exact ones."""

from wres.page.labels import LabelledItem, LabelledRanking, Labels
from wres.page.snapshot import Snapshot
from wres.page.snapshot.columns import page_from_columns


def make_page(
    parents, boxes, *, tags=None, texts=None, shown=None, size=(1280, 2000), url="https://a.example/"
):
    """`texts` maps an element to the text that it starts with."""
    count, texts = len(parents), dict(sorted((texts or {}).items()))
    return page_from_columns(
        {
            "url": url,
            "title": "A page",
            "width": size[0],
            "height": size[1],
            "parent": parents,
            "tags": tags or ["body", *["div"] * (count - 1)],
            "visibility": shown or [1] * count,
            "boxes": dict(zip(("x", "y", "width", "height"), zip(*boxes, strict=True), strict=True)),
            "styleNames": ["display"],
            "styles": [["block"]],
            "styleIndex": [0] * count,
            "attributes": [{}] * count,
            **{name: [0] * count for name in ("attributeCount", "scrollWidth", "scrollHeight")},
            "textNodes": {"parent": [*texts], "before": [i + 1 for i in texts], "values": [*texts.values()]},
            "meta": {},
            "jsonLd": [],
            "grafts": {},
        }
    )


def list_snapshot(name="list", items=5, site=None):
    """body > (h1, script, ul > li * items > (a, span)), with the list labelled."""
    parents, tags, texts = [-1, 0, 0, 0], ["body", "h1", "script", "ul"], {1: "Longest rivers"}
    boxes = [(0, 0, 1280, 2000), (0, 0, 600, 40), (0, 0, 0, 0), (0, 50, 600, 30 * items)]
    labelled = []
    for position in range(items):
        item, top = len(parents), 50 + 30 * position
        parents += [3, item, item]
        tags += ["li", "a", "span"]
        boxes += [(0, top, 600, 30), (0, top, 200, 30), (300, top, 50, 30)]
        texts |= {item + 1: f"River {position}", item + 2: f"{900 - position} km"}
        labelled.append(LabelledItem(item, title=item + 1))
    shown = [int(tag != "script") for tag in tags]
    page = make_page(parents, boxes, tags=tags, texts=texts, shown=shown, url=f"https://{name}.example/")
    ranking = LabelledRanking(3, tuple(labelled), type="list", title=1)
    return Snapshot(name, page, Labels(ranking, relevant=True, site=site))
