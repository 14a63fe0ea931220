"""One row of numbers for a page: structure first, words second. Masking changes none of them."""

import re
from collections import Counter

import numpy as np

from wres.extraction.relevancy.blocks import blocks_of
from wres.page.labels import REJECT_REASONS
from wres.page.lexicon import lexicon, words
from wres.page.page import Page, per_page
from wres.page.structure.content import (
    FORM_FIELDS,
    HEADINGS,
    has_own_text,
    is_large_picture,
    is_link,
    own_text_length,
)
from wres.page.structure.frame import in_frame
from wres.page.styles import css_number

FEATURE_SET = "relevancy"
FEATURE_VERSION = 1

Row = dict[str, float]
# Plain text is the one reason that no words give away.
WORD_GROUPS = tuple(reason for reason in REJECT_REASONS if reason != "plain-text")
_STATUS_CODE = re.compile(r"(?<![\d.,])(?:40[0-9]|410|429|50[0-4]|52[0-6])(?![\d]|[.,]\d)")
_PRICE = re.compile(r"[$€£¥₹₽] ?\d|\d ?[$€£¥₹₽]|\d[.,](?:\d\d|-)(?![\d.])")
_HOST = re.compile(r"[^/]*//([^/?#]*)")
# Junk says what it is at once, so the words of this many texts are enough.
_MOST_TEXTS = 300


@per_page
def page_features(page: Page) -> Row:
    row = _size(page) | _content(page) | _blocks(page) | _forms(page) | _words(page)
    return {name: float(value) for name, value in row.items()}


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _size(page: Page) -> Row:
    return {
        "elements": page.shown.sum(),
        "height": page.height,
        "type_sizes": len(np.unique(page.styles.column("font-size", css_number)[has_own_text(page)])),
        "frame_links": (is_link(page) & in_frame(page)).sum(),
    }


def _content(page: Page) -> Row:
    content = page.shown & ~in_frame(page)
    length, links = own_text_length(page) * content, is_link(page) & content
    total, texts = length.sum(), [page.own_text[element] for element in np.flatnonzero(length)]
    addresses = {page.attributes[link]["href"] for link in np.flatnonzero(links)}
    home = _host(page.meta.get("address", ""))
    centred = page.styles.column("text-align", lambda value: "center" in value)
    return {
        "texts": len(texts),
        "characters": total,
        "longest_text": length.max(),
        "prose_share": _share(length[length > 80].sum(), total),
        "preformatted_share": _share(
            length[page.ancestor_count(page.has_tag("pre", "code")) > 0].sum(), total
        ),
        "centred_share": _share(length[centred].sum(), total),
        "link_share": _share(length[page.ancestor_count(links) > 0].sum(), total),
        "links": len(addresses),
        "outward_share": _share(
            sum(_host(address) not in ("", home) for address in addresses), len(addresses)
        ),
        "pictures": (is_large_picture(page) & content).sum(),
        "frames": (page.has_tag("iframe", "embed", "object", "ins") & content).sum(),
        "headings": (page.has_tag(*HEADINGS) & content).sum(),
        "list_items": (page.has_tag("li", "dt", "tr") & content).sum(),
        "numbers": sum(text[0].isdigit() for text in texts),
        "prices": sum(bool(_PRICE.search(text)) for text in texts if len(text) < 80),
    }


def _host(address: str) -> str:
    found = _HOST.match(address)
    return found[1].removeprefix("www.") if found else ""


def _blocks(page: Page) -> Row:
    blocks, length = blocks_of(page), own_text_length(page) * ~in_frame(page)
    main = blocks.main
    texts, main_length = page.subtree_sum(length > 0)[main], page.subtree_sum(length)[main]
    return {
        "block_groups": blocks.groups,
        "block_share": _share(length[blocks.inside].sum(), length.sum()),
        "block_texts": (length[blocks.inside] > 0).sum(),
        "main_blocks": len(main),
        "main_share": _share(main_length.sum(), length.sum()),
        "main_area": page.boxes.area[main].sum() / page.area,
        "main_texts": _share(texts.sum(), len(main)),
        "main_characters": _share(main_length.sum(), len(main)),
        "main_linked": (page.subtree_sum(is_link(page))[main] > 0).sum(),
        "main_pictured": (page.subtree_sum(is_large_picture(page))[main] > 0).sum(),
    }


def _forms(page: Page) -> Row:
    types = np.array([value.lower() for value in page.attribute("type")])
    fields = page.has_tag(*FORM_FIELDS) & page.shown & ~in_frame(page)
    passwords, texts = (fields & (types == "password")).sum(), (has_own_text(page) & ~in_frame(page)).sum()
    return {
        "field_share": _share(fields.sum(), fields.sum() + texts),
        "password_share": _share(passwords, passwords + texts),
    }


def _headline(page: Page) -> str:
    """The first texts in the largest type, and the first heading."""
    candidates = np.flatnonzero(has_own_text(page) & ~in_frame(page))
    if not len(candidates):
        return ""
    size = page.styles.column("font-size", css_number)[candidates]
    largest = candidates[np.argsort(-size, kind="stable")[:2]]
    largest = largest[: 1 if blocks_of(page).inside[largest[-1]] else 2]
    heading = np.flatnonzero(page.has_tag("h1", "h2") & page.shown & ~in_frame(page))[:1]
    chosen = dict.fromkeys([*largest.tolist(), *heading.tolist()])
    return " ".join(page.text[element] for element in chosen if page.text.length[element] <= 200)


def _words(page: Page) -> Row:
    """Words inside repeated blocks are a list's subject; only those outside are the page's message."""
    outside = np.flatnonzero(has_own_text(page) & ~in_frame(page) & ~blocks_of(page).inside)
    message = Counter(words(" ".join(page.own_text[element] for element in outside[:_MOST_TEXTS])))
    inside = np.flatnonzero(has_own_text(page) & blocks_of(page).inside)
    listed = set(words(" ".join(page.own_text[element] for element in inside[:_MOST_TEXTS])))
    top = f"{page.meta.get('title', '')} {_headline(page)}"
    top_words = set(words(top))
    row: Row = {"status_code": bool(_STATUS_CODE.search(top))}
    for group in WORD_GROUPS:
        known = lexicon("relevancy", group)
        row[f"top_{group}"] = len(known & top_words)
        row[f"message_{group}"] = len(known & message.keys())
    strongest = max(WORD_GROUPS, key=lambda group: 2 * row[f"top_{group}"] + row[f"message_{group}"])
    known = lexicon("relevancy", strongest)
    names = " ".join(
        page.attributes[element].get("class", "") for element in np.flatnonzero(page.shown)[:_MOST_TEXTS]
    )
    return row | {
        "top_words": row[f"top_{strongest}"],
        "message_words": row[f"message_{strongest}"],
        "message_density": _share(sum(message[word] for word in known & message.keys()), message.total() + 5),
        "listed_words": len(known & listed),
        "advert_labels": sum(_is_advert_label(page.own_text[element]) for element in inside[:_MOST_TEXTS]),
        "advert_names": sum(word in lexicon("relevancy", "ads") for word in words(names)),
    }


def _is_advert_label(text: str) -> bool:
    found = words(text)
    return 0 < len(found) <= 2 and lexicon("relevancy", "ads").issuperset(found)
