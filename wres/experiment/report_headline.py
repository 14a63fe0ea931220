"""A run's answer, in a sentence."""

from wres.experiment.published import publication
from wres.experiment.report_pages import system_name
from wres.experiment.report_results import main_results
from wres.experiment.report_studies import ablations, against_baseline
from wres.experiment.report_thesis import accuracies, correlation
from wres.experiment.report_verdict import verdict_clause
from wres.experiment.results import Result, Results

# The most telling kind of validation first.
_PLACES = {
    "by-site": "On unseen sites",
    "test-set": "On the test set",
    "saved": "On the saved folds",
    "stratified": "In shuffled folds",
}


def headline(results: Results) -> str:
    for answer in (_pages, _feature_sets, _ablation, _reproduction, _best):
        if sentence := answer(results):
            return sentence
    if results.results and all(result.status in ("failed", "timeout") for result in results.results):
        return "No classifier gave a result."
    return "No fold has finished yet."


def _kind(results: Results, result: Result) -> str:
    return next((each.kind for each in results.validations if each.name == result.validation), "")


def _place(results: Results, result: Result) -> str:
    return _PLACES.get(_kind(results, result), f"Under {result.validation}")


def _rank(results: Results, result: Result) -> tuple[bool, int]:
    """Least for a finished result of the most telling validation."""
    kind = _kind(results, result)
    return result.status != "ok", [*_PLACES, kind].index(kind)


def _pages(results: Results) -> str | None:
    if not (finished := [each for each in results.page_results if each.pages and each.status == "ok"]):
        return None
    fully = [sum(page.verdict == "fully" for page in each.pages) for each in finished]
    most, best = max(zip(fully, finished, strict=True), key=lambda pair: pair[0] / len(pair[1].pages))
    return (
        f"On unseen sites, {system_name(best)} extracts {most} of {len(best.pages)} pages fully "
        f"({most / len(best.pages):.1%})."
    )


def _feature_sets(results: Results) -> str | None:
    if not (comparisons := against_baseline(results)):
        return None
    best = min(comparisons, key=lambda each: (_rank(results, each.other), -each.other_mean))
    clause = verdict_clause(best, best.other.feature_set, best.base.feature_set)
    return f"{_place(results, best.other)} with {best.other.classifier}, {clause}."


def _ablation(results: Results) -> str | None:
    if not (comparisons := ablations(results)):
        return None
    worst = min(comparisons, key=lambda each: (_rank(results, each.other), each.gain))
    reduced = f"{worst.base.feature_set} without it"
    return (
        f"{_place(results, worst.other)} with {worst.other.classifier}, the family that matters most is "
        f"{worst.other.without_family}, and {verdict_clause(worst, reduced, 'the whole set')}."
    )


def _reproduction(results: Results) -> str | None:
    if not results.compare_with or not (rows := accuracies(results, publication(results.compare_with))):
        return None
    name, published, measured = max(rows, key=lambda row: row[2])
    lead = f"{name} is best, with" if len(rows) > 1 else f"{name} has"
    sentence = f"{lead} {measured:.2f}% correct in shuffled folds (published: {published:.2f}%)"
    if (rho := correlation(rows)) is None:
        return f"{sentence}."
    return f"{sentence}; over {len(rows)} classifiers, the rank correlation with the thesis is {rho:.2f}."


def _best(results: Results) -> str | None:
    if not (measured := [result for result in main_results(results) if result.percent_correct is not None]):
        return None
    best = min(measured, key=lambda result: (_rank(results, result), -(result.percent_correct or 0)))
    lead = "is best, with" if len({result.classifier for result in measured}) > 1 else "has"
    return (
        f"{_place(results, best)}, {best.classifier} {lead} {best.percent_correct:.2f}% correct "
        f"and macro F1 {best.macro_f1 or 0:.3f}."
    )
