"""How often a page's subject has the values that the page declares, or that a thread's labels give.

Pages without a list are scored against their own microdata and Open Graph tags, which are hidden from Wres.
Only values that the page also shows count. Threads are scored on the author and date of the opening post.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from benchmarks.corpus import corpus_pages, corpus_parser, is_sealed
from benchmarks.held_out import held_out_extractors
from wres.page.page import Page
from wres.page.snapshot import Snapshot
from wres.page.values.words import fold

PROPERTIES = {
    "author": "author",
    "datePublished": "date",
    "price": "price",
    "telephone": "phone",
    "faxNumber": "fax",
    "sku": "sku",
}
MICRODATA = ("itemprop", "itemtype", "itemscope", "content")
# A declared description is an excerpt, so only its start is compared.
EXCERPT = 40


def squeezed(text: str) -> str:
    return re.sub(r"\W", "", fold(text))


def declared(page: Page) -> Iterator[tuple[str, str]]:
    shown = squeezed(page.text.string)
    # The tag may end in the site's name.
    name = max(re.split(r" [|–—-] ", page.meta.get("og:title", "")), key=len)
    if any(squeezed(page.text[e]) == squeezed(name) != "" for e, text in enumerate(page.own_text) if text):
        yield "name", name
    excerpt = squeezed(page.meta.get("og:description") or page.meta.get("description", ""))[:EXCERPT]
    if len(excerpt) == EXCERPT and excerpt in shown and excerpt not in squeezed(page.title):
        yield "description", excerpt
    for itemprop, key in PROPERTIES.items():
        marked = [e for e, name in enumerate(page.attribute("itemprop")) if name == itemprop and page.text[e]]
        # Several belong to several things.
        if len(marked) == 1:
            yield key, page.text[marked[0]]


def expected(snapshot: Snapshot) -> list[tuple[str, str]]:
    page, ranking = snapshot.page, snapshot.labels.ranking
    if ranking is None:
        return list(declared(page)) if snapshot.labels.relevant else []
    if any(item.title is not None for item in ranking.items) or "author" not in ranking.items[0].fields:
        return []
    fields = ranking.items[0].fields
    return [(f"post's {key}", page.text[fields[key]]) for key in ("author", "date") if key in fields]


def without_declarations(page: Page) -> Page:
    attributes = tuple({k: v for k, v in each.items() if k not in MICRODATA} for each in page.attributes)
    meta = {key: value for key, value in page.meta.items() if key in ("title", "address", "lang")}
    return replace(page, attributes=attributes, meta=meta, json_ld=())


def outcome(subject: dict[str, Any], key: str, value: str) -> tuple[str, str]:
    """Right, wrong or missing, with what was found."""
    key = key.removeprefix("post's ")
    text = subject.get(key) or subject.get("fields", {}).get(key, {}).get("text", "")
    found, wanted = squeezed(text), squeezed(value)
    if not found:
        return "missing", ""
    # A label or a time of day may stand on either side.
    shorter, longer = sorted((found, wanted), key=len)
    is_near = shorter in longer and len(shorter) >= (0.9 if key == "name" else 0.4) * len(longer)
    return "right" if (wanted in found if key == "description" else is_near) else "wrong", text


def main() -> None:
    arguments = corpus_parser(__doc__).parse_args()
    snapshots, counts = corpus_pages(arguments.corpus), Counter[tuple[str, bool, str]]()
    extractors = held_out_extractors(snapshots, arguments.folds)
    for snapshot in snapshots:
        if values := expected(snapshot):
            subject = extractors[snapshot.name].entities(without_declarations(snapshot.page))["subject"] or {}
            for key, value in values:
                result, text = outcome(subject, key, value)
                counts[key, is_sealed(snapshot), result] += 1
                if arguments.failures and result != "right" and not is_sealed(snapshot):
                    print(f"{snapshot.name}: {key} {value[:50]!r}, found {text[:50]!r}")
    print("Value: right, wrong and missing on open sites; then on sealed sites")
    for key in dict.fromkeys(key for key, _, _ in counts):
        rows = (
            [counts[key, sealed, each] for each in ("right", "wrong", "missing")] for sealed in (False, True)
        )
        print(f"{key}:", *rows)


if __name__ == "__main__":
    main()
