"""Learners beyond the thesis's: scikit-learn, Weka's packages and nested classifiers; and odd test sets."""

import os
import subprocess
import zipfile

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import wres
from tests.experiment_runs import results_in, wres_exp, write_mixed_arff, write_spec
from wres.core.errors import InputError, UsageError
from wres.learning.dataset.folds import stratified_splits
from wres.learning.estimators import new_estimator
from wres.learning.weka.arff import read_arff
from wres.learning.weka.classifiers import find_classifier, new_classifier
from wres.learning.weka.jars import weka_jar
from wres.workbench.experiment.spec import ClassifierEntry

pytestmark = pytest.mark.slow

LOGISTIC, TREE = "sklearn.linear_model.LogisticRegression", "sklearn.tree.DecisionTreeClassifier"
TREES = "height,soil,tree\n" + "30,clay,oak\n20,sand,pine\n8,clay,birch\n" * 10


def test_an_estimator_runs_on_wekas_folds_and_is_cached(tmp_path):
    table = read_arff(write_mixed_arff(tmp_path / "mixed.arff"))
    classifiers = ["J48", {"class": LOGISTIC, "name": "logistic", "params": {"C": 0.5}}]
    spec = write_spec(tmp_path, dataset={"arff": "mixed.arff"}, classifiers=classifiers, baseline="J48")
    run = wres.run_experiment(spec, tmp_path / "out", jobs=1)
    numbers, nominal = table.values[:, :2], table.values[:, 2:]
    expected = np.zeros((len(table), 3))
    for split in stratified_splits(table.labels, 10, 1):
        filled = np.where(np.isnan(numbers), np.nanmean(numbers[split.train], axis=0), numbers)
        rows = np.column_stack([filled, nominal[:, :1] == range(4), nominal[:, 1:] == range(2)])
        model = LogisticRegression(C=0.5).fit(rows[split.train], table.labels[split.train])
        expected[split.test] = model.predict_proba(rows[split.test])
    said = run.to_pandas("predictions").query("classifier == 'logistic'").sort_values("row")
    assert said[[f"probability:{name}" for name in table.classes]].values == pytest.approx(expected, abs=1e-3)
    assert run.to_pandas("verdict")["Folds"].tolist() == [10]
    assert "20 folds, 20 from the cache" in wres_exp("run", spec, "--out", tmp_path / "out").stdout


def test_an_estimator_may_be_a_pipeline_and_is_seeded():
    steps = [["scale", {"class": "sklearn.preprocessing.StandardScaler"}], ["tree", {"class": TREE}]]
    entry = ClassifierEntry.model_validate({"class": "sklearn.pipeline.Pipeline", "params": {"steps": steps}})
    assert new_estimator(entry.classifier)["tree"].random_state == 1


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("sklearn.tree.DecisionTreeClasifier", "Did you mean 'DecisionTreeClassifier'"),
        ("sklaern.tree.DecisionTreeClassifier", "cannot be imported"),
        ("pathlib.Path", "not a scikit-learn estimator"),
        ("sklearn.linear_model.Ridge", "regression is not offered"),
        ({"class": TREE, "params": {"depth": 3}}, "'depth'"),
        ({"class": TREE, "options": "-U"}, "'options' are for Weka"),
        ({"class": "J48", "params": {"C": 1}}, "'params' are for scikit-learn"),
    ],
)
def test_a_wrong_estimator_is_refused_before_the_run(tmp_path, entry, message):
    with pytest.raises(UsageError, match=message):
        wres.run_experiment({"dataset": {"arff": "absent.arff"}, "classifiers": [entry]}, tmp_path)


def test_a_nested_bayes_net_builds_no_adtree():
    net = "weka.classifiers.bayes.BayesNet"
    vote = new_classifier(find_classifier(f'Vote -B {net} -B "weka.classifiers.meta.Bagging -W {net}"'))
    stacking = new_classifier(find_classifier(f"Stacking -M {net}"))
    nets = [vote.getClassifier(0), vote.getClassifier(1).getClassifier(), stacking.getMetaClassifier()]
    assert [bool(each.getUseADTree()) for each in nets] == [False] * 3


