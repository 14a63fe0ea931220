"""One JSON object a page, for the commands that describe whole pages."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import Any

from wres.core.errors import InputError
from wres.extraction.results.extraction import Failure
from wres.loading.sources.loader import Loaded

Json = dict[str, Any]


def page_lines(pages: Iterable[Loaded], describe: Callable[[Loaded], Json]) -> Iterator[Json]:
    """A page that cannot be read becomes an error line."""
    for loaded in pages:
        try:
            line = describe(loaded)
        except InputError as error:
            line = {"error": asdict(Failure.of(error))}
        yield {"source": loaded.source, **line}
