"""The three things that a panel asks for: open a page, edit its labels, save it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from wres.annotate import editing, messages
from wres.annotate.adviser import Adviser
from wres.annotate.carrying import carry_over
from wres.annotate.draft import RELEVANCE, Draft, draft_of
from wres.annotate.editing import Edit
from wres.annotate.messages import Action
from wres.annotate.queue import Queue, Waiting
from wres.annotate.server import Routes
from wres.annotate.store import AlreadySaved, Store
from wres.annotate.view import Json, finished_ranking, problems, view_of
from wres.core.errors import InputError
from wres.page.columns import page_from_columns
from wres.page.labels import RANKING_TYPES, REJECT_REASONS, Labels
from wres.page.page import Page

# A panel whose page has been let go sends it again.
PAGES_HELD = 8


class Desk:
    def __init__(self, store: Store, adviser: Adviser, waiting: Sequence[Waiting] = ()) -> None:
        self.store, self.adviser = store, adviser
        self.queue = Queue(waiting, store)
        self.saved: set[str] = set()
        self._pages: dict[str, Page] = {}

    @property
    def routes(self) -> Routes:
        return {
            "/open": lambda body: self.open(messages.OpenRequest.model_validate_json(body)),
            "/edit": lambda body: self.edit(messages.EditRequest.model_validate_json(body)),
            "/save": lambda body: self.save(messages.SaveRequest.model_validate_json(body)),
        }

    def open(self, request: messages.OpenRequest) -> Json:
        page = _read_page(request.columns)
        name = hashlib.sha256(request.columns.encode()).hexdigest()
        self._pages.pop(name, None)
        self._pages = dict([*self._pages.items(), (name, page)][-PAGES_HELD:])
        return {
            "page": name,
            "view": view_of(page, self._first_labels(page, request.unsaved), self.adviser),
            "queue": self._queue_after(page),
            "types": RANKING_TYPES,
            "reasons": REJECT_REASONS,
        }

    def edit(self, request: messages.EditRequest) -> Json:
        page = self._page(request.page)
        return view_of(page, self._apply_all(page, request.draft, request.actions), self.adviser)

    def save(self, request: messages.SaveRequest) -> Json:
        page, draft = self._page(request.page), request.draft
        _check(page, draft)
        if problems(page, draft):
            return {"status": "invalid"}
        try:
            saved = self.store.save(page, self._labels(page, draft), request.if_exists, request.revision)
        except AlreadySaved as existing:
            return {"status": "exists", "name": str(existing)}
        self.saved.add(saved.name)
        return {"status": "saved", **vars(saved), "queue": self._queue_after(page)}

    def _labels(self, page: Page, draft: Draft) -> Labels:
        earlier = self.store.find(page.url)
        return Labels(
            ranking=finished_ranking(page, draft, self.adviser) if draft.verdict == "accept" else None,
            relevant=RELEVANCE[draft.verdict],
            reject_reason=draft.reason if draft.verdict == "reject" else None,
            site=earlier.labels.site if earlier else None,
            language=page.meta.get("lang", "").partition("-")[0].lower() or None,
            provenance={"labels": "wres annotate", "saved": datetime.now(UTC).isoformat(timespec="seconds")},
        )

    def _first_labels(self, page: Page, unsaved: messages.Unsaved | None) -> Edit:
        """The unsaved ones, else the saved ones, else the model's."""
        if unsaved:
            old, origin = _read_page(unsaved.columns), "Your unsaved labels are back."
            draft = self._apply_all(old, unsaved.draft, unsaved.actions).draft
        elif (saved := self.store.find(page.url)) and saved.labels != Labels():
            old, origin = saved.page, "These are the saved labels."
            draft = draft_of(old, saved.labels)
        else:
            return self.adviser.suggest(page)
        carried = carry_over(old, draft, page)
        return replace(carried, note=f"{origin} {carried.note or ''}".strip())

    def _apply_all(self, page: Page, draft: Draft, actions: Sequence[Action]) -> Edit:
        _check(page, draft)
        edit = Edit(draft)
        for action in actions:
            if getattr(action, "element", 0) >= len(page):
                raise InputError("A label names an element that the page does not have. Reload the page.")
            edit = self._apply(page, edit.draft, action)
            _check(page, edit.draft)
        return edit

    def _apply(self, page: Page, draft: Draft, action: Action) -> Edit:
        match action:
            case messages.SetLabel():
                return editing.set_label(page, draft, action)
            case messages.Remove():
                return editing.remove(page, draft, action.element)
            case messages.Clear():
                return editing.clear(draft, action)
            case messages.SetType():
                return Edit(replace(draft, type=action.type))
            case messages.SetVerdict():
                return Edit(replace(draft, verdict=action.verdict, reason=action.reason))
            case messages.Suggest() if self.adviser.model is None:
                return Edit(draft, note="There is no model to ask: Wres runs with --no-model.")
            case messages.Suggest():
                return self.adviser.suggest(page)

    def _page(self, name: str) -> Page:
        if name not in self._pages:
            raise InputError("The server does not hold this page. Reload it.", kind="unknown-page")
        return self._pages[name]

    def _queue_after(self, page: Page) -> Json:
        waiting = self.queue.waiting(after=page.url)
        return {"saved": len(self.store.addresses()), "waiting": [vars(each) for each in waiting]}


def _read_page(columns: str) -> Page:
    try:
        return page_from_columns(json.loads(columns))
    except (
        ValueError,
        KeyError,
        IndexError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise InputError(f"The capture is not a page ({error}). Reload the extension.") from None


def _check(page: Page, draft: Draft) -> None:
    if not all(0 <= element < len(page) for element in draft.elements()):
        raise InputError("A label names an element that the page does not have. Reload the page.")
    if draft.type not in (None, *RANKING_TYPES) or draft.reason not in (None, *REJECT_REASONS):
        raise InputError("The ranking's type or the reason for rejecting is unknown. Reload the extension.")
