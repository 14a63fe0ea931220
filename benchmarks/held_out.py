"""Extractors that never saw a page's site. They are trained once, and kept under build/."""

from benchmarks.corpus import BUILD
from wres.core.cache import files_digest
from wres.extraction.extractor import Extractor
from wres.extraction.ranking.train.retraining import GENERATED_PAGES, REAL_PAGES, TrainingSet, bundled_pages
from wres.extraction.ranking.train.training import Learner
from wres.learning.dataset.folds import site_folds
from wres.learning.model.model import default_path, load_model, save_model


def fold_models(folds, generated=True):
    """Where each fold's model is kept. The default model changes whenever the training does."""
    name = f"{files_digest([default_path('ranking')])}-{folds}{'' if generated else '-real'}"
    return [BUILD / "folds" / name / f"ranking-{fold}.wresmodel" for fold in range(folds)]


def held_out_extractors(snapshots, folds, generated=True):
    """By page name. Each model learns as the default one does, from the bundled pages of the other folds."""
    sites = [each.site for each in snapshots]
    fold_of = dict(zip(sites, site_folds(sites, folds, 1), strict=True))
    paths, pages, learner = fold_models(folds, generated), None, Learner()
    for fold, path in enumerate(paths):
        if not path.exists():
            pages = pages or TrainingSet(
                bundled_pages(REAL_PAGES), (), bundled_pages(GENERATED_PAGES) * generated
            )
            save_model(
                pages.only({site for site in pages.sites if fold_of[site] != fold}).train(learner), path
            )
    extractors = [Extractor(load_model(path)) for path in paths]
    return {each.name: extractors[fold_of[each.site]] for each in snapshots}
