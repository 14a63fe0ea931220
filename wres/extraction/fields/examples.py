"""What a page's labelled fields teach the model that names columns."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz.fuzz import ratio

from wres.extraction.columns.roles import COLUMN, FIELD
from wres.extraction.fields.cells import Cell, Cells
from wres.extraction.fields.fields import columns_of
from wres.extraction.fields.knowledge import load_knowledge
from wres.extraction.fields.measures.evidence import Context
from wres.extraction.fields.measures.pairs import Pairs
from wres.extraction.fields.naming import UNTAUGHT
from wres.learning.model.stage import Examples
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.snapshot import Snapshot
from wres.page.values.shapes import without_footnotes

# Labels leave out some values that are plainly there, so the lack of one is a weak "no".
UNCONFIRMED = 0.3


def field_examples(snapshot: Snapshot) -> list[Examples]:
    """A masked page has no words to measure, and so teaches what was measured before."""
    if snapshot.masked:
        kept = {name: np.array(values) for name, values in snapshot.measures.items()}
        return [COLUMN.examples(kept, (kept.pop("label") > 0) * FIELD, kept.pop("weight"))] if kept else []
    items = snapshot.labels.ranking.items if snapshot.labels.ranking else ()
    return _examples(snapshot.page, items) if any(item.fields for item in items) else []


def with_measures(snapshot: Snapshot) -> Snapshot:
    """Ready for masking."""
    for each in field_examples(snapshot):
        names = [*(attribute.name for attribute in each.attributes), "label", "weight"]
        columns = np.column_stack([each.values, each.labels, each.weights]).T.round(3).tolist()
        return replace(snapshot, measures=dict(zip(names, columns, strict=True)))
    return snapshot


def _examples(page: Page, items: Sequence[LabelledItem]) -> list[Examples]:
    pairs = Pairs(*columns_of(page, items, load_knowledge()))
    if not pairs:
        return []
    labelled = {name for item in items for name in item.fields}
    names = labelled | {"title", "description"}
    known = {
        column: {name for name in names if _is_labelled(pairs.context, column, name)}
        for column in set(pairs.columns)
    }
    rows = list(zip(pairs.entities.tolist(), pairs.columns, strict=True))
    labels = np.array([name in known[column] for name, column in rows])
    is_sure = np.array([name in labelled or bool(known[column]) for name, column in rows])
    examples = COLUMN.examples(pairs.measures, labels * FIELD, np.where(is_sure, 1, UNCONFIRMED))
    # Labels name whole elements, and say nothing of bare text.
    is_told = is_sure | np.array([not column.cells[0].is_piece for column in pairs.columns])
    return [examples[is_told & ~np.isin(pairs.entities, UNTAUGHT)]]


def _is_labelled(context: Context, column: Cells, name: str) -> bool:
    cells = [(cell, context.items[cell.item].cells.get(name)) for cell in column.sample]
    return sum(at is not None and _is_same(context, cell, at) for cell, at in cells) >= len(cells) / 2


def _is_same(context: Context, cell: Cell, labelled: int) -> bool:
    """The same value at the same place, with or without the words around it."""
    view = context.view
    if not view.overlaps(labelled, cell.start, cell.stop):
        return False
    others = (at for at in context.items[cell.item].fields.values() if not view.page.contains(labelled, at))
    if any(cell.start <= view.start[at] < view.stop[at] <= cell.stop for at in others):
        return False
    texts = [without_footnotes(text) for text in (cell.text, view.text(labelled))]
    own, wanted = (re.findall(r"\d", text) for text in texts)
    return own == wanted if wanted else ratio(*texts) >= 85
