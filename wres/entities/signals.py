"""Evidence that no word list can hold: order, position and look. Each function adds to one entity."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from wres.entities.cells import Cell, Cells
from wres.entities.evidence import Context, Scores
from wres.entities.values.conventions import country_names
from wres.entities.values.reading import read_column
from wres.entities.words import Vocabulary, fold, tokens
from wres.page.lexicon import lexicon, words

# Pixels. An instalment or a price a kilo is set smaller.
_FINE_PRINT = 11
_BADGES = frozenset(("badge", "chip", "pill"))
_CURRENT = frozenset(("special", "sale", "final", "new", "current", "now", "discounted"))
_BASKETS = """cart basket buy winkelwagen winkelmand* bestel* warenkorb panier carrito carrinho carrello
koszyk* корзин*"""
_BUYING = Vocabulary((word, "buying") for word in _BASKETS.split())
_NAME_PART = r"(?:[A-ZÀ-ÞČŠŽŁА-Я][\w'’.-]*)"
_PERSON = re.compile(rf"{_NAME_PART}(?: (?:van|de|der|den|von|da|di|la|le|{_NAME_PART})){{0,2}} {_NAME_PART}")


def _numbers(context: Context, column: Cells) -> list[float]:
    fields = read_column("number", [cell.reading for cell in column.cells[:25]], context.conventions)
    return [field.value for field in fields if not isinstance(field.value, str)]


def _share(column: Cells, test: Callable[[Cell], object]) -> float:
    return sum(bool(test(cell)) for cell in column.sample) / len(column.sample)


def _coverage(context: Context, column: Cells) -> float:
    return len(column.cells) / len(context.items)


def _has_class_word(context: Context, elements: Iterable[int], wanted: frozenset[str]) -> bool:
    names = (context.view.page.attributes[element].get("class", "") for element in elements)
    return any(not wanted.isdisjoint(tokens(name)) for name in names)


def rank(context: Context, column: Cells) -> float:
    """Counts up, or down, by one; ties allowed."""
    numbers = _numbers(context, column)
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    if not steps or _coverage(context, column) < 0.5 or 1900 < numbers[0] < 2100:
        return -0.5
    rising = steps.count(1) + 0.7 * sum(step == 0 or 1 < step < 6 for step in steps) * (numbers[0] <= 1)
    counts = max(rising, steps.count(-1) * 0.9) / len(steps)
    if counts < 0.65 or column.variety == 1:
        return -0.5
    item = context.items[column.cells[0].item].element
    leads = column.cells[0].start - context.view.start[item] < 4
    return counts + 0.4 * leads - 0.5 * (len(tokens(column.cells[0].reading)) > 0 and not leads)


def score(context: Context, column: Cells) -> float:
    """The number by which the items are sorted."""
    numbers = _numbers(context, column)
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    if len(steps) < 3 or len(set(numbers)) < 3 or _coverage(context, column) < 0.5:
        return 0.0
    falls = sum(step <= 0 for step in steps) / len(steps)
    return 0.66 + 0.05 * len(set(numbers)) / len(numbers) if falls >= 0.95 else 0.0


def price(context: Context, column: Cells) -> float:
    """Of several amounts, the one in the largest type, and that differs between items."""
    size = context.view.font_size[column.cells[0].element]
    is_extra = _share(column, lambda cell: cell.reading.startswith(("+", "-", "−", "(")))
    is_wordy = _share(column, lambda cell: not cell.is_leaf and len(tokens(cell.reading)) > 2)
    doubts = 0.1 * (column.variety == 1) + 0.5 * is_extra + 0.3 * is_wordy + 0.5 * (0 < size < _FINE_PRINT)
    # Some pages name the currency only once in a column.
    marked = _share(column, lambda cell: context.shapes(cell).get("price", 0) > 0.9)
    wrappers = context.view.wrappers(column.cells[0].element)
    is_current = _coverage(context, column) >= 0.8 and _has_class_word(context, wrappers, _CURRENT)
    for_sale = not marked and _share(column, lambda cell: _is_bare_price(context, cell)) == 1
    return min(size, 30) / 150 - doubts + 0.5 * (0 < marked < 0.5) + 0.3 * is_current + 0.4 * for_sale


def _is_bare_price(context: Context, cell: Cell) -> bool:
    """Cents and no currency, in an item that can be bought."""
    return bool(
        re.fullmatch(r"[\d.,]+[.,]\d\d", cell.reading) and _BUYING.find(_text_after(context, cell, 60))
    )


def _text_after(context: Context, cell: Cell, length: int) -> str:
    view = context.view
    return view.string[cell.stop : min(cell.stop + length, view.stop[context.items[cell.item].elements[-1]])]


def review_count(context: Context, column: Cells) -> float:
    """A bare whole number, often in brackets, straight after a rating."""

    def follows_rating(cell: Cell) -> bool:
        elements = range(max(cell.element - 12, context.items[cell.item].element + 1), cell.element)
        near = (
            e
            for e in elements
            if cell.start - context.view.stop[e] <= 6 and context.view.end[e] <= cell.element
        )
        names = (context.view.page.attributes[e].get("class", "") for e in near)
        before = context.view.string[max(cell.start - 5, 0) : cell.start]
        after_stars = re.search("[★☆]", before[-3:])
        after_number = cell.text.startswith("(") and re.search(r"(?<![\d.,])\d[.,]\d ?$", before)
        return bool(after_stars or after_number) or any(
            "rating" in context.knowledge.classes.find(n) for n in names
        )

    if tokens(column.cells[0].reading) not in ((), ("k",)):
        return 0.0
    bracketed = _share(column, lambda cell: cell.text.startswith("(") and cell.text.endswith(")"))
    return 0.4 * bracketed + (0.85 if follows_rating(column.cells[0]) else 0)


def rating(context: Context, column: Cells) -> float:
    """Most ratings lie within ten; a whole number in brackets is how many gave one."""
    counted = _share(column, lambda cell: re.fullmatch(r"\(\d+\)", cell.text))
    is_icon = column.variety == 1 and len(column.cells[0].text) == 1
    is_voted = _share(column, lambda cell: _precedes_votes(context, cell))
    return 0.4 * is_voted - counted - 2 * is_icon - 0.5 * (max(_numbers(context, column), default=0) > 10)


def _precedes_votes(context: Context, cell: Cell) -> bool:
    after = _text_after(context, cell, 32)
    return bool(re.match(r" ?\(\d[\d.,]*[kK]?\+?\)", after)) or "reviewCount" in context.knowledge.words.find(
        after
    )


def _is_guessable(context: Context, column: Cells) -> bool:
    """Short texts that the page gives no name, on most items."""
    is_short = _share(column, lambda cell: cell.is_leaf and len(cell.reading) <= 40 and not cell.unseen) > 0.8
    return is_short and not column.caption and column.variety > 1 and _coverage(context, column) >= 0.5


def author(context: Context, column: Cells) -> float:
    """People's names."""
    if _share(column, lambda cell: len(cell.reading) > 70) > 0.5:
        return -0.5
    return 0.5 * _share(column, lambda cell: _PERSON.fullmatch(cell.reading)) * _is_guessable(context, column)


