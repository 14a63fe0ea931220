"""Keys for fields that are no entity: from a caption, or from class names."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from wres.extraction.knowledge import RESERVED
from wres.page.values.words import tokens

LONGEST_KEY = 60
# Class words that tell how a thing looks, or which piece of a value it is, and so cannot name it.
_NO_NAMES = """text txt col row flex grid block inline left right center centre top bottom small large bold
muted light dark primary secondary default wrap wrapper
container inner content item box clearfix hidden visible active first last odd even span font size
align value cell middle auto full none nowrap truncate uppercase relative absolute semibold medium
normal rounded body link button icon icons whole fraction decimal decimals cents integer symbol sign prefix
suffix separator divider bolder lighter italic upper lower lowercase capitalize paragraph column
hide unstyled underline"""
_COLOURS = "white black gray grey red blue green yellow orange purple pink"
_NO_NAME = {*_NO_NAMES.split(), *(s + c for s in ("", "dark", "light", "color") for c in _COLOURS.split())}


def key_for(caption: str) -> str:
    """`Min. order quantity` becomes `min_order_quantity`."""
    caption = caption.lower().replace("%", " percent ").replace("+/-", "plus minus")
    kept = "".join(c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in caption)
    return "_".join(kept.split())[:LONGEST_KEY].strip("_")


def unused(name: str, taken: Collection[str]) -> str:
    """`name`, or `name_2` and so on where that is taken."""
    candidate, turn = name, 1
    while candidate in taken:
        turn += 1
        candidate = f"{name}_{turn}"
    return candidate


def name_from_classes(names: Sequence[str]) -> str:
    for name in names:
        words = tokens(name.split("--")[0])
        is_made_up = not re.fullmatch(r"[a-z]+(?:(?:[-_]+|[A-Z])[a-z]{2,})*", name.split("--")[0])
        if (
            not is_made_up
            and words
            and len(words[-1]) > 3
            and words[-1] not in _NO_NAME
            and words[0] not in ("text", "font")
        ):
            return "_".join(words[-2:]) if words[-1] in RESERVED else words[-1]
    return ""
