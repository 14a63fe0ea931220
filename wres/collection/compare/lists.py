"""The lists that are merged or compared, whatever they were read from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from wres.core.errors import InputError
from wres.loading.net.addresses import page_key, web_address

_ROUTE = re.compile(r"#[/!].*")


@dataclass(frozen=True)
class Entry:
    position: int
    # For an item without a title, its text.
    title: str
    year: int | None = None
    # As `wres extract` writes it, with its address and fields.
    item: Mapping[str, Any] = field(default_factory=dict, compare=False)
    # The title that an aliases file gives it.
    known_as: str | None = None

    @property
    def is_out_of_view(self) -> bool:
        """In the state of `watch`, it has left the part of the list that is read."""
        return bool(self.item.get("outOfView"))

    @cached_property
    def address(self) -> str | None:
        """Equal for all spellings of one address."""
        url = str(self.item.get("url") or "")
        # A fragment that is a route leads to a page of its own. Any other only scrolls.
        route = "".join(_ROUTE.findall(url))
        return page_key(address) + route if (address := web_address(url)) else url.partition("#")[0] or None


@dataclass(frozen=True)
class TableShape:
    """What a table's header says about the values that its rows lack."""

    # The columns of a user's table, which says nothing about any other. None for a default table of Wres.
    columns: frozenset[str] | None = None
    has_text_columns: bool = False


@dataclass(frozen=True)
class RankedList:
    source: str
    entries: tuple[Entry, ...]
    # None unless it was read from a table.
    table: TableShape | None = field(default=None, compare=False)
    # The list may go on after its last entry.
    is_truncated: bool = False
    # It ends early because of a failure, and not because of a limit.
    has_failed: bool = False


@dataclass(frozen=True)
class Listing:
    """The lists of one page or one file, the best first."""

    source: str
    lists: Sequence[RankedList] = ()
    url: str = ""
    error: InputError | None = None
    # As in `Extraction.missing`.
    missing: frozenset[str] = frozenset()
    # A recipe found its list, and the list has no items.
    is_empty: bool = False
    # As in `Extraction.failed_request`. Only `watch` knows it.
    failed_request: str | None = None
