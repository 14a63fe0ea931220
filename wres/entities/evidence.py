"""How well a column fits each entity, by what the knowledge base says of it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from wres.entities.cells import Cell, Cells
from wres.entities.knowledge import Knowledge
from wres.entities.markup import Facts, properties
from wres.entities.page_view import PageView
from wres.entities.values.conventions import Conventions
from wres.entities.values.numbers import only_number, to_number
from wres.entities.values.shapes import LONGEST_VALUE, shapes_of, without_footnotes
from wres.entities.words import fold, tokens
from wres.page.labels import LabelledItem

# The weight of each kind of evidence. A value's own shape weighs up to 1.
MARKUP, CAPTION, PATTERN, WORDS, CLASS, LINK = 1.3, 1.2, 0.9, 0.8, 0.75, 0.7
USERS_OWN = 1.0
# Class names of layout frameworks and states, whose words mean nothing here: `text-muted`, `has-tags`.
_PRESENTATION = re.compile(
    r"(?:^|[:\[])(?:text|bg|d|col|flex|grid|justify|align|place|position|pos|has|is|no|with|font|border|user"
    r"|duration|before|after|min|max)-(?!name|info|link)|[:\[]"
)

Scores = dict[str, float]


@dataclass(frozen=True)
class Context:
    view: PageView
    items: Sequence[LabelledItem]
    knowledge: Knowledge
    conventions: Conventions
    facts: Sequence[Facts]

    def shapes(self, cell: Cell) -> Scores:
        return shapes_of(without_footnotes(cell.reading), self.conventions.language)


def admitted(context: Context, cell: Cell) -> Scores:
    """The entities that the cell can be a value of, each with the evidence of its text alone."""
    text, knowledge = cell.reading, context.knowledge
    if len(text) > LONGEST_VALUE:
        return {}
    shapes, words = context.shapes(cell), knowledge.words.find(cell.text)
    scores = {}
    for name, entity in knowledge.entities.items():
        shape = shapes.get(entity.type)
        if entity.shapes and any(pattern.fullmatch(text) for pattern in entity.shapes):
            scores[name] = (shape or 0) + PATTERN
        elif shape is not None:
            scores[name] = shape + (WORDS * min(1, 0.6 + words[name]) if name in words else 0)
        elif name in knowledge.custom and entity.type == "text":
            scores[name] = 0.0
    _correct(context, cell, scores, words)
    return scores


def _correct(context: Context, cell: Cell, scores: Scores, words: Scores) -> None:
    """The few values whose type depends on their words."""
    shapes, text = context.shapes(cell), cell.reading
    is_counted_back = "duration" in shapes or ("text" in shapes and words.get("date", 0) >= 0.3)
    if "date" in words and "date" not in shapes and is_counted_back and len(tokens(text)) <= 7:
        scores["date"] = 1.0 - len(text) / 200
        scores.pop("duration", None)
    elif "duration" in shapes:
        # A bare `3h` or `14:05` is a date only where a header or a class says so.
        scores.setdefault("date", 0.0)
    if "price" not in scores and context.knowledge.values["price"].find(text).get("0") == 1:
        scores["price"] = 0.3
    if "period" in scores and not is_period(context, cell):
        scores["period"] = 0.0
    if "oldPrice" in scores:
        struck = context.view.is_struck[cell.element]
        scores["oldPrice"] += 1.0 * struck - shapes.get("price", 0) * (0 if struck else 0.8)
        if struck:
            scores.pop("price", None)
        elif context.view.holds_struck_digits(cell.element) and not cell.is_piece:
            # The old price and the new one together are neither.
            scores.pop("price", None)
            scores.pop("oldPrice")
    if "rating" in scores and "reviewCount" in words and not shapes["rating"]:
        del scores["rating"]


def is_period(context: Context, cell: Cell) -> bool:
    """`/month` and `per year` are periods where they follow a price."""
    before = context.view.string[max(cell.start - 12, 0) : cell.start]
    return (
        len(tokens(cell.reading)) <= 4
        and not re.search(r"\d", cell.reading)
        and bool(re.search(r"\d", before))
    )


def column_evidence(context: Context, column: Cells) -> Scores:
    """The entities that most of the column's cells can be, each with the sum of its evidence."""
    sample = [cell for cell in column.sample if any(map(str.isalnum, cell.text)) or "★" in cell.text]
    fits, total = Counter[str](), dict[str, float]()
    for cell in sample:
        for name, score in admitted(context, cell).items():
            fits[name] += 1
            total[name] = total.get(name, 0) + score
    names = [name for name in fits if fits[name] >= 0.5 * len(sample)]
    if not names:
        return {}
    hints = [_hints(context, cell) for cell in sample[:4]]
    captions = _caption_hints(context.knowledge, column)
    scores = {}
    for name in names:
        score = (
            total[name] / fits[name] + captions.get(name, 0) + sum(h.get(name, 0) for h in hints) / len(hints)
        )
        if score > 0.5 and name in context.knowledge.custom:
            score += USERS_OWN
        scores[name] = score * (0.6 + 0.4 * fits[name] / len(sample))
    return scores


