"""One list of films, to be delivered in every way that the web knows."""

import io
import json
from html import escape

from PIL import Image

import wres

_FIRST = (
    "Silent",
    "Crimson",
    "Hollow",
    "Distant",
    "Broken",
    "Golden",
    "Restless",
    "Northern",
    "Paper",
    "Velvet",
)
_SECOND = ("Harbour", "Orchard", "Signal", "Winter", "Lantern", "Meridian", "Garden", "Voyage", "Kingdom")
STYLE = """<style>
body { font: 16px sans-serif; margin: 0 } main { width: 800px; margin: auto }
.films { list-style: none; padding: 0; margin: 0 }
.film { height: 100px; box-sizing: border-box; padding: 8px; border-bottom: 1px solid #ccc }
.film img, .film .poster { float: left; width: 110px; height: 80px; margin-right: 16px }
.film h3 { margin: 0 } .film p { margin: 8px 0 }
</style>"""


def titles(count, start=0):
    return [
        f"The {_FIRST[n % 10]} {_SECOND[n % 9]}{f' Part {n // 90 + 1}' if n >= 90 else ''}"
        for n in range(start, start + count)
    ]


def film(title, picture="", attributes=""):
    link = title.lower().replace(" ", "-")
    return (
        f'<li class="film" {attributes}>{picture}<h3><a href="films/{escape(link)}">{escape(title)}</a></h3>'
        f"<p>A slow and careful story, told over one long year, that its makers call {escape(title)}.</p></li>"
    )


def films(names):
    return f'<ul class="films">{"".join(map(film, names))}</ul>'


def document(content, *, head='<meta charset="utf-8">', after="", root=""):
    return (
        f"<!doctype html><html {root}><head>{head}<title>Best films</title>{STYLE}</head><body>"
        '<nav><a href="/">Home</a> <a href="/about">About</a></nav>'
        f"<main><h1>Best films</h1>{content}</main>{after}</body></html>"
    )


def script(code, names=()):
    """`rows` is the markup of each film, and `list` the element for them."""
    rows = json.dumps([film(name) for name in names])
    return f'<script>const rows = {rows}, list = document.querySelector(".films"); {code}</script>'


def png(width=110, height=80):
    file = io.BytesIO()
    Image.new("RGB", (width, height), "teal").save(file, "PNG")
    return file.getvalue()


def items_of(source, **settings):
    rankings = wres.extract(source, **settings).rankings
    return list(rankings[0].items) if rankings else []


def titles_of(source, **settings):
    return [item.title for item in items_of(source, **settings)]
