"""A crawl in its folder, from the seeds to the last file."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from wres.collection.crawling.database import open_state
from wres.collection.crawling.exports import (
    PARQUET_FILE,
    SITES_FILE,
    SUMMARY_FILE,
    require_pyarrow,
    write_parquet,
    write_summary,
)
from wres.collection.crawling.frontier import Counts
from wres.collection.crawling.journal import PAGES_FILE, SNAPSHOT_FOLDER, WARC_FILE, Journal
from wres.collection.crawling.planner import Planner
from wres.collection.crawling.reruns import archive_finished_run, reopen_errors
from wres.collection.crawling.settings import CrawlSettings
from wres.collection.crawling.visitor import Visitor
from wres.collection.crawling.workers import LocalWorkers, Workers, run_until_done
from wres.collection.output.writers import write_extractions
from wres.core.errors import UsageError
from wres.core.executor_dask import dask_client
from wres.extraction.extractor import AnyPath, Extractor
from wres.extraction.results.rows import FIXED_COLUMNS, ITEM_COLUMNS, Getter, Layout
from wres.loading.net import guard
from wres.loading.net.addresses import origin_of
from wres.loading.sources.seeds import Seed, read_seeds, seeds_of

ITEMS_FILE = "items.csv"
_EXTRACTOR_SETTINGS = {
    "model",
    "features",
    "recipe",
    "kb",
    "filter_model",
    "min_confidence",
    "ranking",
    "limit",
}
_FILES = (PAGES_FILE, WARC_FILE, SNAPSHOT_FOLDER, ITEMS_FILE, PARQUET_FILE, SITES_FILE, SUMMARY_FILE)


@dataclass(frozen=True)
class Crawl:
    """A finished crawl."""

    folder: Path
    sites: int
    pages: int
    rejects: int
    errors: int
    # The pages that this call fetched.
    fetched: int
    # Where `refresh` has moved the previous run.
    earlier: Path | None

    def lines(self) -> Iterator[dict[str, Any]]:
        """The lines of pages.jsonl, parsed."""
        with (self.folder / PAGES_FILE).open("rb") as lines:
            yield from map(json.loads, lines)


def crawl(
    seeds: AnyPath | Iterable[str],
    out: AnyPath,
    *,
    column: str | None = None,
    csv: bool = False,
    parquet: bool = False,
    refresh: bool = False,
    retry_errors: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Crawl:
    """`wres crawl`, from a file of seeds or from addresses. docs/crawling.md lists the settings."""
    if isinstance(seeds, str) and "://" in seeds:
        seeds = [seeds]
    own = {each.name: settings.pop(each.name) for each in fields(CrawlSettings) if each.name in settings}
    if unknown := sorted(settings.keys() - _EXTRACTOR_SETTINGS):
        raise UsageError(f"a crawl has no setting {unknown[0]!r}. docs/crawling.md lists its settings.")
    return run_crawl(
        read_seeds(Path(seeds), column) if isinstance(seeds, str | os.PathLike) else seeds_of(seeds),
        Path(out),
        CrawlSettings(**own),
        Extractor.load(**settings),
        parquet=parquet,
        csv=Layout() if csv else None,
        refresh=refresh,
        retry_errors=retry_errors,
        jobs=jobs,
        scheduler=scheduler,
    )


def run_crawl(
    seeds: Iterator[Seed],
    folder: Path,
    settings: CrawlSettings,
    extractor: Extractor,
    *,
    parquet: bool = False,
    csv: Layout | None = None,
    refresh: bool = False,
    retry_errors: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Counts], None] = lambda _: None,
) -> Crawl:
    """Start a crawl in `folder`, or continue the one that is there."""
    if parquet:
        require_pyarrow()
    if scheduler and extractor.model.own_features:
        raise UsageError("a cluster cannot run the code of --features. Leave --scheduler out.")
    if csv:
        csv.check("csv")
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder}: this is a file, but --out needs a folder.")
    # Passwords are never stored. A crawl that continues reads them from the seeds again.
    all_seeds = list(seeds)
    logins = {origin_of(url): seed.login for seed in all_seeds if seed.login for url in seed.urls}
    options = replace(settings.browser_options, logins=logins)
    # A cluster has its own processes for a machine's cores.
    make_visitor = partial(Visitor, settings, options, extractor, guard.Network(), 1 if scheduler else None)
    with _workers(make_visitor, jobs, scheduler, folder) as workers:
        folder.mkdir(parents=True, exist_ok=True)
        earlier = archive_finished_run(folder, _FILES, settings, refresh=refresh)
        with open_state(folder, settings) as db:
            if retry_errors:
                reopen_errors(folder, db, settings)
            with closing(Journal(folder, db, settings)) as journal:
                planner = Planner(db, journal, settings)
                counts, before = planner.frontier.counts, planner.frontier.counts.pages
                for seed in all_seeds:
                    planner.frontier.add_seed(seed)
                journal.commit()
                run_until_done(planner, workers, on_progress)
            write_summary(db, counts, folder)
    done = Crawl(
        folder, counts.sites, counts.pages, counts.rejected, counts.error, counts.pages - before, earlier
    )
    if parquet:
        write_parquet(done.lines(), folder / PARQUET_FILE)
    if csv:
        site: dict[str, Getter] = {"site": lambda placed: placed.line["site"]}
        fixed = (
            {name: FIXED_COLUMNS[name] for name in ("source", "ranking", "position")} | site | ITEM_COLUMNS
        )
        layout = replace(csv, recipe_columns=extractor.recipe_columns)
        write_extractions(done.lines(), "csv", folder / ITEMS_FILE, layout, fixed)
    return done


@contextmanager
def _workers(
    make_visitor: Callable[[], Visitor], jobs: int | None, scheduler: str | None, folder: Path
) -> Iterator[Workers]:
    if scheduler is None:
        with closing(LocalWorkers(make_visitor(), jobs or 4 * (os.cpu_count() or 1))) as local:
            yield local
        return
    with dask_client(scheduler) as client:
        from wres.collection.crawling.cluster import ClusterWorkers

        with closing(ClusterWorkers(client, make_visitor, str(folder.resolve()))) as cluster:
            yield cluster
