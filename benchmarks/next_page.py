"""Does --follow choose the next page that the publisher marked?

    python -m benchmarks.next_page CORPUS [--failures]

The corpus has no labels for next pages. Some publishers mark theirs with `rel=next`, so that mark is the
label here, and is removed before Wres chooses. Pages without a list should have no next page.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from benchmarks.corpus import is_sealed
from wres.loading.browser.chromium import headless_browsers
from wres.loading.browser.scripts import driver_source

ASK = """(hides) => {
  const marked = [...document.querySelectorAll("a[rel~=next i]")].filter((link) => link.checkVisibility());
  if (hides) for (const link of document.querySelectorAll("[rel~=next i], [rel~=prev i]")) link.removeAttribute("rel");
  return { marked: marked.map((link) => link.href.split("#")[0]), chosen: wresNextPage(null) };
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--failures", action="store_true", help="list the failures of the open sites")
    arguments = parser.parse_args()
    counts: Counter[tuple[str, str, bool]] = Counter()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=headless_browsers()[0])
        tab = browser.new_page(offline=True, viewport={"width": 1280, "height": 900})
        for path in sorted(arguments.corpus.resolve().glob("*.mhtml")):
            labels = json.loads(path.with_suffix(".json").read_text("utf-8"))
            if b'rel=3D"next"' not in path.read_bytes().replace(b"=\r\n", b""):
                continue
            tab.goto(path.as_uri())
            has_list = bool(labels.get("ranking"))
            answer = tab.evaluate(f"(hides) => {{ {driver_source()}\nreturn ({ASK})(hides) }}", has_list)
            if has_list and not answer["marked"]:
                continue
            is_right = answer["chosen"] in answer["marked"] if has_list else answer["chosen"] is None
            part = (
                "sealed" if is_sealed(SimpleNamespace(site=labels.get("group") or labels["site"])) else "open"
            )
            counts["lists, the mark removed" if has_list else "no list, but a mark", part, is_right] += 1
            if arguments.failures and not is_right and part == "open":
                print(path.stem, has_list, labels["url"], answer)
    for kind, part in sorted({key[:2] for key in counts}):
        right, wrong = counts[kind, part, True], counts[kind, part, False]
        print(f"{kind}, {part} sites: {right} of {right + wrong} right")


if __name__ == "__main__":
    main()
