import json

import jsonschema
import pytest

from wres.core.errors import UsageError
from wres.core.files import bundled_folder
from wres.learning.weka.classifiers import THESIS_CLASSIFIERS, Classifier
from wres.workbench.experiment.spec_files import (
    bundled_specs,
    find_spec,
    load_spec,
    results_schema,
    spec_schema,
)

PLAIN = {"dataset": {"arff": "données.arff"}, "classifiers": ["J48"]}


def loaded(tmp_path, content):
    path = tmp_path / "spec.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(PLAIN | content).encode())
    return load_spec(path).spec


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(tmp_path, encoding, newline):
    text = json.dumps(PLAIN, indent=2, ensure_ascii=False).replace("\n", newline)
    assert loaded(tmp_path, text.encode(encoding)) == loaded(tmp_path, {})


@pytest.mark.parametrize(
    ("entry", "name", "options"),
    [
        ("j48", "J48", ""),
        ("WEKA.classifiers.trees.j48", "J48", ""),
        ("trees.J48 -U", "J48 -U", "-U"),
        ({"name": "j48"}, "J48", ""),
        ({"name": "unpruned", "class": "weka.classifiers.trees.J48", "options": "-U"}, "unpruned", "-U"),
    ],
)
def test_ways_to_name_a_classifier(tmp_path, entry, name, options):
    [found] = loaded(tmp_path, {"classifiers": [entry]}).classifiers
    assert found.classifier == Classifier(name, "weka.classifiers.trees.J48", options)
    jsonschema.validate(PLAIN | {"classifiers": [entry]}, spec_schema())


def test_a_grid_is_one_classifier_for_each_setting(tmp_path):
    entry = {"class": "Bagging", "options": "-W J48 -- -U", "grid": {"-I": [2, 5], "-O": [True, False]}}
    found = loaded(tmp_path, {"classifiers": [entry]}).classifiers[0].settings
    assert [each.options for each in found] == [
        f"-W J48 {setting} -- -U" for setting in ("-I 2 -O", "-I 2", "-I 5 -O", "-I 5")
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{\r\n "classifiers": ["J48",\r\n ]}', "line 2, column 23: a trailing comma"),
        (b'{"name": "a",\n}', "line 1, column 13: a trailing comma"),
        (b"{\n// note\n}", "line 2, column 1: a comment"),
        (b'{"name": "a", "name": "b"}', "'name' stands twice"),
        (b"", "line 1, column 1"),
        (b"[]", "a spec is a JSON object"),
        (b'{"classifiers": ["J48"]}', "'dataset' is missing"),
        ({"clasifiers": []}, "unknown key 'clasifiers'. Did you mean 'classifiers'?"),
        ({"validation": {"fold": 3}}, "unknown key 'fold' in validation. Did you mean 'folds'?"),
        ({"validation": {"folds": 1}}, "validation.folds: Input should be greater than or equal to 2"),
        ({"validation": {"kind": "test-set"}}, "'test-set' and the key 'test' go together"),
        ({"classifiers": ["RandomForrest"]}, "Did you mean RandomForest?"),
        ({"classifiers": ["J48", "j48"]}, "two classifiers are named 'J48'"),
        ({"dataset": {"arff": "a", "pages": "b"}}, "exactly one of"),
        ({"compareWith": "eckerstorfer"}, "Did you mean 'eckerstorfer-2017'?"),
        ({"dataset": {"csv": "a.csv"}}, "'class' is missing"),
        ({"datasets": [{"name": "a", "arff": "a"}]}, "exclude each other"),
        ({"dataset": None, "datasets": [{"arff": "a"}]}, "'name' is missing in datasets[0]"),
        ({"metric": "precission"}, "Did you mean 'precision'?"),
        ({"classifiers": [{"class": "J48", "grid": {"C": [1]}}]}, "such as '-C'"),
        ({"classifiers": [{"class": "J48", "grid": {"-C": []}}]}, "classifiers[0].grid.-C"),
        ({"classifiers": [{"class": "J48", "options": "-M 3", "grid": {"-M": [1]}}]}, "-M is in both"),
        ({"classifiers": [{"class": "J48", "grid": {"-M": [*range(1001)]}}]}, "the limit is 1,000"),
        ({"task": "clasification"}, "Did you mean 'classification'?"),
    ],
)
def test_a_fault_is_one_line_with_its_place(tmp_path, content, message):
    with pytest.raises(UsageError) as raised:
        loaded(tmp_path, content)
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("name", ["quick", "quick.json", "experiments/quick.json"])
def test_a_bundled_spec_is_found_from_any_folder(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert find_spec(name) == bundled_folder("experiments") / "quick.json"


@pytest.mark.parametrize("path", bundled_specs(), ids=lambda path: path.name)
def test_bundled_specs_load_and_fit_the_schema(path):
    spec = load_spec(path).spec
    assert spec.name == path.stem
    if spec.task == "classification":
        jsonschema.validate(json.loads(path.read_text()), spec_schema())


@pytest.mark.parametrize("name", ["quick", "all_classifiers", "page_sets"])
def test_the_reproduction_has_all_twenty_with_their_defaults(name):
    expected = [Classifier(short, full) for short, full in THESIS_CLASSIFIERS.items()]
    assert set(load_spec(name).spec.resolved_classifiers) == set(expected)
    assert len(expected) == 20


@pytest.mark.parametrize(("name", "schema"), [("spec", spec_schema), ("results", results_schema)])
def test_the_published_schemas_are_current(name, schema):
    published = json.loads((bundled_folder("experiments") / f"{name}.schema.json").read_text())
    assert published == schema(), "write it again with `wres-exp schema`"
