import gzip
import json
import shlex
import shutil

import numpy as np
import pytest

from tests.experiment_runs import (
    copy_small_pages,
    matrices,
    weka_command_line,
    wres_exp,
    write_mixed_arff,
    write_spec,
)
from wres.core.errors import UsageError
from wres.workbench.experiment.data.inputs import with_pages
from wres.workbench.experiment.run.costs import Forecast
from wres.workbench.experiment.run.runner import scheduled
from wres.workbench.experiment.spec import ClassificationSpec
from wres.workbench.experiment.tasks.classification import Experiment

BY_SITE = {"kind": "by-site", "folds": 3}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plan")
    copy_small_pages(folder / "pages", 12)
    write_mixed_arff(folder / "mixed.arff")
    return folder


def spec_of(**keys):
    return ClassificationSpec.model_validate({"dataset": {"pages": "pages"}, "classifiers": ["J48"]} | keys)


def trials_of(folder, **keys):
    return Experiment(spec_of(**keys), folder).trials


def sides(planned):
    job = planned.job
    return job.train_table.take(job.split.train), job.test_table.take(planned.test_rows)


def keys_of(trial):
    return [planned.key for planned in trial.folds]


def test_by_site_keeps_sites_apart_and_tests_each_row_once(folder):
    [trial] = trials_of(folder, validation=BY_SITE)
    for train, test in map(sides, trial.folds):
        assert len(test)
        assert set(train.origin.sites).isdisjoint(test.origin.sites)
    tested = np.concatenate([planned.test_rows for planned in trial.folds])
    assert sorted(tested) == list(range(len(trial.columns.draws[0])))


def test_feature_sets_and_ablations_share_rows_and_folds(folder):
    first, *others = trials_of(
        folder, featureSets=["thesis", "thesis-visual"], balance={"draws": 2}, ablation=True
    )
    assert "thesis-visual-textual" in [trial.blank.feature_set for trial in others]
    for trial in others:
        for ours, theirs in zip(trial.folds, first.folds, strict=True):
            for one, other in zip(sides(ours), sides(theirs), strict=True):
                assert np.array_equal(one.origin.element, other.origin.element)
                assert len(one.attributes) < len(other.attributes)
    assert len(set(keys_of(first))) == len(first.folds)


def test_balancing_for_training_only_leaves_the_test_rows_whole(folder):
    [plain] = trials_of(folder, validation=BY_SITE)
    [trial] = trials_of(folder, validation=BY_SITE, balance={"trainingOnly": True})
    for planned, unbalanced in zip(trial.folds, plain.folds, strict=True):
        train, test = sides(planned)
        assert 2 * train.class_counts[0] == len(train)
        assert test.digest == sides(unbalanced)[1].digest


def test_a_learning_curve_trains_on_nested_shares_of_the_pages(folder):
    whole, quarter, half = trials_of(folder, validation=BY_SITE, learningCurve=[0.5, 0.25, 1])
    for folds in zip(quarter.folds, half.folds, whole.folds, strict=True):
        few, more, every = (set(sides(planned)[0].origin.page) for planned in folds)
        assert few < more < every
        assert len(more) == (len(every) + 1) // 2
        assert len({sides(planned)[1].digest for planned in folds}) == 1


def test_a_model_of_one_type_sees_that_type_alone(folder):
    main, *typed = trials_of(folder, validation=BY_SITE, perType=True)
    assert typed
    for common, own in zip(typed[::2], typed[1::2], strict=True):
        for by_common, by_own in zip(common.folds, own.folds, strict=True):
            assert by_common.job.key in keys_of(main)
            assert np.array_equal(by_common.test_rows, by_own.test_rows)
            for origin in (table.origin for table in sides(by_own)):
                assert {origin.pages[page].ranking_type for page in origin.page} == {own.blank.ranking_type}


def test_saved_folds_are_the_same_folds_and_only_for_their_rows(folder):
    spec = write_spec(folder, dataset={"pages": "pages"}, validation=BY_SITE, classifiers=["J48"])
    wres_exp("folds", spec, "-o", folder / "folds.json.gz", check=True)
    saved = {"kind": "saved", "file": "folds.json.gz"}
    assert keys_of(*trials_of(folder, validation=saved)) == keys_of(*trials_of(folder, validation=BY_SITE))
    with pytest.raises(UsageError, match="cut for other rows"):
        trials_of(folder, validation=saved, balance={"trainingOnly": False})
    document = json.loads(gzip.decompress((folder / "folds.json.gz").read_bytes()))
    fold = document["draws"][0]["folds"][0]
    fold["train"].append(fold["test"][0])
    (folder / "leaky.json").write_text(json.dumps(document))
    with pytest.raises(UsageError, match="on both sides"):
        trials_of(folder, validation=saved | {"file": "leaky.json"})


