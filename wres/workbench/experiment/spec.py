"""The models of a spec. experiments/spec.schema.json is generated from them."""

# Pydantic copies a default list, but ruff cannot see that these are its models.

import json
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic.alias_generators import to_camel

from wres.core.errors import UsageError, suggestion
from wres.core.files import bundled_folder
from wres.learning.dataset.folders.pages import bundled_dataset
from wres.learning.estimators import estimator_class
from wres.learning.weka.classifiers import Classifier, find_class, find_classifier, is_import_path
from wres.workbench.experiment.stats.metrics import METRICS, USUAL_METRICS, MetricName
from wres.workbench.experiment.stats.published import published_names

DEFAULT_TASK = "classification"
Count = Annotated[int, Field(ge=1, strict=True)]
FoldCount = Annotated[int, Field(ge=2, strict=True)]
Share = Annotated[float, Field(gt=0, le=1)]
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


def frozen_folder(name: str, spec_folder: Path) -> Path:
    """The bundled tables go by their path in a checkout, such as `datasets/thesis-tables/2`, anywhere."""
    own, bundled = (
        spec_folder / Path(name).expanduser(),
        re.fullmatch(r"(\.\./)?datasets/(thesis-tables/.+)", name),
    )
    return bundled_folder("datasets") / bundled[2] if bundled and not own.exists() else own


def is_bundled(path: Path) -> bool:
    """Whether it is one of Wres's own datasets, all of which are model-labelled."""
    return path.resolve().is_relative_to(bundled_folder("datasets").resolve())


_KINDS = ("pages", "arff", "csv", "frozen")


class DataSource(SpecPart):
    pages: str | Annotated[list[str], Field(min_length=1)] | None = None
    """One or more folders of snapshots, or of MHTML files with label files. `bundled` is Wres's dataset."""
    arff: str | None = None
    """An ARFF file. Its last attribute is the class, unless `class` names another."""
    csv: str | None = None
    """A CSV or xlsx file with a header. It needs `class`."""
    class_name: str | None = Field(default=None, alias="class")
    """The column to predict."""

    @property
    def location(self) -> str:
        given = next(each for key in _KINDS if (each := getattr(self, key, None)) is not None)
        return ", ".join(listed(given))

    def page_folders(self, spec_folder: Path) -> list[Path]:
        return [] if self.pages is None else [pages_folder(each, spec_folder) for each in listed(self.pages)]

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        keys = [key for key in _KINDS if key in type(self).model_fields]
        if sum(getattr(self, key) is not None for key in keys) != 1:
            raise ValueError(f"give exactly one of {', '.join(map(repr, keys))}")
        if self.class_name is not None and self.arff is None and self.csv is None:
            raise ValueError("'class' names a column of 'csv' or 'arff'. Remove it")
        return self


class PageSets(SpecPart):
    count: Annotated[int, Field(ge=2, le=1000, strict=True)]
    types: Annotated[dict[str, Count], Field(min_length=1)]
    """How many pages of each type of ranking a set has."""
    seed: Seed = 1


class Dataset(DataSource):
    name: str | None = None
    """Distinguishes it from the others in `datasets`."""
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
    styled_only: bool = False
    """Leave out the pages that were saved without their style sheets."""
    page_sets: PageSets | None = None
    """Draw several random sets of pages and run the spec on each, to see how much the pages matter."""
    sample: Count | None = None
    """Use only so many rows of each draw, each class in its proportion."""
    columns: Names = Field(default_factory=list)
    """Use only these columns of a table. An identifier is used only if it is named here."""
    ignore: Names = Field(default_factory=list)
    """Leave these columns of a table out."""

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        for key in ("max_items_per_page", "all_tags", "all_elements", "pages_of", "styled_only", "page_sets"):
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
GridValues = Annotated[list[JsonValue], Field(min_length=1), BeforeValidator(listed, JsonValue)]


