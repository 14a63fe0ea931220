"""Each element's place in the extractor's candidate groups, weighed without a model."""

from typing import NamedTuple

import numpy as np

from wres.features.lists.runs import members_of
from wres.page.boxes import Floats
from wres.page.page import Flags, Indices, Page, per_page
from wres.page.structure import content
from wres.page.structure.groups import candidate_groups


class Membership(NamedTuple):
    """For each element, of the weightiest group in which it starts an item."""

    # A number that the group's members share. An element of no group has one of its own.
    group: Indices
    # Of its item to the others in make-up, from 0 to 1.
    similarity: Floats
    # How much of the page the group takes, if its members are many and similar; 1 for the weightiest.
    weight: Floats


@per_page
def membership(page: Page) -> Membership:
    found = Membership(np.arange(len(page)), np.zeros(len(page)), np.zeros(len(page)))
    if not (groups := candidate_groups(page)):
        return found
    runs, sets = members_of(page, groups)
    similarity = runs.likenesses(sets)["tag"].round(6)
    area = np.minimum(sets.sum(runs.boxes.area) / page.area, 1)
    text = content.share(sets.sum(runs.count("characters")), page.text.length[0])
    weights = (area + text) * sets.mean(similarity) ** 3 * np.log(np.minimum(sets.size, 30))
    weight = content.share(weights, weights.max())[sets.of_row]
    by_weight = np.argsort(-weight, kind="stable")
    best = by_weight[np.unique(runs.first[by_weight], return_index=True)[1]]
    for column, values in zip(found, (len(page) + sets.of_row, similarity, weight), strict=True):
        column[runs.first[best]] = values[best]
    return found


@per_page
def likeliest_list(page: Page) -> Flags:
    """The elements that start the items of the weightiest group."""
    group, _, weight = membership(page)
    return (group == group[weight.argmax()]) & (weight > 0)


def sum_over(sets: Indices, values: np.ndarray) -> np.ndarray:
    """For each element, the sum of `values` over its set."""
    return np.bincount(sets, weights=values)[sets]
