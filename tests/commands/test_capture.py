import json

import pytest

from tests.commands.running import lines_of, titles_in
from tests.ranking_pages import BIRDS, bird_table
from wres.learning.dataset.folders.pages import bundled_dataset
from wres.loading.sources.loader import load_sources
from wres.page.snapshot import read_snapshot
from wres.page.snapshot.columns import page_to_columns


def test_a_snapshot_extracts_like_its_page_and_is_never_replaced(wres, site, tmp_path):
    address = site.add("/birds", bird_table())
    status, printed, _ = wres("capture", address, address, "-o", tmp_path)
    first, second = printed.split()
    assert status == 0
    assert second == first.replace(".wres", "-2.wres")
    live, stored = lines_of(wres("extract", address, first)[1])
    assert titles_in(stored) == BIRDS[:8]
    assert stored["rankings"] == live["rankings"]


@pytest.mark.parametrize("path", sorted(bundled_dataset().glob("*.wres"))[::25], ids=lambda path: path.stem)
def test_the_thesis_json_loses_nothing(wres, tmp_path, path):
    assert wres("capture", path, "-o", tmp_path / "page.json")[0] == 0
    original, [again] = read_snapshot(path), load_sources([tmp_path / "page.json"])
    assert again.snapshot.labels == original.labels
    assert page_to_columns(again.snapshot.page) == page_to_columns(original.page)
    assert json.loads((tmp_path / "page.json").read_text())["content"]["tagName"] == "BODY"


def _node(tag, label, top, children, **style):
    return {
        "nodeType": 1,
        "tagName": tag,
        "attributes": {"wres-label": label} if label else {},
        "computedPosition": {"x2": 300, "y2": top + 20, **({"y1": top} if top else {})},
        "computedCSSProperties": style,
        "children": children,
    }


def test_a_file_as_the_thesis_wrote_it_is_read(tmp_path):
    raw = {"font-weight": "bold", "font-size": "1.5em"}
    items = [
        _node(
            "LI",
            "wr-item",
            20 * n,
            [_node("A", "wr-item-title", 20 * n, [{"nodeType": 3, "textContent": name}], **raw)],
        )
        for n, name in enumerate(BIRDS[:3])
    ]
    body = {
        "nodeType": 1,
        "tagName": "BODY",
        "clientWidth": 1249,
        "clientHeight": 900,
        "children": [_node("UL", "wr-region", 0, items)],
    }
    (tmp_path / "old.json").write_text(
        json.dumps({"content": body, "title": "Birds", "rankingType": "Simple List"})
    )
    [loaded] = load_sources([tmp_path / "old.json"])
    page, ranking = loaded.snapshot.page, loaded.snapshot.labels.ranking
    assert ranking.type == "simple-list"
    assert [page.text[item.title] for item in ranking.items] == BIRDS[:3]
    style = page.styles.of(ranking.items[0].title)
    assert (style["font-weight"], style["font-size"]) == ("700", "24px")


def test_one_file_cannot_take_two_pages(wres, tmp_path):
    status, _, errors = wres("capture", "a.html", "b.html", "-o", tmp_path / "one.wres")
    assert status == 2
    assert "Give -o a folder" in errors