class ClassifierEntry(SpecPart):
    class_name: str = Field(alias="class")
    """A Weka classifier by its short or full name, or a scikit-learn estimator by its import path."""
    name: str | None = None
    options: str = ""
    """For Weka: as on its command line."""
    params: dict[str, JsonValue] = {}
    """For scikit-learn: the estimator's parameters."""
    grid: dict[str, GridValues] = {}
    """The values to try for each option or parameter, as in {"-C": [0.1, 0.25]}. The best setting is
    chosen inside each training fold. For Weka, true and false set and omit a flag."""
    max_folds: Count | None = None
    """Run only the first folds of each cross-validation, for a costly classifier."""
    label_overlapping: Share | None = None
    """In training, label each element whose box has this intersection over union with a labelled one."""
    check_hierarchy: Literal["parts", "all"] | None = None
    """Drop a predicted label that lies in no element with the label above it: only for the parts of an
    item, or for all labels."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, entry: Any) -> Any:
        if isinstance(entry, str):
            name, _, options = entry.strip().partition(" ")
            return {"class": name if is_import_path(name) else find_class(name), "options": options.strip()}
        if isinstance(entry, dict) and "name" in entry and "class" not in entry:
            return {key: value for key, value in entry.items() if key != "name"} | {"class": entry["name"]}
        return entry

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if is_import_path(self.class_name):
            estimator_class(self.class_name)
            if self.options:
                raise ValueError("'options' are for Weka. Give a scikit-learn estimator 'params'")
            fixed, where = list(self.params), "params"
        else:
            if self.params:
                raise ValueError("'params' are for scikit-learn. Give a Weka classifier 'options'")
            self._check_weka_grid()
            fixed, where = self.options.partition("-- ")[0].split(), "options"
        if twice := [key for key in self.grid if key in fixed]:
            raise ValueError(f"{twice[0]} is in both {where!r} and 'grid'. Keep one")
        if (settings := math.prod(map(len, self.grid.values()))) > MOST_SETTINGS:
            raise ValueError(
                f"'grid' has {settings:,} settings, and the limit is {MOST_SETTINGS:,}. Try fewer values"
            )
        return self

    def _check_weka_grid(self) -> None:
        for option, values in self.grid.items():
            if not re.fullmatch(r"-[A-Za-z][\w-]*", option):
                raise ValueError(
                    f"the key {option!r} of 'grid' is not an option. Write it as Weka does, such as '-C'"
                )
            if not all(isinstance(value, int | float | str) for value in values):
                raise ValueError(f"the values of {option} in 'grid' must be numbers, texts, true or false")

    @property
    def classifier(self) -> Classifier:
        """Without the grid's options, which are chosen in each fold."""
        found = self._with({})
        return replace(found, name=self.name or found.name + " (tuned)" * bool(self.grid))

    @property
    def settings(self) -> list[Classifier]:
        """One classifier for each point of the grid. Empty without a grid."""
        points = product(*self.grid.values()) if self.grid else ()
        return list(dict.fromkeys(self._with(dict(zip(self.grid, each, strict=True))) for each in points))

    def _with(self, setting: dict[str, Any]) -> Classifier:
        if is_import_path(self.class_name):
            params = self.params | setting
            shown = (f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in params.items())
            name = " ".join([self.class_name.rpartition(".")[2], *shown])
            return Classifier(name, self.class_name, json.dumps(params, sort_keys=True) if params else "")
        # What follows `--` belongs to the nested classifier.
        own, dashes, inner = self.options.partition("-- ")
        options = [own.strip(), *map(_option, setting, setting.values()), dashes + inner]
        return find_classifier(" ".join(filter(None, [find_class(self.class_name), *options])))


def _option(option: str, value: object) -> str:
    if isinstance(value, bool):
        return option if value else ""
    return f"{option} {json.dumps(value, ensure_ascii=False) if ' ' in str(value) else value}"


class Balance(SpecPart):
    draws: Count = 1
    """How many tables are drawn, each with other `none` rows."""
    seed: Seed = 1
    training_only: bool | None = None
    """Balance only the training rows, and test on all rows. True by default, except with `compareWith`."""


