"""Choosing among a page's proposals, by what each yields and how it stands beside the others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wres.extraction.ranking.decode.proposals import MOST_PROPOSALS, Proposal, proposals_of, worth
from wres.extraction.ranking.measures.groups import members_of
from wres.extraction.ranking.measures.survey import Survey
from wres.extraction.ranking.measures.yields import page_measures, title_twins, yield_measures
from wres.extraction.ranking.stages import JUDGE
from wres.learning.model.model import Model
from wres.learning.model.stage import Measures
from wres.page.boxes import Floats
from wres.page.structure.content import share

# What is left of the merit of items that are mere boxes: each would yield only its first entry.
BOXED = 0.6


@dataclass(frozen=True)
class Choice:
    proposal: Proposal
    # The chance that it is right, and the chance that it is not even nearly the page's ranking.
    confidence: float
    none: float


def choose(survey: Survey, votes: Floats, model: Model) -> Choice:
    # The default judge would overrule what a model without one was taught, so that keeps its own votes.
    has_judge = JUDGE.is_in(model)
    proposals = proposals_of(survey, votes, model, MOST_PROPOSALS if has_judge else 1)
    verdicts = JUDGE.probabilities(model, judge_measures(survey, votes, proposals))
    # With the group's own vote the judge errs less than either alone.
    merit = verdicts[:, -1] + votes[[each.origin for each in proposals], -1]
    best = int((merit * np.where(_are_boxes(proposals), BOXED, 1)).argmax())
    none, right = verdicts[best, 0], verdicts[best, -1]
    if not has_judge:
        none, right = min(none, 1 - worth(votes).max()), worth(votes).max()
    return Choice(proposals[best], float(right), float(none))


def _are_boxes(proposals: Sequence[Proposal]) -> list[bool]:
    """Whether another proposal has an item for each title in this one's, as entries have for their months."""

    def are_boxes(boxes: Proposal, entries: Proposal) -> bool:
        inside = int((boxes.aligned.item[list(entries.group.firsts)] >= 0).sum())
        if inside <= len(boxes.items):
            return False
        titles = len(boxes.items) + title_twins(boxes.aligned, boxes.items)
        return titles > len(boxes.items) and abs(inside - titles) <= 0.05 * titles + 1

    return [any(are_boxes(each, other) for other in proposals) for each in proposals]


def judge_measures(survey: Survey, votes: Floats, proposals: Sequence[Proposal]) -> Measures:
    origins = np.array([each.origin for each in proposals])
    rows = [_settling(survey, each) | yield_measures(each.aligned, each.items) for each in proposals]
    measures = {name: np.array([row[name] for row in rows], dtype=float) for name in rows[0]}
    measures |= {
        "g_" + name: each[origins] if np.ndim(each) else each for name, each in survey.measures.items()
    }
    return measures | _standing(survey, votes, proposals, measures) | page_measures(survey.page)


def _settling(survey: Survey, proposal: Proposal) -> dict[str, float]:
    before, after = set(survey.groups[proposal.origin].firsts), set(proposal.group.firsts)
    return {
        "dropped": len(before - after) / len(before),
        "joined": len(after - before) / len(after),
        "mean_item_vote": proposal.item_votes.mean(),
        "least_item_vote": proposal.item_votes.min(),
        "best_other_vote": proposal.other_votes.max(initial=0),
        "doubtful_share": ((1 - proposal.item_votes).sum() + proposal.other_votes.sum()) / len(after),
        **proposal.part_votes,
    }


def _standing(survey: Survey, votes: Floats, proposals: Sequence[Proposal], own: Measures) -> Measures:
    value, origins = worth(votes), [each.origin for each in proposals]
    runs, sets = members_of(survey.page, survey.groups)
    start, stop = sets.min(runs.first), sets.max(runs.stop)
    # Row i, column j: whether group j shares elements with proposal i.
    overlaps = (start < stop[origins, None]) & (start[origins, None] < stop)
    rivals = overlaps[:, origins] & ~np.eye(len(origins), dtype=bool)
    measures = {
        "vote": value[origins],
        "exact_vote": votes[origins, 2],
        "nearly_vote": votes[origins, 1],
        "exact_against_best": share(votes[origins, 2], votes[:, 2].max()),
        "vote_against_best": share(value[origins], value.max()),
        "place": np.arange(len(origins)),
        "vote_elsewhere": (value * ~overlaps).max(axis=1),
        "vote_over_elsewhere": value[origins] - (value * ~overlaps).max(axis=1),
        "vote_over_rivals": value[origins] - (value[origins] * rivals).max(axis=1),
        "share_of_votes": share((value * overlaps).sum(axis=1), value.sum()),
    }
    for name in (
        "items",
        "distinct_titles",
        "title_links",
        "characters",
        "column_cover",
        "title_column",
        "mean_item_vote",
        "title_opens",
        "title_vote",
    ):
        best = (own[name] * rivals).max(axis=1)
        measures[f"{name}_against_rivals"] = np.where(best > 0, share(own[name], best), 1)
    return measures
