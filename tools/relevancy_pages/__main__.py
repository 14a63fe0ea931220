"""Write the filter's generated training pages: `python -m tools.relevancy_pages [FOLDER]`.

Among the real pages nearly every small one is junk and every large one relevant. These break that tie.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from tools.relevancy_pages.junk import junk_page
from tools.relevancy_pages.relevant import relevant_page
from tools.relevancy_pages.writer import Writer
from wres.extraction.relevancy.examples import GENERATED
from wres.extraction.relevancy.own_filter import generated_folder
from wres.loading.browser.browser import Browser
from wres.loading.browser.options import BrowserOptions
from wres.page.labels import REJECT_REASONS, Labels
from wres.page.snapshot import SUFFIX, Snapshot, write_snapshot

RELEVANT_PAGES = 280
PAGES_A_REASON = 45
ADDRESS = "https://generated.example.org/"


def main(folder: Path) -> None:
    plan: list[tuple[str | None, int]] = [(None, number) for number in range(RELEVANT_PAGES)]
    plan += [(reason, number) for reason in REJECT_REASONS for number in range(PAGES_A_REASON)]
    with Browser(BrowserOptions(offline=True)) as browser, tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "page.html")
        for reason, number in plan:
            name = f"{reason or 'relevant'}-{number:03}"
            markup = junk_page(Writer(name), reason) if reason else relevant_page(Writer(name))
            file.write_text(markup.replace("<meta", f'<base href="{ADDRESS}"><meta', 1), encoding="utf-8")
            page = browser.render(file.as_uri()).page
            page = replace(page, url=ADDRESS, meta={**page.meta, "address": ADDRESS})
            labels = Labels(relevant=not reason, reject_reason=reason, provenance={"labels": GENERATED})
            # Marked as masked, since its words mean nothing.
            write_snapshot(Snapshot(name, page, labels, masked=True), folder / f"{name}{SUFFIX}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else generated_folder())
