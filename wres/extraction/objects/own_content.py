"""Which heading names a page's subject, and which parts of the page speak of something else."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

import numpy as np

from wres.extraction.objects.blocks import headings
from wres.extraction.objects.nesting import Collection, nested_groups
from wres.extraction.objects.properties import row_pairs
from wres.extraction.objects.prose import SHORTEST_HEADLINE, SHORTEST_PARAGRAPH
from wres.extraction.table.page_view import view_of
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Page, per_page
from wres.page.structure import content
from wres.page.structure.frame import in_frame
from wres.page.structure.repeats import runs_of
from wres.page.values.conventions import conventions_of
from wres.page.values.dates import find_date
from wres.page.values.prices import amounts
from wres.page.values.relative import is_relative_date
from wres.page.values.shapes import LONGEST_VALUE
from wres.page.values.words import Vocabulary, fold, tokens

_CUES = Vocabulary.of(
    others="""related, similar, recommend*, also like, might like, may like, also bought, also viewed,
    bought together, more from, more like, recently viewed, upsell*, up sells, cross sell*, crosssell*,
    breadcrumb*, gerelateerd*, ook interessant, ähnliche*, auch gefallen, kauften auch, similaires,
    aimerez aussi, relacionad*, también te, correlati, podobne, liknande, похожие, 相关, 関連, おすすめ""",
    opinions="""reviews, comments, beoordelingen, reacties, bewertungen, kommentare, avis, commentaires,
    opiniones, reseñas, comentarios, avaliações, recensioni, opinie, отзывы, 评价, レビュー""",
)
_NO_PAGE = re.compile(r"(?i)^(?:javascript|mailto|tel):|\.(?:jpe?g|png|webp|gif|avif|pdf)(?:\?|$)")
_HOME = re.compile(r"[^/]*//[^/]*/?(?:index\.\w+)?")
# In characters. A card says little of its thing; a longer block is a section of the page.
_LONGEST_CARD = 400
_LARGER_TYPE = 1.25
_NAME_CLASSES = frozenset(("title", "name", "heading", "headline", "subject"))
_AUTHOR_NAMES = frozenset(
    ("author", "user", "users", "username", "poster", "member", "members", "profile", "avatar", "byline", "u")
)


def is_home(address: str) -> bool:
    return bool(_HOME.fullmatch(address))


def main_heading(page: Page, free: Flags) -> int | None:
    """The heading, or the text styled as one, that names the subject and not the site."""
    view, title = view_of(page), fold(page.title)
    found = [element for element in (*headings(page).tolist(), *_styled_headings(page)) if free[element]]
    texts = {element: fold(view.text(element)) for element in found}
    in_title = {element: len(text) for element, text in texts.items() if len(text) > 2 and text in title}
    inside = page.ancestor_count(page.has_tag("main", "article", "section")) > 0
    in_banner = (page.ancestor_count(page.has_tag("header")) > 0) & ~inside
    title_words = set(tokens(title))
    has_rival = any(not in_banner[other] for other in in_title)

    def order(element: int) -> tuple[object, ...]:
        is_logo = is_home(view.link(view.inner[element])) or (in_banner[element] and has_rival)
        is_h1, length = view.tags[element] == "h1", in_title.get(element, 0)
        # A title starts with the subject's name, or is mostly that name. The site's name is the rest.
        is_titled = length > len(title) / 2 or (length > 0 and title.startswith(texts[element]))
        words = tokens(texts[element])
        is_titled |= is_h1 and len(title_words.intersection(words)) > len(set(words)) / 2
        size = max(view.font_size[view.inner[element]], view.font_size[element])
        return bool(is_logo), not is_titled, not is_h1, -length, -size

    return min(found, key=order, default=None)


@per_page
def _styled_headings(page: Page) -> list[int]:
    """Short texts in larger type than the page's usual one, and bold ones that its title repeats."""
    view, size, length = view_of(page), content.font_size(page), content.own_text_length(page)
    sizes, number = np.unique(size, return_inverse=True)
    is_large = size >= _LARGER_TYPE * sizes[np.bincount(number, weights=length).argmax()]
    is_words = (content.letter_count(page) > 2 * content.digit_count(page)) & (page.text.length > 3)
    is_other = page.has_tag(*content.HEADINGS) | content.is_control(page) | leads_away(page)
    usable = (
        (length > 0) & is_words & (page.text.length <= LONGEST_VALUE) & (page.ancestor_count(is_other) == 0)
    )
    named = content.is_bold(page) | content.named_with(page, _NAME_CLASSES, "class", "id", "itemprop")
    return [
        element
        for element in np.flatnonzero(usable & (is_large | named)).tolist()
        if is_large[element] or fold(page.title).startswith(fold(view.text(element)))
    ]


