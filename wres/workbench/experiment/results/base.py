"""results.json: all that a run measured. Reports are made from this file alone."""

from abc import abstractmethod
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

FILE_NAME = "results.json"
Status = Literal["ok", "partial", "failed", "timeout"]


class Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, serialize_by_alias=True)


class BaseResults(Record):
    """The keys that the results of all tasks have."""

    format: Literal["wres-results"] = "wres-results"
    version: Literal[1] = 1
    task: str
    name: str
    compare_with: str | None = None
    spec: dict[str, Any] = Field(default_factory=dict)

    @property
    @abstractmethod
    def statuses(self) -> set[Status]:
        """Of the run's parts."""

    @abstractmethod
    def frames(self) -> dict[str, list[dict[str, Any]]]:
        """Flat tables, by name. The first is the usual one."""
