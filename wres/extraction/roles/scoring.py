"""The probability of each role for each column.

A network gives a first estimate from a column's own features and words. Boosted trees then score each likely
(column, role) pair beside its rivals: a list has one title, so the second-best title is something else.
"""

import numpy as np

from wres.extraction.roles.evidence import KINDS
from wres.extraction.roles.features import ROLES, ColumnFeatures
from wres.learning.model.model import Model
from wres.learning.model.network import NetworkSettings
from wres.learning.model.stage import Features, Stage
from wres.page.boxes import Floats
from wres.page.labels import PARTS
from wres.page.page import Indices

NOISE, FIELD = ROLES.index("noise"), ROLES.index("field")
ENTITIES = slice(ROLES.index(PARTS[-1]) + 1, None)
ROLE_ESTIMATE = Stage("role-estimate", ROLES, NetworkSettings(units=128, epochs=14), is_sparse=True)
ROLE = Stage(
    "role",
    ("no", "yes"),
    {
        "max_iter": 280,
        "learning_rate": 0.05,
        "max_leaf_nodes": 48,
        "min_samples_leaf": 20,
        "l2_regularization": 3,
        "max_features": 0.15,
    },
    is_sparse=True,
)
# A role below this first estimate is not considered further, unless a word on the page names it.
MIN_ESTIMATE = 0.01
ESTIMATE_SHARE = 1 / 4
# The roles that say most about the other columns of a list.
_TELLING = ("title", "description", "thumbnail", "price", "date", "author", "category", "rating", "count")
# The features that speak for an entity where no word on the page does.
_HABITS = {
    "rank": ("counts_on",),
    "score": ("falls",),
    "price": ("named_current", "precedes_basket"),
    "rating": ("precedes_votes",),
    "reviewCount": ("follows_rating", "follows_mark"),
    "author": ("person", "people", "initials"),
    "category": ("named_badge", "recurs"),
    "location": ("names_place", "postal_code"),
}
_SENSES = {"author": ("person", "maker"), "category": ("topic",), "location": ("place",)}


def role_probabilities(columns: ColumnFeatures, model: Model) -> Floats:
    """Columns x ROLES. The probability of `field` is that of the column being worth keeping at all."""
    estimate = ROLE_ESTIMATE.probabilities(model, columns.numbers, columns.words_and_evidence)
    column, role, features = pair_features(columns, estimate)
    probabilities = np.zeros_like(estimate)
    if len(column):
        probabilities[column, role] = ROLE.probabilities(model, features)[:, 1]
    estimate[:, FIELD] = 1 - estimate[:, NOISE]
    # The two err differently, so their weighted mean is better than either.
    probabilities[column, role] += ESTIMATE_SHARE * (estimate[column, role] - probabilities[column, role])
    return probabilities


