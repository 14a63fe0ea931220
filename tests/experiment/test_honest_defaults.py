"""No default flatters: on noise, nothing wins and nothing scores high."""

import csv

import numpy as np
import pytest

import wres
from tests.experiment_runs import copy_small_pages, write_spec
from wres.core.errors import UsageError
from wres.core.executor import Outcome
from wres.workbench.experiment.data.inputs import load_inputs
from wres.workbench.experiment.run import fold_job
from wres.workbench.experiment.spec import ClassificationSpec
from wres.workbench.experiment.spec_files import load_spec, write_starter
from wres.workbench.experiment.stats.metrics import PRECISION
from wres.workbench.experiment.tasks.classification import Experiment

ZERO, BAYES = "sklearn.dummy.DummyClassifier", "sklearn.naive_bayes.GaussianNB"
NEIGHBOURS = "sklearn.neighbors.KNeighborsClassifier"


def write_table(path, rows, signal=0.0, seed=0, **columns):
    """Sorted by class. `signal` shifts the first feature of the second class."""
    labels = np.arange(rows) * 2 // rows
    values = np.random.default_rng(seed).normal(size=(3, rows)).round(3)
    values[0] += signal * labels
    table = columns | dict(zip("abc", values, strict=True)) | {"y": np.array(["p", "q"])[labels]}
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([table, *zip(*table.values(), strict=True)])
    return {"csv": str(path), "class": "y"}


def experiment(folder, **keys):
    return Experiment(ClassificationSpec.model_validate({"classifiers": ["J48"]} | keys), folder)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return {"pages": str(copy_small_pages(tmp_path_factory.mktemp("honest") / "pages", 6))}


def test_pages_are_tested_by_site_and_on_all_rows(pages, tmp_path):
    planned = experiment(tmp_path, dataset=pages, balance={})
    [trial], rows = planned.trials, sum(planned.inputs.summary.label_counts.values())
    assert sum(len(each.test_rows) for each in trial.folds) == rows
    for each in trial.folds:
        train, test = (each.job.train_table.take(side) for side in (each.job.split.train, each.test_rows))
        assert set(train.origin.sites).isdisjoint(test.origin.sites)
        assert 2 * train.class_counts[0] == len(train)
    stored = planned.results().spec
    assert (stored["balance"]["trainingOnly"], stored["validation"][0]["kind"]) == (True, "by-site")


def test_the_reproduction_keeps_the_protocol_of_the_thesis(pages, tmp_path):
    [trial] = experiment(tmp_path, dataset=pages, balance={}, compareWith="eckerstorfer-2017").trials
    table = trial.columns.draws[0]
    assert (trial.blank.validation, 2 * table.class_counts[0]) == ("stratified", len(table))


def test_the_starter_spec_tests_on_all_rows(tmp_path):
    spec = load_spec(write_starter(tmp_path)[0]).spec
    assert (spec.balance.training_only, spec.validation[0].kind) == (True, "by-site")


@pytest.mark.slow
def test_noise_has_no_winner_in_the_headline_or_in_any_table(tmp_path):
    grid = {"class": NEIGHBOURS, "grid": {"n_neighbors": [1, 2, 3, 5, 7, 9, 15]}}
    dataset = write_table(tmp_path / "noise.csv", 200, id=range(200))
    spec = {"dataset": dataset, "classifiers": [ZERO, BAYES, grid], "baseline": "DummyClassifier"}
    run = wres.run_experiment(spec, tmp_path / "out", jobs=1)
    assert [each[:55] for each in run.findings] == ["In shuffled folds, no classifier is better than chance."]
    # Never predicting a class halves the baseline's precision, so the difference itself is significant.
    assert run.to_pandas("verdict")["Corrected p"].min() < 0.05
    for name in (name for name in run.tables if name.startswith(("verdict", "best"))):
        assert set(run.to_pandas(name)["Verdict"]) <= {"chance", "unclear"}
    results, settings = run.to_pandas(), run.to_pandas("grid")
    assert results.tuned.tolist() == [False, False, True]
    assert results.precision[2] < settings["Precision"].max()
    assert (len(settings), settings["Folds chosen"].sum()) == (7, 10)
    assert run.basis in (run.folder / "report.md").read_text()[:500]
    assert "all test rows; shuffled folds; all columns. Left out as an identifier: id." in run.basis


