"""Plain rankings that few links or pictures mark: tables of figures, lists of documents, directories."""

from itertools import pairwise

from tools.composed_pages import parts
from tools.composed_pages.writer import MONTHS, Writer, mark

ITEM, TITLE = mark("item"), mark("title")


def figures(w: Writer, count: int) -> str:
    """A table as people type it, with empty cells, cells that span, rows in groups and a total."""
    count, width = max(count, 3), w.randint(1, 5)
    clock = lambda: f"{w.randint(6, 22)}:{w.randint(10, 59)}"  # noqa: E731
    small = lambda: str(w.randint(1, 990))  # noqa: E731
    mixed = [w.one(small, small, w.value_kind()[0]) for _ in range(width)]
    values = w.one(mixed, mixed, mixed, [small] * width, [clock] * width)
    filled, name_cell = w.one(1, 1, 1, 0.8, 0.3) if width > 2 else 1, w.one("td", "td", "td", "th")
    together, spans, numbered = w.one(0, 0, 0, 2, 3), w.chance(0.3) and width > 1, w.chance(0.25)
    second_line = w.one("", "", "", "", "<br>{}")

    def row(n: int) -> str:
        cells = [f"<td>{value() if w.chance(filled) else ''}" for value in values]
        cells[0] += second_line.format(small())
        if spans and w.chance(0.25):
            at = w.randrange(width - 1)
            cells[at : at + 2] = [f"<td colspan=2>{w.words(1, 2)}"]
        before = f"<td>{n + 1}" if numbered else ""
        if together and n % together == 0:
            before = f"<td rowspan={min(together, count - n)}>{w.name(1, 1)}{before}"
        return f"<tr{ITEM}>{before}<{name_cell}{TITLE}>{w.name(1, 3)}</{name_cell}>{''.join(cells)}</tr>"

    leading = 1 + numbered + bool(together)
    head = "<tr>" + "".join(f"<th>{w.name(1, 1)}" for _ in range(leading + width))
    if width > 1 and w.chance(0.2):
        head = f"<tr><th colspan={leading}><th colspan={width}>{w.name(1, 2)}{head}"
    total = f"<tfoot><tr><th colspan={leading}>Total{''.join(f'<td>{small()}' for _ in values)}</tfoot>"
    w.rules.append(w.one("", "td,th{padding:5px 10px;text-align:left}", "td,th{border:1px solid #bbb}"))
    body = "".join(map(row, range(count)))
    return f"<table>{w.one(head, f'<thead>{head}</thead>')}<tbody>{body}</tbody>{w.one('', '', '', total)}</table>"


def board(w: Writer, count: int) -> str:
    """Posts or threads: a row with the name, and a row with what else is known."""
    name, numbered, indented = parts.title(w, inline=True), w.chance(0.6), w.chance(0.7)
    first, second = w.look(w.one("", "title post thread")), w.look(w.one("", "", "meta subtext"))
    small, said = w.one("small", "small", "span"), w.words(1, 2)
    by = w.one(lambda: w.word(), lambda: w.name(1, 2), lambda: f"{w.word()}{w.randint(1, 99)}")
    rest = parts.detail(w, "span") if w.chance(0.5) else lambda n: ""
    opening = "<td></td><td>" if numbered and indented else f"<td colspan={1 + numbered}>"
    w.rules.append(w.one("", "td{padding:4px}", "table{width:100%}td{padding:10px}"))

    def item(n: int) -> str:
        facts = f'{w.randint(1, 900)} {said} <a href="{w.address(w.word())}">{by()}</a>{rest(n)}'
        top = f"<tr{first}{ITEM}>{f'<td>{n}.' * numbered}<td>{name(n)}"
        return f"{top}<tr{second}{mark('more')}>{opening}<{small}>{facts}</{small}>"

    return f"<table>{''.join(map(item, range(1, max(count, 3) + 1)))}</table>"


def _document(w: Writer) -> parts.Part:
    """The long name of a law, a report or a notice."""
    least, most = w.one((2, 5), (4, 9), (6, 18))
    number = w.one("", "No. {} of ", "({}) ")
    return lambda n: w.one(
        f"{w.name(least, most)}, {w.randint(1990, 2026)}",
        f"{w.name(1, 2)} {number.format(n)}{w.randint(1990, 2026)} {w.words(least, most)}",
        w.words(least, most).capitalize(),
    )


