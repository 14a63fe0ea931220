"""What each element holds: text, pictures and links. Features and extraction build on these."""

from collections.abc import Callable, Hashable, Iterable

import numpy as np

from wres.page.boxes import Floats
from wres.page.lexicon import words
from wres.page.page import Flags, Indices, Page, factorised, per_page
from wres.page.styles import css_number

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Below this, in pixels a side, a picture is a bullet, a rule or a spacer.
SMALLEST_PICTURE = 12
LARGEST_ICON = 40
PICTURE_TAGS = ("img", "svg", "canvas", "video")
FORM_FIELDS = ("input", "select", "textarea")
NAMING_ATTRIBUTES = ("class", "id", "itemprop")
MAX_NAME_WORDS = 12
# These show something of their own, and what is inside them is no content.
_OPAQUE_TAGS = (*PICTURE_TAGS, *FORM_FIELDS, "audio", "iframe", "object", "embed")


def numbered(keys: Iterable[Hashable]) -> Indices:
    """Equal keys get equal numbers, in order of first appearance, which masking does not change."""
    return factorised(keys)[1]


def grouped(elements: Iterable[int], keys: np.ndarray) -> list[list[int]]:
    """The elements that have equal keys, in order of first appearance."""
    groups: dict[Hashable, list[int]] = {}
    for element, key in zip(elements, keys.tolist(), strict=True):
        groups.setdefault(key, []).append(element)
    return list(groups.values())


def share(part: np.ndarray, whole: np.ndarray | float) -> Floats:
    """`part / whole`, and 0 where there is no whole."""
    return np.where(np.asarray(whole) > 0, part / np.maximum(whole, 1e-9), 0.0)


@per_page
def _characters(page: Page) -> tuple[list[str], Indices]:
    distinct, index = np.unique(page.text.code_points, return_inverse=True)
    return [chr(code) for code in distinct.tolist()], index


def _count_characters(page: Page, counts: Callable[[str], bool]) -> Indices:
    distinct, index = _characters(page)
    totals = np.concatenate([[0], np.cumsum(np.array([counts(c) for c in distinct], dtype=bool)[index])])
    return totals[page.text.stop] - totals[page.text.start]


@per_page
def letter_count(page: Page) -> Indices:
    return _count_characters(page, str.isalpha)


@per_page
def digit_count(page: Page) -> Indices:
    return _count_characters(page, str.isdigit)


@per_page
def capital_count(page: Page) -> Indices:
    return _count_characters(page, str.isupper)


@per_page
def word_count(page: Page) -> Indices:
    return _count_characters(page, str.isspace) + (page.text.length > 0)


@per_page
def stop_count(page: Page) -> Indices:
    """The marks that running text has and names mostly lack."""
    return _count_characters(page, lambda character: character in ".,;!?…。，、！？")


@per_page
def currency_count(page: Page) -> Indices:
    return _count_characters(page, lambda character: character in "$€£¥₹₽₩%")


@per_page
def own_text_length(page: Page) -> Indices:
    return np.array([len(text) for text in page.own_text], dtype=np.int64) * page.shown


@per_page
def has_own_text(page: Page) -> Flags:
    return own_text_length(page) > 0


@per_page
def is_picture_of_any_size(page: Page) -> Flags:
    return page.shown & page.has_attribute("picture")


def pictures(page: Page, smallest: float = 0, *, drawings: bool = False) -> Flags:
    """What shows a file of `smallest` pixels a side or more. `drawings` adds those that have no address."""
    shows = is_picture_of_any_size(page) | (page.has_tag(*PICTURE_TAGS) & page.shown & drawings)
    return shows & (np.minimum(page.boxes.width, page.boxes.height) >= smallest)


@per_page
def is_picture(page: Page) -> Flags:
    return pictures(page, SMALLEST_PICTURE)


@per_page
def is_large_picture(page: Page) -> Flags:
    return pictures(page, LARGEST_ICON, drawings=True)


@per_page
def picture_count(page: Page) -> Indices:
    return page.subtree_sum(is_picture(page))


@per_page
def is_link(page: Page) -> Flags:
    return page.has_tag("a") & page.shown & page.has_attribute("href")


@per_page
def in_link(page: Page) -> Flags:
    return page.ancestor_count(is_link(page)) > 0


@per_page
def is_control(page: Page) -> Flags:
    return page.has_tag(*FORM_FIELDS, "button") & page.shown


@per_page
def has_content(page: Page) -> Flags:
    return page.shown & ((page.text.length > 0) | (picture_count(page) > 0))


