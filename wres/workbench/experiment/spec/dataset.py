"""A spec's way to name its data."""

from typing import Self

from pydantic import Field, model_validator
from pydantic.alias_generators import to_camel

from wres.workbench.experiment.spec.base import Count, Names, SpecPart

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
