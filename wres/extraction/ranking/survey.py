"""A page as the stages see it. Each thing is measured once, however many models ask for it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wres.extraction.ranking.features.groups import group_features, shortlist
from wres.extraction.ranking.features.members import pool_features
from wres.extraction.ranking.features.pool import Pool, pool_of
from wres.extraction.ranking.features.surroundings import group_words, page_features
from wres.extraction.table.aligned import AlignedItems
from wres.features.lists.runs import members_of
from wres.features.registry import FeatureSet
from wres.learning.model.own_features import own_run_features
from wres.learning.model.stage import Features
from wres.page.page import Flags, Page
from wres.page.structure.groups import Group, candidate_groups


class Survey:
    def __init__(
        self,
        page: Page,
        user_features: FeatureSet | None = None,
        scope: Flags | None = None,
        candidates: Sequence[Group] | None = None,
    ) -> None:
        self.page, self.user_features = page, user_features
        self.scope = np.ones(len(page), dtype=bool) if scope is None else scope
        self.candidates = candidate_groups(page, self.scope) if candidates is None else candidates
        self.groups = shortlist(page, self.candidates)
        self._pools: dict[Group, tuple[Pool, Features]] = {}
        self._aligned: dict[Group, AlignedItems] = {}

    @cached_property
    def features(self) -> Features:
        """One row for each of `groups`."""
        runs, sets = members_of(self.page, self.groups)
        own = {name: sets.mean(values) for name, values in own_run_features(self.user_features, runs).items()}
        return group_features(self.page, self.groups, self.scope) | page_features(self.page) | own

    @cached_property
    def words(self) -> list[list[str]]:
        return [group_words(self.page, group) for group in self.groups]

    def pool(self, group: Group) -> tuple[Pool, Features]:
        if group not in self._pools:
            pool = pool_of(self.page, group, self.scope)
            self._pools[group] = (
                pool,
                pool_features(self.page, pool) | own_run_features(self.user_features, pool.runs),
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
        return Survey(self.page, self.user_features, scope, rest)
