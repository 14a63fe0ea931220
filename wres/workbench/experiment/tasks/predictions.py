"""predictions.csv: what each classifier said of each row that it was tested on."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat
from typing import IO

import numpy as np

from wres.core.escaping import csv_text
from wres.learning.dataset.table import Table
from wres.page.xpath import all_xpaths
from wres.workbench.experiment.data.feature_tables import RowSource
from wres.workbench.experiment.results.folder import PREDICTION_COLUMNS
from wres.workbench.experiment.run.plan import Trial
from wres.workbench.experiment.run.tally import FoldTally


def write_predictions(tally: FoldTally, trials: Iterable[Trial], stream: IO[str]) -> None:
    """Of the folds that were computed here: a reference keeps no predictions."""
    writer = csv.writer(stream)
    writer.writerow(PREDICTION_COLUMNS)
    places = cache(_places)
    for trial in trials:
        source = trial.columns.source_of(trial.blank.validation)
        setting = [repeat(csv_text(name or "")) for name in trial.blank.setting.values()]
        for planned in trial.folds:
            if evaluation := tally.evaluations.get(planned.job.key):
                table, order = planned.job.test_table, np.argsort(planned.test_rows)
                rows, predicted = planned.test_rows[order], evaluation.predictions[order]
                # The last is for a row that was left unclassified.
                classes = _texts([*table.classes, ""])
                probabilities = evaluation.probabilities[order, predicted].round(6)
                numbers = (repeat(number + 1) for number in (planned.draw, planned.repeat, planned.fold))
                cells = [
                    source.rows[planned.draw][rows] + 1,
                    *(column[rows] for column in places(table, source)),
                    classes[table.labels[rows]],
                    classes[predicted],
                    probabilities,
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
    # In the order of the table's pages. Two folders may hold the same name.
    pages = [snapshot.page for snapshot in source.snapshots if snapshot.labels.ranking]
    for page, element in zip(table.origin.page.tolist(), table.origin.element.tolist(), strict=True):
        yield all_xpaths(pages[page])[element]
