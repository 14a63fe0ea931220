"""`wres doctor`. Each check does the real thing once, since a program that is present may still not run."""

import platform
from collections.abc import Callable
from functools import partial

import numpy as np
import typer

import wres
from wres.browser.browser import Browser
from wres.browser.saved import fetched_page
from wres.cli.run import SOME_FAILED
from wres.core.errors import SetupError, WresError
from wres.dataset.table import Attribute, Table
from wres.model.model import default_model
from wres.weka.classifiers import find_classifier
from wres.weka.evaluation import evaluate
from wres.weka.jars import weka_version
from wres.weka.jvm import java_version


def doctor() -> None:
    """Check Java, Weka, LibSVM, the browser and the models, and say how to mend each."""
    checks: dict[str, Callable[[], str]] = {
        "Java": java_version,
        "Weka": lambda: f"{weka_version()}, {_learns('J48')}",
        "LibSVM": partial(_learns, "LibSVM"),
        "Browser": _browser,
        "Ranking model": partial(_model, "ranking"),
        "Relevancy model": partial(_model, "relevancy"),
    }
    print(f"Wres {wres.__version__} on Python {platform.python_version()}")
    failed = False
    for name, check in checks.items():
        try:
            print(f"ok      {name}: {check()}")
        except WresError as error:
            print(f"FAILED  {name}: {error}")
            failed = True
    if failed:
        raise typer.Exit(SOME_FAILED)


def _learns(name: str) -> str:
    labels = np.arange(20) % 2
    table = Table((Attribute("x"),), labels[:, None].astype(float), ("even", "odd"), labels)
    if not np.array_equal(evaluate(find_classifier(name), table, table).predictions, labels):
        raise SetupError(f"{name} gives wrong answers on a plain table. Install Wres again.")
    return f"{name} learns a small table"


def _browser() -> str:
    with Browser() as browser:
        page = browser.render(fetched_page("http://wres.invalid/", b"<p>Wres</p>", network=False)).page
        if not page.boxes.height[-1]:
            raise SetupError("it draws no text. Install a font (`sudo apt install fonts-liberation`).")
        return f"Chromium {browser.version()} renders a page"


def _model(kind: str) -> str:
    return f"feature set {default_model(kind).feature_set}"
