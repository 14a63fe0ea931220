"""The results of the task `clustering`."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import Any, Literal, Self

from wres.workbench.experiment.results.base import BaseResults, Record, Status


class MethodOnPage(Record):
    clusters: int
    xpaths: int
    largest: int
    smallest: int
    median: float
    # From here on, as in wres.extraction.clustering.measures.
    judged: int
    relevant: int
    classes: int
    purity: float
    purity_of_relevant: float
    percentage_purity: float
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, sizes: Sequence[int], **measures: float) -> Self:
        some = sizes or [0]
        shape = {"largest": max(some), "smallest": min(some), "median": median(some)}
        return cls.model_validate({"clusters": len(sizes), "xpaths": sum(sizes), **shape, **measures})

    @property
    def mean(self) -> float:
        return self.xpaths / max(self.clusters, 1)

    @property
    def irrelevant(self) -> int:
        return self.judged - self.relevant

    @property
    def percent_purity_of_relevant(self) -> float:
        return 100 * self.purity_of_relevant


class ClusteredPage(Record):
    name: str
    site: str
    # XPaths before and after container removal.
    before: int
    after: int
    methods: dict[str, MethodOnPage]


class PageDistances(Record):
    page: str
    # For D1 to D5, the distance of each cleaned element, in document order.
    values: dict[str, list[float]]


class ClusteringResults(BaseResults):
    task: Literal["clustering"] = "clustering"
    pages: list[ClusteredPage]
    distances: PageDistances | None = None

    def frames(self) -> dict[str, list[dict[str, Any]]]:
        rows = [
            page.model_dump(exclude={"methods"}) | {"method": method} | measured.model_dump()
            for page in self.pages
            for method, measured in page.methods.items()
        ]
        return {"figures": rows}

    @property
    def statuses(self) -> set[Status]:
        return {"ok"}

    @property
    def methods(self) -> list[str]:
        return list(self.pages[0].methods)

    def values(self, method: str, figure: str) -> list[float]:
        return [getattr(page.methods[method], figure) for page in self.pages]

    def mean(self, method: str, figure: str) -> float:
        return fmean(self.values(method, figure))
