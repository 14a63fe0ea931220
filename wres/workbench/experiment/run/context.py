"""How a spec is to be run: what the command line says, beside the spec itself."""

from dataclasses import dataclass, field
from pathlib import Path

from rich.console import Console

from wres.core.escaping import printable
from wres.learning.dataset.folders.pages import load_pages
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.spec.base import LabelledPages, pages_folder


@dataclass(frozen=True)
class RunContext:
    # The spec's folder, to which the paths in it are relative.
    folder: Path
    # None is all cores.
    jobs: int | None = None
    scheduler: str | None = None
    # Labelled pages in place of the spec's own.
    pages: Path | None = None
    # Results whose folds are taken over.
    reference: Path | None = None
    # Nothing is taken from a cache.
    fresh: bool = False
    console: Console = field(default_factory=lambda: Console(highlight=False, emoji=False, soft_wrap=True))

    def say(self, text: str) -> None:
        self.console.print(printable(text), markup=False)

    def snapshots(self, dataset: LabelledPages) -> list[Snapshot]:
        with self.console.status("Reading the pages"):
            return load_pages(self.pages or pages_folder(dataset.pages, self.folder))
