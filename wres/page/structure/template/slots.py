"""Recover the page's template: elements that stand in the same place of it share a slot.

From the body downwards, the children of a slot's elements are sorted into slots of their own. Like
siblings are repeats of one slot (the cards of a grid), unless they are the columns of their parents.
"""

from collections import Counter
from collections.abc import Iterator

from wres.page.page import Page
from wres.page.structure.template.traits import Profile, Tokens, Traits

# How alike two sets of elements must be to share a slot: as siblings, and as alternatives to each other.
REPEAT = 0.7
ALTERNATIVE = 0.55
# A new set is compared with this many slots at most, so that time stays linear on any page.
_MOST_RIVALS = 60
_MOST_COLUMNS = 12
_CELLS = ("td", "th")


class TemplateSlot:
    def __init__(self, page: Page, traits: Traits, elements: list[int], namesakes: list[int]) -> None:
        """`namesakes`: how many children of this name each parent has."""
        self.elements = elements
        self.namesakes = sum(namesakes) / len(namesakes)
        self.is_listed = Counter(namesakes).most_common(1)[0][1] < 0.8 * len(namesakes)
        self.parents = set(page.parent[elements].tolist())
        self.tag = str(page.tags[elements[0]])
        self.size = sum(traits.size[element] for element in elements) / len(elements)
        self.width = float(page.boxes.width[elements].mean())
        self.height = float(page.boxes.height[elements].mean())
        self.name, self.structure, self.style, self.content = (
            Profile(tokens[element] for element in elements)
            for tokens in (traits.name, traits.structure, traits.style, traits.content)
        )

    def absorb(self, other: "TemplateSlot") -> None:
        self.elements += other.elements
        self.parents |= other.parents
        self.name.absorb(other.name)
        self.structure.absorb(other.structure)
        self.style.absorb(other.style)
        self.content.absorb(other.content)

    def likeness(self, other: "TemplateSlot") -> float:
        return (
            0.2 * self.name.likeness(other.name)
            + 0.35 * self.structure.likeness(other.structure)
            + 0.3 * self.style.likeness(other.style)
            + 0.15 * self.content.likeness(other.content)
        )


def slots_of(page: Page, traits: Traits) -> Iterator[list[int]]:
    """The elements of each slot in document order; a slot comes before those inside it."""
    waiting = [[0]]
    while waiting:
        parents = waiting.pop()
        yield parents
        waiting += [sorted(slot.elements) for slot in _child_slots(page, traits, parents)]


def _child_slots(page: Page, traits: Traits, parents: list[int]) -> list[TemplateSlot]:
    slots: list[TemplateSlot] = []
    namesakes: dict[Tokens, list[int]] = {}
    for parent in parents:
        for name, count in Counter(traits.name[child] for child in traits.children[parent]).items():
            namesakes.setdefault(name, []).append(count)
    for elements in sorted(_places(page, traits, parents), key=len, reverse=True):
        new = TemplateSlot(page, traits, elements, namesakes[traits.name[elements[0]]])
        fit, best = max(
            ((_fit(slot, new), slot) for slot in slots[-_MOST_RIVALS:]),
            key=lambda pair: pair[0],
            default=(0, new),
        )
        if fit > 0:
            best.absorb(new)
        else:
            slots.append(new)
    return slots


def _places(page: Page, traits: Traits, parents: list[int]) -> list[list[int]]:
    """Children that surely belong together: the nth of one name in each parent, or a table's column."""
    places: dict[object, list[int]] = {}
    for parent in parents:
        seen: Counter[object] = Counter()
        for position, child in enumerate(page.children[parent]):
            if not traits.size[child]:
                continue
            tag = page.tags[child]
            name = traits.name[child]
            seen[name] += 1
            place: object = (name, seen[name])
            if tag in _CELLS:
                place = (tag, position, page.attributes[child].get("colspan", "1"))
            places.setdefault(place, []).append(child)
    return list(places.values())


def _fit(slot: TemplateSlot, new: TemplateSlot) -> float:
    """Above 0 where `new` belongs in `slot`."""
    together = len(slot.parents & new.parents)
    if together <= 0.1 * len(new.parents):
        return slot.likeness(new) - ALTERNATIVE - 0.1 * (slot.tag != new.tag)
    if slot.tag != new.tag or _are_columns(slot, new, together):
        return 0.0
    return slot.likeness(new) - REPEAT


def _are_columns(slot: TemplateSlot, new: TemplateSlot, together: int) -> bool:
    """Small siblings that stand side by side in parent after parent are different attributes."""
    is_card = min(slot.height, new.height) >= 80 and min(slot.width, new.width) >= 80
    if is_card and abs(slot.width - new.width) <= 0.1 * slot.width and (new.size > 1.5 or new.tag != "p"):
        return False
    if new.tag in _CELLS:
        return True
    if new.tag == "tr" or new.namesakes > _MOST_COLUMNS or (new.is_listed and new.tag in ("a", "li", "p")):
        return False
    return together >= 3 and together >= 0.7 * len(slot.parents)
