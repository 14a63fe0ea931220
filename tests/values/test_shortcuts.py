"""Plain texts take shortcuts, which must give what the general way gives."""

import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from wres.page.lexicon import words
from wres.page.values.words import tidy


def test_no_printable_character_is_one_that_tidy_changes():
    text = "".join(filter(str.isprintable, map(chr, range(33, sys.maxunicode + 1))))
    # The line break rules the shortcut out.
    assert tidy(f" {text} ") == tidy(f"{text}\n") == text


@settings(derandomize=True, max_examples=300)
@given(st.text("abz09_- /.:%cEé"))
def test_words_do_not_depend_on_the_rest_of_the_text(text):
    assert [*words(text), "é"] == words(f"{text} É")
