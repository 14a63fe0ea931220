"""results.json: all that a run measured. Reports are made from this file alone."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from wres.core.errors import UsageError
from wres.core.files import write_atomically
from wres.experiment.json_text import readable_json

FILE_NAME = "results.json"

# Rows are true classes and columns predicted ones, in the order of `Results.classes`.
Confusion = list[list[int]]
Status = Literal["ok", "partial", "failed", "timeout"]
PageVerdict = Literal["fully", "partly", "none", "error"]


class Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, serialize_by_alias=True)


class FoldResult(Record):
    fold: int
    # A hash of the fold's rows, the classifier, its options and Weka's version.
    key: str
    # A hash of the rows' numbers and labels alone: folds that share it can be paired, across runs too.
    rows: str = ""
    confusion: Confusion
    train_rows: int
    test_rows: int
    build_seconds: float
    test_seconds: float


class Run(Record):
    """One draw. `confusion` is the sum of its finished folds."""

    confusion: Confusion
    draw: int = 0
    folds: list[FoldResult] = []


class Result(Record):
    """One classifier on one feature set under one validation.

    The figures come from finished folds alone, and are null where there is none. Results that share
    `validation`, `ranking_type` and `training_share` have the same rows in each (draw, fold).
    """

    classifier: str
    feature_set: str
    validation: str
    status: Status
    reason: str | None = None
    class_name: str = Field(default="", alias="class")
    options: str = ""
    # Set where only the pages of one type are tested: by a model of that type alone (`own_type_only`),
    # or by a model of all types.
    ranking_type: str | None = None
    own_type_only: bool = False
    # Below 1 for a point of a learning curve.
    training_share: float = 1.0
    # Set for an ablation: `feature_set` is then `ablation_of` without this family.
    without_family: str | None = None
    ablation_of: str | None = None
    percent_correct: float | None = None
    weighted_precision: float | None = None
    precision: float | None = None
    macro_f1: float | None = None
    # Processor time, the mean over the folds.
    build_seconds: float | None = None
    folds_done: int = 0
    folds_planned: int = 0
    runs: list[Run] = []

    @property
    def is_main(self) -> bool:
        """Neither a model of one type, nor a point of a learning curve, nor an ablation."""
        return self.ranking_type is None and self.training_share == 1 and self.without_family is None


class DatasetSummary(Record):
    source: str
    # Of all the tables that were used.
    hash: str
    # By feature set, one a draw.
    table_hashes: dict[str, list[str]] = {}
    # By feature set.
    attributes: dict[str, int] = {}
    pages: int | None = None
    sites: int | None = None
    # The thesis's Tables 4.1, 4.2 and 4.3. The last is empty without balancing.
    pages_by_type: dict[str, int] = {}
    label_counts: dict[str, int] = {}
    balanced_label_counts: dict[str, int] = {}
    # Set where the run used only so many rows of each table.
    subsample_rows: int | None = None
    draws: int = 1
    balance_seed: int | None = None
    balanced_training_only: bool = False


class ValidationSummary(Record):
    # What `Result.validation` says: the kind, unless the spec gave a name.
    name: str
    kind: str
    folds: int
    seed: int


class Importance(Record):
    """How far macro F1 falls on the test rows once one attribute is shuffled, over the folds."""

    classifier: str
    feature_set: str
    validation: str
    feature: str
    family: str | None = None
    macro_f1_drop: float
    standard_deviation: float


class PageOutcome(Record):
    page: str
    site: str
    ranking_type: str | None = None
    verdict: PageVerdict


class PageResults(Record):
    """The stuff of the thesis's Table 4.8, on unseen sites."""

    # `per-element` is the thesis's way, one decision an element; `decoder` is `wres extract`'s.
    method: Literal["per-element", "decoder"]
    classifier: str
    feature_set: str
    status: Status = "ok"
    reason: str | None = None
    pages: list[PageOutcome] = []


class DrawnElement(Record):
    # x, y, width, height
    box: tuple[int, int, int, int]
    # Indices into `Results.classes`.
    true: int
    predicted: int


class ErrorPage(Record):
    """One of the pages with most mistakes. Elements that are rightly `none` are left out."""

    classifier: str
    feature_set: str
    validation: str
    page: str
    title: str
    url: str
    width: float
    height: float
    tested: int
    wrong: int
    elements: list[DrawnElement]


class Results(Record):
    format: Literal["wres-results"] = "wres-results"
    version: Literal[1] = 1
    task: Literal["classification"] = "classification"
    name: str
    description: str = ""
    # Sentences that a report must show: that the run is a subsample, that folds came from the reference.
    notes: list[str] = []
    compare_with: str | None = None
    # The feature set that the others are compared with.
    baseline: str | None = None
    # wres, weka, java, python, scikit-learn
    versions: dict[str, str] = {}
    machine: str = ""
    spec: dict[str, Any] = {}
    dataset: DatasetSummary
    validations: list[ValidationSummary] = []
    classes: list[str]
    results: list[Result]
    importance: list[Importance] = []
    page_results: list[PageResults] = []
    error_pages: list[ErrorPage] = []


def results_file(path: Path) -> Path:
    return path / FILE_NAME if path.is_dir() else path


def read_results(path: Path) -> Results:
    """`path` is a results.json or its folder."""
    file = results_file(path)
    if not file.is_file():
        raise UsageError(f"{file}: no such file. Name the folder that `wres-exp run` wrote.")
    try:
        return Results.model_validate_json(file.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
        raise UsageError(
            f"{file}: not the results of a classification run, version 1 ({cause}). Run the spec again."
        ) from None


def write_results(results: Results, folder: Path) -> None:
    write_atomically(folder / FILE_NAME, readable_json(results.model_dump(mode="json")))
