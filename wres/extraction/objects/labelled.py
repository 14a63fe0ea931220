"""The cells of a detail page that the page itself names: by a label, a subheading, a keyword or a link."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from urllib.parse import unquote

from wres.extraction.knowledge import Knowledge
from wres.extraction.objects.blocks import CODE_LABEL
from wres.extraction.objects.properties import Pair
from wres.extraction.objects.prose import LONGEST_PHRASE, SHORTEST_PARAGRAPH, Line, element_holding
from wres.extraction.table.cells import Cell, TableColumn
from wres.extraction.table.page_view import view_of
from wres.extraction.table.taken import TakenText
from wres.page.page import Page
from wres.page.structure import content
from wres.page.structure.wording import split_label
from wres.page.values.contacts import EMAIL, PHONE
from wres.page.values.shapes import LONGEST_VALUE
from wres.page.values.words import tidy, tokens

_LABEL = re.compile(r"[^\W\d][^\s:：,;!?]*(?: [^\s:：,;!?]+){0,3}")
_CODE_VALUE = r"(?=[A-Z-]*\d)[\dA-Z][\w-]{2,}(?:[./]\w+)*"
_CODE = re.compile(
    rf"(?<![\w-])\(?(?P<label>{CODE_LABEL.pattern})(?: ?[:：#] ?| )#?(?P<value>{_CODE_VALUE})\)?\.?(?!\w)",
    re.I,
)
FAX = re.compile(r"\b(?:tele)?fa(?:x|ks|csimile)\b|\btélécopie\w*|факс|传真|傳真|ファッ?クス|팩스|^f$", re.I)
# The one or two words before a number, as in "Call us at", "Tel." and "F:".
_BEFORE_NUMBER = re.compile(r"([^\W\d]+)(?: (?:us|me|no|nr|number))?(?: (?:at|on))?[ .:：#]*$", re.I)
CONTACTS = ("phone", "fax", "email")


def labelled_cells(
    page: Page, knowledge: Knowledge, cells: Sequence[Cell], lines: Sequence[Line], known: Sequence[Cell]
) -> list[Cell]:
    """One item's labelled cells with the `known` ones, in the order of the text. No two overlap."""
    found, taken = list(known), TakenText(known)
    for cell in chain(
        _captioned(page, cells), _stacked(page, knowledge, lines, cells[0].item), _codes(page, cells)
    ):
        if taken.is_free(cell):
            found.append(cell)
            taken.add([cell])
    return sorted(found, key=lambda cell: cell.start)


def pair_cell(page: Page, item: int, pair: Pair) -> Cell:
    view = view_of(page)
    start, stop = view.start[pair.first], view.stop[pair.last]
    return Cell(
        item, view.inner[pair.last], start, stop, pair.text, pair.text, label=pair.label.rstrip(" :：")
    )


def can_be_name(text: str) -> bool:
    """Of one person, or of several with commas between them."""
    fits = all(1 < len(name) <= LONGEST_PHRASE for name in text.split(", "))
    return fits and "://" not in text and not text[0].isdigit()


def of_one_thing(cells: Sequence[Cell]) -> list[Cell]:
    """A label that stands in several places with different values belongs to several things."""
    uses = Counter(label for label, _ in {(cell.label, cell.reading) for cell in cells})
    return [cell for cell in cells if uses[cell.label] == 1]


def shared_openings(columns: Sequence[TableColumn]) -> Iterator[tuple[str, list[Cell]]]:
    """The `Sold by` of `Sold by Acme` and `Sold by Brandt` is a label, where three pages or more have it."""
    for column in columns:
        if column.variety > 1 and len(column.cells) > 2 and all(cell.is_leaf for cell in column.cells):
            places = zip(*(cell.text.split(" ")[:-1] for cell in column.cells), strict=False)
            shared = takewhile(lambda words: len(set(words)) == 1 and words[0].isalpha(), places)
            if _LABEL.fullmatch(label := " ".join(words[0] for words in shared)):
                rests = {cell: cell.text.removeprefix(f"{label} ") for cell in column.cells}
                yield label, [replace(c, text=rest, reading=rest, label=label) for c, rest in rests.items()]


def _captioned(page: Page, cells: Sequence[Cell]) -> Iterator[Cell]:
    """`Colour: red`, in one element or in two. The cell grows to cover its label."""
    view, is_control = view_of(page), content.is_control(page)
    for cell in cells:
        label, value = (cell.label, cell.reading) if cell.label else split_label(cell.reading) or ("", "")
        is_short = 0 < len(value) <= LONGEST_VALUE * (1 if cell.is_leaf else 3)
        if not is_short or not _LABEL.fullmatch(label) or re.search(r"[^\W\d] ?(?:: |：)|:$| [|·•] ", value):
            continue
        start = cell.start
        if not cell.text.startswith(label):
            start = view.string.rfind(label, max(cell.start - len(label) - 4, 0), cell.start)
        elif content.in_link(page)[cell.element] and not PHONE.search(value):
            continue
        holder = element_holding(page, start, start + 1) if start >= 0 else 0
        # A label speaks only for what follows it in its own block, and "Sort by:" labels a control.
        if not holder or view.stop[view.outside(holder)] < cell.stop or view.tags[holder] == "label":
            continue
        if is_control[holder : view.end[cell.element]].any() and not cell.is_piece:
            continue
        if cell.is_leaf or cell.is_piece or _is_one_value(page, cell, start):
            yield replace(cell, start=start, text=value, reading=value, label=label)


