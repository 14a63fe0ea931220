"""Extractors that never saw a page's site. They are trained once, and kept under build/."""

from benchmarks.corpus import BUILD
from wres.core.cache import PACKAGE, files_digest
from wres.extraction.extractor import Extractor
from wres.extraction.ranking.train.training import Learner
from wres.extraction.relevancy.bundled import examples_in, generated_folder
from wres.extraction.relevancy.examples import example_of
from wres.extraction.relevancy.training import train_filter
from wres.learning.dataset.folders.pages import bundled_dataset, load_pages
from wres.learning.dataset.folds import site_folds
from wres.learning.model.model import load_model, save_model


def held_out_extractors(snapshots, folds):
    """By page name. Both models learn as the default ones do, from the bundled pages of the other folds."""
    # The default models change whenever the training does.
    folder = BUILD / "folds" / f"{files_digest([PACKAGE / 'model' / 'defaults'])}-{folds}"
    sites = [each.site for each in snapshots]
    fold_of = dict(zip(sites, site_folds(sites, folds, 1), strict=True))
    bundled, extractors = [], []
    for fold in range(folds):
        ranking, relevancy = (folder / f"{kind}-{fold}.wresmodel" for kind in ("ranking", "relevancy"))
        if not relevancy.exists():
            bundled = bundled or load_pages(bundled_dataset())
            seen = [each for each in bundled if fold_of[each.site] != fold]
            save_model(Learner().train(seen), ranking)
            save_model(train_filter([*map(example_of, seen), *examples_in(generated_folder())]), relevancy)
        extractors.append(Extractor(load_model(ranking), filter=load_model(relevancy)))
    return {each.name: extractors[fold_of[each.site]] for each in snapshots}
