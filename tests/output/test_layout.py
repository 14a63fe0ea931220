import csv
import json
from dataclasses import replace
from datetime import datetime

import pytest
from openpyxl import load_workbook

from wres.collection.output.writers import write_extractions
from wres.core.errors import UsageError
from wres.extraction.results.extraction import Extraction, Failure, Item, Ranking
from wres.extraction.results.rows import Layout
from wres.page.values.field import Field


def ranking(title, *items):
    return Ranking(title, "list", 1, "", tuple(Item(n, "", "", **each) for n, each in enumerate(items, 1)))


KETTLE = {
    "title": "Kettle",
    "url": "https://shop.test/kettle",
    "page": "https://shop.test/?p=2",
    "fields": {
        "price": Field("€5", 5, "EUR"),
        "date": Field("29.2.24", "2024-02-29"),
        "page": Field("p. 7", 7),
    },
}
PAN = {"title": "=Pan", "url": "javascript:go()", "fields": {"weight": Field("2 kg", 2, unit="kg")}}
SHOP = Extraction(
    "shop",
    title="Shop",
    rankings=(ranking("Kettles: new/used?", KETTLE), ranking(None, PAN)),
    fetched_at="2026-03-01T10:30:00+01:00",
)


@pytest.fixture
def write(tmp_path):
    def written(format="csv", lines=None, **layout):
        write_extractions(
            lines or [SHOP.as_json()], format, path := tmp_path / f"out.{format}", Layout(**layout)
        )
        return list(csv.reader(path.read_text("utf-8").splitlines())) if format == "csv" else path

    return written


def test_columns_are_chosen_ordered_and_renamed(write):
    assert write(columns=["Price=Cost, title:Name", "page,fetchedAt,field_page,weight_unit"]) == [
        ["Cost", "Name", "page", "fetchedAt", "field_page", "weight_unit"],
        ["5", "Kettle", "https://shop.test/?p=2", SHOP.fetched_at, "7", ""],
        ["", "'=Pan", "", SHOP.fetched_at, "", "kg"],
    ]
    assert json.loads(write("json", columns=["title,price=Cost"]).read_text())[0] == {
        "title": "Kettle",
        "Cost": 5,
    }


def test_an_entity_that_no_item_has_is_an_empty_column(write, caplog):
    assert write(columns=["title,oldPrice"])[:2] == [["title", "oldPrice"], ["Kettle", ""]]
    assert "no item has 'oldPrice'" in caplog.text


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"columns": ["titel"]}, "Did you mean 'title'"),
        ({"columns": ["title,price=title"]}, "'title' twice"),
        ({"columns": [","]}, "names no column"),
        ({"sheets": True}, "-o FILE.xlsx"),
    ],
)
def test_a_layout_that_cannot_be_is_refused(write, tmp_path, layout, message):
    with pytest.raises(UsageError, match=message):
        write(**layout)
    assert not list(tmp_path.iterdir())


def test_the_text_twins_can_be_dropped_and_labels_head_columns(write):
    line = SHOP.as_json()
    for name, field in line["rankings"][0]["items"][0]["fields"].items():
        field["label"] = "Preis" if name == "price" else "Stand"
    assert write(lines=[line], texts=False)[0][7:] == ["date", "page", "price", "price_currency", "weight"]
    assert write(lines=[line], texts=False, labels=True)[0][7:] == [
        "Stand",
        "page",
        "Preis",
        "Preis_currency",
        "weight",
    ]
    assert write(lines=[line], columns=["preis,price_text"], labels=True)[:2] == [
        ["Preis", "Preis_text"],
        ["5", "€5"],
    ]
    assert "Preis" in write("table", [line], labels=True).read_text()


def test_an_item_whose_page_failed_says_so_in_a_last_column(write):
    failed = replace(SHOP, rankings=(ranking("", PAN | {"error": Failure("timeout", "late")}),))
    assert [row[-1] for row in write(lines=[failed.as_json()])] == ["error", "late"]


def test_each_list_has_a_sheet_with_its_own_columns_dates_and_links(write):
    book = load_workbook(write("xlsx", [SHOP.as_json()] * 2, sheets=True, texts=False))
    assert book.sheetnames == ["Kettles new used", "Shop", "Kettles new used (2)", "Shop (2)"]
    kettles, pans = book.worksheets[:2]
    assert [cell.value for cell in pans[1][7:]] == ["weight"] and pans["B2"].value == 2
    assert kettles.freeze_panes == pans.freeze_panes == "A2"
    assert kettles["H2"].is_date and kettles["H2"].value == datetime(2024, 2, 29)
    assert kettles["G2"].hyperlink.target == KETTLE["url"]
    assert pans["G2"].hyperlink is None and pans["D2"].data_type == "s"
    chosen = load_workbook(write("xlsx", sheets=True, columns=["fetchedAt,price"])).worksheets[1]
    assert list(chosen.values) == [("fetchedAt", "price"), (datetime(2026, 3, 1, 9, 30), None)]


def test_a_run_without_lists_is_still_a_workbook(write):
    assert len(load_workbook(write("xlsx", [Extraction("bare").as_json()], sheets=True)).worksheets) == 1
