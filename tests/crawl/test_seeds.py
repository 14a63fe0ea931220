import gzip
from pathlib import Path

import openpyxl
import pytest

from wres.core.errors import UsageError
from wres.loading.net.addresses import page_key, web_address
from wres.loading.sources.seeds import addresses_for, listed_sources, read_seeds

A, B = "https://a.example/top?ids=1,2#/films", "http://b.example:81/"

SITES = ["acme.test", "https://b.test/top?a=1", "www.c.test"]
TABLE = [
    ["Register of firms"],
    [],
    ["#", "Name", "E-mail", "Website"],
    ["1", "Acme B.V.", "info@acme.test", "acme.test"],
    ["2", "Bol.com", "", " https://b.test/top?a=1 "],
    ["", "", "", ""],
    ["3", "Café Nul", "nul@nul.test", "n/a"],
    ["4", "Zee.nl", "", "www.c.test"],
]


def texts(tmp_path, content, name="seeds.csv", column=None):
    (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [seed.text for seed in read_seeds(path, column)]


@pytest.mark.parametrize("separator", ",;\t|^")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_table_with_any_separator_and_encoding(tmp_path, separator, encoding):
    assert texts(tmp_path, "\r\n".join(map(separator.join, TABLE)).encode(encoding)) == SITES


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("s.txt", "# see old.test\n\nacme.test\r  b.test/x  \n#gone.test\n", ["acme.test", "b.test/x"]),
        ("s.txt", "https://a.test/x,y\nhttps://b.test/\n", ["https://a.test/x,y", "https://b.test/"]),
        ("s.txt", "https://a.test/x,y\n", ["https://a.test/x,y"]),
        ("s.txt", "a.test  # ours\nb.test\n", ["a.test", "b.test"]),
        ("s.csv", "https://a.test/,Acme\nhttps://b.test/,Bee\n", ["https://a.test/", "https://b.test/"]),
        ("s.csv", 'url\n"https://a.test/x,y"\n', ["https://a.test/x,y"]),
        ("s.csv", "sep=;\nname;url\nA, B;a.test\n", ["a.test"]),
        ("s.csv", "name,url\nA,a.test\nname,url\nB,b.test\n", ["a.test", "b.test"]),
        ("s.csv", "name,url\n#Hash Ltd,hash.test\n# Gone,gone.test\n#a remark\n", ["hash.test"]),
        ("s.txt", "#see old.test\na.test\n", ["a.test"]),
        ("s.csv.gz", gzip.compress(b"a.test\n"), ["a.test"]),
        ("s.csv", "1,a.test\n2,b.test\n", ["a.test", "b.test"]),
    ],
)
def test_lists_as_people_type_them(tmp_path, name, content, expected):
    assert texts(tmp_path, content, name) == expected


def test_a_seeds_text_has_no_password(tmp_path):
    seeds = "https://ann:hunter2@a.test/\nann:hunter2@b.test\nc.test\n"
    assert texts(tmp_path, seeds, "s.txt") == ["https://a.test/", "ann:…@b.test", "c.test"]


def test_a_workbook_with_hyperlinks_and_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes only"])
    sheet = book.create_sheet()
    for row in [*TABLE, [5, "Dee", None, "Visit"]]:
        sheet.append(row)
    sheet.cell(sheet.max_row, 4).hyperlink = "https://d.test/"
    book.save(tmp_path / "seeds.xlsx")
    assert [seed.text for seed in read_seeds(tmp_path / "seeds.xlsx")] == [*SITES, "https://d.test/"]


def test_two_columns_of_addresses_need_a_choice(tmp_path):
    content = "old,new\na.test,b.test\n"
    with pytest.raises(UsageError, match="'old' and 'new' both hold addresses"):
        texts(tmp_path, content)
    assert texts(tmp_path, content, column="NEW") == texts(tmp_path, content, column="2") == ["b.test"]


@pytest.mark.parametrize("content", [b"", b"name\nAcme\n", b"PK\x03\x04broken", b"\xd0\xcf\x11\xe0\0\0"])
def test_a_file_without_addresses_is_refused(tmp_path, content):
    with pytest.raises(UsageError, match=r"seeds\.csv"):
        texts(tmp_path, content)


def test_an_unclosed_quote_is_refused_before_the_first_seed(tmp_path):
    with pytest.raises(UsageError, match="a quote in line 3 is never closed"):
        texts(tmp_path, 'name,url\nA,a.test\n"B,b.test\nC,c.test\n')


def test_a_cell_that_is_no_address_is_kept_for_an_error_line(tmp_path):
    (path := tmp_path / "seeds.txt").write_text("a.test\nask Piet\nfile:///tmp/a.html\n")
    assert [(seed.text, seed.urls) for seed in read_seeds(path)][1:] == [
        ("ask Piet", ()),
        ("file:///tmp/a.html", ()),
    ]


def test_the_spellings_of_a_bare_domain():
    assert addresses_for("Bücher.test") == tuple(
        f"{scheme}://{www}xn--bcher-kva.test/" for www in ("", "www.") for scheme in ("https", "http")
    )
    assert addresses_for("localhost:81/a") == ("https://localhost:81/a", "http://localhost:81/a")


def test_spellings_of_one_page_share_a_key():
    spellings = ["HTTP://A.test:80", "https://www.a.test/#top", "http://u:p@a.test./index.html?utm_source=x"]
    assert {page_key(web_address(url)) for url in spellings} == {"a.test"}
    assert page_key("http://a.test/?page=2") != page_key("http://a.test/?page=3")


@pytest.mark.parametrize(
    "text", ["file:///a", "javascript:1", "http://", "http://a.test:x", "http://[a", "http://a b"]
)
def test_what_is_no_web_address(text):
    assert web_address(text) is None


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("urls.txt", f"# Shops\r\n{A}\r\n\r\n  {B} \r\n{A}".encode("utf-16"), [A, B, A]),
        ("urls", f"\ufeff# Shops\n{A}\nexample.org/top.html".encode(), [A, "https://example.org/top.html"]),
        ("shops.csv", f"My shops\nName;Link\nOne;{A}\nTwo;{B}".encode(), [A, B]),
        (
            "saved.txt",
            b"one.html\npages/two.mhtml\nno address",
            ["one.html", "pages/two.mhtml", "no address"],
        ),
        (
            "files.txt",
            b"page.json\nMORE.TXT\nshops.csv.gz\nexample.org/top.json",
            ["page.json", "MORE.TXT", "shops.csv.gz", "https://example.org/top.json"],
        ),
        ("short.txt", b"a.shtm\nb.xhtm\nc.mhtm", ["a.shtm", "b.xhtm", "c.mhtm"]),
        ("page.txt", f"<p>{A}</p>".encode(), None),
        ("page.html", f"{A}\n<ul></ul>".encode(), None),
    ],
)
def test_a_list_as_the_source_of_any_command(name, content, expected):
    assert listed_sources(content, Path(name)) == expected
