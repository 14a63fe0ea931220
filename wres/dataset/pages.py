"""Folders of labelled pages: reading one, and building its masked copy."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from wres.core.files import bundled_folder, write_atomically
from wres.page.lexicon import kept_words
from wres.page.masking import mask_snapshot
from wres.page.snapshot import SUFFIX, Snapshot, write_snapshot
from wres.sources.labelled import labelled_pages

# Beside masked pages: the words that their masking kept.
LEXICON_FILE = "LEXICON"


def bundled_dataset() -> Path:
    return bundled_folder("datasets") / "rankings"


def load_pages(folder: Path) -> list[Snapshot]:
    """Snapshots, or saved pages with label files, in the order of their names."""
    return list(labelled_pages(folder))


def write_masked(snapshots: Iterable[Snapshot], folder: Path) -> Iterator[Path]:
    """Yield each file as it is written. The same pages give the same bytes."""
    masked_here = True
    for snapshot in snapshots:
        masked_here &= not snapshot.masked
        path = folder / f"{snapshot.name}{SUFFIX}"
        write_snapshot(mask_snapshot(snapshot), path)
        yield path
    if masked_here:
        write_atomically(folder / LEXICON_FILE, "".join(f"{word}\n" for word in sorted(kept_words())))


def words_masked_away(folder: Path) -> list[str]:
    """The words that joined the lexicon after the folder was built. A feature cannot find them there."""
    path = folder / LEXICON_FILE
    return sorted(kept_words() - set(path.read_text(encoding="utf-8").split())) if path.is_file() else []
