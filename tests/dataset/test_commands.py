import csv
import json
from dataclasses import replace

import pytest

from tests.made_pages import list_snapshot
from wres.features.sets import feature_set
from wres.learning.dataset.folders.pages import bundled_dataset, load_pages
from wres.learning.dataset.rows import build_table
from wres.learning.weka.arff import read_arff
from wres.page.labels import LabelledItem, Labels
from wres.page.snapshot import read_snapshot, write_snapshot

MARKUP = (
    "<title>=Lakes, 'deep'</title><ul><li><a>Baikal</a> 1642 m</li><li><a>Tanganyika</a> 1470 m</li></ul>"
)
ITEMS = [{"xpath": f"/html/body/ul/li[{n}]", "title": f"/html/body/ul/li[{n}]/a"} for n in (1, 2)]
LABELS = {
    "url": "https://lakes.example/",
    "rankingType": "list",
    "ranking": {"region": "/html/body/ul", "items": ITEMS},
}


@pytest.fixture
def folder(tmp_path):
    write_snapshot(list_snapshot("rivers"), tmp_path / "pages/rivers.wres")
    rejected = Labels(relevant=False, reject_reason="login")
    write_snapshot(replace(list_snapshot("login"), labels=rejected), tmp_path / "pages/login.wres")
    return tmp_path / "pages"


@pytest.mark.slow
def test_saved_pages_and_snapshots_become_a_masked_dataset(wres, folder, tmp_path):
    (folder / "lakes.html").write_text(MARKUP)
    (folder / "lakes.json").write_text(json.dumps(LABELS))
    status, _, errors = wres("dataset", "build", folder, "-o", tmp_path / "masked")
    assert (status, errors) == (0, "")
    masked = load_pages(tmp_path / "masked")
    assert [each.name for each in masked] == ["lakes", "login", "rivers"]
    assert "Baikal" not in masked[0].page.text[0] and "1642" in masked[0].page.text[0]
    tables = [build_table(pages, feature_set("thesis")) for pages in (masked, load_pages(folder))]
    assert tables[0].digest == tables[1].digest

    assert wres("features", tmp_path / "masked/lakes.wres", "-o", tmp_path / "lakes.csv")[0] == 0
    with (tmp_path / "lakes.csv").open(encoding="utf-8-sig", newline="") as file:
        row = list(csv.DictReader(file))[3]
    wanted = ("PageTitle", "PageUrl", "Index", "character_count", "class")
    assert [row[name] for name in wanted] == [
        "'=Lakes, 'deep'",
        "https://lakes.example/",
        "3",
        "6",
        "wr-item-title",
    ]


def test_building_twice_gives_the_same_bytes(wres, folder, tmp_path):
    for name in "ab":
        wres("dataset", "build", folder, "-o", tmp_path / name)
    assert (tmp_path / "a/rivers.wres").read_bytes() == (tmp_path / "b/rivers.wres").read_bytes()


def test_building_never_overwrites_real_words(wres, folder, tmp_path):
    write_snapshot(list_snapshot(), tmp_path / "other/rivers.wres")
    for out in (folder, tmp_path / "other"):
        status, _, errors = wres("dataset", "build", folder, "-o", out)
        assert status == 2 and "Name another folder" in errors
        assert not read_snapshot(out / "rivers.wres").masked


def test_features_as_balanced_arff_with_ones_own(wres, folder, tmp_path, caplog):
    (tmp_path / "mine.py").write_text(
        'from wres.features import feature\n@feature("a")\ndef depth(p): return p.depth'
    )
    out = tmp_path / "a.arff.gz"
    status, *_ = wres(
        "features", folder, "-o", out, "--features", tmp_path / "mine.py", "--max-items", 1, "--balance", 1
    )
    table = read_arff(out)
    assert status == 0 and "no ranking: 1" in caplog.text
    assert table.class_counts.tolist() == [2, 1, 1, 0, 1, 1, 0, 0]
    assert (table.attributes[-1].name, table.values[:, -1].tolist()) == ("depth", [0, 1, 1, 2, 3, 3])


def test_features_go_on_past_a_missing_page(wres, folder):
    status, out, errors = wres("features", "gone.wres", folder / "login.wres")
    assert status == 1 and "gone.wres: no such file" in errors
    assert out.count(",none\n") == 18
    assert wres("features", "gone.wres")[:2] == (1, "")


def test_check_names_every_fault(wres, folder):
    good = list_snapshot("rivers")
    ranking = replace(good.labels.ranking, region=0, item_region=3)
    write_snapshot(replace(good, labels=Labels(ranking)), folder / "rivers.wres")
    assert wres("dataset", "check", folder)[:2] == (0, "Pages: 2, errors: 0, warnings: 0\n")
    ranking = replace(ranking, items=(LabelledItem(4, title=8),), type="lists")
    write_snapshot(replace(good, labels=Labels(ranking)), folder / "crossed.wres")
    (folder / "broken.wres").write_text("{")
    (folder / "bare.html").write_text(MARKUP)
    status, out, _ = wres("dataset", "check", folder)
    assert status == 1
    for words in (
        "bare.html: left out",
        "broken.wres: broken snapshot",
        "'lists' is no type of ranking",
        "The title of item 1 is not inside that item. Correct /html/body/ul/li[2]/a.",
        "errors: 3, warnings: 1",
    ):
        assert words in out


def test_stats(wres, folder):
    found = json.loads(wres("dataset", "stats", folder, "--json", "--max-items", 2)[1])
    assert [found["totals"][key] for key in ("pages", "sites", "with a ranking", "items")] == [2, 2, 1, 5]
    assert (found["rows"]["wr-item"], found["types"], found["rejected"]) == (2, {"list": 1}, {"login": 1})


@pytest.mark.slow
def test_the_bundled_dataset_is_masked_small_and_sound(wres):
    totals = json.loads(wres("dataset", "stats", "--json")[1])["totals"]
    assert totals["masked"] == totals["pages"] > 200
    assert sum(path.stat().st_size for path in bundled_dataset().iterdir()) < 25e6
    assert wres("dataset", "check")[0] == 0
