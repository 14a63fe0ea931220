"""The tutorial's shop on two days: two pages of products, and a page for each product."""

from typing import NamedTuple

from tests.film_pages import png

ON_A_PAGE = 6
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
_CHANGES = {
    "Glass Teapot": {"price": 19.90},
    "Lever Espresso Machine": {"price": 1099.00},
    "French Press": {"in_stock": False},
}
TUESDAY = [
    *(each._replace(**_CHANGES.get(each.name, {})) for each in MONDAY if each.name != "Milk Frother"),
    Product("Cold Brew Jug", "Brandt", 22.00, "004618"),
]


def stock(site, products):
    """Put the products on `site`, in place of any earlier ones. Returns the address of the first page."""
    site.add("/picture.png", png(240, 160), content_type="image/png")
    for path, some, link in [
        ("/kitchen", products[:ON_A_PAGE], '<a rel="next" href="/kitchen?page=2">Next</a>'),
        ("/kitchen?page=2", products[ON_A_PAGE:], '<a rel="prev" href="/kitchen">Previous</a>'),
    ]:
        cards = "".join(map(_card, some))
        site.add(path, _page("Kitchen", f'<div class="cards">{cards}</div><p>{link}</p>'))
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