def pair_features(columns: ColumnFeatures, estimate: np.ndarray) -> tuple[Indices, Indices, Features]:
    """The column and the role of each pair, and its features. The role `field` asks: is it worth keeping?"""
    numbers = columns.numbers
    estimate = estimate.copy()
    estimate[:, FIELD] = 1 - estimate[:, NOISE]
    evidence = columns.evidence
    is_picture = numbers["is_picture"] > 0
    habit, sense = np.zeros((2, len(columns), len(ROLES)))
    for name, signs in _HABITS.items():
        habit[:, ROLES.index(name)] = np.max([numbers.get(sign, ~is_picture) for sign in signs], axis=0)
    for name, senses in _SENSES.items():
        sense[:, ROLES.index(name)] = sum(numbers.get(f"{each}_words", 0) for each in senses)
    total = evidence[:, :, 1:].sum(axis=2) + habit + sense
    is_pair = (estimate >= MIN_ESTIMATE) | (total >= 0.5) & (evidence[:, :, 0] > 0)
    is_pair[:, NOISE], is_pair[:, FIELD] = False, True
    is_pair &= is_picture[:, None] == (np.array(ROLES) == "thumbnail")
    column, role = np.nonzero(is_pair)
    features = {name: values[column] for name, values in numbers.items()}
    features |= dict(zip(KINDS, evidence[column, role].T, strict=True))
    features |= {f"is_{name}": role == at for at, name in enumerate(ROLES) if at != NOISE}
    others = np.arange(len(ROLES)) != role[:, None]
    others[:, : FIELD + 1] = False
    features |= {
        "estimate": estimate[column, role],
        "estimate_kept": estimate[column, FIELD],
        "estimate_of_other_role": (estimate[column] * others).max(axis=1),
        "habit": habit[column, role],
        "sense": sense[column, role],
        "evidence": total[column, role],
        "evidence_for_other_role": (total[column] * others).max(axis=1),
    }
    relations = relations_of(columns)
    weighted = estimate * np.sqrt(numbers["coverage"])[:, None]
    for name, related in relations.items():
        rivals = related[column] * estimate.T[role]
        features[f"best_{name}"] = rivals.max(axis=1)
        features[f"over_{name}"] = features["estimate"] - rivals.max(axis=1)
        features[f"sum_{name}"] = rivals.sum(axis=1)
        features[f"kept_{name}"] = (related * estimate[:, FIELD]).max(axis=1)[column]
    features["sum_kept_inner"] = (
        relations["inner"] @ (estimate[:, FIELD] * (numbers.get("is_leaf", 0) > 0.5))
    )[column]
    features["evidence_over_apart"] = total[column, role] - (relations["apart"][column] * total.T[role]).max(
        axis=1
    )
    features["over_best"] = weighted[column, role] - weighted.max(axis=0)[role]
    for name in _TELLING:
        of_role = estimate[:, ROLES.index(name)]
        features[f"estimate_{name}"] = of_role[column]
        features[f"item_has_{name}"] = (relations["apart"] * of_role).max(axis=1)[column]
    for name in ("title", "description"):
        features |= {
            key: values[column] for key, values in _around(columns, relations, estimate, name).items()
        }
    return column, role, features


def relations_of(columns: ColumnFeatures) -> dict[str, np.ndarray]:
    """Row i, column j: how column j stands to column i in an item that has i."""
    start, stop = columns.start, columns.stop
    own_start, own_stop = start.diagonal()[:, None], stop.diagonal()[:, None]
    present = (start >= 0) & ~np.eye(len(columns), dtype=bool)
    overlap = present & (np.maximum(start, own_start) < np.minimum(stop, own_stop))
    inner, apart = overlap & (stop - start < own_stop - own_start), present & ~overlap
    earlier = (start < own_start) | ((start == own_start) & np.tri(len(columns), dtype=bool))
    return {
        "inner": inner,
        "outer": overlap & ~inner,
        "apart": apart,
        "earlier": apart & earlier,
        "later": apart & ~earlier,
        "absent": start < 0,
    }


def _around(
    columns: ColumnFeatures, relations: dict[str, np.ndarray], estimate: np.ndarray, part: str
) -> dict[str, np.ndarray]:
    """Where each column stands from the likeliest title or description of its item."""
    of_part, rows = estimate[:, ROLES.index(part)], np.arange(len(columns))
    best = ((columns.start >= 0) * of_part).argmax(axis=1)
    start, stop = columns.start.diagonal(), columns.stop.diagonal()
    size = columns.numbers.get("pixels", np.ones(len(columns)))
    return {
        f"after_{part}": np.where(stop > columns.start[rows, best], start - columns.stop[rows, best], -1),
        f"before_{part}": columns.start[rows, best] - stop,
        f"in_{part}": (relations["outer"] * of_part).max(axis=1),
        f"holds_{part}": (relations["inner"] * of_part).max(axis=1),
        f"size_against_{part}": size / np.maximum(size[best], 1),
    }
