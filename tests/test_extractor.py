"""A page gives the same result whichever way it is asked for."""

import json
import shutil

import wres as api
from tests.ranking_pages import bird_table
from wres.extraction.extractor import Extractor
from wres.learning.model.model import default_path, load_model
from wres.page.snapshot import read_snapshot
from wres.workbench.annotate.adviser import Adviser
from wres.workbench.experiment.evaluator import score


def test_commands_functions_crawler_annotator_and_evaluator_agree(wres, site, tmp_path):
    address, model = site.add("/", bird_table()), shutil.copy(default_path("ranking"), tmp_path)
    (tmp_path / "seeds.txt").write_text(address)
    expected = api.extract(address).as_json()["rankings"]
    assert len(expected[0]["items"]) == 8

    assert json.loads(wres("extract", address, "--model", model)[1])["rankings"] == expected
    crawl = ("crawl", tmp_path / "seeds.txt", "-o", tmp_path / "out", "--pages-per-site", 0)
    assert wres(*crawl, "--no-filter", "--snapshots", "--model", model)[0] == 0
    assert json.loads((tmp_path / "out" / "pages.jsonl").read_text())["rankings"] == expected

    snapshot = read_snapshot(next((tmp_path / "out").rglob("*.wres")))
    [scored] = score([snapshot], load_model(model))
    page, [found] = snapshot.page, scored.found
    assert [Extractor().read(page, found).as_json()] == expected
    assert tuple(Adviser(Extractor()).suggest(page).draft.items) == found.items
