"""Which members of a group are items: header rows, adverts and separators go, odd ones join."""

import numpy as np

from wres.extraction.ranking.features.pool import Pool
from wres.features.lists import landmarks, links, text_shape
from wres.features.lists.runs import Runs, count_between
from wres.learning.model.stage import Features
from wres.page.lexicon import lexicon, words
from wres.page.page import Flags, Page
from wres.page.structure import content
from wres.page.structure.content import share
from wres.page.structure.sets import Sets


def pool_features(page: Page, pool: Pool) -> Features:
    """Each run of the pool against the usual member of its group."""
    runs, member = pool.runs, pool.is_member
    first, boxes, sets = runs.first, runs.boxes, Sets(np.zeros(len(runs), dtype=np.int64))
    firsts = first.tolist()
    holder = content.first_text_holder(page)[first]

    def usual(values: np.ndarray) -> np.ndarray:
        """The share of the members that have each run's value."""
        numbers = np.unique(values, return_inverse=True)[1]
        return np.bincount(numbers, weights=member)[numbers] / member.sum()

    features = {
        "member": member,
        "is_kin": pool.is_kin,
        "count": member.sum(),
        "members_before": np.minimum(sets.before(member), 3),
        "members_after": np.minimum(member.sum() - np.cumsum(member), 3),
        "same_text": sets.alike(runs.text_numbers) - 1,
        "characters": runs.count("characters"),
        "usual_tag": usual(page.tags[first]),
        "usual_class": usual(content.first_class(page)[first]),
        "usual_classes": usual(content.numbered(content.class_tokens(page)[e] for e in firsts)),
        "usual_style": usual(page.styles.index[first]),
        "usual_opening": usual(page.styles.index[holder]),
        "usual_left": usual(np.round(boxes.x / 4)),
        "usual_width": usual(np.round(boxes.width / 4)),
        "usual_children": usual(np.array([len(page.children[e]) for e in firsts])),
        "usual_numbering": usual(text_shape.starts_with_number(page)[first]),
        "usual_digits": usual(content.digit_count(page)[first] > 0),
        "usual_currency": usual(content.currency_count(page)[first] > 0),
        "header_cells": share(runs.count("header_cells"), runs.count("header_cells") + runs.count("cells")),
        "bolder": runs.text_share("bold_characters") - np.median(runs.text_share("bold_characters")[member]),
        "says_advert": np.array([says_advert(page.text[e]) for e in firsts]),
        "named_advert": landmarks.is_named(page, "advert")[first],
        "named_control": runs.count_flags(landmarks.is_named(page, "control")) > 0,
        "named_header": landmarks.is_named(page, "header")[first],
    }
    features["usual_advert"] = usual(features["says_advert"] | features["named_advert"])
    for name, values in runs.likenesses(sets, member).items():
        features[f"{name}_likeness"] = values
        features[f"{name}_likeness_gap"] = values - np.median(values[member])
    sizes = {name: runs.count(name) for name in ("characters", "texts", "elements", "links", "cells")}
    sizes["digits"] = content.digit_count(page)[first]
    for name, values in {**sizes, "width": boxes.width, "height": boxes.height}.items():
        features[f"{name}_against_usual"] = (values + 1) / (np.median(values[member]) + 1)
    for name in ("links", "pictures", "headings", "controls"):
        has = runs.count(name) > 0
        features[f"has_{name}_against_usual"] = has - has[member].mean()
    for name, values in _traits(page, runs).items():
        features[f"usual_{name}"] = usual(values)
    return features | _place_features(page, runs, member) | _company(page, pool)


def _traits(page: Page, runs: Runs) -> Features:
    """What items have in common even where their markup differs."""
    holder, link = content.first_text_holder(page)[runs.first], runs.first_link
    forms = [_address_form(page.attributes[element].get("href", "")) for element in link.tolist()]
    return {
        "link_site": content.numbered(form[:1] for form in forms),
        "link_folder": content.numbered(form[:2] for form in forms),
        "link_form": content.numbered(forms),
        "opening_linked": content.in_link(page)[holder],
        "opening_heading": text_shape.heading_level(page)[holder] > 0,
        "headings": np.minimum(runs.count("headings"), 2),
        "linked_heading": runs.count("linked_headings") > 0,
        "prose": runs.count("long_texts") > 0,
        "fields": runs.count("fields") > 0,
        "frame": (landmarks.in_navigation(page) | landmarks.in_footer(page) | landmarks.in_aside(page))[
            runs.first
        ],
    }


def _company(page: Page, pool: Pool) -> Features:
    """A lead story stands alone. An outsider with many of its kind belongs to another list."""
    first, paths = pool.runs.first, content.tag_path(page)
    is_kin = np.zeros(len(page), dtype=bool)
    is_kin[first[pool.is_kin]] = True
    kin = page.ancestor_count(is_kin) > 0
    cousins = np.bincount(paths, weights=content.has_content(page) & ~kin)
    return {
        "in_kin": kin[first],
        "holds_kin": pool.runs.count_flags(is_kin),
        "other_cousins": cousins[paths[first]],
        "table_part": page.ancestor_count(page.has_tag("thead", "tfoot", "caption"))[first] > 0,
        "share_of_parent": share(pool.runs.count("characters"), page.text.length[page.parent[first]]),
        "linked_headings": pool.runs.count("linked_headings"),
        "links": pool.runs.count("links"),
    }


def _address_form(address: str) -> tuple[str, str, int, bool]:
    """Host, first folder, depth, and whether it has a query."""
    path, mark, _ = address.partition("#")[0].partition("?")
    host, *steps = path.partition("//")[2].rstrip("/").split("/")
    return host, steps[0] if len(steps) > 1 and steps[0].isalpha() else "", len(steps), bool(mark)


def _place_features(page: Page, runs: Runs, member: Flags) -> Features:
    """Where each run stands from the member before it, or else from the first."""
    first, boxes, at = runs.first, runs.boxes, np.flatnonzero(member)
    nearest = at[np.maximum(np.searchsorted(first[at], first) - 1, 0)]
    # The first member is measured from the second.
    nearest[at[0]] = at[1]
    start, stop = np.minimum(runs.stop, runs.stop[nearest]), np.maximum(first, first[nearest])
    shared = [
        page.common_ancestor(*pair) for pair in zip(first.tolist(), first[nearest].tolist(), strict=True)
    ]
    left, right = boxes.x[at].min(), boxes.right[at].max()
    targets = links.link_target(page)[runs.first_link]
    size = content.font_size(page)[content.first_text_holder(page)[first]]
    return {
        "text_between": count_between(page, "characters", start, stop),
        "headings_between": count_between(page, "headings", start, stop),
        "gap": np.maximum(boxes.y - boxes.bottom[nearest], boxes.y[nearest] - boxes.bottom),
        "steps_up": page.depth[first] - page.depth[shared],
        "member_steps_up": page.depth[first[nearest]] - page.depth[shared],
        "width_over_group": share(np.minimum(boxes.right, right) - np.maximum(boxes.x, left), boxes.width),
        "repeats_link": (targets > 0)
        & (np.bincount(targets[at], minlength=targets.max() + 1)[targets] > member),
        "top_headings": runs.count("top_headings"),
        "spans": runs.last != first,
        "opening_size_against_usual": share(size, np.median(size[at])),
        "usual_texts": np.median(runs.count("texts")[at]),
        "linked_share_against_usual": runs.text_share("linked_characters")
        - np.median(runs.text_share("linked_characters")[at]),
    }


def says_advert(text: str) -> bool:
    return not lexicon("ranking", "advert").isdisjoint(words(text[:60])[:2])
