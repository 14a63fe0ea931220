"""Aljabary's spaCy text classifiers, C1 and C2. They need the `spacy` extra, and pages with real words."""

import json
import random
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from wres.core.errors import SetupError, UsageError, malformed
from wres.page.page import Page

# The thesis's Table 6.
CONFIGURATIONS = {
    "C1": {"vars.depth": 4, "vars.width": 64, "vars.ngram_size": 3},
    "C2": {"vars.depth": 5, "vars.width": 128, "vars.ngram_size": 5},
}
# The thesis allows 20,000 steps and reads whole pages.
STEPS = 300
WORDS = 100
_MARKER = "wres.json"
_FORMAT = {"format": "wres-text-model", "version": 1}
_ACCEPT, _REJECT = "accept", "reject"


@dataclass(frozen=True)
class TextModel:
    pipeline: Any
    words: int

    def score(self, page: Page) -> float:
        return self.score_text(page_text(page))

    def score_text(self, text: str) -> float:
        found = self.pipeline(_first_words(text, self.words)).cats
        total = found[_ACCEPT] + found[_REJECT]
        # Figure 19's classes are not exclusive, so they need not sum to 1. A wordless page has neither.
        return float(found[_ACCEPT] / total) if total else 0.0


def page_text(page: Page) -> str:
    return f"{page.title} {page.text[0]}"


def _first_words(text: str, count: int) -> str:
    # The second limit is for scripts without spaces.
    return " ".join(text[: 20 * count].split()[:count])


def require_spacy() -> Any:
    try:
        import spacy
    except ImportError:
        raise SetupError("spaCy is not installed. Run `pip install spacy`.") from None
    return spacy


def train_text_model(
    examples: Sequence[tuple[str, bool]],
    configuration: str,
    *,
    language: str = "xx",
    steps: int = STEPS,
    words: int = WORDS,
) -> TextModel:
    """`examples` are texts, each with whether it is relevant. It stops after `steps` batches."""
    spacy = require_spacy()
    spacy.util.fix_random_seed(0)
    overrides = {**CONFIGURATIONS[configuration], "nlp.lang": language}
    config = spacy.util.load_config(Path(__file__).with_name("spacy.cfg"), overrides=overrides)
    pipeline = spacy.util.load_model_from_config(config, auto_fill=True)
    training = spacy.registry.resolve(
        {key: pipeline.config.interpolate()["training"][key] for key in ("batcher", "optimizer", "dropout")}
    )
    documents = [
        spacy.training.Example.from_dict(
            pipeline.make_doc(_first_words(text, words) or "-"),
            {"cats": {_ACCEPT: float(relevant), _REJECT: float(not relevant)}},
        )
        for text, relevant in examples
    ]
    pipeline.initialize(lambda: documents)
    optimizer = training["optimizer"]
    for batch in islice(training["batcher"](_endless(documents)), steps):
        pipeline.update(batch, drop=training["dropout"], sgd=optimizer)
        optimizer.step_schedules()
    return TextModel(pipeline, words)


def _endless(documents: list[Any]) -> Iterator[Any]:
    """Accepted and rejected pages in turn: a short run on uneven sides learns only the commoner one."""
    shuffler = random.Random(0)
    sides = [[each for each in documents if each.reference.cats[side]] for side in (_ACCEPT, _REJECT)]
    while True:
        yield from map(shuffler.choice, sides)


def check_destination(folder: Path) -> None:
    if folder.exists() and not (folder / _MARKER).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder} exists and is no spaCy filter. Name a new folder.")


def save_text_model(model: TextModel, folder: Path) -> None:
    check_destination(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "new")
        model.pipeline.to_disk(draft)
        (draft / _MARKER).write_text(json.dumps({**_FORMAT, "words": model.words}))
        if folder.exists():
            shutil.move(folder, Path(scratch, "old"))
        draft.rename(folder)


def load_text_model(folder: Path) -> TextModel:
    cure = "Make one with `wres train-filter`."
    with malformed(f"{folder}: not a spaCy filter", cure, OSError, raised=UsageError):
        marker = json.loads((folder / _MARKER).read_bytes())
        if {key: marker[key] for key in _FORMAT} != _FORMAT:
            raise ValueError("its version is unknown")
        return TextModel(require_spacy().load(folder), int(marker["words"]))
