import csv
import io
import json
import re
import tracemalloc
from pathlib import Path

import pytest
from openpyxl import load_workbook

from wres.collection.output.writers import write_extractions, write_records
from wres.core.destination import FORMATS, choose_format
from wres.core.errors import UsageError
from wres.extraction.results.extraction import Extraction, Failure, Item, Ranking, to_pandas
from wres.page.values.field import Field

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e\u2028]")
ODD_TEXTS = [
    "=1+1",
    "+SUM(A1)",
    "-2+3",
    "@SUM(A1)",
    " \t=1+1",
    "#N/A",
    "[bold red]x[/]",
    "[/unopened] :smile:",
    "\x1b[31mred\x07\x9b2J",
    "a\u2028b\x85c\u202e",
    'comma, "quote"\nline',
    "東京 Amélie",
]


def page(source, *items):
    return Extraction(
        source, "https://example.org/", "Page", (Ranking("Top", "list", 0.9, "/html/body", items),)
    )


def item(position, title, **fields):
    return Item(position, f"/html/body/p[{position}]", title, title, fields=fields)


SHOP = page("shop", item(1, "Kettle", price=Field("€ 1.299,00", 1299.0, "EUR")), item(2, "Pan"))
FILMS = page("films", item(1, "Arrival", year=Field("(2016)", 2016), source=Field("BFI", "BFI")))
GONE = Extraction("gone", error=Failure("not-found", "gone: no such file"))
ODD = page("odd", *(item(number, text) for number, text in enumerate(ODD_TEXTS, 1)))


@pytest.fixture
def write(tmp_path):
    def written(format, *pages):
        write_extractions((each.as_json() for each in pages), format, tmp_path / f"out.{format}")
        return tmp_path / f"out.{format}"

    return written


