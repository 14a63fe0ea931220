"""Rankings whose fields are labelled: goods, articles, places, media and standings."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from tools.composed_pages import parts
from tools.composed_pages.parts import Part
from tools.composed_pages.writer import COLOURS, MONTHS, Writer, mark


class Detail(NamedTuple):
    # None for what is no entity.
    entity: str | None
    value: Part
    classes: str = ""
    captions: str = ""
    # The value alone tells what it is.
    is_plain: bool = True
    folder: str = ""
    style: str = ""


def _recurring(w: Writer, make: Callable[[], str]) -> Part:
    values = [make() for _ in range(w.randint(2, 6))]
    return lambda n: w.choice(values)


def _shaped(w: Writer, make: Callable[[], object], *forms: str) -> tuple[Part, bool]:
    """In one of the forms, and whether that has words of its own."""
    form = w.choice(forms)
    return lambda n: form.format(make()), any(map(str.isalpha, form))


def prices(w: Writer) -> list[Detail]:
    form = w.one(
        "${}.{}",
        "${}.{}",
        "£{}.{}",
        "€ {},{}",
        "{},{} €",
        "{} kr",
        "${}",
        "USD {}.{}",
        "From ${}.{}",
        "{}.{}0€",
    )

    def amount(least: int, most: int, around: str = "{}") -> Part:
        return lambda n: around.format(form.format(w.randint(least, most), w.one("00", "99", "50")))

    size = w.one("", "font-weight:700", "font-size:20px")
    now, was = w.one("{}", "{}", "{}", "Now {}", "Sale {}"), w.one("Was {}", "Reg. {}", "RRP {}", "Orig. {}")
    new = Detail(
        "price",
        amount(20, 400, now),
        "price amount sale-price special-price",
        "Price,Our price,Cost",
        style=size,
    )
    old = w.one(
        *[Detail("oldPrice", amount(400, 900), "price old-price", style="text-decoration:line-through")] * 2,
        *[
            Detail(
                "oldPrice",
                amount(400, 900),
                "old-price regular-price",
                "Was,List price,RRP,Market price",
                False,
            )
        ]
        * 2,
        Detail("oldPrice", amount(400, 900, was), "price amount"),
    )
    extra = w.one("Save {}", "+ {} shipping", "or {} a month", "({} / kg)", "Delivery {}")
    extras = [Detail(None, amount(2, 19, extra), style="font-size:12px")] * w.chance(0.3)
    period = [Detail("period", lambda n: "/month", "period")] * w.chance(0.1)
    return [*(w.sample([new, old], 2) if w.chance(0.5) else [new, *period]), *extras]


def reviews(w: Writer) -> list[Detail]:
    forms = ("{}", "{}", "★ {}", "{}/5", "{} out of 5 stars", "Rated {} out of 5", "{} stars")
    rating, _ = _shaped(w, lambda: w.randint(25, 50) / 10, *forms)
    if w.chance(0.25):
        rating = w.one(lambda n: f"{w.randint(50, 98) / 10}", lambda n: ("★" * w.randint(2, 5)).ljust(5, "☆"))
    votes, _ = _shaped(
        w, lambda: f"{w.randint(1, w.one(90, 5000)):,}", "({})", "({})", "{} reviews", "({} ratings)"
    )
    counted = [Detail("reviewCount", votes, "review-count reviews num")] * w.chance(0.65)
    return [Detail("rating", rating, "rating stars review-score", "Rating,Stars"), *counted]


def date(w: Writer) -> Detail:
    forms = (
        "{d} {m} {y}",
        "{m} {d}, {y}",
        "{y}-1{k}-{d}",
        "{d}/1{k}/{y}",
        "{d} days ago",
        "Posted on {m} {d}, {y}",
    )
    form = w.choice(forms)

    def value(n: int) -> str:
        return form.format(
            d=w.randint(10, 28), m=w.choice(MONTHS), y=w.randint(2015, 2026), k=w.randint(0, 2)
        )

    return Detail("date", value, "date time published", "Date,Published,Released")


def author(w: Writer) -> Detail:
    person = lambda: w.meaning("person", 2, 2)  # noqa: E731
    value, _ = _shaped(w, person, "{}", "{}", "{}", "by {}", "By {}")
    named = w.one(lambda n: f"{w.word()}{w.randint(1, 99)}", lambda n: w.name(1, 3))
    is_plain = w.chance(0.75)
    captions = "Author,Artist,Director,Posted by"
    return Detail(
        "author", value if is_plain else named, "author byline artist user", captions, is_plain, "author"
    )


def category(w: Writer) -> Detail:
    is_plain, most = w.chance(0.7), w.one(1, 2, 2)
    one = (lambda: w.meaning("topic", 1, most)) if is_plain else lambda: w.name(1, 1)
    value = _recurring(w, lambda: ", ".join(one() for _ in range(w.one(1, 1, 1, 2))))
    badge = w.one("", "", "background:#ddd;text-transform:uppercase")
    return Detail("category", value, "category tag genre", "Category,Genre,Type", is_plain, "category", badge)


def location(w: Writer) -> Detail:
    forms = (
        "{n} {a} Street<br>{b}, TX 7{n}1",
        "<span>{n} {a} Road</span><br><span>{b}</span>, <span>CA</span> <span>9{n}4</span>",
        "<div>{n} {a} Street</div><div>{b}, OR 9{n}1</div>",
        "{n} {a} Avenue, {b}, NY",
        "{a}straat {n}, {b}",
        "{b}, {c}",
        "{c}",
        "{b}",
        "{b}",
    )
    form, is_known = w.choice(forms), w.chance(0.7)

    def place(n: int) -> str:
        country = w.one("France", "Kenya", "Peru", "Japan", "Canada", "Norway", "India")
        town = w.meaning("place") if is_known else w.name(1, 1)
        return form.format(n=w.randint(100, 999), a=w.name(1, 1), b=town, c=country)

    is_plain = is_known or form != "{b}"
    value = _recurring(w, lambda: place(0)) if "{n}" not in form and w.chance(0.5) else place
    return Detail("location", value, "location address city", "Location,Country,City,Address", is_plain)


def count(w: Writer) -> Detail:
    value, says = _shaped(w, lambda: f"{w.randint(0, 9000):,}", "{}", "{} comments", "{} views", "{} replies")
    return Detail("count", value, "comments views likes", "Comments,Views,Downloads", says)


def score(w: Writer) -> Detail:
    top, form = w.one(95, 95, 4000), w.one("{:.0f}", "{:.0f}", "{:.1f}", "{:.2f}", "{:.0f} points")
    return Detail("score", lambda n: form.format(top * 0.93**n), "score points", "Points,Score,Pts,Total")


def rank(w: Writer) -> Detail:
    form, start = w.one("{}", "{}", "{}.", "#{}"), w.one(0, 0, 0, 0, 20, 50)
    return Detail("rank", lambda n: form.format(start + n), "rank position", "Rank,Pos,No.")


def year(w: Writer) -> Detail:
    return Detail("year", _shaped(w, lambda: w.randint(1950, 2026), "{}", "({})")[0], "year", "Year")


def duration(w: Writer) -> Detail:
    value, _ = _shaped(w, lambda: w.randint(10, 59), "{} min", "1h {}m", "3:{}", "{} weeks", "{} min read")
    return Detail("duration", value, "duration length runtime", "Duration,Length,Runtime")


def availability(w: Writer) -> Detail:
    words = w.one(
        ("In stock", "In stock", "Out of stock"), ("Available", "Sold out"), ("Open now", "Closed now")
    )
    return Detail("availability", lambda n: w.choice(words), "stock availability", "Availability,Stock")


def organization(w: Writer) -> Detail:
    def firm(n: int) -> str:
        return f"{w.name(1, 2)} {w.one('Ltd', 'Inc.', 'GmbH', 'Company', w.meaning('maker'))}"

    return Detail("organization", firm, "company brand seller", "Company,Brand,Seller", folder="brand")


def discount(w: Writer) -> Detail:
    value, _ = _shaped(w, lambda: w.randint(5, 60), "-{}%", "-{}%", "{}% off", "Save {}%")
    return Detail("discount", value, "discount saving", "Discount")


def identifier(w: Writer) -> Detail:
    value, _ = _shaped(
        w, lambda: w.randint(100, 99999), w.word().upper()[:2] + "-{}", "{}-" + w.word().upper()[:3]
    )
    return Detail("identifier", value, "sku code reference", "SKU,Code,Reference,ID")


def status(w: Writer) -> Detail:
    words = w.one(("Open", "Closed"), ("Pending", "Approved", "Rejected"), ("Scheduled", "Cancelled"))
    return Detail("status", lambda n: w.choice(words), "status state", "Status,Outcome")


def quantity(w: Writer) -> Detail:
    value, _ = _shaped(w, lambda: w.randint(2, 900), "{} g", "{} ml", "{} kg", "{} m²", "{} km")
    return Detail("quantity", value, "weight volume", "Quantity")


def contacts(w: Writer) -> list[Detail]:
    number, _ = _shaped(w, lambda: w.randint(1000, 9999), "(503) 555-{}", "+44 20 7946 {}", "030 2312 {}")
    phone = Detail("phone", number, "phone tel", "Phone,Tel")
    return [phone, *[Detail("email", lambda n: f"{w.word()}@site.example", "email", "Email")] * w.chance(0.5)]


def no_entity(w: Writer) -> Detail:
    value, is_plain = w.one(
        (lambda n: f"{w.randint(6, 23)}:{w.one('00', '15', '30', '45')}", True),
        (lambda n: f"{w.randint(2, 9)} colours", True),
        (lambda n: f"{w.randint(10, 99) / 10} miles away", True),
        (lambda n: f"{w.randint(0, 38)}", False),
        (lambda n: f"{w.randint(10, 999) / 10}", False),
        (lambda n: w.name(1, 2), False),
        (lambda n: w.name(1, 3), True),
        (lambda n: f"{w.name(1, 1)}. {w.randint(1990, 2026)} No. {n + 40}", True),
        (lambda n: f"{w.words(2, 4)} {w.meaning('topic').lower()}", True),
    )
    return Detail(None, value, w.word() + "x", w.name(1, 1), is_plain)


def _details(w: Writer) -> list[Detail]:
    makers = w.one(
        (prices, prices, reviews, availability, category),
        (prices, prices, reviews, discount, organization, identifier, quantity),
        (identifier, status, date, organization, location),
        (date, author, category, count, duration),
        (location, location, category, reviews, availability, contacts),
        (rank, year, duration, reviews, author, category),
        (rank, score, location, count, date),
    )
    chosen = [make for make in dict.fromkeys(makers) if w.chance(0.6) or makers.count(make) > 1] or makers[:1]
    made = [make(w) for make in (*chosen, *[no_entity] * w.one(0, 0, 1, 1, 2))]
    w.shuffle(made)
    details = [detail for each in made for detail in (each if isinstance(each, list) else [each])]
    return sorted(details, key=lambda detail: detail.entity != "rank")


def _marked(detail: Detail) -> str:
    return mark(f"field-{detail.entity or detail.classes or 'extra'}")


def _shown(w: Writer, detail: Detail) -> Part:
    cues = ["caption"] * bool(detail.captions) + ["class", "class", "icon"] * (w.naming == "telling")
    cue = w.choice([*cues, *["link"] * bool(detail.folder), *["none"] * 3 * detail.is_plain] or ["none"])
    tag, style = w.one("span", "span", "div", "p"), f"color:{w.choice(COLOURS)};{detail.style}"
    look = w.look(detail.classes if cue == "class" else "", style)
    caption, icon = w.choice(detail.captions.split(",")), w.choice(detail.classes.split() or [""])
    form = {
        "caption": w.one("<div><b>{c}:</b> <span{a}>{v}</span></div>", "<div{a}>{c}: {v}</div>"),
        "icon": '<span><i class="icon-{i}"></i> <span{a}>{v}</span></span>',
        "link": '<a href="https://site.example/{f}/{n}"{a}>{v}</a>',
    }.get(cue, "<{t}{a}>{v}</{t}>")
    names = {"a": look + _marked(detail), "c": caption, "i": icon, "f": detail.folder, "t": tag}
    return lambda n: " " + form.format(v=detail.value(n), n=n, **names)


def _in_boxes(w: Writer, details: list[Detail], shown: list[Part]) -> list[Part]:
    """Neighbours share a line, which may be named after one of them. Some items lack the box."""
    cuts = sorted({0, len(shown), *w.sample(range(len(shown)), len(shown) // 3)})
    between, unboxed = w.one("", "", " ·", " |"), w.one(0, 0, 3)

    def box(start: int, stop: int) -> Part:
        look = w.look(w.one("meta info", w.choice(details[start:stop]).classes))

        def made(n: int) -> str:
            inside = between.join(filter(None, (part(n) for part in shown[start:stop])))
            return inside if unboxed and n % unboxed == 0 else f"<div{look}>{inside}</div>"

        return made

    return [box(start, stop) for start, stop in pairwise(cuts)]


def cards(w: Writer, count: int) -> str:
    details = _details(w)
    shown = [_shown(w, detail) for detail in details]
    shown = [parts.sometimes(w, part) if w.chance(0.3) else part for part in shown]
    is_ranked = details[0].entity == "rank"
    shown = _in_boxes(w, details, shown) if not is_ranked and w.chance(0.6) else shown
    shown.insert(is_ranked or w.chance(0.15), parts.title(w))
    if w.chance(0.4):
        shown.insert(w.randint(2, max(len(shown), 2)), parts.description(w))
    if w.chance(0.4):
        shown.insert(0, parts.thumbnail(w, "120px", lambda: 90))
    shown += [parts.action(w) for _ in range(w.one(0, 1, 1, 2))]
    look = w.look("item card result", "padding:12px;border-bottom:1px solid #ddd")
    items = (
        f"<div{look}{mark('item')}>{''.join(part(n) for part in shown)}</div>" for n in range(1, count + 1)
    )
    return f"<div>{''.join(items)}</div>"


def table(w: Writer, count: int) -> str:
    details = [each for each in _details(w) if each.captions]
    # A header in a language that the knowledge base lacks.
    headers = [
        w.name(1, 1) if d.is_plain and w.chance(0.35) else w.choice(d.captions.split(",")) for d in details
    ]
    cells = [lambda n, d=d: f"<td{_marked(d)}>{d.value(n)}</td>" for d in details]
    at, title = int(bool(details) and details[0].entity == "rank"), parts.title(w, inline=True)
    headers.insert(at, w.one("Name", "Title", w.name(1, 1)))
    cells.insert(at, lambda n: f"<td>{title(n)}</td>")
    rows = (f"<tr{mark('item')}>{''.join(cell(n) for cell in cells)}</tr>" for n in range(1, count + 1))
    return f"<table><tr>{''.join(f'<th>{each}</th>' for each in headers)}</tr>{''.join(rows)}</table>"


KINDS = (("list", cards), ("list", cards), ("table", table))
