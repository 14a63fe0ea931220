"""results.json: everything that a run measured. Reports are made from this file alone.

experiments/results.schema.json is generated from these models.
"""

# Pydantic copies a default list, but ruff cannot see that these are its models.

from abc import abstractmethod
from collections import Counter
from statistics import stdev
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)
from pydantic.alias_generators import to_camel

from wres.workbench.experiment.stats.metrics import (
    AUC,
    KAPPA,
    METRICS,
    PRECISION,
    USUAL_METRICS,
    Metric,
    MetricName,
    figures,
    figures_of_each,
    mean_figures,
)
from wres.workbench.experiment.stats.resampling import Answers, row_interval
from wres.workbench.experiment.stats.significance import corrected_error, fold_values, kappa_is_above_chance

FILE_NAME = "results.json"
ADOPTED = "folds were taken from reference results, not computed in this run."
DAMAGED = "The file is damaged: restore it, or run the spec again"
Status = Literal["ok", "partial", "failed", "timeout"]


class Record(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, serialize_by_alias=True, allow_inf_nan=False
    )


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
Confusion = list[list[Annotated[int, Field(ge=0)] | Annotated[float, Field(ge=0)]]]
Index = Annotated[int, Field(ge=0)]
PageVerdict = Literal["fully", "partly", "none", "error"]


class PageTaskResults(BaseResults):
    """Of a task that scores whole pages."""

    # True for the bundled pages.
    model_labelled: bool = False

    def basis(self, method: str) -> str:
        other_pages = "; other pages than the thesis's" * bool(self.compare_with)
        return (
            f"These figures rest on: {method}{other_pages}{'; model-labelled pages' * self.model_labelled}."
        )


class ScoredRows(Record):
    """The scored rows of a separate test set, for a test over rows."""

    # The number of each row. For pages it is that of the row's site, since a site's rows are not independent.
    units: list[Index]
    by_site: bool = False
    labels: list[Index]
    predictions: list[Index]
    weights: list[float] | None = None

    @model_validator(mode="after")
    def _has_one_length(self) -> Self:
        lists = (self.units, self.labels, self.predictions, self.weights or self.units)
        if not self.units or len(set(map(len, lists))) > 1:
            raise ValueError(f"its lists must have one entry for each row. {DAMAGED}")
        return self

    @property
    def answers(self) -> Answers:
        weights = np.array(self.weights or np.ones(len(self.units)))
        return Answers(np.array(self.units), np.array(self.labels), np.array(self.predictions), weights)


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
    # For a tuned classifier: the setting that won on this fold's training rows.
    chosen: str | None = None
    scored_rows: ScoredRows | None = None


