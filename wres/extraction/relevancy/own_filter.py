"""What `wres train-filter` does: from a user's pages to a stored filter."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from wres.core.errors import UsageError
from wres.core.files import bundled_folder
from wres.extraction.relevancy import text_model
from wres.extraction.relevancy.examples import Example, example_of
from wres.extraction.relevancy.training import ROUNDS, check_sides, train_filter
from wres.learning.dataset.folders.pages import bundled_dataset
from wres.learning.model.model import Model, save_model
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.labelled import with_labels
from wres.loading.sources.loader import load_sources
from wres.page.snapshot import SUFFIX, Snapshot, read_snapshot


def generated_folder() -> Path:
    return bundled_folder("datasets") / "generated"


def examples_in(folder: Path) -> list[Example]:
    return [example_of(read_snapshot(path)) for path in sorted(folder.glob(f"*{SUFFIX}"))]


def bundled_examples() -> list[Example]:
    return examples_in(bundled_dataset()) + examples_in(generated_folder())


def pages_with_sides(
    sources: Sequence[str], accept: Sequence[str], reject: Sequence[str], options: BrowserOptions
) -> Iterator[Snapshot]:
    """`sources` keep their own labels."""
    for named, side in ((sources, None), (accept, True), (reject, False)):
        for loaded in load_sources(named, replace(options, any_status=True)):
            page = with_labels(loaded.required(), Path(loaded.source))
            yield page if side is None else replace(page, labels=replace(page.labels, relevant=side))


def write_filter(
    pages: Iterable[Snapshot], out: Path, classifier: str | None, *, bootstrap: bool, only_mine: bool
) -> Model:
    own = list(map(example_of, pages))
    if not bootstrap and (unlabelled := sum(example.relevant is None for example in own)):
        raise UsageError(
            f"{unlabelled} pages have no label. Name them with --accept or --reject, or add --bootstrap."
        )
    examples = own if only_mine else bundled_examples() + own
    model = train_filter(examples, classifier, rounds=ROUNDS if bootstrap else 0)
    save_model(model, out)
    return model


def write_text_filter(pages: Iterable[Snapshot], out: Path, configuration: str, steps: int) -> int:
    """Returns how many pages it learned from."""
    text_model.require_spacy()
    text_model.check_destination(out)
    texts = [
        (text_model.page_text(each.page), side)
        for each in pages
        if not each.masked and (side := example_of(each).relevant) is not None
    ]
    check_sides([side for _, side in texts])
    text_model.save_text_model(text_model.train_text_model(texts, configuration, steps=steps), out)
    return len(texts)
