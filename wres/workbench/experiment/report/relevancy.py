"""The results and the report of the task `relevancy`, with Aljabary's Tables 5 and 7."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, Literal

from pydantic import Field

from wres.extraction.relevancy.filter import THRESHOLD
from wres.workbench.experiment.report.document import (
    ColumnGroup,
    Document,
    Folded,
    ReportCell,
    ReportTable,
    Section,
    count,
    number,
    ranged,
)
from wres.workbench.experiment.results import PageTaskResults, Record, Status
from wres.workbench.experiment.stats import significance
from wres.workbench.experiment.stats.published import Publication, publication
from wres.workbench.experiment.stats.significance import site_interval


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


class RelevancyResults(PageTaskResults):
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


ALL = "all"
_METHOD = (
    "Each page is judged by a model that never saw its site. Recall and F1 are those of the relevant side. "
    "The 95% intervals come from resampling sites. The default also learns from the generated pages that "
    "ship with Wres, which are never scored."
)


Figure = Callable[[list[JudgedPage]], float | None]
# A model, a language, and the pages that it judged in that language.
Slice = tuple[str, str, list[JudgedPage]]
_FIGURES: dict[str, Figure] = {
    "Recall": recall,
    "F1": f1,
    "AUC": auc,
    "Recall, rejected side": rejected_recall,
    "Reason right": reason_right,
}


def _slices(results: RelevancyResults) -> Iterator[Slice]:
    for model in results.models:
        for language in [ALL] * (model.name == "default") + results.languages:
            if pages := [page for page in model.pages if language in (ALL, page.language)]:
                yield model.name, language, pages


def report_document(results: RelevancyResults) -> Document:
    thesis = publication(results.compare_with)
    slices = list(_slices(results))
    notes = [_METHOD, *(f"{model.name} failed: {model.reason}" for model in results.models if model.reason)]
    notes += [f"{name} is left out: {reason}" for name, reason in results.left_out.items()]
    steps, words = results.spec.get("steps"), results.spec.get("words")
    if isinstance(steps, int) and isinstance(words, int) and any(name != "default" for name, *_ in slices):
        notes.append(f"C1 and C2 stop after {steps:,} steps and read a page's first {words:,} words.")
    if thesis:
        notes.append(thesis.note)
    figures: list[list[ReportCell]] = [
        [name, language, *(_with_interval(each, pages) for each in _FIGURES.values())]
        for name, language, pages in slices
    ]
    sections = [
        Section(
            "Results",
            [ReportTable("The models, as measured.", ["Model", "Language", *_FIGURES], figures, "results")],
        ),
        Section("Beside the thesis", [_table_7(slices, thesis), _table_5(results, thesis)] if thesis else []),
        Section("Confusion", [_confusion(slices), Folded("Pages judged wrongly", [_mistakes(results)])]),
    ]
    return Document(results.name, [_headline(slices)], notes, sections, basis=results.basis("folds by site"))


def _with_interval(figure: Figure, pages: list[JudgedPage]) -> ReportCell:
    if (value := figure(pages)) is None:
        return number(None)
    return ranged(value, *site_interval(pages, [page.site for page in pages], figure))


def _headline(slices: list[Slice]) -> str:
    if not slices:
        return "No model could be trained."
    name, language, pages = slices[0]
    shown = (number(figure(pages), 3).text for figure in (f1, auc, rejected_recall))
    return (
        "On {} pages of unseen sites ({}), {} has F1 {}, AUC {} and recall {} on the rejected side.".format(
            len(pages), "all languages" if language == ALL else language, name, *shown
        )
    )


def _table_7(slices: list[Slice], thesis: Publication) -> ReportTable:
    table = thesis.tables["7"]
    measured = {f"{language} {name}": pages for name, language, pages in slices}
    rows: list[list[ReportCell]] = []
    for key in sorted(table.rows.keys() | measured.keys()):
        values = [
            (figure(measured.get(key, [])), scale) for figure, scale in ((recall, 100), (f1, 100), (auc, 1))
        ]
        published = [table.figure(key, column) for column in table.columns]
        both = [*published, *(value and value * scale for value, scale in values)]
        rows.append([*key.split(), *(number(each, 2) for each in both)])
    columns = ["Recall (%)", "F1 (%)", "AUC"]
    header: list[str | ColumnGroup] = [
        "Language",
        "Model",
        ColumnGroup("Published", columns),
        ColumnGroup("Measured", columns),
    ]
    return ReportTable("The relevancy filters.", header, rows, "table-7", "Table 7", table.notes)


def _table_5(results: RelevancyResults, thesis: Publication) -> ReportTable:
    table = thesis.tables["5"]
    counts = {f"{name}, published": row for name, row in table.rows.items()}
    for language in results.languages:
        pages = {
            page.name: page for model in results.models for page in model.pages if page.language == language
        }
        counts[f"{language}, ours"] = [
            sum(page.relevant is side for page in pages.values()) for side in (True, False)
        ]
    rows: list[list[ReportCell]] = [[name, *map(count, [*row, sum(row)])] for name, row in counts.items()]
    return ReportTable(
        "The labelled pages.",
        ["Pages", "Accepted", "Rejected", "Total"],
        rows,
        "table-5",
        "Table 5",
        table.notes,
    )


def _confusion(slices: list[Slice]) -> ReportTable:
    cells = ((True, True), (True, False), (False, False), (False, True))
    rows: list[list[ReportCell]] = []
    for name, language, pages in slices:
        found = Counter((page.relevant, page.is_right) for page in pages)
        rows.append([name, language, *(count(found[cell]) for cell in cells)])
    sides = [ColumnGroup(side, ["Accepted", "Rejected"]) for side in ("Relevant pages", "Junk")]
    return ReportTable("Confusion", ["Model", "Language", *sides], rows, "confusion")


def _mistakes(results: RelevancyResults) -> ReportTable:
    rows: list[list[ReportCell]] = [
        [model.name, page.name, "relevant" if page.relevant else page.reason or "junk", number(page.score, 2)]
        for model in results.models
        for page in model.pages
        if not page.is_right
    ]
    return ReportTable("Mistakes", ["Model", "Page", "Label", "Score"], rows)
