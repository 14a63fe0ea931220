"""Compiles java/src into a jar that is named after its sources, so that a stale one is never found.

The build hook runs this before Wres is installed, so it uses the standard library alone.
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

SOURCES = Path(__file__).resolve().parent / "src"
OLDEST_JAVA = "11"


class NoCompiler(RuntimeError):
    pass


def jar_name() -> str:
    digest = hashlib.sha256()
    for source in _sources():
        digest.update(source.relative_to(SOURCES).as_posix().encode() + b"\0" + source.read_bytes())
    return f"wres-{digest.hexdigest()[:16]}.jar"


def build_jar(folder: Path) -> Path:
    """The jar of the present sources in `folder`, compiled unless it is there. Raises RuntimeError."""
    jar = folder / jar_name()
    if jar.is_file():
        return jar
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        classes = Path(scratch, "classes")
        _compile(classes)
        draft = Path(scratch, jar.name)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            for compiled in sorted(classes.rglob("*.class")):
                archive.write(compiled, compiled.relative_to(classes))
        draft.replace(jar)
    return jar


def _sources() -> list[Path]:
    return sorted(SOURCES.rglob("*.java"))


def _compile(classes: Path) -> None:
    command = [_javac(), "--release", OLDEST_JAVA, "-encoding", "UTF-8", "-proc:none", "-nowarn"]
    command += ["-cp", _weka_jar(), "-d", str(classes), *map(str, _sources())]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        first_error = (done.stderr.strip() or "javac gave no reason").splitlines()[0]
        raise RuntimeError(f"java/ does not compile (it needs JDK {OLDEST_JAVA} or later): {first_error}")


def _javac() -> str:
    home = os.environ.get("JAVA_HOME")
    javac = (home and shutil.which("javac", path=str(Path(home, "bin")))) or shutil.which("javac")
    if not javac:
        raise NoCompiler(
            "No Java compiler was found. Install a JDK (`sudo apt install default-jdk-headless`, "
            "`brew install openjdk`) or set JAVA_HOME."
        )
    return javac


def _weka_jar() -> str:
    package = importlib.util.find_spec("weka")
    if package is None or package.origin is None:
        raise RuntimeError("Weka is missing. Run `pip install python-weka-wrapper3==0.3.3`.")
    return str(Path(package.origin).parent / "lib" / "weka.jar")
