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
from wres.core.files import bundled_folder, cache_folder, write_atomically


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
def package_jars() -> tuple[Path, ...]:
    """The jars of the Weka packages in WRES_WEKA_PACKAGES. Each is a zip file, as published, or a jar."""
    jars: list[Path] = []
    for given in filter(None, os.environ.get("WRES_WEKA_PACKAGES", "").split(os.pathsep)):
        path = Path(given).expanduser().resolve()
        if not zipfile.is_zipfile(path):
            raise SetupError(f"WRES_WEKA_PACKAGES names {given}, which is not a zip or jar file. Correct it.")
        with zipfile.ZipFile(path) as package:
            inner = [name for name in package.namelist() if name.endswith(".jar")]
            folder = cache_folder() / "weka-packages" / files_digest([path])
            for number, name in enumerate(inner):
                jars.append(folder / f"{number}.jar")
                if not jars[-1].is_file():
                    write_atomically(jars[-1], package.read(name))
        jars += [] if inner else [path]
    return tuple(jars)


@cache
def weka_classes() -> tuple[str, ...]:
    files = []
    for path in (weka_jar(), *package_jars()):
        with zipfile.ZipFile(path) as jar:
            files += [name for name in jar.namelist() if name.endswith(".class") and "$" not in name]
    return tuple(name.removesuffix(".class").replace("/", ".") for name in files)


@cache
def java_digest() -> str:
    return files_digest([bundled_folder("java") / "src"])


def weka_setup() -> dict[str, str]:
    """What a fold's predictions or its time may depend on, beside its data and options."""
    return {**_installed(), "WRES_STOCK_WEKA": "set" if "WRES_STOCK_WEKA" in os.environ else "unset"}


@cache
def _installed() -> dict[str, str]:
    versions = {
        "weka": weka_version(),
        "wres-java": java_digest()[:12],
        "scikit-learn": version("scikit-learn"),
    }
    return versions | ({"weka-packages": files_digest(package_jars())[:12]} if package_jars() else {})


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
