"""The spec of a classification experiment. experiments/spec.schema.json is made from these models."""

# Pydantic copies a default list, but ruff cannot see that these are its models.
# ruff: noqa: RUF012

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from wres.core.errors import suggestion
from wres.learning.weka.classifiers import Classifier
from wres.workbench.experiment.spec.base import BaseSpec, Count, FoldCount, Names, Seed, SpecPart, listed
from wres.workbench.experiment.spec.classifier import ClassifierEntry
from wres.workbench.experiment.spec.dataset import Dataset, DataSource
from wres.workbench.experiment.stats.metrics import METRICS, USUAL_METRICS, MetricName

Share = Annotated[float, Field(gt=0, le=1)]


class Balance(SpecPart):
    draws: Count = 1
    """How many tables are drawn, each with other `none` rows."""
    seed: Seed = 1
    training_only: bool = False
    """Test on every row, in the real proportions."""


class Validation(SpecPart):
    kind: Literal["stratified", "by-site", "test-set", "saved"] = "stratified"
    folds: FoldCount = 10
    seed: Seed = 1
    repeats: Annotated[int, Field(ge=1, le=1000, strict=True)] = 1
    """Cut the folds so many times, with the seeds that follow `seed`, as Weka's Experimenter does."""
    test: DataSource | None = None
    """The separate test set of the kind `test-set`."""
    file: str | None = None
    """For the kind `saved`: a file that `wres-exp folds` wrote."""
    name: str | None = None
    """Tells two validations of one kind apart."""

    @property
    def label(self) -> str:
        return self.name or self.kind

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        for kind, key in (("test-set", "test"), ("saved", "file")):
            if (self.kind == kind) != (getattr(self, key) is not None):
                raise ValueError(f"the kind {kind!r} and the key {key!r} go together")
        if self.repeats > 1 and (self.test or self.file):
            raise ValueError(f"the kind {self.kind!r} has fixed folds. Remove 'repeats'")
        return self


class PerPage(SpecPart):
    folds: FoldCount = 5
    seed: Seed = 1
    methods: list[Literal["per-element", "decoder"]] = Field(default=["per-element", "decoder"], min_length=1)


def _metric_names(given: Any) -> list[MetricName]:
    """In any letter case, and also as a report heads them."""

    def plain(name: object) -> str:
        return "".join(filter(str.isalnum, str(name))).lower()

    known = {plain(spelt): name for name, metric in METRICS.items() for spelt in (name, metric.heading)}
    known |= {"accuracy": "percentCorrect", "f1": "macroF1"}
    if unknown := [name for name in listed(given) if plain(name) not in known]:
        raise ValueError(f"no metric is named {unknown[0]!r}. {suggestion(str(unknown[0]), METRICS)}")
    return [known[plain(name)] for name in listed(given)]


class ClassificationSpec(BaseSpec):
    """An experiment for `wres-exp run`. Paths are relative to the spec."""

    only_dataset: Dataset | None = Field(default=None, alias="dataset")
    datasets: list[Dataset] = []
    """In place of `dataset`: several, each with a `name`."""
    classifiers: Annotated[
        list[ClassifierEntry],
        Field(min_length=1),
        BeforeValidator(listed, list[str | ClassifierEntry] | str),
    ]
    features: Names = []
    """Python files or entry points that declare features. Each is a feature set, named after it."""
    feature_sets: Names = []
    """`thesis`, `thesis+mine`, `thesis-spatial`. By default `thesis`, alone and with each of `features`.
    Of a table's columns: `all`, `all-age`, `age+income`."""
    baseline: str | None = None
    """The feature set or the classifier that the others are compared with. By default the first set."""
    metric: Annotated[list[MetricName], BeforeValidator(_metric_names, list[MetricName] | MetricName)] = []
    """What the verdicts test; the first leads. Precision is always among them."""
    balance: Balance | None = None
    validation: Annotated[
        list[Validation], Field(min_length=1), BeforeValidator(listed, list[Validation] | Validation)
    ] = [Validation()]
    ablation: bool = False
    """Also run each feature set without each of its families."""
    importance: bool = False
    """Measure what shuffling each feature costs, on the first draw."""
    per_type: bool = False
    """Also train one model for each type of ranking."""
    learning_curve: list[Share] = []
    """Also train on these shares of the training pages."""
    per_page: PerPage | None = None
    """Also count the pages of unseen sites that are fully, partly or not extracted."""
    full_model: bool = False
    """Print each model as trained on all rows, even where that takes over a second."""
    predictions: bool = True
    """Write each tested row's prediction to predictions.csv."""
    time_limit: Annotated[float, Field(gt=0, le=1e6)] | None = None
    """Seconds for one fold."""
    max_heap: Annotated[str, Field(pattern=r"^[1-9][0-9]*[mMgG]$")] | None = None
    """Java's heap for each job, as in `512m` or `4g`. The default is a quarter of the memory."""

    @property
    def dataset(self) -> Dataset:
        """The first, where there are several."""
        return self.only_dataset or self.datasets[0]

    def on(self, dataset: Dataset) -> Self:
        return self.model_copy(update={"only_dataset": dataset, "datasets": []})

    @property
    def resolved_classifiers(self) -> list[Classifier]:
        return [classifier for entry in self.classifiers for classifier in entry.resolved()]

    @property
    def metrics(self) -> list[MetricName]:
        return list(dict.fromkeys([*self.metric, "precision"])) if self.metric else USUAL_METRICS

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.only_dataset and self.datasets:
            raise ValueError("'dataset' and 'datasets' exclude each other. Keep one")
        if not self.only_dataset and not self.datasets:
            raise ValueError("the key 'dataset' is missing. Add it, or 'datasets' for several")
        if unnamed := [at for at, each in enumerate(self.datasets) if not each.name]:
            raise ValueError(f"the key 'name' is missing in datasets[{unnamed[0]}]. Add it")
        if len(self.datasets) > 1 and (
            self.per_page or any(each.test or each.file for each in self.validation)
        ):
            raise ValueError(
                "'perPage', a test set and saved folds are for one 'dataset'. Write a spec for each"
            )
        if not self.dataset.class_name and any(
            v.test and v.test.csv and not v.test.class_name for v in self.validation
        ):
            raise ValueError(
                "the key 'class' is missing in validation.test. Name in it the column to predict"
            )
        _check_distinct("datasets", [each.name for each in self.datasets])
        _check_distinct("classifiers", [each.name for each in self.resolved_classifiers])
        _check_distinct("validations", [each.label for each in self.validation])
        if len(set(self.feature_sets)) < len(self.feature_sets):
            raise ValueError("a feature set stands twice. Remove one")
        if self.balance and any(each.frozen for each in self.datasets or [self.dataset]):
            raise ValueError("frozen tables are balanced already. Remove 'balance'")
        return self


def _check_distinct(what: str, names: Sequence[str | None]) -> None:
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"two {what} are named {twice[0]!r}. Remove one, or give it another 'name'")