def _caption_hints(knowledge: Knowledge, column: Cells) -> Scores:
    hints: Scores = {}
    for caption, weight in ((column.lead_in, 0.7), (column.header, 1.0), (column.cells[0].label, 1.1)):
        for name, share in knowledge.headers.find(caption).items():
            # One known word in a long caption is a hint, and not yet a name.
            hints[name] = max(hints.get(name, 0), CAPTION * weight * (share if share >= 0.5 else 0.35))
    return hints


def _hints(context: Context, cell: Cell) -> Scores:
    view, knowledge = context.view, context.knowledge
    by_class: Scores = {}
    by_markup: Scores = {}
    for element, weight in _surroundings(context, cell):
        attributes = view.page.attributes[element]
        names = [name for name in attributes.get("class", "").split() if not _PRESENTATION.search(name)]
        tag = view.tags[element]
        names += [attributes.get("rel", ""), tag if tag in ("time", "address") else ""]
        for name in (name for word in names[:12] for name in knowledge.classes.find(word)):
            by_class[name] = max(by_class.get(name, 0), CLASS * weight)
        for known in properties(attributes.get("itemprop", "")):
            if entity := knowledge.by_property.get(known):
                by_markup[entity] = max(by_markup.get(entity, 0), MARKUP * weight)
    for known, value in context.facts[cell.item].items():
        if (entity := knowledge.by_property.get(known)) and _says(cell.reading, value):
            by_markup[entity] = MARKUP
    address = address_kind(view.link(cell.element))
    by_link = dict.fromkeys(knowledge.links.find(address), LINK)
    return {
        name: by_class.get(name, 0) + by_markup.get(name, 0) + by_link.get(name, 0)
        for name in {*by_class, *by_markup, *by_link}
    }


def _surroundings(context: Context, cell: Cell) -> Iterator[tuple[int, float]]:
    """The elements whose names may describe the cell, the nearer the surer. Never the item itself."""
    view, roots = context.view, context.items[cell.item].elements
    element, weight = cell.element, 0.9 if cell.is_piece else 1.0
    icons: list[int | None] = [cell.follows] if cell.is_piece else [*view.page.children[element][:1]]
    while element and element not in roots and weight > 0.5:
        yield element, weight
        if weight == 1:
            icons.append(view.previous[element])
        element, inner = view.parent[element], element
        if view.inner[element] != view.inner[inner]:
            more = view.stop[element] - view.start[element] - (cell.stop - cell.start)
            weight *= 0.88 if more < 25 else 0.7 if more < 80 else 0
    for icon in icons:
        if icon is not None and not view.has_text(icon) and view.end[icon] - icon < 6:
            yield from ((part, 0.9) for part in range(icon, min(icon + 2, view.end[icon])))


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
