"""Rankings as site themes and forum software build them."""

from tools.composed_pages import parts, records
from tools.composed_pages.writer import MONTHS, Writer, mark

ITEM, TITLE = mark("item"), mark("title")


def _across(w: Writer, cards: list[str], across: int) -> str:
    style = f"display:grid;gap:16px;grid-template-columns:repeat({across},1fr)"
    return f"<div{w.look('grid row cards', style)}>{''.join(cards)}</div>"


def plans(w: Writer, count: int) -> str:
    """Offers side by side. What each includes is no author, category or description."""
    name, action, price = parts.title(w, tag=w.one("h3", "h4", "div")), parts.action(w), w.one("${}", "€ {}")
    large, look = w.look("price", "font-size:34px;font-weight:700"), w.look("plan card", "padding:16px")
    period = w.one("", f"<span{mark('field-period')}>/month</span>")

    def perk():
        said = w.one(w.name(1, 2), w.name(2, 2), w.meaning("topic", 1, 2), w.words(2, 4).capitalize())
        return w.one(lambda n: said, lambda n: f"{n * 5} {said}", lambda n: w.one(said, f"Unlimited {said}"))

    perks = [perk() for _ in range(w.randint(3, 6))]
    cards = [
        f"<div{look}{ITEM}>{name(n)}<div><span{large}{mark('field-price')}>{price.format(n * n * 9)}</span>"
        f"{period}</div><ul>{''.join(f'<li>{each(n)}' for each in perks)}</ul>{action(n)}</div>"
        for n in range(1, w.randint(3, 4) + 1)
    ]
    return _across(w, cards, len(cards))


def linked_cards(w: Writer, count: int) -> str:
    """Each card is one link, and its name is no heading. The words may lie over the picture."""
    picture = parts.thumbnail(w, "100%", lambda: 180, "display:block")
    size, tag = w.one(16, 18, 24), w.one("div", "span", "p")
    name = w.look(w.one("", "title name"), f"display:block;font-size:{size}px;font-weight:{w.one(500, 700)}")
    below = w.one(parts.description(w), parts.description(w), parts.detail(w, "div"), lambda n: "")
    above = w.one(parts.detail(w, "div"), *[lambda n: ""] * 3)
    words = w.look("caption body", w.one("", "position:absolute;bottom:8px;left:8px;color:#fff"))
    look = w.look("card item tile", "position:relative;display:block;color:inherit;text-decoration:none")
    order = w.one("{0}{1}", "{0}{1}", "{1}{0}")

    def card(n: int) -> str:
        said = f"<div{words}>{above(n)}<{tag}{name}{TITLE}>{w.name(1, 3)}</{tag}>{below(n)}</div>"
        shown = picture(n).replace("<a ", "<span ").replace("</a>", "</span>")
        return f'<a href="{w.item_address()}"{look}{ITEM}>{order.format(shown, said)}</a>'

    return _across(w, [card(n) for n in range(1, max(count, 4) + 1)], w.randint(2, 4))


def cards_in_cells(w: Writer, count: int) -> str:
    """A table that only lays cards out: its cells are the items, not its rows."""
    across, picture, words = w.randint(2, 5), parts.thumbnail(w, "140px", lambda: 120), parts.texts(w, 0.3)
    form = w.one(f"<td{ITEM}>{{}}", f"<td><div{w.look('product item')}{ITEM}>{{}}</div>")
    cells = [form.format(picture(n) + words(n)) for n in range(1, max(count, 2 * across) + 1)]
    between = w.one("", "", f"<tr><td colspan={across}><hr>")
    rows = (f"<tr valign=top>{''.join(cells[n : n + across])}" for n in range(0, len(cells), across))
    return f"<table{w.look('products', 'width:100%')}>{between.join(rows)}</table>"


