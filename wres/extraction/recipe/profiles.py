"""What a column or a list looks like, by which a recipe knows it again when its selector fails."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Indel

from wres.extraction.fields.cells import Cell, Cells
from wres.extraction.fields.measures.evidence import Context
from wres.extraction.recipe.file import Look
from wres.features.lists.runs import Runs
from wres.page.labels import LabelledItem
from wres.page.page import Page
from wres.page.structure import content

EXAMPLES, LONGEST_EXAMPLE = 3, 40
# What the values are, as against where they stand and how they are set.
_CONTENT = ("length", "digits", "letters", "price", "date", "decimal", "variety")
# Traits that differ by this much have nothing in common.
_APART = {"length": 0.25, "size": 0.1, "width": 0.1, "height": 0.15, "order": 0.4, "texts": 0.2}


def _scaled(amount: float) -> float:
    return min(math.log1p(max(amount, 0)) / 8, 1)


def _commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def _path(page: Page, element: int, root: int) -> str:
    tags = []
    while element > root:
        tags.append(str(page.tags[element]))
        element = int(page.parent[element])
    return " ".join(reversed(tags))


def column_look(context: Context, column: Cells) -> Look:
    view, page, sample = context.view, context.view.page, column.sample

    def mean(measure: Callable[[Cell], float]) -> float:
        return fmean(map(measure, sample))

    def order(cell: Cell) -> float:
        item = context.items[cell.item]
        texts = content.has_own_text(page)[item.element : page.end[item.elements[-1]]]
        return texts[: max(cell.element - item.element, 0)].sum() / max(texts.sum(), 1)

    traits = {
        "coverage": len(column.cells) / len(context.items),
        "variety": column.variety / len(column.cells),
        "length": mean(lambda cell: _scaled(len(cell.reading))),
        "digits": mean(lambda cell: any(map(str.isdigit, cell.reading))),
        "letters": mean(lambda cell: sum(map(str.isalpha, cell.reading)) > 2),
        "price": mean(lambda cell: context.shapes(cell).get("price", 0) > 0.5),
        "date": mean(lambda cell: context.shapes(cell).get("date", 0) > 0.5),
        "decimal": mean(lambda cell: context.shapes(cell).get("rating", 0) > 0),
        "leaf": mean(lambda cell: cell.is_leaf),
        "link": mean(lambda cell: content.in_link(page)[content.first_text_holder(page)[cell.element]]),
        "struck": mean(lambda cell: view.is_struck[cell.element]),
        "size": mean(lambda cell: _scaled(view.font_size[cell.element])),
        "order": mean(order),
    }
    if is_picture(context, column):
        sides = {"width": page.boxes.width, "height": page.boxes.height}
        traits = {name: traits[name] for name in ("coverage", "variety", "order")}
        traits |= {
            name: _scaled(side[[cell.element for cell in sample]].mean()) for name, side in sides.items()
        }
    return Look(
        path=_commonest(_path(page, cell.element, context.items[cell.item].element) for cell in sample),
        classes=_commonest(" ".join(content.class_tokens(page)[cell.element][:3]) for cell in sample),
        examples=tuple(dict.fromkeys(_short(cell) for cell in column.cells))[:EXAMPLES],
        traits={name: round(value, 2) for name, value in traits.items()},
    )


def is_picture(context: Context, column: Cells) -> bool:
    first = column.cells[0]
    return first.unseen and first.text == context.view.page.attributes[first.element].get("picture")


def _short(cell: Cell) -> str:
    return cell.reading[-LONGEST_EXAMPLE:] if cell.unseen else cell.reading[:LONGEST_EXAMPLE]


def list_look(page: Page, items: Sequence[LabelledItem]) -> Look:
    runs = Runs(page, [item.element for item in items], [item.elements[-1] for item in items])
    amounts = {"length": runs.count("characters"), "texts": runs.count("texts"), "links": runs.count("links")}
    amounts |= {"width": runs.boxes.width, "height": runs.boxes.height}
    traits = {name: _scaled(float(np.median(values))) for name, values in amounts.items()}
    traits |= {"pictures": (runs.count("pictures") > 0).mean(), "left": _scaled(runs.boxes.x.min())}
    first = items[len(items) // 2].element
    return Look(
        path=_path(page, first, 0),
        classes=" ".join(content.class_tokens(page)[first][:3]),
        traits={name: round(value, 2) for name, value in traits.items()},
    )


def _agreements(seen: Look, look: Look, names: Iterable[str]) -> list[float]:
    shared = (name for name in names if name in seen.traits and name in look.traits)
    return [max(1 - abs(seen.traits[name] - look.traits[name]) / _APART.get(name, 1), 0) for name in shared]


def content_likeness(seen: Look, look: Look) -> float:
    return fmean(_agreements(seen, look, _CONTENT) or [1])


def likeness(seen: Look, look: Look) -> float:
    """From 0 to 1: the mean agreement in content, in setting and in place."""
    setting = _agreements(seen, look, (name for name in seen.traits if name not in _CONTENT))
    path = Indel.normalized_similarity(seen.path.split(), look.path.split())
    place = [path, seen.path.rpartition(" ")[2] == look.path.rpartition(" ")[2], seen.classes == look.classes]
    return fmean([content_likeness(seen, look), fmean([*setting, *place])])


def examples_kept(seen: Look, column: Cells) -> float:
    """The share of the values of then that the column still has."""
    texts = set(map(_short, column.cells))
    return fmean([example in texts for example in seen.examples] or [0])
