"""What the knowledge base finds in a column for each entity. The model weighs it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.extraction.table.markup import properties
from wres.page.values.dates import find_date
from wres.page.values.numbers import only_number, to_number
from wres.page.values.relative import is_relative_date
from wres.page.values.shapes import LONGEST_VALUE
from wres.page.values.words import fold, tokens

# Each from 0 to 1: the share of cells that can be the entity, how plainly they are, and where it is named.
KINDS = (
    "fits",
    "shape",
    "pattern",
    "words",
    "caption",
    "lead_in",
    "class",
    "outer_class",
    "icon",
    "markup",
    "link",
)
# An element names a cell if it holds at most so many characters more.
_NEAR = 80
# Class names of layout frameworks and states, whose words mean nothing here: `text-muted`, `has-tags`.
_PRESENTATION = re.compile(
    r"(?:^|[:\[])(?:text|bg|d|col|flex|grid|justify|align|place|position|pos|has|is|no|with|font|border|user"
    r"|duration|before|after|min|max)-(?!name|info|link)|[:\[]"
)

_CLOCK = re.compile(r"(?:[01]\d|2[0-3])[:h][0-5]\d")

Scores = dict[str, float]
# By entity, then by kind.
Evidence = dict[str, Scores]


def admitted(context: ListContext, cell: Cell) -> Evidence:
    """The entities that the cell can be a value of, each with the evidence of its text alone."""
    text, knowledge = cell.reading, context.knowledge
    if len(text) > LONGEST_VALUE:
        return {}
    words = knowledge.words.find(cell.text)
    shapes, found = _shapes(context, cell, words), {}
    matching = {name for name, pattern in knowledge.patterns if pattern.fullmatch(text)}
    further = _further_entities(context, shapes)
    for name, entity in knowledge.entities.items():
        matches = name in matching
        if matches or entity.type in shapes or name in further:
            says = min(1, 0.5 + words[name]) if name in words else 0
            found[name] = {"fits": 1, "shape": shapes.get(entity.type, 0), "pattern": matches, "words": says}
    if context.view.is_struck[cell.element]:
        found.pop("price", None)
        if "oldPrice" in found:
            found["oldPrice"]["pattern"] = 1
    elif "oldPrice" in found:
        found["oldPrice"]["shape"] = 0
        if context.view.holds_struck_digits(cell.element) and not cell.is_piece:
            # The old price and the new one together are neither.
            del found["price"], found["oldPrice"]
    # The votes stand in brackets, and a length of time has an entity of its own.
    if re.fullmatch(r"\([\d.,]+\)", text) or shapes.get("duration", 0) > 0.7:
        found.pop("score", None)
    if "period" in found and not _follows_amount(context, cell):
        found["period"]["words"] = 0
    return found


def _further_entities(context: ListContext, shapes: Scores) -> set[str]:
    """A discount may be an amount, an identifier a number, and a user's text anything."""
    found = {name for name in context.knowledge.custom if context.knowledge.entities[name].type == "text"}
    if shapes.get("price", 0) > 0.5:
        found.add("discount")
    elif shapes and max(shapes.values()) < 0.7:
        found.add("identifier")
    return found


def _shapes(context: ListContext, cell: Cell, words: Scores) -> Scores:
    """With the few types that depend on a value's words, as in "3 days ago" and "free"."""
    shapes, text = dict(context.shapes(cell)), cell.reading
    if "date" not in shapes and is_relative_date(text, context.conventions.language):
        shapes["date"] = 1
        shapes.pop("duration", None)
    elif "duration" in shapes and _is_time_of_day(context, cell):
        del shapes["duration"]
    elif "duration" in shapes:
        # A bare `3h` or `14:05` is a date only where a header or a class says so.
        shapes.setdefault("date", 0)
    if context.knowledge.values["price"].find(text).get("0") == 1:
        shapes.setdefault("price", 0)
    # A whole number in brackets counts the votes, even beside stars.
    if ("reviewCount" in words or re.fullmatch(r"\(\d+\)", text)) and not shapes.get("rating"):
        shapes.pop("rating", None)
    return shapes


def _is_time_of_day(context: ListContext, cell: Cell) -> bool:
    """`17:05` on the line of its date, unless a table gives it a cell of its own."""
    view = context.view
    if not _CLOCK.fullmatch(cell.reading) or any(view.tags[e] == "td" for e in view.wrappers(cell.element)):
        return False
    line = cell.element if cell.is_piece else view.outside(cell.element)
    before = view.string[max(view.start[line], cell.start - 24) : cell.start].rstrip(" ,-")
    date = find_date(before, context.conventions.language)
    return date.stop == len(before) if date else "date" in context.knowledge.words.find(before)


