"""The template behind a page, recovered without a model: which elements are the same part of like things."""

from dataclasses import dataclass

import numpy as np

from wres.page.page import Indices, Page, per_page
from wres.page.structure.content import shows_itself
from wres.page.structure.template.attributes import attribute_of
from wres.page.structure.template.runs import Span, runs_of
from wres.page.structure.template.slots import slots_of
from wres.page.structure.template.traits import traits_of


@dataclass(frozen=True)
class Template:
    # A number that the elements of one attribute share; -1 where an element shows nothing itself.
    attribute: Indices
    runs: list[tuple[int, list[Span]]]


@per_page
def template_of(page: Page) -> Template:
    traits = traits_of(page)
    slots = list(slots_of(page, traits))
    slot = np.full(len(page), -1)
    for number, elements in enumerate(slots):
        slot[elements] = number
    attribute = attribute_of(page, traits, slots, slot)
    return Template(np.where(shows_itself(page), attribute, -1), runs_of(traits, slot, attribute))
