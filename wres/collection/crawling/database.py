"""The SQLite file of a crawl: opened by one process at a time, for the settings that it began with."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wres.collection.crawling.settings import CrawlSettings
from wres.core.errors import InputError, UsageError

STATE_FILE = "crawl.sqlite"
VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Wres")
_SCHEMA = Path(__file__).with_name("schema.sql")


@contextmanager
def memory_state() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as db:
        db.row_factory = sqlite3.Row
        _create(db)
        yield db


@contextmanager
def open_state(folder: Path, settings: CrawlSettings | None = None) -> Iterator[sqlite3.Connection]:
    """What the block does not commit is rolled back. Given settings must match the stored ones."""
    path = folder / STATE_FILE
    try:
        with closing(sqlite3.connect(path, timeout=0.5)) as db:
            db.row_factory = sqlite3.Row
            # The lock lasts as long as the process, however that ends.
            db.executescript(
                "PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
                "BEGIN EXCLUSIVE; COMMIT;"
            )
            if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                _create(db)
            _check_version(db, path)
            if settings:
                _check_settings(db, folder, settings)
            yield db
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            raise UsageError(
                f"{folder}: another crawl is running here. Wait, or choose another --out."
            ) from None
        if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            raise UsageError(f"{path}: broken ({error}). Choose another --out.") from None
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
            raise InputError(
                f"{path}: {error}. Check its rights and the free space, then run again."
            ) from None
        raise


def _create(db: sqlite3.Connection) -> None:
    marks = f"PRAGMA application_id={_APPLICATION_ID}; PRAGMA user_version={VERSION};"
    db.executescript(f"BEGIN; {marks} {_SCHEMA.read_text()}")
    db.commit()


def _check_version(db: sqlite3.Connection, path: Path) -> None:
    application, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if application != _APPLICATION_ID:
        raise UsageError(f"{path}: not the state of a crawl. Choose another --out.")
    if version != VERSION:
        raise UsageError(
            f"{path}: crawl state version {version} is unknown to this Wres, which reads version {VERSION}. "
            "Continue with the version that started it, or choose another --out."
        )


def _check_settings(db: sqlite3.Connection, folder: Path, settings: CrawlSettings) -> None:
    db.executemany("INSERT OR IGNORE INTO settings VALUES (?, ?)", settings.fixed_on_resume.items())
    db.commit()
    for name, value in db.execute("SELECT name, value FROM settings").fetchall():
        if settings.fixed_on_resume[name] != value:
            raise UsageError(
                f"{folder}: this crawl began {_as_option(name, value)}. "
                "Continue with the same option, or choose another --out."
            )


def _as_option(name: str, value: int) -> str:
    if name == "filter":
        name, value = "no-filter", not value
    if name in ("no-filter", "snapshots", "warc"):
        return f"{'with' if value else 'without'} --{name}"
    return f"with --{name.replace('_', '-')} {value}"
