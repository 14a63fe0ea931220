"""How a group's members follow one another: their numbers, what lies between them, and what heads them."""

import re

import numpy as np

from wres.features.lists import text_shape
from wres.features.lists.runs import Runs
from wres.learning.model.stage import Features
from wres.page.lexicon import words
from wres.page.page import Page, per_page
from wres.page.structure import content
from wres.page.structure.sets import Sets
from wres.page.structure.spans import content_siblings

LEADING_NUMBER = re.compile(r"#?\s*(\d{1,6})\b")


@per_page
def leading_number(page: Page) -> np.ndarray:
    """The number that each element's text starts with, or else that its `ol` gives it; NaN for none."""
    numbers = np.full(len(page), np.nan)
    in_ordered_list = (page.tags == "li") & (page.tags[page.parent] == "ol") & page.shown
    counted: dict[int, int] = {}
    for element in np.flatnonzero(in_ordered_list).tolist():
        holder = int(page.parent[element])
        start = LEADING_NUMBER.match(page.attributes[holder].get("start", ""))
        numbers[element] = counted[holder] = counted.get(holder, int(start[1]) - 1 if start else 0) + 1
    for element in np.flatnonzero(text_shape.starts_with_number(page) & ~in_ordered_list).tolist():
        if found := LEADING_NUMBER.match(page.text.string, page.text.start[element], page.text.stop[element]):
            numbers[element] = int(found[1])
    return numbers


def sequence_features(page: Page, runs: Runs, sets: Sets) -> Features:
    follows, steps = sets.before(np.ones(len(runs))) > 0, np.maximum(sets.size - 1, 1)
    numbers = leading_number(page)[runs.first]
    previous = np.roll(numbers, 1)
    features = {
        "counts_on": sets.sum(follows & (np.abs(numbers - previous) == 1)) / steps,
        "restarts": sets.sum(follows & (numbers == 1) & (previous > 1)),
        "headings_between": sets.sum(runs.count_since_previous("headings", sets) > 0),
        "header_rows_between": sets.sum(runs.count_since_previous("header_cells", sets) > 0),
        "text_between": sets.max(runs.count_since_previous("characters", sets)),
        "widest_gap": sets.max(follows * (runs.boxes.y - np.roll(runs.boxes.bottom, 1))),
    }
    features |= _alternation(page, runs, sets)
    return {**features, **_phase_features(page, runs, sets), **_heading_features(page, runs, sets)}


def _alternation(page: Page, runs: Runs, sets: Sets) -> Features:
    """Members that are more like the last but one than like the last are each half an item."""
    has_two_before = sets.before(np.ones(len(runs))) > 1
    forms = {
        "opening": page.styles.index[content.first_text_holder(page)[runs.first]],
        "numbering": text_shape.starts_with_number(page)[runs.first],
        "build": runs.count("elements"),
    }
    return {
        f"{name}_alternates": content.share(
            sets.sum(has_two_before & (form == np.roll(form, 2)) & (form != np.roll(form, 1))),
            sets.sum(has_two_before),
        )
        for name, form in forms.items()
    }


def _phase_features(page: Page, runs: Runs, sets: Sets) -> Features:
    """Runs that start one sibling late leave before them what each of them ends with."""
    following = np.array(content_siblings(page))
    preceding = np.zeros(len(page), dtype=np.int64)
    preceding[following[following >= 0]] = np.flatnonzero(following >= 0)
    lead_in = preceding[sets.min(runs.first).astype(int)][sets.of_row]
    spans, look = runs.last != runs.first, page.styles.index
    size = content.font_size(page)[content.first_text_holder(page)]
    return {
        "ends_like_lead_in": sets.mean(spans & (lead_in > 0) & (look[runs.last] == look[lead_in])),
        "is_heading": sets.mean(page.has_tag(*content.HEADINGS)[runs.first]),
        "later_heading": sets.mean(runs.count("headings") > page.subtree_sum(_is_heading(page))[runs.first]),
        "closing_size": sets.mean(content.share(size[runs.last], size[runs.first])),
    }


def _is_heading(page: Page) -> np.ndarray:
    return page.has_tag(*content.HEADINGS) & content.has_content(page)


def _heading_features(page: Page, runs: Runs, sets: Sets) -> Features:
    """The main list tends to stand right under the heading that the page is named after."""
    start = sets.min(runs.first).astype(int)
    headings = np.append(np.flatnonzero(_is_heading(page)), 0)
    nearest = headings[np.searchsorted(headings[:-1], start) - 1]
    title = frozenset(words(page.meta.get("title", "")))
    overlap = np.array([text_shape.word_overlap(page.text[e], title) for e in headings.tolist()])
    named = np.append(headings[:-1][overlap[:-1] > 0.6], 0)
    nearest_named = named[np.searchsorted(named[:-1], start) - 1]

    def since(heading: np.ndarray) -> np.ndarray:
        return np.where(heading > 0, page.text.start[start] - page.text.stop[heading], 10**6)

    counts = [int(number) for number in re.findall(r"\b\d{1,3}\b", page.meta.get("title", ""))]
    return {
        "heading_level": text_shape.heading_level(page)[nearest],
        "text_since_heading": since(nearest),
        "text_since_named_heading": since(nearest_named),
        "count_in_page_title": np.isin(sets.size, counts),
    }
