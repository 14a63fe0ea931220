"""What a panel asks for: open a page, edit its labels, and keep them as labels, a recipe or a table."""

import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from wres.collection.output.writers import write_csv
from wres.core.errors import InputError
from wres.extraction.ranking.features.layout import in_reading_order
from wres.extraction.recipe.make import recipe_of
from wres.extraction.results.extraction import Extraction
from wres.extraction.results.rows import ItemColumns
from wres.page.labels import RANKING_TYPES, REJECT_REASONS, LabelledRanking, Labels
from wres.page.page import Page
from wres.page.snapshot.columns import page_from_columns
from wres.workbench.annotate import editing
from wres.workbench.annotate.actions import (
    Action,
    Capture,
    ChooseList,
    Clear,
    Remove,
    Request,
    SetLabel,
    SetType,
    SetVerdict,
)
from wres.workbench.annotate.adviser import Adviser
from wres.workbench.annotate.draft import RELEVANCE, Draft, Edit, draft_of, on_new_capture
from wres.workbench.annotate.http_server import Routes
from wres.workbench.annotate.store import AlreadySaved, Queue, Store, Waiting, free_name, slug
from wres.workbench.annotate.view import Json, finished_ranking, list_buttons, problems, view_of

# A panel whose page has been let go sends it again.
PAGES_IN_MEMORY = 8


class PanelRoutes:
    def __init__(self, store: Store, adviser: Adviser, waiting: Sequence[Waiting] = ()) -> None:
        self.store, self.adviser = store, adviser
        self.queue = Queue(waiting, store)
        self.saved: set[str] = set()
        self._pages: dict[str, Page] = {}

    @property
    def by_path(self) -> Routes:
        return {
            "/open": lambda body: self.open(Capture.model_validate_json(body)),
            "/edit": lambda body: self.edit(Request.model_validate_json(body)),
            "/save": lambda body: self.save(Request.model_validate_json(body)),
            "/recipe": lambda body: self.recipe(Request.model_validate_json(body)),
            "/table": lambda body: self.table(Request.model_validate_json(body)),
        }

    def open(self, request: Capture) -> Json:
        page = _read_page(request.columns)
        name = hashlib.sha256(request.columns.encode()).hexdigest()
        self._pages.pop(name, None)
        self._pages = dict([*self._pages.items(), (name, page)][-PAGES_IN_MEMORY:])
        return {
            "page": name,
            "view": view_of(page, self._first_labels(page, request.unsaved), self.adviser),
            "lists": list_buttons(page, self.adviser),
            "queue": self._queue_after(page),
            "types": RANKING_TYPES,
            "reasons": REJECT_REASONS,
        }

    def edit(self, request: Request) -> Json:
        page = self._page(request.page)
        return view_of(page, self._apply_all(page, request.draft, request.actions), self.adviser)

    def save(self, request: Request) -> Json:
        page, draft = self._page(request.page), request.draft
        _check(page, draft, [])
        if problems(page, draft):
            return {"status": "invalid"}
        try:
            saved = self.store.save(page, self._labels(page, draft), request.if_exists, request.revision)
        except AlreadySaved as existing:
            return {"status": "exists", "name": str(existing)}
        self.saved.add(saved.name)
        return {"status": "saved", **vars(saved), "queue": self._queue_after(page)}

    def recipe(self, request: Request) -> Json:
        page, ranking = self._labelled(request)
        recipe = recipe_of(page, ranking, self.adviser.reader.knowledge, self.adviser.reader.model)
        path = free_name(self.store.folder / "recipes", page.url, ".json")
        recipe.save(path)
        return {"status": "recipe", "name": str(path)}

    def table(self, request: Request) -> Json:
        page, ranking = self._labelled(request)
        ranking = replace(ranking, items=in_reading_order(page, ranking.items, ranking.type))
        line = Extraction(page.url, rankings=(self.adviser.reader.read(page, ranking),)).as_json()
        columns, text = ItemColumns(), io.StringIO()
        columns.learn(line)
        write_csv(columns.names, columns.rows(line), text, for_excel=True)
        return {"status": "table", "name": f"{slug(page.url)}.csv", "text": text.getvalue()}

    def _labelled(self, request: Request) -> tuple[Page, LabelledRanking]:
        page, draft = self._page(request.page), replace(request.draft, verdict="accept")
        _check(page, draft, [])
        if (ranking := finished_ranking(page, draft, self.adviser)) is None or not ranking.items:
            raise InputError("There is no list yet. Click one of its items.")
        if found := problems(page, draft):
            raise InputError(found[0]["message"])
        return page, ranking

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

    def _first_labels(self, page: Page, unsaved: Capture | None) -> Edit:
        """The unsaved ones, else the saved ones, else the model's."""
        if unsaved:
            old, origin = _read_page(unsaved.columns), "Your unsaved labels are back."
            draft = self._apply_all(old, unsaved.draft, unsaved.actions).draft
        elif (saved := self.store.find(page.url)) and saved.labels != Labels():
            old, origin = saved.page, "These are the saved labels."
            draft = draft_of(old, saved.labels)
        else:
            return self.adviser.suggest(page)
        moved = on_new_capture(old, draft, page)
        return replace(moved, note=f"{origin} {moved.note or ''}".strip())

    def _apply_all(self, page: Page, draft: Draft, actions: Sequence[Action]) -> Edit:
        _check(page, draft, actions)
        edit = Edit(draft)
        for action in actions:
            edit = self._apply(page, edit.draft, action)
        return edit

    def _apply(self, page: Page, draft: Draft, action: Action) -> Edit:
        match action:
            case SetLabel():
                return editing.set_label(page, draft, action)
            case Remove():
                return editing.remove(page, draft, action.element)
            case Clear():
                return Edit(editing.clear(draft, action))
            case ChooseList():
                return self.adviser.choose_list(page, draft, action.number)
            case SetType():
                return Edit(replace(draft, type=action.type))
            case SetVerdict():
                return Edit(replace(draft, verdict=action.verdict, reason=action.reason))
        if self.adviser.extractor is None:
            return Edit(draft, note="There is no model to ask: Wres runs with --no-model.")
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
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(f"The capture is not a page ({error}). Reload the extension.") from None


def _check(page: Page, draft: Draft, actions: Sequence[Action]) -> None:
    elements = [*draft.elements(), *(getattr(action, "element", 0) for action in actions)]
    if not all(0 <= element < len(page) for element in elements):
        raise InputError("A label names an element that the page does not have. Reload the page.")
