"""What surrounds a group: its rivals, the class names in and around it, and the kind of its page."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

import numpy as np

from wres.learning.model.stage import Features
from wres.page.labels import REJECT_REASONS
from wres.page.lexicon import lexicon, words
from wres.page.page import Page, per_page
from wres.page.structure import content
from wres.page.structure.content import name_words, share
from wres.page.structure.groups import Group


def with_rivals(own: Features, estimate: np.ndarray) -> Features:
    """`estimate` has a first probability of each grade for each group."""
    nearly, exact = estimate[:, 1], estimate[:, 2]
    return own | {"nearly": nearly, "exact": exact} | rival_features(own, exact + nearly / 2)


def rival_features(own: Features, weight: np.ndarray) -> Features:
    """`weight` is a first estimate of each group. In each relation, the highest is the rival."""
    start, stop, count = own["start"], own["stop"], own["count"]
    similarity = (own["tag_likeness"] + own["look_likeness"]) / 2
    common = np.maximum(np.minimum.outer(stop, stop) - np.maximum.outer(start, start), 0)
    # Row i, column j: how j stands to i.
    covers_me, lies_in_me = common > 0.7 * (stop - start)[:, None], common > 0.7 * (stop - start)[None, :]
    scale = own["elements"][None, :] / np.maximum(own["elements"][:, None], 1)
    more = count[None, :] / count[:, None]
    relations = {
        "any": np.ones_like(covers_me),
        "elsewhere": common == 0,
        "overlapping": (common > 0) & ~np.eye(len(count), dtype=bool),
        "finer": lies_in_me & (scale < 0.7) & (more > 1.3),
        "coarser": covers_me & (scale > 1.6),
        "larger": covers_me & (more > 1) & (scale > 0.7) & (scale < 1.4),
        "smaller": lies_in_me & (more < 1) & (scale > 0.7) & (scale < 1.6),
    }
    features = {"weight": weight, "share_of_weight": share((common > 0) @ weight, weight.sum())}
    for name, related in relations.items():
        rival, exists = (related * (weight + 1e-9)).argmax(axis=1), related.any(axis=1)
        features[f"{name}_rival_weight"] = exists * weight[rival] / (weight + weight[rival] + 1e-9)
        features[f"{name}_rival_count"] = exists * count[rival] / count
        features[f"{name}_rival_likeness"] = np.where(exists, similarity[rival] - similarity, -1)
        features[f"{name}_rival_texts"] = exists * (own["texts"] + own["pictures"])[rival]
        features[f"{name}_rival_text_share"] = exists * share(own["text_share"][rival], own["text_share"])
    return features


# How many elements of a member, and how many ancestors of a group, give their names.
MAX_INSIDE, NEAR_ANCESTORS = 40, 3


@per_page
def group_words(page: Page, group: Group) -> list[str]:
    sample = sorted({0, len(group) // 2, len(group) - 1})
    members = Counter(chain(*(_run_words(page, group.firsts[at], group.lasts[at]) for at in sample)))
    found = [word for word, count in members.items() if 2 * count > len(sample)]
    return found + _ancestor_words(page, int(page.parent[group.firsts[sample[-1]]]))


@per_page
def _ancestor_words(page: Page, ancestor: int) -> list[str]:
    names, found, steps = name_words(page), [], 0
    while ancestor > 0:
        found += _tagged("parent" if steps < NEAR_ANCESTORS else "ancestor", names[ancestor])
        ancestor, steps = int(page.parent[ancestor]), steps + 1
    return list(dict.fromkeys(found))


@per_page
def _run_words(page: Page, first: int, last: int) -> list[str]:
    names = name_words(page)
    inside = chain.from_iterable(names[first + 1 : min(first + MAX_INSIDE, int(page.end[last]))])
    return [*_tagged("own", dict.fromkeys(names[first])), *_tagged("inside", dict.fromkeys(inside))]


def _tagged(source: str, words: Iterable[str]) -> list[str]:
    return [f"{source}:{word}" for word in words]


@per_page
def page_features(page: Page) -> Features:
    """Junk has lists too: the steps on an error page, the rows of a login form, a parked domain's links."""
    headings = np.flatnonzero(page.has_tag("h1", "h2") & content.has_content(page))[:2].tolist()
    top = set(words(" ".join([page.meta.get("title", ""), *(page.text[e][:200] for e in headings)])))
    opening = set(words(page.text.string[:1500]))
    notices = [lexicon("relevancy", reason) for reason in REJECT_REASONS if reason != "plain-text"]
    fields = np.flatnonzero(page.has_tag("input") & page.shown).tolist()
    features = {
        "notice_words_on_top": max(len(top & known) for known in notices),
        "notice_words": max(len(opening & known) for known in notices),
        "notice_word_share": max(len(opening & known) for known in notices) / (len(opening) + 5),
        "passwords": sum(page.attributes[e].get("type", "").lower() == "password" for e in fields),
        "page_elements": page.shown.sum(),
        "unstyled_links": content.unstyled_link_share(page),
        "page_height": page.height,
    }
    return {name: np.array(value) for name, value in features.items()}
