"""A results.json that lacks a part gives a report or one line of error, never a traceback."""

import json
from pathlib import Path

import pytest

from tests.report.made_results import made_result, made_results
from wres.core.errors import UsageError
from wres.workbench.experiment.report import plots
from wres.workbench.experiment.report.verdict import comparison_markdown
from wres.workbench.experiment.results import DrawnElement, ErrorPage, Importance, PageOutcome, PageResults
from wres.workbench.experiment.tasks.registry import read_results, task_named

SETTING = {"classifier": "J48", "feature_set": "thesis", "validation": "stratified"}
PAGE = {"name": "p", "site": "s", "language": "en", "reason": None, "givenReason": None}


def classification():
    outcomes = [PageOutcome(page=name, site=name, verdict="fully") for name in "ab"]
    element = DrawnElement(box=(0, 0, 5, 5), true=7, predicted=0)
    return made_results(
        made_result("J48", [1, 2]),
        made_result("PART", [5, 9]),
        compare_with="eckerstorfer-2017",
        baseline="PART",
        importance=[Importance(**SETTING, feature="x", macro_f1_drop=0.1, standard_deviation=0)],
        page_results=[
            PageResults(method="decoder", **SETTING | {"classifier": n}, pages=outcomes) for n in "xy"
        ],
        error_pages=[
            ErrorPage(
                **SETTING,
                page="p",
                title="",
                url="",
                width=9,
                height=9,
                tested=1,
                wrong=1,
                elements=[element],
            )
        ],
    ).model_dump(mode="json", exclude_none=True)


def clustering():
    stored = json.loads(
        (Path(__file__).parents[1] / "release/ee378e8/clustering-run/results.json").read_text()
    )
    return stored | {"pages": stored["pages"][:2], "compareWith": "aljabary-2021"}


def relevancy():
    pages = [PAGE | {"relevant": True, "score": 0.9}, PAGE | {"relevant": False, "score": 0.1}]
    head = {"format": "wres-results", "task": "relevancy", "name": "r", "compareWith": "aljabary-2021"}
    return head | {
        "spec": {"steps": 1, "words": 1},
        "languages": ["en"],
        "models": [{"name": "C1", "pages": pages}],
    }


def damaged(value):
    """Copies that each lack one key, the last entry of one list, or all its entries."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: each} for each in damaged(member))
    elif isinstance(value, list) and value:
        yield from (value[:-1], [])
        yield from ([each, *value[1:]] for each in damaged(value[0]))


@pytest.mark.slow
@pytest.mark.parametrize("whole", [classification, clustering, relevancy])
def test_no_missing_part_ends_in_a_traceback(tmp_path, monkeypatch, whole):
    monkeypatch.setattr(plots, "_svg", lambda *_: "")
    monkeypatch.setattr("wres.workbench.experiment.stats.significance._RESAMPLES", 20)
    path, refused = tmp_path / "results.json", 0
    for document in damaged(whole()):
        path.write_text(json.dumps(document))
        try:
            results = read_results(path)
            task_named(results.task, path).report(results).tables()
            results.frames()
            if results.task == "classification":
                comparison_markdown(results, results)
        except UsageError as error:
            assert "\n" not in str(error)
            refused += 1
    assert refused


def test_a_missing_class_is_named(tmp_path, wres_exp):
    document = classification()
    document["classes"].pop()
    (tmp_path / "results.json").write_text(json.dumps(document))
    status, _, errors = wres_exp("report", tmp_path)
    assert status == 2
    assert "'classes' lists 7 classes, but the confusion matrices of J48 have 8" in errors
