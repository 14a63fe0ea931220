"""Is this page worth extracting, and if not, why not?"""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from wres.extraction.relevancy.examples import header, page_words, row
from wres.extraction.relevancy.features import FEATURE_SET, FEATURE_VERSION, page_features
from wres.extraction.relevancy.text_model import TextModel, load_text_model
from wres.learning.model.model import Model, default_model, load_model
from wres.loading.sources.loader import Loaded
from wres.page.page import Page

KIND = "relevancy"
THRESHOLD = 0.5
# The reason of a rejected page when the model's labels gave none.
OTHER = "other"
RELEVANT, REASON = "relevant", "reason"
Filter = Model | TextModel


@dataclass(frozen=True)
class RelevancyDecision:
    relevant: bool
    # The probability that the page is relevant.
    score: float
    # None for a relevant page.
    reason: str | None


def load_filter(path: PathLike[str] | str | None) -> Filter:
    """What `wres train-filter` wrote: a model file, or the folder of a spaCy pipeline. Else the default."""
    if path is None:
        return default_model(KIND)
    if Path(path).is_dir():
        return load_text_model(Path(path))
    model = load_model(Path(path), KIND)
    model.expect(KIND, FEATURE_SET, FEATURE_VERSION)
    return model


def judge(page: Page, model: Filter | None = None) -> RelevancyDecision:
    if isinstance(model, TextModel):
        score = round(model.score(page), 4)
        return RelevancyDecision(score >= THRESHOLD, score, None if score >= THRESHOLD else OTHER)
    model = model or default_model(KIND)
    found = page_words(page) if model.notes.get("vocabulary") else frozenset()
    return judge_features(page_features(page), found, model)


def judge_loaded(loaded: Loaded, model: Filter | None = None) -> RelevancyDecision:
    verdict = judge(loaded.required().page, model)
    # The server's own word counts for more than a list of suggestions on its error page.
    is_error = loaded.rendered and (loaded.rendered.status or 0) >= 400
    return RelevancyDecision(False, 0.0, "error") if verdict.relevant and is_error else verdict


def judge_features(features: Mapping[str, float], found: frozenset[str], model: Model) -> RelevancyDecision:
    model.expect(KIND, FEATURE_SET, FEATURE_VERSION)
    vocabulary = model.notes.get("vocabulary", ())
    attributes, values = header(features, vocabulary), [row(features, found, vocabulary)]
    vote = float(model.predictor(RELEVANT, attributes).probabilities(values)[0, 1])
    score = round(shifted(vote, model.notes.get("oddsAgainst", 1)), 4)
    if score >= THRESHOLD:
        return RelevancyDecision(True, score, None)
    if REASON not in model.predictors:
        return RelevancyDecision(False, score, model.notes.get("onlyReason", OTHER))
    reasons = model.predictor(REASON, attributes)
    return RelevancyDecision(False, score, reasons.classes[int(reasons.probabilities(values)[0].argmax())])


def shifted(votes: Any, odds_against: Any) -> Any:
    """One probability or an array of them, with the odds divided by the factor."""
    return votes / (votes + odds_against * (1 - votes))
