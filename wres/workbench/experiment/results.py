"""results.json: everything that a run measured. Reports are made from this file alone.

experiments/results.schema.json is generated from these models.
"""

# Pydantic copies a default list, but ruff cannot see that these are its models.

from abc import abstractmethod
from statistics import stdev
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from wres.workbench.experiment.stats.metrics import (
    AUC,
    METRICS,
    USUAL_METRICS,
    Metric,
    MetricName,
    figures,
    figures_of_each,
    mean_figures,
)

FILE_NAME = "results.json"
Status = Literal["ok", "partial", "failed", "timeout"]


class Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, serialize_by_alias=True)


class BaseResults(Record):
    """The keys that the results of all tasks have."""

    format: Literal["wres-results"] = "wres-results"
    version: Literal[1] = 1
    task: str
    name: str
    compare_with: str | None = None
    spec: dict[str, Any] = Field(default_factory=dict)

    @property
    @abstractmethod
    def statuses(self) -> set[Status]:
        """Of the run's parts."""

    @abstractmethod
    def frames(self) -> dict[str, list[dict[str, Any]]]:
        """Flat tables, by name. The first is the usual one."""


# Rows are true classes and columns predicted ones, in the order of `Results.classes`.
# A row counts by its weight, where an ARFF file gives one.
Confusion = list[list[int | float]]
PageVerdict = Literal["fully", "partly", "none", "error"]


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
    # The AUC of the run's other folds, where the spec tests AUC.
    auc_of_others: float | None = None


class Run(Record):
    """One draw, or one repeat of it. `confusion` is the sum of its finished folds."""

    confusion: Confusion
    draw: int = 0
    repeat: int = 0
    # Of the probabilities of all its folds together, weighted by the classes' rows.
    auc: float | None = None
    folds: list[FoldResult] = []


class FittedModel(Record):
    # Else it is the model of the first fold.
    on_all_rows: bool
    text: str


class Setting(Record):
    # Set where the spec has `datasets`.
    dataset: str | None = None
    classifier: str
    feature_set: str
    validation: str

    @property
    def setting(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Setting.model_fields}

    @property
    def headed(self) -> dict[str, str]:
        """By the headings of a report's columns."""
        named = {"Dataset": self.dataset} if self.dataset else {}
        return named | {
            "Classifier": self.classifier,
            "Features": self.feature_set,
            "Validation": self.validation,
        }

    @property
    def setting_name(self) -> str:
        return ", ".join(self.headed.values())


class Result(Setting):
    """One classifier on one feature set under one validation.

    The figures come from finished folds alone, and are null where there is none. Results that share
    `dataset`, `validation`, `ranking_type` and `training_share` have the same rows in each fold.
    """

    status: Status
    reason: str | None = None
    class_name: str = Field(default="", validation_alias="class", serialization_alias="class")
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
    kappa: float | None = None
    auc: float | None = None
    # Processor time, the mean over the folds.
    build_seconds: float | None = None
    folds_done: int = 0
    folds_planned: int = 0
    runs: list[Run] = []
    model: FittedModel | None = None

    @model_validator(mode="after")
    def _has_kappa(self) -> Self:
        """Results of the first release lack it."""
        if self.kappa is None and self.confusions:
            self.kappa = mean_figures(self.confusions).kappa
        return self

    def figure(self, metric: Metric) -> float | None:
        return getattr(self, metric.field)

    def spread(self, metric: Metric) -> float | None:
        """The standard deviation over the runs, once all are finished."""
        if self.status != "ok" or len(self.runs) < 2 or self.figure(metric) is None:
            return None
        if metric is AUC:
            return stdev(run.auc or 0 for run in self.runs)
        return stdev(figures_of_each([run.confusion for run in self.runs])[metric.field].tolist())

    @property
    def short_class_name(self) -> str:
        return self.class_name.rpartition(".")[2] or self.classifier

    @property
    def is_main(self) -> bool:
        """Neither a model of one type, nor a point of a learning curve, nor an ablation."""
        return self.ranking_type is None and self.training_share == 1 and self.without_family is None

    @property
    def confusions(self) -> list[Confusion]:
        """Of the draws that have a finished fold."""
        return [run.confusion for run in self.runs if any(map(any, run.confusion))]

    @property
    def variant(self) -> str:
        if self.ranking_type:
            return f"{self.ranking_type} by {'its own' if self.own_type_only else 'the common'} model"
        return f"{self.training_share:.0%} of the training pages" if self.training_share < 1 else ""


