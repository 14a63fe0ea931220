"""The tutorial's shop over many days. Its second page draws its products from an API."""

import json
from typing import NamedTuple

from tests.film_pages import png

STYLE = """body { font: 16px sans-serif; margin: 0 } nav, footer { padding: 16px; background: #eee }
main { width: 900px; margin: auto } .cards { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px }
.card { border: 1px solid #ccc; padding: 12px } .card h2 { font-size: 18px } .price { font-weight: bold }"""


class Product(NamedTuple):
    name: str
    maker: str
    price: float
    sku: str
    in_stock: bool = True

    @property
    def path(self):
        return f"/product/{self.name.lower().replace(' ', '-')}"


MONDAY = [
    Product("Copper Kettle", "Alder", 49.90, "004507"),
    Product("Glass Teapot", "Brandt", 24.50, "004512"),
    Product("Burr Grinder", "Corvo", 129.00, "004523"),
    Product("Milk Frother", "Alder", 18.75, "004531"),
    Product("Lever Espresso Machine", "Corvo", 1249.00, "004548"),
    Product("Stoneware Mug", "Dunmore", 9.95, "004556"),
    Product("Pocket Scale", "Brandt", 21.00, "004560"),
    Product("French Press", "Dunmore", 32.40, "004574"),
    Product("Bamboo Whisk", "Eiko", 12.80, "004589"),
    Product("Travel Flask", "Alder", 27.25, "004593"),
    Product("Cast Iron Trivet", "Eiko", 15.60, "004605"),
]
MAINTENANCE = "<!doctype html><title>Back soon</title><h1>We will be back soon</h1><p>The shop is closed for maintenance.</p>"


def changed(products, **values):
    """`Glass_Teapot=19.9` sets a price, `=False` takes the product out of stock, and `=None` out of the shop."""
    new = {name.replace("_", " "): value for name, value in values.items()}
    return [
        each._replace(**{"in_stock" if isinstance(value, bool) else "price": value})
        for each in products
        if (value := new.get(each.name, each.price)) is not None
    ]


TUESDAY = [
    *changed(
        MONDAY, Glass_Teapot=19.90, Lever_Espresso_Machine=1099.00, French_Press=False, Milk_Frother=None
    ),
    Product("Cold Brew Jug", "Brandt", 22.00, "004618"),
]


def stock(site, products, on_a_page=6):
    """Put the products on `site`, in place of any earlier ones. Returns the address of the first page."""
    site.add("/picture.png", png(240, 160), content_type="image/png")
    for number, start in enumerate(range(0, len(products), on_a_page), 1):
        cards, script = "".join(map(_card, products[start : start + on_a_page])), ""
        if number == 2:
            site.add("/api/page/2", json.dumps(cards), content_type="application/json")
            draw = "document.querySelector('.cards').innerHTML = cards"
            cards, script = (
                "",
                f"<script>fetch('/api/page/2').then(r => r.json()).then(cards => {draw})</script>",
            )
        link = f'<a rel="next" href="/kitchen?page={number + 1}">Next</a>' * (
            start + on_a_page < len(products)
        )
        path = f"/kitchen?page={number}" if number > 1 else "/kitchen"
        site.add(path, _page("Kitchen", f'<div class="cards">{cards}</div><p>{link}</p>{script}'))
    for product in products:
        site.add(product.path, _page(product.name, _details(product)))
    return site.url("/kitchen")


def _card(product):
    return (
        f'<div class="card"><img src="/picture.png" alt=""><h2><a href="{product.path}">{product.name}</a></h2>'
        f'<p class="maker">{product.maker}</p><p class="price">${product.price:,.2f}</p></div>'
    )


def _details(product):
    return (
        f'<img src="/picture.png" alt=""><p class="price">${product.price:,.2f}</p>'
        f"<p>{'In stock' if product.in_stock else 'Out of stock'}</p><p>SKU: {product.sku}</p>"
        f"<p>The {product.name} is made by {product.maker} in small batches, and is meant for daily use.</p>"
        "<button>Add to basket</button>"
    )


def _page(heading, content):
    return (
        f"<!doctype html><html lang=en><title>{heading} | Hob and Spout</title><style>{STYLE}</style>"
        '<nav><a href="/">Hob and Spout</a> <a href="/kitchen">Kitchen</a> <a href="/basket">Basket</a></nav>'
        f"<main><h1>{heading}</h1>{content}</main><footer>Open on weekdays from nine to five.</footer>"
    )
