"""Where Weka and the project's own Java are, and what can be told of them without a JVM."""

import importlib.util
import os
import runpy
import tempfile
import zipfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from wres.core.cache import files_digest, writing_cache
from wres.core.errors import SetupError
from wres.core.files import bundled_folder, cache_folder


def weka_jar() -> Path:
    package = importlib.util.find_spec("weka")
    if package is None or package.origin is None:
        raise SetupError("Weka is missing. Run `pip install python-weka-wrapper3==0.3.3`.")
    return Path(package.origin).parent / "lib" / "weka.jar"


@cache
def weka_version() -> str:
    with zipfile.ZipFile(weka_jar()) as jar:
        return jar.read("weka/core/version.txt").decode().strip().replace("-", ".")


@cache
def weka_classes() -> tuple[str, ...]:
    with zipfile.ZipFile(weka_jar()) as jar:
        files = [name for name in jar.namelist() if name.endswith(".class") and "$" not in name]
    return tuple(name.removesuffix(".class").replace("/", ".") for name in files)


@cache
def java_digest() -> str:
    return files_digest([bundled_folder("java") / "src"])


def weka_setup() -> dict[str, str]:
    """What a fold's predictions or its time may hang on, beside its data and options."""
    return {**_installed(), "WRES_STOCK_WEKA": "set" if "WRES_STOCK_WEKA" in os.environ else "unset"}


@cache
def _installed() -> dict[str, str]:
    return {"weka": weka_version(), "wres-java": java_digest()[:12], "scikit-learn": version("scikit-learn")}


@cache
def wres_jar() -> Path:
    """The jar of java/ as it stands. It is compiled here only if the sources changed since the build."""
    java = bundled_folder("java")
    build = runpy.run_path(str(java / "build.py"))
    try:
        with suppress(OSError):
            return build["build_jar"](java / "build")
        with writing_cache():
            return build["build_jar"](cache_folder() / "java")
        return build["build_jar"](Path(tempfile.mkdtemp(prefix="wres-java-")))
    except RuntimeError as error:
        raise SetupError(str(error)) from None
