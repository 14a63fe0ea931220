"""Small pages, each beside its right titles and columns. A column must come out as one field, of any name."""

import json
from pathlib import Path

import pytest

import wres

FOLDER = Path(__file__).parent


@pytest.fixture
def extracted(browser):
    return lambda name: wres.extract(browser.render((FOLDER / f"{name}.html").as_uri()).page)


def agrees(field, wanted):
    """A list has the values that are all right. None is no value."""
    return (field.value if field else None) in (wanted if isinstance(wanted, list) else [wanted])


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))
def test_case(extracted, name):
    case, items = json.loads((FOLDER / f"{name}.json").read_bytes()), extracted(name).items
    assert [item.title for item in items] == case["titles"]
    if "descriptions" in case:
        assert [item.description for item in items] == case["descriptions"]
    names = {name for item in items for name in item.fields}
    for column in case.get("columns", []):
        pairs = list(zip(items, column, strict=True))
        assert any(all(agrees(item.fields.get(name), wanted) for item, wanted in pairs) for name in names), (
            column
        )


def test_lists_between_the_items_of_another_are_found(extracted):
    titles = [item.title for ranking in extracted("fifteen").rankings for item in ranking.items]
    assert len(set(titles)) == len(titles) == 120


@pytest.mark.parametrize("name", ["carousel-clones", "date-above-items"])
def test_copies_and_headings_of_items_are_no_further_list(extracted, name):
    assert len(extracted(name).rankings) == 1
