"""The parts of an item. Each function settles a template and returns a maker of its instances."""

from collections.abc import Callable

from tools.composed_pages.writer import COLOURS, Writer, mark

Part = Callable[[int], str]


def sometimes(w: Writer, part: Part) -> Part:
    """In some rankings a few items lack the part."""
    share = w.one(1, 1, 1, 0.85, 0.65)
    return lambda n: part(n) if n == 1 or w.chance(share) else ""


def title(w: Writer, *, inline: bool = False, tag: str | None = None, numbered: bool = False) -> Part:
    tag = tag or (
        w.one("span", "a", "a", "b", "strong") if inline else w.one("h2", "h3", "h3", "h4", "div", "a")
    )
    style = "" if inline or tag[0] == "h" else f"display:block;font-weight:{w.one(400, 600, 700)}"
    if not inline and w.chance(0.5):
        style += f";font-size:{w.one(15, 16, 18, 20, 24)}px;margin:4px 0"
    look, linked, slug = w.look("title name heading", style), w.chance(0.65), w.chance(0.6)
    least, most = w.one((1, 2), (1, 3), (2, 4), (2, 4), (4, 9))
    # Many pages name their items alike, apart from a number.
    stem = w.name(1, 3) if w.chance(0.15) else None

    def made(n: int) -> str:
        text = f"{stem} {n}" if stem else w.name(least, most)
        link = f' href="{w.item_address(text if slug else "")}"'
        number = f"{n}. " if numbered else ""
        if tag == "a":
            return f"{number}<a{look}{link}{mark('title')}>{text}</a>"
        if linked:
            return f"<{tag}{look}>{number}<a{link}{mark('title')}>{text}</a></{tag}>"
        return f"<{tag}{look}{mark('title')}>{number}{text}</{tag}>"

    return made


def description(w: Writer, tag: str | None = None) -> Part:
    tag = tag or w.one("p", "p", "p", "div")
    style = w.one("", "", "font-size:14px;color:#555", "margin:4px 0")
    look, (most, longest) = (
        w.look("description summary excerpt text", style),
        w.one((1, 6), (1, 8), (1, 14), (3, 16)),
    )
    stem = w.sentences(1, most, longest)[:-1] if w.chance(0.2) else None
    stop = w.one(".", ".", ".", "", "…")

    def made(n: int) -> str:
        text = f"{stem} {n}" if stem else w.sentences(1, most, longest)[:-1]
        return f"<{tag}{look}{mark('description')}>{text}{stop}</{tag}>"

    return made


def thumbnail(w: Writer, width: str, height: Callable[[], int], style: str = "") -> Part:
    look, background = w.look("thumb image cover", f"width:{width};flex:none;{style}"), w.chance(0.15)
    wrap = w.one("{}", "{}", "<a href='ADDRESS'>{}</a>", "<div>{}</div>")
    alt = w.chance(0.5)
    # Some pages show one picture for every item, or lay one frame over each.
    only = w.picture_address() if w.chance(0.08) else None
    frame = f'<img src="{w.picture_address()}" style="position:absolute;width:60px;height:60px">'
    wrap = f"<div>{frame}{wrap}</div>" if not only and w.chance(0.1) else wrap

    def made(n: int) -> str:
        address, shared = only or w.picture_address(), f"{look}{mark('thumbnail')}"
        if background:
            picture = f'<div{shared}><div style="height:{height()}px"></div></div>'
            w.rules.append(f"#p{len(w.rules)}{{background:url({address})}}")
            picture = picture.replace("<div", f'<div id="p{len(w.rules) - 1}"', 1)
        else:
            picture = f'<img{shared} src="{address}" height="{height()}" alt="{w.name() if alt else ""}">'
        return wrap.replace("ADDRESS", w.item_address()).format(picture)

    return made


def icon(w: Writer) -> Part:
    addresses, size = [w.picture_address() for _ in range(w.one(1, 1, 4))], w.one(14, 16, 20)
    look = w.look("icon flag star", f"width:{size}px;height:{size}px")
    return lambda n: f'<img{look} src="{w.choice(addresses)}"> '


def detail(w: Writer, tag: str | None = None) -> Part:
    value, names = w.value_kind()
    tag = tag or w.one("span", "span", "div", "p", "small")
    size = w.one("", "", "font-size:13px", "font-size:20px;font-weight:700" if names == "price" else "")
    look = w.look(names, f"color:{w.choice(COLOURS)};{size}")
    return lambda n: f" <{tag}{look}>{value()}</{tag}>"


def rank(w: Writer) -> Part:
    look, form = (
        w.look("rank position", w.one("", "font-size:26px;font-weight:700")),
        w.one("{}", "{}.", "#{}"),
    )
    return lambda n: f"<span{look}>{form.format(n)}</span> "


def action(w: Writer) -> Part:
    text, look = (
        w.one("Read more", "Add to cart", "Details", "More Info", "View Profile", "Quick view", w.name(1, 2)),
        w.look("button more btn"),
    )
    if w.chance(0.5):
        return lambda n: f" <button{look}>{text}</button>"
    return lambda n: f' <a{look} href="{w.address()}">{text}</a>'


def texts(w: Writer, described: float) -> Part:
    """A title among details, with or without running text."""
    before = [detail(w, "div")] if w.chance(0.2) else []
    after = [sometimes(w, detail(w)) for _ in range(w.one(0, 1, 1, 2, 3))]
    if w.chance(described):
        after.insert(w.one(0, 0, min(1, len(after)), len(after)), sometimes(w, description(w)))
    parts = [*before, title(w, numbered=w.chance(0.1)), *after, *([action(w)] if w.chance(0.25) else [])]
    return lambda n: "".join(part(n) for part in parts)


def advert(w: Writer) -> str:
    said = w.one("Advertisement", "Sponsored", "Ad", "Advertentie")
    pitch = w.one("", f": {w.sentences(1, 1, 8)}", f' <a href="{w.address()}">{w.name(2, 5)}</a>')
    return said + pitch
