"""The task `clustering`: each method clusters whole pages blind, and their labels judge it."""

from dataclasses import asdict
from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from wres.clustering.cleaning import cleaned_elements, filtered_elements
from wres.clustering.measures import element_classes, measure
from wres.clustering.methods import DEFAULT, checked_method, cluster_page
from wres.core.errors import UsageError
from wres.experiment.clustering_report import ClusteredPage, ClusteringResults, MethodOnPage, report_document
from wres.experiment.page_tasks import (
    PagesSpec,
    heading_of,
    labelled_snapshots,
    read_task_results,
    write_task_results,
)
from wres.experiment.report_files import write_document
from wres.experiment.tasks import RunContext
from wres.page.labels import LabelledRanking
from wres.page.snapshot import Snapshot


class Spec(PagesSpec):
    task: Literal["clustering"]
    methods: list[str] = Field(default=[DEFAULT, "d2"], min_length=1)
    """As for `wres cluster --method`."""

    @field_validator("methods")
    @classmethod
    def _are_known(cls, methods: list[str]) -> list[str]:
        return list(dict.fromkeys(map(checked_method, methods)))


def run(spec: Spec, context: RunContext) -> bool:
    snapshots = labelled_snapshots(spec, context)
    with context.console.status("Clustering"):
        pages = [
            _clustered(each, each.labels.ranking, spec.methods) for each in snapshots if each.labels.ranking
        ]
    if not pages:
        raise UsageError("none of the pages has a labelled ranking. Label some with `wres annotate`.")
    results = ClusteringResults(**heading_of(spec), pages=pages)
    write_task_results(results, context.out)
    document = report_document(results)
    write_document(document, context.out)
    context.console.print(document.headline, markup=False, soft_wrap=True)
    return True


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


def report(folder: Path) -> None:
    write_document(report_document(read_task_results(ClusteringResults, folder)), folder)
