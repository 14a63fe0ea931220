"""The key-value blocks of a detail page: definition lists, and rows of a label beside its value."""

import re
from collections.abc import Iterable, Sequence

from wres.extraction.fields.keys import key_for, unused
from wres.extraction.fields.knowledge import Knowledge
from wres.extraction.fields.page_view import view_of
from wres.extraction.objects.blocks import Json, typed
from wres.page.page import Page

Pair = tuple[str, str]
LONGEST_LABEL = 50
_LABELLED = re.compile(r"([^\W\d][^:：]*?) ?(?:: |：)\s*(\S.*)", re.DOTALL)


def pairs_json(page: Page, knowledge: Knowledge, pairs: Iterable[Pair]) -> Json:
    named: Json = {}
    for label, text in pairs:
        label = label.rstrip(" :：")
        [field] = typed(page, knowledge, label, [text])
        named[unused(key_for(label) or "value", named)] = {"label": label, **field.as_json()}
    return named


def definitions(page: Page, element: int) -> list[Pair]:
    """The terms of a `dl`, each with all its descriptions."""
    view = view_of(page)
    pairs: list[tuple[str, list[str]]] = []
    for child in page.children[element]:
        for part in page.children[child] if view.tags[child] == "div" else [child]:
            if view.tags[part] == "dt" and view.has_text(part):
                pairs.append((view.text(part), []))
            elif view.tags[part] == "dd" and pairs and view.has_text(part):
                pairs[-1][1].append(view.text(part))
    return [(term, ", ".join(texts)) for term, texts in pairs if texts]


def row_pairs(page: Page, rows: Sequence[Sequence[int]]) -> list[Pair]:
    """Empty unless each row is a label of its own, then a value."""
    pairs = [pair for row in rows if (pair := _pair_in(page, row))]
    return pairs if len(pairs) == len(rows) and are_labels([label for label, _ in pairs]) else []


def are_labels(texts: Sequence[str]) -> bool:
    fits = all(
        0 < len(text) <= LONGEST_LABEL and text[0].isalpha() and text[-1] not in "?？" for text in texts
    )
    return fits and len(set(texts)) > 0.8 * len(texts)


def _pair_in(page: Page, row: Sequence[int]) -> Pair | None:
    view = view_of(page)
    cells = list(row) if len(row) > 1 else page.children[view.inner[row[0]]]
    cells = list(filter(view.has_text, cells))
    text = " ".join(map(view.text, row))
    if cells and view.start[cells[0]] == view.start[row[0]] and view.link(view.inner[cells[0]]):
        return None
    if found := _LABELLED.fullmatch(text):
        return found[1], found[2]
    if len(cells) != 2 or len(text) > sum(len(view.text(cell)) for cell in cells) + 1:
        return None
    label, value = cells
    beside = page.boxes.y[value] < page.boxes.bottom[label] - 2
    return (view.text(label), view.text(value)) if beside else None
