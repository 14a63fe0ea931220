"""A table as Weka's `Instances`, in two calls across the bridge whatever its size."""

from typing import Any

import numpy as np
from jpype import JArray, JClass, JDouble, JString

from wres.learning.dataset.files.cells import class_name
from wres.learning.dataset.table import Attribute, Table
from wres.learning.weka.jvm import start_jvm, weka_errors


def to_instances(table: Table) -> Any:
    """The class is the last attribute."""
    start_jvm()
    attributes = (*table.attributes, Attribute(class_name(table), table.classes))
    cells = np.column_stack([table.values, table.labels]).astype(np.float64).ravel()
    weights = np.ones(len(table)) if table.weights is None else np.ascontiguousarray(table.weights)
    tables = JClass("wres.Tables")
    with weka_errors():
        header = tables.header(
            JArray(JString)([each.name for each in attributes]),
            JArray(JString, 2)([each.values for each in attributes]),
            JArray(JString)([each.declaration for each in attributes]),
            JArray(JString, 2)([each.texts for each in attributes]),
        )
        return tables.filled(header, JArray(JDouble)(cells), JArray(JDouble)(weights))
