"""`wres.watch`: compare each item with its last good values, which a state file keeps from run to run."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wres.collection.compare.aliases import Aliases, AliasSource
from wres.collection.compare.changes import changes_of, compare_page
from wres.collection.compare.comparison import OUT_OF_VIEW, Change, Comparison, Selection, value_name
from wres.collection.compare.lists import Entry, Listing, RankedList
from wres.collection.compare.matching import paired_pages
from wres.collection.compare.sources import read_listing
from wres.core.destination import check_writable
from wres.core.errors import InputError, UsageError, malformed, note
from wres.core.files import write_atomically
from wres.core.limits import read_file
from wres.extraction.results.extraction import Extraction, Failure

FORMAT = "wres-watch"
VERSION = 1
Json = dict[str, Any]

_ITEM_KEYS = ("position", "title", "description", "url", "page", "xpath", "text", "fields")
_ITEM_FLAGS = ("error", "hasDetails", "outOfView")
# In a shorter list, all items may well lose their prices on one day.
_MIN_PRICED_ITEMS = 3


class Changes(list[Change]):
    """The changes that a run saw."""

    def __init__(self) -> None:
        super().__init__()
        # A page or a part of a list was not seen, because of a failure or a limit.
        self.incomplete = False
        # By source, why a page's items, or some of them, could not be compared.
        self.errors: dict[str, Failure] = {}


def watch(
    extractions: Iterable[Extraction],
    state: str | os.PathLike[str],
    *,
    only: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    all_rankings: bool = False,
    aliases: AliasSource | None = None,
    report: Callable[[Changes], None] | None = None,
) -> Changes:
    """`report` gets the changes before the state is updated, so that none is lost if it fails."""
    path, known, selection = Path(state), Aliases(aliases), Selection(only, ignore)
    check_writable(path)
    stored = _read_state(path, known)
    seen = {each.source: _listing(each.as_json(), each.failed_request, known) for each in extractions}
    kept = {page.source: _page_json(page, page.lists) for page in stored}
    # Saved pages have a new name each day. Another address is another list.
    are_files = not any("://" in source for source in (*kept, *seen))
    changes, is_any_read = Changes(), False
    for old, new in paired_pages(stored, list(seen.values()), in_order=are_files):
        if new is None:
            continue
        if old and _is_short_after_a_failure(old, new):
            changes.errors[new.source] = Failure("failed-request", f"{new.source}: {new.failed_request}")
            lists = [replace(each, is_truncated=True, has_failed=True) for each in new.lists]
            new = replace(new, lists=lists, missing=new.missing | {"next-page"}, failed_request=None)
        try:
            comparisons = _compare(old, new, selection, all_rankings)
        except InputError as error:
            changes.errors[new.source], changes.incomplete = Failure.of(error), True
            continue
        changes.incomplete, is_any_read = changes.incomplete or bool(new.missing), True
        if old and comparisons:
            del kept[old.source]
            changes += changes_of(comparisons, new.source if len(seen) > 1 else None, all_rankings)
        elif old is None:
            count = len(new.lists[0].entries) if new.lists else 0
            note(
                f"{new.source}: this is its first run, so its {count:,} items are saved and none is reported."
            )
        # The page's other lists are kept too, so that none is later taken for the watched one.
        others = [
            each for each in new.lists if all(each.entries is not one.new.entries for one in comparisons)
        ]
        kept[new.source] = _page_json(new, [*map(_last_good, comparisons), *others])
    if is_any_read:
        selection.note_unknown()
    if report:
        report(changes)
    if is_any_read:
        write_atomically(path, json.dumps({"format": FORMAT, "version": VERSION, "pages": [*kept.values()]}))
    return changes


def _listing(line: Json, failed_request: str | None, aliases: Aliases) -> Listing:
    return replace(read_listing(line, aliases), failed_request=failed_request)


def _is_short_after_a_failure(old: Listing, new: Listing) -> bool:
    """A request that also failed while the list was whole, such as a tracker's, does not load items."""
    if old.failed_request or not (new.failed_request and old.lists and new.lists):
        return False
    is_cut = not new.missing.isdisjoint(("next-page", "more-items"))
    in_view = sum(not entry.is_out_of_view for entry in old.lists[0].entries)
    return not is_cut and len(new.lists[0].entries) < in_view


