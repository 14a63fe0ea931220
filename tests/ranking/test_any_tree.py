"""Properties of any page at all."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.made_pages import make_page
from wres.extraction.fields import fields_of
from wres.extraction.knowledge import load_knowledge
from wres.extraction.ranking.finding import find_rankings
from wres.page.labels.hierarchy import violations
from wres.page.snapshot import Snapshot, read_snapshot, write_snapshot
from wres.page.snapshot.columns import page_to_columns

SEEDED = settings(max_examples=60, deadline=None, derandomize=True, database=None)
_TAGS = st.sampled_from(["div", "ul", "li", "a", "img", "h2", "p", "table", "tr", "td"])
_NODE = st.tuples(
    _TAGS, st.text(max_size=12), st.integers(0, 400), st.integers(0, 90), st.sampled_from([1, 1, 1, 0])
)
# Each child is repeated, since a tree without repetition has nothing to decode.
_TREES = st.recursive(
    st.tuples(_NODE, st.just([])),
    lambda trees: st.tuples(_NODE, st.lists(st.tuples(trees, st.integers(1, 4)), min_size=1, max_size=3)),
    max_leaves=6,
)


def _page(tree):
    parents, tags, boxes, shown, texts = [-1], ["body"], [(0, 0, 1280, 2000)], [1], {}

    def add(tree, parent):
        (tag, text, width, height, is_shown), children = tree
        element = len(parents)
        parents.append(parent)
        tags.append(tag)
        boxes.append((0, 10 * element, width, height))
        shown.append(is_shown and shown[parent])
        texts[element] = text
        for child, times in children:
            for _ in range(times if len(parents) < 300 else 0):
                add(child, element)

    for _ in range(3):
        add(tree, 0)
    return make_page(
        parents, boxes, tags=tags, shown=shown, texts={at: text for at, text in texts.items() if text}
    )


@SEEDED
@given(_TREES.map(_page))
def test_decoding_yields_a_valid_hierarchy(page):
    for ranking in find_rankings(page, min_confidence=0):
        fields = fields_of(page, ranking.items, load_knowledge())
        # A post may have no title, but no item may come out empty.
        with_values = {item.element for item, found in zip(ranking.items, fields, strict=True) if found}
        for each in violations(page, ranking):
            assert each.rule == "item-without-parts"
            assert each.element in with_values


@SEEDED
@given(page=_TREES.map(_page))
def test_a_snapshot_round_trips(tmp_path_factory, page):
    path = tmp_path_factory.getbasetemp() / "any.wres"
    write_snapshot(Snapshot("any", page), path)
    assert page_to_columns(read_snapshot(path).page) == page_to_columns(page)
