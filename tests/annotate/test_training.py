"""From clicks to a model that reads a second page of the site."""

import pytest

from tests.commands.running import lines_of, titles_in
from tests.experiment_runs import copy_small_pages
from tests.film_pages import document, films, titles
from wres.extraction.ranking.train.retraining import REAL_PAGES
from wres.learning.dataset.folders.pages import bundled_dataset, load_pages
from wres.learning.model.model import load_model
from wres.page.snapshot import read_snapshot

TOWNS = [
    "Ashford",
    "Bexley",
    "Corby",
    "Dover",
    "Ely",
    "Frome",
    "Goole",
    "Hythe",
    "Ilkley",
    "Jarrow",
    "Kendal",
]


def cinema_page(site, path, towns, start):
    """The user wants the towns, which any model takes for a side dish."""
    rows = "".join(
        f'<div class="showing"><b>{town}</b> <i>screen {n + 1}</i></div>' for n, town in enumerate(towns)
    )
    return site.add(
        path,
        document(f"<section><h2>Now showing</h2>{rows}</section><h2>Films</h2>{films(titles(8, start))}"),
    )


@pytest.fixture
def bundle(monkeypatch):
    """Makes these pages the bundled ones, so that training is quick."""

    def replaced(pages):
        monkeypatch.setattr(
            "wres.cli.commands.train.bundled_pages", lambda folders: pages if folders == REAL_PAGES else []
        )

    return replaced


def test_the_loop_closes(person, site, bundle, wres):
    bundle(list(map(read_snapshot, sorted(bundled_dataset().glob("*.wres"))[::16])))
    first, second = cinema_page(site, "/1", TOWNS[:5], 0), cinema_page(site, "/2", TOWNS[5:], 20)
    person.sit_down()
    person.open(first)
    person.click(".showing", corner=True)
    person.click(".showing b")
    person.panel.select_option("#type", "simple-list")
    person.press("#save")
    person.sees("#notice", "Saved as")
    assert wres("dataset", "check", person.out)[0] == 0
    printed = wres("train", person.out, "-o", model := person.out.with_name("my.wresmodel"), "--folds", 0)[1]
    assert "It extracts 1 of your 1 rankings fully, and the default model 0" in printed
    assert titles_in(*lines_of(wres("extract", second)[1])) == titles(8, 20)
    assert titles_in(*lines_of(wres("extract", second, "--model", model)[1])) == TOWNS[5:]


@pytest.mark.slow
def test_training_reports_figures_by_site_before_and_after(wres, tmp_path, bundle):
    bundled, own = copy_small_pages(tmp_path / "bundled", 6), copy_small_pages(tmp_path / "own", 4, skip=6)
    bundle(load_pages(bundled))
    status, printed, _ = wres("train", own, "-o", tmp_path / "m", "--folds", 2, "--classifier", "J48 -U")
    assert status == 0
    assert all(word in printed for word in ("By site, in 2 folds", "before", "after", "yours", "bundled")), (
        printed
    )
    assert wres("extract", next(own.iterdir()), "--model", tmp_path / "m")[0] == 0


@pytest.mark.slow
def test_a_users_feature_reaches_the_decoder(wres, tmp_path, bundle):
    pages, model, file = copy_small_pages(tmp_path / "pages", 8), tmp_path / "m", tmp_path / "mine.py"
    bundle(load_pages(pages))
    file.write_text(
        'from wres.features import feature\n\n@feature("mine")\ndef relative_area(page):\n'
        '    """The share of the page that it covers."""\n    return page.boxes.area / page.area\n'
    )
    status, printed, _ = wres("train", "-o", model, "--features", file, "--folds", 2)
    assert status == 0
    assert "sign test" in printed
    assert any("relative_area" in each.name for each in load_model(model).predictors["group"].attributes)

    page = next(pages.iterdir())
    status, _, errors = wres("extract", page, "--model", model)
    assert status == 2
    assert "needs the features relative_area" in errors
    assert lines_of(wres("extract", page, "--model", model, "--features", file)[1])[0]["rankings"]
