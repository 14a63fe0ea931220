"""Measures and stages that no model learns any more, for the models of Wres 0.1.0 that did."""

from collections.abc import Sequence

import numpy as np

from wres.extraction.ranking.measures.groups import members_of
from wres.learning.model.stage import Measures, Stage
from wres.page.page import Page
from wres.page.structure.content import share
from wres.page.structure.groups import Group

TEXT_PART = Stage("text-part", ("other", "title", "description"), 100)
PICTURE_PART = Stage("thumbnail", ("other", "thumbnail"), 50)


def rival_measures(page: Page, groups: Sequence[Group], own: Measures) -> Measures:
    """How each group compares with the others: those around it, inside it and elsewhere."""
    runs, sets = members_of(page, groups)
    start, stop, count = sets.min(runs.first), sets.max(runs.stop), sets.size
    likeness = (own["tag_likeness"] + own["look_likeness"]) / 2
    away = np.maximum.reduce([own[name] for name in ("in_navigation", "in_footer", "in_named_menu")])
    size = np.minimum(own["area_share"], 1) + own["text_share"] * (0.3 + 0.7 * own["in_view"])
    size *= np.sqrt(own["distinct_texts"])
    weight = size * likeness**3 * np.log(np.minimum(count, 20) + 0.5) * (1 - 0.8 * away)
    common = np.maximum(np.minimum.outer(stop, stop) - np.maximum.outer(start, start), 0)
    # Row i, column j: how j stands to i.
    covers_me, lies_in_me = common > 0.7 * (stop - start)[:, None], common > 0.7 * (stop - start)[None, :]
    scale = own["elements"][None, :] / np.maximum(own["elements"][:, None], 1)
    more = count[None, :] / count[:, None]
    relations = {
        "any": np.ones_like(covers_me),
        "elsewhere": common == 0,
        "overlapping": (common > 0) & ~np.eye(len(count), dtype=bool),
        "finer": lies_in_me & (scale < 0.7) & (more > 1.3),
        "coarser": covers_me & (scale > 1.6),
        "larger": covers_me & (more > 1) & (scale > 0.7) & (scale < 1.4),
        "smaller": lies_in_me & (more < 1) & (scale > 0.7) & (scale < 1.6),
    }
    measures = {"weight": weight, "size_against_largest": share(size, size.max())}
    for name, related in relations.items():
        rival = (related * (weight + 1e-9)).argmax(axis=1)
        exists = related.any(axis=1)
        measures[f"{name}_rival_weight"] = exists * weight[rival] / (weight + weight[rival] + 1e-9)
        if name in ("finer", "coarser", "larger", "smaller"):
            measures[f"{name}_rival_count"] = exists * count[rival] / count
            measures[f"{name}_rival_likeness"] = np.where(exists, likeness[rival] - likeness, -1)
        if name in ("finer", "coarser"):
            measures[f"{name}_rival_texts"] = exists * (own["texts"] + own["pictures"])[rival]
    return measures
