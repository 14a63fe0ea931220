"""The task `clustering`: each method clusters whole pages, and is scored against their labels."""

from dataclasses import asdict

from pydantic import Field, field_validator

from wres.core.errors import UsageError, suggestion
from wres.extraction.clustering.distances import distances
from wres.extraction.clustering.measures import element_classes, measure
from wres.extraction.clustering.methods import (
    DEFAULT,
    checked_method,
    cleaned_elements,
    cluster_page,
    filtered_elements,
)
from wres.page.labels import LabelledRanking
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.output import ResultsFolder
from wres.workbench.experiment.report.clustering import (
    ClusteredPage,
    ClusteringResults,
    MethodOnPage,
    PageDistances,
    report_document,
)
from wres.workbench.experiment.run.runner import RunContext
from wres.workbench.experiment.spec import BaseSpec, LabelledPages, is_bundled
from wres.workbench.experiment.tasks.registry import Task

# Figures 29 and 30 chart these distances for a page of so many XPaths.
_CHARTED, _CHARTED_XPATHS = ("d1", "d2", "d3", "d4", "d5"), 148


class ClusteringSpec(BaseSpec):
    dataset: LabelledPages
    methods: list[str] = Field(default=[DEFAULT, "d2"], min_length=1)
    """As for `wres cluster --method`."""
    chart_page: str | None = None
    """The page whose distances are charted. By default the one most like the thesis's in size."""

    @field_validator("methods")
    @classmethod
    def _are_known(cls, methods: list[str]) -> list[str]:
        return list(dict.fromkeys(map(checked_method, methods)))


def run(spec: ClusteringSpec, context: RunContext, out: ResultsFolder) -> ClusteringResults:
    snapshots = context.snapshots(spec.dataset)
    by_name = {each.name: each.page for each in snapshots}
    if spec.chart_page and spec.chart_page not in by_name:
        cure = suggestion(spec.chart_page, by_name)
        raise UsageError(f"'chartPage': no page is named {spec.chart_page!r}. {cure}")
    with context.console.status("Clustering"):
        pages = [
            _clustered(each, each.labels.ranking, spec.methods) for each in snapshots if each.labels.ranking
        ]
    if not pages:
        raise UsageError("none of the pages has a labelled ranking. Label some with `wres annotate`.")
    charted = spec.chart_page or min(pages, key=lambda page: abs(page.after - _CHARTED_XPATHS)).name
    elements = cleaned_elements(by_name[charted])
    values = {name: distances(by_name[charted], elements, name).tolist() for name in _CHARTED}
    return ClusteringResults(
        name=spec.name,
        compare_with=spec.compare_with,
        spec=spec.written(),
        model_labelled=is_bundled(context.pages_folder(spec.dataset)),
        pages=pages,
        distances=PageDistances(page=charted, values=values),
    )


def _clustered(snapshot: Snapshot, ranking: LabelledRanking, methods: list[str]) -> ClusteredPage:
    page, measured = snapshot.page, {}
    classes = element_classes(page, ranking)
    for method in methods:
        clusters = cluster_page(page, method).clusters
        measured[method] = MethodOnPage.of(
            [len(each) for each in clusters], **asdict(measure(clusters, classes))
        )
    before, after = len(filtered_elements(page)), len(cleaned_elements(page))
    return ClusteredPage(name=snapshot.name, site=snapshot.site, before=before, after=after, methods=measured)


TASK = Task(ClusteringSpec, ClusteringResults, run, report_document)