@per_page
def leads_away(page: Page) -> Flags:
    """The links to other pages."""
    here = page.url.partition("#")[0]
    addresses = (address.partition("#")[0] for address in page.attribute("href"))
    return content.is_link(page) & [a not in ("", here) and not _NO_PAGE.search(a) for a in addresses]


def thread_of(page: Page) -> Sequence[LabelledItem]:
    """The posts, if the first of them is the page's subject."""
    return _posts(page) if _elsewhere(page)[1].any() else ()


def elsewhere(page: Page, rankings: Sequence[Collection] = ()) -> Flags:
    """The site's frame, lists of other things such as "You may also like", replies and readers' opinions."""
    found, opening = _elsewhere(page)
    return found | (_of_other_things(page, rankings) & ~opening)


@per_page
def _elsewhere(page: Page) -> tuple[Flags, Flags]:
    """Then a thread's opening post, which belongs to a list and is the subject all the same."""
    name = main_heading(page, ~in_frame(page)) or 0
    opening = np.zeros(len(page), dtype=bool)
    found = _of_other_things(page, nested_groups(page, [], opening))
    for start, stop in (*_named_blocks(page), *_headed_blocks(page), *_lone_cards(page)):
        if not start <= name < stop:
            found[start:stop] = True
    if posts := _posts(page):
        start, stop = posts[0].element, page.end[posts[0].elements[-1]]
        lengths = content.own_text_length(page) * ~(found | in_frame(page) | content.in_link(page))
        before = lengths[page.end[name] if name else 0 : start]
        # Under an article or a question, every post is a reply.
        opening[start:stop] = before[before >= SHORTEST_PARAGRAPH].sum() < 2 * SHORTEST_PARAGRAPH
        found[start : len(page) if opening[start] else page.end[posts[-1].elements[-1]]] = True
    if name and not (posts and name > posts[0].element):
        found[name : page.end[name]] = False
    return (found & ~opening) | in_frame(page), opening


def _names_person(page: Page, *attributes: str) -> Flags:
    return content.named_with(page, _AUTHOR_NAMES, *attributes)


@per_page
def _posts(page: Page) -> Sequence[LabelledItem]:
    """The longest repeat whose members have an author and a date, and are no teasers for other pages."""
    view, links, language = view_of(page), leads_away(page), conventions_of(page).language
    has_author = page.subtree_sum(_names_person(page, "class", "href", "itemprop")) > 0
    is_short = (content.own_text_length(page) > 4) & (content.own_text_length(page) <= SHORTEST_PARAGRAPH)
    is_heading = page.has_tag(*content.HEADINGS)
    in_heading = page.ancestor_count(is_heading) + page.subtree_sum(is_heading) > 0
    is_headline = links & (page.text.length >= SHORTEST_HEADLINE)

    def headline(item: LabelledItem) -> str:
        """A long link in a heading, or at the item's start."""
        start, stop = item.element, view.end[item.elements[-1]]
        found = (start + np.flatnonzero(is_headline[start:stop])).tolist()
        first = (e for e in found if in_heading[e] or view.start[e] - view.start[start] < SHORTEST_HEADLINE)
        return next(map(view.text, first), "")

    def is_post(item: LabelledItem) -> bool:
        start, stop = item.element, view.end[item.elements[-1]]
        texts = (page.own_text[start + at] for at in np.flatnonzero(is_short[start:stop]).tolist())
        return any(has_author[element] for element in item.elements) and any(
            is_relative_date(text, language) or find_date(text, language) for text in texts
        )

    def are_posts(items: Sequence[LabelledItem]) -> bool:
        headlines = set(map(headline, items)) - {""}
        return sum(map(is_post, items)) > 0.7 * len(items) and len(headlines) <= max(
            len(items) / 2, min(len(items) - 1, 2)
        )

    def length(items: Sequence[LabelledItem]) -> int:
        return view.stop[items[-1].elements[-1]] - view.start[items[0].element]

    runs = sorted(
        (run for run in runs_of(page) if not in_frame(page)[run[0].element]), key=length, reverse=True
    )
    return next(
        (run for run in runs if length(run) >= SHORTEST_PARAGRAPH * len(run) and are_posts(run[:10])), ()
    )


