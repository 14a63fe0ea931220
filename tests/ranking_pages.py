"""Small sites with a ranking, as markup."""

BIRDS = [
    "Wandering Albatross",
    "Andean Condor",
    "Marabou Stork",
    "Great White Pelican",
    "Trumpeter Swan",
    "Bearded Vulture",
    "Kori Bustard",
    "Sarus Crane",
    "Golden Eagle",
    "Goliath Heron",
    "Snowy Owl",
    "Common Raven",
    "Barn Swallow",
]


def page(body, title="Birds"):
    menu = "".join(f'<a href="/{name}">{name}</a> ' for name in ("Home", "News", "About", "Contact"))
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        "<style>body{font:16px sans-serif;margin:0 90px}table{width:100%}td,th{padding:12px;text-align:left}"
        f"</style><header><nav>{menu}</nav></header><main>{body}</main><footer>Made for a test</footer>"
    )


def bird_table(names=BIRDS[:8], first=1, after=""):
    rows = "".join(
        f'<tr class="bird"><td>{rank}</td><td><a href="https://birds.example/{BIRDS.index(name) if name in BIRDS else rank}">'
        f"{name}</a></td><td>{350 - 10 * rank} cm</td><td>${rank}.50</td></tr>"
        for rank, name in enumerate(names, first)
    )
    head = "<tr><th>Rank</th><th>Bird</th><th>Wingspan</th><th>Price</th></tr>"
    return page(
        f"<h1>Top birds by wingspan</h1><table><thead>{head}</thead><tbody>{rows}</tbody></table>{after}"
    )
