"""The results of the task `relevancy`, and the figures that follow from its pages."""

from typing import Any, Literal

from pydantic import Field

from wres.extraction.relevancy.filter import THRESHOLD
from wres.workbench.experiment.results.base import BaseResults, Record, Status
from wres.workbench.experiment.stats import significance


class JudgedPage(Record):
    name: str
    site: str
    language: str | None
    relevant: bool
    reason: str | None
    score: float
    given_reason: str | None

    @property
    def is_right(self) -> bool:
        return (self.score >= THRESHOLD) == self.relevant


class ModelResult(Record):
    name: str
    status: Literal["ok", "failed"] = "ok"
    reason: str | None = None
    pages: list[JudgedPage] = Field(default_factory=list)


class RelevancyResults(BaseResults):
    task: Literal["relevancy"] = "relevancy"
    languages: list[str]
    models: list[ModelResult]
    # The optional models that could not run, each with the reason.
    left_out: dict[str, str] = Field(default_factory=dict)

    def frames(self) -> dict[str, list[dict[str, Any]]]:
        return {
            "figures": [
                {"model": each.name} | page.model_dump() for each in self.models for page in each.pages
            ]
        }

    @property
    def statuses(self) -> set[Status]:
        return {model.status for model in self.models}


def _share(flags: list[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


def recall(pages: list[JudgedPage]) -> float | None:
    return _share([page.is_right for page in pages if page.relevant])


def rejected_recall(pages: list[JudgedPage]) -> float | None:
    return _share([page.is_right for page in pages if not page.relevant])


def reason_right(pages: list[JudgedPage]) -> float | None:
    """Among all junk with a labelled reason: junk that is let through has the wrong one."""
    named = any(page.given_reason for page in pages)
    return _share([page.given_reason == page.reason for page in pages if page.reason and named])


def f1(pages: list[JudgedPage]) -> float | None:
    found = sum(page.relevant and page.is_right for page in pages)
    wrong = sum(not page.is_right for page in pages)
    return 2 * found / (2 * found + wrong) if found or wrong else None


def auc(pages: list[JudgedPage]) -> float | None:
    return significance.auc(
        *([page.score for page in pages if page.relevant is side] for side in (True, False))
    )
