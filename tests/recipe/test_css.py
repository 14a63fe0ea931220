"""The selectors that are evaluated on arrays match what Chromium matches."""

import random

from wres.extraction.recipe.css import select

STEPS = [
    "div",
    "p",
    "*",
    ".a",
    "div.b",
    "#e3",
    "p:nth-of-type(2)",
    "div:nth-of-type(1)",
    "div:not(.a)",
    "body",
]


def test_random_selectors_match_as_in_the_browser(browser, tmp_path):
    chance, numbers = random.Random(1), iter(range(1000))

    def tree(depth):
        tag = chance.choice(["div", "div", "p"]) if depth else "p"
        inside = "".join(tree(depth - 1) for _ in range(3)) if tag == "div" else "x"
        return f'<{tag} id=e{next(numbers)} class="{chance.choice(["a", "b", "a b", ""])}">{inside}</{tag}>'

    def selector():
        return "".join(
            f"{chance.choice(STEPS)}{chance.choice([' ', ' > ', ' > ', ' + ', ', '])}" for _ in range(2)
        ) + chance.choice(STEPS)

    # A measured page has no head for the body to follow.
    selectors = [each for each in (selector() for _ in range(200)) if "+ body" not in each]
    script = f"document.title = {selectors}.map(s => [...document.querySelectorAll(s)].map(e => e.id).filter(Boolean)).join(';')"
    (path := tmp_path / "tree.html").write_text(
        f"<body>{''.join(tree(3) for _ in range(4))}<script>{script}</script>"
    )
    page = browser.render(path.as_uri()).page
    ours = [
        ",".join(filter(None, (page.attributes[e].get("id") for e in select(page, each))))
        for each in selectors
    ]
    assert ours == page.title.split(";")
