"""The structural feature (Eckerstorfer §3.5.4)."""

import numpy as np

from wres.features.registry import Column, feature
from wres.page.page import Page


@feature("structural")
def number_of_children(page: Page) -> Column:
    """The elements and text nodes inside, at any depth. Nodes of white space alone do not count."""
    nodes = page.text_nodes
    return page.subtree_sum(1 + np.bincount(nodes.parent[nodes.has_words], minlength=len(page))) - 1
