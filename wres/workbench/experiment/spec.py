"""The models of a spec. experiments/spec.schema.json is generated from them."""

# Pydantic copies a default list, but ruff cannot see that these are its models.

import json
import math
import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic.alias_generators import to_camel

from wres.core.errors import suggestion
from wres.learning.dataset.folders.pages import bundled_dataset
from wres.learning.weka.classifiers import Classifier, find_class, find_classifier
from wres.workbench.experiment.stats.metrics import METRICS, USUAL_METRICS, MetricName
from wres.workbench.experiment.stats.published import published_names

DEFAULT_TASK = "classification"
Count = Annotated[int, Field(ge=1, strict=True)]
FoldCount = Annotated[int, Field(ge=2, strict=True)]
# Weka's seeds are Java ints.
Seed = Annotated[int, Field(ge=-(2**31), lt=2**31, strict=True)]


def listed(value: Any) -> Any:
    """One value stands for a list of one."""
    return value if isinstance(value, list) else [value]


Names = Annotated[list[str], BeforeValidator(listed, list[str] | str)]


class SpecPart(BaseModel):
    """Keys are camelCase, and an unknown one is an error."""

    model_config = ConfigDict(
        alias_generator=to_camel, extra="forbid", frozen=True, use_attribute_docstrings=True
    )


class BaseSpec(SpecPart):
    schema_address: str | None = Field(default=None, alias="$schema")
    """For editors. Wres does not read it."""
    task: str = DEFAULT_TASK
    name: str = ""
    """The default is the name of the file."""
    description: str = ""
    compare_with: str | None = None
    """Published figures to show beside the measured ones."""

    @field_validator("compare_with")
    @classmethod
    def _is_published(cls, name: str | None, info: ValidationInfo) -> str | None:
        if name is not None and name not in (names := published_names(info.data["task"])):
            raise ValueError(f"no such published figures. {suggestion(name, names)}")
        return name

    def written(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude={"schema_address"})


class LabelledPages(SpecPart):
    pages: str
    """A folder of snapshots, or of MHTML files with label files. `bundled` is the dataset of Wres."""


def pages_folder(pages: str, spec_folder: Path) -> Path:
    return bundled_dataset() if pages == "bundled" else spec_folder / Path(pages).expanduser()


_KINDS = ("pages", "arff", "csv", "frozen")


class DataSource(SpecPart):
    pages: str | None = None
    """A folder of snapshots, or of MHTML files with label files. `bundled` is the dataset of Wres."""
    arff: str | None = None
    """An ARFF file. Its last attribute is the class, unless `class` names another."""
    csv: str | None = None
    """A CSV or xlsx file with a header. It needs `class`."""
    class_name: str | None = Field(default=None, alias="class")
    """The column to predict."""

    @property
    def location(self) -> str:
        return next(given for key in _KINDS if (given := getattr(self, key, None)) is not None)

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        keys = [key for key in _KINDS if key in type(self).model_fields]
        if sum(getattr(self, key) is not None for key in keys) != 1:
            raise ValueError(f"give exactly one of {', '.join(map(repr, keys))}")
        if self.class_name is not None and self.arff is None and self.csv is None:
            raise ValueError("'class' names a column of 'csv' or 'arff'. Remove it")
        return self


class Dataset(DataSource):
    name: str | None = None
    """Tells it from the others in `datasets`."""
    frozen: str | None = None
    """A folder that `wres-exp freeze` wrote: one table a draw, balanced already."""
    max_items_per_page: Count | None = None
    """Leaves the later items of a page out of the table."""
    all_tags: bool = False
    """`tag_name` lists every tag of the pages, as in the thesis. By default rare tags are `other`."""
    all_elements: bool = False
    """Hidden elements are rows too, as in the thesis."""
    pages_of: str | None = None
    """A folder of frozen tables: use only the pages that they were made from."""
    sample: Count | None = None
    """Use only so many rows of each draw, each class in its proportion."""
    columns: Names = Field(default_factory=list)
    """Use only these columns of a table."""
    ignore: Names = Field(default_factory=list)
    """Leave these columns of a table out, such as an identifier."""

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        for key in ("max_items_per_page", "all_tags", "all_elements", "pages_of"):
            if getattr(self, key) and self.pages is None:
                raise ValueError(f"{to_camel(key)!r} needs 'pages': it says how pages become a table")
        if self.pages is not None and (self.columns or self.ignore):
            raise ValueError(
                "'columns' and 'ignore' are for tables. Choose among features with 'featureSets'"
            )
        if self.csv is not None and self.class_name is None:
            raise ValueError("the key 'class' is missing. Name in it the column to predict")
        return self


MOST_SETTINGS = 1000
OptionValue = bool | int | float | str
OptionValues = Annotated[
    list[OptionValue], Field(min_length=1), BeforeValidator(listed, list[OptionValue] | OptionValue)
]


class ClassifierEntry(SpecPart):
    class_name: str = Field(alias="class")
    """Any of Weka's classifiers, by its short or its full name."""
    name: str | None = None
    options: str = ""
    """As on Weka's command line."""
    grid: dict[str, OptionValues] = Field(default_factory=dict)
    """The values to try for each option, as in {"-C": [0.1, 0.25]}. true and false set and omit a flag."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, entry: Any) -> Any:
        if isinstance(entry, str):
            found = find_classifier(entry)
            return {"class": found.class_name, "options": found.options}
        if isinstance(entry, dict) and "name" in entry and "class" not in entry:
            return {key: value for key, value in entry.items() if key != "name"} | {"class": entry["name"]}
        return entry

    @model_validator(mode="after")
    def _has_a_sound_grid(self) -> Self:
        for option in self.grid:
            if not re.fullmatch(r"-[A-Za-z][\w-]*", option):
                raise ValueError(
                    f"the key {option!r} of 'grid' is no option. Write it as Weka does, such as '-C'"
                )
            if option in self.options.partition("-- ")[0].split():
                raise ValueError(f"{option} stands in both 'options' and 'grid'. Keep one")
        if (settings := math.prod(map(len, self.grid.values()))) > MOST_SETTINGS:
            raise ValueError(
                f"'grid' has {settings:,} settings, and the limit is {MOST_SETTINGS:,}. Try fewer values"
            )
        return self

    def resolved(self) -> list[Classifier]:
        """One for each setting of the grid."""
        # What follows `--` belongs to the classifier inside.
        own, dashes, inner = self.options.partition("-- ")
        classifiers = []
        for values in product(*self.grid.values()):
            setting = " ".join(filter(None, map(_option, self.grid, values)))
            options = " ".join(filter(None, [own.strip(), setting, dashes + inner]))
            found = find_classifier(f"{find_class(self.class_name)} {options}")
            name = f"{self.name} {setting}".strip() if self.name else found.name
            classifiers.append(Classifier(name, found.class_name, found.options))
        return classifiers


def _option(option: str, value: OptionValue) -> str:
    if isinstance(value, bool):
        return option if value else ""
    return f"{option} {json.dumps(value, ensure_ascii=False) if ' ' in str(value) else value}"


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
