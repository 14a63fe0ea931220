import gzip

import pytest

from wres.core.documents import parse_json, read_json
from wres.core.errors import InputError, UsageError
from wres.core.text import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize(
    "text", ["title\nŁódź\n東京\n", "BMW,<meta charset=koi8-r>é", "a,b\n" * 60_000 + "é"], ids=len
)
def test_unicode_is_read_without_a_note(text, encoding, caplog):
    assert decode(text.encode(encoding), "f") == text
    assert not caplog.text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("rank,title\n1,São Paulo\n2,Málaga\n3,Zürich\n", "cp1252"),
        ("title,price\nSchindler’s List,£5\n", "cp1252"),
        ("rank,title\n1,Łódź\n2,Kraków\n", "cp1250"),
        ("title\nБрат\nСолярис\n", "cp1251"),
        ("title\n東京物語", "shift_jis"),
    ],
)
def test_a_code_page_is_detected_and_named(text, encoding, caplog):
    assert decode(text.encode(encoding), "f") == text
    assert "f: read as" in caplog.text


def test_what_is_no_text_is_refused():
    with pytest.raises(InputError, match="f: it is not text"):
        decode(bytes(range(256)), "f")


@pytest.mark.parametrize(
    ("name", "content"), [("a.toml", b"a = 1"), ("a", gzip.compress(b' {"a": 1}'))], ids=["toml", "json"]
)
def test_settings_are_toml_or_json(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_json(tmp_path / name, or_toml=True) == {"a": 1}


def test_a_backslash_in_toml_is_explained(tmp_path):
    (tmp_path / "a.toml").write_text('a = "\\d"')
    with pytest.raises(UsageError, match="single quotes"):
        read_json(tmp_path / "a.toml", or_toml=True)


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="nested too deep"):
        parse_json(b"[" * 100_000, "f")
