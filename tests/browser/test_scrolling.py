"""With `scroll`, a list comes whole: no row twice, and rows that really repeat kept."""

import pytest

from tests.film_pages import document, films, items_of, script, titles, titles_of

# Rows 10 and 11 are equal, and so are 3 and 33.
NAMES = [*titles(11), *titles(22, 10), *titles(1, 3), *titles(11, 40)]
ADD = 'const add = () => list.insertAdjacentHTML("beforeend", rows.splice(0, 15).join("")); add();'
AT_END = "innerHeight + scrollY > document.body.scrollHeight - 50"
PRESS = 'more.onclick = () => fetch("/more").then(() => { add(); more.hidden = !rows.length });'
PANE = "<div id=pane style='height: 600px; overflow: auto'>{}</div>"
WINDOW = (
    "const first = Math.max(0, Math.floor((pane.scrollTop) / 100) - 1), shown = rows.slice(first, first + 9);"
)
GROWING = {
    "scroll listener": (films([]), f"{ADD} onscroll = () => {AT_END} && setTimeout(add, 100)"),
    "observer above a tall footer": (
        films([]) + "<div id=end style='height: 1px'></div><div style='height: 2000px'></div>",
        f'{ADD} new IntersectionObserver(([e]) => e.isIntersecting && fetch("/more").then(add)).observe(end)',
    ),
    "pane": (
        PANE.format(films([])),
        f"{ADD} pane.onscroll = () => pane.scrollTop + 650 > pane.scrollHeight && add()",
    ),
    "drawn anew, under a new address": (
        films([]),
        f"""let count = 0; const draw = () => list.innerHTML = rows.slice(0, count += 15).join(""); draw();
        onscroll = () => {AT_END} && (draw(), history.replaceState(0, "", "?to=" + count))""",
    ),
    "button": (films([]) + "<button id=more>Load more</button>", ADD + PRESS),
    "link in another language": (
        films([]) + '<a href="/about">Mehr erfahren</a> <a id=more href="?page=2">Weitere Filme laden</a>',
        ADD + PRESS + 'more.addEventListener("click", (event) => event.preventDefault())',
    ),
    "locked by a consent dialog": (
        films([]) + "<div style='position: fixed; inset: 0'>We use cookies. <button>Agree</button></div>"
        "<style>body { position: fixed; overflow: hidden; width: 100% }</style>",
        f"{ADD} onscroll = () => {AT_END} && add()",
    ),
    "virtual, placed": (
        PANE.format(films([])),
        f"""list.style = `position: relative; height: ${{rows.length * 100}}px`;
        (pane.onscroll = () => {{ {WINDOW} list.innerHTML = shown.join("");
          [...list.children].forEach((row, n) => row.style = `position: absolute; top: ${{(first + n) * 100}}px`) }})()""",
    ),
    "virtual, recycled out of order": (
        PANE.format(films([])),
        f"""list.style = `position: relative; height: ${{rows.length * 100}}px`; list.innerHTML = rows.slice(0, 9).join("");
        (pane.onscroll = () => {{ {WINDOW} shown.forEach((markup, n) => {{
          const row = list.children[(first + n) % 9];
          row.innerHTML = markup.replace(/<.?li[^>]*>/g, "");
          row.style = `position: absolute; transform: translateY(${{(first + n) * 100}}px)` }}) }})()""",
    ),
    "virtual, between spacers, in a new element": (
        PANE.format(films([])),
        f"""pane.style.overflowAnchor = "none"; const gap = (n) => `<li style="height: ${{n * 100}}px"></li>`;
        (pane.onscroll = () => {{ {WINDOW} pane.innerHTML =
          `<ul class="films">${{gap(first)}}${{shown.join("")}}${{gap(rows.length - first - shown.length)}}</ul>` }})()""",
    ),
    "a feed that drops its first rows": (
        films([]),
        f"""{ADD} onscroll = () => {{ if (!({AT_END}) || !rows.length) return;
          add(); while (list.children.length > 26) list.firstChild.remove() }}""",
    ),
}


@pytest.fixture(scope="module")
def scrolled(visit_together, shared_site):
    shared_site.add("/more", delay=0.1)
    pages = {way: document(content, after=script(code, NAMES)) for way, (content, code) in GROWING.items()}
    return visit_together(pages, scroll=True)


@pytest.mark.parametrize("way", GROWING)
def test_the_whole_list_comes_once(scrolled, way):
    rendered = scrolled[way].result()
    items = items_of(rendered.page)
    assert [(item.position, item.title) for item in items] == list(enumerate(NAMES, 1))
    assert len({item.xpath for item in items}) == len(NAMES)
    assert rendered.gaps == ()


def test_without_scrolling_the_first_rows_come(visit):
    content, code = GROWING["button"]
    assert titles_of(visit(document(content, after=script(code, NAMES))).page) == NAMES[:15]


def test_an_endless_list_is_cut_short_at_the_limit(visit):
    endless = document(
        films([]) + "<button id=more>Show more</button>",
        after=script(f"{ADD} more.onclick = add", titles(300)),
    )
    rendered = visit(endless, scroll=True, max_loads=2)
    assert titles_of(rendered.page) == titles(45)
    [gap] = rendered.gaps
    assert ("Raise --max-loads" in gap.message, gap.is_failure) == (True, False)


def test_no_press_unfolds_an_item_or_leaves_the_page(visit, site):
    rows = films(titles(8)).replace("</p>", """</p><button onclick="fetch('/pressed')">Show more</button>""")
    rendered = visit(
        document(f'{rows}<form action="/pressed"><button>Load more</button></form>'), scroll=True
    )
    assert titles_of(rendered.page) == titles(8)
    assert not any(path.startswith("/pressed") for path in site.paths)
