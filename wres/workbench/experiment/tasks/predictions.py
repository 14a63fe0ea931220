"""Predictions for single rows: predictions.csv, and the pages with the most errors."""

import csv
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import repeat
from typing import IO

import numpy as np

from wres.core.escaping import csv_text
from wres.learning.dataset.balance import background_class
from wres.learning.dataset.table import Table
from wres.learning.weka.evaluation import UNCLASSIFIED
from wres.page.xpath import all_xpaths
from wres.workbench.experiment.data.inputs import RowSource
from wres.workbench.experiment.output import PREDICTION_COLUMNS
from wres.workbench.experiment.results import DrawnElement, ErrorPage, Result
from wres.workbench.experiment.run.plan import Trial
from wres.workbench.experiment.run.tally import FoldTally


def write_predictions(tally: FoldTally, trials: Sequence[Trial], stream: IO[str]) -> None:
    """Of the folds that were computed here: a reference keeps no predictions."""
    writer = csv.writer(stream)
    names = list(dict.fromkeys(name for trial in trials for name in trial.folds[0].job.test_table.classes))
    writer.writerow([*PREDICTION_COLUMNS, *(csv_text(f"probability:{name}") for name in names)])
    places = cache(_places)
    for trial in trials:
        source = trial.columns.source_of(trial.blank.validation)
        setting = [repeat(csv_text(name or "")) for name in trial.blank.setting.values()]
        for planned in trial.folds:
            if planned.job.key in tally.evaluations:
                evaluation = tally.evaluation(planned)
                table, order = planned.job.test_table, np.argsort(planned.test_rows)
                rows, predicted = planned.test_rows[order], evaluation.predictions[order]
                # The last is for a row without a class, or one that was left unclassified.
                classes = _texts([*table.classes, ""])
                probabilities = evaluation.probabilities[order].round(6)
                by_class = dict(zip(table.classes, probabilities.T, strict=True))
                numbers = (repeat(number + 1) for number in (planned.draw, planned.repeat, planned.fold))
                cells = [
                    source.rows[planned.draw][rows] + 1,
                    *(column[rows] for column in places(table, source)),
                    classes[table.labels[rows]],
                    classes[predicted],
                    probabilities[np.arange(len(rows)), predicted],
                    *(by_class.get(name, np.full(len(rows), "")) for name in names),
                ]
                writer.writerows(
                    zip(*setting, *numbers, *(column.tolist() for column in cells), strict=False)
                )


def _texts(texts: Sequence[str]) -> np.ndarray:
    return np.array([csv_text(text) for text in texts], dtype=object)


def _places(table: Table, source: RowSource) -> list[np.ndarray]:
    """For each row: its page, the page's address, its element's number and XPath."""
    unknown = np.full(len(table), "", dtype=object)
    if not (origin := table.origin):
        return [unknown] * 4
    names, urls = _texts([page.name for page in origin.pages]), _texts([page.url for page in origin.pages])
    xpaths = _texts(list(_xpaths(table, source))) if source.snapshots else unknown
    return [names[origin.page], urls[origin.page], origin.element, xpaths]


def _xpaths(table: Table, source: RowSource) -> Iterator[str]:
    assert table.origin
    pages = source.pages
    for page, element in zip(table.origin.page.tolist(), table.origin.element.tolist(), strict=True):
        yield all_xpaths(pages[page])[element]


PAGES = 5
ELEMENTS = 300


def error_pages(tally: FoldTally, results: dict[Trial, Result]) -> list[ErrorPage]:
    """Of the most precise classifier for each dataset, feature set and validation, on the first draw."""
    best: dict[tuple[str | None, ...], Trial] = {}
    for trial, result in sorted(results.items(), key=lambda pair: pair[1].precision or 0):
        # The pages of a separate test set are not drawn, and adopted folds have no predictions.
        at_hand = all(
            planned.job.key in tally.evaluations and planned.job.test_table in trial.columns.draws
            for planned in trial.folds
        )
        if trial.columns.source.snapshots and result.is_main and at_hand:
            best[result.dataset, result.feature_set, result.validation] = trial
    return [page for trial in results if trial in best.values() for page in _worst(tally, trial)]


def _worst(tally: FoldTally, trial: Trial) -> Iterator[ErrorPage]:
    pages = trial.columns.source.pages
    table = trial.columns.draws[0]
    assert table.origin
    predicted = tally.predictions(trial)
    tested = predicted != UNCLASSIFIED
    wrong = tested & (predicted != table.labels)
    drawn = wrong | (tested & (table.labels != background_class(table)))
    mistakes = np.bincount(table.origin.page[wrong])
    for number in np.argsort(-mistakes, kind="stable")[: min(PAGES, np.count_nonzero(mistakes))]:
        info, on_page = table.origin.pages[number], table.origin.page == number
        page = pages[number]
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
