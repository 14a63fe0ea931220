"""The results and the report of the task `clustering`, with Aljabary's Tables 12 to 14."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from wres.workbench.experiment.report.document import (
    ColumnGroup,
    Document,
    Folded,
    Plot,
    ReportCell,
    ReportTable,
    Section,
    number,
    ranged,
)
from wres.workbench.experiment.report.plots import curves
from wres.workbench.experiment.results import DAMAGED, PageTaskResults, Record, Status
from wres.workbench.experiment.stats.published import Publication, publication
from wres.workbench.experiment.stats.significance import site_interval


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


class ClusteringResults(PageTaskResults):
    task: Literal["clustering"] = "clustering"
    pages: list[ClusteredPage] = Field(min_length=1)
    distances: PageDistances | None = None

    @model_validator(mode="after")
    def _has_each_method_on_each_page(self) -> Self:
        if not self.methods or any(page.methods.keys() != set(self.methods) for page in self.pages):
            raise ValueError(f"every page must have the same 'methods'. {DAMAGED}")
        return self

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


_THESIS_PAGES = ("WP1", "WP2", "WP3")
# The rows of Table 14, and where ours are.
_ROWS = {
    "Clusters": "clusters",
    "XPaths": "xpaths",
    "Largest cluster": "largest",
    "Smallest cluster": "smallest",
    "Mean cluster size": "mean",
    "Median cluster size": "median",
    "Irrelevant XPaths": "irrelevant",
    "Relevant XPaths": "relevant",
    "Relevant types": "classes",
    "Percentage purity": "percentage_purity",
    "Purity (%)": "percent_purity_of_relevant",
}
_METHOD = (
    "Every method clusters the whole cleaned page and sees no label. Each labelled part or field is a class; "
    "all else is `other`, which counts against a cluster that holds labelled elements. Figures are means "
    "over pages, with 95% intervals from resampling sites."
)


def report_document(results: ClusteringResults) -> Document:
    thesis = publication(results.compare_with)
    best = max(results.methods, key=lambda method: results.mean(method, "f1"))
    outcomes = (
        f"{method} has purity {results.mean(method, 'purity'):.3f} "
        f"and pairwise F1 {results.mean(method, 'f1'):.3f}"
        for method in dict.fromkeys([best, "d2"])
        if method in results.methods
    )
    notes = [_METHOD, *([thesis.note] if thesis else [])]
    sections = [
        Section("Methods", [_methods(results)]),
        Section("Beside the thesis", _thesis_tables(results, thesis) if thesis else []),
        Section("Distances", _charts(results.distances) if results.distances else []),
        Section("Pages", [Folded(f"Each page by {best}, the worst first", [_pages(results, best)])]),
    ]
    headline = f"On {len(results.pages)} pages, {'; '.join(outcomes)}."
    return Document(results.name, [headline], notes, sections, basis=results.basis("whole pages"))


def _mean_of(values: list[float], sites: list[str]) -> ReportCell:
    return ranged(fmean(values), *site_interval(values, sites, fmean))


def _methods(results: ClusteringResults) -> ReportTable:
    sites = [page.site for page in results.pages]
    rows: list[list[ReportCell]] = [
        [
            method,
            *(_mean_of(results.values(method, each), sites) for each in ("purity", "f1")),
            *(number(results.mean(method, each), 3) for each in ("precision", "recall")),
            *(number(results.mean(method, each), 1) for each in ("percentage_purity", "clusters")),
        ]
        for method in results.methods
    ]
    header = ["Method", "Purity", "Pairwise F1", "Precision", "Recall", "Percentage purity", "Clusters"]
    return ReportTable("The methods, as measured.", header, rows, "methods")


def _charts(charted: PageDistances) -> list[Plot]:
    lines = {name.upper(): list(enumerate(values, 1)) for name, values in charted.values.items()}
    return [
        Plot(
            f"figure-{figure}",
            f"Like Figure {figure}: the XPath distances of the elements of {charted.page}, as {kind}.",
            curves(lines, "element, in document order", "distance", style),
        )
        for figure, kind, style in ((29, "lines", "-"), (30, "points", "o"))
        if all(lines.values())
    ]


def _pages(results: ClusteringResults, method: str) -> ReportTable:
    rows: list[list[ReportCell]] = [
        [page.name, *(number(getattr(page.methods[method], each), 3) for each in ("purity", "f1"))]
        for page in sorted(results.pages, key=lambda page: page.methods[method].f1)
    ]
    return ReportTable(f"Pages by {method}", ["Page", "Purity", "Pairwise F1"], rows, "pages")


def _thesis_tables(results: ClusteringResults, thesis: Publication) -> list[ReportTable]:
    def grid(table: str, caption: str, measured: dict[str, list[float]], columns: list[str]) -> ReportTable:
        published = thesis.tables[table]
        rows: list[list[ReportCell]] = [
            [
                name,
                *(_figure(published.figure(name, page)) for page in _THESIS_PAGES),
                *(number(value, 2) for value in values),
            ]
            for name, values in measured.items()
        ]
        header: list[str | ColumnGroup] = [
            "",
            ColumnGroup("Published", _THESIS_PAGES),
            ColumnGroup("Measured, mean of our pages", columns),
        ]
        return ReportTable(caption, header, rows, f"table-{table}", f"Table {table}", published.notes)

    pages = results.pages
    removal = {
        "Before": [fmean(page.before for page in pages)],
        "After": [fmean(page.after for page in pages)],
        "Reduction (%)": [fmean(100 - 100 * page.after / max(page.before, 1) for page in pages)],
    }
    counts = {method.upper(): [results.mean(method, "clusters")] for method in results.methods}
    shown: list[str] = [
        method for method in ("d2", "default") if method in results.methods
    ] or results.methods[:1]
    figures = {name: [results.mean(method, figure) for method in shown] for name, figure in _ROWS.items()}
    return [
        grid("12", "XPaths before and after container removal.", removal, ["XPaths"]),
        grid("13", "Clusters by method.", counts, ["Clusters"]),
        grid("14", "The clusters in detail.", figures, shown),
    ]


def _figure(value: float | None) -> ReportCell:
    return number(value, 0 if value is None or value.is_integer() else 2)
