"""A run's findings, a sentence each. The first is the answer to what its spec asks."""

from collections.abc import Iterable, Iterator

from wres.workbench.experiment.data.table_files import ALL_COLUMNS
from wres.workbench.experiment.report.datasets import page_set_findings, rank_findings
from wres.workbench.experiment.report.thesis import comparable, correlations
from wres.workbench.experiment.report.verdict import verdict_clause
from wres.workbench.experiment.results import Result, Results
from wres.workbench.experiment.stats.comparison import (
    PairedComparison,
    ablation_pairs,
    classifier_pairs,
    compare,
    compare_pages,
    feature_set_pairs,
    leader_pairs,
)
from wres.workbench.experiment.stats.metrics import PAGES_FULLY, PRECISION, Metric
from wres.workbench.experiment.stats.published import Publication, publication

# The strictest kind of validation first.
_PLACES = {
    "by-site": "On unseen sites",
    "test-set": "On the test set",
    "saved": "On the saved folds",
    "stratified": "In shuffled folds",
}


_VALIDATIONS = {
    "by-site": "folds by site",
    "test-set": "a separate test set",
    "saved": "saved folds",
    "stratified": "shuffled folds",
}


def findings(results: Results) -> list[str]:
    """With several datasets: the first finding of each, and then their ranks."""
    if results.has_page_sets:
        found = list(page_set_findings(results))
    elif results.datasets:
        firsts = ((each.name, next(_Findings(results, each.name).all(), None)) for each in results.datasets)
        found = [f"{name}: {sentence}" for name, sentence in firsts if sentence] + list(
            rank_findings(results)
        )
    else:
        found = [*_pages(results), *_Findings(results, None).all()]
    found += _unscored(results)
    if check := results.reference_check:
        found.append(f"{check.identical} of {check.compared} folds are identical to the reference's.")
    if found:
        return found
    failed = results.statuses <= {"failed", "timeout"}
    return ["No classifier gave a result." if failed else "No fold has finished yet."]


def _unscored(results: Results) -> list[str]:
    folds = [fold for each in results.main if not each.confusions for run in each.runs for fold in run.folds]
    if not folds:
        return []
    return [
        f"The test set has no classes, so nothing is scored. "
        f"Its {folds[0].test_rows:,} rows are predicted in predictions.csv."
    ]


def basis(results: Results) -> str:
    """What the figures rest on: the test rows, the validation, the features and the labels."""
    data, kinds = results.summaries, [each.kind for each in results.validations]
    is_balanced = any(each.balance_seed is not None and not each.balanced_training_only for each in data)
    rows = "balanced test rows, which score higher than all rows" if is_balanced else "all test rows"
    if not is_balanced and any(each.balance_seed is not None for each in data):
        rows += " (only the training rows are balanced)"
    if sample := results.dataset.subsample_rows:
        rows += f", in a subsample of {sample:,}"
    validations = dict(_VALIDATIONS)
    if any(each.pages for each in data):
        validations["stratified"] += ", which put parts of one page on both sides"
    sets = list(dict.fromkeys(each.feature_set for each in results.main))
    parts = [
        rows,
        " and ".join(validations.get(kind, kind) for kind in dict.fromkeys(kinds)),
        "all columns"
        if sets == [ALL_COLUMNS]
        else f"the feature set{'s' * (len(sets) > 1)} {', '.join(sets)}",
        "other pages than the thesis's" * bool(results.compare_with),
        "model-labelled pages" * any(each.model_labelled for each in data),
    ]
    text = f"These figures rest on: {'; '.join(filter(None, parts))}."
    if identifiers := dict.fromkeys(name for each in data for name in each.identifiers):
        text += f" Left out as an identifier: {', '.join(identifiers)}. To use one, name it in 'columns'."
    return text


def _pages(results: Results) -> Iterator[str]:
    if not (finished := [each for each in results.page_results if each.pages and each.status == "ok"]):
        return
    best = max(finished, key=lambda each: each.fully)
    share = (
        f"On unseen sites, {best.name} extracts {best.fully} of {len(best.pages)} pages fully "
        f"({best.fully / len(best.pages):.1%})."
    )
    # With features of their own, users want to know what those do for the decoder.
    tested = sorted(
        compare_pages(results), key=lambda each: (each.base.method != "decoder", -each.other.fully)
    )
    yield share
    for each in tested[:1]:
        yield f"On the same pages, {verdict_clause(each, each.other.name, each.base.name, PAGES_FULLY)}."


