"""ARFF files as Weka parsed them, so that a repeated run need not start Java to read its tables."""

import os
from collections.abc import Iterable
from contextlib import closing
from dataclasses import astuple
from functools import partial
from pathlib import Path

from wres.core.cache import CacheEntry, code_digest
from wres.core.errors import SetupError
from wres.core.executor_process import Job, WorkerProcess
from wres.learning.dataset.files.columns import FileColumns
from wres.learning.dataset.table import Attribute, Table
from wres.learning.weka.arff import listed, parse_arff, read_arff
from wres.learning.weka.jars import java_digest
from wres.learning.weka.jvm import WekaError

# The reader lives for a second, too short for Java's optimising compiler to pay.
_BRIEF_JAVA = f"-XX:TieredStopAtLevel=1 -XX:-UsePerfData {os.environ.get('JAVA_TOOL_OPTIONS', '')}"


def cached_arffs(paths: Iterable[Path], class_name: str | None = None) -> list[Table]:
    # In a process of its own: a JVM in this one would take Ctrl-C for itself.
    with closing(WorkerProcess({"JAVA_TOOL_OPTIONS": _BRIEF_JAVA})) as reader:
        return [read_arff(path, class_name, partial(_parsed, reader)) for path in paths]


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