@per_page
def shows_itself(page: Page) -> Flags:
    """Shown, and neither empty nor a mere container. The browser says what is hidden, not a class name."""
    opaque = page.has_tag(*_OPAQUE_TAGS)
    own = (has_own_text(page) | is_picture_of_any_size(page) | opaque) & page.shown
    own &= page.ancestor_count(opaque) == opaque
    own |= page.has_tag("button") & page.shown & (page.subtree_sum(own) == 0)
    own[0] = False
    return own


def top_of_chain(page: Page, joins_parent: Flags) -> Indices:
    """For each element, the ancestor reached by climbing while `joins_parent` holds."""
    top = np.where(joins_parent, page.parent, np.arange(len(page)))
    top[0] = 0
    while not np.array_equal(higher := top[top], top):
        top = higher
    return top


@per_page
def outermost(page: Page) -> Indices:
    """The largest wrapper that holds nothing more than the element does. Wrappers count as one."""
    length, pictures = page.text.length, picture_count(page)
    same = (length == length[page.parent]) & (pictures == pictures[page.parent])
    return top_of_chain(page, same & has_content(page) & (page.parent > 0))


@per_page
def font_size(page: Page) -> Floats:
    return page.styles.column("font-size", lambda value: css_number(value, 16.0))


@per_page
def is_bold(page: Page) -> Flags:
    return page.styles.column("font-weight", lambda value: "bold" in value or css_number(value) >= 500)


@per_page
def first_text_holder(page: Page) -> Indices:
    """The element in which each element's text begins; itself where it has none."""
    nodes = page.text_nodes
    filled = nodes.has_words & page.shown[nodes.parent]
    owners, before = np.append(nodes.parent[filled], 0), nodes.before[filled]
    elements = np.arange(len(page))
    return np.where(page.text.length > 0, owners[np.searchsorted(before, elements, side="right")], elements)


@per_page
def starts_with_number(page: Page) -> Flags:
    return page.text.starts_with("#0123456789")


@per_page
def attribute_values(page: Page, name: str) -> tuple[list[str], Indices]:
    """The distinct values of an attribute, so that each is parsed once, and the number of each element's."""
    return factorised(page.attribute(name))


@per_page
def class_tokens(page: Page) -> list[tuple[str, ...]]:
    values, index = attribute_values(page, "class")
    tokens = [tuple(dict.fromkeys(names.split())) for names in values]
    return [tokens[number] for number in index.tolist()]


@per_page
def first_class(page: Page) -> Indices:
    """A number for each element's first class name."""
    values, index = attribute_values(page, "class")
    return numbered(tuple(names.split()[:1]) for names in values)[index]


@per_page
def _name_words(page: Page, attributes: tuple[str, ...]) -> tuple[list[list[str]], Indices]:
    names, index = factorised(map(" ".join, zip(*map(page.attribute, attributes), strict=True)))
    return list(map(words, names)), index


@per_page
def named_with(page: Page, wanted: frozenset[str], *attributes: str) -> Flags:
    """Whether one of these attributes has one of these words."""
    distinct, index = _name_words(page, attributes)
    return ~np.fromiter(map(wanted.isdisjoint, distinct), dtype=bool)[index]


@per_page
def has_role(page: Page, *roles: str) -> Flags:
    values, index = attribute_values(page, "role")
    return np.array([role in roles for role in values])[index]


@per_page
def tag_path(page: Page) -> Indices:
    """A number for each chain of tags from the body down: cousins of one template share it."""
    numbers: dict[tuple[int, str], int] = {}
    paths: list[int] = []
    for parent, tag in zip(page.parent.tolist(), page.tags.tolist(), strict=True):
        paths.append(numbers.setdefault((paths[parent] if paths else -1, tag), len(numbers)))
    return np.array(paths, dtype=np.int64)


@per_page
def name_words(page: Page) -> list[list[str]]:
    """For each element its tag, and the words of its class names, id and microdata property."""
    distinct, index = _name_words(page, NAMING_ATTRIBUTES)
    kinds, numbers = factorised(zip(page.tags.tolist(), index.tolist(), strict=True))
    found = [[f"<{tag}>", *distinct[names][:MAX_NAME_WORDS]] for tag, names in kinds]
    return [found[number] for number in numbers.tolist()]


@per_page
def unstyled_link_share(page: Page) -> float:
    """How many links have the browser's own colour. Near 1, sizes and places on the page say little."""
    is_default = page.styles.column("color", lambda value: value == "rgb(0, 0, 238)")[is_link(page)]
    return float(is_default.mean()) if len(is_default) else -1
