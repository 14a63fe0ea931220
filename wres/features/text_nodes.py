"""Sums over an element's text, taken node by node: masking keeps words whole only within a node."""

from collections.abc import Callable

import numpy as np

from wres.features.registry import Column
from wres.page.lexicon import words
from wres.page.page import Page, per_page


@per_page
def shown_text_nodes(page: Page) -> tuple[Column, list[str]]:
    """The parent and the trimmed text of each node that a reader sees."""
    nodes = page.text_nodes
    kept = np.flatnonzero(nodes.has_words & page.shown[nodes.parent])
    return nodes.parent[kept], [nodes.values[node].strip() for node in kept.tolist()]


def sum_over_text(page: Page, measure: Callable[[str], float]) -> Column:
    """For each element, `measure` summed over the text nodes inside it."""
    parents, texts = shown_text_nodes(page)
    measured = {text: measure(text) for text in set(texts)}
    return page.subtree_sum(np.bincount(parents, [measured[text] for text in texts], len(page)))


@per_page
def _words_of_texts(page: Page) -> dict[str, list[str]]:
    return {text: words(text) for text in set(shown_text_nodes(page)[1])}


def count_words(page: Page, among: frozenset[str] | None = None) -> Column:
    """For each element, the words inside it, or those of them that are `among` these."""
    found = _words_of_texts(page)
    return sum_over_text(page, lambda text: sum(among is None or word in among for word in found[text]))
