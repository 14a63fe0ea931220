"""Builds datasets/bare: the real pages again, rendered from their markup alone.

    python -m tools.bare_pages CORPUS

That is how a page looks when it comes from a WARC file, or was saved without its style sheets and pictures.
"""

import argparse
import email
import shutil
import tempfile
from email.message import Message
from pathlib import Path

from wres.core.files import bundled_folder
from wres.learning.dataset.folders.pages import write_masked


def is_in_markup(part: Message) -> bool:
    # Chromium saves each `style` element as a part with a `cid:` address.
    return part.get_content_type() == "text/html" or part.get("Content-Location", "").startswith("cid:")


def write_bare_copies(corpus: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in sorted(corpus.glob("*.mhtml")):
        content = path.read_bytes()
        boundary = b"--" + email.message_from_bytes(content[:16_384]).get_boundary().encode()
        head, *parts, end = content.split(boundary)
        kept = [part for part in parts if is_in_markup(email.message_from_bytes(part.lstrip()[:16_384]))]
        (folder / path.name).write_bytes(boundary.join([head, *kept, end]))
        shutil.copy(path.with_suffix(".json"), folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        write_bare_copies(parser.parse_args().corpus, Path(scratch))
        write_masked(Path(scratch), bundled_folder("datasets") / "bare")
