"""Is the machine ready? Each check does the real thing once, as what is present may still not run."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from wres.browser.browser import Browser
from wres.browser.rendered import StoredPage, stored_reply
from wres.core.errors import SetupError, WresError
from wres.dataset.table import Attribute, Table
from wres.model.model import default_model
from wres.weka.classifiers import find_classifier
from wres.weka.evaluation import evaluate
from wres.weka.jars import weka_version
from wres.weka.jvm import java_version


def check_setup() -> Iterator[tuple[bool, str]]:
    """For each part: whether it works, and what was found."""
    checks: dict[str, Callable[[], str]] = {
        "Java": java_version,
        "Weka": lambda: f"{weka_version()}, {_learns('J48')}",
        "LibSVM": partial(_learns, "LibSVM"),
        "Browser": _browser,
        "Ranking model": partial(_model, "ranking"),
        "Relevancy model": partial(_model, "relevancy"),
    }
    for name, check in checks.items():
        try:
            yield True, f"{name}: {check()}"
        except WresError as error:
            yield False, f"{name}: {error}"


def _learns(name: str) -> str:
    labels = np.arange(20) % 2
    table = Table((Attribute("x"),), labels[:, None].astype(float), ("even", "odd"), labels)
    if not np.array_equal(evaluate(find_classifier(name), table, table).predictions, labels):
        raise SetupError(f"{name} gives wrong answers on a plain table. Install Wres again.")
    return f"{name} learns a small table"


def _browser() -> str:
    with Browser() as browser:
        page = browser.render(StoredPage("file:///wres.html", stored_reply(b"<p>Wres</p>", "text/html"))).page
        if not page.boxes.height[-1]:
            raise SetupError("it draws no text. Install a font (`sudo apt install fonts-liberation`).")
        return f"Chromium {browser.version()} renders a page"


def _model(kind: str) -> str:
    return f"feature set {default_model(kind).feature_set}"
