"""The folder that a run writes. Results that it finds there are never lost."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from wres.core.documents import readable_json
from wres.core.errors import UsageError
from wres.core.files import atomic_path, write_atomically
from wres.workbench.experiment.report.document import Document
from wres.workbench.experiment.report.formats import as_html, warn_of_own_file, write_document
from wres.workbench.experiment.results import FILE_NAME, BaseResults

EARLIER = "earlier"
_UNFINISHED_REPORT = "report-unfinished.html"
PREDICTIONS = "predictions.csv"
PREDICTION_COLUMNS = (
    *("dataset", "classifier", "featureSet", "validation", "draw", "repeat", "fold", "row"),
    *("page", "url", "element", "xpath", "actual", "predicted", "probability"),
)
PREDICTION_TEXTS = ("dataset", "page", "actual", "predicted")


class ResultsFolder:
    def __init__(self, path: Path, report: Callable[[Any], Document], holds_earlier_run: bool) -> None:
        # A folder that cannot be written must be noticed now, not after hours of work.
        nearest = next(each for each in (path, *path.resolve().parents) if each.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise UsageError(f"{nearest} is not a folder that you can write to. Give --out another.")
        self.path, self._report, self._file = path, report, path / FILE_NAME
        self.holds_earlier_run = holds_earlier_run
        # Writes the predictions. A run sets it at its end, for they are too many to write as it goes.
        self.predictions: Callable[[IO[str]], None] | None = None

    @property
    def report(self) -> Path:
        return (self.path / (_UNFINISHED_REPORT if self.holds_earlier_run else "report.html")).resolve()

    def save(self, results: BaseResults) -> Document:
        """An earlier run stays in place until this one has a result, and then moves to `earlier/`."""
        document = self._report(results)
        if self.holds_earlier_run and "ok" not in results.statuses:
            write_atomically(self.report, as_html(document))
            return document
        content = readable_json(results.model_dump(mode="json")).encode()
        if self.holds_earlier_run and (earlier := self._file.read_bytes()) != content:
            written = f"{datetime.fromtimestamp(self._file.stat().st_mtime):%Y%m%d-%H%M%S-%f}"
            write_atomically(self.path / EARLIER / f"results-{written}.json", earlier)
            if self._has_predictions():
                (self.path / PREDICTIONS).rename(self.path / EARLIER / f"predictions-{written}.csv")
        self.holds_earlier_run = False
        write_atomically(self._file, content)
        write_document(document, self.path)
        (self.path / _UNFINISHED_REPORT).unlink(missing_ok=True)
        self._write_predictions(self.path / PREDICTIONS)
        return document

    def _has_predictions(self) -> bool:
        with suppress(OSError), (self.path / PREDICTIONS).open("rb") as file:
            return file.readline(1000).startswith(",".join(PREDICTION_COLUMNS).encode())
        return False

    def _write_predictions(self, path: Path) -> None:
        if self.predictions and path.exists() and not self._has_predictions():
            warn_of_own_file(path)
        elif self.predictions:
            with atomic_path(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
                self.predictions(stream)