@pytest.mark.slow
def test_frozen_tables_give_the_folds_of_their_pages_and_cannot_change(folder):
    made = {
        "dataset": {"pages": "pages", "maxItemsPerPage": 4},
        "balance": {"draws": 2, "trainingOnly": False},
        "validation": BY_SITE,
    }
    spec = write_spec(folder, classifiers=["J48"], **made)
    wres_exp("freeze", spec, "-o", folder / "1", check=True)
    frozen = spec_of(dataset={"frozen": "1"}, validation=BY_SITE)
    expected = keys_of(*trials_of(folder, **made))
    assert keys_of(*Experiment(frozen, folder).trials) == expected
    assert keys_of(*Experiment(with_pages(frozen, folder, folder / "pages"), folder).trials) == expected
    assert "frozen tables already" in wres_exp("freeze", spec, "-o", folder / "1").stderr
    shutil.copy(folder / "1/draw-1.arff.gz", folder / "1/draw-2.arff.gz")
    with pytest.raises(UsageError, match="has changed since it was frozen"):
        Experiment(frozen, folder)


def test_a_key_changes_with_data_options_and_seed_but_not_with_a_name(folder):
    write_mixed_arff(folder / "other.arff", seed=1)

    def key(**keys):
        return keys_of(*trials_of(folder, **{"dataset": {"arff": "mixed.arff"}} | keys))[0]

    changed = [key(dataset={"arff": "other.arff"}), key(classifiers=["J48 -U"]), key(validation={"seed": 2})]
    assert len({key(), *changed}) == 4
    assert key(classifiers=[{"name": "tree", "class": "J48"}]) == key()


def test_every_classifier_gets_one_fold_before_any_gets_two(folder):
    spec = spec_of(classifiers=["MultilayerPerceptron", "J48", "ZeroR"], validation=BY_SITE)
    rounds, forecast = Experiment(spec, folder).tally.open_rounds(), Forecast()
    jobs = list(scheduled(rounds, forecast))
    assert [job.classifier.name for job in jobs] == ["ZeroR", "J48", "MultilayerPerceptron"] * 3
    assert Forecast({jobs[0].key: 50}).seconds(jobs[0]) == pytest.approx(50, abs=0.1)
    forecast.learn(jobs[-1], 100)
    assert forecast.seconds_left({jobs[-1]: 30}, slots=2) == pytest.approx(70)


def test_short_folds_stay_in_the_slot_that_began_their_classifier(folder):
    experiment = Experiment(spec_of(classifiers=["ZeroR", "OneR", "J48"], validation=BY_SITE), folder)
    rounds, taken = experiment.tally.open_rounds(), []
    for job in scheduled(rounds, Forecast(), slot=lambda: len(taken) % 2):
        taken.append(job)
    assert [job.classifier.name for job in taken[1::2]] == ["OneR"] * 3 + ["J48"]
    assert set(taken) == set(rounds)


def test_saved_folds_fit_the_spec_and_its_frozen_tables(folder, tmp_path):
    made = {"dataset": {"pages": str(folder / "pages")}, "balance": {}}
    spec, file = write_spec(tmp_path, classifiers=["J48"], **made), tmp_path / "folds.json.gz"
    wres_exp("folds", spec, "-o", file, check=True)
    saved = {"validation": {"file": str(file)}}
    balanced = made | {"balance": {"trainingOnly": False}}
    for keys in (made, balanced):
        assert keys_of(*trials_of(folder, **keys | saved)) == keys_of(*trials_of(folder, **keys))
    # As a release wrote it whose default was to balance the test rows too.
    document = json.loads(gzip.decompress(file.read_bytes()))
    document["draws"] = document.pop("balancedDraws")
    file.write_text(json.dumps(document))
    assert keys_of(*trials_of(folder, **made | saved)) == keys_of(*trials_of(folder, **balanced))


@pytest.mark.slow
def test_weka_runs_the_command_that_freeze_prints(folder, tmp_path):
    keys = {"classifiers": ["J48 -M 5"], "validation": {"kind": "stratified", "folds": 3, "seed": 4}}
    spec = write_spec(tmp_path, dataset={"pages": str(folder / "pages"), "sample": 300}, balance={}, **keys)
    printed = wres_exp("freeze", spec, "-o", tmp_path / "my tables", check=True).stdout
    _, _, *command = shlex.split(printed.splitlines()[-1])
    spec = write_spec(tmp_path, dataset={"frozen": "my tables"}, **keys)
    wres_exp("run", spec, "--out", tmp_path / "out", "--jobs", 1, check=True)
    assert matrices(tmp_path / "out") == {"J48 -M 5": [weka_command_line(*command)]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"validation": BY_SITE}, "folds by site need pages"),
        ({"featureSets": ["thesis"]}, "has no attribute 'tag_name'"),
        ({"ablation": True}, "families of the attributes"),
        ({"perType": True}, "'perType' needs pages"),
        ({"perPage": {}}, "'perPage' needs the dataset as 'pages'"),
        ({"baseline": "thesis"}, "not in the run"),
        ({"validation": {"folds": 500}}, "Use fewer folds"),
        ({"validation": {"kind": "test-set", "test": {"pages": "pages"}}}, "other attributes or classes"),
    ],
)
def test_what_a_plain_table_cannot_do_is_said(folder, keys, message):
    with pytest.raises(UsageError, match=message):
        trials_of(folder, dataset={"arff": "mixed.arff"}, **keys)
