"""The pages that wait for labels, least confident first."""

from collections.abc import Iterable
from dataclasses import dataclass

from wres.workbench.annotate.folder.store import Store, page_address


@dataclass(frozen=True)
class Waiting:
    # Where the browser goes.
    url: str
    title: str = ""
    # The model's, in the page's best ranking. None where no model has looked.
    confidence: float | None = None
    # Where that leads, after redirects or by a saved page's `base`: the address that a snapshot bears.
    final_url: str | None = None

    @property
    def address(self) -> str:
        return page_address(self.final_url or self.url)


class Queue:
    def __init__(self, pages: Iterable[Waiting], store: Store) -> None:
        distinct = {page.address: page for page in pages}.values()
        self._pages = sorted(distinct, key=lambda page: 2.0 if page.confidence is None else page.confidence)
        self._store = store

    def first(self) -> Waiting | None:
        """Once all are saved, the first is opened to be looked over."""
        return next(iter(self.waiting() or self._pages), None)

    def waiting(self, after: str | None = None) -> list[Waiting]:
        """Those not saved yet, from the page at `after` round, so that a page can be passed over."""
        addresses = [page.address for page in self._pages]
        pages = self._pages
        if after is not None and page_address(after) in addresses:
            at = addresses.index(page_address(after))
            pages = pages[at + 1 :] + pages[:at]
        saved = self._store.addresses()
        return [page for page in pages if page.address not in saved]
