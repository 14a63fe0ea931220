"""What a collection is a collection of."""

import re
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from wres.extraction.objects.blocks import Json
from wres.page.values.words import Vocabulary

_CUES = {
    "team": "team, staff, people, founders, leadership, employee*, medewerker*, ons team, mitarbeiter*, "
    "équipe, equipo, equipe, zespół, команда, 团队, チーム",
    "brands": "brand, brands, logo, logos, partner*, client, clients, customers, sponsor*, trusted by, "
    "merken, klanten, marken, kunden, marques, marcas, бренды, партнеры, 品牌",
}
_VOCABULARY = Vocabulary((word.strip(), kind) for kind, words in _CUES.items() for word in words.split(","))
_MOST_PLANS = 8
# A bare link of fewer characters is an entry of a menu.
_MENU_ENTRY = 25
_PERSON = re.compile(r"[^\W\d][^\d,:?!]{1,40} [^\W\d][^\d\s]+")


def is_question(text: str | None) -> bool:
    return text is not None and text.rstrip(" +›▾▼").endswith(("?", "？", "؟"))


def kind_of(objects: Sequence[Json], cues: str, *, in_frame: bool, is_ranking: bool, address: str) -> str:
    """`cues` are the collection's title and the names of the elements around it."""

    def most(test: Callable[[Json], object]) -> bool:
        return sum(bool(test(each)) for each in objects) > len(objects) / 2

    named = _VOCABULARY.find(cues)
    if most(lambda each: is_question(each["name"]) and each["description"] and not each["url"]):
        return "faq"
    if most(lambda each: each["picture"] and not each["text"]):
        host = urlsplit(address).netloc
        leads_away = most(lambda each: each["url"] and host not in each["url"].split("/")[2:3])
        return "brands" if "brands" in named or (leads_away and not in_frame) else "pictures"
    if in_frame and most(lambda each: each["url"] or each["collections"]):
        return "navigation"
    if not is_ranking and most(
        lambda each: each["url"] and not each["picture"] and len(each["text"]) < _MENU_ENTRY
    ):
        return "navigation"
    if most(lambda each: "price" in each["fields"]):
        has_terms = most(lambda each: "period" in each["fields"] or each["collections"])
        is_few = len(objects) <= _MOST_PLANS
        return "plans" if has_terms and is_few and not most(lambda each: each["picture"]) else "products"
    if "team" in named and most(
        lambda each: _PERSON.fullmatch(each["name"] or "") and each["text"] != each["name"]
    ):
        return "team"
    return "brands" if "brands" in named and most(lambda each: each["picture"]) else "list"
