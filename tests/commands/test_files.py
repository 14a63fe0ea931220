"""Files as people have them give the rows of a clean one."""

import gzip
import io
import zlib
from email.message import EmailMessage

import brotli
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

import wres as api
from tests.commands.running import lines_of, run_wres, titles_in
from tests.film_pages import document, film, films, png, titles

pytestmark = pytest.mark.slow

try:
    from compression import zstd
except ImportError:
    from backports import zstd

NAMES = titles(8)
PAGE = document(films(NAMES))
IN_SCRIPT = {
    "shift_jis": [
        "七人の侍の物語",
        "東京物語と家族",
        "羅生門の雨の日",
        "雨月物語の夜",
        "生きるということ",
        "天国と地獄の間",
    ],
    "gbk": [
        "霸王别姬的故事",
        "活着就是希望",
        "大红灯笼高高挂",
        "阳光灿烂的日子",
        "卧虎藏龙传奇",
        "花样年华之后",
    ],
    "windows-1252": [
        "Amélie à Paris",
        "Das Boot für alle",
        "La vita è bella",
        "L’été meurtrier",
        "Niño perdido",
        "Über uns der Himmel",
    ],
    "windows-1250": [
        "Příliš žluťoučký kůň",
        "Ostře sledované vlaky",
        "Hoří, má panenko",
        "Vesničko má středisková",
        "Obecná škola za řekou",
        "Postřižiny a slavnosti sněženek",
    ],
    "utf-16": [
        "Amélie à Paris",
        "七人の侍の物語",
        "Иди и смотри",
        "Das Boot für alle",
        "La vita è bella",
        "Niño perdido",
    ],
}


def _titles(paths):
    return [each.error or [item.title for item in each.rankings[0].items] for each in api.extract_many(paths)]


def test_any_encoding_declared_or_not(tmp_path):
    paths, expected = [], []
    for encoding, names in IN_SCRIPT.items():
        for head in (f'<meta charset="{encoding}">', ""):
            paths.append(tmp_path / f"{len(paths)}.html")
            paths[-1].write_bytes(document(films(names), head=head).encode(encoding))
            expected.append(names)
    assert _titles(paths) == expected


def test_a_file_saved_anew_reads_whatever_it_declares(tmp_path):
    names, far = IN_SCRIPT["windows-1252"], f"<!--{'x' * 200_000}-->"
    ways = [
        ("utf-8", ""),
        ("utf-8", far),
        ("utf-8", '<meta charset="iso-8859-1">'),
        ("utf-16-le", '<meta charset="utf-8">'),
        ("utf-32", ""),
        ("cp1252", '<meta charset="utf-8">'),
        ("cp1252", far),
    ]
    for number, (encoding, head) in enumerate(ways):
        (tmp_path / f"{number}.html").write_bytes(document(films(names), head=head).encode(encoding))
    (tmp_path / "damaged.html").write_bytes(document(films(names * 2)).encode() + b"\xc3")
    archive = EmailMessage()
    archive.add_related(document(films(IN_SCRIPT["windows-1250"])), subtype="html", charset="iso-8859-2")
    (tmp_path / "part.mht").write_bytes(archive.as_bytes())
    assert _titles(tmp_path) == [*[names] * len(ways), names * 2, IN_SCRIPT["windows-1250"]]


def test_a_long_file_in_a_code_page_needs_no_declaration(tmp_path):
    names = IN_SCRIPT["shift_jis"]
    (tmp_path / "a.html").write_bytes(
        document(films(names), head=f"<!--{'x' * 200_000}-->").encode("shift_jis")
    )
    assert _titles(tmp_path) == [names]