def _file_link(w: Writer, text: str, *labels: str) -> str:
    return f'<a href="https://site.example/files/{w.word()}.pdf"{mark(*labels)}>{text}</a>'


def document_table(w: Writer, count: int) -> str:
    name, linked, said = _document(w), w.chance(0.5), w.one("Download", "PDF", "View", w.name(1, 1))
    columns: list[parts.Part] = [
        lambda n: f"<td>{_file_link(w, name(n), 'title')}" if linked else f"<td{TITLE}>{name(n)}"
    ]
    if w.chance(0.5):
        columns.insert(w.one(0, 1), lambda n: f"<td>{w.randint(10, 28)}/0{w.randint(1, 9)}/2023")
    if w.chance(0.5):
        columns.insert(0, w.one(lambda n: f"<td>{n}", lambda n: f"<td>{w.randint(1, 99)}/{2026 - n}"))
    if not linked or len(columns) == 1 or w.chance(0.3):
        columns.append(lambda n: f"<td>{_file_link(w, said)}")
    head = "<tr>" + "".join(f"<th>{w.name(1, 1)}" for _ in columns)
    rows = "".join(f"<tr{ITEM}>{''.join(cell(n) for cell in columns)}" for n in range(1, max(count, 3) + 1))
    return f"<table{w.look('table', w.one('', 'width:100%'))}>{w.one(head, head, '')}{rows}</table>"


def document_list(w: Writer, count: int) -> str:
    holder, tag = w.one(("ul", "li"), ("ul", "li"), ("ol", "li"), ("div", "p"), ("div", "div"))
    name, linked = _document(w), w.chance(0.75)
    after = w.one("", "", " (PDF, {} KB)", " <small>{} kB</small>", ", {} March 2023")

    def item(n: int) -> str:
        title = _file_link(w, name(n), "title") if linked else f"<span{TITLE}>{name(n)}</span>"
        more = after.format(w.randint(1, 30)) if linked else f" {_file_link(w, 'Download')}"
        return f"<{tag}{ITEM}>{title}{more}</{tag}>"

    def section(numbers: range) -> str:
        return f"<{holder}>{''.join(map(item, numbers))}</{holder}>"

    if count < 6 or holder == "ol" or w.chance(0.6):
        return section(range(max(count, 3)))
    cuts = [0, *sorted(w.sample(range(1, count), w.randint(1, 3))), count]
    return "".join(f"<h3>{w.name(1, 3)}</h3>{section(range(a, b))}" for a, b in pairwise(cuts))


def places(w: Writer, count: int) -> str:
    """Offices or clinics: a name, an address, and in some a telephone number."""
    name = parts.title(w)
    address = w.one(
        "<p>{}<br>{}</p>", "<address>{}<br>{}</address>", "<div>{}</div><div>{}</div>", "<p>{}, {}</p>"
    )
    form = w.one("<p>{}</p>", "<div><a href='tel:{0}'>{0}</a></div>", "<p>Phone: {}</p>")
    phone = parts.sometimes(w, lambda n: form.format(f"555-{w.randint(100, 999)}-{w.randint(1000, 9999)}"))
    action = parts.action(w) if w.chance(0.6) else lambda n: ""
    holder, tag = w.one(("div", "div"), ("ul", "li"))
    look, towns = w.look("location card item", "margin:14px 0"), [w.name(1, 2) for _ in range(3)]
    building = w.one("", "", "<div><b>{}</b></div>", "<p>{}</p>")
    around = w.one("{}", "{}", f"<div{w.look('address info')}>{{}}</div>")

    def item(n: int) -> str:
        street, town = (
            f"{w.randint(1, 2999)} {w.name(2, 3)}",
            f"{w.choice(towns)}, OR {w.randint(10000, 99999)}",
        )
        said = f"{name(n)}{building.format(w.name(2, 4))}{address.format(street, town)}{phone(n)}"
        return f"<{tag}{look}{ITEM}>{around.format(said)}{action(n)}</{tag}>"

    return f"<{holder}>{''.join(map(item, range(1, count + 1)))}</{holder}>"


