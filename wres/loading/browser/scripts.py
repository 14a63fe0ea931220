"""The JavaScript that runs inside pages, the request that measures a page, and its answer as a Page."""

from functools import cache
from pathlib import Path
from typing import Any

from wres.core.errors import UsageError
from wres.core.limits import MAX_DEPTH, MAX_ELEMENTS, too_large
from wres.loading.browser.rendered import Rendered

_FOLDER = Path(__file__).with_name("js")


def _joined(*paths: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def capture_source() -> str:
    """One classic script that defines `wresCapture(isForeign)`: capture.js with what it calls."""
    return _joined(*sorted((_FOLDER / "measure").glob("*.js")), _FOLDER.with_name("capture.js"))


@cache
def driver_source() -> str:
    """All that Python calls in a page's isolated world."""
    return capture_source() + _joined(*sorted((_FOLDER / "drive").glob("*.js")))


@cache
def early_source(name: str) -> str:
    """A script that runs in the page's own world, before the page's scripts."""
    return _joined(_FOLDER / f"{name}.js")


def measure_request(
    *, within: str | None, address: str | None = None, own_tab: bool, max_elements: int = MAX_ELEMENTS
) -> dict[str, Any]:
    """Only a tab of Wres's own may be changed: its animations ended, its consent dialog put away."""
    limits = {"maxElements": max_elements, "maxDepth": MAX_DEPTH}
    return {"within": within, "address": address, "tidy": own_tab, **limits}


def rendered_from(answer: dict[str, Any]) -> Rendered:
    # Imported late, so that Chromium starts while NumPy loads.
    from wres.page.snapshot.columns import page_from_columns

    if "badSelector" in answer:
        raise bad_selector(answer["badSelector"])
    if "pastLimit" in answer:
        raise too_large("the page", *answer["pastLimit"])
    within = None if answer["within"] is None else tuple(answer["within"])
    return Rendered(
        page_from_columns(answer["columns"]), within=within, has_next_page=answer["nextPage"] is not None
    )


def bad_selector(selector: str) -> UsageError:
    return UsageError(f"{selector!r} is not a CSS selector. Write one such as '#results' or 'table.top'.")
