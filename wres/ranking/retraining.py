"""Learning from a user's pages beside the bundled ones, and what that changes on unseen sites."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from wres.dataset.folds import site_folds
from wres.model.model import Model
from wres.page.labels import PARTS
from wres.page.snapshot import Snapshot
from wres.ranking.decode import find_rankings
from wres.ranking.scoring import label_counts, page_verdict
from wres.ranking.training import train_ranking_model

# One page among hundreds is outvoted even on its own site. So a user's pages are repeated, until they
# are this share of the bundled ones.
OWN_SHARE = 0.2
MOST_REPEATS = 10
SEED = 1


def is_labelled(snapshot: Snapshot) -> bool:
    return snapshot.labels.ranking is not None or snapshot.labels.relevant is not None


@dataclass(frozen=True)
class Lessons:
    """The pages to learn from."""

    bundled: Sequence[Snapshot]
    own: Sequence[Snapshot] = ()

    @classmethod
    def of(cls, bundled: Sequence[Snapshot], own: Sequence[Snapshot]) -> "Lessons":
        """A user's labels replace the bundled ones of the same page. A host keeps its bundled site."""
        sites = {_host(page): page.site for page in bundled if _host(page)}
        own = [_on_site(page, sites.get(_host(page), page.site)) for page in own]
        relabelled = {page.page.url for page in own}
        return cls([page for page in bundled if page.page.url not in relabelled], own)

    @property
    def sites(self) -> set[str]:
        return {page.site for page in (*self.bundled, *self.own)}

    def only(self, sites: set[str]) -> "Lessons":
        return Lessons(*([p for p in pages if p.site in sites] for pages in (self.bundled, self.own)))

    def train(self, classifier: str | None = None) -> Model:
        repeats = min(max(round(OWN_SHARE * len(self.bundled) / max(len(self.own), 1)), 1), MOST_REPEATS)
        model = train_ranking_model([*self.bundled, *[*self.own] * repeats], classifier)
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


@dataclass
class Score:
    """How the pages added so far were read, by element, against their labels."""

    with_ranking: int = 0
    fully: int = 0
    without_ranking: int = 0
    false_rankings: int = 0
    _right: Counter[str] = field(default_factory=Counter)
    _found_and_labelled: Counter[str] = field(default_factory=Counter)

    def add(self, pages: Sequence[Snapshot], model: Model) -> "Score":
        for snapshot in pages:
            page, labelled = snapshot.page, snapshot.labels.ranking
            best = next(iter(find_rankings(page, model)), None)
            if labelled is None:
                self.without_ranking += 1
                self.false_rankings += best is not None
                continue
            self.with_ranking += 1
            self.fully += page_verdict(page, best, labelled) == "fully"
            for label, (right, found, total) in label_counts(page, best, labelled).items():
                self._right[label] += right
                self._found_and_labelled[label] += found + total
        return self

    def figures(self) -> dict[str, str]:
        """As text, by name. A figure that no page bears on is left out."""
        figures = {}
        if self.with_ranking:
            figures["fully extracted"] = _share(self.fully, self.with_ranking)
        for label in ("item", *PARTS):
            if total := self._found_and_labelled[label]:
                figures[f"{label} F1"] = f"{2 * self._right[label] / total:.2f}"
        if self.without_ranking:
            figures["ranking where none is"] = _share(self.false_rankings, self.without_ranking)
        return figures


def _share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.0%})"


@dataclass
class Comparison:
    """By `own` and `bundled`: the score of models without the user's pages, and of models with them."""

    before: defaultdict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    after: defaultdict[str, Score] = field(default_factory=lambda: defaultdict(Score))

    def add_fold(self, lessons: Lessons, sites: set[str], classifier: str | None = None) -> None:
        """Read the pages of `sites` with models that learned from all other sites."""
        taught, tested = lessons.only(lessons.sites - sites), lessons.only(sites)
        model = Lessons(taught.bundled).train(classifier) if taught.bundled else None
        if model:
            self.before["own"].add(tested.own, model)
            self.before["bundled"].add(tested.bundled, model)
        if lessons.own:
            model = taught.train(classifier) if taught.own or not model else model
            self.after["own"].add(tested.own, model)
            self.after["bundled"].add(tested.bundled, model)
