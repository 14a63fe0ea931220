"""`wres.diff`: what entered, left, moved or changed between two runs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wres.collection.compare.aliases import Aliases, AliasSource
from wres.collection.compare.comparison import Change, Comparison, Selection
from wres.collection.compare.lists import Listing, RankedList
from wres.collection.compare.matching import Pairs, paired_lists, paired_pages
from wres.collection.compare.sources import (
    Extract,
    OnPage,
    RankingSource,
    extract_pages,
    listings,
    raise_error,
    several,
)
from wres.core.errors import InputError, note

_PAGES_NAMED = 5


def diff(
    old: RankingSource | Iterable[RankingSource],
    new: RankingSource | Iterable[RankingSource],
    *,
    only: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    all_rankings: bool = False,
    column: str | None = None,
    aliases: AliasSource | None = None,
    on_page: OnPage = raise_error,
    extract: Extract = extract_pages,
) -> list[Change]:
    """Each side is a file that `wres extract` wrote, pages, or results. A page that failed is left out."""
    known, selection = Aliases(aliases), Selection(only, ignore)
    pages = paired_pages(*(list(listings(several(side), column, known, extract)) for side in (old, new)))
    changes: list[Change] = []
    for before, after in pages:
        if error := (after and after.error) or (before and before.error):
            on_page(error)
        elif before and after:
            try:
                comparisons = compare_page(before, after, selection, all_rankings)
            except InputError as error:
                on_page(error)
            else:
                changes += changes_of(comparisons, after.source if len(pages) > 1 else None, all_rankings)
                on_page(None)
    _note_unpaired(pages)
    selection.note_unknown()
    return changes


def compare_page(old: Listing, new: Listing, selection: Selection, all_rankings: bool) -> list[Comparison]:
    """The old page's best list, or all lists. Raises InputError if only one of the pages has that list."""
    lists = paired_lists(old.lists, new.lists)
    if lists and not (lists[0][1] and (lists[0][0] or old.is_empty)):
        source, which = (new.source, "new") if lists[0][0] else (old.source, "old")
        raise InputError(
            f"{source}: the {which} run did not find the list, so its items are not compared. "
            "The site may have been down. If it has changed for good, start over from today's page.",
            kind="no-ranking",
        )
    comparisons = []
    for one, other in lists if all_rankings else lists[:1]:
        # Only a page's best list is followed to the next pages.
        if one and other and other is not new.lists[0] and len({e.item.get("page") for e in one.entries}) > 1:
            other = replace(other, is_truncated=True, has_failed=True)
        comparisons.append(Comparison(one or _no_list(old), other or _no_list(new), selection))
    return comparisons


def _no_list(page: Listing) -> RankedList:
    is_unknown = bool(page.missing - {"details"})
    return RankedList(page.source, (), is_truncated=is_unknown, has_failed=is_unknown)


def changes_of(comparisons: Sequence[Comparison], source: str | None, are_numbered: bool) -> Iterator[Change]:
    for number, comparison in enumerate(comparisons, 1):
        lone = ((old, new) for old, new in comparison.pairs if not (old and (new or old.is_out_of_view)))
        unseen = [pair for pair in lone if comparison.lone_kind(*pair) is None]
        for side, (which, kind) in enumerate((("old", "added"), ("new", "removed"))):
            if count := sum(pair[side] is None for pair in unseen):
                items = "1 item does" if count == 1 else f"{count:,} items do"
                cause = f"{comparison.new.source}: the {which} list is incomplete"
                note(f"{cause}, so {items} not count as {kind}.")
        for change in comparison.changes():
            yield replace(change, source=source, ranking=number if are_numbered else None)


def _note_unpaired(pages: Pairs[Listing]) -> None:
    """A table has no row for a page that failed, and a crawl no line for one that it never reached."""
    alone = [each for pair in pages if not all(pair) for each in pair if each and not each.error]
    more = f" and {len(alone) - _PAGES_NAMED:,} more" if len(alone) > _PAGES_NAMED else ""
    names = ", ".join(each.url or each.source for each in alone[:_PAGES_NAMED]) + more
    if len(alone) == len(pages):
        raise InputError(f"the runs have no page in common ({names}). Extract the same sources for both.")
    if alone and any(map(all, pages)):
        note(f"these pages are not compared, since only one run has them: {names}.")
