"""Experiments from Python: `wres.run_experiment` and `wres.load_results`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wres.core.errors import SetupError, UsageError, suggestion
from wres.workbench.experiment.commands import bundled_reference, results_path, run_spec
from wres.workbench.experiment.output import PREDICTION_TEXTS, PREDICTIONS
from wres.workbench.experiment.report.document import Document
from wres.workbench.experiment.results import BaseResults
from wres.workbench.experiment.tasks.registry import read_results, task_named

if TYPE_CHECKING:
    from pandas import DataFrame

PathName = str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class ExperimentRun:
    # None where the run had no result, and its folder kept an earlier run.
    folder: Path | None
    _results: BaseResults = field(compare=False)

    def __repr__(self) -> str:
        return f"ExperimentRun({self._results.name}: {self.findings[0]})"

    @cached_property
    def _report(self) -> Document:
        return task_named(self._results.task, self._results.name).report(self._results)

    @property
    def findings(self) -> list[str]:
        return list(self._report.findings)

    @property
    def basis(self) -> str:
        """What the figures rest on, as the report says under its headline."""
        return self._report.basis

    @property
    def tables(self) -> list[str]:
        """The names that `to_pandas` takes."""
        has_predictions = self.folder is not None and (self.folder / PREDICTIONS).is_file()
        return [*self._results.frames(), *["predictions"] * has_predictions, *self._report.tables()]

    def as_json(self) -> dict[str, Any]:
        """What results.json holds."""
        return self._results.model_dump(mode="json")

    def to_pandas(self, table: str | None = None) -> "DataFrame":
        """By default one row a result, with the keys of results.json. `table` is one of `tables`."""
        try:
            import pandas
        except ImportError:
            raise SetupError("to_pandas needs pandas. Run `pip install pandas`.") from None
        frames = self._results.frames()
        if table is None or table in frames:
            return pandas.DataFrame(frames[table or next(iter(frames))])
        if table not in self.tables:
            raise UsageError(f"this run has no table {table!r}. {suggestion(table, self.tables)}")
        if self.folder and table == "predictions":
            # A class may be called `None` or `01`.
            texts = dict.fromkeys(PREDICTION_TEXTS, str)
            return pandas.read_csv(
                self.folder / PREDICTIONS, dtype=texts, keep_default_na=False, na_values=""
            )
        headings, rows = self._report.tables()[table].records()
        return pandas.DataFrame(rows, columns=headings)


def run_experiment(
    spec: PathName | Mapping[str, Any],
    out: PathName | None = None,
    *,
    jobs: int | None = None,
    pages: PathName | None = None,
    scheduler: str | None = None,
    from_reference: bool = False,
    fresh: bool = False,
) -> ExperimentRun:
    """As `wres-exp run`. The paths in a dict are relative to the working directory."""
    results, folder = run_spec(
        spec if isinstance(spec, Mapping) else os.fspath(spec),
        None if out is None else Path(out).expanduser(),
        jobs=jobs,
        pages=None if pages is None else Path(pages).expanduser(),
        scheduler=scheduler,
        reference=bundled_reference() if from_reference else None,
        fresh=fresh,
    )
    return ExperimentRun(folder and folder.resolve(), results)


def load_results(folder: PathName) -> ExperimentRun:
    """Opens what `wres-exp run` or `run_experiment` wrote."""
    path = results_path(Path(folder).expanduser())
    return ExperimentRun((path if path.is_dir() else path.parent).resolve(), read_results(path))
