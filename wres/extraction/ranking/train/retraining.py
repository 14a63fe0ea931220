"""Learning from a user's pages beside the bundled ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from urllib.parse import urlsplit

from wres.core.files import bundled_folder
from wres.extraction.ranking.train.training import Learner, weight_of
from wres.learning.dataset.folds import site_folds
from wres.learning.model.model import Model
from wres.page.snapshot import SUFFIX, Snapshot, read_snapshot

# The folders of datasets/ that the default model learns from.
REAL_PAGES, GENERATED_PAGES = ("rankings", "rankings-2"), ("composed",)
# One page among hundreds is outvoted even on its own site. So a user's pages weigh more, until they
# are this share of the bundled ones.
OWN_SHARE, MAX_OWN_WEIGHT = 0.1, 20
SEED = 1


def bundled_pages(folders: Sequence[str]) -> list[Snapshot]:
    paths = (sorted((bundled_folder("datasets") / folder).glob(f"*{SUFFIX}")) for folder in folders)
    return list(map(read_snapshot, chain.from_iterable(paths)))


@dataclass(frozen=True)
class TrainingSet:
    """The pages to learn from. Generated ones are never scored, so they belong to no fold."""

    bundled: Sequence[Snapshot]
    own: Sequence[Snapshot] = ()
    generated: Sequence[Snapshot] = ()

    @classmethod
    def of(
        cls, bundled: Sequence[Snapshot], own: Sequence[Snapshot], generated: Sequence[Snapshot] = ()
    ) -> "TrainingSet":
        """A user's labels replace the bundled ones of the same page. A host keeps its bundled site."""
        sites = {_host(page): page.site for page in bundled if _host(page)}
        own = [_on_site(page, sites.get(_host(page), page.site)) for page in own]
        relabelled = {page.page.url for page in own}
        return cls([page for page in bundled if page.page.url not in relabelled], own, generated)

    @property
    def sites(self) -> set[str]:
        return {page.site for page in (*self.bundled, *self.own)}

    def only(self, sites: set[str]) -> "TrainingSet":
        bundled, own = ([page for page in pages if page.site in sites] for pages in (self.bundled, self.own))
        return replace(self, bundled=bundled, own=own)

    def train(self, learner: Learner) -> Model:
        own_weight = min(max(OWN_SHARE * len(self.bundled) / max(len(self.own), 1), 1), MAX_OWN_WEIGHT)
        pages = [(learner.examples(page), weight_of(page)) for page in (*self.bundled, *self.generated)]
        pages += [(learner.examples(page), own_weight) for page in self.own]
        model = learner.fit(pages, {page.site for page in self.own})
        counts = {"pages": len(self.bundled) + len(self.own), "ownPages": len(self.own)}
        return replace(model, notes={**model.notes, **counts})

    def folds(self, count: int) -> list[set[str]]:
        """The sites of each fold. The user's are dealt out apart, so that no fold holds them all."""
        folds: list[set[str]] = [set() for _ in range(count)]
        own = {page.site for page in self.own}
        others = [page.site for page in self.bundled if page.site not in own]
        for sites in filter(None, (others, [page.site for page in self.own])):
            for site, fold in zip(sites, site_folds(sites, min(count, len(set(sites))), SEED), strict=True):
                folds[fold].add(site)
        return [fold for fold in folds if fold]


def _host(snapshot: Snapshot) -> str:
    return (urlsplit(snapshot.page.url).hostname or "").removeprefix("www.")


def _on_site(snapshot: Snapshot, site: str) -> Snapshot:
    return (
        snapshot if site == snapshot.site else replace(snapshot, labels=replace(snapshot.labels, site=site))
    )
