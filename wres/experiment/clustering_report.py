"""The results of the task `clustering`, and their report with Aljabary's Tables 12 to 14."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import Literal, Self

from wres.experiment.page_tasks import TaskResults, with_interval
from wres.experiment.published import Publication, publication
from wres.experiment.report_document import Cell, Document, Folded, Grid, Group, Section, number
from wres.experiment.results import Record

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


class MethodOnPage(Record):
    clusters: int
    xpaths: int
    largest: int
    smallest: int
    median: float
    # From here on, as in wres.clustering.measures.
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


class ClusteringResults(TaskResults):
    task: Literal["clustering"] = "clustering"
    pages: list[ClusteredPage]

    @property
    def methods(self) -> list[str]:
        return list(self.pages[0].methods)

    def values(self, method: str, figure: str) -> list[float]:
        return [getattr(page.methods[method], figure) for page in self.pages]

    def mean(self, method: str, figure: str) -> float:
        return fmean(self.values(method, figure))


def report_document(results: ClusteringResults) -> Document:
    thesis = publication(results.compare_with) if results.compare_with else None
    best = max(results.methods, key=lambda method: results.mean(method, "f1"))
    outcomes = (
        f"{method} has purity {results.mean(method, 'purity'):.3f} "
        f"and pairwise F1 {results.mean(method, 'f1'):.3f}"
        for method in dict.fromkeys([best, "d2"])
        if method in results.methods
    )
    notes = [_METHOD, *([f"Published figures are from {thesis.citation}. {thesis.caveat}"] if thesis else [])]
    sections = [
        Section("Methods", [_methods(results)]),
        Section("Beside the thesis", _thesis_tables(results, thesis) if thesis else []),
        Section("Pages", [Folded(f"Each page by {best}, the worst first", [_pages(results, best)])]),
    ]
    return Document(results.name, f"On {len(results.pages)} pages, {'; '.join(outcomes)}.", notes, sections)


def _methods(results: ClusteringResults) -> Grid:
    sites = [page.site for page in results.pages]
    rows: list[list[Cell]] = [
        [
            method,
            *(with_interval(results.values(method, each), sites, fmean) for each in ("purity", "f1")),
            *(number(results.mean(method, each), 3) for each in ("precision", "recall")),
            *(number(results.mean(method, each), 1) for each in ("percentage_purity", "clusters")),
        ]
        for method in results.methods
    ]
    header = ["Method", "Purity", "Pairwise F1", "Precision", "Recall", "Percentage purity", "Clusters"]
    return Grid("Measured", header, rows, "methods")


def _pages(results: ClusteringResults, method: str) -> Grid:
    rows: list[list[Cell]] = [
        [page.name, *(number(getattr(page.methods[method], each), 3) for each in ("purity", "f1"))]
        for page in sorted(results.pages, key=lambda page: page.methods[method].f1)
    ]
    return Grid(f"Pages by {method}", ["Page", "Purity", "Pairwise F1"], rows, "pages")


def _thesis_tables(results: ClusteringResults, thesis: Publication) -> list[Grid | str]:
    def grid(table: str, caption: str, measured: dict[str, list[float]], columns: list[str]) -> Grid:
        published = thesis.tables[table]
        rows: list[list[Cell]] = [
            [
                name,
                *(_figure(published.figure(name, page)) for page in _THESIS_PAGES),
                *(number(value, 2) for value in values),
            ]
            for name, values in measured.items()
        ]
        header: list[str | Group] = [
            "",
            Group("Published", _THESIS_PAGES),
            Group("Measured, mean of our pages", columns),
        ]
        return Grid(f"Table {table}: {caption}", header, rows, f"table-{table}")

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
        grid("12", "XPaths before and after container removal", removal, ["XPaths"]),
        grid("13", "clusters by method", counts, ["Clusters"]),
        grid("14", "the clusters of D2", figures, shown),
        thesis.tables["14"].note,
    ]


def _figure(value: float | None) -> Cell:
    return number(value, 0 if value is None or value.is_integer() else 2)