def forum(w: Writer, count: int) -> str:
    """Boards or threads, each with its numbers and with its last post, which has a link and a name too."""
    name, icon = parts.title(w, inline=True), parts.icon(w)
    user = lambda: f'<a href="{w.address("user")}/{w.randint(1, 999)}">{w.word()}</a>'  # noqa: E731
    about = w.one(parts.description(w, "div"), lambda n: f"<div><small>by {user()}</small></div>")
    subject = w.one(lambda: "", lambda: f'<a href="{w.address()}">Re: {w.name(2, 5)}</a><br>')
    numbers = w.randint(1, 3)

    def row(n: int) -> str:
        when = f"{w.randint(1, 28)} {w.choice(MONTHS)} 2024, {w.randint(10, 23)}:{w.randint(10, 59)}"
        counts = "".join(f"<td>{w.randint(0, 4000)}" for _ in range(numbers))
        last = f"<small>{subject()}{when}<br>{user()}</small>"
        return f"<tr{ITEM}><td>{icon(n)}<td>{name(n)}{about(n)}{counts}<td>{last}"

    head = f"<tr><th colspan=2>{w.name(1, 1)}{''.join(f'<th>{w.name(1, 2)}' for _ in range(numbers + 1))}"
    rows = "".join(map(row, range(1, max(count, 4) + 1)))
    return f"<table{w.look('forum topics', 'width:100%')}>{head}{rows}</table>"


def ledger(w: Writer, count: int) -> str:
    """Numbers and dates come first, an owner may follow the name, and a row may be highlighted or end in buttons."""
    name, owner = w.one(lambda: w.name(2, 2), lambda: w.name(1, 5)), lambda n: w.name(2, 2)
    stop = w.one("", ".", " r.")
    when, states, buttons = records.date(w).value, [w.name(1, 1) for _ in range(3)], w.chance(0.5)
    before = w.sample([lambda n: w.randint(10**5, 10**6), when, lambda n: f"#{900 - n}"], w.randint(1, 3))
    after = w.sample([lambda n: w.choice(states), lambda n: f"{w.randint(1, 99)}% {states[0]}"], w.one(1, 2))
    written = lambda n: f"{w.randint(1, 28)}. {w.words(1, 1)} {w.randint(2015, 2026)}{stop}"  # noqa: E731
    after = w.one([], [owner], [owner], [written], [written]) + after
    after += [lambda n: f"<a href='{w.address()}'>View</a> <a href='{w.address()}'>Edit</a>"] * buttons
    lit = w.look("active highlight", "background:#fe9;font-weight:700")

    def row(n: int) -> str:
        first, last = ("".join(f"<td>{cell(n)}" for cell in cells) for cells in (before, after))
        return f"<tr{lit if n == 2 else ''}{ITEM}>{first}<td{TITLE}>{name()}{last}"

    head = "".join(f"<th>{w.name(1, 2)}" for _ in range(len(before) + 1 + len(after)))
    return f"<table width=100%><tr>{head}{''.join(map(row, range(max(count, 4))))}</table>"


def posts_of_any_format(w: Writer, count: int) -> str:
    """A quotation or a bare link has neither name nor picture, and is a post like the others."""
    count, name, text = max(count, 7), parts.title(w), parts.description(w)
    picture, detail = parts.thumbnail(w, "100%", lambda: w.randint(120, 300)), parts.detail(w, "div")
    look, odd = w.look("post entry", "break-inside:avoid;padding:10px"), w.sample(range(2, count), 2)

    def post(n: int) -> str:
        quoted = f"<blockquote><p{mark('description')}>{w.sentences(1, 2)}</p>{w.name(2, 2)}</blockquote>"
        inside = quoted if n in odd else picture(n) + name(n) + detail(n) + text(n)
        return f"<article{look}{ITEM}>{inside}</article>"

    return f"<div{w.look('posts masonry', 'columns:3')}>{''.join(map(post, range(1, count + 1)))}</div>"


