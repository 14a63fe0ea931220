"""Product pages of several templates, written for these tests, each with the values that it shows."""

from dataclasses import dataclass
from itertools import product

KINDS = ["kettle", "lantern", "stool", "blanket", "trowel", "easel"]
MAKES = ["Heron", "Otter", "Linnet", "Badger", "Plover", "Marten"]
COLOURS = ["Moss green", "Slate", "Ochre", "Rust red", "Chalk"]
STYLE = "<style>body{font:16px sans-serif} .flex{display:flex;gap:16px} img{display:inline-block}</style>"
MENU = (
    '<header><nav><a href="/">Home</a> <a href="/all">Shop</a> <a href="/cart">Cart $0.00</a></nav></header>'
)
FOOTER = "<footer><p>Phone: +1 555 010 0199</p><p>Orders over $50 ship free.</p></footer>"


@dataclass(frozen=True)
class Product:
    number: int
    name: str
    price: float
    old_price: float | None
    sku: str
    colour: str
    grams: int
    in_stock: bool

    @property
    def description(self):
        return (
            f"The {self.name} is made by hand in a small workshop, and it gets better with every year of use."
        )

    @property
    def stock(self):
        return "In stock" if self.in_stock else "Out of stock"

    @property
    def others(self):
        """From none to four."""
        return [PRODUCTS[(self.number + 7 * step) % 36] for step in range(1, 1 + self.number % 5)]


def _product(number, make, kind):
    price = round((4.35, 19.03, 87.5, 412.99, 1049.0, 12_480.25)[number % 6] + 3 * number, 2)
    old_price = round(price * 1.25, 2) if number % 4 < 2 else None
    sku = f"{4507 + 9173 * number:06}"
    return Product(
        number,
        f"{make} {kind}",
        price,
        old_price,
        sku,
        COLOURS[number % 5],
        120 + 15 * number,
        number % 7 > 0,
    )


PRODUCTS = [_product(number, *name) for number, name in enumerate(product(MAKES, KINDS))]


def dollars(amount):
    return f"${amount:,.2f}"


def euros(amount):
    return f"{amount:,.2f}\xa0€".translate(str.maketrans(",.", ".,"))


def _page(p, body, language="en"):
    return f'<html lang="{language}"><title>{p.name} | Fen Supply</title>{STYLE}{body}'


def _cards(p, money=dollars):
    return "".join(
        f'<div class="card"><a href="/p/{o.number}"><img src="/{o.number}.jpg" width=120 height=120></a><h3><a href="/p/{o.number}">{o.name}</a></h3><span class="price">{money(o.price)}</span></div>'
        for o in p.others
    )


def plain(p):
    """No class says what the price is, and the code is a paragraph after the description."""
    old = f"<del>{dollars(p.old_price)}</del> " if p.old_price else ""
    return _page(
        p,
        f"""{MENU}<main><h1>{p.name}</h1><img src="/{p.number}.jpg" width=300 height=300>
    <p>{old}<span>{dollars(p.price)}</span></p><p class="stock">{p.stock}</p><p>{p.description}</p><p>SKU: {p.sku}</p>
    <table><tr><th>Colour</th><td>{p.colour}</td></tr><tr><th>Weight</th><td>{p.grams} g</td></tr><tr><th>Returns</th><td>Within a month</td></tr></table>
    <h2>You may also like</h2><div class="flex">{_cards(p)}</div></main>{FOOTER}""",
    )