class Validation(SpecPart):
    kind: Literal["stratified", "by-site", "test-set", "saved"] | None = None
    """By default `by-site` for pages, and `stratified` for other tables and for the reproduction."""
    folds: FoldCount = 10
    seed: Seed = 1
    repeats: Annotated[int, Field(ge=1, le=1000, strict=True)] = 1
    """Cut the folds so many times, with the seeds that follow `seed`, as Weka's Experimenter does."""
    test: DataSource | None = None
    """The separate test set of the kind `test-set`."""
    file: str | None = None
    """For the kind `saved`: a file that `wres-exp folds` wrote."""
    name: str | None = None
    """Distinguishes two validations of the same kind."""

    @property
    def label(self) -> str:
        return self.name or self.kind or "default"

    @model_validator(mode="before")
    @classmethod
    def _kind_from_keys(cls, given: Any) -> Any:
        for kind, key in (("test-set", "test"), ("saved", "file")):
            if isinstance(given, dict) and given.get(key) and not given.get("kind"):
                return given | {"kind": kind}
        return given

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
    """Such as `thesis`, `thesis+mine` or `thesis-spatial`. The default is `thesis`, alone and with each
    of `features`. For a table: `all`, `all-age`, `age+income`."""
    baseline: str | None = None
    """The feature set or the classifier that the others are compared with. By default the first set."""
    metric: Annotated[list[MetricName], BeforeValidator(_metric_names, list[MetricName] | MetricName)] = []
    """The metrics to test. The first is the headline's. Precision is always tested."""
    balance: Balance | None = None
    validation: Annotated[
        list[Validation], Field(min_length=1), BeforeValidator(listed, list[Validation] | Validation)
    ] = [Validation()]
    ablation: bool = False
    """Also run each feature set without each of its families."""
    importance: bool = False
    """Measure each feature's permutation importance, on the first draw."""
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

    def with_default_balance(self, training_only: bool) -> Self:
        """Fills in `trainingOnly` where the spec leaves it open."""
        if not self.balance or self.balance.training_only is not None:
            return self
        balance = self.balance.model_copy(update={"training_only": training_only})
        return self.model_copy(update={"balance": balance})

    def with_default_validation(self, sites: int, is_reproduction: bool) -> Self:
        """Fills in each `kind` that the spec leaves open. `sites` is 0 for a table that names none."""

        def filled(validation: Validation) -> Validation:
            kind = validation.kind or ("by-site" if sites and not is_reproduction else "stratified")
            has_few_sites = kind == "by-site" and "folds" not in validation.model_fields_set
            folds = max(2, min(sites, validation.folds)) if has_few_sites else validation.folds
            return validation.model_copy(update={"kind": kind, "folds": folds})

        validations = list(map(filled, self.validation))
        if len({each.label for each in validations}) < len(validations):
            raise UsageError("two validations are of the same kind. Remove one, or give it a 'name'.")
        return self.model_copy(update={"validation": validations})

    @property
    def resolved_classifiers(self) -> list[Classifier]:
        return [entry.classifier for entry in self.classifiers]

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
        if len(self.datasets) > 1 and any(each.page_sets for each in self.datasets):
            raise ValueError("'pageSets' is for one 'dataset'. Write a spec for each")
        if (len(self.datasets) > 1 or self.dataset.page_sets) and (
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
        if self.per_page and "decoder" in self.per_page.methods:
            for each in self.classifiers:
                if each.grid or each.label_overlapping or each.check_hierarchy or not each.classifier.is_weka:
                    raise ValueError(
                        f"the decoder of 'perPage' cannot use {each.classifier.name}: it takes plain Weka "
                        "classifiers. Remove it, or set the 'methods' of 'perPage' to per-element"
                    )
        _check_distinct("datasets", [each.name for each in self.datasets])
        _check_distinct("classifiers", [each.name for each in self.resolved_classifiers])
        _check_distinct("validations", [each.label for each in self.validation])
        if len(set(self.feature_sets)) < len(self.feature_sets):
            raise ValueError("a feature set is listed twice. Remove one")
        if self.balance and any(each.frozen for each in self.datasets or [self.dataset]):
            raise ValueError("frozen tables are balanced already. Remove 'balance'")
        return self


def _check_distinct(what: str, names: Sequence[str | None]) -> None:
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"two {what} are named {twice[0]!r}. Remove one, or give it another 'name'")
