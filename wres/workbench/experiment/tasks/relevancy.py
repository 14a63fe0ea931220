"""The task `relevancy`: the default filter and Aljabary's spaCy models, on sites that they never saw."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from wres.core.errors import SetupError, UsageError
from wres.extraction.relevancy import text_model
from wres.extraction.relevancy.examples import Example, example_of, is_generated
from wres.extraction.relevancy.filter import judge_features
from wres.extraction.relevancy.own_filter import examples_in, generated_folder
from wres.extraction.relevancy.training import check_sides, train_filter
from wres.learning.dataset.folds import site_folds
from wres.page.snapshot import Snapshot
from wres.workbench.experiment.output import ResultsFolder
from wres.workbench.experiment.report.relevancy import (
    JudgedPage,
    ModelResult,
    RelevancyResults,
    report_document,
)
from wres.workbench.experiment.run.runner import RunContext
from wres.workbench.experiment.spec import BaseSpec, Count, FoldCount, LabelledPages, Seed, is_bundled
from wres.workbench.experiment.tasks.registry import Task

ModelName = Literal["default", "C1", "C2"]
# A labelled page, and its fold.
Case = tuple[Snapshot, Example, int]


class RelevancySpec(BaseSpec):
    dataset: LabelledPages
    models: list[ModelName] = Field(default=["default"], min_length=1)
    optional_models: list[ModelName] = Field(default_factory=list)
    """Further models, which are left out where spaCy or the pages' words are missing."""
    folds: FoldCount = 5
    seed: Seed = 1
    languages: list[str] = Field(default=["en", "nl"])
    """Reported apart. C1 and C2 are trained for each, as in the thesis."""
    steps: Count = text_model.STEPS
    """The cap on spaCy's training steps."""
    words: Count = text_model.WORDS
    """How many of a page's first words spaCy reads."""


def run(spec: RelevancySpec, context: RunContext, out: ResultsFolder) -> RelevancyResults:
    snapshots = [each for each in context.snapshots(spec.dataset) if not is_generated(each)]
    # Without words, as the shipped filter is trained: it must work in any language.
    pairs = [(each, example_of(each, with_words=False)) for each in snapshots]
    pairs = [(snapshot, example) for snapshot, example in pairs if example.relevant is not None]
    check_sides([bool(example.relevant) for _, example in pairs])
    folds = site_folds((example.site for _, example in pairs), spec.folds, spec.seed).tolist()
    cases = [(*pair, fold) for pair, fold in zip(pairs, folds, strict=True)]
    results = RelevancyResults(
        name=spec.name,
        compare_with=spec.compare_with,
        spec=spec.written(),
        model_labelled=is_bundled(context.pages_folder(spec.dataset)),
        languages=spec.languages,
        models=[],
    )
    for name in dict.fromkeys([*spec.models, *spec.optional_models]):
        try:
            with context.console.status(f"Training {name}"):
                judged = list(_by_forest(cases) if name == "default" else _by_spacy(cases, name, spec))
            results.models.append(ModelResult(name=name, pages=judged))
        except (SetupError, UsageError) as error:
            if name in spec.models:
                results.models.append(ModelResult(name=name, status="failed", reason=str(error)))
            else:
                results.left_out[name] = str(error)
            context.say(f"{name} {'failed' if name in spec.models else 'is left out'}: {error}")
        out.save(results)
    return results


def _splits(cases: Sequence[Case]) -> Iterator[tuple[list[Case], list[Case]]]:
    for fold in sorted({fold for *_, fold in cases}):
        yield [case for case in cases if case[2] != fold], [case for case in cases if case[2] == fold]


def _judged(example: Example, score: float, reason: str | None = None) -> JudgedPage:
    return JudgedPage(
        name=example.name,
        site=example.site,
        language=example.language,
        relevant=bool(example.relevant),
        reason=example.reason,
        score=score,
        given_reason=reason,
    )


def _by_forest(cases: Sequence[Case]) -> Iterator[JudgedPage]:
    generated = examples_in(generated_folder())
    for training, testing in _splits(cases):
        model = train_filter([example for _, example, _ in training] + generated)
        for _, example, _ in testing:
            verdict = judge_features(example.features, example.words, model)
            yield _judged(example, verdict.score, verdict.reason)


def _by_spacy(cases: Sequence[Case], configuration: str, spec: RelevancySpec) -> Iterator[JudgedPage]:
    if any(snapshot.masked for snapshot, *_ in cases):
        raise UsageError("spaCy needs real words, and these pages are masked. Give --pages DIR.")
    for language in spec.languages:
        for training, testing in _splits([case for case in cases if case[1].language == language]):
            texts = [
                (text_model.page_text(each.page), bool(example.relevant)) for each, example, _ in training
            ]
            check_sides([relevant for _, relevant in texts])
            model = text_model.train_text_model(
                texts, configuration, language=language, steps=spec.steps, words=spec.words
            )
            yield from (_judged(example, round(model.score(each.page), 4)) for each, example, _ in testing)


TASK = Task(RelevancySpec, RelevancyResults, run, report_document)
