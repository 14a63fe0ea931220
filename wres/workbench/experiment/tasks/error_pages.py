"""The pages with most mistakes, as boxes, for the report's error browser."""

from collections.abc import Iterator

import numpy as np

from wres.learning.dataset.balance import background_class
from wres.learning.weka.evaluation import UNCLASSIFIED
from wres.workbench.experiment.results.classification import DrawnElement, ErrorPage, Result
from wres.workbench.experiment.run.plan import Trial
from wres.workbench.experiment.run.tally import FoldTally

PAGES = 5
ELEMENTS = 300


def error_pages(tally: FoldTally, results: dict[Trial, Result]) -> list[ErrorPage]:
    """Of the most precise classifier for each dataset, feature set and validation, on the first draw."""
    best: dict[tuple[str | None, ...], Trial] = {}
    for trial, result in sorted(results.items(), key=lambda pair: pair[1].precision or 0):
        # The pages of a separate test set are not drawn, and adopted folds have no predictions.
        at_hand = all(
            planned.job.key in tally.evaluations and planned.job.test_table is planned.job.train_table
            for planned in trial.folds
        )
        if trial.columns.source.snapshots and result.is_main and at_hand:
            best[result.dataset, result.feature_set, result.validation] = trial
    return [page for trial in results if trial in best.values() for page in _worst(tally, trial)]


def _worst(tally: FoldTally, trial: Trial) -> Iterator[ErrorPage]:
    snapshots = {snapshot.name: snapshot for snapshot in trial.columns.source.snapshots}
    table = trial.columns.draws[0]
    assert table.origin
    predicted = tally.predictions(trial)
    tested = predicted != UNCLASSIFIED
    wrong = tested & (predicted != table.labels)
    drawn = wrong | (tested & (table.labels != background_class(table)))
    mistakes = np.bincount(table.origin.page[wrong])
    for number in np.argsort(-mistakes, kind="stable")[: min(PAGES, np.count_nonzero(mistakes))]:
        info, on_page = table.origin.pages[number], table.origin.page == number
        page = snapshots[info.name].page
        rows = np.flatnonzero(drawn & on_page)[:ELEMENTS]
        boxes = np.column_stack([page.boxes.x, page.boxes.y, page.boxes.width, page.boxes.height]).round()
        yield ErrorPage(
            **trial.blank.setting,
            page=info.name,
            title=info.title,
            url=info.url,
            width=page.width,
            height=page.height,
            tested=int((tested & on_page).sum()),
            wrong=int(mistakes[number]),
            elements=[
                DrawnElement(box=box, true=true, predicted=guess)
                for box, true, guess in zip(
                    boxes[table.origin.element[rows]].astype(int).tolist(),
                    table.labels[rows].tolist(),
                    predicted[rows].tolist(),
                    strict=True,
                )
            ],
        )
