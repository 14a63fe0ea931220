"""Made-up words, values, pictures and class names, from one seed."""

import random
from functools import cache
from urllib.parse import quote

from wres.extraction.roles.wording import word_senses

SYLLABLES = [
    start + vowel + end for start in "bdfghklmnprstvw" for vowel in "aeiou" for end in ("", "n", "r")
]
SMALL_WORDS = ("the", "of", "and", "in", "a", "for", "with", "to", "on", "is")
MONTHS = ("Jan", "March", "April", "Jun", "September", "Nov")
COLOURS = ("#777", "#999", "#555", "#222", "#b12704", "#0a7d33", "inherit")


@cache
def _words_that_mean(sense: str) -> list[str]:
    return [word for word, its in word_senses().items() if its == sense and word.isascii()]


class Writer(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.rules: list[str] = []
        self.naming = self.choice(("telling", "telling", "opaque", "none"))
        self.item_folder = self.choice(("", f"{self.word()}/", f"{self.word()}/", f"{self.word()}/2026/"))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def one(self, *choices):
        return self.choice(choices)

    def word(self) -> str:
        return "".join(self.choices(SYLLABLES, k=self.one(1, 2, 2, 3)))

    def words(self, least: int, most: int) -> str:
        count = self.randint(least, most)
        return " ".join(
            self.choice(SMALL_WORDS) if 0 < n < count - 1 and self.chance(0.3) else self.word()
            for n in range(count)
        )

    def name(self, least: int = 1, most: int = 3) -> str:
        return self.words(least, most).title()

    def meaning(self, sense: str, least: int = 1, most: int = 1) -> str:
        """Real words of that sense, and now and then one that Wres does not know."""
        words = self.choices(_words_that_mean(sense), k=self.randint(least, most))
        return " ".join(word if self.chance(0.75) else self.word() for word in words).title()

    def sentences(self, least: int, most: int, longest: int = 16) -> str:
        count = self.randint(least, most)
        return " ".join(f"{self.words(longest // 2, longest).capitalize()}." for _ in range(count))

    def address(self, text: str = "") -> str:
        return f"https://site.example/{text.lower().replace(' ', '-') or self.randrange(10**6)}"

    def item_address(self, text: str = "") -> str:
        return self.address(text).replace(".example/", f".example/{self.item_folder}")

    def picture_address(self) -> str:
        drawing = f"<svg xmlns='http://www.w3.org/2000/svg' id='p{self.randrange(10**9)}'/>"
        return f"data:image/svg+xml,{quote(drawing)}"

    def look(self, names: str = "", style: str = "") -> str:
        """The attributes that give an element `style`, under one of `names` if this page names things."""
        if self.naming == "none" or not (names or style):
            return f' style="{style}"' if style else ""
        telling = self.naming == "telling" and names
        name = f"{self.choice(names.split())}-{len(self.rules)}" if telling else self.word() + self.word()
        self.rules.append(f".{name}{{{style}}}")
        return f' class="{name}"'

    def value_kind(self):
        """A maker of one column's values, and the names that such a column goes by."""
        currency, unit = self.one("$", "€ ", "£"), self.one("km", "points", "votes", "min", "kg")
        categories = [self.name(1, 1) for _ in range(self.randint(2, 7))]
        by = self.one("by ", "By ", "")
        return self.one(
            (lambda: f"{currency}{self.randint(2, 900)}.{self.one('00', '99', '50')}", "price"),
            (lambda: f"{currency}{self.randint(2, 900)}", "price"),
            (lambda: f"{self.randint(1, 28)} {self.choice(MONTHS)} {self.randint(2015, 2026)}", "date time"),
            (lambda: str(self.randint(1950, 2026)), "year date"),
            (lambda: f"{self.randint(10, 99) / 10}", "rating score"),
            (lambda: f"{self.randint(1, 90000):,}", "count views"),
            (lambda: f"{self.randint(1, 900)} {unit}", "meta info"),
            (lambda: self.choice(categories), "category tag"),
            (lambda: f"{by}{self.name(2, 2)}", "author byline"),
        )

    def count(self) -> int:
        return self.one(2, 2, 3, 3, 3, 4, 5, 5, 6, 8, 10, 10, 12, 15, 20, 25)


def mark(*labels: str) -> str:
    """Labels ride in `name`, which the capture keeps, and are taken out before the page is stored."""
    return f' name="{" ".join(labels)}"' if labels else ""
