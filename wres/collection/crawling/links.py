"""Which of a page's links to follow, likely listings first."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from wres.loading.net.addresses import host_of, is_on_site, origin_of, page_key, web_address
from wres.page.page import Page


def _words(*lines: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])({'|'.join(' '.join(lines).split())})(?![^\W\d_])")


_LISTING = _words(
    r"top best\w* rank\w* charts? lists? listings? catalog\w* categor\w+ collections? products shop store",
    r"all offers deals sale new news blog articles archives? directory jobs vacancies careers events",
    r"courses menu recipes projects portfolio team members results standings leaderboard popular browse",
    r"books reviews producten aanbod assortiment winkel webshop collectie overzicht ranglijst nieuws",
    r"vacatures projecten produkte angebote sortiment kategorien? rangliste produits boutique classement",
    r"actualit\w+ annonces productos tienda noticias ofertas produtos loja prodotti negozio classifica",
    r"produkty katalog\w* каталог",
)
_NO_LISTING = _words(
    r"about contact\w* privacy\w* terms legal cookies? disclaimer imprint faq help support login log.in",
    r"sign.?in sign.?up register account password cart basket checkout wishlist newsletter feed rss print",
    r"share over.ons voorwaarden inloggen winkelwagen impressum datenschutz agb kontakt warenkorb mentions",
    r"panier",
)
# Links that perform an action, as a form does.
_ACTION = _words(r"log.?out log.?off sign.?out uitloggen abmelden add.?to.?\w+ unsubscribe action=\w+ delete")
_FILE = re.compile(
    r"\.(pdf|docx?|xlsx?|pptx?|csv|txt|xml|json|ics|zip|gz|rar|7z|exe|dmg|apk|jpe?g|png|gif|webp|svg|mp[34])$"
)
_DATED = re.compile(r"(?<!\d)(19|20)\d\d[-/_]?[01]?\d(?!\d{3})|[ck]alend[ae]r|\b(year|month|week|day|date)=")
# How many links in a row may lead to a similar address before the trail counts as endless.
_CALENDAR_STEPS, _OTHER_STEPS = 3, 100
_MAX_ADDRESS_LENGTH = 2000


@dataclass(frozen=True)
class Links:
    internal: tuple[str, ...] = ()
    # The home pages of other sites.
    external: tuple[str, ...] = ()


def choose_links(page: Page, site_host: str) -> Links:
    scores: dict[str, tuple[float, str]] = {}
    external: dict[str, str] = {}
    for element, url in _followable(page):
        if not is_on_site(url, site_host):
            external.setdefault(host_of(url), f"{origin_of(url)}/")
            continue
        key, score = page_key(url), _listing_score(page, element, url)
        if key not in scores or score > scores[key][0]:
            scores[key] = (score, url)
    scores.pop(page_key(web_address(page.url) or ""), None)
    return Links(_diversified(list(scores.values())), tuple(external.values()))


def _followable(page: Page) -> Iterator[tuple[int, str]]:
    for element in page.has_tag("a", "area").nonzero()[0].tolist():
        attributes = page.attributes[element]
        url = web_address(attributes.get("href", ""))
        if not url or "nofollow" in attributes.get("rel", "").lower():
            continue
        if not _ACTION.search(_path_words(url)):
            yield element, url


def is_plainly_an_action(url: str) -> bool:
    """By a whole step of its path or a key of its query: an article may be on how to delete a file."""
    steps = re.split(r"[/?&]|\.\w+(?=\?)", _path_words(url))
    words = [step.removeprefix("action=").partition("=")[0] for step in steps]
    return any(map(_ACTION.fullmatch, words))


def _path_words(url: str) -> str:
    parts = urlsplit(url)
    return unquote(f"{parts.path}?{parts.query}").lower()


def _listing_score(page: Page, element: int, url: str) -> float:
    """How likely the link leads to a listing. Words help; the rest works in any language."""
    path = unquote(urlsplit(url).path).lower().strip("/")
    leaf, text = path.rpartition("/")[2], page.source_text[element].lower()
    is_one_thing = bool(re.search(r"\d{4}|[-_]\d+(\.\w+)?$|^\d+$", leaf)) or leaf.count("-") > 3
    named = text if len(text) < 40 else ""
    return (
        3.0 * bool(_LISTING.search(f"{'' if is_one_thing else leaf} {named}"))
        + 1.0 * bool(_LISTING.search(_path_words(url)))
        + 1.0 * _is_in(page, element, ("nav", "header"))
        - 1.0 * _is_in(page, element, ("footer",))
        - 2.0 * is_one_thing
        - 0.3 * path.count("/")
        - 5.0 * bool(_NO_LISTING.search(f"{leaf} {named}"))
        - 100.0 * bool(_FILE.search(path))
    )


def _is_in(page: Page, element: int, tags: tuple[str, ...]) -> bool:
    while element > 0 and page.tags[element] not in tags:
        element = int(page.parent[element])
    return element > 0


def _diversified(scored: list[tuple[float, str]]) -> tuple[str, ...]:
    """Best first, but each further address of one shape counts for less."""
    met: Counter[str] = Counter()
    adjusted = {}
    for score, url in sorted(scored, key=lambda pair: -pair[0]):
        adjusted[url] = score - min(met[shape_of(url)], 4)
        met[shape_of(url)] += 1
    return tuple(sorted(adjusted, key=lambda url: -adjusted[url]))


def shape_of(url: str) -> str:
    return re.sub(r"-?\d+", "0", page_key(url))


def is_endless(url: str, like_steps: int) -> bool:
    """`like_steps` counts the links in a row that led here from an address of the same shape."""
    segments = Counter(filter(None, urlsplit(url).path.split("/")))
    repeats = max((count for segment, count in segments.items() if not segment.isdigit()), default=0)
    limit = _CALENDAR_STEPS if _DATED.search(_path_words(url)) else _OTHER_STEPS
    return like_steps > limit or repeats > 3 or len(url) > _MAX_ADDRESS_LENGTH
