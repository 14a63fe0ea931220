"""The pages with most mistakes, as boxes, for the report's error browser."""

from collections.abc import Iterator, Sequence

import numpy as np

from wres.dataset.balance import background_class
from wres.experiment.plan import Cell
from wres.experiment.results import DrawnElement, ErrorPage, Result
from wres.experiment.tally import Tally
from wres.page.snapshot import Snapshot
from wres.weka.evaluation import UNCLASSIFIED

PAGES = 5
ELEMENTS = 300


def error_pages(tally: Tally, results: dict[Cell, Result], snapshots: Sequence[Snapshot]) -> list[ErrorPage]:
    """Of the best classifier for each feature set and validation, on the first draw."""
    best: dict[tuple[str, str], Cell] = {}
    for cell, result in sorted(results.items(), key=lambda pair: pair[1].macro_f1 or 0):
        # The pages of a separate test set are not at hand, nor are the predictions of adopted folds.
        at_hand = all(
            planned.job.key in tally.evaluations and planned.job.test_table is planned.job.train_table
            for planned in cell.folds
        )
        if snapshots and result.is_main and at_hand:
            best[result.feature_set, result.validation] = cell
    by_name = {snapshot.name: snapshot for snapshot in snapshots}
    return [page for cell in results if cell in best.values() for page in _worst(tally, cell, by_name)]


def _worst(tally: Tally, cell: Cell, snapshots: dict[str, Snapshot]) -> Iterator[ErrorPage]:
    table = cell.columns.draws[0]
    assert table.origin
    predicted = np.full(len(table), UNCLASSIFIED)
    for planned in cell.folds:
        if planned.draw == 0:
            predicted[planned.test_rows] = tally.evaluations[planned.job.key].predictions
    tested = predicted != UNCLASSIFIED
    wrong = tested & (predicted != table.labels)
    drawn = wrong | (tested & (table.labels != background_class(table)))
    mistakes = np.bincount(table.origin.page[wrong])
    for number in np.argsort(-mistakes, kind="stable")[: min(PAGES, np.count_nonzero(mistakes))]:
        info, on_page = table.origin.pages[number], table.origin.page == number
        page = snapshots[info.name].page
        boxes = np.column_stack([page.boxes.x, page.boxes.y, page.boxes.width, page.boxes.height])
        rows = np.flatnonzero(drawn & on_page)[:ELEMENTS]
        yield ErrorPage(
            classifier=cell.blank.classifier,
            feature_set=cell.blank.feature_set,
            validation=cell.blank.validation,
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
                    boxes[table.origin.element[rows]].round().astype(int).tolist(),
                    table.labels[rows].tolist(),
                    predicted[rows].tolist(),
                    strict=True,
                )
            ],
        )
