"""`wres extract`, and the options that say what to extract, which `wres watch` shares."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wres.cli.batch import Batch, FeatureFile, Format, KnowledgeFiles, ModelFile, Out, RecipeFile, Sources
from wres.cli.browser_options import with_browser_options
from wres.cli.option_groups import Command, option_group
from wres.cli.table_options import with_table_options
from wres.core.destination import choose_format
from wres.extraction.results.extraction import Extraction
from wres.extraction.results.rows import Layout
from wres.loading.browser.options import BrowserOptions
from wres.loading.sources.files import holds_only_snapshots

if TYPE_CHECKING:
    from wres.extraction.extractor import Extractor


@dataclass(frozen=True)
class ExtractionJob:
    sources: list[str]
    options: BrowserOptions
    # For `Extractor.load`.
    settings: dict[str, Any]
    details: bool
    delay: float

    @cached_property
    def extractor(self) -> "Extractor":
        from wres.extraction.extractor import Extractor

        return Extractor.load(options=self.options, **self.settings)

    @contextmanager
    def run(self, doing: str, *, all_rankings: bool = True) -> Iterator[tuple[Iterator[Extraction], Batch]]:
        """The results, whose errors and notes the batch prints and counts as they are taken.

        Without `all_rankings`, only the items of the main list get their details.
        """
        from wres.loading.browser.browser import Browser

        with ExitStack() as stack:
            options = replace(self.options, screenshot=self.settings["overlay"] is not None)
            browser = stack.enter_context(Browser(options))
            # Chromium takes longer to start than NumPy, the extractor and its model take to load.
            if not all(map(holds_only_snapshots, self.sources)):
                browser.warm_up()
            from wres.loading.sources.loader import expand_folders

            pages = expand_folders(self.sources)
            found = self.extractor.extract_many(
                pages, first_overlay_as_named=len(pages) == 1, browser=browser
            )
            stack.enter_context(closing(found))
            batch = stack.enter_context(Batch(doing, len(pages)))
            if self.details:
                from wres.collection.crawling.details import with_details

                found = with_details(
                    found,
                    self.extractor,
                    self.delay,
                    batch.show_details,
                    all_rankings=all_rankings,
                    sources=pages,
                )
                stack.enter_context(closing(found))
            yield batch.track(found), batch


def _job(
    sources: Sources,
    options: BrowserOptions,
    within: Annotated[
        str | None, typer.Option(metavar="CSS", help="Look only inside the elements that this matches.")
    ] = None,
    min_confidence: Annotated[
        float | None, typer.Option(metavar="0..1", help="Leave out lists with a lower confidence.")
    ] = None,
    ranking: Annotated[
        int | None, typer.Option(metavar="N", help="Take only list N, as `wres inspect` numbers them.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", help="Take only the first N items of each list.")
    ] = None,
    overlay: Annotated[
        Path | None,
        typer.Option(metavar="FILE.png", help="Draw the result on the page. Several pages are numbered."),
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="Open each item's own page, and add its fields.")
    ] = False,
    delay: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0, help="With --details, the pause between a host's pages."),
    ] = 1.0,
    model: ModelFile = None,
    features: FeatureFile = None,
    recipe: RecipeFile = None,
    kb: KnowledgeFiles = None,
) -> ExtractionJob:
    files = {"model": model, "features": features, "recipe": recipe, "kb": kb, "overlay": overlay}
    choices = {"within": within, "min_confidence": min_confidence, "ranking": ranking, "limit": limit}
    return ExtractionJob(sources, options, files | choices, details, delay)


def with_extraction_options(command: Command) -> Command:
    """Replace a command's `job` parameter by the sources and all options that say what to extract."""
    return with_browser_options()(option_group("job", _job)(command))


@with_table_options()
@with_extraction_options
def extract(job: ExtractionJob, layout: Layout, out: Out = None, format: Format = None) -> None:
    """Find the rankings on pages and write one row per item."""
    chosen = choose_format(format, out)
    layout.check(chosen)
    is_nested = layout.is_nested(chosen)
    with job.run("Extracting", all_rankings=is_nested or not layout.is_main_list_only) as (extractions, _):
        from wres.collection.output.writers import write_extractions

        extractor = job.extractor
        layout = replace(
            layout, first_ranking=extractor.ranking or 1, recipe_columns=extractor.recipe_columns
        )
        write_extractions(
            (each.as_json(for_table=not is_nested) for each in extractions), chosen, out, layout
        )
