"""The report of a classification run, made from its results alone."""

from collections import Counter

from wres.workbench.experiment.report.classification import (
    dataset,
    measured,
    mistakes,
    pages,
    studies,
    thesis,
)
from wres.workbench.experiment.report.classification.headline import findings
from wres.workbench.experiment.report.document import Document, Section
from wres.workbench.experiment.results.classification import Results
from wres.workbench.experiment.stats.published import Publication, publication

_UNFINISHED = {"partial": "unfinished", "failed": "failed", "timeout": "out of time"}


def report_document(results: Results) -> Document:
    published = publication(results.compare_with)
    description = [results.description] if results.description else []
    sections = [
        Section("Whole pages", pages.page_blocks(results, published)),
        Section("Against the baseline", studies.baseline_blocks(results)),
        Section("Ablation", studies.ablation_blocks(results)),
        Section("Beside the thesis", thesis.classifier_blocks(results, published) if published else []),
        Section("Results", measured.results_blocks(results)),
        Section("Is one classifier best?", studies.leader_blocks(results)),
        Section("Feature importance", studies.importance_blocks(results)),
        Section("Models by type", studies.type_blocks(results)),
        Section("Learning curves", studies.curve_blocks(results)),
        Section("Errors", mistakes.error_blocks(results)),
        Section("Labels and confusion", measured.label_blocks(results)),
        Section("Fitted models", measured.model_blocks(results)),
        Section("Dataset", dataset.dataset_blocks(results, published)),
        Section("The run", [*description, *measured.run_blocks(results)]),
    ]
    notes = _notes(results, published)
    summary = thesis.precision_table(results, published) if published else None
    return Document(results.name, findings(results), notes, sections, measured.label_data(results), summary)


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
            "unseen sites. The validation by-site measures those."
        )
    return notes + results.notes
