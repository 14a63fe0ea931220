"""`wres train`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import Batch
from wres.core.errors import InputError, UsageError
from wres.dataset.pages import bundled_dataset
from wres.model.model import Model, default_model, save_model
from wres.output.destination import check_writable
from wres.output.escaping import printable
from wres.output.terminal import console_on, print_table
from wres.page.snapshot import Snapshot
from wres.ranking.retraining import Comparison, Lessons, Score, is_labelled
from wres.ranking.stages import MODEL_KIND
from wres.sources.labelled import labelled_files, labelled_pages
from wres.weka.classifiers import find_classifier, new_classifier
from wres.weka.jvm import start_jvm


def train(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="MODEL", help="The model file to write.")],
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="DIR", help="Your labelled pages: snapshots, or pages with label files."),
    ] = None,
    classifier: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Any Weka classifier with its options, such as 'J48 -U'."),
    ] = None,
    folds: Annotated[
        int, typer.Option(metavar="N", help="Folds for the by-site figures; 0 leaves the figures out.")
    ] = 3,
    no_bundled: Annotated[bool, typer.Option("--no-bundled", help="Learn from DIR alone.")] = False,
) -> None:
    """Train a model on the bundled dataset and your own pages, and measure it on unseen sites."""
    if folds < 0 or folds == 1:
        raise UsageError(f"--folds {folds} cannot be. Give 2 or more, or 0 for no figures.")
    if no_bundled and folder is None:
        raise UsageError("--no-bundled leaves nothing to learn from. Name a folder of labelled pages.")
    check_writable(out)
    start_jvm()
    if classifier is not None:
        new_classifier(find_classifier(classifier))

    own = [] if folder is None else _labelled(folder)
    lessons = Lessons.of([] if no_bundled else _labelled(bundled_dataset()), own)
    _say(f"Learning from {len(lessons.bundled)} bundled pages and {len(lessons.own)} of yours.")
    model = lessons.train(classifier)
    # Before the figures, which take longer, so that stopping them loses nothing.
    save_model(model, out)
    print(printable(f"Wrote {out}. Use it with `wres extract --model {out}`."), flush=True)
    if own:
        _print_fit(lessons, model)
    if folds:
        _print_by_site(lessons, folds, classifier)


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
        _say(f"note: {folder}: only {len(labelled)} of its {len(pages)} pages have labels.")
    return labelled


def _print_fit(lessons: Lessons, model: Model) -> None:
    old, new = (Score().add(lessons.own, each) for each in (default_model(MODEL_KIND), model))
    if new.with_ranking:
        print(
            f"It extracts {new.fully} of your {new.with_ranking} rankings fully, and the default model "
            f"{old.fully}. It learned from them, so that is a check and no score.",
            flush=True,
        )


def _print_by_site(lessons: Lessons, count: int, classifier: str | None) -> None:
    if len(folds := lessons.folds(count)) < 2:
        print("There are no by-site figures, for they need pages from two sites.")
        return
    _say("Measuring by site. Ctrl-C skips this and keeps the model.")
    comparison = Comparison()
    try:
        with Batch("Measuring", len(folds)) as batch:
            for sites in folds:
                comparison.add_fold(lessons, sites, classifier)
                batch.step()
    except InputError as error:
        print(f"There are no by-site figures: in one fold, {error}")
        return
    sides = {"before": comparison.before, "after": comparison.after}
    sides = {name: scores for name, scores in sides.items() if scores}
    rows = []
    for pages, name in (("own", "yours"), ("bundled", "bundled")):
        figures = [scores[pages].figures() for scores in sides.values()]
        rows += [[name, figure, *(each[figure] for each in figures)] for figure in figures[0]]
    print(f"\nBy site, in {len(folds)} folds: each page is read by a model that never saw its site.")
    if len(sides) == 2:
        print("Before is without your pages, after is with them.")
    print_table(["pages", "figure", *(sides if len(sides) == 2 else ["value"])], rows, console_on(sys.stdout))
    if len({page.site for page in lessons.own}) == 1:
        print("Your pages are of one site, so holding it out leaves their figures as they were.")
