"""The spec of a classification experiment. experiments/spec.schema.json is made from these models."""

# Pydantic copies a default list, but ruff cannot see that these are its models.
# ruff: noqa: RUF012

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from wres.experiment.spec_file import BaseSpec, SpecPart, suggestion
from wres.weka.classifiers import Classifier, find_class, find_classifier

Count = Annotated[int, Field(ge=1, strict=True)]
# Weka's seeds are Java ints.
Seed = Annotated[int, Field(ge=-(2**31), lt=2**31, strict=True)]
Share = Annotated[float, Field(gt=0, le=1)]


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


class Source(SpecPart):
    pages: str | None = None
    """A folder of snapshots, or of MHTML files with label files. `bundled` is the dataset of Wres."""
    arff: str | None = None
    """An ARFF file whose last attribute is the class."""

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        keys = [key for key in ("pages", "arff", "frozen") if key in type(self).model_fields]
        if sum(getattr(self, key) is not None for key in keys) != 1:
            raise ValueError(f"give exactly one of {', '.join(map(repr, keys))}")
        return self


class Dataset(Source):
    frozen: str | None = None
    """A folder that `wres-exp freeze` wrote: one table a draw, balanced already."""
    max_items_per_page: Count | None = None
    """Leaves the later items of a page out of the table."""
    sample: Count | None = None
    """Use only so many rows of each draw, each class in its proportion."""

    @model_validator(mode="after")
    def _items_need_pages(self) -> Self:
        if self.max_items_per_page and self.pages is None:
            raise ValueError("'maxItemsPerPage' needs 'pages': a table does not know its items")
        return self


class Balance(SpecPart):
    draws: Count = 1
    """How many tables are drawn, each with other `none` rows."""
    seed: Seed = 1
    training_only: bool = False
    """Test on every row, in the real proportions."""


class Validation(SpecPart):
    kind: Literal["stratified", "by-site", "test-set", "saved"] = "stratified"
    folds: Annotated[int, Field(ge=2, strict=True)] = 10
    seed: Seed = 1
    test: Source | None = None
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
        return self


class ClassifierEntry(SpecPart):
    class_name: str = Field(alias="class")
    """Any of Weka's classifiers, by its short or its full name."""
    name: str | None = None
    options: str = ""
    """As on Weka's command line."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, entry: Any) -> Any:
        if isinstance(entry, str):
            found = find_classifier(entry)
            return {"class": found.class_name, "options": found.options}
        if isinstance(entry, dict) and entry.keys() <= {"name", "options"} and "name" in entry:
            return {"class": entry["name"], "options": entry.get("options", "")}
        return entry

    def resolved(self) -> Classifier:
        found = find_classifier(f"{find_class(self.class_name)} {self.options}")
        return Classifier(self.name or found.name, found.class_name, found.options)


class PerPage(SpecPart):
    folds: Annotated[int, Field(ge=2, strict=True)] = 5
    seed: Seed = 1
    methods: list[Literal["per-element", "decoder"]] = Field(default=["per-element", "decoder"], min_length=1)


class Spec(BaseSpec):
    """An experiment for `wres-exp run`. Paths are relative to the spec."""

    dataset: Dataset
    classifiers: Annotated[
        list[ClassifierEntry],
        Field(min_length=1),
        BeforeValidator(_listed, list[str | ClassifierEntry] | str),
    ]
    features: Annotated[list[str], BeforeValidator(_listed, list[str] | str)] = []
    """Python files or entry points that declare features. Each is a feature set, named after it."""
    feature_sets: Annotated[list[str], BeforeValidator(_listed, list[str] | str)] = []
    """`thesis`, `thesis+mine`, `thesis-spatial`. By default `thesis`, alone and with each of `features`."""
    baseline: str | None = None
    """The feature set that the others are compared with. The default is the first."""
    balance: Balance | None = None
    validation: Annotated[
        list[Validation], Field(min_length=1), BeforeValidator(_listed, list[Validation] | Validation)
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
    time_limit: Annotated[float, Field(gt=0, le=1e6)] | None = None
    """Seconds for one fold."""
    max_heap: Annotated[str, Field(pattern=r"^[1-9][0-9]*[mMgG]$")] | None = None
    """Java's heap for each job, as in `512m` or `4g`. The default is a quarter of the memory."""
    compare_with: str | None = None
    """Published figures to show beside the measured ones."""

    @field_validator("compare_with")
    @classmethod
    def _is_published(cls, name: str | None) -> str | None:
        from wres.experiment.published import published_names

        if name is not None and name not in published_names():
            raise ValueError(f"no such published figures. {suggestion(name, published_names())}")
        return name

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        _check_distinct("classifiers", [entry.resolved().name for entry in self.classifiers])
        _check_distinct("validations", [each.label for each in self.validation])
        if len(set(self.feature_sets)) < len(self.feature_sets):
            raise ValueError("a feature set stands twice. Remove one")
        if self.dataset.frozen and self.balance:
            raise ValueError("frozen tables are balanced already. Remove 'balance'")
        return self


def _check_distinct(what: str, names: list[str]) -> None:
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"two {what} are named {twice[0]!r}. Remove one, or give it another 'name'")
