"""The CPU time of `wres entities` and of reading detail pages, by the size of the page."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from wres.extraction.extractor import Extractor
from wres.extraction.objects.details import detail_fields
from wres.loading.browser.browser import Browser
from wres.loading.browser.options import BrowserOptions
from wres.page.page import Page


def shop(size: int) -> str:
    """A menu, sections of text, labelled lines and cards, each in proportion to `size`."""
    menu = "".join(
        f'<li><a href="/c/{n}">Shelf {n}</a><ul>{f"<li><a href=/c/{n}/x>Drawer</a>" * 5}</ul>'
        for n in range(size)
    )
    text = "".join(
        f"<h2>Chapter {n}</h2><p>{'The lid stays put when the kettle is nearly empty. ' * 3}</p>"
        f"<p>Part {chr(65 + n % 26)}{n}: {n * 7} mm</p>"
        for n in range(size)
    )
    cards = "".join(
        f'<div class=card><h3><a href="/p/{n}">Kettle {n}</a></h3><b>${n + 5}.50</b> <i>{n} reviews</i>'
        f"<ul>{'<li>Steel<li>Walnut<li>Two litres'}</ul></div>"
        for n in range(5 * size)
    )
    return f"<nav><ul>{menu}</ul></nav><h1>Kettle {size}</h1><p>${size}.99</p>{text}<div>{cards}</div>"


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main() -> None:
    extractor = Extractor()
    with Browser(BrowserOptions(offline=True)) as browser, tempfile.TemporaryDirectory() as folder:

        def rendered(markup: str) -> Page:
            path = Path(folder) / f"{hash(markup)}.html"
            path.write_text(f'<!doctype html><html lang=en><meta charset="utf-8">{markup}', encoding="utf-8")
            return browser.render(path.as_uri()).page

        extractor.entities(rendered(shop(3)))
        for page in (rendered(shop(size)) for size in (2, 20, 200)):
            print(f"entities, {len(page)} elements: {seconds(extractor.entities, page):.2f} s", flush=True)
        lines = "".join(f"<p>Part {n}x: <b>{n} mm</b> Tel. 020 555 {n:04}</p>" for n in range(2000))
        page = rendered(f"<h1>Parts</h1>{lines}")
        print(f"entities, 2000 labelled lines: {seconds(extractor.entities, page):.2f} s")
        pages = [rendered(f"{shop(5)}<p>SKU: {n:06}</p>") for n in range(12)]
        print(f"details, 12 pages: {seconds(detail_fields, pages, extractor.knowledge):.2f} s")


if __name__ == "__main__":
    main()
