"""The results of the task `relevancy`, and their report with Aljabary's Table 7."""

from collections.abc import Callable, Iterator
from typing import Literal

import numpy as np
from pydantic import Field

from wres.experiment.page_tasks import TaskResults, with_interval
from wres.experiment.published import Publication, publication
from wres.experiment.report_document import Cell, Document, Folded, Grid, Group, Section, count, number
from wres.experiment.results import Record
from wres.relevancy.filter import THRESHOLD

ALL = "all"
_METHOD = (
    "Each page is judged by a model that never saw its site. Recall and F1 are those of the relevant side. "
    "The 95% intervals come from resampling sites. The default also learns from the generated pages that "
    "ship with Wres, which are never scored."
)


class Judged(Record):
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
    pages: list[Judged] = Field(default_factory=list)


class RelevancyResults(TaskResults):
    task: Literal["relevancy"] = "relevancy"
    languages: list[str]
    models: list[ModelResult]


def _share(flags: list[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


def recall(pages: list[Judged]) -> float | None:
    return _share([page.is_right for page in pages if page.relevant])


def rejected_recall(pages: list[Judged]) -> float | None:
    return _share([page.is_right for page in pages if not page.relevant])


def reason_right(pages: list[Judged]) -> float | None:
    """Among all junk with a labelled reason: junk that is let through has the wrong one."""
    named = any(page.given_reason for page in pages)
    return _share([page.given_reason == page.reason for page in pages if page.reason and named])


def f1(pages: list[Judged]) -> float | None:
    found, wrong = (
        sum(page.relevant and page.is_right for page in pages),
        sum(not page.is_right for page in pages),
    )
    return 2 * found / (2 * found + wrong) if found or wrong else None


def auc(pages: list[Judged]) -> float | None:
    """How often a relevant page outscores a rejected one; a tie counts half."""
    good, bad = (np.sort([page.score for page in pages if page.relevant is side]) for side in (True, False))
    if not len(good) or not len(bad):
        return None
    below = np.searchsorted(bad, good, "left") + np.searchsorted(bad, good, "right")
    return float(below.mean() / 2 / len(bad))


_FIGURES: dict[str, Callable[[list[Judged]], float | None]] = {
    "Recall": recall,
    "F1": f1,
    "AUC": auc,
    "Recall, rejected side": rejected_recall,
    "Reason right": reason_right,
}


def _slices(results: RelevancyResults) -> Iterator[tuple[str, str, list[Judged]]]:
    for model in results.models:
        for language in [ALL] * (model.name == "default") + results.languages:
            if pages := [page for page in model.pages if language in (ALL, page.language)]:
                yield model.name, language, pages


def report_document(results: RelevancyResults) -> Document:
    thesis = publication(results.compare_with) if results.compare_with else None
    slices = list(_slices(results))
    notes = [_METHOD, *(f"{model.name} failed: {model.reason}" for model in results.models if model.reason)]
    if any(name != "default" for name, *_ in slices):
        steps, words = results.spec["steps"], results.spec["words"]
        notes.append(f"C1 and C2 stop after {steps:,} steps and read a page's first {words:,} words.")
    if thesis:
        notes.append(f"Published figures are from {thesis.citation}. {thesis.caveat}")
    figures: list[list[Cell]] = [
        [
            name,
            language,
            *(with_interval(pages, [page.site for page in pages], each) for each in _FIGURES.values()),
        ]
        for name, language, pages in slices
    ]
    sections = [
        Section("Results", [Grid("Measured", ["Model", "Language", *_FIGURES], figures, "results")]),
        Section("Beside the thesis", [_table_7(slices, thesis), thesis.tables["7"].note] if thesis else []),
        Section("Confusion", [_confusion(slices), Folded("Pages judged wrongly", [_mistakes(results)])]),
    ]
    return Document(results.name, _headline(slices), notes, sections)


def _headline(slices: list[tuple[str, str, list[Judged]]]) -> str:
    if not slices:
        return "No model could be trained."
    name, language, pages = slices[0]
    shown = (number(figure(pages), 3).text for figure in (f1, auc, rejected_recall))
    return (
        "On {} pages of unseen sites ({}), {} has F1 {}, AUC {} and recall {} on the rejected side.".format(
            len(pages), "all languages" if language == ALL else language, name, *shown
        )
    )


def _table_7(slices: list[tuple[str, str, list[Judged]]], thesis: Publication) -> Grid:
    table = thesis.tables["7"]
    measured = {f"{language} {name}": pages for name, language, pages in slices}
    rows: list[list[Cell]] = []
    for key in sorted(table.rows.keys() | measured.keys()):
        values = [figure(measured.get(key, [])) for figure in (recall, f1, auc)]
        ours = [
            None if value is None else value * scale
            for value, scale in zip(values, (100, 100, 1), strict=True)
        ]
        rows.append(
            [
                *key.split(),
                *(number(table.figure(key, c), 2) for c in table.columns),
                *(number(v, 2) for v in ours),
            ]
        )
    columns = ["Recall (%)", "F1 (%)", "AUC"]
    header: list[str | Group] = ["Language", "Model", Group("Published", columns), Group("Measured", columns)]
    return Grid("Table 7: the relevancy filters", header, rows, "table-7")


def _confusion(slices: list[tuple[str, str, list[Judged]]]) -> Grid:
    cells = ((True, True), (True, False), (False, False), (False, True))
    rows: list[list[Cell]] = [
        [
            name,
            language,
            *(count(sum((page.relevant, page.is_right) == cell for page in pages)) for cell in cells),
        ]
        for name, language, pages in slices
    ]
    sides = [Group(side, ["Accepted", "Rejected"]) for side in ("Relevant pages", "Junk")]
    return Grid("Confusion", ["Model", "Language", *sides], rows, "confusion")


def _mistakes(results: RelevancyResults) -> Grid:
    rows: list[list[Cell]] = [
        [model.name, page.name, "relevant" if page.relevant else page.reason or "junk", number(page.score, 2)]
        for model in results.models
        for page in model.pages
        if not page.is_right
    ]
    return Grid("Mistakes", ["Model", "Page", "Label", "Score"], rows)