class DatasetSummary(Record):
    # Both are set where the spec has `datasets`.
    name: str | None = None
    classes: list[str] = []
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
    repeats: int = 1


class Importance(Setting):
    """How far macro F1 falls on the test rows once one attribute is shuffled, over the folds."""

    feature: str
    family: str | None = None
    macro_f1_drop: float
    standard_deviation: float


class ListedPage(Record):
    name: str
    title: str
    url: str
    ranking_type: str | None = None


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

    @property
    def name(self) -> str:
        return f"{self.method} ({self.classifier}, {self.feature_set})"

    @property
    def fully(self) -> int:
        return sum(page.verdict == "fully" for page in self.pages)

    def figure(self, metric: Metric) -> float:
        """The percent of pages fully extracted, which is the one metric here."""
        return 100 * self.fully / len(self.pages)


class DrawnElement(Record):
    # x, y, width, height
    box: tuple[int, int, int, int]
    # Indices into `Results.classes`.
    true: int
    predicted: int


class ErrorPage(Setting):
    """One of the pages with most mistakes. Elements that are rightly `none` are left out."""

    page: str
    title: str
    url: str
    width: float
    height: float
    tested: int
    wrong: int
    elements: list[DrawnElement]


class Results(BaseResults):
    task: Literal["classification"] = "classification"
    description: str = ""
    # Sentences that a report must show: that the run is a subsample, that folds came from the reference.
    notes: list[str] = []
    # The feature set or the classifier that the others are compared with.
    baseline: str | None = None
    # What the verdicts test. The first leads.
    metrics: list[MetricName] = USUAL_METRICS
    # wres, weka, java, python, scikit-learn
    versions: dict[str, str] = {}
    machine: str = ""
    # With `datasets`, this and `classes` are of the first.
    dataset: DatasetSummary
    datasets: list[DatasetSummary] = []
    validations: list[ValidationSummary] = []
    classes: list[str]
    results: list[Result]
    importance: list[Importance] = []
    page_results: list[PageResults] = []
    error_pages: list[ErrorPage] = []
    pages: list[ListedPage] = []

    @property
    def statuses(self) -> set[Status]:
        return {each.status for each in self.results} | {each.status for each in self.page_results}

    def frames(self) -> dict[str, list[dict[str, Any]]]:
        rows, folds = [], []
        for result in self.results:
            spreads = {f"{name}Spread": result.spread(metric) for name, metric in METRICS.items()}
            text = {"modelText": result.model and result.model.text}
            rows.append(result.model_dump(exclude={"runs", "model"}) | spreads | text)
            what = result.model_dump(
                include={*result.setting, "ranking_type", "own_type_only", "training_share"}
            )
            folds += [
                what
                | {"draw": run.draw + 1, "repeat": run.repeat + 1, "fold": fold.fold + 1}
                | {to_camel(name): value for name, value in vars(figures(fold.confusion)).items()}
                | fold.model_dump(include={"train_rows", "test_rows", "build_seconds", "test_seconds"})
                for run in result.runs
                for fold in run.folds
            ]
        return {"figures": rows, "folds": folds}

    @property
    def main(self) -> list[Result]:
        return [result for result in self.results if result.is_main]

    @property
    def tested(self) -> list[Metric]:
        """Without AUC where no result has one, as in folds from a reference."""
        has_auc = any(result.auc is not None for result in self.results)
        return [METRICS[name] for name in self.metrics if name != "auc" or has_auc]

    @property
    def baseline_set(self) -> str | None:
        sets = [result.feature_set for result in self.main]
        return self.baseline if self.baseline in sets else next(iter(sets), None)

    @property
    def baseline_classifier(self) -> str | None:
        return None if self.baseline == self.baseline_set else self.baseline

    @property
    def summaries(self) -> list[DatasetSummary]:
        return self.datasets or [self.dataset]

    def summary_of(self, result: Setting) -> DatasetSummary:
        return next((each for each in self.datasets if each.name == result.dataset), self.dataset)

    def classes_of(self, result: Setting) -> list[str]:
        return self.summary_of(result).classes or self.classes

    def kind_of(self, result: Setting) -> str:
        return next((each.kind for each in self.validations if each.name == result.validation), "")

    @property
    def folds_by_key(self) -> dict[str, FoldResult]:
        return {fold.key: fold for result in self.results for run in result.runs for fold in run.folds}
