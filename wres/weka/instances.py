"""A table as Weka's `Instances`, in two calls across the bridge whatever its size."""

from collections.abc import Sequence
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from wres.dataset.table import Attribute, Table
from wres.weka.jvm import start_jvm, weka_errors


def to_instances(table: Table) -> Any:
    return instances_of(table.attributes, table.classes, table.values, table.labels)


def instances_of(
    attributes: Sequence[Attribute],
    classes: Sequence[str],
    values: NDArray[np.float64],
    labels: NDArray[np.int64] | None = None,
) -> Any:
    """The class is the last attribute; without `labels` it is missing in every row."""
    start_jvm()
    names = [attribute.name for attribute in attributes]
    class_name = "class"
    while class_name in names:
        class_name += "_"
    lists = [*(attribute.values for attribute in attributes), classes]
    strings = jpype.JArray(jpype.JString)
    cells = np.column_stack([values, np.full(len(values), np.nan) if labels is None else labels])
    tables = jpype.JClass("wres.Tables")
    with weka_errors():
        header = tables.header(
            strings([*names, class_name]),
            jpype.JArray(strings)([None if listed is None else strings(list(listed)) for listed in lists]),
        )
        return tables.filled(header, jpype.JArray(jpype.JDouble)(cells.astype(np.float64).ravel()))
