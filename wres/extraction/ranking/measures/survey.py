"""A page as the stages see it. Each thing is measured once, however many models ask for it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wres.extraction.columns.cells import AlignedItems
from wres.extraction.ranking.measures.groups import group_measures, members_of, shortlist
from wres.extraction.ranking.measures.members import pool_measures
from wres.extraction.ranking.measures.pool import Pool, pool_of
from wres.extraction.ranking.measures.words import group_words
from wres.extraction.ranking.measures.yields import page_measures
from wres.features.registry import FeatureSet
from wres.learning.model.own_measures import own_run_measures
from wres.learning.model.stage import Measures
from wres.page.page import Flags, Page
from wres.page.structure.groups import Group, candidate_groups


class Survey:
    def __init__(
        self,
        page: Page,
        features: FeatureSet | None = None,
        scope: Flags | None = None,
        candidates: Sequence[Group] | None = None,
    ) -> None:
        self.page, self.features = page, features
        self.scope = np.ones(len(page), dtype=bool) if scope is None else scope
        self.candidates = candidate_groups(page, self.scope) if candidates is None else candidates
        self.groups = shortlist(page, self.candidates)
        self._pools: dict[Group, tuple[Pool, Measures]] = {}
        self._aligned: dict[Group, AlignedItems] = {}

    @cached_property
    def measures(self) -> Measures:
        """One row for each of `groups`."""
        runs, sets = members_of(self.page, self.groups)
        own = {name: sets.mean(values) for name, values in own_run_measures(self.features, runs).items()}
        return group_measures(self.page, self.groups, self.scope) | page_measures(self.page) | own

    @cached_property
    def words(self) -> list[list[str]]:
        return [group_words(self.page, group) for group in self.groups]

    def pool(self, group: Group) -> tuple[Pool, Measures]:
        if group not in self._pools:
            pool = pool_of(self.page, group, self.scope)
            self._pools[group] = (
                pool,
                pool_measures(self.page, pool) | own_run_measures(self.features, pool.runs),
            )
        return self._pools[group]

    def aligned(self, group: Group) -> AlignedItems:
        if group not in self._aligned:
            self._aligned[group] = AlignedItems(self.page, group.items(self.page))
        return self._aligned[group]

    def without(self, *taken: Group) -> "Survey":
        """The rest of the page, as if these members were not there.

        A list that lies between two of them stays. What alternates with them, as headings do, is no list.
        """
        scope = self.scope.copy()
        for first, last in (run for group in taken for run in zip(group.firsts, group.lasts, strict=True)):
            scope[first : self.page.end[last]] = False
        gone, end = np.cumsum(np.append(0, self.scope & ~scope)).tolist(), self.page.end
        rest = [each for each in self.candidates if gone[each.firsts[0]] == gone[end[each.lasts[-1]]]]
        return Survey(self.page, self.features, scope, rest)
