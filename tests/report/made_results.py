"""Results with known figures, for reports."""

import numpy as np

from wres.page.labels import CLASSES
from wres.workbench.experiment.report.formats import write_document
from wres.workbench.experiment.report.sections import report_document
from wres.workbench.experiment.results import (
    DatasetSummary,
    FoldResult,
    Result,
    Results,
    Run,
    ValidationSummary,
)
from wres.workbench.experiment.stats.metrics import mean_figures

SUPPORT = (140, 4, 4, 4, 40, 40, 32, 16)


def confusion(missed):
    """280 rows, of which `missed` items are taken for `none`. None is ZeroR's matrix."""
    matrix = np.diag(SUPPORT)
    if missed is None:
        return [[rows, *[0] * 7] for rows in SUPPORT]
    matrix[4, 4], matrix[4, 0] = 40 - missed, missed
    return matrix.tolist()


def made_result(classifier, missed, feature_set="thesis", validation="stratified", rows="a", **more):
    """`missed` has one entry a fold."""
    folds = [
        FoldResult(
            fold=fold,
            key=f"{classifier}{fold}",
            rows=f"{rows}{validation}{fold}",
            confusion=confusion(each),
            train_rows=1120,
            test_rows=280,
            build_seconds=1,
            test_seconds=1,
        )
        for fold, each in enumerate(missed)
    ]
    if folds:
        total = np.sum([fold.confusion for fold in folds], axis=0).tolist()
        more |= {
            **vars(mean_figures([total])),
            "runs": [Run(confusion=total, folds=folds)],
            "build_seconds": 1,
        }
    more = {"status": "ok", "folds_done": len(folds), "folds_planned": 5} | more
    return Result(classifier=classifier, feature_set=feature_set, validation=validation, **more)


def made_results(*results, **more):
    counts = dict(zip(CLASSES, SUPPORT, strict=True))
    return Results(
        name="trial",
        dataset=DatasetSummary(
            source="pages",
            hash="c0ffee",
            pages=7,
            sites=6,
            pages_by_type={"table": 4, "list": 3},
            label_counts=counts | {"none": 9000},
            balanced_label_counts=counts,
            balance_seed=17,
        ),
        validations=[
            ValidationSummary(name=kind, kind=kind, folds=5, seed=23)
            for kind in dict.fromkeys(result.validation for result in results)
        ],
        versions={"weka": "3.9.7"},
        classes=list(CLASSES),
        results=list(results),
        **more,
    )


def write_reports(results, folder):
    write_document(report_document(results), folder)
