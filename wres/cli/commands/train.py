"""`wres train`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import Batch
from wres.collection.output.terminal import console_on, print_table
from wres.core.destination import check_writable
from wres.core.errors import InputError, UsageError, note
from wres.core.escaping import printable
from wres.extraction.ranking.train.retraining import GENERATED_PAGES, REAL_PAGES, TrainingSet, bundled_pages
from wres.extraction.ranking.train.training import Learner, is_labelled
from wres.features.own import load_own_features
from wres.learning.model.model import Model, default_model, save_model
from wres.learning.model.stage import MODEL_KIND
from wres.learning.weka.classifiers import find_classifier, new_classifier
from wres.learning.weka.jvm import start_jvm
from wres.loading.sources.labelled import labelled_files, labelled_pages
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.evaluator import BeforeAndAfter, score


def train(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="MODEL", help="The model file to write.")],
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="DIR", help="Your labelled pages: snapshots, or pages with label files."),
    ] = None,
    classifier: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="A Weka classifier with its options, such as 'J48 -U', in place of the boosted trees.",
        ),
    ] = None,
    features: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="A Python file of your own features, which the model then reads too."
        ),
    ] = None,
    folds: Annotated[
        int, typer.Option(metavar="N", help="Folds for the by-site figures; 0 leaves the figures out.")
    ] = 3,
    no_bundled: Annotated[bool, typer.Option("--no-bundled", help="Learn from DIR alone.")] = False,
) -> None:
    """Train a model on the bundled dataset and your own pages, and measure it on unseen sites."""
    if folds < 0 or folds == 1:
        raise UsageError("--folds must be 0 or at least 2.")
    if no_bundled and folder is None:
        raise UsageError("--no-bundled leaves nothing to learn from. Name a folder of labelled pages.")
    check_writable(out)
    learner = Learner(classifier, load_own_features(features) if features else None)
    if classifier is not None:
        start_jvm()
        new_classifier(find_classifier(classifier))

    own = [] if folder is None else _labelled(folder)
    pages = (
        TrainingSet([], own)
        if no_bundled
        else TrainingSet.of(bundled_pages(REAL_PAGES), own, bundled_pages(GENERATED_PAGES))
    )
    _say(f"Learning from {len(pages.bundled)} bundled pages and {len(pages.own)} of yours.")
    model = pages.train(learner)
    # Before the figures, which take longer, so that stopping them loses nothing.
    save_model(model, out)
    flags = f"--model {out} --features {features}" if features else f"--model {out}"
    print(printable(f"Wrote {out}. Use it with `wres extract {flags}`."), flush=True)
    if own:
        _print_fit(pages, model)
    if folds:
        _print_by_site(pages, folds, learner)


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def _labelled(folder: Path) -> list[Snapshot]:
    pages = []
    with Batch("Reading", len(labelled_files(folder))) as batch:
        for page in labelled_pages(folder):
            pages.append(page)
            batch.step()
    if not (labelled := list(filter(is_labelled, pages))):
        raise UsageError(f"{folder}: none of its pages has labels. Label them with `wres annotate`.")
    if len(labelled) < len(pages):
        note(f"{folder}: only {len(labelled)} of its {len(pages)} pages have labels.")
    return labelled


def _print_fit(pages: TrainingSet, model: Model) -> None:
    old, new = ([each.verdict for each in score(pages.own, m)] for m in (default_model(MODEL_KIND), model))
    if with_ranking := len(new) - new.count(None):
        print(
            f"It extracts {new.count('fully')} of your {with_ranking} rankings fully, and the default model "
            f"{old.count('fully')}. It learned from them, so that is a check and no score.",
            flush=True,
        )


def _print_by_site(pages: TrainingSet, count: int, learner: Learner) -> None:
    if len(folds := pages.folds(count)) < 2:
        print("There are no by-site figures, because they need pages from at least two sites.")
        return
    _say("Measuring by site. Ctrl-C skips this and keeps the model.")
    comparison = BeforeAndAfter(pages, learner)
    try:
        with Batch("Measuring", len(folds)) as batch:
            for sites in folds:
                comparison.add_fold(sites)
                batch.step()
    except InputError as error:
        print(f"There are no by-site figures: in one fold, {error}")
        return
    sides = list(comparison.scored)
    print(f"\nBy site, in {len(folds)} folds: each page is read by a model that never saw its site.")
    if len(sides) == 2:
        yours = " and ".join(["pages"] * bool(pages.own) + ["features"] * bool(learner.features))
        gains, losses, p = comparison.paired_test()
        print(f"Before is without your {yours}, after is with them.")
        print(f"Fully extracted: {gains} pages gained, {losses} lost; p = {p:.3f} by sign test over sites.")
    print_table(
        ["pages", "figure", *(sides if len(sides) == 2 else ["value"])],
        list(comparison.rows()),
        console_on(sys.stdout),
    )
    if len({page.site for page in pages.own}) == 1:
        print("Your pages are of one site, so holding it out leaves their figures as they were.")
