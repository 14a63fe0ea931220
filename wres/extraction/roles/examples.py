"""A labelled page's columns as training examples, and how a masked snapshot stores them.

Column features need the page's real words. So `wres dataset build` computes them before it masks the page,
and stores them with a fingerprint of the code that did.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from wres.core.cache import digest
from wres.core.errors import InputError
from wres.extraction.fields import columns_of, with_pictures
from wres.extraction.knowledge import load_knowledge
from wres.extraction.roles.evidence import KINDS
from wres.extraction.roles.features import ROLES, ColumnFeatures, column_features
from wres.extraction.roles.labels import UNKNOWN, UNLABELLED, WANTED, role_labels
from wres.extraction.roles.scoring import FIELD, NOISE, ROLE, ROLE_ESTIMATE, pair_features
from wres.features.registry import FeatureSet
from wres.learning.model.own_features import own_element_features
from wres.learning.model.stage import Examples
from wres.page.boxes import Floats
from wres.page.labels import PARTS
from wres.page.masking.stand_ins import vocabulary
from wres.page.snapshot import Snapshot, read_snapshot

# A small page with one of each kind of column. Its features are the fingerprint.
PROBE = Path(__file__).with_name("probe.wres")
# Labels that are not complete leave out some values, so the lack of one is a weak "no".
UNCONFIRMED = 0.3
# The columns of one page together weigh about this much at most, so that no wide table dominates.
PAGE_WEIGHT = 25
# Generated pages name their columns more tidily than real ones do, so those count for less again.
GENERATED_COLUMNS = 0.5


@dataclass(frozen=True)
class LabelledColumns:
    features: ColumnFeatures
    # An index into ROLES, or UNLABELLED, UNKNOWN or WANTED.
    labels: np.ndarray
    # Of each column's first cell, for a user's own features.
    elements: np.ndarray
    page_weight: float = 1

    @property
    def weights(self) -> Floats:
        """A column that few items have counts for less."""
        numbers = self.features.numbers
        # A picture that never loaded often has no label, though its address is the item's thumbnail.
        is_unloaded = (
            (numbers["is_picture"] > 0) & (numbers.get("shorter_side", 0) < 3) & (numbers["variety"] > 0.5)
        )
        weights = np.sqrt(numbers["coverage"].astype(float)) * np.where(
            is_unloaded & (self.labels == NOISE), 0.1, 1
        )
        return self.page_weight * weights * min(1, np.sqrt(PAGE_WEIGHT / weights.sum()))

    def estimate_examples(self) -> Examples:
        labels, words = self.labels.clip(NOISE), self.features.words_and_evidence
        return ROLE_ESTIMATE.examples(self.features.numbers, labels, self.weights * (self.labels >= 0), words)

    def pair_examples(self, estimate: Floats) -> Examples:
        column, role, features = pair_features(self.features, estimate)
        label, is_part = self.labels[column], np.isin(role, [ROLES.index(part) for part in PARTS])
        is_absent = (label == UNLABELLED) & np.isin(role, self.labels) & (role != FIELD)
        is_sure = (label >= 0) | is_part | is_absent | ((label == WANTED) & (role == FIELD))
        # Bare text may well be an entity, which no label could say.
        is_told = (
            (label != UNKNOWN)
            & (role != FIELD)
            & ((label == UNLABELLED) | (features.get("is_piece", 0) < 0.5))
        )
        weights = self.weights[column] * np.where(is_sure, 1, UNCONFIRMED * is_told)
        return ROLE.examples(
            features, np.where(role == FIELD, (label > NOISE) | (label == WANTED), label == role), weights
        )


def labelled_columns(snapshot: Snapshot, own: FeatureSet | None = None) -> LabelledColumns | None:
    found = _from_json(snapshot) if snapshot.columns else _computed(snapshot)
    if found and snapshot.labels.is_generated:
        found = replace(found, page_weight=GENERATED_COLUMNS)
    if found is None or own is None:
        return found
    numbers = found.features.numbers | own_element_features(snapshot.page, own, found.elements)
    return replace(found, features=replace(found.features, numbers=numbers))


def _computed(snapshot: Snapshot) -> LabelledColumns | None:
    if not (ranking := snapshot.labels.ranking) or not ranking.items:
        return None
    context, columns = columns_of(snapshot.page, ranking.items, load_knowledge())
    grid, columns = with_pictures(context, columns)
    if not columns:
        return None
    labels = role_labels(context, columns, snapshot.labels)
    if snapshot.masked:
        # Stand-ins for words still show which column is the title, but not which is the date.
        labels = np.where((labels == FIELD) | (labels > FIELD + len(PARTS)), UNKNOWN, labels)
    elements = np.array([column.cells[0].element for column in columns])
    return LabelledColumns(column_features(context, grid, columns), labels, elements)


@cache
def fingerprint() -> str:
    """It changes with any feature's name or meaning, and not with how the code is arranged."""
    probe = _computed(read_snapshot(PROBE))
    assert probe
    return digest(ROLES, KINDS, _as_json(probe, None, 2))[:12]


def with_columns(snapshot: Snapshot) -> Snapshot:
    """Ready for masking. Only the words that many sites use are stored."""
    if snapshot.masked or not (found := _computed(snapshot)):
        return snapshot
    return replace(snapshot, columns={"fingerprint": fingerprint(), **_as_json(found, vocabulary(), 3)})


def _as_json(columns: LabelledColumns, kept: Collection[str] | None, decimals: int) -> dict[str, Any]:
    features = columns.features

    def rounded(values: np.ndarray) -> list[float]:
        return [
            int(value) if value.is_integer() else value
            for value in values.astype(float).round(decimals).tolist()
        ]

    def is_stored(word: str) -> bool:
        return kept is None or word.partition(":")[2] in kept

    return {
        "labels": columns.labels.tolist(),
        "elements": columns.elements.tolist(),
        "numbers": {name: rounded(values) for name, values in sorted(features.numbers.items())},
        "words": [" ".join(sorted(filter(is_stored, row))) for row in features.words],
        "evidenceAt": np.flatnonzero(features.evidence).tolist(),
        "evidence": rounded(features.evidence[features.evidence != 0]),
        "spans": features.spans.tolist(),
        "firstItem": features.first_item.tolist(),
    }


def _from_json(snapshot: Snapshot) -> LabelledColumns:
    stored = snapshot.columns
    if stored.get("fingerprint") != fingerprint():
        raise InputError(
            f"{snapshot.name}: its column features were computed by other code than this Wres has. "
            "Run `wres dataset build` on the original pages again."
        )
    evidence = np.zeros((len(stored["labels"]), len(ROLES), len(KINDS)), dtype=np.float32)
    evidence.flat[stored["evidenceAt"]] = stored["evidence"]
    numbers = {name: np.array(values, dtype=np.float32) for name, values in stored["numbers"].items()}
    words = [row.split() for row in stored["words"]]
    features = ColumnFeatures(
        numbers, words, evidence, np.array(stored["spans"]), np.array(stored["firstItem"])
    )
    return LabelledColumns(features, np.array(stored["labels"]), np.array(stored["elements"]))
