"""Folders of labelled pages: reading one, and building its masked copy."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from wres.core.errors import UsageError, note
from wres.core.files import bundled_folder, write_atomically
from wres.features.registry import FeatureSet
from wres.features.sets import BUNDLED, feature_set
from wres.loading.sources.files import page_name
from wres.loading.sources.labelled import labelled_files, labelled_pages
from wres.page.lexicon import kept_words
from wres.page.masking import mask_snapshot
from wres.page.page import Page
from wres.page.snapshot import SUFFIX, Snapshot, read_snapshot, write_snapshot

# Beside masked pages: the words that their masking kept.
LEXICON_FILE = "LEXICON"


def bundled_dataset() -> Path:
    return bundled_folder("datasets") / "rankings"


def load_pages(folder: Path) -> list[Snapshot]:
    """Snapshots, or saved pages with label files, in the order of their names."""
    return list(labelled_pages(folder))


def write_masked(
    source: Path, folder: Path, prepare: Callable[[Snapshot], Snapshot] = lambda page: page
) -> list[Path]:
    """The files that were written. The same pages give the same bytes."""
    _refuse_losses(source, folder)
    features = feature_set("+".join(BUNDLED))
    kept, written = set(kept_words()), []
    for snapshot in labelled_pages(source):
        masked, path = mask_snapshot(prepare(snapshot)), folder / f"{snapshot.name}{SUFFIX}"
        write_snapshot(masked, path)
        written.append(path)
        if snapshot.masked:
            kept -= set(words_masked_away(source))
        elif changed := changed_features(snapshot.page, masked.page, features):
            note(f"{path}: masking changed the values of {', '.join(changed)}.")
    write_atomically(folder / LEXICON_FILE, "".join(f"{word}\n" for word in sorted(kept)))
    if others := sorted(set(folder.glob(f"*{SUFFIX}")) - set(written)):
        note(f"{folder} also holds pages not from {source}: {len(others)}, such as {others[0].name}.")
    return written


def _refuse_losses(source: Path, folder: Path) -> None:
    if folder.resolve().is_relative_to(source.resolve()):
        raise UsageError(
            f"{folder} would mix masked pages with their originals. Name another folder with -o."
        )
    seen: dict[str, Path] = {}
    for path in labelled_files(source):
        if (first := seen.setdefault(page_name(path), path)) != path:
            raise UsageError(f"{first} and {path} would both become {page_name(path)}{SUFFIX}. Rename one.")
        if (target := folder / f"{page_name(path)}{SUFFIX}").exists() and not read_snapshot(target).masked:
            raise UsageError(f"{target} is not masked and would be lost. Name another folder with -o.")


def changed_features(page: Page, masked: Page, features: FeatureSet) -> list[str]:
    return [
        feature.name
        for feature in features
        if not np.array_equal(feature.column(page), feature.column(masked), equal_nan=True)
    ]


def words_masked_away(folder: Path) -> list[str]:
    """The words that joined the lexicon after the folder was built. A feature cannot find them there."""
    path = folder / LEXICON_FILE
    return sorted(kept_words() - set(path.read_text(encoding="utf-8").split())) if path.is_file() else []