def test_a_weka_package_from_a_local_file(tmp_path):
    classes = {
        "weka/classifiers/trees/Sapling": "DecisionStump",
        "weka/filters/supervised/instance/Graft": "weka.filters.AllFilter",
    }
    for name, base in classes.items():
        package, _, short = name.replace("/", ".").rpartition(".")
        (tmp_path / f"{short}.java").write_text(
            f"package {package}; public class {short} extends {base} {{}}"
        )
    subprocess.run(["javac", "-cp", weka_jar(), "-d", tmp_path, *tmp_path.glob("*.java")], check=True)
    with zipfile.ZipFile(tmp_path / "sapling.jar", "w") as jar:
        for name in classes:
            jar.write(tmp_path / f"{name}.class", f"{name}.class")
    with zipfile.ZipFile(tmp_path / "sapling.zip", "w") as package:
        package.write(tmp_path / "sapling.jar", "sapling.jar")
    (tmp_path / "trees.csv").write_text(TREES)
    dataset = {"csv": "trees.csv", "class": "tree"}
    filtered = (
        "FilteredClassifier -F weka.filters.supervised.instance.Graft -W weka.classifiers.trees.DecisionStump"
    )
    spec = write_spec(tmp_path, dataset=dataset, classifiers=["Sapling", filtered])
    environment = os.environ | {"WRES_WEKA_PACKAGES": str(tmp_path / "sapling.zip")}
    wres_exp("run", spec, "--out", tmp_path / "out", "--jobs", 1, env=environment, check=True)
    sapling, stump = results_in(tmp_path / "out")["results"]
    assert sapling["runs"][0]["confusion"] == stump["runs"][0]["confusion"]
    assert "weka-packages" in results_in(tmp_path / "out")["versions"]


def on_test_set(folder, name, content, classifiers=(TREE,)):
    (folder / "trees.csv").write_text(TREES)
    (folder / name).write_text(content)
    spec = {"dataset": {"csv": folder / "trees.csv", "class": "tree"}, "classifiers": list(classifiers)}
    return wres.run_experiment(
        spec | {"validation": {"test": {name[5:]: folder / name}}}, folder / "out", jobs=1
    )


ARFF = "@relation t\n@attribute soil {peat,sand,clay}\n@attribute height numeric\n@attribute tree {yew,pine,oak}\n@data\n"


@pytest.mark.parametrize(("name", "header"), [("test.csv", "soil,height,tree\n"), ("test.arff", ARFF)])
def test_a_class_that_training_lacks_is_an_error(tmp_path, name, header):
    rows = "peat,45,yew\nsand,21,pine\nclay,29,oak\nclay,31,oak\nclay,8,?\n"
    run = on_test_set(tmp_path, name, header + rows, ["J48"])
    assert (run.to_pandas().percentCorrect[0], run.as_json()["classes"]) == (
        75,
        ["oak", "pine", "birch", "yew"],
    )
    assert run.to_pandas("predictions").predicted.tolist() == ["oak", "pine", "oak", "oak", "birch"]
    assert "count as errors: yew" in (run.folder / "report.md").read_text()


@pytest.mark.parametrize(
    "content", ["height,soil,tree\n30,clay,?\n8,clay,\n", "height,soil\n30,clay\n8,clay\n"]
)
def test_a_test_set_without_classes_gives_predictions(tmp_path, content):
    run = on_test_set(tmp_path, "test.csv", content, [TREE, LOGISTIC])
    assert run.to_pandas("predictions").predicted.tolist() == ["oak", "birch"] * 2
    assert run.to_pandas().precision.isna().all()
    assert run.findings[0].startswith("The test set has no classes")


@pytest.mark.parametrize("kind", ["csv", "arff"])
def test_a_numeric_class_is_not_regressed(tmp_path, kind):
    header = "x,y\n" if kind == "csv" else "@relation r\n@attribute x numeric\n@attribute y numeric\n@data\n"
    (tmp_path / "table").write_text(header + "".join(f"{n % 7},{n % 15 / 4}\n" for n in range(60)))
    with pytest.raises(InputError, match="regression is not offered"):
        wres.run_experiment(
            {"dataset": {kind: tmp_path / "table", "class": "y"}, "classifiers": "J48"}, tmp_path
        )
