"""What a labelled page teaches, and what a masked one stores of that."""

from dataclasses import replace

import numpy as np
import pytest

from wres.core.errors import InputError
from wres.core.files import bundled_folder
from wres.extraction.ranking.survey import Survey
from wres.extraction.roles import examples
from wres.extraction.roles.examples import PROBE, fingerprint, labelled_columns, with_columns
from wres.extraction.roles.features import ROLES
from wres.page.masking import mask_snapshot
from wres.page.snapshot import read_snapshot, write_snapshot


@pytest.fixture
def masked(tmp_path):
    write_snapshot(mask_snapshot(with_columns(read_snapshot(PROBE))), tmp_path / "masked.wres")
    return read_snapshot(tmp_path / "masked.wres")


def test_a_masked_page_teaches_what_its_original_does(masked):
    stored, computed = labelled_columns(masked), labelled_columns(read_snapshot(PROBE))
    assert {ROLES[at] for at in stored.labels if at >= 0} == {
        "noise",
        "title",
        "description",
        "thumbnail",
        "price",
    }
    assert stored.labels.tolist() == computed.labels.tolist()
    assert np.allclose(stored.features.evidence, computed.features.evidence, atol=1e-3)
    for name, values in computed.features.numbers.items():
        assert np.allclose(stored.features.numbers[name], values, atol=1e-3), name


def test_masking_keeps_common_class_names_and_no_text(masked):
    assert any("own:product" in words for words in Survey(masked.page).words)
    assert not any(
        word in f"{masked.columns} {masked.page.text.string}".lower()
        for word in ("kettle", "teapot", "costa")
    )


@pytest.mark.parametrize("change", [{"new": 1}, {"coverage": 7}], ids=["a new feature", "a new meaning"])
def test_stored_features_of_other_code_are_refused(masked, monkeypatch, change):
    def changed(*arguments, compute=examples.column_features):
        found = compute(*arguments)
        return replace(
            found, numbers=found.numbers | {name: np.full(len(found), n) for name, n in change.items()}
        )

    monkeypatch.setattr(examples, "column_features", changed)
    monkeypatch.setattr(examples, "fingerprint", fingerprint.__wrapped__)
    with pytest.raises(InputError, match=r"computed by other code.*wres dataset build"):
        labelled_columns(masked)


@pytest.mark.parametrize("folder", ["rankings", "rankings-2"])
def test_the_bundled_pages_have_todays_features(folder):
    pages = list(map(read_snapshot, sorted((bundled_folder("datasets") / folder).glob("*.wres"))[::20]))
    assert all(page.masked for page in pages)
    assert {page.columns["fingerprint"] for page in pages if page.labels.ranking} == {fingerprint()}
