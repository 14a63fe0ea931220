"""A program written against a release keeps working."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import wres
from tests.release import surface
from tests.release.outputs import OUTPUTS
from wres.features.sets import feature_set

# CHANGELOG.md has the upgrade step for each of these.
REMOVED_SPECS = ["all_classifiers_v1.json"]
CHANGED_FAMILIES = ("repetition", "item", "region")
UNDOCUMENTED = {"look", "on_page"}
# What a model calls a column that is no entity is no promise: a recipe fixes that.
MODEL_NAMED = re.compile(r"\b(?:maker|text_be09)(?![a-z])")


def test_python_names_keep_their_attributes_and_take_the_same_calls(promised):
    today = surface.python_names()
    for name, then in promised["python"].items():
        assert set(then["attributes"]) - UNDOCUMENTED <= set(today[name]["attributes"]), name
        now = {each["name"]: (place, each) for place, each in enumerate(today[name]["parameters"])}
        for place, parameter in enumerate(then["parameters"]):
            if parameter["kind"] == "KEYWORD_ONLY" and parameter["name"] in {
                *today[name]["settings"],
                *UNDOCUMENTED,
            }:
                continue
            place_now, kept = now.pop(parameter["name"])
            assert parameter["required"] or not kept["required"], (name, parameter)
            if parameter["kind"] != "KEYWORD_ONLY":
                assert (place_now, kept["kind"]) == (place, parameter["kind"]), (name, parameter)
        assert not [each for _, each in now.values() if each["required"]], name


def test_commands_keep_their_flags(promised):
    today = surface.commands()
    for command, flags in promised["commands"].items():
        assert flags.items() <= today[command].items(), command


def test_specs_and_results_keep_their_keys(promised):
    assert set(promised["specKeys"]) <= set(surface.schema_keys("spec"))
    assert set(promised["resultKeys"]) <= set(surface.schema_keys("results"))
    assert [name for name in promised["specs"] if not (surface.EXPERIMENTS / name).is_file()] in (
        [],
        REMOVED_SPECS,
    )


def keys_in(path):
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".csv":
        return next(csv.reader(text.splitlines()))
    return surface.key_paths(list(map(json.loads, text.splitlines() if path.suffix == ".jsonl" else [text])))


@pytest.mark.parametrize("name", OUTPUTS)
def test_output_keeps_its_keys(wres, stored, name):
    wres(*OUTPUTS[name].split(), *["--text"] * (name == "extract.csv"), "-o", name)
    then = {key for key in keys_in(Path("outputs", name)) if not MODEL_NAMED.search(key)}
    now = set(keys_in(Path(name)))
    if name.endswith(".csv"):
        # Empty columns are left out now.
        rows = list(csv.DictReader(Path("outputs", name).read_text(encoding="utf-8").splitlines()))
        assert [key for key in then - now if any(row[key] for row in rows)] == []
    elif name == "entities-ld.json":
        # schema.org allows no ItemList as a part of a page, so each now stands inside a WebPageElement.
        assert then - now - {key.replace("hasPart.mainEntity.", "hasPart.") for key in now} == set()
    else:
        assert then - now == set()


@pytest.mark.parametrize("name", ["features.csv", "aljabary.csv"])
def test_features_keep_their_values(wres, stored, name):
    wres(*OUTPUTS[name].split(), "-o", name)
    now, then = (
        list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        for path in (Path(name), Path("outputs", name))
    )
    changed = {each.name for each in feature_set("wres") if each.family in CHANGED_FAMILIES}
    assert list(now[0]) == list(then[0])
    for column in now[0].keys() - changed:
        assert [row[column] for row in now] == [row[column] for row in then], column


def test_extract_takes_every_setting(stored):
    settings = {"model": Path("forest.wresmodel"), "kb": ["knowledge.toml"], "within": None}
    settings |= {"min_confidence": 0.1, "overlay": "seen.png", "options": wres.BrowserOptions(offline=True)}
    found = wres.extract("page.wres", **settings)
    assert found.items[0].fields["sku"].text == "KT-4100"
    assert Path("seen.png").is_file()
    good, bad = wres.extract_many(["page.wres", "gone.html"], **settings)
    assert good.items == found.items
    assert bad.error.kind == "not-found"
    assert list(wres.to_pandas([good])["position"]) == [1, 2, 3, 4, 5, 6]


def test_a_feature_can_use_all_that_a_page_promises(wres, stored):
    Path("mine.py").write_text(
        """
from wres.features import Column, feature
from wres.page.page import Page

@feature("mine")
def everything(page: Page) -> Column:
    boxes, items = page.boxes, page.has_tag("li")
    assert page.area == page.width * page.height and len(page.tags) == len(page.attribute("class")) == len(page)
    assert (boxes.right == boxes.x + boxes.width).all() and (boxes.bottom == boxes.y + boxes.height).all()
    assert page.end[0] == len(page) and page.depth[1] == page.depth[0] + 1 and page.parent[page.children[0][0]] == 0
    assert page.text.length[0] == len(page.text[0]) and "Best kites" in page.own_text
    assert page.styles.column("display", lambda value: value == "list-item").sum() == 6 and boxes.area[0] > 0
    return (page.subtree_sum(items) + page.ancestor_count(items)) * page.shown
"""
    )
    status, _, errors = wres("features", "page.wres", "--features", "mine.py", "--set", "mine", "-o", "t.csv")
    assert status == 0, errors
    assert float(next(csv.DictReader(Path("t.csv").read_text().splitlines()))["everything"]) == 6


@pytest.mark.slow
def test_importing_starts_nothing():
    check = "import sys, wres; sys.exit(any(name in sys.modules for name in ('jpype', 'playwright')))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