def test_any_name_and_wrapping(tmp_path):
    archive = EmailMessage()
    archive.add_related(PAGE, subtype="html", headers=["Content-Location: https://films.example/top"])
    files = {
        "top 10 #1 100% é.html": PAGE.encode(),
        "TOP.HTM": b"\xef\xbb\xbf" + PAGE.replace("><", ">\r\n<").encode(),
        "top.html.gz": gzip.compress(PAGE.encode()),
        "top.mht": archive.as_bytes(),
        "top.mhtml.gz": gzip.compress(archive.as_bytes()),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert _titles(tmp_path) == [NAMES] * len(files)


def test_a_complete_page_gets_its_parts_and_counts_once(tmp_path):
    (tmp_path / "Top_files").mkdir()
    (tmp_path / "Top_files/look.css").write_text(".film:nth-child(n+7) { display: none }")
    (tmp_path / "Top_files/advert.html").write_text("<p>Buy")
    (tmp_path / "Top_files/poster.png").write_bytes(png())
    rows = "".join(film(name, '<img src="Top_files/poster.png">') for name in NAMES)
    head = '<link rel="stylesheet" href="Top_files/look.css">'
    (tmp_path / "Top.html").write_text(document(f'<ul class="films">{rows}</ul>', head=head))
    assert _titles(tmp_path) == [NAMES[:6]]


def test_a_saved_page_reads_no_other_local_file(wres, tmp_path):
    secret = tmp_path / "notes.txt"
    secret.write_text("my own words")
    fetching = 'fetch("notes.txt").then(r => r.text()).then(t => document.body.append(t))'
    pulls = f'<iframe src="notes.txt"></iframe><object data="{secret.as_uri()}"></object><script>{fetching}</script>'
    (tmp_path / "top.html").write_text(document(films(NAMES) + pulls))
    assert wres("capture", tmp_path / "top.html", "-o", tmp_path / "top.json")[0] == 0
    assert NAMES[0] in (tmp_path / "top.json").read_text()
    assert "my own words" not in (tmp_path / "top.json").read_text()


def test_standard_input():
    [line] = lines_of(run_wres("extract", "-", input=PAGE).stdout)
    assert titles_in(line) == NAMES


def _warc(records, **marks):
    file = io.BytesIO()
    writer = WARCWriter(file)
    for url, status, kind, body, *headers in records:
        head = StatusAndHeaders(status, [("Content-Type", kind), *headers], protocol="HTTP/1.1")
        writer.write_record(
            writer.create_warc_record(
                url, "response", io.BytesIO(body), len(body), http_headers=head, warc_headers_dict=marks
            )
        )
    return file.getvalue()


@pytest.mark.parametrize("place", ["file", "address"])
def test_a_warc_gives_its_html_pages(wres, site, tmp_path, place):
    content = _warc(
        [
            ("https://films.example/top", "200 OK", "text/html", PAGE.encode()),
            ("https://films.example/a.png", "200 OK", "image/png", png()),
            ("https://films.example/gone", "404 Not Found", "text/html", b"<h1>Not found</h1>"),
        ]
    )
    (tmp_path / "a.warc.gz").write_bytes(content)
    source = tmp_path / "a.warc.gz" if place == "file" else site.add("/a.warc.gz", content)
    status, printed, _ = wres("extract", source, "--offline")
    top, gone = lines_of(printed)
    assert (status, titles_in(top), top["url"]) == (1, NAMES, "https://films.example/top")
    assert "404" in gone["error"]["message"]


def test_a_warc_record_in_any_content_encoding(tmp_path):
    names = IN_SCRIPT["windows-1252"]
    markup = document(films(names)).encode()
    bodies = {
        "br": brotli.compress(markup),
        "zstd": zstd.compress(markup),
        "deflate": zlib.compress(markup),
        "gzip, br": brotli.compress(gzip.compress(markup)),
        "gzip": markup,
        "compress": b"\x1f\x9d\x90<",
        "BR": b"broken",
    }
    records = [
        ("https://films.example/", "200 OK", "text/html", body, ("Content-Encoding", packing))
        for packing, body in bodies.items()
    ]
    (tmp_path / "a.warc.gz").write_bytes(_warc(records))
    *good, unknown, broken = _titles(tmp_path)
    assert good == [names] * 5
    assert ("'compress'" in unknown.message, "'BR'" in broken.message) == (True, True)


def test_a_truncated_warc_record_says_so(tmp_path):
    record = ("https://films.example/", "200 OK", "text/html", PAGE.encode()[:-200])
    (tmp_path / "a.warc").write_bytes(_warc([record], **{"WARC-Truncated": "length"}))
    assert "truncated (length)" in api.extract(tmp_path / "a.warc").notes[0]


def test_bad_files_are_error_lines_among_the_good(wres, tmp_path):
    files = {
        "1.html": b"",
        "2.wres": b"\x1f\x8bbroken",
        "3.html": png(),
        "4.warc.gz": _warc([("https://a.example/", "200 OK", "text/html", PAGE.encode())])[:200],
        "5.html": PAGE.encode(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    status, printed, errors = wres("extract", tmp_path / "gone.html", tmp_path)
    *bad, good = lines_of(printed)
    assert (status, titles_in(good)) == (1, NAMES)
    assert [line["error"]["message"].startswith(line["source"]) for line in bad] == [True] * 5
    assert "Traceback" not in errors


def test_every_page_of_a_list_gets_its_own_overlay(wres, site, tmp_path):
    (tmp_path / "urls.txt").write_text(f"{site.add('/top', PAGE)}\n{site.add('/top.txt', PAGE)}\n")
    status, _, _ = wres("extract", tmp_path / "urls.txt", "--overlay", tmp_path / "shown.png")
    assert (status, len(list(tmp_path.glob("shown*.png"))), (tmp_path / "shown.png").exists()) == (
        0,
        2,
        False,
    )


def test_a_list_of_addresses_and_markup_itself(wres, site, tmp_path):
    (tmp_path / "saved.html").write_text(PAGE)
    (tmp_path / "urls.txt").write_text(
        f"# Charts\n{site.add('/', PAGE)}\n\nsaved.html\ngone.html\nurls.txt\n"
    )
    status, printed, _ = wres("extract", tmp_path / "urls.txt")
    live, saved, bad, itself = lines_of(printed)
    assert (status, live["source"], titles_in(live), titles_in(saved)) == (1, site.url(), NAMES, NAMES)
    assert (live["fetchedAt"][-1], saved["fetchedAt"], bad["error"]["kind"]) == ("Z", None, "not-found")
    assert "within a list" in itself["error"]["message"]
    names = [f"Amélie à {name}" for name in NAMES]
    found = api.extract('<meta charset="windows-1251">' + films(names))
    assert (found.source, [item.title for item in found.items]) == ("<string>", names)
