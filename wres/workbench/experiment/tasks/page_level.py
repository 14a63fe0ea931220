"""Whole pages of unseen sites, as in the thesis's Table 4.8: fully, partly or not extracted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from wres.core.cache import CacheEntry, code_digest, files_digest
from wres.core.errors import UsageError
from wres.core.executor import Job, open_executor
from wres.core.files import bundled_folder
from wres.extraction.ranking.scoring import ranking_from_classes
from wres.extraction.ranking.train.retraining import GENERATED_PAGES
from wres.extraction.ranking.train.training import Learner
from wres.features.fingerprint import source_of
from wres.features.own import load_own_features
from wres.learning.dataset.folds import JavaRandom, Split, site_folds
from wres.learning.dataset.rows import build_table
from wres.learning.weka.classifiers import Classifier
from wres.learning.weka.jars import weka_setup
from wres.learning.weka.jvm import check_java
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.data.inputs import Inputs
from wres.workbench.experiment.evaluator import ScoredPage, score_by_site
from wres.workbench.experiment.results import PageOutcome, PageResults
from wres.workbench.experiment.run.fold_job import WORKER_ENVIRONMENT, start_worker_jvm
from wres.workbench.experiment.run.plan import Planner, Trial
from wres.workbench.experiment.run.runner import RunContext
from wres.workbench.experiment.run.tally import FoldTally
from wres.workbench.experiment.spec import ClassificationSpec, PerPage, Validation

_DECODER_CODE = ("page", "features", "learning", "extraction")


def per_element_trials(inputs: Inputs) -> list[Trial]:
    """Trained as the spec says, and tested on every element of the other sites' pages."""
    spec = inputs.spec
    if spec.per_page is None:
        return []
    if not inputs.snapshots:
        raise UsageError("'perPage' needs the dataset as 'pages'. Give it so, or remove the key.")
    if "per-element" not in spec.per_page.methods:
        return []
    # The decoder's folds, which count the pages without a ranking too.
    sites = [snapshot.site for snapshot in inputs.snapshots]
    fold_of = dict(zip(sites, site_folds(sites, spec.per_page.folds, spec.per_page.seed), strict=True))
    seed, trials = spec.per_page.seed, []
    validation = Validation(kind="by-site", name="whole pages", seed=seed)
    for columns in inputs.columns:
        assert columns.features
        train, test = columns.draws[0], build_table(inputs.snapshots, columns.features, cache=True)
        assert train.origin and test.origin
        train_fold, test_fold = (
            np.array([fold_of[page.site] for page in origin.pages])[origin.page]
            for origin in (train.origin, test.origin)
        )
        splits = [
            Split(
                JavaRandom(seed).shuffled(np.flatnonzero(train_fold != fold)),
                np.flatnonzero(test_fold == fold),
            )
            for fold in np.unique(test_fold)
        ]
        whole_pages = replace(columns, tests={validation.label: [test]})
        planner = Planner(inputs, validation, [splits])
        # Every page needs a verdict, so no classifier may skip folds.
        entries = (entry.model_copy(update={"max_folds": None}) for entry in spec.classifiers)
        trials += [planner.trial(entry, whole_pages) for entry in entries]
    return trials


def per_element_results(tally: FoldTally, trial: Trial, snapshots: Sequence[Snapshot]) -> PageResults:
    result = tally.result(trial)
    scored = []
    if result.status == "ok":
        table = trial.folds[0].job.test_table
        assert table.origin
        predicted = np.zeros(len(table), dtype=np.int64)
        for planned in trial.folds:
            predicted[planned.test_rows] = tally.evaluation(planned).predictions.clip(0)
        for number, snapshot in enumerate(each for each in snapshots if each.labels.ranking):
            rows = table.origin.page == number
            classes = np.zeros(len(snapshot.page), dtype=np.int64)
            classes[table.origin.element[rows]] = predicted[rows]
            found = ranking_from_classes(snapshot.page, classes)
            scored.append(ScoredPage(snapshot, [found] if found else []))
    return PageResults(
        method="per-element",
        classifier=result.classifier,
        feature_set=result.feature_set,
        status=result.status,
        reason=result.reason,
        pages=_outcomes(scored),
    )


def decoder_results(spec: ClassificationSpec, inputs: Inputs, context: RunContext) -> Iterator[PageResults]:
    """The decoder ignores the feature sets. It runs as it is, then with each file of features."""
    if spec.per_page is None or "decoder" not in spec.per_page.methods:
        return
    taught = (bundled_folder("datasets") / name for name in GENERATED_PAGES)
    folders = [*spec.dataset.page_folders(context.folder), *taught]
    facts = [
        files_digest(folders),
        code_digest(*_DECODER_CODE),
        weka_setup(),
        spec.per_page.folds,
        spec.per_page.seed,
        [snapshot.name for snapshot in inputs.snapshots],
    ]
    for classifier, file in product(spec.resolved_classifiers, (None, *spec.features)):
        own = load_own_features(file, context.folder) if file else None
        sources = [source_of(feature) for feature in own or ()]
        stored = CacheEntry("pages", *facts, classifier.class_name, classifier.options, repr(sources))
        named = {"classifier": classifier.name, "feature_set": f"wres+{own.name}" if own else "wres"}
        yield _decoded(classifier, file, spec, inputs, context, stored).model_copy(update=named)


def _decoded(
    classifier: Classifier,
    file: str | None,
    spec: ClassificationSpec,
    inputs: Inputs,
    context: RunContext,
    stored: CacheEntry,
) -> PageResults:
    assert spec.per_page
    if known := stored.read():
        return PageResults.model_validate(known[0])
    if not context.scheduler:
        check_java()
    learner = f"{classifier.name} and {file}" if file else classifier.name
    context.console.print(
        f"Training the decoder with {learner} on {spec.per_page.folds} folds.", markup=False
    )
    job = Job(
        partial(
            _decode_held_out, inputs.snapshots, spec.per_page, classifier, file, context.folder.resolve()
        ),
        spec.time_limit and spec.time_limit * spec.per_page.folds,
        prepare=partial(start_worker_jvm, spec.max_heap),
    )
    with open_executor(1, context.scheduler, WORKER_ENVIRONMENT) as executor:
        [(_, outcome)] = executor.run([(None, job)])
    results = PageResults(
        method="decoder", classifier=classifier.name, feature_set="wres", pages=outcome.value or []
    )
    if outcome.error:
        return results.model_copy(
            update={"status": "timeout" if outcome.timed_out else "failed", "reason": outcome.error}
        )
    stored.write(results.model_dump(mode="json"))
    return results


def _decode_held_out(
    snapshots: list[Snapshot], per_page: PerPage, classifier: Classifier, file: str | None, folder: Path
) -> list[PageOutcome]:
    command = f"{classifier.short_class_name} {classifier.options}".strip()
    # Without options, RandomForest means the forests that `wres train` grows.
    learner = Learner(
        None if command == "RandomForest" else command, load_own_features(file, folder) if file else None
    )
    return _outcomes(score_by_site(snapshots, per_page.folds, learner, per_page.seed))


def _outcomes(pages: Iterable[ScoredPage]) -> list[PageOutcome]:
    return [
        PageOutcome(
            page=each.snapshot.name, site=each.snapshot.site, ranking_type=labelled.type, verdict=verdict
        )
        for each in pages
        if (labelled := each.snapshot.labels.ranking) and (verdict := each.verdict)
    ]