class Run(Record):
    """One draw, or one repeat of it. `confusion` is the sum of its finished folds."""

    confusion: Confusion
    draw: int = 0
    repeat: int = 0
    # Of the probabilities of all its folds together, weighted by the classes' rows.
    auc: float | None = None
    folds: list[FoldResult] = []

    @model_validator(mode="after")
    def _has_square_matrices(self) -> Self:
        matrices = [self.confusion, *(fold.confusion for fold in self.folds)]
        sizes = {size for matrix in matrices for size in (len(matrix), *map(len, matrix))}
        if sizes != {len(self.confusion) or 1}:
            raise ValueError(f"each confusion matrix needs a row and a column for every class. {DAMAGED}")
        for rows in filter(None, (fold.scored_rows for fold in self.folds)):
            if max(rows.labels + rows.predictions) >= len(self.confusion):
                raise ValueError(f"'scoredRows' refers to a class that the matrix lacks. {DAMAGED}")
        return self

    def fold_values(self, metric: Metric) -> np.ndarray:
        """The jackknife's value for each fold. NaN where there is no AUC."""
        if metric is AUC:
            others = [fold.auc_of_others for fold in self.folds] if len(self.folds) > 1 else [0]
            values = np.array([self.auc, *others], dtype=float)
        else:
            folds = np.array([fold.confusion for fold in self.folds])
            values = figures_of_each([folds.sum(0), *(folds.sum(0) - folds)])[metric.field]
        return fold_values(values[0], values[1:])

    @property
    def test_train_ratio(self) -> float:
        return sum(fold.test_rows for fold in self.folds) / max(
            sum(fold.train_rows for fold in self.folds), 1
        )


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
    # Whether a setting of a grid was chosen inside each training fold.
    tuned: bool = False
    # Set in `Results.grid_results`: the tuned classifier whose grid has this setting.
    setting_of: str | None = None
    # The spec's `labelOverlapping` and `checkHierarchy`, where it sets them.
    page_rules: dict[str, float | str] | None = None
    # Set where they differ from the run's: a test set may have classes that training lacks.
    classes: list[str] | None = None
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
    # Whether kappa is significantly above 0. No report names a winner for which it is not.
    better_than_chance: bool | None = None
    # Set while folds are missing: the 95% interval of `precision`, from resampling the tested rows or sites.
    precision_interval: tuple[float, float] | None = None
    # Whether every draw was tested on the same rows, so that draws add no evidence to a test.
    draws_share_test_rows: bool = False
    # Processor time, the mean over the folds.
    build_seconds: float | None = None
    folds_done: int = 0
    folds_planned: int = 0
    runs: list[Run] = []
    model: FittedModel | None = None

    @model_validator(mode="after")
    def _has_its_figures(self) -> Self:
        if len({len(run.confusion) for run in self.runs}) > 1:
            raise ValueError(f"the confusion matrices of its runs differ in size. {DAMAGED}")
        # Results of the first release lack kappa.
        for name, value in vars(mean_figures(self.confusions)).items() if self.confusions else ():
            if getattr(self, name) is None:
                setattr(self, name, value)
        return self

    def interval(self, metric: Metric) -> tuple[float, float] | None:
        """For an unfinished result. Draws repeat rows, so the rows of one draw set the width."""
        if self.status != "partial" or metric is AUC or not self.confusions:
            return None
        return row_interval(np.sum(self.confusions, axis=0), max(map(np.sum, self.confusions)), metric)

    def beats_chance(self, rivals: int) -> bool | None:
        if not self.confusions:
            return None
        runs = [run for run in self.runs if len(run.folds) > 1]
        errors = [corrected_error(run.fold_values(KAPPA), run.test_train_ratio) for run in runs]
        confusion = max(self.confusions, key=np.sum)
        return kappa_is_above_chance(self.kappa or 0, confusion, float(np.mean(errors or 0)), rivals)

    @property
    def has_default_options(self) -> bool:
        """Whether it is one of Weka's classifiers as it comes."""
        is_weka = not self.class_name or self.class_name.startswith("weka.")
        return is_weka and not (self.options or self.tuned or self.page_rules)

    def figure(self, metric: Metric) -> float | None:
        return getattr(self, metric.field)

    def spread(self, metric: Metric) -> float | None:
        """The standard deviation over the runs, once all are finished."""
        if self.status != "ok" or len(self.confusions) < 2 or self.figure(metric) is None:
            return None
        if metric is AUC:
            return stdev(run.auc or 0 for run in self.runs)
        return stdev(figures_of_each([run.confusion for run in self.runs])[metric.field].tolist())

    @property
    def short_class_name(self) -> str:
        return self.class_name.rpartition(".")[2] or self.classifier

    @property
    def is_main(self) -> bool:
        """Not a model of one type, a point of a learning curve, an ablation or one setting of a grid."""
        return self.training_share == 1 and not (self.ranking_type or self.without_family or self.setting_of)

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
    # The columns that were left out because they only number or name the rows.
    identifiers: list[str] = []
    # True for the bundled pages.
    model_labelled: bool = False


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
    """The figures of the thesis's Table 4.8, on unseen sites."""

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
    true: Index
    predicted: Index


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


