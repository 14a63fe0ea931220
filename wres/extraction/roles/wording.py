"""What a column's texts are like: their wording, their meaning, their numbers and their place in the item."""

import gzip
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import median

from wres.extraction.roles.controls import is_button, is_control, says_action
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.features.lists.text_shape import word_overlap
from wres.page.lexicon import words
from wres.page.page import Page, Visibility, per_page
from wres.page.structure import content
from wres.page.values.conventions import place_names
from wres.page.values.reading import READERS, read_column
from wres.page.values.words import Vocabulary, fold, tokens

SENSES = ("person", "maker", "place", "topic")
# One line of folded words for each sense. tools/word_senses.py writes it.
SENSES_FILE = Path(__file__).parents[1] / "kb" / "senses.txt.gz"
_WORD = re.compile(r"[^\W\d_]{2,}")


@cache
def word_senses() -> dict[str, str]:
    lines = gzip.decompress(SENSES_FILE.read_bytes()).decode().splitlines()
    return {word: sense for sense, line in zip(SENSES, lines, strict=True) for word in line.split()}


def sense_shares(texts: Iterable[str]) -> dict[str, float]:
    """For each sense, the share of the texts' words that have it."""
    found = Counter(word_senses().get(word) for text in texts for word in _WORD.findall(fold(text)))
    return {sense: found[sense] / max(found.total(), 1) for sense in SENSES}


Row = dict[str, float]

_CLASS_WORDS = {
    "badge": frozenset(("badge", "chip", "pill", "label")),
    "current": frozenset(("special", "sale", "final", "new", "current", "now", "discounted")),
    "meta": frozenset(("meta", "info", "details", "subtitle")),
}
_BASKETS = """cart basket buy winkelwagen winkelmand* bestel* warenkorb panier carrito carrinho carrello
koszyk* корзин*"""
_BUYING = Vocabulary((word, "buying") for word in _BASKETS.split())
_NAME_PART = r"(?:[A-ZÀ-ÞČŠŽŁА-Я][\w'’.-]*)"
_PERSON = rf"{_NAME_PART}(?: (?:van|de|der|den|von|da|di|la|le|{_NAME_PART})){{0,2}} {_NAME_PART}"
_TEXTS = {
    name: re.compile(pattern)
    for name, pattern in {
        "digits": r"\d",
        "opens_with_digit": r"^\d",
        "only_digits": r"^\d+$",
        "one_decimal": r"(?<![\d.,])\d[.,]\d(?!\d)",
        "cents": r"\d[.,]\d\d(?!\d)",
        "percent": "%",
        "bracketed": r"^[(\[].*[)\]]$",
        "signed": r"^[+−-]",
        "comma": r"[^\d],|,[^\d]",
        "sentence": r"\w{3}[.!?…]$",
        "person": rf"^{_PERSON}$",
        "people": rf"^{_PERSON}(?:[,;]| and| &) {_NAME_PART}",
        "initials": r"\b[A-Z]\. ?[A-Z]|^[A-Z]{1,2} [A-Z][a-z]|[a-z] [A-Z]{1,2}(?:,|$)",
        "handle": r"^(?=.*[a-z])\S*(?:[a-z][A-Z\d]|_)\S*$",
        "host": r"\w\.[a-z]{2,4}(?:/|$|\))",
        "postal_code": r"\b[A-Z]{2},? \d{5}\b|\b\d{4,5} [A-Z]\w|\b[A-Z]\w\w?\w? \d[A-Z]\w\b",
    }.items()
}


def wording_features(context: ListContext, column: TableColumn) -> Row:
    rows = [_wording(context, cell) | _place(context, cell) | _echoes(context, cell) for cell in column.few]
    senses = sense_shares(cell.reading[:200] for cell in column.sample)
    return {
        "median_length": median(len(cell.text) for cell in column.sample),
        "shortest": min(len(cell.text) for cell in column.sample),
        "longest": max(len(cell.text) for cell in column.sample),
        "is_control": is_control(context, column, column.cells[0]),
        "is_button": is_button(context, column, column.cells[0]),
        "has_header": bool(column.header),
        "on_hover": context.view.page.visibility[column.cells[0].element] == Visibility.ON_HOVER,
        "is_constant": column.is_constant,
        "recurs": 1 < column.variety <= 0.75 * len(column.cells),
        "in_table": column.table_column is not None,
        "fills_table_column": column.fills_table_column,
        "has_caption": bool(column.caption),
        "has_lead_in": bool(column.lead_in),
        **{name: sum(row[name] for row in rows) / len(rows) for name in rows[0]},
        **{f"{sense}_words": share for sense, share in senses.items()},
        **_look(context, column.cells[0]),
        **_order(context, column),
        "alphabetical": sum(a.text <= b.text for a, b in pairwise(column.sample)) / len(column.sample),
    }


