"""What a release stored opens whole."""

import json
from pathlib import Path

import pytest

import wres
from tests.release.store import KITES, MAKERS

pytestmark = pytest.mark.usefixtures("stored")


def read(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def confusions(name):
    return {row["classifier"]: [run["confusion"] for run in row["runs"]] for row in read(name)["results"]}


@pytest.mark.parametrize("name", ["page.wres", "thesis-page.json"])
def test_pages(name):
    items = wres.extract(name).items
    assert [item.title for item in items] == KITES
    assert items[1].fields["price"].value == 23.5


@pytest.mark.parametrize("folder", ["masked", pytest.param("labelled", marks=pytest.mark.slow)])
def test_labels(wres, folder):
    assert wres("dataset", "check", folder)[0] == 0
    assert wres("features", folder, "-o", "table.csv")[0] == 0
    labels = [line.rpartition(",")[2] for line in Path("table.csv").read_text().splitlines()]
    assert [labels.count(f"wr-item{part}") for part in ("", "-title", "-description")] == [24, 24, 24]


@pytest.mark.parametrize("model", ["forest.wresmodel", pytest.param("j48.wresmodel", marks=pytest.mark.slow)])
def test_a_model_extracts_what_it_was_taught(model):
    items = wres.extract("page.wres", model=model).items
    assert [item.title for item in items] == MAKERS
    assert all(item.description.startswith("It rises") for item in items)


def test_a_recipe_gives_its_columns(release):
    if not Path("recipe.json").exists():
        pytest.skip(f"{release.name} had no recipes")
    items = wres.extract("page.wres", recipe="recipe.json").items
    assert [item.title for item in items] == MAKERS
    assert [item.fields["author"].text for item in items] == KITES
    assert items[1].fields["price"].value == 23.5


@pytest.mark.parametrize(
    "model", ["filter.wresmodel", pytest.param("svm-filter.wresmodel", marks=pytest.mark.slow)]
)
def test_filters(wres, model):
    _, output, errors = wres("filter", "page.wres", "closed.wres", "--model", model, "--format", "jsonl")
    assert [json.loads(line)["relevant"] for line in output.splitlines()] == [True, False], errors


def test_extractions_can_be_merged(wres):
    outputs = ["outputs/extract.json", "outputs/extract.csv", "crawl/pages.jsonl"]
    status, output, errors = wres("merge", *outputs, "--format", "jsonl")
    assert status == 0, errors
    assert [json.loads(line)["title"] for line in output.splitlines()] == KITES


@pytest.mark.slow
@pytest.mark.parametrize("spec", ["stored-spec.json", "spec.json"])
def test_specs_frozen_tables_and_folds_give_the_same_results(wres_exp, spec):
    if balance := read(spec).get("balance"):
        # The upgrade step in CHANGELOG.md: test rows are no longer balanced by default.
        Path(spec).write_text(json.dumps(read(spec) | {"balance": balance | {"trainingOnly": False}}))
    status, _, errors = wres_exp("run", spec, "--jobs", 1, "--out", "again")
    assert status == 0, errors
    again = confusions("again/results.json")
    assert "J48" in again
    assert again.items() <= confusions("run/results.json").items()
    assert wres_exp("compare", "run", "again")[0] == 0


@pytest.mark.parametrize(("folder", "figure"), [("run", "92.26"), ("clustering-run", "0.385")])
def test_results_are_reported_and_left_as_they_are(wres_exp, folder, figure):
    before = read(f"{folder}/results.json")
    status, _, errors = wres_exp("report", folder)
    assert status == 0, errors
    assert figure in Path(folder, "report.md").read_text(encoding="utf-8")
    assert read(f"{folder}/results.json") == before


@pytest.mark.slow
def test_a_crawl_goes_on_where_it_ended(wres):
    before = {name: Path("crawl", name).read_bytes() for name in ("pages.jsonl", "sites.csv")}
    status, _, errors = wres("crawl", "seeds.txt", "-o", "crawl", "--delay", 0)
    assert status == 0, errors
    assert {name: Path("crawl", name).read_bytes() for name in before} == before
    assert Path("crawl/summary.html").is_file()