class ReferenceCheck(Record):
    """Of the folds that this machine computed and that the reference has too."""

    compared: int
    # With the same confusion matrix.
    identical: int


class Results(BaseResults):
    task: Literal["classification"] = "classification"
    description: str = ""
    # Sentences that a report must show: that the run is a subsample, that folds came from the reference.
    notes: list[str] = []
    # The feature set or the classifier that the others are compared with.
    baseline: str | None = None
    # What the verdicts test. The first leads.
    metrics: list[MetricName] = Field(default=USUAL_METRICS, min_length=1)
    # wres, weka, java, python, scikit-learn
    versions: dict[str, str] = {}
    machine: str = ""
    # A run has either `dataset` or `datasets`. With `datasets`, `classes` are those of the first.
    only_dataset: DatasetSummary | None = Field(
        default=None, validation_alias="dataset", serialization_alias="dataset"
    )
    datasets: list[DatasetSummary] = []
    validations: list[ValidationSummary] = []
    classes: list[str]
    results: list[Result]
    # Each setting of each grid. Their best was chosen on the test rows, so none is a result of its own.
    grid_results: list[Result] = []
    reference_check: ReferenceCheck | None = None
    importance: list[Importance] = []
    page_results: list[PageResults] = []
    error_pages: list[ErrorPage] = []
    pages: list[ListedPage] = []

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not self.only_dataset and not self.datasets:
            raise ValueError(f"the key 'dataset' is missing. {DAMAGED}")
        for result in (*self.results, *self.grid_results):
            classes = len(self.classes_of(result))
            if result.runs and (size := len(result.runs[0].confusion)) != classes:
                raise ValueError(
                    f"'classes' lists {classes} classes, but the confusion matrices of {result.classifier} "
                    f"have {size}. {DAMAGED}"
                )
        for page in self.error_pages:
            if any(max(each.true, each.predicted) >= len(self.classes_of(page)) for each in page.elements):
                raise ValueError(f"'errorPages' refers to a class that 'classes' lacks. {DAMAGED}")
        lengths = {len(each.pages) for each in self.page_results if each.status == "ok"}
        if len(lengths) > 1 or 0 in lengths:
            raise ValueError(f"the finished 'pageResults' must all list the same pages. {DAMAGED}")
        return self

    @model_validator(mode="after")
    def _has_what_follows_from_the_whole_run(self) -> Self:
        rivals = Counter((each.dataset, each.validation) for each in self.main)
        for result in (*self.results, *self.grid_results):
            result.better_than_chance = result.beats_chance(rivals[result.dataset, result.validation] or 1)
            result.draws_share_test_rows = (
                self.kind_of(result) == "test-set" or self.summary_of(result).balanced_training_only
            )
        return self

    @model_serializer(mode="wrap")
    def _with_dataset_or_datasets(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if key != "dataset" or not self.datasets}

    @property
    def dataset(self) -> DatasetSummary:
        """The first, where there are several."""
        return self.only_dataset or self.datasets[0]

    @property
    def has_page_sets(self) -> bool:
        return isinstance(dataset := self.spec.get("dataset"), dict) and bool(dataset.get("pageSets"))

    @property
    def statuses(self) -> set[Status]:
        return {each.status for each in self.results + self.grid_results} | {
            e.status for e in self.page_results
        }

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
                | fold.model_dump(
                    include={"train_rows", "test_rows", "build_seconds", "test_seconds", "chosen"}
                )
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
        return [METRICS[name] for name in self.metrics if name != "auc" or has_auc] or [PRECISION]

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
        own = result.classes if isinstance(result, Result) else None
        return own or self.summary_of(result).classes or self.classes

    def kind_of(self, result: Setting) -> str:
        return next((each.kind for each in self.validations if each.name == result.validation), "")

    @property
    def folds_by_key(self) -> dict[str, FoldResult]:
        return {
            fold.key: fold
            for result in self.results + self.grid_results
            for run in result.runs
            for fold in run.folds
        }
