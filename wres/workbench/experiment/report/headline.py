"""A run's findings, a sentence each. The first is the answer to what its spec asks."""

from collections.abc import Iterable, Iterator

from wres.workbench.experiment.data.table_files import ALL_COLUMNS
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

# The most telling kind of validation first.
_PLACES = {
    "by-site": "On unseen sites",
    "test-set": "On the test set",
    "saved": "On the saved folds",
    "stratified": "In shuffled folds",
}


def findings(results: Results) -> list[str]:
    """Of several datasets, the first finding of each."""
    if results.datasets:
        firsts = ((each.name, next(_Findings(results, each.name).all(), None)) for each in results.datasets)
        found = [f"{name}: {sentence}" for name, sentence in firsts if sentence]
    else:
        found = [*_pages(results), *_Findings(results, None).all()]
    if found:
        return found
    failed = results.statuses <= {"failed", "timeout"}
    return ["No classifier gave a result." if failed else "No fold has finished yet."]


def _pages(results: Results) -> Iterator[str]:
    if not (finished := [each for each in results.page_results if each.pages and each.status == "ok"]):
        return
    best = max(finished, key=lambda each: each.fully)
    share = (
        f"On unseen sites, {best.name} extracts {best.fully} of {len(best.pages)} pages fully "
        f"({best.fully / len(best.pages):.1%})."
    )
    # A user who brings features asks what they do for the decoder.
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
        """Least for the highest finished result of the most telling validation."""
        kind = self.results.kind_of(result)
        return result.status != "ok", [*_PLACES, kind].index(kind), -(result.figure(self.metric) or 0)

    def _compared(
        self, pairs: Iterable[tuple[Result, Result]], metric: Metric
    ) -> list[PairedComparison[Result]]:
        return [each for each in compare(pairs, metric) if each.other.dataset == self.dataset]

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
        return f" Only {comparison.pairs} of {comparison.other.folds_planned} folds are finished."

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
        if not (finished := {name: each for name, each in measured.items() if each.status == "ok"}):
            return
        name = max(finished, key=lambda name: finished[name].precision or 0)
        best, table = finished[name], thesis.tables["4.4"]
        among = f"the {len(finished)} finished" if len(finished) < len(measured) else len(finished)
        lead = f"the highest precision of {among} classifiers:" if len(finished) > 1 else "precision"
        yield (
            f"{self._place(best)}, {name} has {lead} {best.precision:.3f} plain (published: "
            f"{table.figure(name, 'precision'):.3f}) and {best.weighted_precision:.3f} weighted (published: "
            f"{table.figure(name, 'weighted_precision'):.3f})."
        )
        others = sorted(finished.values(), key=lambda each: -(each.precision or 0))[1:]
        for second in compare([(each, best) for each in others], PRECISION)[:1]:
            yield f"{verdict_clause(second, 'It', f'the next, {second.base.classifier}', PRECISION)}."
        if agreement := correlations(finished, table):
            yield agreement

    def _highest(self) -> Iterator[str]:
        measured = [each for each in self.results.main if each.dataset == self.dataset and each.runs]
        if not measured:
            return
        best = min(measured, key=self._rank)
        features = f" with {best.feature_set}" * (len({each.feature_set for each in measured}) > 1)
        setting, metric = f"{self._place(best)}{features}", self.metric
        if led := [
            each for each in compare(leader_pairs(self.results, metric), metric) if each.other is best
        ]:
            clause = verdict_clause(led[0], "it", f"the next, {led[0].base.classifier}", metric)
            is_best = all(each.verdict == "better" for each in led)
            standing = "is best" if is_best else f"has the highest {metric.words}"
            yield f"{setting}, {best.classifier} {standing}; {clause}."
            return
        done = f" after {best.folds_done} of {best.folds_planned} folds" * (best.status != "ok")
        yield (
            f"{setting}, {best.classifier} has precision {best.precision:.3f} plain and "
            f"{best.weighted_precision:.3f} weighted, and {best.percent_correct:.2f}% correct{done}."
        )
