"""What each stage of the decoder loses, and whether `confidence` is the chance of being right."""

from dataclasses import replace

import numpy as np
from sklearn.metrics import brier_score_loss, roc_auc_score

from wres.extraction.fields import with_parts
from wres.extraction.ranking.items import settle_items
from wres.extraction.ranking.survey import Survey
from wres.extraction.ranking.train.examples import NEARLY, agreement
from wres.page.labels import LabelledItem

BINS = (0, 0.4, 0.6, 0.8, 0.9, 1.001)


def given(snapshot, model):
    """Whether a group near the labelled items is proposed; and the rankings with it, or with those items."""
    page, labelled = snapshot.page, snapshot.labels.ranking
    survey = Survey(page)
    among, listed = (
        agreement(page, groups, labelled.items) if groups else np.zeros(1)
        for groups in (survey.candidates, survey.groups)
    )

    def decoded(items):
        return [replace(labelled, items=with_parts(page, items, model)[0])]

    members = [LabelledItem(item.element, item.elements[1:]) for item in labelled.items]
    rankings = {"right group given": [], "right members given": decoded(sorted(members, key=_first))}
    if survey.groups:
        group = settle_items(survey, survey.groups[listed.argmax()], model)[0]
        rankings["right group given"] = decoded(group.items(page))
    return {
        "among the candidates": among.max() >= NEARLY,
        "in the shortlist": listed.max() >= NEARLY,
    }, rankings


def _first(item):
    return item.element


def print_calibration(confidences, are_right):
    confidences, are_right = np.array(confidences), np.array(are_right)
    print("| Confidence | Rankings | Mean confidence | Fully right |\n|---|---|---|---|")
    bin_of, error = np.digitize(confidences, BINS) - 1, 0
    for number in np.unique(bin_of):
        said, seen = confidences[bin_of == number], are_right[bin_of == number]
        error += abs(said.sum() - seen.sum()) / len(confidences)
        span = f"{BINS[number]:.1f} to {BINS[number + 1]:.1f}"
        print(f"| {span} | {len(said)} | {said.mean():.2f} | {seen.mean():.0%} |")
    brier, ordered = brier_score_loss(are_right, confidences), roc_auc_score(are_right, confidences)
    print(f"\nCalibration error {error:.3f}, Brier score {brier:.3f}, AUC {ordered:.3f}")
