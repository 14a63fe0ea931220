import json

import numpy as np
import pytest
from PIL import Image

from tests.made_pages import list_snapshot
from tests.objects.whole_pages import PLANS, PRICING
from wres.extraction.clustering.description import describe
from wres.extraction.clustering.distances import Weights, distances, weighted_levenshtein
from wres.extraction.clustering.measures import measure
from wres.extraction.clustering.methods import (
    METHODS,
    cleaned_elements,
    cluster_page,
    filtered_elements,
    jenks_classes,
)
from wres.page.snapshot import write_snapshot


def test_the_eight_paths_of_figure_28_give_its_five(render):
    page = render(
        "<div><div><img width=9 height=9><p>Text <a href=#>link</a></p><span><button>A</button><button>B</button></span></div></div><script></script><br>"
    )
    assert len(filtered_elements(page)) == 8
    assert page.tags[cleaned_elements(page)].tolist() == ["img", "p", "a", "button", "button"]


# For /html/body/ul/li[1]/a, whose parent is /html/body/ul/li[1] and whose sibling ends in /span.
@pytest.mark.parametrize(
    ("name", "expected"), [("d1", 16), ("d2", 2), ("d3", 3), ("d4", 0), ("d5", 5), ("d6", 2)]
)
def test_distances(name, expected):
    assert distances(list_snapshot().page, np.array([5]), name).tolist() == [expected]


def test_a_digit_costs_double_unless_the_user_says_otherwise():
    assert weighted_levenshtein("/ul", "/ul/li[12]", Weights()) == 9
    assert weighted_levenshtein("/ul", "/ul/li[12]", Weights(digit=1)) == 7
    assert weighted_levenshtein("/ul", "/ul/li[12]", Weights(digit=1, insert=3)) == 21


def test_jenks_breaks_fall_in_the_gaps():
    assert jenks_classes(np.array([1.0, 2, 20, 21, 3, 50]), 3).tolist() == [0, 0, 1, 1, 0, 2]


def test_measures_worked_out_on_paper():
    classes = ["title", "title", "title", "price", "other", "other", "other"]
    found = measure([[0, 1, 4], [2, 3], [5, 6]], classes)
    assert (found.purity, found.percentage_purity) == (3 / 5, 40)
    assert (found.precision, found.recall, found.f1) == (1 / 4, 1 / 3, 2 / 7)
    singletons = measure([[element] for element in range(7)], classes)
    assert (singletons.purity, singletons.f1) == (1, 0)


@pytest.fixture(scope="module")
def pricing(render):
    return render(PRICING)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_places_each_cleaned_element_once(pricing, method):
    clusters = cluster_page(pricing, method).clusters
    assert sorted(element for each in clusters for element in each) == cleaned_elements(pricing).tolist()


def test_the_default_groups_attributes_into_objects_and_collections(pricing):
    clustering = cluster_page(pricing)
    assert list(PLANS) in [[pricing.text[element] for element in each] for each in clustering.clusters]
    collections = describe(pricing, clustering)["collections"]
    [plans] = [
        each
        for each in collections
        if [a["text"] for a in each["objects"][0]["attributes"][:1]] == ["Seedling"]
    ]
    features = [collections[each["collections"][0]] for each in plans["objects"]]
    assert [len(each["objects"]) for each in features] == [3, 4, 5]


def test_the_command_writes_clusters_and_an_overlay(wres, tmp_path):
    write_snapshot(list_snapshot(), tmp_path / "a.wres")
    status, out, _ = wres(
        "cluster",
        tmp_path / "a.wres",
        "--method",
        "D6",
        "--weight",
        "digit=3",
        "--overlay",
        tmp_path / "a.png",
    )
    assert status == 0
    assert [each["size"] for each in json.loads(out)["clusters"]] == [6, 5]
    colours = {colour for _, colour in Image.open(tmp_path / "a.png").getcolors(1 << 24)}
    assert (203, 11, 11) in colours


@pytest.mark.parametrize(
    "flags", [["--method", "d9"], ["--weight", "digit=2"], ["--method", "d6", "--weight", "size=2"]]
)
def test_misuse_is_one_line(wres, flags):
    status, _, errors = wres("cluster", "a.html", *flags)
    assert (status, errors.count("\n")) == (2, 1)