def _wording(context: ListContext, cell: Cell) -> Row:
    text, shapes = cell.reading[:200], context.shapes(cell)
    parts, known = text.split(), place_names(context.conventions.language)
    places = [fold(part).strip(" .()") in known for part in re.split(r", | - | \(", text)]
    return {
        "length": len(text),
        "words": len(tokens(text)),
        "numbers": len(re.findall(r"\d+(?:[.,]\d+)*", text)),
        "capitalised": sum(part[0].isupper() for part in parts) / max(len(parts), 1),
        "capitals": text.isupper(),
        "names_place": any(places),
        "ends_in_place": places[-1] and len(places) > 1,
        "action": says_action(text),
        **{name: bool(pattern.search(text)) for name, pattern in _TEXTS.items()},
        **{f"as_{name}": shapes.get(name, -1) for name in (*READERS, "text")},
    }


def _place(context: ListContext, cell: Cell) -> Row:
    view, item = context.view, context.items[cell.item]
    start, stop = view.start[item.element], view.stop[item.elements[-1]]
    before = view.string[max(cell.start - 12, start) : cell.start]
    after = view.string[cell.stop : min(cell.stop + 40, stop)]
    return {
        "is_leaf": cell.is_leaf,
        "ends_line": view.stop[cell.element] == cell.stop,
        "unseen": cell.unseen,
        "text_before": cell.start - start,
        "text_after": stop - cell.stop,
        "is_piece": cell.is_piece,
        "item_share": (cell.stop - cell.start) / max(stop - start, 1),
        "place_in_text": (cell.start - start) / max(stop - start, 1),
        "is_struck": view.is_struck[cell.element],
        "follows_digits": bool(re.search(r"\d", before)),
        "follows_mark": bool(re.search(r"[★☆] ?$|(?<![\d.,])\d[.,]\d ?$", before)),
        "precedes_votes": bool(re.match(r" ?\(\d[\d.,]*[kK]?\+?\)", after))
        or "reviewCount" in context.knowledge.words.find(after),
        "precedes_basket": bool(_BUYING.find(after)),
    }


@per_page
def _title_words(page: Page) -> frozenset[str]:
    return frozenset(words(page.meta.get("title", "")[:200]))


def _echoes(context: ListContext, cell: Cell) -> Row:
    """A brand comes back in its product's name, a category in a menu, and a thread's title in each post."""
    view, item, text = context.view, context.items[cell.item], cell.reading[:60]
    first, last = context.items[0].element, context.items[-1].elements[-1]
    start, stop = view.start[item.element], view.stop[item.elements[-1]]
    return {
        "again_in_item": len(text) > 2 and view.string.count(text, start, stop) > 1,
        "again_on_page": len(text) > 2
        and max(view.string.find(text, 0, view.start[first]), view.string.find(text, view.stop[last])) >= 0,
        "in_page_title": word_overlap(text, _title_words(view.page)),
    }


def _look(context: ListContext, cell: Cell) -> Row:
    view, page, element = context.view, context.view.page, cell.element
    wrappers, item = list(view.wrappers(element)), context.items[cell.item].element
    holder, style = element if cell.is_piece else view.outside(element), page.styles.of(element)
    near = range(max(element - 12, item + 1), element)
    earlier = [e for e in near if cell.start - view.stop[e] <= 6 and view.end[e] <= element]
    named = set(tokens(_classes(context, wrappers)))
    return {
        "pixels": view.font_size[element],
        "upper_case": style.get("text-transform") == "uppercase",
        "filled": any(
            page.styles.of(e).get("background-color", "").startswith("rgb(") for e in wrappers if e > item
        ),
        "inner_elements": 0
        if cell.is_piece
        else sum(map(view.has_text, range(element + 1, view.end[element]))),
        "share_of_holder": (cell.stop - cell.start) / max(view.stop[holder] - view.start[holder], 1),
        "follows_picture": any(content.is_picture(page)[e] for e in earlier),
        "follows_rating": "rating" in context.knowledge.classes.find(_classes(context, earlier)),
        **{f"named_{kind}": not named.isdisjoint(known) for kind, known in _CLASS_WORDS.items()},
    }


def _classes(context: ListContext, elements: Iterable[int]) -> str:
    return " ".join(context.view.page.attributes[element].get("class", "") for element in elements)


def _order(context: ListContext, column: TableColumn) -> Row:
    """A rank counts on, and a score is what the items are sorted by."""
    has_numbers = any("number" in context.shapes(cell) for cell in column.sample)
    texts = [cell.reading for cell in column.cells[: 25 * has_numbers] if "number" in context.shapes(cell)]
    values = (field.value for field in read_column("number", texts, context.conventions))
    numbers = [value for value in values if not isinstance(value, str)]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    count = max(len(steps), 1)
    return {
        "first_number": numbers[0] if numbers else -1,
        "largest_number": max(numbers, default=-1),
        "counts_on": max(steps.count(1), steps.count(-1)) / count,
        "creeps_up": any(steps) * sum(0 <= step < 6 for step in steps) / count,
        "falls": (len(set(numbers)) > 2) * sum(step <= 0 for step in steps) / count,
    }
