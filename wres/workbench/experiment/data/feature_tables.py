"""The rows of a dataset as one feature set sees them."""

from dataclasses import dataclass, field, replace

from wres.features.registry import FeatureSet
from wres.learning.dataset.folds import Rows
from wres.learning.dataset.table import Table
from wres.page.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class RowSource:
    """What leads from a drawn table back to the data."""

    # For each draw, the number that each of its rows has in the whole table.
    rows: list[Rows]
    # Empty for a dataset of tables.
    snapshots: list[Snapshot]

    def drawn(self, whole: Table) -> list[Table]:
        """Draws that have the same rows are one table."""
        tables = {id(rows): whole if len(rows) == len(whole) else whole.take(rows) for rows in self.rows}
        return [tables[id(rows)] for rows in self.rows]


@dataclass(frozen=True, eq=False)
class FeatureTables:
    name: str
    # One table a draw.
    draws: list[Table]
    source: RowSource
    # None for a table that is used as it is.
    features: FeatureSet | None = None
    # Its name, in a spec with `datasets`.
    dataset: str | None = None
    # By the name of the validation: its separate test set, one a draw.
    tests: dict[str, list[Table]] = field(default_factory=dict)
    test_sources: dict[str, RowSource] = field(default_factory=dict)
    ablation_of: str | None = None
    without_family: str | None = None

    def source_of(self, validation: str) -> RowSource:
        """Of the rows that it tests."""
        return self.test_sources.get(validation, self.source)

    def without(self, family: str) -> "FeatureTables":
        assert self.features
        kept = self.features.without(family)
        return replace(
            self,
            name=kept.name,
            draws=_selected(self.draws, kept),
            features=kept,
            tests={name: _selected(tables, kept) for name, tables in self.tests.items()},
            ablation_of=self.name,
            without_family=family,
        )


def _selected(tables: list[Table], features: FeatureSet) -> list[Table]:
    selected = {table: table.select(features.names) for table in set(tables)}
    return [selected[table] for table in tables]
