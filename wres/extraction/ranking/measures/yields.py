"""What a decoded group yields: titles, links and columns. And whether its page is a notice and no list."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from wres.extraction.columns.cells import AlignedItems
from wres.features.lists import links, text_shape
from wres.learning.model.stage import Measures
from wres.page.labels import PARTS, REJECT_REASONS, LabelledItem
from wres.page.lexicon import lexicon, words
from wres.page.page import Page, per_page
from wres.page.structure import content


def yield_measures(aligned: AlignedItems, items: Sequence[LabelledItem]) -> dict[str, float]:
    page, count = aligned.page, len(items)
    measures: dict[str, float] = {"items": count, "characters": aligned.runs.count("characters").sum()}
    for part in PARTS:
        found = [element for item in items if (element := getattr(item, part)) is not None]
        measures[f"with_{part}"] = len(found) / count
        measures[f"{part}_column"] = max(Counter(aligned.column[found].tolist()).values(), default=0) / count
    return measures | _titles(page, items) | _columns(aligned)


def _titles(page: Page, items: Sequence[LabelledItem]) -> dict[str, float]:
    firsts = np.array([item.element for item in items])
    at = np.array([item.element if item.title is None else item.title for item in items])
    holder, length = content.first_text_holder(page)[at], page.text.length[at]
    targets = links.link_target(page)[holder]
    different = len({page.text[element][:120] for element in at.tolist()})
    return {
        "distinct_titles": different,
        "distinct_title_share": different / len(items),
        "title_links": len(set(targets[targets > 0].tolist())),
        "title_link_share": len(set(targets[targets > 0].tolist())) / len(items),
        "title_length": np.median(length),
        "longest_title": length.max() / max(np.median(length), 1),
        "title_digits": text_shape.digit_share(page)[at].mean(),
        "title_sentences": text_shape.ends_sentence(page)[at].mean(),
        "title_size": text_shape.relative_font_size(page)[at].mean(),
        "title_heading": (text_shape.heading_level(page)[holder] > 0).mean(),
        "title_look": np.bincount(page.styles.index[holder]).max() / len(items),
        "title_opens": (page.text.start[at] == page.text.start[firsts]).mean(),
        "title_is_all": (length == page.text.length[firsts]).mean(),
    }


def title_twins(aligned: AlignedItems, items: Sequence[LabelledItem]) -> int:
    """How many other texts in the items are built and styled just like their item's title."""
    page, paths = aligned.page, content.tag_path(aligned.page)
    titles = content.first_text_holder(page)[[item.title or item.element for item in items]]
    texts = np.flatnonzero((aligned.item >= 0) & content.has_own_text(page))
    own = titles[aligned.item[texts]]
    is_alike = (paths[texts] == paths[own]) & (page.styles.index[texts] == page.styles.index[own])
    return int((is_alike & (page.parent[texts] != page.parent[own])).sum())


def _columns(aligned: AlignedItems) -> dict[str, float]:
    """The items of one list share their columns. Sections, paragraphs and mixed lists do not."""
    page, count = aligned.page, len(aligned.runs)
    cells = np.flatnonzero(
        (aligned.column >= 0) & ((content.own_text_length(page) > 0) | content.is_picture(page))
    )
    filled = np.bincount(aligned.column[cells]) / count
    weight = content.own_text_length(page)[cells] + 1
    return {
        "full_columns": (filled > 0.8).sum(),
        "rare_columns": ((filled > 0) & (filled < 0.4)).sum(),
        "column_cover": filled[aligned.column[cells]] @ weight / max(weight.sum(), 1),
        "cell_cover": filled[aligned.column[cells]].sum() / max(len(cells), 1),
    }


@per_page
def page_measures(page: Page) -> Measures:
    """Junk has lists too: the steps on an error page, the rows of a login form, a parked domain's links."""
    headings = np.flatnonzero(page.has_tag("h1", "h2") & content.has_content(page))[:2].tolist()
    top = set(words(" ".join([page.meta.get("title", ""), *(page.text[e][:200] for e in headings)])))
    opening = set(words(page.text.string[:1500]))
    notices = [lexicon("relevancy", reason) for reason in REJECT_REASONS if reason != "plain-text"]
    fields = np.flatnonzero(page.has_tag("input") & page.shown).tolist()
    measures = {
        "notice_words_on_top": max(len(top & known) for known in notices),
        "notice_words": max(len(opening & known) for known in notices),
        "notice_word_share": max(len(opening & known) for known in notices) / (len(opening) + 5),
        "passwords": sum(page.attributes[e].get("type", "").lower() == "password" for e in fields),
        "page_elements": page.shown.sum(),
        "page_height": page.height,
    }
    return {name: np.array(value) for name, value in measures.items()}
