import io
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from jpype import JClass

from wres.core.errors import UsageError, WresError
from wres.learning.dataset.table import Attribute
from wres.learning.model.archive import read_members, write_members
from wres.learning.model.model import Model, load_model, save_model
from wres.learning.model.training import fit
from wres.learning.weka import trained
from wres.learning.weka.classifiers import THESIS_CLASSIFIERS

OTHERS = [
    'Vote -B "weka.classifiers.trees.J48 -U" -B weka.classifiers.bayes.NaiveBayes '
    "-B weka.classifiers.functions.LibSVM",
    "SMO",
    "Logistic",
    "AdaBoostM1",
    "FilteredClassifier",
]


@pytest.fixture(scope="module")
def model(make_table):
    table = make_table(200)
    predictors = {
        "a": fit(table, forest_options="-I 5"),
        "b": fit(table.select(["size"]), forest_options="-I 3"),
    }
    return Model("ranking", "toy", predictors, notes={"cut": 0.4})


@pytest.fixture
def path(model, tmp_path):
    save_model(model, tmp_path / "toy.wresmodel")
    return tmp_path / "toy.wresmodel"


def change_manifest(path, **changes):
    members = read_members(path)
    manifest = json.loads(members["model.json"]) | changes
    write_members(members | {"model.json": json.dumps(manifest).encode()}, path)


@pytest.mark.parametrize("classifier", [*THESIS_CLASSIFIERS, *OTHERS])
def test_any_classifier_predicts_from_its_file_as_it_did_in_weka(make_table, tmp_path, classifier):
    train, test = make_table(60), make_table(30, seed=2)
    save_model(Model("ranking", "toy", {"only": fit(train, classifier)}), tmp_path / "m")
    predictor = load_model(tmp_path / "m").predictor("only", train.attributes)
    wekas = trained.distributions(trained.build(classifier, train), test)
    np.testing.assert_allclose(predictor.probabilities(test.values), wekas, atol=1e-12)


def test_training_twice_gives_the_same_bytes(make_table, tmp_path):
    for name in "ab":
        save_model(Model("ranking", "toy", {"only": fit(make_table(200))}), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_a_forest_predicts_without_java(model, path):
    script = (
        "import sys; from wres.learning.model.model import load_model\n"
        "model = load_model(sys.argv[1])\n"
        "answer = model.predictor('b', ['size']).probabilities([[0.5]])\n"
        "print(answer.tolist(), model.notes, 'jpype' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, path], text=True)
    assert printed == f"{model.predictors['b'].probabilities([[0.5]]).tolist()} {{'cut': 0.4}} False\n"


@pytest.mark.parametrize(
    ("name", "attributes", "message"),
    [
        ("b", ["width"], "needs the feature size"),
        ("b", ["size", "width"], "does not know the feature width"),
        ("b", [Attribute("size", ("s", "m"))], "other values of the feature size"),
        ("c", [], "no predictor named c"),
    ],
)
def test_other_attributes_are_a_clear_error(path, name, attributes, message):
    with pytest.raises(UsageError, match=f"toy.wresmodel: .*{message}.*Train it again"):
        load_model(path).predictor(name, attributes)


def test_another_kind_feature_set_or_version_is_a_clear_error(path):
    load_model(path).expect("ranking", "toy", 1)
    with pytest.raises(UsageError, match="a ranking model, where a relevancy model is needed"):
        load_model(path, "relevancy")
    with pytest.raises(UsageError, match=r"feature set toy version 1, but .* toy version 2"):
        load_model(path).expect("ranking", "toy", 2)
    change_manifest(path, version=99)
    with pytest.raises(UsageError, match="model version 99"):
        load_model(path)


def test_only_java_predictors_hang_on_wekas_version(make_table, path, tmp_path):
    save_model(Model("ranking", "toy", {"only": fit(make_table(30), "J48")}), tmp_path / "j48")
    for each in (path, tmp_path / "j48"):
        change_manifest(each, versions={"python-weka-wrapper3": "0.1"})
    assert load_model(path).versions == {"python-weka-wrapper3": "0.1"}
    with pytest.raises(UsageError, match=r"trained with python-weka-wrapper3 0\.1"):
        load_model(tmp_path / "j48")


@pytest.mark.parametrize("damage", [lambda whole: b"", lambda whole: whole[:-200], lambda whole: whole[300:]])
def test_a_damaged_file_is_one_line(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(UsageError, match=r"^[^\n]*not a whole Wres model[^\n]*$"):
        load_model(path)


def test_a_pickled_array_is_not_unpickled(path):
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], dtype=object))
    write_members(read_members(path) | {"a/share.values.npy": pickled.getvalue()}, path)
    with pytest.raises(UsageError, match="allow_pickle"):
        load_model(path)


@pytest.mark.parametrize(
    "class_name",
    [
        "java.util.PriorityQueue",
        "weka.classifiers.misc.SerializedClassifier",
        "weka.filters.unsupervised.attribute.AddExpression",
    ],
)
def test_a_java_class_off_the_list_is_refused(model, class_name):
    written = JClass("java.io.ByteArrayOutputStream")()
    JClass("java.io.ObjectOutputStream")(written).writeObject(JClass(class_name)())
    predictor = replace(model.predictors["b"], learned=bytes(written.toByteArray()))
    with pytest.raises(UsageError, match=f"{class_name}, which is not allowed"):
        predictor.probabilities([[1.0]])


@pytest.mark.parametrize(
    ("classifier", "message"),
    [
        ("RandomForrest", "Did you mean RandomForest"),
        ("J48 -nonsense", "J48 -nonsense cannot be trained"),
        ("LinearRegression", "LinearRegression cannot be trained"),
        ("InputMappedClassifier", "cannot keep this classifier"),
    ],
)
def test_a_classifier_that_will_not_do_is_refused_at_training(make_table, classifier, message):
    with pytest.raises(WresError, match=message):
        fit(make_table(30), classifier)
