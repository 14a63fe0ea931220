"""What the default filter learns from."""

from pathlib import Path

from wres.core.files import bundled_folder
from wres.extraction.relevancy.examples import Example, example_of
from wres.learning.dataset.folders.pages import bundled_dataset
from wres.page.snapshot import SUFFIX, read_snapshot


def generated_folder() -> Path:
    return bundled_folder("datasets") / "generated"


def examples_in(folder: Path) -> list[Example]:
    return [example_of(read_snapshot(path)) for path in sorted(folder.glob(f"*{SUFFIX}"))]


def bundled_examples() -> list[Example]:
    return examples_in(bundled_dataset()) + examples_in(generated_folder())
