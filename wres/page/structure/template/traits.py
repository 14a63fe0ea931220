"""What an element is like, in structure, style and content, as sets of small tokens."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from wres.page.page import Page
from wres.page.structure.content import LARGEST_ICON, class_tokens, has_own_text, pictures, shows_itself

Tokens = frozenset[str]
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Traits:
    """Lists with one entry an element."""

    # The children that hold content.
    children: list[list[int]]
    # How many content elements each subtree holds.
    size: list[int]
    # The tag, with the class names that another element has too.
    name: list[Tokens]
    # The names and nestings in the subtree.
    structure: list[Tokens]
    # The fonts and the sizes of pictures in the subtree.
    style: list[Tokens]
    # The kinds of value in the subtree.
    content: list[Tokens]


def traits_of(page: Page) -> Traits:
    content, texts, is_picture = shows_itself(page), has_own_text(page), pictures(page, drawings=True)
    size = page.subtree_sum(content).tolist()
    children = [[child for child in all_children if size[child]] for all_children in page.children]
    tags, names = page.tags.tolist(), _names(page)
    fonts = [f"{style.get('font-size')} {style.get('font-weight')}" for style in page.styles.distinct]
    nothing: Tokens = frozenset()
    structure, style, kinds = [nothing] * len(page), [nothing] * len(page), [nothing] * len(page)
    for element in range(len(page) - 1, -1, -1):
        if not size[element]:
            continue
        looks, holds = set(), set()
        if content[element] and texts[element]:
            font = fonts[page.styles.index[element]]
            looks |= {font, f"{font} {page.styles.of(element).get('color')}"}
            holds |= _kinds_of_text(page.own_text[element])
        elif content[element]:
            kind = "picture" if is_picture[element] else "control"
            looks |= {kind, f"{kind} {_size_class(page, element)}"}
            holds.add(kind)
        inside = children[element]
        nestings = (f"{tags[element]}>{tags[child]}" for child in inside)
        structure[element] = names[element].union(nestings, *(structure[child] for child in inside))
        style[element] = nothing.union(looks, *(style[child] for child in inside))
        kinds[element] = nothing.union(holds, *(kinds[child] for child in inside))
    return Traits(children, size, names, structure, style, kinds)


def _names(page: Page) -> list[Tokens]:
    classes = class_tokens(page)
    uses = Counter(name for names in classes for name in names)
    return [
        frozenset([tag, *(f".{name}" for name in names if uses[name] > 1)])
        for tag, names in zip(page.tags.tolist(), classes, strict=True)
    ]


def _size_class(page: Page, element: int) -> str:
    return "icon" if max(page.boxes.width[element], page.boxes.height[element]) < LARGEST_ICON else "large"


def _kinds_of_text(text: str) -> set[str]:
    digits = sum(map(len, _DIGITS.findall(text)))
    letters = sum(map(str.isalpha, text))
    if not digits and not letters:
        return {"mark"}
    if not letters:
        return {"number"}
    return {"measure" if digits * 5 >= letters else "words" if len(text) < 80 else "prose"}


class Profile:
    """How often each token occurs among some elements."""

    def __init__(self, token_sets: Iterable[Tokens]) -> None:
        self._counts: dict[str, int] = {}
        self._square = 0
        for tokens, count in Counter(token_sets).items():
            self._add(dict.fromkeys(tokens, count))

    def _add(self, counts: dict[str, int]) -> None:
        for token, count in counts.items():
            before = self._counts.get(token, 0)
            self._counts[token] = before + count
            self._square += count * (2 * before + count)

    def absorb(self, other: "Profile") -> None:
        self._add(other._counts)

    def likeness(self, other: "Profile") -> float:
        """The cosine of the two."""
        few, many = sorted((self._counts, other._counts), key=len)
        product = sum(count * many.get(token, 0) for token, count in few.items())
        return product / sqrt(self._square * other._square) if product else 0.0
