"""What `wres cluster` writes: a line of JSON for each page, rows of a table, and overlays."""

from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from wres.collection.output.writers import write_records
from wres.extraction.clustering.description import Json, describe
from wres.extraction.clustering.distances import Weights
from wres.extraction.clustering.methods import checked_method, cluster_page
from wres.extraction.results.overlay import check_overlay_name, cluster_marks, write_overlay
from wres.extraction.results.rows import Line, Rows
from wres.loading.sources.loader import Loaded

_SAMPLE_CHARACTERS = 70


def clusterer(
    method: str, weights: Weights | None, classes: int | None, overlay: Path | None, page_count: int
) -> Callable[[Loaded], Json]:
    """Checks the settings at once. The overlays of several pages are numbered."""
    checked_method(method, weights, classes)
    check_overlay_name(overlay)
    numbers = count(1)

    def clustered(loaded: Loaded) -> Json:
        number = next(numbers)
        page = loaded.required().page
        clustering = cluster_page(page, method, weights=weights, classes=classes)
        if overlay:
            path = overlay if page_count == number == 1 else overlay.with_stem(f"{overlay.stem}-{number}")
            marks, legend = cluster_marks(page, clustering.clusters)
            write_overlay(path, page, marks, loaded.rendered.screenshot if loaded.rendered else None, legend)
        return describe(page, clustering)

    return clustered


def write_clusters(lines: Iterable[Json], format: str, out: Path | None) -> None:
    """The terminal shows a row for each cluster, and a spreadsheet one for each element."""
    if format == "table":
        write_records(lines, format, out, ("source", "cluster", "size", "texts"), _summaries)
    else:
        write_records(lines, format, out, ("source", "cluster", "xpath", "text", "picture"), _elements)


def _summaries(line: Line) -> Rows:
    return ([line["source"], each["id"], each["size"], _sample(each)] for each in line["clusters"])


def _elements(line: Line) -> Rows:
    for each in line["clusters"]:
        for element in each["elements"]:
            yield [line["source"], each["id"], element["xpath"], element["text"], element.get("picture")]


def _sample(cluster: Json) -> str:
    texts = (element["text"] for element in cluster["elements"][:4])
    return " | ".join(filter(None, texts))[:_SAMPLE_CHARACTERS]
