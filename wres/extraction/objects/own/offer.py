"""The price of a page's subject, among all the amounts that the page shows."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.fields.page_view import view_of
from wres.extraction.objects.own.content import leads_away
from wres.extraction.objects.own.lines import element_holding
from wres.page.page import Flags, Page
from wres.page.structure import content
from wres.page.values.conventions import conventions_of
from wres.page.values.prices import amounts
from wres.page.values.words import tidy, tokens

# In characters. A price stands this near its heading, or twice as far if something calls it one.
_BEFORE, _AFTER = 200, 1500
_LONGEST_AMOUNT, _LONGEST_LINE = 24, 80
# With more words around it, an amount is part of a sentence: "Free shipping on orders over $50".
_MOST_WORDS = 3
_FEWEST_ENTRIES = 3


class ShownPrice(NamedTuple):
    element: int
    text: str
    # With a mark before raised cents.
    reading: str
    is_old: bool
    # As a price: by words beside it, and by these or its markup.
    is_labelled: bool
    is_named: bool
    # The other words of its line.
    words: int


def shown_prices(page: Page, name: int, own: Flags, knowledge: Knowledge) -> dict[str, ShownPrice]:
    """`price` and `oldPrice`: of those that stand alone the largest in type, and of equals the nearest."""
    view = view_of(page)

    def distance(price: ShownPrice) -> int:
        return view.start[price.element] - view.stop[name]

    def worth(price: ShownPrice) -> tuple[float, ...]:
        size = view.font_size[price.element]
        return price.words <= _MOST_WORDS, size, price.is_named, -price.words, -abs(distance(price))

    shown = list(_amounts(page, own, knowledge))
    paths = content.tag_path(page)
    homes = Counter(path for path, _ in {(paths[p.element], _home(page, p.element)) for p in shown})
    found = [
        price
        for price in shown
        # One that stands in the same place of several blocks is the price of a list's entry.
        if (price.is_labelled or homes[paths[price.element]] < _FEWEST_ENTRIES)
        and re.search(r"[^0\D]", price.text)
        if (price.is_named and abs(distance(price)) <= 2 * _AFTER)
        or (-_BEFORE <= distance(price) <= _AFTER and price.words <= _MOST_WORDS)
    ]
    # A list price is the price, until the page has a newer one or strikes it out.
    current = [p for p in found if not p.is_old] or [p for p in found if not view.is_struck[p.element]]
    if not current:
        return {}
    price = max(current, key=worth)
    gaps = {p: abs(distance(p) - distance(price)) for p in found if p.is_old and p.reading != price.reading}
    old = min(gaps, key=gaps.__getitem__, default=None)
    return {"price": price} | ({"oldPrice": old} if old and gaps[old] <= _LONGEST_LINE else {})


def _home(page: Page, element: int) -> int:
    view = view_of(page)
    *_, outer = view.wrappers(element)
    return view.parent[outer]


def _amounts(page: Page, own: Flags, knowledge: Knowledge) -> Iterator[ShownPrice]:
    view, tag = view_of(page), conventions_of(page).tag
    done = 0
    for element in np.flatnonzero(
        own & content.has_own_text(page) & (page.ancestor_count(leads_away(page)) == 0)
    ).tolist():
        if element < done or not re.search(r"\d", page.own_text[element]):
            continue
        if (whole := _whole_amount(page, element, tag)) is not None:
            done, text = view.end[whole], view.text(whole)
            yield _described(page, knowledge, view.start[whole], text, view.reading(whole) or text)
            continue
        for _, start, stop in view.bare_runs(element):
            for amount in (
                amounts(tidy(view.string[start:stop]), tag) if stop - start <= _LONGEST_LINE else ()
            ):
                if amount.is_money:
                    start = max(view.string[start:stop].replace("\xa0", " ").find(amount.text), 0) + start
                    yield _described(page, knowledge, start, amount.text, amount.text)


def _whole_amount(page: Page, element: int, tag: str) -> int | None:
    """The largest element around these digits that is one amount, whose sign and cents may stand apart."""
    view, whole = view_of(page), None
    while element and page.text.length[element] <= _LONGEST_AMOUNT:
        if view.holds_struck_digits(element) and not view.is_struck[element]:
            break
        marked = view.reading(element)
        reading = marked or view.text(element)
        found = amounts(reading, tag)
        is_one = len(found) == 1 and found[0].is_money and len(found[0].text) >= len(reading) - 2
        # `$19` beside `120` is no `$19 120`.
        if is_one and (whole is None or marked or re.search(r"[.,] ?\d\d$", reading)):
            whole = element
        element = view.parent[element]
    return whole


def _described(page: Page, knowledge: Knowledge, start: int, text: str, reading: str) -> ShownPrice:
    view = view_of(page)
    digit = re.compile(r"\d").search(view.string, start)
    element = line = element_holding(page, *(digit.span() if digit else (start, start + 1)))
    names: list[str] = []
    is_old = view.is_struck[element]
    for around in _around(page, element):
        attributes = page.attributes[around]
        classes = knowledge.classes.find(f"{attributes.get('class', '')} {attributes.get('id', '')}")
        names += [*classes, attributes.get("itemprop", "")]
        is_old |= "oldPrice" in classes and sum(map(str.isdigit, view.text(around))) <= len(text)
        if page.styles.of(line).get("display", "inline").startswith("inline"):
            line = around
    # Only the words since the amount before this one, and up to the next, are its own.
    before = re.split(r"\d\S*", view.string[view.start[line] : start])[-1]
    after = re.split(r"\S*\d", view.string[start + len(text) : view.stop[line]])[0]
    label = knowledge.headers.find(before or _label_beside(page, line))
    is_old |= "oldPrice" in label or "oldPrice" in knowledge.words.find(before)
    is_labelled = "price" in label or "oldPrice" in label
    words = 0 if is_labelled else len(tokens(f"{before} {after}"))
    return ShownPrice(element, text, reading, is_old, is_labelled, is_labelled or "price" in names, words)


def _around(page: Page, element: int) -> Iterator[int]:
    yield element
    while (element := int(page.parent[element])) > 0 and page.text.length[element] <= 2 * _LONGEST_LINE:
        yield element


def _label_beside(page: Page, line: int) -> str:
    view = view_of(page)
    *_, outer = view.wrappers(line)
    label = view.previous[outer]
    is_label = label is not None and page.text.length[label] <= _LONGEST_AMOUNT and view.tags[label] != "h1"
    return view.text(label) if label is not None and is_label else ""
