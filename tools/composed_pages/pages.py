"""Whole pages: a ranking, or none, amid menus, prose, side lists and footers."""

import re
from collections.abc import Callable, Sequence

from tools.composed_pages import leads, parts, rankings
from tools.composed_pages.writer import Writer, mark

Kinds = Sequence[tuple[str | None, Callable[[Writer, int], str]]]
MENU = ("Home", "About", "Contact", "News", "Shop", "Blog", "Help", "Privacy", "Terms", "Login")


def compose(seed: int, kinds: Kinds | None = None, in_portal: bool = False) -> tuple[str, str | None]:
    """A page's markup and the type of its ranking: one of `kinds`, or else any kind or none."""
    w = Writer(seed)
    heading = w.name(2, 5)
    if not kinds and w.chance(0.25):
        make = w.one(_article, _article, _form, _notice, _notice, _product, _banner)
        kind, main = None, f"<h1>{heading}</h1>{make(w)}"
    else:
        kind, main = _ranked(w, heading, kinds or rankings.KINDS)
    body = _portal(w, main) if in_portal else _framed(w, main)
    title = w.one(heading, f"{heading} | {w.name(1, 2)}", w.name(1, 3))
    base = w.one("", "font:16px sans-serif", "font:14px/1.5 sans-serif;max-width:1100px;margin:auto")
    style = f"<style>body{{{base}}}{''.join(w.rules)}</style>"
    return f'<!doctype html><meta charset="utf-8"><title>{title}</title>{style}<body>{body}', kind


def _unlabelled(markup: str) -> str:
    return re.sub(r' name="[^"]*"', "", markup)


def _ranked(w: Writer, heading: str, kinds: Kinds) -> tuple[str | None, str]:
    (kind, make), count = w.choice(kinds), w.count()
    if kind is None:
        return None, f"<h1>{heading}</h1>{make(w, count)}"
    tag = w.one("h1", "h1", "h1", "h2")
    main = [f"<{tag}{mark('heading')}>{heading}</{tag}>" if w.chance(0.92) else ""]
    ranking = make(w, count)
    if ranking.startswith("<table") and w.chance(0.15):
        main, ranking = [], ranking.replace(">", f"><caption{mark('heading')}>{heading}</caption>", 1)
    elif tag == "h2" and main[0] and w.chance(0.5):
        main.insert(0, f"<h1>{w.name(1, 3)}</h1>{_prose(w, 0, 1)}")
    main.append(_prose(w, 1, 3) if w.chance(0.4) else "")
    main.append(f"<p>{_links(w, 3, 5, ' | ')}</p>" if w.chance(0.1) else "")
    main.append(leads.box_beside(w) if w.chance(0.12) else "")
    main.append(ranking)
    main.append(leads.box_beside(w) if w.chance(0.1) else "")
    if w.chance(0.25):
        pages = (f'<a href="{w.address()}">{text}</a>' for text in ("1", "2", "3", "Next")[w.one(0, 0, 3) :])
        main.append(f"<div{w.look('pagination pager')}>{' '.join(pages)}</div>")
    if count >= 5 and w.chance(0.2):
        # Under a heading of its own, another list is another ranking, unless it goes on like the first.
        other = w.choice([each for _, each in rankings.KINDS[:10] if each is not make])
        again = ranking.startswith("<ol") and w.chance(0.7)
        second = _shorter_copy(w, ranking) if again else other(w, w.randint(2, 3))
        main.append(f"<h2>{w.name(2, 3)}</h2>{_unlabelled(second)}")
    main.append(_prose(w, 1, 2) if w.chance(0.2) else "")
    return kind, "".join(main)


def _shorter_copy(w: Writer, ordered_list: str) -> str:
    start, *items = ordered_list.removesuffix("</ol>").split("<li")
    kept = "".join(f"<li{item}" for item in items[: w.randint(2, len(items) - 1)])
    return start + re.sub(r'(?<=title">)[^<]+', lambda _: w.name(1, 4), kept) + "</ol>"


