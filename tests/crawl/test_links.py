import pytest

from wres.collection.crawling.links import choose_links, is_endless


def test_likely_listings_come_first_and_actions_never(render):
    page = render("""<base href="http://a.test/">
        <a href="/terms.pdf">Terms</a> <a href="/login">Sign in</a> <a href="/logout">Leave</a>
        <a href="/?add-to-cart=3">Buy</a> <a href="/paid" rel="sponsored NoFollow">Paid</a>
        <a href="/product/green-tea-1204">Green tea</a> <a href="mailto:a@a.test">Mail</a>
        <nav><a href="/商品">商品</a> <a href="http://www.a.test/c/7#top">All products</a></nav>
        <a href="/c/7">Again</a> <a href="http://shop.a.test/">Shop</a> <a href="https://ba.test/deep">Friend</a>""")
    links = choose_links(page, "a.test")
    assert links.internal == (
        "http://shop.a.test/",
        "http://www.a.test/c/7",
        "http://a.test/%E5%95%86%E5%93%81",
        "http://a.test/product/green-tea-1204",
        "http://a.test/login",
        "http://a.test/terms.pdf",
    )
    assert links.external == ("https://ba.test/",)


@pytest.mark.parametrize(
    ("path", "like_steps", "expected"),
    [
        ("/agenda/2031/04", 4, True),
        ("/agenda/2031/04", 3, False),
        ("/list?page=40", 39, False),
        ("/list?page=102", 101, True),
        ("/a/b/a/b/a/b/a/b", 0, True),
    ],
)
def test_endless_trails(path, like_steps, expected):
    assert is_endless(f"http://a.test{path}", like_steps) == expected
