"""The one JVM of this process. It cannot be restarted or forked, and it ends with the process."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

import jpype

from wres.core.cache import writing_cache
from wres.core.errors import SetupError, WresError
from wres.core.files import cache_folder
from wres.learning.weka.jars import package_jars, wres_jar

_INSTALL_JAVA = (
    "Install Java 11 or later (`sudo apt install default-jdk-headless`, `brew install openjdk`) "
    "or set JAVA_HOME."
)


class WekaError(WresError):
    """Weka refused the data or the options, or ran out of heap."""

    kind = "weka"


def check_java() -> None:
    """Raise SetupError unless a JVM could be started. Starts none."""
    try:
        jpype.getDefaultJVMPath()
    except (jpype.JVMNotFoundException, jpype.JVMNotSupportedException, OSError):
        raise SetupError(f"Weka needs Java, and none was found. {_INSTALL_JAVA}") from None
    wres_jar()


def start_jvm(max_heap: str | None = None) -> None:
    """Start Weka, with LibSVM and the classes of java/. Later calls do nothing."""
    if jpype.isJVMStarted():
        return
    check_java()
    # Weka would otherwise make a folder in the user's home.
    home = cache_folder() / "weka"
    with writing_cache():
        home.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("WEKA_HOME", str(home))
    class_path = [str(jar) for jar in (wres_jar(), *package_jars())]
    try:
        with _quietly():
            from weka.core import jvm

            jvm.start(class_path=class_path, max_heap_size=max_heap, logging_level=logging.ERROR)
    except (OSError, RuntimeError) as error:
        raise SetupError(f"Java did not start ({error}). {_INSTALL_JAVA}") from None
    from wres.learning.weka.libsvm import install_solver

    install_solver()


def java_version() -> str:
    start_jvm()
    return str(jpype.JClass("java.lang.System").getProperty("java.version"))


@contextmanager
def weka_errors() -> Iterator[None]:
    """Turn what Java throws into a WekaError of one line."""
    try:
        yield
    except jpype.JException as error:
        kind = str(error.getClass().getSimpleName())
        if kind == "OutOfMemoryError":
            raise WekaError("Java ran out of heap. Raise `maxHeap` in the spec, or use fewer rows.") from None
        message = " ".join(str(error.getMessage() or "").strip().split("\n\n")[0].split())[:300]
        if kind == "UnsupportedAttributeTypeException":
            message += " Remove those attributes, or convert them with a FilteredClassifier."
        raise WekaError(message if kind == "Exception" and message else f"{kind}: {message}") from None


@contextmanager
def _quietly() -> Iterator[None]:
    """The wrapper configures Python's logging, and Weka warns of a native ARPACK that nothing needs."""
    root = logging.getLogger()
    handlers = root.handlers[:]
    standard_error = os.dup(2)
    try:
        if not os.environ.get("WRES_DEBUG"):
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(standard_error, 2)
        os.close(standard_error)
        root.handlers[:] = handlers