def _of_other_things(page: Page, collections: Iterable[Collection]) -> Flags:
    """The collections, at any depth, whose members are each a thing with a page or a price of its own."""
    found = np.zeros(len(page), dtype=bool)
    for collection in collections:
        if _holds_things(page, collection):
            found[collection.start : collection.stop] = True
        for inner in collection.inner.values():
            found |= _of_other_things(page, inner)
    return found


def _holds_things(page: Page, collection: Collection) -> bool:
    view, tag, links = view_of(page), conventions_of(page).tag, leads_away(page)
    cards = priced = pictured = words = 0
    for item, stop in zip(collection.items, collection.stops, strict=True):
        text = view.string[view.start[item.element] : view.stop[item.elements[-1]]]
        if len(text) > _LONGEST_CARD and collection.ranking is None:
            continue
        opening = content.first_text_holder(page)[item.title or item.element]
        is_teaser = content.in_link(page)[opening] and len(view.text(opening)) < len(text)
        has_price = any(amount.is_money for amount in amounts(text, tag))
        has_picture = content.is_large_picture(page)[item.element : stop].any()
        cards += bool(links[item.element : stop].any() and (has_price or is_teaser or has_picture))
        priced += has_price
        pictured += bool(text and has_picture)
        words += len(tokens(text))
    count = len(collection.items)
    # "Was $24", "Now $19" and "Save $5" are one thing's.
    is_price_list = priced >= 0.8 * count and (count > 3 or words > 3 * count)
    is_sheet = row_pairs(page, [item.elements for item in collection.items]) and priced < count
    return (
        cards > count / 2 or is_price_list or (priced > 0 and pictured > max(count / 2, 2))
    ) and not is_sheet


def _named_blocks(page: Page) -> Iterator[tuple[int, int]]:
    view = view_of(page)
    for element in np.flatnonzero(content.has_content(page)).tolist():
        names = " ".join(page.attributes[element].get(key, "") for key in ("class", "id"))
        cues, stop = _CUES.find(names), view.end[element]
        # A count of reviews is named like the reviews themselves.
        is_opinion = "opinions" in cues and page.text.length[element] > SHORTEST_PARAGRAPH
        if is_opinion or ("others" in cues and leads_away(page)[element:stop].any()):
            yield element, stop


def _headed_blocks(page: Page) -> Iterator[tuple[int, int]]:
    """From a heading or a label that announces other things, to the next heading of its rank."""
    view, all_headings = view_of(page), headings(page).tolist()
    for element in np.flatnonzero(content.has_own_text(page) & ~content.in_link(page)).tolist():
        text = page.own_text[element]
        if len(text) > SHORTEST_PARAGRAPH or not (cues := _CUES.find(text)):
            continue
        *_, outer = wrappers = list(view.wrappers(element))
        heading = next((each for each in wrappers if view.tags[each] in content.HEADINGS), None)
        has_more = len(view.text(element)) > len(text) + 1
        stop = view.end[element if has_more else max(view.parent[outer], 0)]
        rank = view.tags[heading] if heading else "h2"
        stop = next((h for h in all_headings if view.end[outer] <= h < stop and view.tags[h] <= rank), stop)
        if heading is None and not has_more:
            # A bare label speaks for the block or the links straight after it.
            after = [e for e in page.children[view.parent[outer]] if e > outer and view.has_text(e)]
            links = list(takewhile(lambda e: view.tags[e] == "a", after))
            stop = view.end[[outer, *(links or after[:1])][-1]]
        has_links = leads_away(page)[element:stop].any()
        if ("others" in cues and has_links) or ("opinions" in cues and heading is not None):
            yield outer, stop


def _lone_cards(page: Page) -> Iterator[tuple[int, int]]:
    """A picture and a name that lead to the same page."""
    pictured: dict[str, int] = {}
    # An avatar and a name that lead to a profile are a byline.
    for link in np.flatnonzero(leads_away(page) & ~_names_person(page, "class", "href")).tolist():
        address = page.attributes[link]["href"]
        if content.is_large_picture(page)[link : page.end[link]].any():
            pictured[address] = link
        if page.text.length[link] and address in pictured:
            card = page.common_ancestor(pictured.pop(address), link)
            if page.text.length[card] <= _LONGEST_CARD:
                yield card, int(page.end[card])
