"""`wres doctor`. Each check does the real thing once, as what is present may still not run."""

import platform
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import typer

import wres
from wres.cli.run import SOME_FAILED
from wres.core.errors import SetupError, WresError
from wres.learning.dataset.table import Attribute, Table
from wres.learning.model.model import default_model
from wres.learning.weka.classifiers import find_classifier
from wres.learning.weka.evaluation import evaluate
from wres.learning.weka.jars import weka_version
from wres.learning.weka.jvm import java_version
from wres.loading.browser.browser import Browser
from wres.loading.browser.chromium import may_use_sandbox
from wres.loading.browser.rendered import StoredPage, stored_reply


def doctor() -> None:
    """Check Java, Weka, LibSVM, the browser and the models, and say how to repair each."""
    print(f"Wres {wres.__version__} on Python {platform.python_version()}")
    failed = False
    for works, finding in check_setup():
        print(f"{'ok' if works else 'FAILED':<8}{finding}")
        failed |= not works
    if failed:
        raise typer.Exit(SOME_FAILED)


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
        chromium = browser.chromium()
        if chromium.has_sandbox:
            sandbox = "in its sandbox"
        elif may_use_sandbox():
            sandbox = "WITHOUT its sandbox, which cannot start here. Allow unprivileged user namespaces."
        else:
            sandbox = "WITHOUT its sandbox, which cannot run as root. Run Wres as another user."
        program = chromium.executable or "Playwright's headless shell"
        return f"Chromium {chromium.browser.version} ({program}) renders a page {sandbox}"


def _model(kind: str) -> str:
    return f"feature set {default_model(kind).feature_set}"
