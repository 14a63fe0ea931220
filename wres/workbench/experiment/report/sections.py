"""The report of a classification run, made from its results alone."""

from collections import Counter
from collections.abc import Mapping, Sequence

from wres.extraction.results.overlay import LABEL_COLOURS
from wres.page.labels import CLASSES
from wres.workbench.experiment.report import datasets, measured, pages, studies, thesis
from wres.workbench.experiment.report.document import (
    BESIDE,
    Block,
    Box,
    Document,
    Drawing,
    Folded,
    ReportCell,
    ReportTable,
    Section,
    beside,
    count,
    stacked,
)
from wres.workbench.experiment.report.headline import basis, findings
from wres.workbench.experiment.results import DatasetSummary, DrawnElement, ErrorPage, Results
from wres.workbench.experiment.stats.metrics import PRECISION
from wres.workbench.experiment.stats.published import Publication, PublishedTable, publication

_UNFINISHED = {"partial": "unfinished", "failed": "failed", "timeout": "out of time"}


def report_document(results: Results) -> Document:
    published = publication(results.compare_with)
    description = [results.description] if results.description else []
    notes, answer = _notes(results, published), findings(results)
    run = Section("The run", [*description, *measured.run_blocks(results)])
    if results.has_page_sets:
        sections = [
            Section("The choice of pages", datasets.page_set_blocks(results)),
            Section("Results", [Folded("Each set of pages", measured.results_blocks(results))]),
            run,
        ]
        table = datasets.page_set_table(results, PRECISION)
        return Document(results.name, answer, notes, sections, summary=table, basis=basis(results))
    sections = [
        Section("Ranks over the datasets", datasets.rank_blocks(results)),
        Section("Whole pages", pages.page_blocks(results, published)),
        Section("Against the baseline", studies.baseline_blocks(results)),
        Section("Ablation", studies.ablation_blocks(results)),
        Section("Beside the thesis", thesis.classifier_blocks(results, published) if published else []),
        Section("Results", measured.results_blocks(results)),
        Section("Is one classifier best?", studies.leader_blocks(results)),
        Section("Grids", studies.grid_blocks(results)),
        Section("Feature importance", studies.importance_blocks(results)),
        Section("Models by type", studies.type_blocks(results)),
        Section("Learning curves", studies.curve_blocks(results)),
        Section("Errors", error_blocks(results)),
        Section("Labels and confusion", measured.label_blocks(results)),
        Section("Fitted models", measured.model_blocks(results)),
        Section("Dataset", dataset_blocks(results, published)),
        run,
    ]
    summary = thesis.precision_table(results, published) if published else None
    return Document(
        results.name, answer, notes, sections, measured.label_data(results), summary, basis(results)
    )


def _notes(results: Results, published: Publication | None) -> list[str]:
    notes = []
    if troubled := Counter(_UNFINISHED[each.status] for each in results.results if each.status != "ok"):
        counts = ", ".join(f"{number} {state}" for state, number in troubled.items())
        notes.append(f"Of {len(results.results)} results: {counts}. Figures come from finished folds alone.")
    if published:
        notes.append(published.note)
    if results.dataset.pages and {each.kind for each in results.validations} == {"stratified"}:
        notes.append(
            "Shuffled folds put elements of one page on both sides, so these figures are higher than on "
            "unseen sites. To measure those, use the validation kind by-site."
        )
    return notes + results.notes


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
    rows: list[list[ReportCell]]
    if published is None:
        rows = [[key, count(value)] for key, value in [*counts.items(), ("All", total)]]
        return ReportTable(caption, [heading, "Count"], rows)
    theirs = {key: values[0] for key, values in published.rows.items()}
    rows = [[key, *beside(theirs.get(key), count(counts.get(key, 0)), 0)] for key in {**theirs, **counts}]
    rows.append(["All", *beside(sum(theirs.values()), count(total), 0)])
    return ReportTable(caption, [heading, *BESIDE], rows, None, f"Table {number}", published.notes)


_GREY = "#7a8494"
_OVERLAY_NAMES = ("region", "ranking title", "item region", "item", "title", "thumbnail", "description")
_COLOURS = {label: LABEL_COLOURS[name] for label, name in zip(CLASSES[1:], _OVERLAY_NAMES, strict=True)}


def error_blocks(results: Results) -> list[Block]:
    if not results.error_pages:
        return []
    blocks: list[Block] = [
        "The worst pages, drawn in report.html with their true and predicted labels. Mistakes are "
        "filled; point at a box for both labels. Only tested elements are drawn, without those rightly none."
    ]
    for name in dict.fromkeys(each.setting_name for each in results.error_pages):
        worst = [page for page in results.error_pages if page.setting_name == name]
        worst.sort(key=lambda page: -page.wrong)
        blocks.append(Folded(name, [_error_page(page, results.classes_of(page)) for page in worst]))
    return blocks


def _error_page(page: ErrorPage, classes: Sequence[str]) -> Folded:
    def box(element: DrawnElement, label: int) -> Box:
        tooltip = f"true: {classes[element.true]}, predicted: {classes[element.predicted]}"
        return Box(
            *element.box, _COLOURS.get(classes[label], _GREY), tooltip, element.true != element.predicted
        )

    # Large boxes first, so that the small ones lie on top and can be pointed at.
    elements = sorted(page.elements, key=lambda element: -element.box[2] * element.box[3])
    views = {
        "True": [box(element, element.true) for element in elements],
        "Predicted": [box(element, element.predicted) for element in elements],
    }
    # What scrolls inside a page lies beyond the page's own height.
    height = max([1, *(element.box[1] + element.box[3] for element in elements)])
    drawing = Drawing(page.width, height, views, {label: _COLOURS.get(label, _GREY) for label in classes})
    mistakes = Counter((each.true, each.predicted) for each in elements if each.true != each.predicted)
    rows: list[list[ReportCell]] = [
        [classes[true], classes[said], count(n)] for (true, said), n in mistakes.most_common()
    ]
    return Folded(
        f"{page.page}: {page.wrong} of {page.tested} wrong",
        [
            f"{page.title} ({page.url})",
            drawing,
            ReportTable("The mistakes.", ["True", "Predicted", "Elements"], rows),
        ],
    )