def boutique(p):
    """Signs in elements of their own, labels in one line, reviews, and other things that no words announce."""

    def amount(value):
        return f'<span class="amount"><bdi><span class="sign">$</span>{value:,.2f}</bdi></span>'

    price = (
        f"<del>{amount(p.old_price)}</del> <ins>{amount(p.price)}</ins>" if p.old_price else amount(p.price)
    )
    reviews = "".join(
        f"<li><b>{MAKES[(p.number + n) % 6]} fan</b><p>I paid ${11 + n + p.number}.00 for mine and would again.</p><p>Size: {'SML'[n]}</p></li>"
        for n in range(p.number % 4)
    )
    return _page(
        p,
        f"""{MENU}<div class="crumbs breadcrumb"><a href="/">Home</a> / <a href="/k/{p.number % 6}">{KINDS[p.number % 6]}s</a> / {p.name}</div>
    <div class="flex product post-{p.number}"><div><img src="/{p.number}.jpg" width=300 height=300></div><div class="summary">
    <h1>{p.name}</h1><p class="price">{price}</p><div class="blurb"><p>{p.description}</p></div><p class="availability">{p.stock}</p>
    <form><input value=1><button>Add to cart</button></form>
    <div class="meta"><span>SKU: <span>{p.sku}</span></span> <span>Colour: <a href="/c/{p.number % 5}">{p.colour}</a></span> <span>Weight: {p.grams} g</span></div></div></div>
    <section><h2>Reviews ({p.number % 4})</h2><ol>{reviews}</ol></section><section><h2>Picked for you</h2><div class="flex">{_cards(p)}</div></section>{FOOTER}""",
    )


def market(p):
    """Raised cents, other amounts around the price, labels without colons, and the code inside the prose."""
    whole, cents = f"{p.price:,.2f}".split(".")
    old = (
        f"<div>List price: {dollars(p.old_price)}</div><div>You save {dollars(p.old_price - p.price)}</div>"
        if p.old_price
        else ""
    )
    rows = {"Colour": p.colour, "Weight": f"{p.grams} g", "Availability": p.stock}
    facts = "".join(
        f'<div class="flex"><div style="width:120px">{k}</div><div>{v}</div></div>' for k, v in rows.items()
    )
    links = ", ".join(f'<a href="/p/{o.number}">{o.name}</a>' for o in p.others)
    return _page(
        p,
        f"""<div><h1><a href="https://shop.example/">Fen Supply</a></h1></div><div>Free delivery on all orders over $75</div>
    <div><h2>{p.name}</h2>{old}<div style="font-size:26px"><sup>$</sup><span>{whole}</span><sup>{cents}</sup></div><div>Delivery $4.95</div>
    <div>{p.description} SKU: {p.sku}</div><div>{facts}</div><p>Customers also bought: {links}</p></div>""",
    )


def laden(p):
    """German, with bare text for the price and a definition list."""
    old = f'<span style="text-decoration:line-through">{euros(p.old_price)}</span>' if p.old_price else ""
    return _page(
        p,
        f"""{MENU}<aside><h3>Ähnliche Artikel</h3>{_cards(p, euros)}</aside><article><h1>{p.name}</h1><div>{old}{euros(p.price)} inkl. MwSt.</div>
    <p>{p.description}<br>SKU: {p.sku}</p>
    <dl><dt>Colour</dt><dd>{p.colour}</dd><dt>Weight</dt><dd>{p.grams} g</dd><dt>Verfügbarkeit</dt><dd>{"auf Lager" if p.in_stock else "ausverkauft"}</dd></dl></article>""",
        "de",
    )


def unlabelled(p):
    """Only the other pages tell which words are the template's."""
    old = f'<span class="money was">{dollars(p.old_price)}</span>' if p.old_price else ""
    uses = "".join(f"<li>Good with a {kind}</li>" for kind in KINDS[: 1 + p.number % 3])
    return _page(
        p,
        f"""<main><header><h1>{p.name}</h1></header><div>{old} <span class="money">{dollars(p.price)}</span></div>
    <div class="sku">{p.sku}</div><div class="pick"><h4>Colour</h4><div>{p.colour}</div></div><div>Weight {p.grams} g</div><div class="stock">{p.stock}</div>
    <div>Packed with care</div><section><h2>About</h2><p>{p.description}</p></section><section><h2>Uses</h2><ul>{uses}</ul></section>
    <div><a href="/p/{p.number + 1}">{PRODUCTS[(p.number + 1) % 36].name}</a></div></main>""",
    )


TEMPLATES = (plain, boutique, market, laden, unlabelled)
