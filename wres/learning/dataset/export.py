"""The table that `wres features` writes, from pages of any kind."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from wres.core.errors import InputError, UsageError, note
from wres.features.registry import FeatureSet
from wres.learning.dataset.balance import balanced_rows
from wres.learning.dataset.rows import build_table
from wres.learning.dataset.table import Table
from wres.loading.sources.labelled import with_labels
from wres.loading.sources.loader import Loaded
from wres.page.snapshot import Snapshot


def feature_table(
    pages: Iterable[Loaded],
    features: FeatureSet,
    on_page: Callable[[str | None], None],
    max_items: int | None = None,
    balance_seed: int | None = None,
    all_pages: bool = False,
) -> Table:
    """`on_page` hears of each page, with the message where it failed."""
    snapshots = _readable(pages, on_page)
    chosen = snapshots if all_pages else _with_ranking(snapshots)
    table = build_table(chosen, features, max_items, without_ranking=True)
    if balance_seed is None:
        return table
    if not table.labels.any():
        raise UsageError("no row is labelled, so balancing would leave none. Leave out --balance.")
    return table.take(balanced_rows(table.labels, balance_seed))


def _readable(pages: Iterable[Loaded], on_page: Callable[[str | None], None]) -> Iterator[Snapshot]:
    found = False
    for loaded in pages:
        try:
            yield with_labels(loaded.required(), Path(loaded.source))
            found = True
            on_page(None)
        except InputError as error:
            on_page(str(error))
    if not found:
        raise InputError("no page could be read, so no table is written.")


def _with_ranking(snapshots: Iterable[Snapshot]) -> Iterator[Snapshot]:
    """Or all of them, where none has a labelled ranking."""
    others: list[Snapshot] = []
    found = False
    for snapshot in snapshots:
        if snapshot.labels.ranking is None:
            others.append(snapshot)
        else:
            found = True
            yield snapshot
    if not found:
        note("no page has a labelled ranking, so every row is `none`.")
        yield from others
    elif others:
        note(f"pages left out for having no ranking: {len(others)}. --all-pages takes them.")
