"""The best few groups of a page, each decoded: its members settled, and their parts named."""

from dataclasses import dataclass

import numpy as np

from wres.extraction.columns.cells import AlignedItems
from wres.extraction.ranking.decode.parts import parts_and_votes
from wres.extraction.ranking.decode.table_rows import of_one_width, settled_rows
from wres.extraction.ranking.measures.retired import rival_measures
from wres.extraction.ranking.measures.survey import Survey
from wres.extraction.ranking.stages import GROUP, MEMBER
from wres.learning.model.model import Model
from wres.page.boxes import Floats
from wres.page.labels import LabelledItem
from wres.page.structure.groups import Group

# What bounds the work on a page: the most groups to decode, and the share of the best vote that each needs.
MOST_PROPOSALS, LEAST_SHARE = 5, 0.4
# A group that has this share of its members in common with a decoded one would yield the same.
SAME = 0.95
# The vote that a member needs to stay, and any other run to join.
STAYS, JOINS = 0.3, 0.45


@dataclass(frozen=True)
class Proposal:
    # Its place among the survey's groups, before its members were settled.
    origin: int
    group: Group
    aligned: AlignedItems
    items: tuple[LabelledItem, ...]
    # For the runs that became items, and for those that did not.
    item_votes: Floats
    other_votes: Floats
    part_votes: dict[str, float]


def group_votes(survey: Survey, model: Model) -> Floats:
    """For each group of the survey, the probability of each class of GROUP."""
    measures = survey.measures
    if GROUP.reads(model, "weight"):
        measures = measures | rival_measures(survey.page, survey.groups, measures)
    return GROUP.probabilities(model, measures)


def worth(votes: Floats) -> Floats:
    """A group that is nearly the items counts for half, since its members are settled afterwards."""
    return votes[:, 2] + votes[:, 1] / 2


def proposals_of(survey: Survey, votes: Floats, model: Model, most: int = MOST_PROPOSALS) -> list[Proposal]:
    """Best vote first, and no two with the same items."""
    proposals: list[Proposal] = []
    decoded: list[Group] = []
    value = worth(votes)
    for origin in np.argsort(-value, kind="stable")[: 2 * most].tolist():
        if len(proposals) == most or (proposals and value[origin] <= LEAST_SHARE * value.max()):
            break
        if any(_is_same(survey.groups[origin], each) for each in decoded):
            continue
        group, item_votes, other_votes = settled(survey, survey.groups[origin], model)
        if not any(_is_same(group, each.group) for each in proposals):
            aligned = survey.aligned(group)
            items, part_votes = parts_and_votes(aligned, group.items(survey.page), model)
            proposals.append(Proposal(origin, group, aligned, items, item_votes, other_votes, part_votes))
        decoded += [survey.groups[origin], group]
    return proposals


def _is_same(one: Group, other: Group) -> bool:
    runs, other_runs = (set(zip(group.firsts, group.lasts, strict=True)) for group in (one, other))
    return 2 * len(runs & other_runs) >= SAME * (len(one) + len(other))


def settled(survey: Survey, group: Group, model: Model) -> tuple[Group, Floats, Floats]:
    """The group without its odd members and with the runs that join it; the votes for those and the rest."""
    pool, measures = survey.pool(group)
    votes = MEMBER.probabilities(model, measures)[:, 1]
    if not MEMBER.reads(model, "is_kin"):
        # A model of Wres 0.1.0 was never shown an outsider.
        votes = votes * pool.is_kin
    is_item = votes >= np.where(pool.is_member, STAYS, JOINS)
    first, stop = pool.runs.first, pool.runs.stop
    is_item = settled_rows(survey.page, pool.runs, is_item)
    joining = np.flatnonzero(is_item & ~pool.is_member)
    for run in joining[np.argsort(-votes[joining], kind="stable")].tolist():
        if is_item[run]:
            is_item[
                joining[(first[joining] < stop[run]) & (first[run] < stop[joining]) & (joining != run)]
            ] = False
    if is_item.sum() < max(2, len(group) / 2):
        is_item = pool.is_member
    is_item = of_one_width(survey.page, first, is_item)
    firsts, lasts = (tuple(ends[is_item].tolist()) for ends in (first, pool.runs.last))
    container = survey.page.common_ancestor(firsts[0], lasts[-1])
    return Group(container, firsts, lasts), votes[is_item], votes[~is_item]
