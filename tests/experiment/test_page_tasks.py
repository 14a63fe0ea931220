"""The tasks `clustering` and `relevancy`."""

import pytest

from tests.commands.running import lines_of
from tests.experiment_runs import copy_small_pages, results_in, wres_exp, write_spec
from tests.relevancy.cases import JUNK, RELEVANT
from wres.page.labels import Labels
from wres.page.masking import mask_snapshot
from wres.page.snapshot import Snapshot, write_snapshot
from wres.workbench.experiment.report import relevancy as figures


@pytest.mark.slow
def test_clustering_sets_its_tables_beside_the_published_ones(tmp_path):
    copy_small_pages(tmp_path / "pages", 5)
    spec = write_spec(tmp_path, task="clustering", dataset={"pages": "pages"}, compareWith="aljabary-2021")
    wres_exp("run", spec, "--out", tmp_path, check=True)
    pages = results_in(tmp_path)["pages"]
    assert sum(page["methods"]["default"]["f1"] - page["methods"]["d2"]["f1"] for page in pages) > 0
    first = (tmp_path / "report.md").read_text()
    assert all(text in first for text in ("Table 12", "Table 13", "Table 14", "1,818"))
    (tmp_path / "report.md").unlink()
    wres_exp("report", tmp_path, check=True)
    assert (tmp_path / "report.md").read_text() == first


def test_the_figures_of_relevancy_worked_out_on_paper():
    rows = [
        (True, 0.9, None, None),
        (True, 0.4, None, "ads"),
        (False, 0.4, "ads", "ads"),
        (False, 0.1, "login", "error"),
        (False, 0.6, "ads", None),
    ]
    pages = [
        figures.JudgedPage(
            name="", site="", language="en", relevant=relevant, score=score, reason=reason, given_reason=given
        )
        for relevant, score, reason, given in rows
    ]
    measured = [
        each(pages)
        for each in (figures.recall, figures.f1, figures.auc, figures.rejected_recall, figures.reason_right)
    ]
    assert measured == pytest.approx([1 / 2, 2 / 4, 4.5 / 6, 2 / 3, 1 / 3])


@pytest.fixture(scope="module")
def labelled(render, tmp_path_factory):
    folder = tmp_path_factory.mktemp("relevancy")
    cases = [*((None, markup) for markup in RELEVANT.values()), *JUNK.values()]
    for n, (reason, markup) in enumerate(cases):
        snapshot = Snapshot(str(n), render(markup), Labels(None, reason is None, reason, f"site{n}", "en"))
        write_snapshot(snapshot, folder / "plain" / f"{n}.wres")
        write_snapshot(mask_snapshot(snapshot), folder / "masked" / f"{n}.wres")
    return folder


def test_spacy_asks_for_real_words_and_trains_on_them(labelled):
    keys = {
        "task": "relevancy",
        "dataset": {"pages": "masked"},
        "folds": 2,
        "steps": 2,
        "compareWith": "aljabary-2021",
    }
    done = wres_exp("run", write_spec(labelled, **keys, models=["default", "C1"]), "--out", labelled)
    assert (done.returncode, [model["status"] for model in results_in(labelled)["models"]]) == (
        1,
        ["ok", "failed"],
    )
    assert "Give --pages DIR" in done.stdout
    spec = write_spec(labelled, **keys, models=["C1", "C2"])
    wres_exp("run", spec, "--out", labelled, "--pages", labelled / "plain", check=True)
    assert [len(model["pages"]) for model in results_in(labelled)["models"]] == [
        len(RELEVANT) + len(JUNK)
    ] * 2
    assert "Table 7" in (labelled / "report.md").read_text()


def test_a_spacy_filter_learns_its_pages(wres, labelled, tmp_path):
    assert (
        wres("train-filter", labelled / "plain", "--spacy", "c1", "--steps", 40, "-o", tmp_path / "c1")[0]
        == 0
    )
    verdicts = lines_of(
        wres(
            "filter",
            labelled / "plain/0.wres",
            labelled / f"plain/{len(RELEVANT)}.wres",
            "--model",
            tmp_path / "c1",
        )[1]
    )
    assert verdicts[0]["score"] > verdicts[1]["score"]
