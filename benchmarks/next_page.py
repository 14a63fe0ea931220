"""Does --follow choose the next page that the publisher marked?

    python -m benchmarks.next_page CORPUS [--failures]

The corpus has no labels for next pages. Some publishers mark theirs with `rel=next`, so that mark is the
label here, and is removed before Wres chooses. A few marks lead to the next article, which Wres
is right to refuse.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from benchmarks.corpus import is_sealed
from wres.loading.browser.chromium import headless_browsers
from wres.loading.browser.scripts import driver_source

MARK = re.compile(rb'<a [^<>]*rel=3D"next"')
ASK = """() => {
  const marked = [...document.querySelectorAll("a[rel~=next i]")].filter((link) => link.checkVisibility());
  for (const link of document.querySelectorAll("[rel~=next i], [rel~=prev i]")) link.removeAttribute("rel");
  // Many addresses in the corpus are reconstructed, and name another host than the page's own links.
  const address = Object.assign(new URL(document.baseURI), marked[0]?.host ? { host: marked[0].host } : {}).href;
  return { marked: marked.map((link) => link.href.split("#")[0]), chosen: wresNextPage(address) };
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--failures", action="store_true", help="list the failures of the open sites")
    arguments = parser.parse_args()
    counts: Counter[tuple[str, bool]] = Counter()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=headless_browsers()[0])
        tab = browser.new_page(offline=True, viewport={"width": 1280, "height": 900})
        for path in sorted(arguments.corpus.resolve().glob("*.mhtml")):
            labels = json.loads(path.with_suffix(".json").read_text("utf-8"))
            if not MARK.search(path.read_bytes().replace(b"=\r\n", b"")):
                continue
            if not labels.get("ranking"):
                continue
            tab.goto(path.as_uri())
            answer = tab.evaluate(f"() => {{ {driver_source()}\nreturn ({ASK})() }}")
            if not answer["marked"]:
                continue
            site = SimpleNamespace(site=labels.get("group") or labels["site"])
            part, is_right = "sealed" if is_sealed(site) else "open", answer["chosen"] in answer["marked"]
            counts[part, is_right] += 1
            if arguments.failures and not is_right and part == "open":
                print(path.stem, answer)
    for part in ("open", "sealed"):
        print(f"{part} sites: {counts[part, True]} of {counts[part, True] + counts[part, False]} agree")


if __name__ == "__main__":
    main()
