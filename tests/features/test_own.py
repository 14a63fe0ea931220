import sys

import numpy as np
import pytest

from tests.made_pages import list_snapshot, make_page
from wres.core.errors import UsageError
from wres.features.own import load_own_features
from wres.features.sets import BUNDLED, feature_set
from wres.learning.dataset.rows import cached_matrix

HEAD = "import numpy as np\nfrom wres.features import feature\n"


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("WRES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "path", [*sys.path])

    def load(body, head="", arguments=""):
        source = f'{HEAD}{head}\n@feature("my-family"{arguments})\ndef mine(page):\n    {body}\n'
        (tmp_path / "my-idea.py").write_text(source)
        return load_own_features("my-idea.py", tmp_path)

    return load


def page():
    return list_snapshot().page


def test_sets_compose(own):
    known, thesis = {"my-idea": own("return page.depth")}, feature_set("thesis").names
    assert feature_set("thesis+my-idea", known).names == (*thesis, "mine")
    assert feature_set("thesis+my-family", known).names == (*thesis, "mine")
    assert feature_set("my-idea + thesis - my-family", known).names == thesis
    assert set(thesis) - set(feature_set("thesis-structural-emphasis").names) == {
        "number_of_children",
        "emphasis",
    }


@pytest.mark.parametrize("name", BUNDLED)
def test_every_family_can_be_taken_away(name):
    for family in feature_set(name).families:
        assert family not in feature_set(f"{name}-{family}").families


def test_a_page_of_one_empty_element_has_every_feature():
    everything = feature_set("+".join(BUNDLED))
    assert everything.matrix(make_page([-1], [(0, 0, 0, 0)])).shape == (1, len(everything))


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("theses", "mean 'thesis'"),
        ("thesis-spacial", "mean 'spatial'"),
        ("thesis+", "Choose from"),
        ("", "Choose"),
    ],
)
def test_a_misspelt_set(expression, words):
    with pytest.raises(UsageError, match=words):
        feature_set(expression)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / 0", "raised ZeroDivisionError"),
        ("return page.depth[1:]", r"returned shape \(18,\), not one value for each of 19"),
        ("pass", r"returned shape \(\)"),
        ("return page.tags", "returned neither numbers nor words"),
        ("return np.full(len(page), np.inf)", "returned an infinite value"),
    ],
)
def test_a_faulty_feature_is_named_with_the_page(own, body, words):
    with pytest.raises(
        UsageError, match=rf"feature mine on page https://list.example/ {words}.*my-idea.py:4"
    ):
        own(body).matrix(page())


def test_nominal_values(own):
    listed = own("return page.tags", arguments=', values=["ul", "other"]')
    assert listed.matrix(page())[:5, 0].tolist() == [1, 1, 1, 0, 1]
    with pytest.raises(UsageError, match="returned 'a', which its `values` do not list"):
        own("return page.tags", arguments=', values=["ul"]').matrix(page())


@pytest.mark.parametrize(
    ("head", "words"),
    [("def (", "SyntaxError.*line 3"), ("import absent", r"No module named 'absent' \(line 3")],
)
def test_a_file_that_cannot_be_loaded(own, head, words):
    with pytest.raises(UsageError, match=f"my-idea.py cannot be loaded: .*{words}"):
        own("pass", head)


def test_an_entry_point(tmp_path, monkeypatch):
    (tmp_path / "river_features.py").write_text(
        f'{HEAD}@feature("a")\ndef depth(page):\n    return page.depth'
    )
    (info := tmp_path / "rivers-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: rivers\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[wres.features]\nrivers = river_features\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert load_own_features("rivers").matrix(page())[:6, 0].tolist() == [0, 1, 1, 1, 2, 3]
    with pytest.raises(UsageError, match="Installed: rivers"):
        load_own_features("lakes")


def test_columns_are_cached_by_page_and_source(own, tmp_path):
    calls = tmp_path / "calls"
    counted = f"with open({str(calls)!r}, 'a') as log: log.write('x')\n    return page.depth"
    first = cached_matrix(page(), own(counted))
    assert np.array_equal(cached_matrix(page(), own(counted)), first)
    assert calls.read_text() == "x"
    cached_matrix(list_snapshot(items=6).page, own(counted))
    assert np.array_equal(cached_matrix(page(), own(f"{counted} * 2")), 2 * first)
    assert calls.read_text() == "xxx"


def test_an_edit_to_a_module_beside_the_file_counts(own, tmp_path):
    for factor in (2, 30):
        (tmp_path / "river_factor.py").write_text(f"FACTOR = {factor}")
        features = own("return page.depth * FACTOR", "from river_factor import FACTOR")
        assert cached_matrix(page(), features)[1, 0] == factor


READS_A_FILE = "return page.depth * int(open(__file__.replace('my-idea.py', 'words/factor.txt')).read())"


@pytest.mark.parametrize("declared", ["'words/factor.txt'", "['words']"])
def test_an_edit_to_a_declared_file_counts(own, tmp_path, declared):
    (tmp_path / "words").mkdir()
    for factor in (2, 3):
        (tmp_path / "words/factor.txt").write_text(str(factor))
        assert cached_matrix(page(), own(READS_A_FILE, arguments=f", files={declared}"))[1, 0] == factor


def test_a_declared_file_that_is_missing(own, tmp_path):
    with pytest.raises(UsageError, match=f"mine declares {tmp_path / 'words.txt'}, which does not exist"):
        own("pass", arguments=", files=['words.txt']")


def test_a_broken_cache_costs_only_time(own, tmp_path):
    features = feature_set("thesis").plus(own("return page.depth"))
    cached_matrix(page(), features)
    files = list((tmp_path / "cache").rglob("*.npz"))
    for file in files:
        file.write_bytes(file.read_bytes()[:100])
    assert len(files) == 2
    assert np.array_equal(cached_matrix(page(), features), features.matrix(page()))
