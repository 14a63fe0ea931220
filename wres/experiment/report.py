"""The report of a classification run, made from its results alone."""

from collections import Counter
from pathlib import Path

from wres.experiment import report_pages, report_results, report_studies, report_thesis
from wres.experiment.published import Publication, publication
from wres.experiment.report_document import Document, Section
from wres.experiment.report_files import write_document
from wres.experiment.report_headline import headline
from wres.experiment.results import Results

__all__ = ["headline", "report_document", "write_reports"]

_UNFINISHED = {"partial": "unfinished", "failed": "failed", "timeout": "out of time"}


def write_reports(results: Results, folder: Path) -> None:
    write_document(report_document(results), folder)


def report_document(results: Results) -> Document:
    thesis = publication(results.compare_with) if results.compare_with else None
    description = [results.description] if results.description else []
    sections = [
        Section("Whole pages", report_pages.page_blocks(results, thesis)),
        Section("Against the baseline", report_studies.baseline_blocks(results)),
        Section("Ablation", report_studies.ablation_blocks(results)),
        Section("Beside the thesis", report_thesis.classifier_blocks(results, thesis) if thesis else []),
        Section("Results", report_results.results_blocks(results)),
        Section("Feature importance", report_studies.importance_blocks(results)),
        Section("Models by type", report_studies.type_blocks(results)),
        Section("Learning curves", report_studies.curve_blocks(results)),
        Section("Errors", report_pages.error_blocks(results)),
        Section("Labels and confusion", report_results.label_blocks(results)),
        Section("Dataset", report_thesis.dataset_blocks(results, thesis)),
        Section("The run", [*description, *report_results.run_blocks(results)]),
    ]
    notes = _notes(results, thesis)
    return Document(results.name, headline(results), notes, sections, report_results.label_data(results))


def _notes(results: Results, thesis: Publication | None) -> list[str]:
    notes = list(results.notes)
    if troubled := Counter(_UNFINISHED[each.status] for each in results.results if each.status != "ok"):
        counts = ", ".join(f"{number} {state}" for state, number in troubled.items())
        notes.append(f"Of {len(results.results)} results: {counts}. Figures come from finished folds alone.")
    if thesis:
        notes.append(f"Published figures are from {thesis.citation}. {thesis.caveat}")
    if results.dataset.pages and {each.kind for each in results.validations} == {"stratified"}:
        notes.append(
            "Shuffled folds put elements of one page on both sides, so these figures are higher than on "
            "unseen sites. The validation by-site measures those."
        )
    return notes
