"""Published figures, from published.toml. They are shown beside measured ones, never in their place."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import BaseModel


class PublishedTable(BaseModel):
    columns: list[str]
    rows: dict[str, list[float]]
    # What a reader must know before comparing.
    note: str = ""

    @property
    def notes(self) -> list[str]:
        return [self.note] if self.note else []

    def figure(self, row: str, column: str) -> float | None:
        return self.rows[row][self.columns.index(column)] if row in self.rows else None


class Publication(BaseModel):
    citation: str
    caveat: str
    tasks: list[str]
    # By their numbers in the publication.
    tables: dict[str, PublishedTable]

    @property
    def note(self) -> str:
        return f"Published figures are from {self.citation}. {self.caveat}"


@cache
def _publications() -> dict[str, Publication]:
    document = tomllib.loads(
        files("wres.workbench.experiment.stats").joinpath("published.toml").read_text(encoding="utf-8")
    )
    return {name: Publication.model_validate(entry) for name, entry in document["sources"].items()}


def published_names(task: str) -> list[str]:
    return [name for name, each in _publications().items() if task in each.tasks]


def publication(name: str | None) -> Publication | None:
    return _publications().get(name or "")