def category(context: Context, column: Cells) -> float:
    """A few short words that come back, above all as links or badges."""
    if _share(column, lambda cell: len(cell.reading) > 70 and cell.is_leaf) > 0.5:
        return -0.5
    if _share(column, lambda cell: not lexicon("ranking", "action").isdisjoint(words(cell.reading))) > 0.8:
        return -0.7
    if (
        not _is_guessable(context, column)
        or _share(column, lambda cell: re.search(r"\d", cell.reading)) > 0.3
    ):
        return 0.0
    view, first = context.view, column.cells[0]
    title = context.items[first.item].title
    recurs = column.variety <= 0.75 * len(column.cells)
    tops_title = title is not None and 0 <= view.start[title] - first.stop <= 1
    is_badge = _has_class_word(context, [first.element], _BADGES)
    return 0.35 * is_badge + 0.35 * recurs + 0.3 * tops_title + 0.25 * bool(view.link(first.element))


def location(context: Context, column: Cells) -> float:
    """A place and its country."""
    countries = country_names(context.conventions.language)

    def ends_in_country(cell: Cell) -> bool:
        place, _, country = cell.reading.rpartition(", ")
        return 0 < len(place) <= 50 and fold(country) in countries

    return 0.9 * _share(column, ends_in_country)


def quantity(context: Context, column: Cells) -> float:
    """A quantity that the page names, as Weight, keeps that name."""
    return -0.6 * bool(column.caption or column.lead_in)


SIGNALS: dict[str, Callable[[Context, Cells], float]] = {
    "rank": rank,
    "score": score,
    "price": price,
    "reviewCount": review_count,
    "rating": rating,
    "author": author,
    "category": category,
    "location": location,
    "quantity": quantity,
}


def with_signals(context: Context, column: Cells, scores: Scores) -> Scores:
    return {name: s + SIGNALS[name](context, column) if name in SIGNALS else s for name, s in scores.items()}
