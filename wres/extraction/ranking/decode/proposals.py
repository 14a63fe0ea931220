"""From a group to a list's items: odd members leave, and runs that belong with the others join."""

from collections import defaultdict

import numpy as np

from wres.extraction.ranking.decode.table_rows import of_one_width, settled_rows
from wres.extraction.ranking.measures.survey import Survey
from wres.extraction.scorer import scorer_of
from wres.features.lists.runs import Runs, share_in_view
from wres.learning.model.model import Model
from wres.page.boxes import Floats
from wres.page.page import Flags
from wres.page.structure.groups import Group

# The probability that a member needs to stay, and any other run to join.
MIN_TO_STAY, MIN_TO_JOIN = 1 / 3, 1 / 2


def group_votes(survey: Survey, model: Model) -> Floats:
    """For each group of the survey, the probability of each of GRADES."""
    return scorer_of(model).groups(survey)


def worth(votes: Floats) -> Floats:
    """A group that is nearly the items counts for a part, since its members are settled afterwards."""
    return votes[:, 2] + votes[:, 1] / 4


def settled(survey: Survey, group: Group, model: Model) -> tuple[Group, Floats, Floats]:
    """The group's items, the probability of each, and that of each run that was left out."""
    pool, features = survey.pool(group)
    probabilities = scorer_of(model).members(features)
    first, stop = pool.runs.first, pool.runs.stop
    is_item = probabilities >= np.where(pool.is_member, MIN_TO_STAY, MIN_TO_JOIN)
    is_item = settled_rows(survey.page, pool.runs, is_item)
    joining = np.flatnonzero(is_item & ~pool.is_member)
    for run in joining[np.argsort(-probabilities[joining], kind="stable")].tolist():
        if is_item[run]:
            overlaps = (first[joining] < stop[run]) & (first[run] < stop[joining]) & (joining != run)
            is_item[joining[overlaps]] = False
    if is_item.sum() < max(2, len(group) / 2):
        is_item = pool.is_member
    is_item = _without_clones(pool.runs, of_one_width(survey.page, first, is_item))
    firsts, lasts = (tuple(ends[is_item].tolist()) for ends in (first, pool.runs.last))
    container = survey.page.common_ancestor(firsts[0], lasts[-1])
    return Group(container, firsts, lasts), probabilities[is_item], probabilities[~is_item]


def _without_clones(runs: Runs, is_item: Flags) -> Flags:
    """A looping slider has copies of its last slides before the first, and of its first after the last."""
    page, items = runs.page, np.flatnonzero(is_item)
    if (share_in_view(page)[runs.first[items]] > 0.5).all():
        return is_item
    copies = defaultdict(list)
    for at in items.tolist():
        inside = page.attributes[runs.first[at] : runs.stop[at]]
        addresses = tuple(each[key] for each in inside for key in ("href", "picture") if key in each)
        text = page.text.string[page.text.start[runs.first[at]] : page.text.stop[runs.last[at]]]
        copies[text or addresses, addresses[:1]].append(at)
    # The slides themselves are the middle stretch that has each once.
    count = len(copies)
    stretches = (
        items[start : start + count]
        for start in sorted(
            range(len(items) - count + 1), key=lambda start: abs(2 * start + count - len(items) + 0.5)
        )
    )
    kind = {at: number for number, each in enumerate(copies.values()) for at in each}
    whole = [each for each in stretches if len({kind[at] for at in each.tolist()}) == count]
    in_view = [each for each in whole if share_in_view(page)[runs.first[each[0]]] > 0.5]
    return np.isin(np.arange(len(runs)), (in_view or whole)[0]) if whole and count > 1 else is_item
