"""From clicks to a model that reads a second page of the site."""

from tests.commands.running import lines_of, run_wres, titles_in
from tests.experiment_runs import copy_small_pages
from tests.film_pages import document, films, titles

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


def test_the_loop_closes(person, site):
    first, second = cinema_page(site, "/1", TOWNS[:5], 0), cinema_page(site, "/2", TOWNS[5:], 20)
    person.sit_down()
    person.open(first)
    person.click(".showing", corner=True)
    person.click(".showing b")
    person.panel.select_option("#type", "simple-list")
    person.press("#save")
    person.sees("#notice", "Saved as")
    assert run_wres("dataset", "check", person.out).returncode == 0
    model = person.out.with_name("my.wresmodel")
    trained = run_wres("train", person.out, "-o", model, "--folds", 0)
    assert "It extracts 1 of your 1 rankings fully, and the default model 0" in trained.stdout, trained.stderr
    assert titles_in(*lines_of(run_wres("extract", second).stdout)) == titles(8, 20)
    assert titles_in(*lines_of(run_wres("extract", second, "--model", model).stdout)) == TOWNS[5:]


def test_training_reports_figures_by_site_before_and_after(wres, tmp_path, monkeypatch):
    bundled, own = copy_small_pages(tmp_path / "bundled", 6), copy_small_pages(tmp_path / "own", 4, skip=6)
    monkeypatch.setattr("wres.cli.train.bundled_dataset", lambda: bundled)
    status, printed, _ = wres("train", own, "-o", tmp_path / "m", "--folds", 2, "--classifier", "J48 -U")
    assert status == 0
    assert all(word in printed for word in ("By site, in 2 folds", "before", "after", "yours", "bundled")), (
        printed
    )
    assert wres("extract", next(own.iterdir()), "--model", tmp_path / "m")[0] == 0