def test_a_setting_is_chosen_by_site_on_the_training_rows_alone(pages, tmp_path, monkeypatch):
    grid = {"class": "sklearn.tree.DecisionTreeClassifier", "grid": {"max_depth": [1, 8]}}
    tuned, *settings = experiment(tmp_path, dataset=pages, classifiers=[grid], balance={}).trials
    job, seen, evaluate = tuned.folds[0].job, [], fold_job.evaluate_estimator

    def watched(classifier, train, test, **requests):
        seen.append([set(train.origin.sites), set(test.origin.sites)])
        return evaluate(classifier, train, test, **requests)

    monkeypatch.setattr(fold_job, "evaluate_estimator", watched)
    done = job.for_executor().call()
    *inner, (outer_train, outer_test) = seen
    assert len(inner) == 2 * fold_job.TUNING_FOLDS
    assert all(train.isdisjoint(test) and train | test == outer_train for train, test in inner)
    assert outer_train.isdisjoint(outer_test)
    assert done.chosen == settings[1].blank.classifier == "DecisionTreeClassifier max_depth=8"
    assert np.array_equal(done.predictions, settings[1].folds[0].job.for_executor().call().predictions)


@pytest.mark.slow
def test_draws_on_one_test_set_add_no_evidence(tmp_path):
    dataset, test = write_table(tmp_path / "a.csv", 80, 2), write_table(tmp_path / "b.csv", 60, 2, seed=1)
    spec = {"dataset": dataset, "validation": {"test": test}, "classifiers": [ZERO, BAYES]}
    spec |= {"baseline": "DummyClassifier", "metric": "percentCorrect"}
    one, five = (
        wres.run_experiment(spec | {"balance": {"draws": draws}}, tmp_path / str(draws), jobs=1)
        .to_pandas("verdict")
        .iloc[0]
        for draws in (1, 5)
    )
    assert (five["Rows"], five["Verdict"]) == (60, "better")
    widths = [each["95% interval: To"] - each["95% interval: From"] for each in (one, five)]
    assert widths[0] == pytest.approx(widths[1], abs=4)
    assert widths[1] > 20


def test_a_partial_figure_by_site_gets_its_interval_from_the_sites(pages, tmp_path):
    tree = {"class": "sklearn.tree.DecisionTreeClassifier"}
    planned = experiment(tmp_path, dataset=pages, classifiers=[tree], validation={"folds": 3})
    [trial] = planned.trials
    planned.tally.record(job := trial.folds[0].job, Outcome(job.for_executor().call()))
    result = planned.tally.result(trial)
    assert np.ptp(result.precision_interval) > np.ptp(result.interval(PRECISION)) > 0


SHUFFLED = np.random.default_rng(0).permutation(60)


@pytest.mark.parametrize(
    ("name", "values", "is_identifier"),
    [
        ("id", range(60), True),
        ("nr", SHUFFLED + 1000, True),
        ("ticket", np.cumsum(SHUFFLED + 1), True),
        ("Customer ID", SHUFFLED * 977, True),
        ("patientId", np.arange(60) // 2, True),
        ("name", [f"n{n}" for n in SHUFFLED], True),
        ("acid", SHUFFLED * 977, False),
        ("age", SHUFFLED % 40, False),
        ("category_id", SHUFFLED % 5, False),
        ("sorted_mass", np.arange(60) / 7, False),
    ],
)
def test_identifiers_are_left_out_unless_named(tmp_path, name, values, is_identifier):
    dataset = write_table(tmp_path / "table.csv", 60, **{name: values})

    def used(keys, **more):
        spec = load_spec(write_spec(tmp_path, dataset=dataset | keys, classifiers=["J48"], **more)).spec
        inputs = load_inputs(spec, tmp_path)
        return name in [
            each.name for each in inputs.columns[0].draws[0].attributes
        ], inputs.summary.identifiers

    assert used({}) == (not is_identifier, [name] * is_identifier)
    assert used({"columns": [name, "a"]}) == used({}, featureSets=[f"a+{name}"]) == (True, [])


def test_one_site_cannot_be_validated_by_default(tmp_path):
    with pytest.raises(UsageError, match="two sites or more"):
        experiment(tmp_path, dataset={"pages": str(copy_small_pages(tmp_path / "pages", 1))})
