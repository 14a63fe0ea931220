"""`wres dataset`."""

from pathlib import Path
from typing import Annotated

import typer

from wres.cli.batch import Batch
from wres.cli.run import SOME_FAILED
from wres.core.escaping import json_text, printable

app = typer.Typer(no_args_is_help=True, help="Build, check and describe folders of labelled pages.")

Folder = Annotated[
    Path | None, typer.Argument(metavar="[DIR]", help="Labelled pages. By default, the bundled dataset.")
]
MaxItems = Annotated[
    int | None,
    typer.Option("--max-items", min=1, metavar="N", help="Leave a page's later items out of the rows."),
]
_HEADINGS = {
    "totals": "Totals",
    "rows": "Rows by label",
    "types": "Pages by type of ranking",
    "fields": "Pages by labelled field",
    "languages": "Pages by language",
    "rejected": "Rejected pages by reason",
}


@app.command()
def build(
    source: Annotated[Path, typer.Argument(metavar="DIR", help="Labelled pages.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="Where to write.")] = Path(
        "datasets/rankings"
    ),
) -> None:
    """Write masked snapshots: the pages' measurements without their words."""
    from wres.extraction.roles.examples import with_columns
    from wres.learning.dataset.folders.pages import write_masked
    from wres.loading.sources.labelled import labelled_files
    from wres.page.snapshot import Snapshot

    def measured(snapshot: Snapshot) -> Snapshot:
        batch.step()
        return with_columns(snapshot)

    with Batch("Masking", len(labelled_files(source))) as batch:
        written = write_masked(source, out, measured)
    print(f"{out}: masked pages: {len(written)}, {sum(path.stat().st_size for path in written) / 1e6:.1f} MB")


@app.command()
def check(folder: Folder = None) -> None:
    """Name every broken file and every label that breaks a rule."""
    from wres.learning.dataset.folders.check import check_folder
    from wres.learning.dataset.folders.pages import bundled_dataset
    from wres.loading.sources.labelled import labelled_files

    folder = folder or bundled_dataset()
    errors = warnings = 0
    for finding in check_folder(folder):
        print(f"{'error' if finding.is_error else 'warning'}: {printable(finding.message)}")
        errors, warnings = errors + finding.is_error, warnings + (not finding.is_error)
    print(f"Pages: {len(labelled_files(folder))}, errors: {errors}, warnings: {warnings}")
    if errors:
        raise typer.Exit(SOME_FAILED)


@app.command()
def stats(
    folder: Folder = None,
    max_items: MaxItems = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
) -> None:
    """Count pages, sites, items and rows."""
    from wres.learning.dataset.folders.pages import bundled_dataset
    from wres.learning.dataset.folders.stats import dataset_stats
    from wres.loading.sources.labelled import labelled_pages

    found = dataset_stats(labelled_pages(folder or bundled_dataset()), max_items)
    if as_json:
        print(json_text(found, indent=2))
        return
    for topic, counts in found.items():
        if counts:
            print(_HEADINGS[topic], *(f"{n:>10,}  {printable(name)}" for name, n in counts.items()), sep="\n")
