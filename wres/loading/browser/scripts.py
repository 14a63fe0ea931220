"""The JavaScript that runs inside pages."""

from functools import cache
from pathlib import Path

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
