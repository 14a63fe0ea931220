"""Whole pages of unseen sites, as in the thesis's Table 4.8: fully, partly or not extracted."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from wres.core.errors import UsageError
from wres.core.executor import Job, open_executor
from wres.core.files import bundled_folder, cache_folder, write_atomically
from wres.dataset.balance import balanced_rows
from wres.dataset.folds import Split, site_folds
from wres.dataset.java_random import JavaRandom
from wres.dataset.rows import build_table
from wres.experiment.digests import code_digest, folders_digest
from wres.experiment.fold_job import WORKER_ENVIRONMENT, FoldJob, start_worker_jvm
from wres.experiment.inputs import Inputs, pages_folder
from wres.experiment.plan import Cell, PlannedFold, blank_result
from wres.experiment.results import PageOutcome, PageResults, PageVerdict
from wres.experiment.spec import PerPage, Spec
from wres.experiment.tally import Tally
from wres.experiment.tasks import RunContext
from wres.page.labels import LabelledRanking
from wres.page.snapshot import Snapshot
from wres.ranking.per_element import ranking_from_classes
from wres.ranking.scoring import page_verdict
from wres.weka.classifiers import Classifier
from wres.weka.jars import weka_version
from wres.weka.jvm import check_java

_DECODER_ROOMS = ("browser", "page", "features", "dataset", "weka", "model", "ranking")


def per_element_cells(spec: Spec, inputs: Inputs) -> list[Cell]:
    """Trained as the spec says, and tested on every element of the other sites' pages."""
    if spec.per_page is None:
        return []
    if not inputs.snapshots:
        raise UsageError("'perPage' needs the dataset as 'pages'. Give it so, or remove the key.")
    if "per-element" not in spec.per_page.methods:
        return []
    # The decoder's folds, which count the pages without a ranking too.
    sites = [snapshot.site for snapshot in inputs.snapshots]
    fold_of = dict(zip(sites, site_folds(sites, spec.per_page.folds, spec.per_page.seed), strict=True))
    cells = []
    for columns in inputs.columns:
        assert columns.features
        train, test = columns.draws[0], build_table(inputs.snapshots, columns.features, cache=True)
        assert train.origin and test.origin
        train_fold, test_fold = (
            np.array([fold_of[page.site] for page in origin.pages])[origin.page]
            for origin in (train.origin, test.origin)
        )
        splits = []
        for fold in np.unique(test_fold):
            rows = np.flatnonzero(train_fold != fold)
            if spec.balance and spec.balance.training_only:
                rows = rows[balanced_rows(train.labels[rows], spec.balance.seed)]
            splits.append(
                Split(JavaRandom(spec.per_page.seed).shuffled(rows), np.flatnonzero(test_fold == fold))
            )
        for classifier in (entry.resolved() for entry in spec.classifiers):
            folds = [
                PlannedFold(0, n, FoldJob(classifier, train, test, split)) for n, split in enumerate(splits)
            ]
            cells.append(Cell(blank_result(classifier, columns, "whole pages"), columns, folds))
    return cells


def per_element_results(tally: Tally, cell: Cell, snapshots: Sequence[Snapshot]) -> PageResults:
    result = tally.result(cell)
    outcomes = []
    if result.status == "ok":
        table = cell.folds[0].job.test_table
        assert table.origin
        predicted = np.zeros(len(table), dtype=np.int64)
        for planned in cell.folds:
            predicted[planned.test_rows] = tally.evaluations[planned.job.key].predictions.clip(0)
        for number, snapshot in enumerate(each for each in snapshots if each.labels.ranking):
            rows = table.origin.page == number
            classes = np.zeros(len(snapshot.page), dtype=np.int64)
            classes[table.origin.element[rows]] = predicted[rows]
            outcomes.append(_outcome(snapshot, ranking_from_classes(snapshot.page, classes)))
    return PageResults(
        method="per-element",
        classifier=result.classifier,
        feature_set=result.feature_set,
        status=result.status,
        reason=result.reason,
        pages=outcomes,
    )


def decoder_results(spec: Spec, inputs: Inputs, context: RunContext) -> Iterator[PageResults]:
    """The decoder has features of its own, so it runs once a classifier, whatever the feature sets are."""
    if spec.per_page is None or "decoder" not in spec.per_page.methods:
        return
    taught = (bundled_folder("datasets") / name for name in ("composed", "bare"))
    folders = [pages_folder(spec.dataset, context.folder), *taught]
    facts = [
        folders_digest(folders),
        code_digest(*_DECODER_ROOMS),
        weka_version(),
        spec.per_page.folds,
        spec.per_page.seed,
    ]
    for classifier in (entry.resolved() for entry in spec.classifiers):
        key = hashlib.sha256(json.dumps([*facts, classifier.class_name, classifier.options]).encode())
        yield _decoded(
            classifier, spec, inputs, context, cache_folder() / "pages-1" / f"{key.hexdigest()[:32]}.json"
        )


def _decoded(
    classifier: Classifier, spec: Spec, inputs: Inputs, context: RunContext, stored: Path
) -> PageResults:
    assert spec.per_page
    if not context.fresh:
        with suppress(OSError, ValueError):
            return PageResults.model_validate_json(stored.read_bytes()).model_copy(
                update={"classifier": classifier.name}
            )
    if not context.scheduler:
        check_java()
    context.console.print(
        f"Training the decoder with {classifier.name} on {spec.per_page.folds} folds.", markup=False
    )
    job = Job(
        partial(_decode_held_out, inputs.snapshots, spec.per_page, classifier),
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
    write_atomically(stored, results.model_dump_json())
    return results


def _decode_held_out(
    snapshots: list[Snapshot], per_page: PerPage, classifier: Classifier
) -> list[PageOutcome]:
    from wres.ranking.decode import find_rankings
    from wres.ranking.training import held_out_models

    command = f"{classifier.short_class_name} {classifier.options}".strip()
    # Without options, RandomForest means the forests that `wres train` grows.
    models = held_out_models(
        snapshots, per_page.folds, None if command == "RandomForest" else command, seed=per_page.seed
    )
    found = {each.name: find_rankings(each.page, model) for model, own in models for each in own}
    return [_outcome(each, next(iter(found[each.name]), None)) for each in snapshots if each.labels.ranking]


def _outcome(snapshot: Snapshot, found: LabelledRanking | None) -> PageOutcome:
    labelled = snapshot.labels.ranking
    assert labelled
    verdict: PageVerdict = page_verdict(snapshot.page, found, labelled)
    return PageOutcome(page=snapshot.name, site=snapshot.site, ranking_type=labelled.type, verdict=verdict)