def paragraphs(w: Writer, count: int) -> str:
    """Entries that are paragraphs, as are the introduction and the ending around them."""
    pictured, lead = w.chance(0.5), w.one("{}", "<b>{}</b>")
    between = w.one("<br>", " – ", ": ")

    def entry() -> str:
        name = lead.format(f'<a href="{w.item_address()}"{TITLE}>{w.name(1, 4)}</a>')
        picture = f'<img src="{w.picture_address()}" width="400" height="220"{mark("thumbnail")}>'
        more = f"<p{mark('more')}>{picture}</p>" if pictured else ""
        return f"<p{ITEM}>{name}{between}{w.sentences(1, 3)}</p>{more}"

    def prose() -> str:
        link = w.one("", f' <a href="{w.address()}">{w.words(1, 4)}</a> {w.sentences(1, 1)}')
        return "".join(f"<p>{w.sentences(1, 4)}{link}</p>" for _ in range(w.randint(1, 3)))

    return f"<div>{prose()}{''.join(entry() for _ in range(count + 4))}{prose()}</div>"


def facts(w: Writer, count: int) -> str:
    """A line of labelled values, or of counts with their units, is no description."""
    name, labels = parts.title(w), [w.name(1, 2) for _ in range(w.randint(2, 4))]
    values = [w.one(lambda: w.randint(1, 990), lambda: w.name(1, 2), w.value_kind()[0]) for _ in labels]
    form = w.one("{0}: {1}", "{0}: {1}", "<b>{0}:</b> {1}", None)
    between = w.one(" | ", " · ", ", ", "<br>", "<br>")
    text = w.one(parts.description(w), lambda n: "", lambda n: "")

    def item(n: int) -> str:
        said = (
            form.format(label, value()) if form else f"{w.randint(1, 90)} {label.lower()}"
            for label, value in zip(labels, values, strict=True)
        )
        return f"<li{ITEM}>{name(n)}<p>{between.join(said)}</p>{text(n)}"

    return f"<ul>{''.join(map(item, range(1, max(count, 4) + 1)))}</ul>"


def podium(w: Writer, count: int) -> str:
    """The first three are cards, and the rest a plain list."""
    top, rest, value = parts.title(w), parts.title(w, inline=True), parts.detail(w, "span")
    picture = w.one(parts.thumbnail(w, "120px", lambda: 120), lambda n: "")
    look, holder = w.look("winner top featured", "padding:16px"), w.one("ol", "ul")
    cards = [f"<div{look}{ITEM}>{picture(n)}{top(n)}{value(n)}</div>" for n in (1, 2, 3)]
    lines = "".join(f"<li{ITEM}>{rest(n)}{value(n)}" for n in range(4, max(count, 4) + 4))
    return f"{_across(w, cards, 3)}<{holder} start=4>{lines}</{holder}>"


def broken_lines(w: Writer, count: int) -> str:
    """Links that only line breaks set apart, as older pages list their documents."""
    least, most = w.one((1, 3), (3, 6), (5, 12))
    before, after = w.one("", "{}. ", "• "), w.one("", "", " (PDF, {} KB)", " – {} votes")
    ending, between = w.one("", ".pdf"), w.one("<br>", "<br>", "<br><br>")
    lines = (
        f'{before.format(n)}<a href="{w.item_address()}{ending}"{mark("item", "title")}>'
        f"{w.name(least, most)}</a>{after.format(w.randint(9, 900))}"
        for n in range(1, max(count, 5) + 1)
    )
    return "<{0}>{1}</{0}>".format(w.one("p", "div"), between.join(lines))


KINDS = (
    ("list", podium),
    ("simple-list", broken_lines),
    *[("list", facts)] * 2,
    ("grid", plans),
    *[("grid", linked_cards)] * 2,
    ("grid", cards_in_cells),
    ("table", forum),
    ("table", ledger),
    ("tiling", posts_of_any_format),
    ("list", paragraphs),
)
