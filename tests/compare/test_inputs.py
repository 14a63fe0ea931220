import gzip
import io
import json
import zipfile

import openpyxl
import pytest

from wres.collection.compare.aliases import Aliases
from wres.collection.compare.lists import Entry, RankedList
from wres.collection.compare.merging import merge
from wres.collection.compare.sources import listings
from wres.collection.output.writers import write_extractions
from wres.core.errors import InputError
from wres.extraction.results.extraction import Extraction, Item, Ranking


def ranked(*lists):
    return [
        RankedList(f"s{number}", tuple(Entry(place, title) for place, title in enumerate(titles, 1)))
        for number, titles in enumerate(lists, 1)
    ]


def read(path):
    return [each.lists[0] for each in listings([path], None, Aliases(), None)]


@pytest.mark.parametrize("format", ["json", "jsonl", "csv", "excel-csv", "xlsx"])
def test_every_format_of_extract_is_read_back(tmp_path, format):
    def ranking(titles):
        return Ranking(
            None, "list", 1, "", tuple(Item(n, "", title, title) for n, title in enumerate(titles, 1))
        )

    lists = [["=Equals", 'Amélie; or, "Love"'], ["1917", "東京"]]
    pages = [Extraction(f"s{n}", rankings=(ranking(each), ranking("xy"))) for n, each in enumerate(lists, 1)]
    write_extractions([page.as_json() for page in pages], format, tmp_path / "out")
    assert read(tmp_path / "out") == ranked(*lists)


@pytest.mark.parametrize(
    "content",
    [
        "title\nAmélie\nI, Robot\n".encode(),
        '\ufeffRank,Name\r\n1.,Amélie\r\n\r\n#2,"I, Robot"\r\n'.encode(),
        "My films\n\nPosition;Title\n1;Amélie\n2;I, Robot\n".encode("cp1252"),
        "position\ttitle\n1.0\tAmélie\n2nd\tI, Robot\n".encode("utf-16"),
        gzip.compress('title , position\n Amélie , 1\n "I, Robot", 2'.encode()),
    ],
)
def test_a_users_own_list_is_read_as_spreadsheets_save_it(tmp_path, content):
    (tmp_path / "own.csv").write_bytes(content)
    assert read(tmp_path / "own.csv")[0].entries == (Entry(1, "Amélie"), Entry(2, "I, Robot"))


def test_a_countdown_is_merged_by_its_ranks(tmp_path):
    items = [
        {"position": 4 - rank, "title": "pqr"[rank - 1], "fields": {"rank": {"value": rank}}}
        for rank in (3, 2, 1)
    ]
    (tmp_path / "a.json").write_text(json.dumps({"rankings": [{"items": items}]}))
    assert [item.title for item in merge(tmp_path / "a.json")] == list("pqr")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no column is named `title`"),
        (b"position,title\nfirst,Up", "row 2 has the position 'first'"),
        (b'{"rankings": [],}', "line 1, column 1"),
        (b'{"nodeType": 1}', "not a page with rankings"),
        (json.dumps({"rankings": [{"items": [3]}]}).encode(), "not a page with rankings"),
        (b'{"source": "a", "rankings": []}', "a: no ranking was found"),
        (b'position,title\n1,"Heat\n2,Up\n3,Big', "a quote in line 2 is never closed"),
        (b'position,title\n1,"Heat\n2,"Up"\n3,Big', "a quote in line 2 is never closed"),
        (b'title\nUp\n"Heat\nBig', "a quote in line 3 is never closed"),
        (b"position,title\n1,Up\n2,I, Robot", "line 3 has more cells than the header"),
        (b"\xd0\xcf\x11\xe0", "old xls workbook"),
        (b"PK\x03\x04cut", "not a whole xlsx"),
    ],
)
def test_what_cannot_be_merged_is_named(tmp_path, content, message):
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        merge(tmp_path / "bad.csv")


def titles(path):
    return [[(entry.position, entry.title) for entry in ballot.entries] for ballot in read(path)]


@pytest.mark.parametrize(
    "text",
    [
        "Ranking,Title\n1,Łódź\n2,Warszawa\n",
        "Title,Ranking\nŁódź,A+\nWarszawa,B\n",
        "Position,Title,Source,Ranking\n1,Łódź,Guide,7\n2,Warszawa,Friend,9\n",
        "Title:,Best towns\nposition,title\n1,Łódź\n2,Warszawa\n",
        "Title:,Best towns\nPosition;Title\n1;Łódź\n2;Warszawa\n",
        "Title,Best towns\n\ntitle\nŁódź\nWarszawa\n",
        "Name,Jo\nTitle,Province\nŁódź,x\nWarszawa,y\n",
        'title,notes\nŁódź,"two\nlines"\ntitle,notes\nWarszawa,12" wide,,\n',
        "sep=;\nRank:;Title:\n1;Łódź\n2;Warszawa\n",
    ],
)
def test_a_users_own_words_are_not_taken_for_ours(tmp_path, text):
    (tmp_path / "own.csv").write_text(text, "utf-8")
    assert titles(tmp_path / "own.csv") == [[(1, "Łódź"), (2, "Warszawa")]]


def test_the_list_is_found_behind_hidden_and_other_sheets_whatever_size_it_states(tmp_path):
    book = openpyxl.Workbook()
    book.active.sheet_state = "hidden"
    sheets = [
        [["title"], ["Old"]],
        [["Title:", "Best"], ["By:", "Jo"]],
        [["Rank", "Title"], [1, "Up"], [2, 1917]],
    ]
    for sheet, rows in zip([book.active, book.create_sheet(), book.create_sheet()], sheets, strict=True):
        for row in rows:
            sheet.append(row)
    book.active = 2
    book.save(whole := io.BytesIO())
    with zipfile.ZipFile(whole) as saved, zipfile.ZipFile(tmp_path / "own.xlsx", "w") as stale:
        for name in saved.namelist():
            stale.writestr(name, saved.read(name).replace(b'ref="A1:B3"', b'ref="A1:B2"'))
    assert titles(tmp_path / "own.xlsx") == [[(1, "Up"), (2, "1917")]]


def test_a_zipped_list_is_held_to_the_size_limit(tmp_path):
    (tmp_path / "big.csv.gz").write_bytes(gzip.compress(b"title\n" * 2**20) * 43)
    with pytest.raises(InputError, match="which is the limit"):
        merge(tmp_path / "big.csv.gz")
