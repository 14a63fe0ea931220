"""What the data is: the counts of Eckerstorfer's Tables 4.1 to 4.3, and a list of pages like his A.1."""

from collections.abc import Mapping

from wres.workbench.experiment.report.document import (
    BESIDE,
    Block,
    Cell,
    Folded,
    ReportTable,
    beside,
    count,
    stacked,
)
from wres.workbench.experiment.results.classification import DatasetSummary, Results
from wres.workbench.experiment.stats.published import Publication, PublishedTable

_COUNTS = {
    "4.1": ("Pages by type of ranking.", "Ranking type", "pages_by_type"),
    "4.2": ("Rows by label.", "Label", "label_counts"),
    "4.3": ("Rows by label, after balancing.", "Label", "balanced_label_counts"),
}


def dataset_blocks(results: Results, thesis: Publication | None) -> list[Block]:
    blocks: list[Block] = []
    for number, (*_, field) in _COUNTS.items():
        published = thesis.tables[number] if thesis else None
        parts = [
            (_named(each), _counts(number, getattr(each, field), published))
            for each in results.summaries
            if getattr(each, field)
        ]
        blocks += [stacked(f"table-{number.replace('.', '-')}", parts)] if parts else []
    if results.pages:
        rows = [[page.title, page.url, page.ranking_type or ""] for page in results.pages]
        listed = ReportTable(
            "The pages of the dataset.", ["Title", "URL", "Ranking type"], rows, "table-a-1", "Like Table A.1"
        )
        blocks.append(Folded(f"The {len(rows)} pages", [listed]))
    return blocks


def _named(summary: DatasetSummary) -> dict[str, str]:
    return {"Dataset": summary.name} if summary.name else {}


def _counts(number: str, counts: Mapping[str, int], published: PublishedTable | None) -> ReportTable:
    (caption, heading, _), total = _COUNTS[number], sum(counts.values())
    rows: list[list[Cell]]
    if published is None:
        rows = [[key, count(value)] for key, value in [*counts.items(), ("All", total)]]
        return ReportTable(caption, [heading, "Count"], rows)
    theirs = {key: values[0] for key, values in published.rows.items()}
    rows = [[key, *beside(theirs.get(key), count(counts.get(key, 0)), 0)] for key in {**theirs, **counts}]
    rows.append(["All", *beside(sum(theirs.values()), count(total), 0)])
    return ReportTable(caption, [heading, *BESIDE], rows, None, f"Table {number}", published.notes)
