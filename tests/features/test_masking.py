import gzip

import numpy as np
import pytest

from tests.made_pages import make_page
from wres.features import feature
from wres.features.registry import FeatureSet
from wres.features.sets import BUNDLED, feature_set
from wres.learning.dataset.folders.pages import changed_features
from wres.page.lexicon import kept_words
from wres.page.masking import mask_page
from wres.page.snapshot import Snapshot, write_snapshot

ITEMS = "".join(
    f'<li class="riverItem item--{n}"><a href="https://waters.example/caf%C3%A9/{name}?n={n}">'
    f'<img alt="{name}" width=40 height=40 '
    f'src="data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22 '
    f'id=%22zambezi{n}%22/%3E"><h3 class=productTitle>{n}. {name}</h3></a>'
    f"<p class=description>The {name} is {n}.5 km long. Is it DEEP? Ask bo@waters.example</p>"
    f"<span class=price>€ {n},99</span><button>Follow</button></li>"
    for n, name in enumerate(
        ["Zambezi", "Große Mühl", "Волга", "長江", "नर्मदा", "نهر النيل", "Zambezi", "İnn"], 1
    )
)
MARKUP = f"""<html lang=en><title>Zambezi and other rivers</title>
<meta name=description content="Волга, Zambezi and more"><meta property=og:type content=website>
<script type=application/ld+json>{{"name": "Zambezi"}}</script>
<header><nav class=mainMenu><a href=/home>Home</a> <a href=/login>Login</a></nav></header>
<main><h1>Zambezi and other rivers</h1><ol id=zambezi>{ITEMS}</ol></main>
<aside class=comments>See www.waters.example</aside><p hidden>Zambezi</p>
<footer><input type=search placeholder=Zambezi></footer>"""


@pytest.fixture(scope="module")
def page(render):
    return render(MARKUP)


@pytest.mark.parametrize("name", BUNDLED)
def test_masking_changes_no_feature_of_a_bundled_set(page, name):
    assert changed_features(page, mask_page(page), feature_set(name)) == []


def test_single_letters_stay_apart_and_become_no_stop_words(render):
    page = render("".join(f"<p>{letter}</p>" for letter in "qzjk"))
    letters = set(mask_page(page).text[0].split())
    assert len(letters) == 4 and letters.isdisjoint(kept_words())


def test_a_feature_that_reads_words_is_noticed(page):
    @feature("words")
    def names_a_river(page):
        return np.array(["Zambezi" in text for text in page.own_text])

    assert changed_features(page, mask_page(page), FeatureSet("own", (names_a_river,))) == ["names_a_river"]


def test_no_word_is_left_but_in_the_citation(page, tmp_path):
    write_snapshot(Snapshot("page", mask_page(page)), tmp_path / "page.wres")
    stored = gzip.decompress((tmp_path / "page.wres").read_bytes())
    text = stored.decode("unicode_escape").replace(page.title, "", 1).lower()
    assert page.title.encode() in stored
    assert [
        word for word in ("zambezi", "waters", "mühl", "волга", "長江", "النيل", "caf%c3%a9") if word in text
    ] == []


def test_stand_ins_keep_length_case_numbers_and_sameness():
    page = make_page([-1], [(0, 0, 9, 9)], texts={0: "Zambezi of ZAMBEZI, 2,574 km"})
    first, stop_word, second, number, unit = mask_page(page).text[0].split()
    assert (stop_word, number, len(unit), len(first)) == ("of", "2,574", 2, 7)
    assert first.istitle() and first != "Zambezi" and second == f"{first.upper()},"


@pytest.mark.parametrize("name", BUNDLED)
def test_words_that_span_nodes_or_differ_late(render, name):
    start = "12 " * 25
    page = render(
        f"<title>Zambezi</title><h1><b>Zam</b>bezi</h1><p>{start}waterfall</p><p>{start}waterways</p>"
    )
    assert changed_features(page, mask_page(page), feature_set(name)) == []
