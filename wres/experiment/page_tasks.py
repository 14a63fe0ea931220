"""What the tasks on whole labelled pages share: their spec, their results file and their intervals."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from pydantic import Field, ValidationError

from wres.core.errors import UsageError
from wres.core.files import write_atomically
from wres.dataset.pages import bundled_dataset, load_pages
from wres.experiment.json_text import read_json, readable_json
from wres.experiment.report_document import Cell, Number, number
from wres.experiment.results import FILE_NAME, Record
from wres.experiment.spec_file import BaseSpec, SpecPart
from wres.experiment.tasks import RunContext
from wres.page.snapshot import Snapshot

_RESAMPLES = 1000


class Pages(SpecPart):
    pages: str
    """A folder of snapshots, or of MHTML files with label files. `bundled` is the dataset of Wres."""


class PagesSpec(BaseSpec):
    dataset: Pages
    compare_with: Literal["aljabary-2021"] | None = None
    """Published figures to show beside the measured ones."""


class TaskResults(Record):
    format: Literal["wres-results"] = "wres-results"
    version: Literal[1] = 1
    name: str
    compare_with: str | None = None
    spec: dict[str, Any] = Field(default_factory=dict)


Stored = TypeVar("Stored", bound=TaskResults)
Row = TypeVar("Row")


def labelled_snapshots(spec: PagesSpec, context: RunContext) -> list[Snapshot]:
    named = spec.dataset.pages
    own = bundled_dataset() if named == "bundled" else context.folder / Path(named).expanduser()
    with context.console.status("Reading the pages"):
        return load_pages(context.pages or own)


def heading_of(spec: PagesSpec) -> dict[str, Any]:
    written = spec.model_dump(mode="json", by_alias=True, exclude={"schema_address"})
    return {"name": spec.name, "compare_with": spec.compare_with, "spec": written}


def write_task_results(results: TaskResults, folder: Path) -> None:
    write_atomically(folder / FILE_NAME, readable_json(results.model_dump(mode="json")))


def read_task_results(kind: type[Stored], folder: Path) -> Stored:
    try:
        return kind.model_validate(read_json(folder / FILE_NAME))
    except ValidationError as error:
        cause = error.errors()[0]["msg"]
        raise UsageError(
            f"{folder / FILE_NAME}: not results of version 1 ({cause}). Run the spec again."
        ) from None


def with_interval(
    rows: Sequence[Row], sites: Sequence[str], figure: Callable[[list[Row]], float | None], digits: int = 3
) -> Cell:
    """The figure and its 95% interval. Whole sites are resampled, since their pages are alike."""
    if (value := figure(list(rows))) is None:
        return number(None)
    by_site: dict[str, list[Row]] = {}
    for row, site in zip(rows, sites, strict=True):
        by_site.setdefault(site, []).append(row)
    groups = list(by_site.values())
    draws = np.random.default_rng(0).integers(len(groups), size=(_RESAMPLES, len(groups)))
    figures = (figure([row for at in draw for row in groups[at]]) for draw in draws.tolist())
    low, high = np.quantile([each for each in figures if each is not None], [0.025, 0.975])
    return Number(value, f"{value:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})")