def _prose(w: Writer, least: int, most: int) -> str:
    def paragraph() -> str:
        link = f' <a href="{w.address()}">{w.words(1, 3)}</a> {w.sentences(1, 2)}' if w.chance(0.3) else ""
        return f"<p>{w.sentences(1, 4)}{link}</p>"

    return "".join(paragraph() for _ in range(w.randint(least, most)))


def _article(w: Writer) -> str:
    def extra() -> str:
        bullets = "".join(f"<li>{w.sentences(1, 1, 12)}</li>" for _ in range(w.randint(2, 4)))
        picture = f'<img src="{w.picture_address()}" width="500" height="280">'
        return w.one("", "", "", "", f"<ul>{bullets}</ul>", picture, f"<pre>{w.sentences(1, 2)}</pre>")

    sections = (f"<h2>{w.name(1, 4)}</h2>{_prose(w, 1, 4)}{extra()}" for _ in range(w.one(0, 0, 1, 2, 3, 4)))
    return _prose(w, 1, 6) + "".join(sections)


def prose_with_menu(w: Writer, count: int) -> str:
    """A short text whose own footer or menu is the only list in it."""
    stem, tag = w.name(1, 1), w.one("footer", "footer", "nav")
    name = w.one(lambda n: f"{stem} {n}", lambda n: w.name(1, 2), lambda n: w.name(1, 3))
    links = "".join(f'<li><a href="{w.address()}">{name(n)}</a></li>' for n in range(1, w.randint(4, 14)))
    return f"{_prose(w, 1, 3)}<{tag}><ul>{links}</ul></{tag}>"


def _form(w: Writer) -> str:
    holder, row = w.one(
        ("div", "<p><label>{}</label> <input></p>"),
        ("table", "<tr><td>{}</td><td><input></td></tr>"),
        ("div", "<div><label>{}<br><input></label></div>"),
        ("div", "<h4>{}:</h4><input>"),
    )
    rows = "".join(row.format(w.name(1, 2)) for _ in range(w.randint(2, 6)))
    return f"{_prose(w, 0, 1)}<form><{holder}>{rows}</{holder}><button>{w.name(1, 1)}</button></form>"


def _notice(w: Writer) -> str:
    def advice() -> str:
        more = w.one(f'<a href="{w.address()}">{w.words(1, 3)}</a>', f"<code>{w.words(1, 3)}</code>")
        return f"<li>{w.words(1, 9).capitalize()} {more}{w.one('', f' {w.words(2, 12)}.')}</li>"

    steps = f"<ul>{''.join(advice() for _ in range(w.randint(2, 5)))}</ul>{_prose(w, 0, 2)}"
    lines = "".join(f"<h2>{w.sentences(1, 1, 9)}</h2>" for _ in range(2))
    return _prose(w, 1, 2) + w.one("", f"<p>{_links(w, 2, 3, ' · ')}</p>", steps, steps, lines)


def _banner(w: Writer) -> str:
    """The frames of an animation, one on top of another."""
    look = w.look("frame", "position:absolute;inset:0;font-size:28px")
    picture = w.one("", f'<img src="{w.picture_address()}" width="300" height="200">')
    frames = "".join(f"<div{look}>{w.name(2, 4).upper()}{picture}</div>" for _ in range(w.randint(2, 5)))
    return f"<div style='position:relative;width:300px;height:250px'>{frames}</div>"


def _product(w: Writer) -> str:
    row = w.one("<tr><th>{}</th><td>{}</td></tr>", "<tr><td>{}:</td><td>{}</td></tr>")
    facts = "".join(row.format(w.name(1, 2), w.value_kind()[0]()) for _ in range(w.randint(3, 7)))
    picture = f'<img src="{w.picture_address()}" width="420" height="420">'
    return f"{picture}{parts.detail(w, 'p')(1)}{parts.action(w)(1)}{_prose(w, 1, 3)}<table>{facts}</table>"


def _links(w: Writer, least: int, most: int, between: str = " ", wrap: str = "{}") -> str:
    count = w.randint(least, most)
    names = w.sample(MENU, min(count, 10)) + [w.name(1, 2) for _ in range(count - 10)]
    names = names if w.chance(0.5) else [w.name(1, 2) for _ in names]
    return between.join(wrap.format(f'<a href="{w.address(name)}">{name}</a>') for name in names)


