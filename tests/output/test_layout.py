import csv
import json
from dataclasses import replace
from datetime import datetime

import pytest
from openpyxl import load_workbook

from wres.collection.output.writers import write_extractions
from wres.core.errors import UsageError
from wres.extraction.results.extraction import Extraction, Failure, Item, Ranking, to_pandas
from wres.extraction.results.rows import Layout, RecipeColumn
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
        return list(csv.reader(path.read_text("utf-8-sig").splitlines())) if format == "csv" else path

    return written


def test_columns_are_chosen_ordered_and_renamed(write):
    assert write(
        columns=["Price=Cost, title:Name", "page,fetchedAt,field_page,weight_unit"], all_rankings=True
    ) == [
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


def listing(*items, source="shop", kind="list", **ranking):
    """Each item is its values in page order, by name."""

    def item(position, values):
        parts = {name: values[name] for name in ("title", "description", "url") if name in values}
        fields = {n: v if isinstance(v, Field) else Field(v, v) for n, v in values.items() if n not in parts}
        text = " ".join(parts.get(name) or fields[name].text for name in values if name != "url")
        return Item(position, "/html/body/ul/li", text, fields=fields, **parts)

    made = tuple(item(position, values) for position, values in enumerate(items, 1))
    return Extraction(source, rankings=(Ranking(None, kind, 1, "", made, **ranking),))


def lines(*extractions):
    return [each.as_json(for_table=True) for each in extractions]


def test_the_default_table_is_the_main_list_without_copies_or_empty_columns(write):
    header = ["source", "ranking", "position", "title", "price", "price_currency", "date", "page", "url"]
    assert write() == [header, ["shop", "1", "1", "Kettle", "5", "EUR", "2024-02-29", "7", KETTLE["url"]]]
    assert list(SHOP.to_pandas().columns) == header
    assert write(texts=True)[0][4:7] == ["price", "price_text", "price_currency"]
    shown = write("table").read_text()
    assert "€5" in shown and "Pan" not in shown and "1 more list" in shown


def test_the_other_lists_come_on_request_and_a_quantity_keeps_its_unit(write):
    header, _, pan = write(all_rankings=True)
    assert [dict(zip(header, pan, strict=True))[name] for name in ("ranking", "weight", "weight_unit")] == [
        "2",
        "2",
        "kg",
    ]
    assert list(SHOP.to_pandas(all_rankings=True)["title"]) == ["Kettle", "=Pan"]
    assert "=Pan" in write("table", all_rankings=True).read_text()


def test_the_orders_of_items_and_pages_are_merged(write):
    first = listing({"rank": "1", "title": "Up 1", "qty": "1"}, {"rank": "2", "title": "It", "year": "2017"})
    second = listing(
        {"badge": "New", "rank": "3", "title": "Her", "qty": "4", "description": "A film.", "year": "2013"}
    )
    expected = ["badge", "rank", "title", "qty", "description", "year"]
    assert write(lines=lines(first, second))[0][3:] == write(lines=lines(second, first))[0][3:] == expected


def test_the_majority_decides_between_two_orders(write):
    usual, odd = {"title": "Up", "a": "x", "b": "y"}, {"title": "It", "b": "y", "a": "x"}
    assert write(lines=lines(listing(odd, usual, usual)))[0][3:] == ["title", "a", "b"]


def test_a_columns_link_is_a_column_unless_it_is_a_copy(write):
    paper = {
        "title": "Minutes",
        "url": "https://a.test/1",
        "file": Field("PDF", "PDF", url="https://a.test/1.pdf"),
        "date": Field("May", "May", url="https://a.test/1"),
    }
    header, row = write(lines=lines(listing(paper)))
    assert (header[4:], row[5]) == (["file", "file_url", "date", "url"], "https://a.test/1.pdf")
    assert write(lines=lines(listing(paper)), columns=["date_url"])[1] == ["https://a.test/1"]


def test_items_without_any_value_show_their_text(write):
    bare = Extraction("bare", rankings=(Ranking(None, "list", 1, "", (Item(1, "", "Just words"),)),))
    assert [row[-1] for row in write(lines=lines(bare))] == ["text", "Just words"]


def test_a_recipes_columns_stay_on_every_day(write):
    kept = (RecipeColumn("title"), RecipeColumn("oldPrice", "price"), RecipeColumn("brand", "text"))
    item = {"title": "Pan", "url": "https://a.test/", "oldPrice": Field("€5", 5, "EUR"), "brand": "Acme"}
    days = listing(item), listing({"title": "Pan", "url": "https://a.test/"}), listing()
    expected = ["title", "oldPrice", "oldPrice_currency", "brand", "url"]
    for day in days:
        assert write(lines=lines(day), recipe_columns=kept)[0][3:] == expected
        assert list(replace(day, recipe_columns=kept).to_pandas().columns[3:]) == expected
        sheet = load_workbook(write("xlsx", lines(day), recipe_columns=kept)).active
        assert [cell.value for cell in sheet[1][2:]] == expected


BIRDS = listing(
    {"rank": Field("1", 1, label="no."), "title": "Swan", "price": Field("€5", 5, "EUR", label="Preis")},
    kind="table",
    labels={"title": "Vogel"},
)


def test_a_sheet_is_headed_by_the_pages_labels_and_remembers_the_names(write):
    sheet = load_workbook(write("xlsx", lines(BIRDS))).active
    assert next(sheet.values) == ("source", "position", "no.", "Vogel", "Preis", "Preis_currency")
    assert sheet.defined_names["wres.title"].attr_text.endswith("!$D$1")
    assert next(load_workbook(write("xlsx", lines(BIRDS), labels=False)).active.values)[2:4] == (
        "rank",
        "title",
    )
    by = listing({"title": "Up", "author": Field("Ann", "Ann", label="by")})
    assert next(load_workbook(write("xlsx", lines(by))).active.values)[-1] == "author"


def test_elsewhere_labels_head_columns_on_request(write):
    assert write(lines=lines(BIRDS))[0][3:] == ["rank", "title", "price", "price_currency"]
    assert write(lines=lines(BIRDS), labels=True)[0][3:] == ["no.", "Vogel", "Preis", "Preis_currency"]
    assert write(lines=lines(BIRDS), columns=["preis,price_text"], labels=True) == [
        ["Preis", "Preis_text"],
        ["5", "€5"],
    ]
    assert "Preis" in write("table", lines(BIRDS), labels=True).read_text()


def test_lists_share_a_sheet_only_if_they_share_their_columns(write):
    pan = {"title": "Pan", "price": "5", "brand": "Acme"}
    pages = (
        listing(pan),
        listing({"title": "Up", "year": "2009"}),
        listing(pan | {"oldPrice": "9"}),
        listing(pan),
    )
    shop, films = load_workbook(write("xlsx", lines(*pages))).worksheets
    assert (next(shop.values)[2:], shop.max_row) == (("title", "price", "brand", "oldPrice"), 4)
    assert (next(films.values)[2:], films.max_row) == (("title", "year"), 2)
    assert len(load_workbook(write("xlsx", all_rankings=True)).worksheets) == 2
    assert len(load_workbook(write("xlsx", lines(*pages), columns=["title,year"])).worksheets) == 1


def test_a_data_frame_has_the_chosen_columns_and_real_dates():
    frame = SHOP.to_pandas(["title", "date=Day", "fetchedAt"])
    assert list(frame.columns) == ["title", "Day", "fetchedAt"]
    assert frame["Day"].dt.day[0] == 29 and frame["fetchedAt"].dt.hour[0] == 9
    mixed = to_pandas([listing({"title": "2024-01-01", "date": "2024-01-01"}, {"date": "soon"})])
    assert (mixed["title"][0], list(mixed["date"])) == ("2024-01-01", ["2024-01-01", "soon"])
    assert list(SHOP.rankings[1].to_pandas("title").columns) == ["title"]


def test_a_result_is_short_in_a_console_and_an_escaped_table_in_a_notebook():
    large = listing(*[{"title": "<script>go()</script>", "price": "5"}] * 500, source="x" * 999)
    assert len(repr(large)) < 150 and "500 items" in repr(large) and "500 items" in repr(large.rankings[0])
    shown = large._repr_html_()
    assert shown.count("<tr>") == 21 and "<script>" not in shown and "<th>price</th>" in shown


def test_an_item_whose_page_failed_says_so_in_a_last_column(write):
    failed = replace(SHOP, rankings=(ranking("", PAN | {"error": Failure("timeout", "late")}),))
    assert [row[-1] for row in write(lines=[failed.as_json()])] == ["error", "late"]


def test_each_list_has_a_sheet_with_its_own_columns_dates_and_links(write):
    book = load_workbook(write("xlsx", [SHOP.as_json()] * 2, sheets=True))
    assert book.sheetnames == ["Kettles new used", "Shop", "Kettles new used (2)", "Shop (2)"]
    kettles, pans = book.worksheets[:2]
    assert [cell.value for cell in pans[1][4:]] == ["weight", "weight_unit", "url"] and pans["B2"].value == 2
    assert kettles.freeze_panes == pans.freeze_panes == "A2"
    assert kettles["G2"].is_date and kettles["G2"].value == datetime(2024, 2, 29)
    assert kettles["I2"].hyperlink.target == KETTLE["url"]
    assert pans["G2"].hyperlink is None and pans["D2"].data_type == "s"
    chosen = load_workbook(write("xlsx", sheets=True, columns=["fetchedAt,price"])).worksheets[1]
    assert list(chosen.values) == [("fetchedAt", "price"), (datetime(2026, 3, 1, 9, 30), None)]


def test_a_run_without_lists_is_still_a_workbook(write):
    assert len(load_workbook(write("xlsx", [Extraction("bare").as_json()], sheets=True)).worksheets) == 1
