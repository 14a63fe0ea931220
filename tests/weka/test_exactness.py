"""Each confusion matrix equals that of Weka's own command line."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.experiment_runs import (
    last_matrix,
    matrices,
    results_in,
    weka_command_line,
    wres_exp,
    write_mixed_arff,
    write_spec,
)
from wres.learning.weka.classifiers import THESIS_CLASSIFIERS
from wres.learning.weka.jars import weka_jar

pytestmark = pytest.mark.slow

SEED = 7
BUNDLED_WEKA = str(weka_jar().parent / "*")
DEBIAN_WEKA = [Path("/usr/share/java/weka.jar"), Path("/usr/share/java/libsvm.jar")]
SVM_OPTIONS = ["", "-K 0 -C 0.5", "-Z -C 8", "-S 1 -N 0.3"]
OTHERS = {"J48 -U -M 5": "weka.classifiers.trees.J48", "Logistic": "weka.classifiers.functions.Logistic"}
STOCK = {name: each for name, each in (THESIS_CLASSIFIERS | OTHERS).items() if name != "LibSVM"}
MAINS = r"""
class Mains {
  public static void main(String[] commands) throws Exception {
    for (String command : commands) {
      String[] words = command.split("\t", 2);
      System.out.println("=== next ===");
      Class.forName(words[0]).getMethod("main", String[].class).invoke(null, (Object) words[1].split("\t"));
    }
  }
}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exact")
    write_mixed_arff(folder / "mixed.arff")
    classifiers = [*THESIS_CLASSIFIERS, *OTHERS, *(f"LibSVM {options}" for options in SVM_OPTIONS[1:])]
    spec = write_spec(
        folder, dataset={"arff": "mixed.arff"}, validation={"seed": SEED}, classifiers=classifiers
    )
    done = wres_exp("run", spec, "--out", folder / "out", "--jobs", 2)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder


def cross_validation(folder):
    return ["-t", folder / "mixed.arff", "-x", 10, "-s", SEED]


@pytest.fixture(scope="module")
def printed(folder):
    """What each classifier's own `main` prints. All run in one JVM that has none of Wres's classes."""
    (folder / "Mains.java").write_text(MAINS)
    commands = [
        "\t".join(map(str, [class_name, *cross_validation(folder), *name.split()[1:]]))
        for name, class_name in STOCK.items()
    ]
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", BUNDLED_WEKA, folder / "Mains.java"]
    outputs = subprocess.check_output([*java, *commands], text=True).split("=== next ===")[1:]
    return dict(zip(STOCK, outputs, strict=True))


@pytest.mark.parametrize("name", STOCK)
def test_equals_the_command_line(folder, printed, name):
    assert matrices(folder / "out")[name] == [last_matrix(printed[name])]


@pytest.mark.skipif(not all(map(Path.exists, DEBIAN_WEKA)), reason="needs Debian's weka and libsvm-java")
@pytest.mark.parametrize("options", SVM_OPTIONS)
def test_libsvm_equals_debians(folder, options):
    class_path = os.pathsep.join(map(str, DEBIAN_WEKA))
    arguments = [*cross_validation(folder), *options.split()]
    expected = weka_command_line(class_path, THESIS_CLASSIFIERS["LibSVM"], *arguments)
    assert matrices(folder / "out")[f"LibSVM {options}".strip()] == [expected]


def test_one_job_gives_the_same(folder):
    assert (
        wres_exp("run", folder / "spec.json", "--out", folder / "one", "--jobs", 1, "--fresh").returncode == 0
    )
    assert matrices(folder / "one") == matrices(folder / "out")


def test_a_test_set_equals_the_command_line(tmp_path):
    train, test = write_mixed_arff(tmp_path / "train.arff"), write_mixed_arff(tmp_path / "test.arff", 50, 1)
    validation = {"kind": "test-set", "test": {"arff": "test.arff"}}
    spec = write_spec(
        tmp_path, dataset={"arff": "train.arff"}, validation=validation, classifiers=["REPTree"]
    )
    wres_exp("run", spec, "--out", tmp_path, check=True)
    expected = weka_command_line(BUNDLED_WEKA, THESIS_CLASSIFIERS["REPTree"], "-t", train, "-T", test)
    assert matrices(tmp_path) == {"REPTree": [expected]}


def test_weights_and_strings_equal_the_command_line(tmp_path):
    header, rows = write_mixed_arff(path := tmp_path / "rich.arff").read_text().split("@data\n")
    rows = [f"'{row[-3:]} {n % 7}',{row},{{{1 + n % 4 / 2}}}" for n, row in enumerate(rows.split())]
    path.write_text("\n".join([header.replace("mixed", "rich\n@attribute note string"), "@data", *rows]))
    filters = ["StringToWordVector", "RemoveType"]
    options = [f"-F weka.filters.unsupervised.attribute.{name}" for name in filters]
    classifiers = ["J48", *(f"FilteredClassifier {each}" for each in options)]
    spec = write_spec(tmp_path, dataset={"arff": "rich.arff"}, classifiers=classifiers)
    wres_exp("run", spec, "--out", tmp_path, "--jobs", 1)
    assert "Cannot handle string attributes! Remove" in results_in(tmp_path)["results"][0]["reason"]
    for each in options:
        arguments = ["weka.classifiers.meta.FilteredClassifier", "-t", path, *each.split()]
        assert matrices(tmp_path)[f"FilteredClassifier {each}"] == [
            weka_command_line(BUNDLED_WEKA, *arguments)
        ]
