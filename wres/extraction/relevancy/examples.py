"""What training keeps of a page, so that thousands fit in memory."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wres.extraction.relevancy.features import page_features
from wres.learning.dataset.table import Attribute
from wres.page.boxes import Floats
from wres.page.lexicon import words
from wres.page.page import Page
from wres.page.snapshot import Snapshot

# `provenance["labels"]` of the pages that tools/relevancy_pages writes. They teach, and are never scored.
GENERATED = "generated"
_MOST_CHARACTERS = 20_000
_VOCABULARY_SIZE = 60
# Chi-squared at p = 0.05.
_TELLING = 3.84


@dataclass(frozen=True)
class Example:
    name: str
    site: str
    features: Mapping[str, float]
    # Empty for a masked page.
    words: frozenset[str]
    # None where the page has no label.
    relevant: bool | None
    reason: str | None = None
    language: str | None = None
    weight: float = 1.0
    is_generated: bool = False


def page_words(page: Page) -> frozenset[str]:
    return frozenset(words(f"{page.meta.get('title', '')} {page.text[0][:_MOST_CHARACTERS]}"))


def example_of(snapshot: Snapshot, *, with_words: bool = True) -> Example:
    labels = snapshot.labels
    return Example(
        name=snapshot.name,
        site=snapshot.site,
        features=page_features(snapshot.page),
        words=page_words(snapshot.page) if with_words and not snapshot.masked else frozenset(),
        relevant=True if labels.relevant is None and labels.ranking else labels.relevant,
        reason=labels.reject_reason,
        language=labels.language,
        weight=0.5 if is_generated(snapshot) else 1.0,
        is_generated=is_generated(snapshot),
    )


def is_generated(snapshot: Snapshot) -> bool:
    return snapshot.labels.provenance.get("labels") == GENERATED


def telling_words(examples: Sequence[Example]) -> list[str]:
    """The words that best tell accepted pages from rejected ones: a user's own subject."""
    sides = [[e.words for e in examples if e.words and e.relevant is side] for side in (True, False)]
    accepted, rejected = map(len, sides)
    if not accepted or not rejected:
        return []
    in_accepted, in_rejected = (Counter(word for found in side for word in found) for side in sides)
    total, scores = accepted + rejected, {}
    for word, count in (in_accepted + in_rejected).items():
        if 2 <= count < total:
            difference = in_accepted[word] * rejected - in_rejected[word] * accepted
            scores[word] = total * difference**2 / (accepted * rejected * count * (total - count))
    best = sorted(scores, key=lambda word: (-scores[word], word))[:_VOCABULARY_SIZE]
    return [word for word in best if scores[word] >= _TELLING]


def header(features: Mapping[str, float], vocabulary: Sequence[str]) -> tuple[Attribute, ...]:
    return tuple(map(Attribute, [*features, *(f"word:{word}" for word in vocabulary)]))


def row(features: Mapping[str, float], found: frozenset[str], vocabulary: Sequence[str]) -> Floats:
    return np.array([*features.values(), *(word in found for word in vocabulary)], dtype=float)