def _follows_amount(context: ListContext, cell: Cell) -> bool:
    """`/month` and `per year` are periods where they follow a price."""
    before, text = context.view.string[max(cell.start - 12, 0) : cell.start], cell.reading
    return len(tokens(text)) <= 4 and not re.search(r"\d", text) and bool(re.search(r"\d", before))


def column_evidence(context: ListContext, column: TableColumn) -> Evidence:
    """The entities that most of the column's cells can be."""
    if (key := (context.knowledge, column)) not in context.memory:
        context.memory[key] = _column_evidence(context, column)
    return context.memory[key]


def _column_evidence(context: ListContext, column: TableColumn) -> Evidence:
    sample = [cell for cell in column.sample if any(map(str.isalnum, cell.text)) or "★" in cell.text]
    found = _mean([admitted(context, cell) for cell in sample])
    entities, is_unseen = context.knowledge.entities, column.cells[0].unseen and not column.fills_table_column
    found = {
        name: evidence
        for name, evidence in found.items()
        if evidence["fits"] >= 0.5 and not (is_unseen and entities[name].type in ("text", "year"))
    }
    hints = _mean([_hints(context, cell) for cell in column.few]) if found else {}
    headers = context.knowledge.headers
    for name, evidence in found.items():
        evidence.update(hints.get(name, {}))
        captions = (column.header, column.cells[0].label)
        evidence["caption"] = max(headers.find(caption).get(name, 0) for caption in captions)
        evidence["lead_in"] = headers.find(column.lead_in).get(name, 0)
    return found


def _mean(cells: Sequence[Evidence]) -> Evidence:
    mean: Evidence = {}
    for evidence in cells:
        for name, scores in evidence.items():
            total = mean.setdefault(name, {})
            for kind, score in scores.items():
                total[kind] = total.get(kind, 0) + score
    return {name: {kind: score / len(cells) for kind, score in mean[name].items()} for name in mean}


def _hints(context: ListContext, cell: Cell) -> Evidence:
    view, knowledge = context.view, context.knowledge
    hints: Evidence = defaultdict(dict)
    for element, kind in _surroundings(context, cell):
        attributes, tag = view.page.attributes[element], view.tags[element]
        names = [name for name in attributes.get("class", "").split() if not _PRESENTATION.search(name)]
        # In `review-card__date--new`, only the middle names this element.
        names = [name.rpartition("__")[2].partition("--")[0] or name for name in names]
        names += [attributes.get("rel", ""), tag if tag in ("time", "address") else ""]
        for name in (name for word in names[:12] for name in knowledge.classes.find(word)):
            hints[name][kind] = 1
        for known in properties(attributes.get("itemprop", "")):
            if entity := knowledge.by_property.get(known):
                hints[entity]["markup"] = 1
    for known, value in context.facts[cell.item].items():
        if (entity := knowledge.by_property.get(known)) and _says(cell.reading, value):
            hints[entity]["markup"] = 1
    for name in knowledge.links.find(address_kind(view.link(cell.element))):
        hints[name]["link"] = 1
    return hints


def _surroundings(context: ListContext, cell: Cell) -> Iterator[tuple[int, str]]:
    """The elements whose names may describe the cell, each with its kind of evidence. Never the item."""
    view, roots, element = context.view, context.items[cell.item].elements, cell.element
    icons: list[int | None] = [cell.follows] if cell.is_piece else [*view.page.children[element][:1]]
    while element and element not in roots:
        is_own = view.inner[element] == view.inner[cell.element]
        if not is_own and view.stop[element] - view.start[element] - (cell.stop - cell.start) > _NEAR:
            break
        yield element, "class" if is_own else "outer_class"
        if is_own and not cell.is_piece:
            icons.append(view.previous[element])
        element = view.parent[element]
    for icon in icons:
        if icon is not None and not view.has_text(icon) and view.end[icon] - icon < 6:
            yield from ((part, "icon") for part in range(icon, min(icon + 2, view.end[icon])))


def address_kind(address: str) -> str:
    """An address without its host and its last step, which names one thing and not its kind."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    steps = [step for step in parts.path.split("/") if step and not step.startswith("index.")]
    kind = steps[-2:-1] if not parts.query else steps[-2:]
    keys = re.findall(r"(?:^|[&;])(?:action=)?([^=&;]+)", parts.query)[:2]
    return " ".join(
        [parts.scheme, *kind, *keys, parts.fragment, "user" * any(s[0] == "@" for s in steps[-1:])]
    )


def _says(text: str, value: str) -> bool:
    if fold(text) == fold(value):
        return True
    number = only_number(text) if re.fullmatch(r"\d{1,12}(\.\d+)?", value) else None
    return number is not None and float(value) in (to_number(number["number"], mark) for mark in ".,")
