"""Random words and the pieces of markup that junk and relevant pages share."""

import random

from wres.extraction.relevancy.features import WORD_GROUPS
from wres.page.lexicon import lexicon

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_PICTURE = "data:image/gif;base64,R0lGODlhAQABAIAAAMzMzAAAACwAAAAAAQABAAACAkQBADs="


class Writer(random.Random):
    """The words are nonsense but for those of the lexicon, which is all that the features can read."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        # Some pages stand for a language that the lexicon lacks, and some for a dense script.
        self.known_language = self.chance(0.85)
        self.longest_word = self.choice([1, 3, 3, 4, 4])

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def maybe(self, probability: float, markup: str) -> str:
        return markup if self.chance(probability) else ""

    def phrase(self, fewest: int, most: int, group: str | None = None, hints: int = 1) -> str:
        """With `hints` words of a lexicon group among them. Any text has a stray one now and then."""
        words = [self._word() for _ in range(self.randint(fewest, most))]
        groups = [group] * hints if group else []
        groups += [self.choice(WORD_GROUPS) for _ in words if self.chance(0.012)]
        for name in groups if self.known_language else ():
            words.insert(self.randint(0, len(words)), self.choice(sorted(lexicon("relevancy", name))))
        return " ".join(words).capitalize()

    def _word(self) -> str:
        return "".join(self.choices(_SYLLABLES, k=self.randint(1, self.longest_word)))

    def paragraph(self, fewest: int, most: int, group: str | None = None, hints: int = 1) -> str:
        return f"<p>{self.phrase(fewest, most, group, hints)}{self.maybe(0.2, ' ' + self.link())}.</p>"

    def link(self, content: str | None = None, *, outward: bool = False) -> str:
        host = f"https://{self._word()}.example.net" if outward else ""
        return f'<a href="{host}/{self.randrange(10**6)}">{content or self.phrase(1, 3)}</a>'

    def links(self, fewest: int, most: int) -> str:
        return "".join(f"<li>{self.link()}</li>" for _ in range(self.randint(fewest, most)))

    def picture(self, width: int, height: int) -> str:
        return f'<img src="{_PICTURE}" width="{width}" height="{height}">'

    def price(self) -> str:
        return self.choice(["€ {},95", "${}.00", "{} kr", "£{}"]).format(self.randint(2, 400))

    def sign_in_form(self) -> str:
        tag = self.choice(["div", "p", "tr"])
        kinds = ["text"] * self.choice([0, 1, 1, 1, 2]) + ["password"] + ["checkbox"] * self.chance(0.5)
        cell = "<td>" * (tag == "tr")
        labels = [self.maybe(0.8, f"<label>{self.phrase(0, 2, 'login')}</label>") for _ in kinds]
        rows = "".join(
            f'<{tag}>{cell}{label}{cell}<input type="{kind}"></{tag}>'
            for label, kind in zip(labels, kinds, strict=True)
        )
        rows = f"<table>{rows}</table>" if cell else rows
        extras = "".join(f"<p>{self.link(self.phrase(1, 3, 'login'))}</p>" for _ in range(self.randint(0, 3)))
        return f"<form>{rows}<button>{self.phrase(0, 1, 'login')}</button>{extras}</form>"

    def document(self, title: str, content: str, *, framed: float, centred: float) -> str:
        """`framed` and `centred` are the chances of a site's menu and footer, and of centred text."""
        style = ""
        if self.chance(0.7):
            style = (
                f"body{{font:{self.randint(13, 18)}px sans-serif;max-width:{self.randint(600, 1280)}px;margin:auto}}"
                f"h1{{font-size:{self.randint(22, 60)}px}}.top li{{display:inline;margin:8px}}"
                f".content{{padding:{self.randint(0, 160)}px 0;{self.maybe(centred, 'text-align:center')}}}"
            )
        content = f'<div class="content">{content}</div>' if self.chance(0.7) else content
        if self.chance(framed):
            content = self._menu() + content + self._footer()
        else:
            content += self.maybe(0.3, f"<hr><small>{self.phrase(2, 8)}</small>")
        return f'<!doctype html><meta charset="utf-8"><title>{title}</title><style>{style}</style>{content}'

    def _menu(self) -> str:
        tag = self.choice(["nav", "nav", "header", "header", "div"])
        logo = self.maybe(0.5, self.link(self.picture(120, 48)))
        return f'<{tag} class="top">{logo}<ul>{self.links(3, 6 if tag == "div" else 25)}</ul></{tag}>'

    def _footer(self) -> str:
        columns = "".join(
            f"<div><h4>{self.phrase(1, 2)}</h4><ul>{self.links(3, 9)}</ul></div>"
            for _ in range(self.choice([0, 0, 2, 3, 5]))
        )
        return f'<footer><div style="display:flex">{columns}</div>© 2020 {self.phrase(2, 9)}</footer>'
