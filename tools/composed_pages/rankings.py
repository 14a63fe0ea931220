"""Rankings of each type, with the header rows, adverts and separators that are no items."""

from collections.abc import Callable

from tools.composed_pages import directories, leads, parts
from tools.composed_pages.writer import Writer, mark

ITEM = mark("item")
ITEM_NAMES = "item card product result entry post row"


def _with_intruders(w: Writer, items: list[str], wrap: Callable[[str], str]) -> list[str]:
    items = list(items)
    if len(items) > 3 and w.chance(0.3):
        adverts = w.chance(0.6)
        for _ in range(1 + len(items) // 9):
            said = parts.advert(w) if adverts else f"<b>{w.name(1, 2)}</b>"
            items.insert(w.randint(1, len(items) - 1), wrap(said))
    return items


def table(w: Writer, count: int) -> str:
    name = parts.title(w, inline=True)
    bare = w.chance(0.45)
    columns = [(w.one("Name", "Title", "Team", "Country", w.name(1, 1)), name)]
    if w.chance(0.2):
        columns.insert(0, ("", parts.sometimes(w, parts.thumbnail(w, "45px", lambda: 60))))
    elif w.chance(0.15):
        flag = parts.icon(w)
        columns[0], bare = (columns[0][0], lambda n: flag(n) + name(n)), False
    if bare:
        columns[-1] = (columns[-1][0], None)
    if w.chance(0.2):
        columns.append((w.one("Description", w.name(1, 1)), parts.description(w, "span")))
    for _ in range(w.randint(1, 5)):
        value, names = w.value_kind()
        columns.append((w.one(names.split()[0].title(), w.name(1, 2)), lambda n, value=value: value()))
    if w.chance(0.65):
        columns.insert(0, (w.one("#", "Rank", "Pos", ""), str))
    elif w.chance(0.2):
        columns.insert(0, ("Date", lambda n: f"2024-{w.randint(10, 12)}-{w.randint(10, 28)}"))

    of_divs = w.chance(0.15)
    row, cell = ("div", "div") if of_divs else ("tr", "td")
    row_look = w.look("row", "display:flex;padding:6px") if of_divs else w.look(w.one("", "row"))
    cell_look = w.look("cell col", "flex:1" if of_divs else w.one("", "", "padding:6px 14px"))
    wide = f"<{row}><{cell} colspan={len(columns)}{{}}>{{}}</{cell}></{row}>"
    second_row = not of_divs and w.chance(0.15)
    note, has_prose = parts.detail(w, "small"), any("description" in str(c and c(1)) for _, c in columns)
    note = note if has_prose or w.chance(0.4) else parts.description(w, "span")

    def item(n: int) -> str:
        cells = "".join(
            f"<{cell}{cell_look}>{made(n)}</{cell}>"
            if made
            else f"<{cell}{cell_look}{mark('title')}>{w.name()}</{cell}>"
            for _, made in columns
        )
        more = f"<tr{mark('more')}><td colspan={len(columns)}>{note(n)}</td></tr>" if second_row else ""
        return f"<{row}{row_look}{ITEM}>{cells}</{row}>{more}"

    head_cell, form = w.one((cell, "<b>{}</b>"), (cell, "{}"), *[("th", "{}")] * (0 if of_divs else 7))
    head = "".join(f"<{head_cell}{cell_look}>{form.format(text)}</{head_cell}>" for text, _ in columns)
    head = f"<{row}{row_look}>{head}</{row}>" if w.chance(0.88) else ""
    rows = [item(n) for n in range(1, count + 1)]
    rows = rows if second_row else _with_intruders(w, rows, lambda said: wide.format("", said))
    if count > 10 and w.chance(0.2):
        rows.insert(count // 2, head)
    if of_divs:
        return f"<div>{head}{''.join(rows)}</div>"
    head = f"<thead>{head}</thead>" if w.chance(0.5) else head
    foot = f"<tfoot>{wide.format('', w.sentences(1, 1, 8))}</tfoot>" if w.chance(0.08) else ""
    return f"<table{w.look('table', w.one('', 'width:100%'))}>{head}{''.join(rows)}{foot}</table>"


def _sections(w: Writer, holder: str, look: str, items: list[str]) -> str:
    if holder == "ol" or len(items) < 8 or w.chance(0.85):
        return f"<{holder}{look}>{''.join(items)}</{holder}>"
    cuts = [0, *sorted(w.sample(range(1, len(items)), w.randint(1, 3))), len(items)]
    wrap = w.one("{}", "<section>{}</section>")
    return "".join(
        wrap.format(f"<h3>{2026 - n}</h3><{holder}{look}>{''.join(items[cuts[n] : cuts[n + 1]])}</{holder}>")
        for n in range(len(cuts) - 1)
    )


def rich_list(w: Writer, count: int) -> str:
    holder, tag = w.one(("ul", "li"), ("ol", "li"), ("ol", "li"), ("div", "div"), ("section", "article"))
    size, pictured = w.one(48, 60, 80, 120, 200), w.chance(0.55)
    picture = parts.sometimes(w, parts.thumbnail(w, f"{size}px", lambda: size))
    lead = [*([parts.rank(w)] if w.chance(0.25) else []), *([picture] if pictured else [])]
    words, wrap = parts.texts(w, 0.7 if pictured else 1), w.one("{}", "<div>{}</div>")
    side_by_side = "display:flex;gap:14px;" if lead and wrap != "{}" else ""
    look = w.look(ITEM_NAMES, side_by_side + w.one("", "margin:14px 0", "padding:12px;border:1px solid #ddd"))
    outer = w.one("{}", "{}", "{}", "{}", "{}", "<div>{}</div>" if tag != "li" else "{}")
    items = [
        outer.format(f"<{tag}{look}{ITEM}>{''.join(part(n) for part in lead)}{wrap.format(words(n))}</{tag}>")
        for n in range(1, count + 1)
    ]
    intruder_look = w.one(look, w.look("ad advert promo", "background:#eee;padding:20px"))
    items = _with_intruders(w, items, lambda said: f"<{tag}{intruder_look}>{said}</{tag}>")
    if tag != "li" and w.chance(0.12):
        items = [f"{item}<hr>" for item in items]
    return _sections(w, holder, w.look("results list posts"), items)


def spanning_list(w: Writer, count: int) -> str:
    """A top-ten article, or a list of terms: nothing holds an item together."""
    if w.chance(0.25):
        name, text = parts.title(w, inline=True), parts.description(w, "span")
        rows = (f"<dt{ITEM}>{name(n)}</dt><dd{mark('more')}>{text(n)}</dd>" for n in range(1, count + 1))
        return f"<dl>{''.join(rows)}</dl>"
    tag, pictured = w.one("h2", "h2", "h3"), w.chance(0.7)
    numbered, down = not pictured or w.chance(0.7), w.chance(0.3)
    width, most = w.one(200, 400, 600), w.one(1, 2, 3)
    picture = parts.sometimes(w, parts.thumbnail(w, f"{width}px", lambda: width * 2 // 3))
    frame, facts = w.one("figure", "p", "div"), parts.detail(w, "span") if w.chance(0.3) else None

    def item(n: int) -> str:
        number = f"{count + 1 - n if down else n}. " if numbered else ""
        shown = picture(n) if pictured else ""
        frame_tag = "div" if "<div" in shown else frame
        return "".join(
            [
                f"<{tag}{mark('item', 'title')}>{number}{w.name(1, 4)}</{tag}>",
                f"<{frame_tag}{mark('more')}>{shown}</{frame_tag}>" if shown else "",
                f"<p{mark('more')}>{facts(n)}</p>" if facts else "",
                f"<p{mark('more', 'description')}>{w.sentences(1, 4)}</p>",
                *(f"<p{mark('more')}>{w.sentences(1, 4)}</p>" for _ in range(w.randrange(most))),
            ]
        )

    items = "".join(item(n) for n in range(1, min(count, 12) + 1))
    ending = f"<{tag}>{w.name(1, 2)}</{tag}><p>{w.sentences(1, 3)}</p>" if numbered and w.chance(0.3) else ""
    return items + ending


def simple_list(w: Writer, count: int) -> str:
    holder, tag = w.one(("ol", "li"), ("ol", "li"), ("ul", "li"), ("ul", "li"), ("div", "div"), ("div", "p"))
    look, name = w.look(w.one("", ITEM_NAMES)), parts.title(w, inline=True)
    value, _ = w.value_kind()
    before = w.one(None, None, None, None, parts.rank(w), parts.detail(w, "span"))
    after = w.one(None, parts.detail(w, "span"), lambda n: f" ({value()})", lambda n: f" – {value()}")
    bare = holder == "ol" and w.chance(0.4)

    def item(n: int) -> str:
        if bare:
            return f"<li{look}{mark('item', 'title')}>{w.name(1, 4)}</li>"
        return (
            f"<{tag}{look}{ITEM}>{before(n) if before else ''} {name(n)}{after(n) if after else ''}</{tag}>"
        )

    count = count if holder == "ol" else max(count, 3) * w.one(1, 1, 2)
    style = "columns:2" if count > 12 and w.chance(0.3) else ""
    return _sections(w, holder, w.look("list ranking", style), [item(n) for n in range(1, count + 1)])


def _cards(w: Writer, count: int, style: Callable[[], str], height: Callable[[], int], tag: str) -> list[str]:
    pictured = w.chance(0.85)
    picture, words = (
        parts.thumbnail(w, "100%", height, "display:block"),
        parts.texts(w, 0.35 if pictured else 0.8),
    )
    wordless, wrap = pictured and w.chance(0.15), w.one("{}", "{}", "<div>{}</div>")
    picture = picture if wordless else parts.sometimes(w, picture)
    looks = {each: w.look(ITEM_NAMES, each) for each in {style() for _ in range(40)}}
    if not wordless and count > 5 and w.chance(0.3):
        # Posts of other formats: they differ from the rest, and are items all the same.
        usual, odd = words, {n: parts.texts(w, 0.5) for n in w.sample(range(1, count + 1), 2)}
        words = lambda n: odd.get(n, usual)(n)  # noqa: E731
    inner = (
        (picture(n) if pictured else f"<div style='height:{height() // 3}px'></div>")
        + ("" if wordless else wrap.format(words(n)))
        for n in range(1, count + 1)
    )
    ordered = [looks[each] for each in sorted(looks)]
    return [f"<{tag}{w.choice(ordered)}{ITEM}>{each}</{tag}>" for each in inner]


def grid(w: Writer, count: int) -> str:
    across, height = w.randint(2, 5), w.one(120, 160, 220)
    holder, tag = w.one(("div", "div"), ("div", "article"), ("ul", "li"))
    if count > across and holder == "div" and w.chance(0.3):
        cards = _cards(w, count, lambda: f"width:{96 // across}%", lambda: height, tag)
        look = w.look("row", "display:flex;gap:1%;margin:12px 0")
        rows = (f"<div{look}>{''.join(cards[n : n + across])}</div>" for n in range(0, count, across))
        return f"<div>{''.join(rows)}</div>"
    outer, inner = w.one(
        (f"display:grid;grid-template-columns:repeat({across},1fr);gap:16px", "min-width:0"),
        ("display:flex;flex-wrap:wrap;gap:12px", f"width:{92 // across}%"),
        ("", f"display:inline-block;vertical-align:top;margin:1%;width:{90 // across}%"),
    )
    cards = _cards(w, count, lambda: inner, lambda: height, tag)
    look = w.look("ad promo", inner)
    if count > 5 and w.chance(0.15):
        cards.insert(w.randint(2, count - 1), f"<{tag}{look}>{parts.advert(w)}</{tag}>")
    return (
        f"<{holder}{w.look('grid products gallery', f'list-style:none;{outer}')}>{''.join(cards)}</{holder}>"
    )


def tiling(w: Writer, count: int) -> str:
    across, count, form = w.randint(3, 4), max(count, 7), w.one("columns", "flow", "rows", "spans")
    names = "masonry gallery grid posts"
    if form == "rows":
        cards = _cards(
            w, count, lambda: f"flex:{w.one(1, 2, 3)} 1 {w.one(160, 260, 420)}px", lambda: 200, "div"
        )
        return f"<div{w.look(names, 'display:flex;flex-wrap:wrap;gap:8px')}>{''.join(cards)}</div>"
    if form == "spans":
        cards = _cards(w, count, lambda: f"min-width:0;grid-column:span {w.one(1, 1, 2)}", lambda: 200, "div")
        style = f"display:grid;grid-auto-flow:dense;grid-template-columns:repeat({across},1fr);gap:8px"
        return f"<div{w.look(names, style)}>{''.join(cards)}</div>"
    tag = w.one("div", "article", "figure")
    cards = _cards(w, count, lambda: "break-inside:avoid;margin:0 0 12px", lambda: w.randint(110, 420), tag)
    if form == "flow":
        return f"<div{w.look(names, f'columns:{across}')}>{''.join(cards)}</div>"
    look = w.look("column col", "flex:1;min-width:0")
    columns = "".join(f"<div{look}>{''.join(cards[n::across])}</div>" for n in range(across))
    return f"<div{w.look(names, 'display:flex;gap:12px;align-items:flex-start')}>{columns}</div>"


def album(w: Writer, count: int) -> str:
    """Pictures without a word, which may each open a larger one."""
    opens, height = w.chance(0.7), w.one(110, 150, 200)

    def item() -> str:
        picture = f'<img src="{w.picture_address()}" height="{height}" width="{height * w.one(3, 4, 6) // 4}"'
        link = f'<a href="{w.address(w.word())}.jpg"{ITEM}>{picture}{mark("thumbnail")}></a>'
        return link if opens else f"{picture}{mark('item', 'thumbnail')}>"

    look = w.look("gallery photos", "display:flex;flex-wrap:wrap;gap:6px")
    return f"<div{look}>{''.join(item() for _ in range(count + 8))}</div>"


# Each as often as it is listed.
KINDS = (
    *[("table", table)] * 3,
    *[("list", rich_list)] * 3,
    ("list", spanning_list),
    *[("simple-list", simple_list)] * 3,
    *[("grid", grid)] * 2,
    ("tiling", tiling),
    *[("table", directories.figures)] * 2,
    ("table", directories.document_table),
    ("simple-list", directories.document_list),
    ("list", directories.places),
    *[("list", leads.stories)] * 3,
)
