"""`wres crawl`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress

from wres.cli.batch import KnowledgeFiles, ModelFile
from wres.cli.run import SOME_FAILED
from wres.core.errors import UsageError
from wres.core.executor_dask import dask_client
from wres.crawl import crawler, guard
from wres.crawl.frontier import Tally
from wres.crawl.outputs import PAGES_FILE
from wres.crawl.parquet import PARQUET_FILE, require_pyarrow, write_parquet
from wres.crawl.seeds import read_seeds
from wres.crawl.settings import Settings
from wres.crawl.summary import SUMMARY_FILE
from wres.crawl.visitor import Models, Visitor
from wres.crawl.workers import LocalWorkers, Workers
from wres.entities.fields import load_knowledge
from wres.model.model import load_model
from wres.ranking import stages
from wres.relevancy.filter import load_filter

_USUAL = Settings()
_SECONDS_BETWEEN_LINES = 30


def _number(name: str, text: str, least: float, metavar: str = "N") -> Any:
    return typer.Option(name, help=text, min=least, metavar=metavar)


def crawl(
    seeds: Annotated[Path, typer.Argument(metavar="SEEDS", help="Addresses: a text, CSV or xlsx file.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="A crawl that is here goes on.")],
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of addresses, by heading or number.")
    ] = None,
    pages_per_site: Annotated[
        int, _number("--pages-per-site", "Internal links to follow, beside the home page.", 0)
    ] = _USUAL.pages_per_site,
    external_depth: Annotated[
        int, _number("--external-depth", "Linked sites are crawled too, this many links away.", 0)
    ] = 0,
    no_filter: Annotated[bool, typer.Option("--no-filter", help="Take every page as relevant.")] = False,
    snapshots: Annotated[bool, typer.Option("--snapshots", help="Keep a snapshot of each page.")] = False,
    warc: Annotated[bool, typer.Option("--warc", help="Keep each page's reply in pages.warc.gz.")] = False,
    parquet: Annotated[bool, typer.Option("--parquet", help="Write the items to items.parquet.")] = False,
    delay: Annotated[
        float, _number("--delay", "The pause between a host's pages.", 0, "SECONDS")
    ] = _USUAL.delay,
    timeout: Annotated[
        float, _number("--timeout", "The deadline for fetching a page, and for rendering it.", 0.1, "SECONDS")
    ] = _USUAL.timeout,
    max_megabytes: Annotated[float, _number("--max-megabytes", "The largest page.", 0.01)] = _USUAL.max_bytes
    >> 20,
    contact: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="How site owners reach you; part of the user agent.")
    ] = None,
    locale: Annotated[
        str | None, typer.Option(metavar="TAG", help="The language to ask for, such as nl.")
    ] = None,
    model: ModelFile = None,
    filter_model: Annotated[
        Path | None,
        typer.Option("--filter-model", metavar="FILE", help="A filter made by `wres train-filter`."),
    ] = None,
    kb: KnowledgeFiles = None,
    jobs: Annotated[int | None, _number("--jobs", "Hosts at work at once; by default 4 a core.", 1)] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> None:
    """Go from a list of sites to their rankings, politely. The same command goes on after a stop."""
    if contact and not (contact.isascii() and contact.isprintable()):
        raise UsageError("--contact goes into a header. Write it on one line, in ASCII.")
    if parquet:
        require_pyarrow()
    settings = Settings(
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
    make_visitor = partial(Visitor, settings, _models(model, filter_model, kb), guard.Network())
    # The first seed is read now, so that a bad file leaves no folder behind.
    listed = read_seeds(seeds, column)
    listed = chain([next(listed)], listed)
    with _workers(make_visitor, jobs, scheduler, out) as workers, _progress() as show:
        tally = crawler.crawl(listed, out, settings, workers, show)
    if parquet:
        write_parquet(out / PAGES_FILE, out / PARQUET_FILE)
    print(f"{_counts(tally)}.\nThe pages are in {out / PAGES_FILE}, and the summary is {out / SUMMARY_FILE}.")
    if tally.error:
        raise typer.Exit(SOME_FAILED)


def _models(ranking: Path | None, relevancy: Path | None, kb: list[Path] | None) -> Models:
    models = Models(
        load_model(ranking) if ranking else None,
        load_filter(relevancy) if relevancy else None,
        load_knowledge(kb) if kb else None,
    )
    if models.ranking:
        models.ranking.expect(stages.MODEL_KIND, stages.FEATURE_SET, stages.FEATURE_VERSION)
    return models


@contextmanager
def _workers(
    make_visitor: Callable[[], Visitor], jobs: int | None, scheduler: str | None, out: Path
) -> Iterator[Workers]:
    if scheduler is None:
        with closing(LocalWorkers(make_visitor(), jobs or 4 * (os.cpu_count() or 1))) as local:
            yield local
        return
    with dask_client(scheduler) as client:
        from wres.crawl.cluster import ClusterWorkers

        with closing(ClusterWorkers(client, make_visitor, str(out.resolve()))) as cluster:
            yield cluster


def _counts(tally: Tally) -> str:
    return (
        f"{tally.sites_done:,} of {tally.sites:,} sites, {tally.pages:,} pages, "
        f"{tally.rejected:,} rejects, {tally.error:,} errors"
    )


@contextmanager
def _progress() -> Iterator[Callable[[Tally], None]]:
    """A bar in a terminal; in a log, a line now and then."""
    shown_at = time.monotonic()

    def log(tally: Tally) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > _SECONDS_BETWEEN_LINES:
            shown_at = time.monotonic()
            print(_counts(tally), file=sys.stderr)

    if not sys.stderr.isatty():
        yield log
        return
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading the seeds", total=None)
        yield lambda tally: bar.update(
            task, description=_counts(tally), completed=tally.sites_done, total=tally.sites
        )
