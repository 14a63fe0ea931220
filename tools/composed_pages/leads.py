"""Lists with an item that is built unlike the rest, and with boxes beside them that are no items."""

from tools.composed_pages import parts
from tools.composed_pages.writer import Writer, mark


def stories(w: Writer, count: int) -> str:
    """A lead story or an answer box stands before, or among, like items."""
    pictured, described, linked = w.chance(0.4), w.chance(0.8), w.chance(0.9)
    details = [parts.detail(w) for _ in range(w.one(0, 0, 1, 2) or int(not (described and linked)))]

    def inside(tag: str, style: str, width: int, *labels: str) -> list[str]:
        """`width` is the picture's, if there is one. Each piece gets the `labels`."""
        name = w.name(2, 7)
        link = f'<a href="{w.item_address(name)}"{mark("title")}>{name}</a>'
        heading = f'<{tag} style="{style}"{mark(*labels[:1], *([] if linked else ["title"]))}>'
        picture = f'<img src="{w.picture_address()}" width="{width}" height="{width * 2 // 3}"'
        more = labels[1:]
        return [
            f"{heading}{link if linked else name}</{tag}>",
            f"{picture}{mark(*more, 'thumbnail')}>" if width else "",
            f"<p{mark(*more, 'description')}>{w.sentences(1, 2)}</p>" if described or labels else "",
        ]

    def boxed(tag: str, look: str, pieces: list[str], with_details: bool = True) -> str:
        heading, picture, text = pieces
        after = "".join(detail(1) for detail in details) if with_details else ""
        return f"<{tag}{look}{mark('item')}>{picture}{heading}{text}{after}</{tag}>"

    holder, tag = w.one(
        ("div", "div"), ("div", "article"), ("section", "article"), ("ul", "li"), ("ol", "li")
    )
    level, look = w.one("h3", "h3", "h2", "h4"), w.look("story item post result", "margin:12px 0")
    items = [boxed(tag, look, inside(level, "", 120 * pictured)) for _ in range(max(count, 3))]
    lead_level, style = w.one("h2", "h2", level), w.one("", "font-size:30px", "font-size:40px")
    lead_look = w.look("lead featured hero top answer", w.one("", "padding:16px;background:#f4f4f4"))
    width = 520 * w.chance(0.85 if pictured else 0.3)

    def lead(lead_tag: str) -> str:
        pieces = inside(lead_level, style, width)
        if w.chance(0.25):
            pieces[0] = f"<span>{w.name(1, 2)}</span>{pieces[0]}"
        if w.chance(0.15):
            pieces[2] += f"<ul>{''.join(f'<li>{w.words(2, 6)}' for _ in range(3))}</ul>"
        return boxed(lead_tag, lead_look, pieces, not linked or w.chance(0.6))

    place, before = w.one("before", "before", "before", "inside", "loose", "none"), ""
    if place == "inside":
        items.insert(w.one(0, 0, 0, 2), lead("li" if tag == "li" else w.one("div", "article", "section")))
    elif place == "loose" and linked:
        before = "".join(inside(lead_level, style, width, "item", "more"))
    elif place == "before":
        lead_tag = w.one("div", "div", "article", "section")
        leads = "".join(lead(lead_tag) for _ in range(w.one(1, 1, 1, 1, 2) if len(items) > 4 else 1))
        before = w.one("{}", "{}", "<div>{}</div>").format(leads)
        before += f"<h2>{w.name(1, 2)}</h2>" if w.chance(0.15) else ""
    return f"{before}<{holder}{w.look('list stories')}>{''.join(items)}</{holder}>"


def box_beside(w: Writer) -> str:
    """As large as an item, and none: an introduction, a call to subscribe, an advert."""
    heading, text = f"<h2>{w.name(1, 4)}</h2>", f"<p>{w.sentences(1, 2)}</p>"
    elsewhere = f"https://{w.word()}.example/{w.word()}?from={w.word()}"
    names, inner = w.one(
        ("intro about", heading + text),
        ("intro about", f'{heading}{text}<a href="{w.address(w.word())}">{w.name(1, 2)}</a>'),
        ("newsletter", f"{heading}{text}<input><button>{w.name(1, 1)}</button>"),
        ("ad promo", f'<small>Sponsored</small><h3><a href="{elsewhere}">{w.name(2, 5)}</a></h3>{text}'),
        ("banner", f'<img src="{w.picture_address()}" width="600" height="160">{text}'),
    )
    tag = w.one("div", "div", "section", "aside")
    return f"<{tag}{w.look(names, 'padding:12px')}>{inner}</{tag}>"
