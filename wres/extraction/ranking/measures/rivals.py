"""How each group compares with the others on its page: those around it, inside it and elsewhere."""

import numpy as np

from wres.learning.model.stage import Measures
from wres.page.structure.content import share


def with_rivals(own: Measures, estimate: np.ndarray) -> Measures:
    """`estimate` has a first probability of each grade for each group."""
    nearly, exact = estimate[:, 1], estimate[:, 2]
    return own | {"nearly": nearly, "exact": exact} | rival_features(own, exact + nearly / 2)


def rival_features(own: Measures, weight: np.ndarray) -> Measures:
    """`weight` is a first estimate of each group. In each relation, the highest is the rival."""
    start, stop, count = own["start"], own["stop"], own["count"]
    similarity = (own["tag_likeness"] + own["look_likeness"]) / 2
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
    features = {"weight": weight, "share_of_weight": share((common > 0) @ weight, weight.sum())}
    for name, related in relations.items():
        rival, exists = (related * (weight + 1e-9)).argmax(axis=1), related.any(axis=1)
        features[f"{name}_rival_weight"] = exists * weight[rival] / (weight + weight[rival] + 1e-9)
        features[f"{name}_rival_count"] = exists * count[rival] / count
        features[f"{name}_rival_likeness"] = np.where(exists, similarity[rival] - similarity, -1)
        features[f"{name}_rival_texts"] = exists * (own["texts"] + own["pictures"])[rival]
        features[f"{name}_rival_text_share"] = exists * share(own["text_share"][rival], own["text_share"])
    return features