def csv_rows(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"))))


def test_json_lines_keep_the_contract(write):
    shop, gone = map(json.loads, write("jsonl", SHOP, GONE).read_text().splitlines())
    assert list(shop) == ["source", "url", "title", "fetchedAt", "rankings"]
    assert list(shop["rankings"][0]) == ["title", "type", "confidence", "xpath", "items"]
    assert shop["rankings"][0]["items"][0] == {
        **{"position": 1, "xpath": "/html/body/p[1]", "text": "Kettle", "title": "Kettle"},
        **{"description": None, "thumbnail": None, "url": None, "page": None},
        "fields": {"price": {"text": "€ 1.299,00", "value": 1299.0, "currency": "EUR"}},
    }
    assert gone == {"source": "gone", "error": {"kind": "not-found", "message": "gone: no such file"}}


@pytest.mark.parametrize("pages", [[], [SHOP], [SHOP, GONE, ODD]])
def test_json_is_an_array_of_the_same_lines(write, pages):
    lines = [json.loads(line) for line in write("jsonl", *pages).read_text().splitlines()]
    assert json.loads(write("json", *pages).read_text()) == lines == [each.as_json() for each in pages]


def test_csv_has_the_fields_of_all_pages(write):
    header, kettle, pan, arrival = csv_rows(write("csv", SHOP, GONE, FILMS))
    assert header == [
        "source",
        "ranking",
        "position",
        "title",
        "price",
        "price_currency",
        "year",
        "field_source",
    ]
    assert kettle == ["shop", "1", "1", "Kettle", "1299.0", "EUR", "", ""]
    assert pan[3:] == ["Pan", *[""] * 4]
    assert arrival[-2:] == ["2016", "BFI"]
    assert header == list(to_pandas([SHOP, FILMS]).columns)


def test_direction_marks_leave_no_trace(write):
    marked = page("p", item(1, "\u2068Kettle\u2069 \u202bקומקום\u202c"), item(2, "\u202a=1+1"))
    assert [row[3] for row in csv_rows(write("csv", marked))[1:]] == ["Kettle קומקום", "'=1+1"]
    assert load_workbook(write("xlsx", marked)).active["C2"].value == "Kettle קומקום"


def test_csv_holds_no_formula_and_keeps_numbers(write):
    titles = [row[3] for row in csv_rows(write("csv", ODD, page("p", item(1, "-5"))))[1:]]
    assert titles[:6] == ["'=1+1", "'+SUM(A1)", "'-2+3", "'@SUM(A1)", "' \t=1+1", "#N/A"]
    assert titles[-3:] == ['comma, "quote"\nline', "東京 Amélie", "-5"]


def test_xlsx_has_text_as_text_and_numbers_as_numbers(write):
    shop, odd = load_workbook(write("xlsx", SHOP, ODD)).worksheets
    assert (shop["D2"].value, shop["D2"].data_type) == (1299, "n")
    titles = odd["C"][1:]
    assert [cell.data_type for cell in titles] == ["s"] * len(ODD_TEXTS)
    assert [cell.value for cell in titles[:8]] == ODD_TEXTS[:8]


def test_rows_past_a_sheets_end_go_on_in_the_next(write, monkeypatch):
    monkeypatch.setattr("wres.collection.output.workbook.ROWS_IN_SHEET", 6)
    sheets = load_workbook(write("xlsx", ODD)).worksheets
    assert [[cell.value for cell in sheet["B"]][::5] for sheet in sheets] == [
        ["position", 5],
        ["position", 10],
        ["position"],
    ]


def test_columns_past_a_sheets_end_go_on_in_the_next(write, monkeypatch, caplog):
    monkeypatch.setattr("wres.collection.output.workbook.COLUMNS_IN_SHEET", 3)
    first, second = load_workbook(write("xlsx", SHOP)).worksheets
    assert first.max_column == 3 and "continue on the next sheet" in caplog.text
    assert list(second.values)[:2] == [("price", "price_currency"), (1299, "EUR")]


@pytest.mark.parametrize("text", ["=long " * 7000, "😀" * 17_000], ids=["letters", "pairs"])
def test_a_text_too_long_for_a_cell_is_kept_whole_and_noted(write, caplog, text):
    items, long_cells = load_workbook(
        write("xlsx", page("p", item(1, text), item(2, "x" * 32_767)))
    ).worksheets
    _, (sheet, row, column, *pieces) = long_cells.values
    assert (sheet, row, column, "".join(pieces)) == ("Top", 2, 3, text)
    assert items["C2"].value.endswith("(whole in the sheet Long cells)") and "Long cells" in caplog.text
    assert items["C3"].value == "x" * 32_767


def test_a_csv_file_is_for_excel_and_a_pipe_for_programs(write, capsys):
    write_extractions([SHOP.as_json()], "csv", None)
    plain = capsys.readouterr().out
    assert plain.startswith("source,") and "\r" not in plain
    write_extractions([SHOP.as_json()], "excel-csv", None)
    for_excel = "\ufeff" + plain.replace("\n", "\r\n")
    assert write("csv", SHOP).read_bytes().decode() == capsys.readouterr().out == for_excel


@pytest.mark.parametrize("format", ["table", "json", "jsonl", "csv"])
def test_no_control_character_reaches_a_terminal(format, capsys):
    heading = Ranking(ODD_TEXTS[8], "list", 1, "", ODD.items)
    write_extractions([Extraction("\x1b[2J\udce9", rankings=(heading,)).as_json()], format, None)
    printed = capsys.readouterr().out
    assert not CONTROL.search(printed)
    assert "[bold red]x[/]" in printed and "[/unopened] :smile:" in printed


def test_the_table_fits_its_width_and_names_what_it_leaves_out(write):
    fields = {f"field{number}": Field("x" * 30, "x") for number in range(12)}
    text = write("table", page("wide", item(1, "東" * 200, **fields)), Extraction("empty")).read_text()
    assert max(len(line) + line.count("東") for line in text.splitlines()) <= 160
    assert "No room for field7, " in text and "empty: no ranking found" in text


def test_other_records_have_a_row_each(tmp_path):
    records = [{"source": "a", "score": 0.5, "more": 1}, GONE.as_json()]
    write_records(iter(records), "csv", tmp_path / "out", ["source", "score"])
    assert (tmp_path / "out").read_text("utf-8-sig") == "source,score\na,0.5\n"


@pytest.mark.parametrize("format", FORMATS)
def test_an_interrupted_run_leaves_the_earlier_file(tmp_path, format):
    def lines():
        yield SHOP.as_json()
        raise KeyboardInterrupt

    (tmp_path / "out").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write_extractions(lines(), format, tmp_path / "out")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "earlier")]


@pytest.mark.parametrize("format", ["jsonl", "json", "csv", "xlsx"])
def test_memory_does_not_grow_with_the_pages(write, tmp_path, format):
    write(format, SHOP)
    tracemalloc.start()
    pages = (page("p", item(1, f"{number}" + "x" * 20_000)).as_json() for number in range(200))
    write_extractions(pages, format, tmp_path / "out")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


@pytest.mark.parametrize(
    ("asked", "name", "format"),
    [(None, "a.CSV", "csv"), (None, "a.ndjson", "jsonl"), ("JSON", "a.csv", "json"), (None, "-", "jsonl")],
)
def test_the_format_follows_the_suffix(asked, name, format):
    assert choose_format(asked, Path(name)) == format


@pytest.mark.parametrize(("asked", "name"), [("yaml", "a.csv"), (None, "page.html")])
def test_an_unknown_format_is_misuse(asked, name):
    with pytest.raises(UsageError, match="Choose --format from table, json"):
        choose_format(asked, Path(name))
