"""Is this page worth extracting, and if not, why not?"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wres.model.model import Model, default_model, load_model
from wres.page.page import Page
from wres.relevancy.examples import header, page_words, row
from wres.relevancy.features import FEATURE_SET, FEATURE_VERSION, page_features
from wres.relevancy.text_model import TextModel, load_text_model

KIND = "relevancy"
THRESHOLD = 0.5
# The reason of a rejected page when the model's labels gave none.
OTHER = "other"
RELEVANT, REASON = "relevant", "reason"


@dataclass(frozen=True)
class Verdict:
    relevant: bool
    # The probability that the page is relevant.
    score: float
    # None for a relevant page.
    reason: str | None


def load_filter(path: Path | str) -> Model | TextModel:
    """What `wres train-filter` wrote: a model file, or the folder of a spaCy pipeline."""
    if Path(path).is_dir():
        return load_text_model(Path(path))
    model = load_model(path, KIND)
    model.expect(KIND, FEATURE_SET, FEATURE_VERSION)
    return model


def judge(page: Page, model: Model | TextModel | None = None) -> Verdict:
    if isinstance(model, TextModel):
        score = round(model.score(page), 4)
        return Verdict(score >= THRESHOLD, score, None if score >= THRESHOLD else OTHER)
    model = model or default_model(KIND)
    found = page_words(page) if model.notes.get("vocabulary") else frozenset()
    return judge_features(page_features(page), found, model)


def judge_features(features: Mapping[str, float], found: frozenset[str], model: Model) -> Verdict:
    model.expect(KIND, FEATURE_SET, FEATURE_VERSION)
    vocabulary = model.notes.get("vocabulary", ())
    attributes, values = header(features, vocabulary), [row(features, found, vocabulary)]
    vote = float(model.predictor(RELEVANT, attributes).probabilities(values)[0, 1])
    score = round(vote / (vote + model.notes.get("oddsAgainst", 1) * (1 - vote)), 4)
    if score >= THRESHOLD:
        return Verdict(True, score, None)
    if REASON not in model.predictors:
        return Verdict(False, score, model.notes.get("onlyReason", OTHER))
    reasons = model.predictor(REASON, attributes)
    return Verdict(False, score, reasons.classes[int(reasons.probabilities(values)[0].argmax())])