class _Findings:
    def __init__(self, results: Results, dataset: str | None) -> None:
        self.results, self.dataset, self.metric = results, dataset, results.tested[0]

    def all(self) -> Iterator[str]:
        if at_chance := list(self._at_chance()):
            yield from at_chance
            return
        yield from self._against_classifier()
        yield from self._feature_sets()
        yield from self._ablation()
        thesis = publication(self.results.compare_with)
        if thesis and not self.dataset and (reproduced := list(self._reproduction(thesis))):
            yield from reproduced
        else:
            yield from self._highest()

    def _place(self, result: Result) -> str:
        place = _PLACES.get(self.results.kind_of(result), f"Under {result.validation}")
        rows = self.results.summary_of(result).subsample_rows
        return f"{place} of a {rows:,}-row subsample" if rows and "folds" in place else place

    def _rank(self, result: Result) -> tuple[bool, int, float]:
        """Least for the highest finished result of the strictest validation."""
        kind = self.results.kind_of(result)
        return result.status != "ok", [*_PLACES, kind].index(kind), -(result.figure(self.metric) or 0)

    def _compared(
        self, pairs: Iterable[tuple[Result, Result]], metric: Metric
    ) -> list[PairedComparison[Result]]:
        return [each for each in compare(pairs, metric) if each.other.dataset == self.dataset]

    def _measured(self) -> list[Result]:
        return [each for each in self.results.main if each.dataset == self.dataset and each.confusions]

    def _at_chance(self) -> Iterator[str]:
        """If nothing is better than chance under the strictest validation, that is the only finding."""
        if not (measured := self._measured()):
            return
        first = min(measured, key=self._rank)
        rivals = [each for each in measured if each.validation == first.validation]
        if not any(each.better_than_chance for each in rivals):
            best = max(rivals, key=lambda each: each.kappa or 0)
            so_far = " so far" * any(each.status == "partial" for each in rivals)
            yield (
                f"{self._place(best)}, no classifier is better than chance{so_far}. The highest kappa is "
                f"{best.kappa:z.3f}, at {best.percent_correct:.2f}% correct, and is not significant."
            )

    def _verdicts(self, pairs: list[tuple[Result, Result]], key: str, shared: str) -> Iterator[str]:
        """On the highest of those that differ from the baseline in `key`; then the same by precision."""
        if not (comparisons := self._compared(pairs, self.metric)):
            return
        best = min(comparisons, key=lambda each: self._rank(each.other))
        names = getattr(best.other, key), getattr(best.base, key)
        using = getattr(best.other, shared)
        setting = f"{self._place(best.other)} with {'all columns' if using == ALL_COLUMNS else using}"
        yield f"{setting}, {verdict_clause(best, *names, self.metric)}.{self._unfinished(best)}"
        for each in self._compared(pairs, PRECISION) if self.metric is not PRECISION else ():
            if each.other is best.other:
                yield f"By precision, {verdict_clause(each, *names, PRECISION)}."

    def _unfinished(self, comparison: PairedComparison[Result]) -> str:
        if comparison.base.status == comparison.other.status == "ok":
            return ""
        slower = min(comparison.base, comparison.other, key=lambda each: each.folds_done)
        return f" This is partial: {slower.folds_done} of {slower.folds_planned} folds are finished."

    def _against_classifier(self) -> Iterator[str]:
        return self._verdicts(classifier_pairs(self.results), "classifier", "feature_set")

    def _feature_sets(self) -> Iterator[str]:
        return self._verdicts(feature_set_pairs(self.results), "feature_set", "classifier")

    def _ablation(self) -> Iterator[str]:
        if comparisons := self._compared(ablation_pairs(self.results), self.metric):
            worst = min(comparisons, key=lambda each: (self._rank(each.other)[:2], each.gain))
            clause = verdict_clause(
                worst, f"{worst.base.feature_set} without it", "the whole set", self.metric
            )
            yield (
                f"{self._place(worst.other)} with {worst.other.classifier}, the family that matters most is "
                f"{worst.other.without_family}, and {clause}."
            )

    def _reproduction(self, thesis: Publication) -> Iterator[str]:
        measured = comparable(self.results, thesis)
        scored = {name: each for name, each in measured.items() if each.confusions}
        # Partial figures count only until a classifier has finished.
        finished = {name: each for name, each in scored.items() if each.status == "ok"} or scored
        if not finished:
            return
        name = max(finished, key=lambda name: finished[name].precision or 0)
        best, table = finished[name], thesis.tables["4.4"]
        if not best.better_than_chance:
            return
        among = (
            f"the {len(finished)} finished"
            if len(finished) < len(measured) and best.status == "ok"
            else len(finished)
        )
        lead = f"the highest precision of {among} classifiers:" if len(finished) > 1 else "precision"
        yield (
            f"{self._place(best)}, {name} has {lead} {best.precision:.3f} plain (published: "
            f"{table.figure(name, 'precision'):.3f}) and {best.weighted_precision:.3f} weighted (published: "
            f"{table.figure(name, 'weighted_precision'):.3f}).{_partial(best)}"
        )
        # The same family of tests as in best.csv, so that the two agree.
        led = compare(leader_pairs(self.results, PRECISION), PRECISION)
        for second in [each for each in led if each.other is best][:1]:
            yield f"{verdict_clause(second, 'It', f'the next, {second.base.classifier}', PRECISION)}."
        if agreement := correlations(finished, table):
            yield agreement

    def _highest(self) -> Iterator[str]:
        if not (measured := self._measured()):
            return
        best = min(measured, key=self._rank)
        features = f" with {best.feature_set}" * (len({each.feature_set for each in measured}) > 1)
        setting, metric = f"{self._place(best)}{features}", self.metric
        if not best.better_than_chance:
            yield f"{setting}, the highest {metric.words} is from a result that is not better than chance."
            return
        if led := [
            each for each in compare(leader_pairs(self.results, metric), metric) if each.other is best
        ]:
            clause = verdict_clause(led[0], "it", f"the next, {led[0].base.classifier}", metric)
            is_best = all(each.verdict == "better" for each in led)
            # The first finding has compared these two already.
            if not is_best and led[0].base.classifier == self.results.baseline_classifier:
                return
            standing = "is best" if is_best else f"has the highest {metric.words}"
            yield f"{setting}, {best.classifier} {standing}; {clause}."
            return
        yield (
            f"{setting}, {best.classifier} has precision {best.precision:.3f} plain and "
            f"{best.weighted_precision:.3f} weighted, and {best.percent_correct:.2f}% correct."
            + _partial(best)
        )


def _partial(result: Result) -> str:
    if result.status == "ok":
        return ""
    text = f" This is partial, after {result.folds_done} of {result.folds_planned} folds"
    if interval := result.precision_interval:
        text += f"; the 95% interval of its precision is {interval[0]:.3f} to {interval[1]:.3f}"
    return f"{text}."