def _is_one_value(page: Page, cell: Cell, label_start: int) -> bool:
    """One line after the label, a list, or an address of a few lines that has a block of its own."""
    view = view_of(page)
    lines = view.lines(cell.element)
    is_label_apart = cell.start > label_start or view.string[lines[0][1] - 1] in ":："
    is_block = "li" in view.tags[cell.element : view.end[cell.element]] or len(cell.text) <= LONGEST_VALUE
    return len(lines) == 1 or (is_label_apart and is_block)


def _stacked(page: Page, knowledge: Knowledge, lines: Sequence[Line], item: int) -> Iterator[Cell]:
    """A label without a colon on one line, and its value alone on the next."""
    view, by_style = view_of(page), defaultdict(list)

    def style(line: Line) -> tuple[object, ...]:
        return (
            view.tags[line.element],
            page.styles.index[line.element],
            content.class_tokens(page)[line.element],
        )

    for label, value, after in zip(lines, lines[1:], [*lines[2:], None], strict=False):
        if label.is_aside or len(value.text) >= SHORTEST_PARAGRAPH or not _LABEL.fullmatch(label.text):
            continue
        block_stop = view.stop[view.outside(label.element)]
        is_last = after is None or after.start >= block_stop or after.is_heading
        is_value = not value.is_heading or view.font_size[label.element] < view.font_size[value.element]
        if value.stop > block_stop or not is_last or not is_value or value.is_listed != label.is_listed:
            continue
        # "In stock" heads a table's column, but alone on a line it is a value.
        if re.search(r"\d", label.text) or 1 in knowledge.values["availability"].find(label.text).values():
            continue
        if not content.is_control(page)[label.element : view.end[value.element]].any():
            by_style[style(label)].append((label, value))
    for pairs in by_style.values():
        known = [max(knowledge.headers.find(label.text).values(), default=0) for label, _ in pairs]
        for (label, value), share in zip(pairs, known, strict=True):
            names = tokens(
                " ".join(page.attributes[e].get("class", "") for e in view.wrappers(label.element))
            )
            is_small_heading = (
                label.is_heading and view.font_size[label.element] <= view.font_size[value.element]
            )
            # One known word shows that all lines in its style are labels.
            is_styled = len(pairs) > 1 and max(known) >= 0.5 and style(label) != style(value)
            if share == 1 or is_styled or is_small_heading or "label" in names or FAX.search(label.text):
                yield Cell(
                    item, value.element, label.start, value.stop, value.text, value.text, label=label.text
                )


def _codes(page: Page, cells: Sequence[Cell]) -> Iterator[Cell]:
    """`SKU 004507` wherever it stands, and a code that its markup calls one."""
    view = view_of(page)
    for cell in cells:
        if cell.is_leaf:
            for code in _CODE.finditer(view.string, cell.start, cell.stop):
                yield _part(cell, code.start(), code.end(), code["label"], code["value"])
            if re.fullmatch(_CODE_VALUE, cell.text):
                around = (page.attributes[element] for element in view.wrappers(cell.element))
                if any(
                    "sku" in tokens(each.get(key, "")) for each in around for key in ("itemprop", "class")
                ):
                    yield replace(cell, label="SKU")


def _part(cell: Cell, start: int, stop: int, label: str, text: str) -> Cell:
    return Cell(cell.item, cell.element, start, stop, text, text, is_piece=True, label=label)


def contact_cells(page: Page, knowledge: Knowledge, item: int, root: int) -> list[tuple[str, Cell]]:
    """The telephone numbers, fax numbers and e-mail addresses of an item, each with its key in `CONTACTS`."""
    view, found = view_of(page), list[tuple[str, Cell]]()

    def add(key: str, start: int, stop: int, text: str, element: int | None = None) -> None:
        element = element_holding(page, start, stop) if element is None else element
        found.append((key, Cell(item, element, start, stop, text, text, is_piece=True)))

    def kind_before(start: int) -> str:
        word = _BEFORE_NUMBER.search(view.string[max(start - 32, view.start[root]) : start])
        if word and FAX.search(word[1]):
            return "fax"
        return "phone" if word and ("phone" in knowledge.headers.find(word[1]) or word[1] in "TP") else ""

    links = [e for e in range(root, view.end[root]) if view.tags[e] == "a" and page.shown[e]]
    for link in links:
        scheme, _, target = unquote(page.attributes[link].get("href", "")).partition(":")
        key = {"tel": "phone", "callto": "phone", "fax": "fax", "mailto": "email"}.get(scheme.lower())
        pattern, shown = EMAIL if key == "email" else PHONE, view.text(link)
        if key and (value := pattern.search(shown) or pattern.search(target.partition("?")[0])):
            is_fax = key == "phone" and (FAX.search(shown) or kind_before(view.start[link]) == "fax")
            add("fax" if is_fax else key, view.start[link], view.stop[link], value[0], link)
    linked = {at for _, cell in found for at in range(cell.start, cell.stop)}
    text = view.string[view.start[root] : view.stop[root]].replace("\xa0", " ")
    for match in chain(PHONE.finditer(text), EMAIL.finditer(text) if "@" in text else ()):
        start, stop = (view.start[root] + at for at in match.span())
        key = "email" if match.re is EMAIL else kind_before(start)
        if re.match(r" ?\((?:tele)?fax\)", text[match.end() : match.end() + 12], re.I):
            key = "fax"
        if key and start not in linked:
            add(key, start, stop, tidy(match[0]))
    return sorted(found, key=lambda pair: pair[1].start)
