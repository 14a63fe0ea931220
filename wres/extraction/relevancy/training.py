"""Training a filter with Weka, from labels alone or with Aljabary's §5.1.6 bootstrapping."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wres.core.errors import UsageError
from wres.extraction.relevancy.examples import Example, header, row, telling_words
from wres.extraction.relevancy.features import FEATURE_SET, FEATURE_VERSION
from wres.extraction.relevancy.filter import KIND, OTHER, REASON, RELEVANT, THRESHOLD, judge_features, shifted
from wres.learning.dataset.folds import site_folds
from wres.learning.dataset.table import Table
from wres.learning.model.model import Model
from wres.learning.model.predictor import Predictor
from wres.learning.model.training import fit

_FOREST = "-I 200"
ROUNDS = 5
# Bootstrapping adopts a page only when the model is this sure, and trusts it less than a label.
_SURE = 0.7
_ADOPTED_WEIGHT = 0.5
_TUNING_FOLDS = 3
# From 1/4 to 4.
_ODDS = 2 ** (np.arange(-8, 9) / 4)


def train_filter(examples: Sequence[Example], classifier: str | None = None, *, rounds: int = 0) -> Model:
    """With `rounds`, each round adopts the surest unlabelled pages of both sides and trains again."""
    known = [example for example in examples if example.relevant is not None]
    unlabelled = [example for example in examples if example.relevant is None]
    check_sides([bool(example.relevant) for example in known])
    labelled = list(known)
    odds = _odds_against(labelled, classifier)
    model = _train(known, labelled, classifier, odds)
    for rounds_left in range(rounds, 0, -1):
        adopted, unlabelled = _adopt(unlabelled, model, rounds_left)
        if not adopted:
            break
        known += adopted
        model = _train(known, labelled, classifier, odds)
    return model


def check_sides(labels: Sequence[bool]) -> None:
    if len(set(labels)) < 2:
        raise UsageError(
            f"{sum(labels)} pages are accepted and {len(labels) - sum(labels)} rejected, but a filter needs "
            "both. Add pages with --accept and --reject, or label them with `wres annotate`."
        )


def _adopt(unlabelled: list[Example], model: Model, rounds_left: int) -> tuple[list[Example], list[Example]]:
    """The same share of each side, so that the easier side does not swamp the other."""
    scores = np.array([judge_features(each.features, each.words, model).score for each in unlabelled])
    labels: dict[int, bool] = {}
    for side, sureness in ((True, scores), (False, 1 - scores)):
        sure = [at for at in np.argsort(-sureness, kind="stable").tolist() if sureness[at] >= _SURE]
        labels |= dict.fromkeys(sure[: -(-len(sure) // rounds_left)], side)
    adopted = [replace(unlabelled[at], relevant=side, weight=_ADOPTED_WEIGHT) for at, side in labels.items()]
    return adopted, [example for at, example in enumerate(unlabelled) if at not in labels]


def _odds_against(labelled: Sequence[Example], classifier: str | None) -> float:
    """The factor on the odds that makes up for generated pages, whose relevant ones all look like junk.

    The middle one of those with the fewest wrong verdicts on real pages of sites that a filter never saw.
    """
    real = [example for example in labelled if not example.is_generated]
    generated = [example for example in labelled if example.is_generated]
    sites = [{each.site for each in real if each.relevant is side} for side in (False, True)]
    if len({each.relevant for each in generated}) < 2 or min(map(len, sites)) < _TUNING_FOLDS:
        return 1.0
    folds, votes = site_folds((each.site for each in real), _TUNING_FOLDS, seed=1), np.zeros(len(real))
    for fold in range(_TUNING_FOLDS):
        taught = [real[at] for at in np.flatnonzero(folds != fold)] + generated
        vocabulary = telling_words(taught)
        rows = [row(real[at].features, real[at].words, vocabulary) for at in np.flatnonzero(folds == fold)]
        votes[folds == fold] = _relevance(taught, vocabulary, classifier).probabilities(rows)[:, 1]
    relevant = np.array([bool(each.relevant) for each in real])
    errors = ((shifted(votes, _ODDS[:, None]) >= THRESHOLD) != relevant).sum(axis=1)
    best = _ODDS[errors == errors.min()]
    return round(float(best[len(best) // 2]), 2)


def _predictor(
    chosen: Sequence[Example],
    vocabulary: list[str],
    classifier: str | None,
    classes: tuple[str, ...],
    labels: list[int],
) -> Predictor:
    values = np.array([row(example.features, example.words, vocabulary) for example in chosen])
    table = Table(header(chosen[0].features, vocabulary), values, classes, np.array(labels))
    weights = np.array([example.weight for example in chosen])
    # Every class weighs the same: how much junk a user labelled says nothing of the next page.
    weights *= len(chosen) / len(classes) / np.bincount(labels, weights=weights)[labels]
    return fit(table, classifier, forest_options=_FOREST, weights=weights)


def _relevance(known: Sequence[Example], vocabulary: list[str], classifier: str | None) -> Predictor:
    sides = [int(bool(example.relevant)) for example in known]
    return _predictor(known, vocabulary, classifier, ("reject", "accept"), sides)


def _train(
    known: Sequence[Example], labelled: Sequence[Example], classifier: str | None, odds: float
) -> Model:
    vocabulary = telling_words(known)
    predictors = {RELEVANT: _relevance(known, vocabulary, classifier)}
    notes: dict[str, object] = {
        "vocabulary": vocabulary,
        "labelled": len(labelled),
        "adopted": len(known) - len(labelled),
        "oddsAgainst": odds,
    }
    rejected = [example for example in labelled if not example.relevant]
    given = [example.reason or OTHER for example in rejected]
    if len(reasons := tuple(sorted(set(given)))) > 1:
        predictors[REASON] = _predictor(
            rejected, vocabulary, classifier, reasons, [reasons.index(reason) for reason in given]
        )
    else:
        notes["onlyReason"] = reasons[0]
    return Model(KIND, FEATURE_SET, predictors, FEATURE_VERSION, notes)
