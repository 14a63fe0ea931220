"""From a group to a list's items: odd members leave, and runs that belong with the others join."""

from collections import Counter, defaultdict

import numpy as np

from wres.extraction.ranking.survey import Survey
from wres.extraction.scorer import scorer_of
from wres.features.lists.runs import Runs, share_in_view
from wres.learning.model.model import Model
from wres.page.boxes import Floats
from wres.page.page import Flags, Indices, Page
from wres.page.structure import content
from wres.page.structure.groups import Group
from wres.page.structure.table import grid_around, is_header_row

# The probability that a member needs to stay, and any other run to join.
MIN_TO_STAY, MIN_TO_JOIN = 1 / 3, 1 / 2


def group_probabilities(survey: Survey, model: Model) -> Floats:
    """For each group of the survey, the probability of each of GRADES."""
    return scorer_of(model).groups(survey)


def list_scores(probabilities: Floats) -> Floats:
    """A group that is nearly the items counts for a part, since its members are settled afterwards."""
    return probabilities[:, 2] + probabilities[:, 1] / 4


def settle_items(survey: Survey, group: Group, model: Model) -> tuple[Group, Floats, Floats]:
    """The group's items, the probability of each, and that of each run that was left out."""
    settled = _settled_once(survey, group, model)
    # Only the nearest outsiders are scored. Once some of another section have joined, the rest are kin.
    has_grown = (
        len(set(settled[0].firsts) - set(group.firsts)) > 1 and settled[0].container != group.container
    )
    return _settled_once(survey, settled[0], model) if has_grown else settled


def _settled_once(survey: Survey, group: Group, model: Model) -> tuple[Group, Floats, Floats]:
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
    is_item = _without_clones(pool.runs, of_one_layout(survey.page, first, is_item))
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


_FULL_ROW = 3


def settled_rows(page: Page, runs: Runs, is_item: Flags) -> Flags:
    """Between items a full row is one too, however it is highlighted. A cell across the table is none."""
    rows, is_item = runs.first.tolist(), is_item.copy()
    is_row = (page.tags[runs.first] == "tr") & (runs.first == runs.last)
    if (is_item & is_row).any():
        is_cell = page.has_tag("td", "th")
        cells = np.bincount(page.parent[is_cell], minlength=len(page))[rows]
        filled = np.bincount(page.parent[is_cell & (page.text.length > 0)], minlength=len(page))[rows]
        tables = content.numbered(grid_around(page, row) for row in rows)
        for table in np.unique(tables[is_item & is_row]):
            in_table = is_row & (tables == table)
            own = np.flatnonzero(is_item & in_table)
            if (usual := np.median(filled[own])) >= _FULL_ROW:
                is_item[own[0] : own[-1]] |= (in_table & (filled >= usual))[own[0] : own[-1]]
                is_item &= ~in_table | (cells > 1)
    return is_item & [not is_header_row(page, row) for row in rows]


def of_one_layout(page: Page, first: Indices, is_item: Flags) -> Flags:
    """Tables with other columns are other lists: their cells would land in the wrong ones."""
    grids = [grid_around(page, element) for element in first.tolist()]
    rows = Counter(grid for grid, flag in zip(grids, is_item, strict=True) if grid and flag)
    widths = {len(grid.places[0]): grid for grid in reversed(rows)}
    fitting = ([grid for grid in rows if grid.places_in(widest)] for widest in reversed(widths.values()))
    tables = {None, *max(fitting, key=lambda each: sum(rows[grid] for grid in each), default=())}
    kept = is_item & [grid in tables for grid in grids]
    return kept if kept.sum() >= max(2, is_item.sum() / 3) else is_item
