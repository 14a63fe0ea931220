"""Where Weka and the project's own Java are, and what can be told of them without a JVM."""

import importlib.util
import os
import runpy
import zipfile
from functools import cache
from pathlib import Path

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


def wres_jar() -> Path:
    """The jar of java/ as it stands. It is compiled here only if the sources changed since the build."""
    java = bundled_folder("java")
    build = runpy.run_path(str(java / "build.py"))
    packaged = java / "build" / build["jar_name"]()
    if packaged.is_file():
        return packaged
    try:
        return build["build_jar"](java / "build" if os.access(java, os.W_OK) else cache_folder() / "java")
    except RuntimeError as error:
        raise SetupError(str(error)) from None
