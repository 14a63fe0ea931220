"""The question that `wresMeasure` is asked, and its answer as a Page."""

from typing import Any

from wres.core.errors import UsageError
from wres.core.limits import MAX_DEPTH, MAX_ELEMENTS, too_large
from wres.loading.browser.rendered import Rendered
from wres.page.snapshot.columns import page_from_columns


def measure_request(
    *, within: str | None, address: str | None = None, own_tab: bool, max_elements: int = MAX_ELEMENTS
) -> dict[str, Any]:
    """Only a tab of Wres's own may be changed: its animations ended, its consent dialog put away."""
    limits = {"maxElements": max_elements, "maxDepth": MAX_DEPTH}
    return {"within": within, "address": address, "tidy": own_tab, **limits}


def rendered_from(answer: dict[str, Any]) -> Rendered:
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
