"""Which members of a group are items: header rows, adverts and separators go, odd siblings join."""

import numpy as np

from wres.features import content, landmarks, text_shape
from wres.features.content import share
from wres.page.lexicon import lexicon, words
from wres.page.page import Flags, Page
from wres.ranking.groups import Group
from wres.ranking.runs import Runs
from wres.ranking.stages import Measures, Sets


def with_neighbours(page: Page, group: Group, scope: Flags) -> Group:
    """The group with the siblings and cousins of its members that it leaves out."""
    if group.firsts != group.lasts:
        return group
    members = np.array(group.firsts)
    is_member = np.zeros(len(page), dtype=bool)
    is_member[members] = True
    paths = content.tag_path(page)
    near = np.isin(page.parent, page.parent[members]) | np.isin(paths, paths[members])
    apart = (page.subtree_sum(is_member) == 0) & (page.ancestor_count(is_member) == 0)
    joins = near & apart & content.has_content(page) & scope
    joins[: group.container + 1] = joins[page.end[group.container] :] = False
    pool = tuple(np.flatnonzero(is_member | (joins & (page.ancestor_count(joins) == 1))).tolist())
    return Group(group.container, pool, pool)


def pool_measures(page: Page, pool: Group, group: Group) -> Measures:
    """Each run of `pool` against the usual member of `group`."""
    runs, sets = Runs(page, pool.firsts, pool.lasts), Sets(np.zeros(len(pool), dtype=np.int64))
    first, boxes = runs.first, runs.boxes
    member = np.isin(first, group.firsts)
    holder = content.first_text_holder(page)[first]

    def usual(values: np.ndarray) -> np.ndarray:
        """The share of the members that have each run's value."""
        numbers = np.unique(values, return_inverse=True)[1]
        return np.bincount(numbers, weights=member)[numbers] / member.sum()

    measures = {
        "member": member,
        "count": member.sum(),
        "members_before": np.minimum(sets.before(member), 3),
        "members_after": np.minimum(member.sum() - np.cumsum(member), 3),
        "same_text": sets.alike(runs.text_numbers) - 1,
        "characters": runs.count("characters"),
        "usual_tag": usual(page.tags[first]),
        "usual_class": usual(content.numbered(content.class_tokens(page)[e][:1] for e in pool.firsts)),
        "usual_classes": usual(content.numbered(content.class_tokens(page)[e] for e in pool.firsts)),
        "usual_style": usual(page.styles.index[first]),
        "usual_opening": usual(page.styles.index[holder]),
        "usual_left": usual(np.round(boxes.x / 4)),
        "usual_width": usual(np.round(boxes.width / 4)),
        "usual_children": usual(np.array([len(page.children[e]) for e in pool.firsts])),
        "usual_numbering": usual(text_shape.starts_with_number(page)[first]),
        "usual_digits": usual(content.digit_count(page)[first] > 0),
        "usual_currency": usual(content.currency_count(page)[first] > 0),
        "header_cells": share(runs.count("header_cells"), runs.count("header_cells") + runs.count("cells")),
        "bolder": runs.text_share("bold_characters") - np.median(runs.text_share("bold_characters")[member]),
        "says_advert": np.array([_says_advert(page.text[e]) for e in pool.firsts]),
        "named_advert": landmarks.is_named(page, "advert")[first],
        "named_control": runs.count_flags(landmarks.is_named(page, "control")) > 0,
        "named_header": landmarks.is_named(page, "header")[first],
    }
    measures["usual_advert"] = usual(measures["says_advert"] | measures["named_advert"])
    for name, values in runs.likenesses(sets, member).items():
        measures[f"{name}_likeness"] = values
        measures[f"{name}_likeness_gap"] = values - np.median(values[member])
    sizes = {name: runs.count(name) for name in ("characters", "texts", "elements", "links", "cells")}
    for name, values in {**sizes, "width": boxes.width, "height": boxes.height}.items():
        measures[f"{name}_against_usual"] = (values + 1) / (np.median(values[member]) + 1)
    for name in ("links", "pictures", "headings", "controls"):
        has = runs.count(name) > 0
        measures[f"has_{name}_against_usual"] = has - has[member].mean()
    return measures


def _says_advert(text: str) -> bool:
    return not lexicon("ranking", "advert").isdisjoint(words(text[:60])[:2])