def cited_documents(w: Writer, count: int) -> str:
    """The name is bare text. Its link is a reference after it, or a few of its words."""
    holder, tag = w.one(("ul", "li"), ("ol", "li"), ("div", "p"), ("div", "div"))
    name, series = _document(w), w.word().upper()[:2]
    link = w.one(lambda: f"{series} {w.randint(100, 9999)}", lambda: w.name(1, 3), lambda: "PDF")
    form = w.one("{} {}", "{}, {}, 12 May 2021", "{} ({})")
    items = (
        f"<{tag}{mark('item', 'title')}>{form.format(name(n), _file_link(w, link()))}</{tag}>"
        for n in range(1, max(count, 4) + 1)
    )
    return f"<{holder}>{''.join(items)}</{holder}>"


def headed_cards(w: Writer, count: int) -> str:
    """What stands out in each is a year, a day or an amount, and the name is plain text."""
    name, tag = _document(w), w.one("h2", "h3", "h4", "div")
    figure = w.one(
        lambda: w.randint(2012, 2026), lambda: f"{w.randint(1, 28)} Nov", lambda: f"${w.randint(5, 90)}"
    )
    large, holder = w.look("", f"font-size:{w.one(20, 28, 44)}px;font-weight:700"), w.one("p", "div")
    look, said = (
        w.look("card item", "padding:12px;border:1px solid #ccc"),
        w.one("Download", "PDF", "Details"),
    )
    items = (
        f"<div{look}{ITEM}><{tag}{large}>{figure()}</{tag}><{holder}{TITLE}>{name(n)}</{holder}>"
        f"{_file_link(w, said)}</div>"
        for n in range(1, max(count, 4) + 1)
    )
    return f"<div style='display:grid;gap:12px;grid-template-columns:1fr 1fr 1fr'>{''.join(items)}</div>"


def archive(w: Writer, count: int) -> str:
    """Entries in a box for each month. Most boxes hold one, and so look like the items."""
    name, detail = parts.title(w), parts.detail(w, "div")
    look, box, month = (
        w.look("entry post"),
        w.look("entries posts"),
        w.look("month group", "display:flex;gap:30px"),
    )
    numbers = iter(range(1, 999))

    def entries() -> str:
        chosen = (next(numbers) for _ in range(w.one(1, 1, 1, 1, 2, 3)))
        return "".join(f"<div{look}{ITEM}>{name(n)}{detail(n)}</div>" for n in chosen)

    heading = w.one("<h3>{}</h3>", "<b>{}</b>")
    return "".join(
        f"<div{month}>{heading.format(w.choice(MONTHS))}<div{box}>{entries()}</div></div>"
        for _ in range(max(count, 6))
    )


def glossary(w: Writer, count: int) -> str:
    """Terms and their definitions, in one list or in one for each letter."""
    linked = w.one("{}", "{}", "<a href='#term'>{}</a>", "<b>{}</b>")

    def terms(count: int) -> str:
        term, text = mark("item", "title"), mark("more", "description")
        pairs = (
            f"<dt{term}>{linked.format(w.name(1, 2))}</dt><dd{text}>{w.sentences(1, 2)}</dd>"
            for _ in range(count)
        )
        return f"<dl>{''.join(pairs)}</dl>"

    letters = "ABCDEFG"[: w.one(0, 2, 4, 7)]
    return "".join(f"<h2>{letter}</h2>{terms(w.randint(1, 4))}" for letter in letters) or terms(count)


def css_grid(w: Writer, count: int) -> str:
    """A table without rows: the cells of all items are siblings in one CSS grid."""
    values = [w.one(w.value_kind()[0], lambda: w.randint(0, 40)) for _ in range(w.randint(1, 4))]
    tag, head = w.one("div", "span"), w.one("b", "div")
    cells = [f"<{head}>{w.name(1, 1)}</{head}>" for _ in range(len(values) + 1)] * w.chance(0.7)
    for _ in range(max(count, 4)):
        cells.append(f"<{tag}{mark('item', 'title')}>{w.name(1, 3)}</{tag}>")
        cells += [f"<{tag}{mark('more')}>{value()}</{tag}>" for value in values]
    style = f"display:grid;grid-template-columns:repeat({len(values) + 1},{w.one('1fr', '180px')})"
    return f"<div style='{style}'>{''.join(cells)}</div>"