def _compare(old: Listing | None, new: Listing, selection: Selection, all_rankings: bool) -> list[Comparison]:
    """Nothing on a page's first day. Raises InputError if the page failed or came without its list."""
    if new.error:
        raise new.error
    if not (new.lists or new.is_empty or (old and old.lists)):
        cure = "The site may be down. To see what Wres finds there, run `wres inspect`."
        raise InputError(f"{new.source}: no list was found to watch. {cure}", kind="no-ranking")
    selection.meet(name for each in new.lists for entry in each.entries for name in entry.item["fields"])
    comparisons = compare_page(old, new, selection, all_rankings) if old else []
    if comparisons and "price" in selection and _has_lost_its_prices(comparisons[0]):
        cure = "The service that loads them may be down. If they are gone for good, add --ignore price."
        raise InputError(f"{new.source}: none of the items has a price any more. {cure}", kind="no-prices")
    return comparisons


def _has_lost_its_prices(comparison: Comparison) -> bool:
    priced = sum("price" in old.item["fields"] for old, new in comparison.pairs if old and new)
    return priced >= _MIN_PRICED_ITEMS and not any(
        new and "price" in new.item["fields"] for _, new in comparison.pairs
    )


def _last_good(comparison: Comparison) -> RankedList:
    """The new list, with the old values of whatever the run could not see."""

    def entries() -> Iterator[Entry]:
        for old, new in comparison.pairs:
            if old and new:
                yield Entry(new.position, new.title, item=_last_good_item(comparison, old, new))
            elif new:
                yield new
            elif old and (kind := comparison.lone_kind(old, new)) != "removed":
                yield replace(old, item={**old.item, "outOfView": True}) if kind == OUT_OF_VIEW else old

    # Once a list has been seen whole, any item that the state lacks is a new one.
    is_truncated = comparison.old.is_truncated and comparison.new.is_truncated
    return RankedList(comparison.new.source, tuple(entries()), is_truncated=is_truncated)


def _last_good_item(comparison: Comparison, old: Entry, new: Entry) -> Json:
    unread = {
        name: field
        for name, field in old.item["fields"].items()
        if name not in new.item["fields"] and comparison.is_unread(value_name(name), old, new)
    }
    item = {**new.item, "position": comparison.position_of(old, new), "fields": unread | new.item["fields"]}
    if (
        not item.get("description")
        and old.item.get("description")
        and comparison.is_unread("description", old, new)
    ):
        item["description"] = old.item["description"]
    item["hasDetails"] = old.item.get("hasDetails") or new.item.get("hasDetails")
    # In the state, `error` marks an item whose detail page has never been read.
    if "error" not in old.item:
        item.pop("error", None)
    return item


def _page_json(page: Listing, lists: Sequence[RankedList]) -> Json:
    rankings = [
        {
            "items": [
                {key: entry.item[key] for key in _ITEM_KEYS + _ITEM_FLAGS if entry.item.get(key)}
                for entry in each.entries
            ]
        }
        for each in lists
    ]
    incomplete = any(each.is_truncated for each in lists[:1])
    return {
        "source": page.source,
        "url": page.url,
        "incomplete": incomplete,
        "failedRequest": page.failed_request,
        "rankings": rankings or [{"items": []}],
    }


def _read_state(path: Path, aliases: Aliases) -> list[Listing]:
    # An empty file is what `mktemp` and `touch` leave.
    if not path.exists() or not (content := read_file(path)):
        return []
    cure = "Restore it, or name a new file with --state to start over."
    with malformed(
        f"{path}: it is not a state file of `wres watch`", cure, RecursionError, raised=UsageError
    ):
        document = json.loads(content)
        if document["format"] != FORMAT:
            raise ValueError("it has another format")
        if (version := document["version"]) != VERSION:
            raise UsageError(
                f"{path}: it has version {version}, and this Wres reads {VERSION}. Upgrade Wres."
            )
        pages = [_listing(page, page.get("failedRequest"), aliases) for page in document["pages"]]
        if any(page.error for page in pages):
            raise ValueError("a page in it is damaged")
    return pages
