"""The spec keys that follow the thesis's text, and the tables that were frozen with them."""

import json
import re

import pytest

from benchmarks.reproduction import PAGE, current_page
from tests.experiment_runs import copy_small_pages, write_spec
from wres.core.errors import UsageError
from wres.core.files import bundled_folder
from wres.features.thesis.general import TAGS
from wres.learning.dataset.folders.pages import load_pages
from wres.workbench.experiment.commands import freeze_tables
from wres.workbench.experiment.data.frozen import read_manifest
from wres.workbench.experiment.data.inputs import load_inputs, with_pages
from wres.workbench.experiment.spec_files import load_spec

FROZEN = bundled_folder("datasets") / "thesis-tables"


def spec_of(folder, dataset, **keys):
    return load_spec(write_spec(folder, dataset=dataset, classifiers=["ZeroR"], **keys)).spec


def table_of(folder, **dataset):
    return load_inputs(spec_of(folder, {"pages": "pages", **dataset}), folder).columns[0].draws[0]


def test_every_tag_and_every_element_only_on_request(tmp_path):
    pages = [each.page for each in load_pages(copy_small_pages(tmp_path / "pages", 12))]
    plain, whole = table_of(tmp_path), table_of(tmp_path, allTags=True, allElements=True)
    assert plain.attributes[0].values == TAGS
    assert len(plain) == sum(page.shown.sum() for page in pages) < len(whole)
    named = [whole.attributes[0].values[int(tag)] for tag in whole.values[:, 0]]
    assert named == [tag for page in pages for tag in page.tags]
    assert set(named) - set(TAGS)


def test_a_test_set_gets_the_tags_of_the_dataset(tmp_path):
    copy_small_pages(tmp_path / "pages", 1)
    copy_small_pages(tmp_path / "others", 3, skip=1)
    validation = {"kind": "test-set", "test": {"pages": "others"}}
    spec = spec_of(tmp_path, {"pages": "pages", "allTags": True}, validation=validation)
    [[test]] = load_inputs(spec, tmp_path).columns[0].tests.values()
    assert test.attributes[0].values[int(test.values[:, 0].max())] == "other"


def test_frozen_tables_say_how_and_from_which_pages_they_were_made(tmp_path):
    copy_small_pages(tmp_path / "first", 2)
    grown = copy_small_pages(tmp_path / "pages", 3)
    keys = {"allTags": True, "allElements": True}
    spec_of(tmp_path, {"pages": "first", **keys})
    freeze_tables(str(tmp_path / "spec.json"), tmp_path / "frozen")
    manifest = read_manifest(tmp_path / "frozen")
    assert [table_of(tmp_path, pagesOf="frozen", **keys).digest] == manifest.dataset.table_hashes["thesis"]
    again = with_pages(spec_of(tmp_path, {"frozen": "frozen"}), tmp_path, grown).dataset
    assert (again.all_tags, again.all_elements, again.pages_of) == (True, True, None)
    (grown / f"{manifest.pages[0]}.wres").unlink()
    with pytest.raises(UsageError, match=f"lacks, such as {manifest.pages[0]}"):
        table_of(tmp_path, pagesOf="frozen")
    (tmp_path / "first").rename(tmp_path / "frozen/pages")
    assert [table_of(tmp_path, pagesOf="frozen", **keys).digest] == manifest.dataset.table_hashes["thesis"]


@pytest.mark.parametrize("key", ["allTags", "allElements"])
def test_the_keys_need_pages(tmp_path, key):
    with pytest.raises(UsageError, match=f"'{key}' needs 'pages'"):
        spec_of(tmp_path, {"arff": "a.arff", key: True})


@pytest.mark.slow
def test_the_manuals_spec_gives_the_frozen_tables_in_any_folder(tmp_path):
    [example] = re.findall(r"```json(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    spec = load_spec(json.loads(example)).spec
    frozen = json.loads((FROZEN / "2/manifest.json").read_text())["dataset"]
    assert load_inputs(spec, tmp_path).summary.table_hashes == frozen["tableHashes"]


def test_the_manual_shows_the_committed_reference():
    assert current_page() == PAGE.read_text(encoding="utf-8"), "run `python -m benchmarks.reproduction`"
