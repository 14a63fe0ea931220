"""A folder of labelled pages, rendered once and kept under build/."""

import argparse
import hashlib
import runpy
from pathlib import Path

from wres.loading.browser.scripts import capture_source
from wres.loading.sources.labelled import labelled_pages
from wres.page.snapshot import SUFFIX, Snapshot, read_snapshot, write_snapshot

BUILD = Path(__file__).resolve().parents[1] / "build"


def corpus_pages(corpus: Path) -> list[Snapshot]:
    files = [(path.name, path.stat().st_size) for path in sorted(corpus.iterdir())]
    folder = BUILD / "corpus" / hashlib.sha256(repr((files, capture_source())).encode()).hexdigest()[:12]
    if not (folder / "done").exists():
        for snapshot in labelled_pages(corpus):
            write_snapshot(snapshot, folder / f"{snapshot.name}{SUFFIX}")
        (folder / "done").touch()
    return [read_snapshot(path) for path in sorted(folder.glob(f"*{SUFFIX}"))]


def score_file(corpus: Path, file: Path | None = None) -> dict:
    """The names in `file`, or in the score.py beside `corpus`."""
    return runpy.run_path(file or corpus.resolve().parent / "score.py")


def corpus_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--scorer", type=Path, help="score.py; by default the one beside CORPUS")
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--failures", action="store_true", help="list the failures of the open sites")
    return parser


def is_sealed(snapshot: Snapshot) -> bool:
    """A fifth of the sites. Their failures are not to be looked at."""
    return int(hashlib.sha256(snapshot.site.encode()).hexdigest(), 16) % 5 == 0
