"""What is wrong with a folder of labelled pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wres.core.errors import InputError
from wres.learning.dataset.folders.pages import words_masked_away
from wres.learning.dataset.rows import element_classes
from wres.loading.sources.files import page_files, page_name
from wres.loading.sources.labelled import LABELLED_OPTIONS, labelled_files, with_labels
from wres.loading.sources.loader import load_sources
from wres.page.labels import RANKING_TYPES, REJECT_REASONS
from wres.page.labels.hierarchy import violations
from wres.page.snapshot import Snapshot
from wres.page.xpath import xpath_of


@dataclass(frozen=True)
class Finding:
    message: str
    # A warning leaves the folder usable.
    is_error: bool = True


def check_folder(folder: Path) -> Iterator[Finding]:
    """Goes on past a broken file, so that one run names them all."""
    files = labelled_files(folder)
    used = {path.with_name(page_name(path)) for path in files}
    for path in map(Path, page_files(str(folder))):
        if path.with_name(page_name(path)) not in used:
            yield Finding(
                f"{path}: left out, for it has no label file. Label it with `wres annotate`.", False
            )
    first_at: dict[str, tuple[str, str]] = {}
    for loaded in load_sources(files, LABELLED_OPTIONS):
        try:
            snapshot = with_labels(loaded.required(), Path(loaded.source))
        except InputError as error:
            yield Finding(str(error))
            continue
        for finding in _page_findings(snapshot):
            yield Finding(f"{loaded.source}: {finding.message}", finding.is_error)
        other, site = first_at.setdefault(snapshot.page.url, (loaded.source, snapshot.site))
        if site != snapshot.site:
            yield Finding(
                f"{loaded.source}: has the address of {other} but another site, so folds by site may "
                "part them. Give both the same site.",
                False,
            )
    if lost := words_masked_away(folder):
        yield Finding(
            f"{folder}: masked before {len(lost)} words joined the lexicon, such as {lost[0]!r}. "
            "Build it again with `wres dataset build`.",
            False,
        )


def _page_findings(snapshot: Snapshot) -> Iterator[Finding]:
    page, labels = snapshot.page, snapshot.labels
    if labels.reject_reason not in (None, *REJECT_REASONS):
        yield Finding(
            f"{labels.reject_reason!r} is no reject reason. Choose from {', '.join(REJECT_REASONS)}."
        )
    if (ranking := labels.ranking) is None:
        if labels.relevant is None:
            yield Finding("has no labels. Label it with `wres annotate`.", False)
        return
    if ranking.type not in (None, *RANKING_TYPES):
        yield Finding(f"{ranking.type!r} is no type of ranking. Choose from {', '.join(RANKING_TYPES)}.")
    if labels.relevant is False:
        yield Finding("is rejected, but has a ranking. Accept the page or remove the ranking.")
    by_rule: dict[str, list[str]] = {}
    for each in violations(page, ranking):
        by_rule.setdefault(each.rule, []).append(f"{each.message} Correct {xpath_of(page, each.element)}")
    for rule, (first, *more) in by_rule.items():
        # An item without parts can still be learned from.
        message = f"{first} and {len(more)} more like it." if more else f"{first}."
        yield Finding(message, is_error=rule != "item-without-parts")
    hidden = ((element_classes(page, ranking) > 0) & ~page.shown).nonzero()[0].tolist()
    if hidden:
        yield Finding(
            f"labelled elements that are not shown, and so are no rows: {len(hidden)}, the first at "
            f"{xpath_of(page, hidden[0])}.",
            False,
        )
