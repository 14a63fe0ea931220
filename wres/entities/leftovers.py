"""The text that fits no entity. It is kept under its header, its label or a name that its place gives."""

import re
import unicodedata
import zlib
from collections.abc import Collection, Sequence

from wres.entities.cells import Cell, Cells
from wres.entities.evidence import Context
from wres.entities.knowledge import RESERVED
from wres.entities.naming import Claims, Named
from wres.entities.words import tokens

LONGEST_NAME = 60
# Class words that tell how a thing looks, and so cannot name it.
_LOOKS = """text txt col row flex grid block inline left right center centre top bottom small large bold
muted light dark white black gray grey red blue green primary secondary default wrap wrapper
container inner content item box clearfix hidden visible active first last odd even span font size
align value cell middle auto full none nowrap truncate uppercase relative absolute semibold medium
normal rounded body"""
_LOOK_WORDS = frozenset(_LOOKS.split())


def key_for(caption: str) -> str:
    """`Min. order quantity` becomes `min_order_quantity`."""
    caption = caption.lower().replace("%", " percent ").replace("+/-", "plus minus")
    kept = "".join(c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in caption)
    return "_".join(kept.split())[:LONGEST_NAME].strip("_")


def unused(name: str, taken: Collection[str]) -> str:
    """`name`, or `name_2` and so on where that is taken."""
    candidate, turn = name, 1
    while candidate in taken:
        turn += 1
        candidate = f"{name}_{turn}"
    return candidate


def keep_leftovers(context: Context, columns: Sequence[Cells], claims: Claims, named: Named) -> Named:
    view, kept = context.view, Named()
    for number, item in enumerate(context.items):
        for part in (item.title, item.description):
            if part is not None:
                claims.add(number, view.start[part], view.stop[part])
    # A bundled name always means its entity, also on a page where no column is that entity.
    reserved = {*RESERVED, *context.knowledge.entities, *named}
    captions = {
        (cell.item, column.lead_in)
        for column in columns
        if _is_captioned(context, column)
        for cell in column.cells
    }
    captions |= {
        (item, column.lead_in)
        for column in columns
        if _could_be_caption(context, column.lead_in)
        for item in _items_named(column, named)
    }
    for column in columns:
        if column.cells[0].unseen or (column.variety == 1 and not _says_something(column.cells[0], captions)):
            continue
        is_whole = _is_one_value(context, column)
        cells = [c for c in column.cells if (is_whole or c.is_leaf) and claims.is_free(c) and _has_content(c)]
        if not cells:
            continue
        clashing = {name for name, others in kept.items() if any(cell.item in others for cell in cells)}
        name = unused(_name(context, column, cells[0]), reserved | clashing)
        for cell in cells:
            kept.setdefault(name, {})[cell.item] = cell
            claims.add(cell.item, cell.start, cell.stop)
    return kept


def _could_be_caption(context: Context, text: str) -> bool:
    """Such as "Rating" or "Posted on". "Full time" before every salary is a value of its own."""
    leads_on = text[:1].islower() or re.search(r" [a-z]{1,3}$", text)
    return bool(leads_on) or 1 in context.knowledge.headers.find(text).values()


def _items_named(column: Cells, named: Named) -> list[int]:
    starts = {
        cell.start
        for cells in named.values()
        for first in column.cells[:1]
        if (cell := cells.get(first.item))
    }
    return [cell.item for cell in column.cells] if column.cells[0].start in starts else []


def _says_something(cell: Cell, captions: Collection[tuple[int, str]]) -> bool:
    return (cell.item, cell.text) not in captions


def _has_content(cell: Cell) -> bool:
    return any(c.isalnum() or unicodedata.category(c) == "So" for c in cell.text)


def _is_captioned(context: Context, column: Cells) -> bool:
    """Whether the words before the cells share an element with them and with nothing else."""
    view, cell = context.view, column.cells[0]
    if not column.lead_in or column.variety == 1 or not tokens(column.lead_in):
        return False
    holder = cell.element if cell.is_piece else view.parent[list(view.wrappers(cell.element))[-1]]
    return view.stop[holder] - view.start[holder] <= len(column.lead_in) + cell.stop - cell.start + 2


def _is_one_value(context: Context, column: Cells) -> bool:
    """A table's cell, a labelled value or a line of prose stays whole; a box of other things does not."""
    view, cell = context.view, max(column.sample, key=lambda cell: cell.stop - cell.start)
    if cell.is_piece or (cell.label and cell.text.endswith(cell.reading)):
        return True
    tags = {view.tags[element] for element in view.wrappers(cell.element)}
    if column.header and (tags & {"td", "th"}):
        return True
    if (
        cell.element in context.items[cell.item].elements
        or "：" in cell.text
        or re.search(r"[:|·•]", cell.text[:36])
    ):
        return False
    inside = {view.tags[child] for child in view.page.children[cell.element] if view.has_text(child)}
    is_prose = any(tokens(view.string[start:stop]) for _, start, stop in view.bare_runs(cell.element))
    return is_prose or inside == {"li"} or (inside == {"a"} and len(cell.text) < 80)


def _name(context: Context, column: Cells, cell: Cell) -> str:
    view = context.view
    if name := key_for(column.caption) or (key_for(column.lead_in) if _is_captioned(context, column) else ""):
        return name
    # The word that every value has, as in "12 views".
    words = {tokens(other.reading) for other in column.sample}
    if len(words) == 1 and column.variety > 1 and len(name := key_for(" ".join(words.pop()))) > 3:
        return name
    path, element = [], cell.element
    while element > 0 and element not in context.items[cell.item].elements:
        attributes = view.page.attributes[element]
        names = attributes.get("itemprop", "").split() + attributes.get("class", "").split()
        if view.inner[element] == cell.element and len(names) <= 3 and (name := _from_classes(names)):
            return name
        path.append(view.tags[element])
        element = view.parent[element]
    # The same part has the same name on every page of a site, whatever else its items hold.
    return f"text_{zlib.crc32('/'.join(path).encode()) % 16**4:04x}"


def _from_classes(names: Sequence[str]) -> str:
    for name in names:
        words = tokens(name.split("--")[0])
        is_made_up = not re.fullmatch(r"[a-z]+(?:(?:[-_]+|[A-Z])[a-z]{2,})*", name.split("--")[0])
        if (
            not is_made_up
            and words
            and len(words[-1]) > 3
            and words[-1] not in _LOOK_WORDS
            and words[0] not in ("text", "font")
        ):
            return "_".join(words[-2:]) if words[-1] in RESERVED else words[-1]
    return ""