def _side_list(w: Writer) -> str:
    """Sections with their sizes, or the latest posts: often longer than the page's own list."""
    holder, row = w.one(("ul", "<li>{}</li>"), ("ol", "<li>{}</li>"), ("table", "<tr><td>{}</td></tr>"))
    least, most, after = w.one((1, 3, " ({})"), (1, 3, " <span>({})</span>"), (3, 7, ""))
    count = w.randint(6, 30) if after else w.randint(4, 8)
    links = (f'<a href="{w.address()}">{w.name(least, most)}</a>' for _ in range(count))
    rows = "".join(row.format(link + after.format(w.randint(1, 90))) for link in links)
    return f"<h3>{w.name(1, 2)}</h3><{holder}>{rows}</{holder}>"


def _portal(w: Writer, main: str) -> str:
    """Menus that outweigh the page's own list, with no tag or class to say what they are."""

    def menu(least: int, most: int, words: int, style: str = "") -> str:
        names = (w.name(1, words) for _ in range(w.randint(least, most)))
        links = "".join(f'<li><a href="{w.address(name)}">{name}</a>' for name in names)
        return f"<ul{w.look('', style)}>{links}</ul>"

    top = f'<img src="{w.picture_address()}" width="200" height="70">'
    top += menu(6, 10, 2, "display:flex;gap:18px;list-style:none")
    side = w.one("", *[f"<div style='width:240px;flex:none'>{menu(8, 20, 4)}</div>"] * 3)
    main = f"<div style='flex:1;min-width:0'><div>{_links(w, 2, 3, ' &gt; ')}</div>{main}</div>"
    columns = (
        f"<div style='flex:1'><h4>{w.name(1, 2)}</h4>{menu(4, 7, 3)}</div>" for _ in range(w.one(3, 4))
    )
    middle = f"<div style='display:flex;gap:30px;padding:20px'>{w.one(side + main, main + side)}</div>"
    return f"<div>{top}</div>{middle}<div style='display:flex'>{''.join(columns)}</div>"


def _framed(w: Writer, main: str) -> str:
    semantic = w.chance(0.7)

    def landmark(tag: str, names: str, inner: str, style: str = "") -> str:
        tag = tag if semantic else "div"
        return f"<{tag}{w.look('' if semantic and not style else names, style)}>{inner}</{tag}>"

    def menu(least: int, most: int, across: bool) -> str:
        if across and w.chance(0.5):
            return _links(w, least, most, w.one(" ", " | "))
        style = "display:flex;gap:18px;list-style:none" if across else ""
        return f"<ul{w.look('', style)}>{_links(w, least, most, '', '<li>{}</li>')}</ul>"

    main = landmark("main", "main content", main, "flex:1;min-width:0") if w.chance(0.6) else main
    if w.chance(0.25):
        return main
    if w.chance(0.3):
        boxes = "".join(f"<h3>{w.name(1, 2)}</h3>{menu(3, 12, False)}" for _ in range(w.randint(1, 2)))
        boxes += _side_list(w) if w.chance(0.5) else ""
        side = landmark(w.one("aside", "nav"), "sidebar side menu", boxes, "width:220px;flex:none")
        main = f"<div style='flex:1;min-width:0'>{main}</div>"
        main = f"<div style='display:flex;gap:30px'>{w.one(side + main, main + side)}</div>"
    logo = w.one("", f"<a href='{w.address()}'><b>{w.name(1, 2)}</b></a>")
    top = landmark("nav", "nav menu", menu(2, 12, not semantic or w.chance(0.65)))
    column_look = w.look("col column", "flex:1")
    columns = "".join(
        f"<div{column_look}><h4>{w.name(1, 1)}</h4>{menu(3, 6, False)}</div>" for _ in range(w.randint(2, 4))
    )
    small_print = f"<p>© 2026 {w.name(1, 2)}</p>"
    foot = w.one(
        small_print, menu(2, 8, w.chance(0.6)), f"<div style='display:flex'>{columns}</div>{small_print}"
    )
    header = landmark("header", "header", logo + top) if w.chance(0.6) else top
    return header + main + (landmark("footer", "footer", foot) if w.chance(0.85) else "")
