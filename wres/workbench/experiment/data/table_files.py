"""A dataset that is already a table: reading it, and choosing among its columns."""

import os
import re
from collections.abc import Iterable
from contextlib import closing
from dataclasses import astuple
from functools import partial
from pathlib import Path

import numpy as np

from wres.core.cache import CacheEntry, code_digest
from wres.core.errors import SetupError, UsageError, suggestion
from wres.core.executor_process import Job, WorkerProcess
from wres.features.registry import Column, Feature, FeatureSet
from wres.learning.dataset.reading import FileColumns, conformed, read_csv
from wres.learning.dataset.table import Attribute, Table
from wres.learning.weka.arff import listed, parse_arff, read_arff
from wres.learning.weka.jars import java_digest
from wres.learning.weka.jvm import WekaError
from wres.page.page import Page
from wres.workbench.experiment.spec import Dataset, DataSource

# The reader lives for a second, too short for Java's optimising compiler to pay.
_BRIEF_JAVA = f"-XX:TieredStopAtLevel=1 -XX:-UsePerfData {os.environ.get('JAVA_TOOL_OPTIONS', '')}"


def cached_arffs(
    paths: Iterable[Path], class_name: str | None = None, *, is_test: bool = False
) -> list[Table]:
    # In a process of its own: a JVM in this one would take Ctrl-C for itself.
    with closing(WorkerProcess({"JAVA_TOOL_OPTIONS": _BRIEF_JAVA})) as reader:
        return [read_arff(path, class_name, partial(_parsed, reader), is_test=is_test) for path in paths]


def _parsed(reader: WorkerProcess, text: str) -> FileColumns:
    entry = CacheEntry("tables", code_digest("learning/dataset", "learning/weka"), java_digest(), text)
    if stored := entry.read():
        header, (values, weights) = stored
        attributes = tuple(
            Attribute(name, listed(nominal), declaration, listed(texts))
            for name, nominal, declaration, texts in header
        )
        return FileColumns(attributes, values, weights)
    outcome = reader.run(Job(partial(parse_arff, text)))
    if outcome.error:
        raise (SetupError if outcome.error_kind == SetupError.kind else WekaError)(outcome.error)
    columns: FileColumns = outcome.value
    entry.write([astuple(each) for each in columns.attributes], columns.values, columns.weights)
    return columns


# The name of the feature set that has every column of a table.
ALL_COLUMNS = "all"
# `id`, `Customer ID`, `patient_id` and `rowId`, but not `acid` or `humid`.
_IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|guid)($|[\W_]))|[a-z]I[dD]$")
_MIN_IDENTIFIER_VALUES = 10


def read_table_file(source: DataSource, dataset: Dataset, folder: Path, like: Table | None = None) -> Table:
    """`source` is the dataset itself, or a test set that is to be `like` the dataset's table."""
    path, class_name = folder / Path(source.location).expanduser(), source.class_name or dataset.class_name
    if source.csv is None:
        [table] = cached_arffs([path], class_name, is_test=like is not None)
        table = conformed(table, like, path) if like else with_chosen_columns(table, dataset)
    else:
        table = read_csv(path, str(class_name), partial(_chosen, dataset), like)
    if not len(table) or not table.attributes:
        raise UsageError(f"{path}: it needs a row with a class, and a column beside the class. Add them.")
    return table


def identifiers(table: Table) -> list[str]:
    """The columns that number or name the rows. In a sorted file they give the class away."""
    # The features of pages have none.
    attributes = () if table.origin else table.attributes
    return [each.name for at, each in enumerate(attributes) if _is_identifier(each, table.values[:, at])]


def _is_identifier(attribute: Attribute, column: np.ndarray) -> bool:
    values = column[~np.isnan(column)]
    distinct = len(np.unique(values))
    if distinct < _MIN_IDENTIFIER_VALUES or (values % 1).any():
        return False
    if _IDENTIFIER_NAME.search(attribute.name) and distinct >= min(
        len(values) / 2, 2 * _MIN_IDENTIFIER_VALUES
    ):
        return True
    if attribute.texts is not None or distinct < len(values):
        return False
    # Whole numbers that are all different: a counter if they are sorted, or leave almost no gap.
    is_sorted = len(np.unique(np.sign(np.diff(values)))) == 1
    return attribute.values is not None or is_sorted or np.ptp(values) < 1.1 * distinct


def with_chosen_columns(table: Table, dataset: Dataset) -> Table:
    if not dataset.columns and not dataset.ignore:
        return table
    return table.select(_chosen(dataset, [each.name for each in table.attributes]))


def _chosen(dataset: Dataset, names: list[str]) -> list[str]:
    for key, given in (("columns", dataset.columns), ("ignore", dataset.ignore)):
        if unknown := [name for name in given if name not in (*names, dataset.class_name)]:
            cure = suggestion(unknown[0], names)
            raise UsageError(f"{key!r}: {dataset.location} has no column {unknown[0]!r}. {cure}")
    return [name for name in names if name in (dataset.columns or names) and name not in dataset.ignore]


def column_sets(table: Table) -> dict[str, FeatureSet]:
    """Each column as a set and a family of its own, so that `all-age` and `age+income` are feature sets."""
    features = tuple(Feature(each.name, each.name, _from_a_file, each.values) for each in table.attributes)
    return {each.name: FeatureSet(each.name, (each,)) for each in features} | {
        ALL_COLUMNS: FeatureSet(ALL_COLUMNS, features)
    }


def _from_a_file(page: Page) -> Column:
    raise UsageError("it is a column of a table, and cannot be computed from a page. Test on a table")


def columns_of(table: Table, features: FeatureSet | None, source: str) -> Table:
    if features is None:
        return table
    present = {attribute.name for attribute in table.attributes}
    if missing := [name for name in features.names if name not in present]:
        raise UsageError(
            f"{source} has no attribute {missing[0]!r} of the feature set {features.name}, and features are "
            "computed from pages. Give the dataset as 'pages', or remove 'features' and 'featureSets'."
        )
    return table.select(features.names)
