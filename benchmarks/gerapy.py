"""GerapyAutoExtractor on a folder of MHTML pages, written as `wres extract --format jsonl` would.

    python benchmarks/gerapy.py CORPUS -o gerapy.jsonl

Gerapy returns only titles and links. So that it can be scored on items too, each element of the
cluster that it chose is an item. It installs itself into a virtual environment of its own.
"""

import argparse
import email
import email.policy
import importlib.util
import json
import os
import subprocess
import sys
import venv
from pathlib import Path

REQUIREMENTS = ("gerapy-auto-extractor==0.2.1", "lxml_html_clean")
ENVIRONMENT = Path(__file__).resolve().parents[1] / "build" / "gerapy-venv"


def run_in_own_environment() -> None:
    python = ENVIRONMENT / "bin" / "python"
    if Path(sys.prefix) == ENVIRONMENT:
        sys.exit(f"error: Gerapy is missing from {ENVIRONMENT}. Delete that folder and run this again.")
    if not python.exists():
        venv.create(ENVIRONMENT, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *REQUIREMENTS], check=True)
    os.execv(python, [python, *sys.argv])


def main_document(path: Path) -> tuple[str, bytes, str | None]:
    """Its address, bytes and declared encoding."""
    archive = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
    part = next(part for part in archive.walk() if part.get_content_type() == "text/html")
    return str(part.get("Content-Location", "")), part.get_payload(decode=True), part.get_content_charset()


def parse(content: bytes, encoding: str | None):
    from gerapy_auto_extractor.schemas.element import Element
    from lxml import html

    if encoding is None:
        try:
            content.decode("utf-8")
            encoding = "utf-8"
        except UnicodeDecodeError:
            pass  # lxml then goes by the page's meta tag.
    root = html.document_fromstring(content, html.HTMLParser(encoding=encoding))
    root.__class__ = Element
    return root


def items_of(root, url: str) -> list[dict]:
    from gerapy_auto_extractor.extractors.list import ListExtractor

    # Gerapy cuts elements out of the tree, so paths and texts are taken from a list made beforehand.
    tree = root.getroottree()
    before = {
        element: (tree.getpath(element), " ".join(element.text_content().split()))
        for element in root.iter()
        if isinstance(element.tag, str)
    }
    chosen = []

    class KeepingCluster(ListExtractor):
        def _extract_cluster(self, cluster):
            chosen.extend(cluster or ())
            return super()._extract_cluster(cluster)

    extractor = KeepingCluster()
    extractor.kwargs = {"base_url": url}
    links = list(extractor.process(root) or ())
    items = []
    for position, element in enumerate(chosen if links else (), 1):
        # Its links come in the order of the cluster, and an element may have none or several.
        own = []
        for anchor in element.a_descendants:
            if links and anchor.text == links[0]["title"] and anchor.get("href"):
                own.append(links.pop(0))
        xpath, text = before[element]
        items.append({"position": position, "xpath": xpath, "text": text, **(own[0] if own else {})})
    return items


def line_of(path: Path) -> dict:
    try:
        url, content, encoding = main_document(path)
        items = items_of(parse(content, encoding), url)
    except Exception as error:
        print(f"{path.name}: {error!r}", file=sys.stderr)
        return {"source": str(path), "error": {"kind": "gerapy", "message": repr(error)}}
    return {"source": str(path), "url": url, "rankings": [{"items": items}] if items else []}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-o", "--out", type=Path, required=True)
    arguments = parser.parse_args()
    if not (paths := sorted(arguments.corpus.glob("*.mhtml"))):
        parser.error(f"{arguments.corpus} holds no MHTML files")
    if importlib.util.find_spec("gerapy_auto_extractor") is None:
        run_in_own_environment()
    with arguments.out.open("w", encoding="utf-8") as out:
        for path in paths:
            print(json.dumps(line_of(path)), file=out, flush=True)


if __name__ == "__main__":
    main()
