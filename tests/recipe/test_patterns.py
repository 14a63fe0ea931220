"""Patterns in recipes and knowledge files cannot hang Wres or fill its memory."""

import json
import pickle

import pytest

from wres.core import patterns
from wres.core.errors import InputError, UsageError
from wres.core.patterns import Pattern
from wres.extraction.knowledge import load_knowledge

BACKTRACKING = "(a|aa)+$"
UNUSABLE = [
    "a{99999999999}",
    "a{999999999}",
    "x|((a{100}){100}){100}",
    "(" * 40 + "a" + ")+" * 40,
    "(" * 9000,
    "[a",
]


@pytest.fixture(autouse=True)
def short_deadline(monkeypatch):
    monkeypatch.setattr(patterns, "MAX_SECONDS", 0.05)


def knowledge_file(folder, pattern):
    (path := folder / "kb.json").write_text(json.dumps({"entities": {"code": {"patterns": [pattern]}}}))
    return path


@pytest.mark.parametrize("pattern", UNUSABLE, ids=range(len(UNUSABLE)))
def test_an_unusable_pattern_is_refused_when_its_file_is_read(tmp_path, pattern):
    with pytest.raises(UsageError, match=r"kb.json: code: patterns: .* not a usable regular expression"):
        load_knowledge([knowledge_file(tmp_path, pattern)])


def test_an_endless_match_names_its_pattern_and_the_next_text_is_read(tmp_path):
    [pattern] = load_knowledge([knowledge_file(tmp_path, BACKTRACKING)]).entities["code"].shapes
    with pytest.raises(InputError) as raised:
        pattern.fullmatch("a" * 80 + "!")
    assert raised.value.kind == "slow-pattern"
    assert BACKTRACKING in str(raised.value)
    assert pattern.fullmatch("aaa")


def test_many_slow_matches_add_up():
    pattern = Pattern(BACKTRACKING)
    with pytest.raises(InputError, match="takes too long"):
        [pattern.fullmatch("a" * 22 + "!") for _ in range(5000)]


def test_a_pattern_can_go_to_a_worker():
    assert pickle.loads(pickle.dumps(Pattern(r"(?P<value>\d{4})"))).search("in 1999")["value"] == "1999"
