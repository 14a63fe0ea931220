"""`wres crawl`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress

from wres.cli.batch import FeatureFile, KnowledgeFiles, ModelFile, RecipeFile
from wres.cli.run import SOME_FAILED
from wres.cli.table_options import with_table_options
from wres.collection.crawling import crawler
from wres.collection.crawling.exports import SUMMARY_FILE
from wres.collection.crawling.frontier import Counts
from wres.collection.crawling.journal import PAGES_FILE
from wres.collection.crawling.settings import CrawlSettings
from wres.extraction.extractor import Extractor
from wres.extraction.results.rows import Layout
from wres.loading.sources.seeds import read_seeds

_DEFAULTS = CrawlSettings()
_SECONDS_BETWEEN_LINES = 30


def _number(name: str, text: str, least: float, metavar: str = "N") -> Any:
    return typer.Option(name, help=text, min=least, metavar=metavar)


@with_table_options(omit=("sheets",))
def crawl(
    seeds: Annotated[Path, typer.Argument(metavar="SEEDS", help="Addresses: a text, CSV or xlsx file.")],
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="DIR", help="The output folder. A crawl in it continues.")
    ],
    layout: Layout,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of addresses, by heading or number.")
    ] = None,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Fetch a finished crawl again; the earlier run moves to runs/.")
    ] = False,
    retry_errors: Annotated[
        bool, typer.Option("--retry-errors", help="Try the pages that failed once more.")
    ] = False,
    pages_per_site: Annotated[
        int, _number("--pages-per-site", "How many internal links to follow.", 0)
    ] = _DEFAULTS.pages_per_site,
    external_depth: Annotated[
        int, _number("--external-depth", "Also crawl linked sites, up to N links away.", 0)
    ] = 0,
    no_filter: Annotated[bool, typer.Option("--no-filter", help="Treat every page as relevant.")] = False,
    snapshots: Annotated[bool, typer.Option("--snapshots", help="Keep a snapshot of each page.")] = False,
    warc: Annotated[bool, typer.Option("--warc", help="Keep each page's reply in pages.warc.gz.")] = False,
    parquet: Annotated[bool, typer.Option("--parquet", help="Write the items to items.parquet.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Write the items to items.csv.")] = False,
    delay: Annotated[
        float, _number("--delay", "The pause between a host's pages.", 0, "SECONDS")
    ] = _DEFAULTS.delay,
    timeout: Annotated[
        float, _number("--timeout", "The deadline for fetching a page, and for rendering it.", 0.1, "SECONDS")
    ] = _DEFAULTS.timeout,
    max_megabytes: Annotated[
        float, _number("--max-megabytes", "The largest page to accept.", 0.01)
    ] = _DEFAULTS.max_bytes >> 20,
    contact: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="How site owners can reach you. It is sent in the user agent."),
    ] = None,
    locale: Annotated[
        str | None, typer.Option(metavar="TAG", help="The language to ask for, such as nl.")
    ] = None,
    model: ModelFile = None,
    features: FeatureFile = None,
    recipe: RecipeFile = None,
    filter_model: Annotated[
        Path | None,
        typer.Option("--filter-model", metavar="FILE", help="A filter made by `wres train-filter`."),
    ] = None,
    kb: KnowledgeFiles = None,
    jobs: Annotated[
        int | None, _number("--jobs", "How many hosts to crawl at once. The default is 4 per core.", 1)
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> None:
    """Crawl a list of sites and extract their rankings. Run the same command to continue after a stop."""
    settings = CrawlSettings(
        pages_per_site=pages_per_site,
        external_depth=external_depth,
        filter=not no_filter,
        snapshots=snapshots,
        warc=warc,
        delay=delay,
        timeout=timeout,
        max_bytes=int(max_megabytes * 2**20),
        contact=contact,
        locale=locale,
    )
    with _progress() as show:
        done = crawler.run_crawl(
            read_seeds(seeds, column),
            out,
            settings,
            Extractor.load(model=model, features=features, recipe=recipe, filter_model=filter_model, kb=kb),
            refresh=refresh,
            retry_errors=retry_errors,
            parquet=parquet,
            csv=layout if csv or layout != Layout() else None,
            jobs=jobs,
            scheduler=scheduler,
            on_progress=show,
        )
    if not done.fetched:
        retry = ", or --retry-errors for the pages that failed" if done.errors and not retry_errors else ""
        print(
            f"This crawl was finished, so it fetched nothing. Add --refresh to fetch every page again{retry}."
        )
    if done.earlier:
        print(f"The earlier run is kept in {done.earlier}.")
    elif refresh and done.pages > done.fetched:
        print("The previous run was not finished, so it was continued. Give --refresh again for a new one.")
    print(f"{_summary(done.sites, done.sites, done.pages, done.rejects, done.errors)}.")
    print(f"The pages are in {out / PAGES_FILE}, and the summary is {out / SUMMARY_FILE}.")
    if done.errors:
        raise typer.Exit(SOME_FAILED)


def _summary(sites_done: int, sites: int, pages: int, rejects: int, errors: int) -> str:
    return f"{sites_done:,} of {sites:,} sites, {pages:,} pages, {rejects:,} rejected, {errors:,} errors"


def _progress_line(counts: Counts) -> str:
    return _summary(counts.sites_done, counts.sites, counts.pages, counts.rejected, counts.error)


@contextmanager
def _progress() -> Iterator[Callable[[Counts], None]]:
    """A bar in a terminal; in a log, a line now and then."""
    shown_at = time.monotonic()

    def log(counts: Counts) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > _SECONDS_BETWEEN_LINES:
            shown_at = time.monotonic()
            print(_progress_line(counts), file=sys.stderr)

    if not sys.stderr.isatty():
        yield log
        return
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading the seeds", total=None)
        yield lambda counts: bar.update(
            task, description=_progress_line(counts), completed=counts.sites_done, total=counts.sites
        )
