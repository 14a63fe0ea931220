"""What detail pages say of their own things.

The pages of one template are joined into one list, with an item for each page, and are cut into the same
table of cells as any list. A single page is a list of one item.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wres.extraction.fields import Fields, columns_of, fields_of, names_of, read_fields
from wres.extraction.knowledge import RESERVED, Knowledge
from wres.extraction.objects import labelled, offer, prose
from wres.extraction.objects.blocks import CODE_LABEL
from wres.extraction.objects.joining import joined_page
from wres.extraction.objects.own_content import is_home, leads_away, main_heading, thread_of
from wres.extraction.objects.properties import all_pairs, tables_of_things
from wres.extraction.objects.prose import BYLINE, LONGEST_PHRASE, NEARBY
from wres.extraction.roles.evidence import column_evidence
from wres.extraction.roles.keys import key_for, unused
from wres.extraction.table.cells import Cell, TableColumn
from wres.extraction.table.markup import facts_of
from wres.extraction.table.page_view import view_of
from wres.extraction.table.taken import TakenText
from wres.learning.model.model import Model
from wres.page.labels import LabelledItem
from wres.page.page import Flags, Page, Visibility
from wres.page.structure import content
from wres.page.values.conventions import conventions_of
from wres.page.values.field import Field
from wres.page.values.shapes import LONGEST_VALUE, shapes_of
from wres.page.values.words import fold

_MOST_CONTACTS = 4
# Only a list has the first of these, and a subject has the others only on evidence of their own.
_NEVER_GUESSED = (*RESERVED, "rank", "section", *offer.PRICES)
_BYLINE_ROLES = ("author", "date")
# Such a value has no telling shape, so a line of its own is all the evidence that it needs.
_FROM_LINES = ("location", "organization")
# What the markup says of a product, beside the entities.
_MARKED_UP = ("sku", "brand", "mpn", "isbn", "gtin", "gtin13")


@dataclass(frozen=True)
class Subject:
    # Empty where the page has no heading. A thread without one has the page's title.
    name: str
    description: str
    sections: list[prose.Section]
    fields: Fields
    # The element of its price or salary, on its own page.
    price: int | None


@dataclass
class _Row:
    """One page of the table."""

    item: LabelledItem
    lines: list[prose.Line]
    # In the order of the text, an outer one first.
    cells: list[Cell] = field(default_factory=list)
    # The cells that have a role so far.
    taken: TakenText = field(default_factory=TakenText)
    price: Cell | None = None
    is_post: bool = False
    byline: Fields = field(default_factory=dict)
    description: list[prose.Line] = field(default_factory=list)

    def is_free(self, cell: Cell) -> bool:
        return self.taken.is_free(cell)

    def is_in_sentence(self, cell: Cell) -> bool:
        """Whether it lies in a line of the description."""
        at = bisect_left(self.description, cell.stop, key=lambda line: line.start) - 1
        return at >= 0 and cell.start < self.description[at].stop


def subjects_of(
    pages: Sequence[Page], own: Sequence[Flags], knowledge: Knowledge, model: Model | None
) -> list[Subject]:
    """The pages have one template. `own` flags each page's elements that speak of its subject."""
    wanted = [flags & _is_worth_keeping(page) for page, flags in zip(pages, own, strict=True)]
    joined, numbers = joined_page(pages, wanted)
    names = (main_heading(page, flags & page.shown) for page, flags in zip(pages, wanted, strict=True))
    items = [
        LabelledItem(int(number[0]), title=None if name is None else int(number[name]))
        for number, name in zip(numbers, names, strict=True)
    ]
    table, view = _Table(joined, items, knowledge, model), view_of(joined)
    for row, page in zip(table.rows, pages, strict=True):
        if posts := thread_of(page):
            # The replies show which values of a post are its author and its date.
            opening = fields_of(page, posts, knowledge, model)[0]
            row.is_post, row.byline = True, {name: opening[name] for name in _BYLINE_ROLES if name in opening}
    return [
        Subject(
            view.text(row.item.title) if row.item.title else page.title if row.is_post else "",
            prose.description_text(row.description),
            prose.sections_of(row.description),
            fields | row.byline,
            int((number == row.price.element).argmax()) if row.price else None,
        )
        for page, row, fields, number in zip(pages, table.rows, table.read(), numbers, strict=True)
    ]


def _is_worth_keeping(page: Page) -> Flags:
    """Of what is hidden, only line breaks and microdata matter."""
    is_seen = (page.visibility != Visibility.HIDDEN) | page.has_tag("br") | page.has_attribute("itemprop")
    return is_seen & ~tables_of_things(page)


class _Table:
    """Gives the cells that the pages name their names. The model names the others."""

    def __init__(
        self, page: Page, items: list[LabelledItem], knowledge: Knowledge, model: Model | None
    ) -> None:
        self.page, self.view, self.knowledge, self.model = page, view_of(page), knowledge, model
        context, self.columns = columns_of(page, items, knowledge)
        # A page's JSON-LD may describe other things too, so the name chooses among them.
        self.context = replace(context, facts=[facts_of(page, item.elements, item.title) for item in items])
        self.rows = list(map(_Row, items, prose.lines_of(page, [item.element for item in items])))
        self.column_of = {cell: column for column in self.columns for cell in column.cells}
        for cell in sorted(self.column_of, key=lambda cell: (cell.start, -cell.stop)):
            self.rows[cell.item].cells.append(cell)
        self.is_linked = page.ancestor_count(leads_away(page)) > 0
        self.given: dict[str, dict[int, Cell]] = defaultdict(dict)
        self.types: dict[str, str] = {}

    def read(self) -> list[Fields]:
        by_label: dict[str, list[Cell]] = defaultdict(list)
        for number, row in enumerate(self.rows):
            for cell in self._read_row(number, row):
                by_label[cell.label].append(cell)
        for label, cells in labelled.shared_openings(self._open_columns()):
            by_label[label] += cells
        # "Author" has the first claim on `author`, wherever "Publisher" stands.
        for label in sorted(by_label, key=lambda label: key_for(label) not in self.knowledge.entities):
            self._give_labelled(label, by_label[label])
        for row in self.rows:
            self._give_availability(row)
        given = {name: TableColumn([cells[at] for at in sorted(cells)]) for name, cells in self.given.items()}
        names = names_of(self.context, self._open_columns(), self.model, given)
        rows = read_fields(self.context, names, self.types)
        for number, fields in enumerate(rows):
            for name, by_item in names.cells.items():
                is_guess = number in by_item and number not in self.given.get(name, {})
                if is_guess and not self._is_wanted(name, by_item[number]):
                    fields.pop(name, None)
            facts = self.context.facts[number]
            fields |= {key: Field(facts[key], facts[key]) for key in _MARKED_UP if facts.get(key)}
        return rows

    def _read_row(self, number: int, row: _Row) -> list[Cell]:
        """Finds its contacts, amounts and description, and returns its other labelled cells."""
        page, view, name = self.page, self.view, row.item.title
        if name is not None:
            row.taken.add([Cell(number, name, view.start[name], view.stop[name], "", "")])
        cells = [cell for cell in row.cells if not cell.unseen and row.is_free(cell)]
        name_stop = view.stop[name] if name else 0
        lines = [line for line in row.lines if not view.overlaps(name, line.start, line.stop)]
        pairs = (labelled.pair_cell(page, number, pair) for pair in all_pairs(page, row.item.element))
        found = list(filter(row.is_free, pairs))
        found = labelled.labelled_cells(page, self.knowledge, cells, lines, found) if cells else found
        row.description = prose.description_lines(page, [e for e in lines if e.start >= name_stop], found)
        contacts = self._give_contacts(number, row)
        prices = [cell for cell in found if offer.names_price(self.knowledge, cell.label)]
        others = [cell for cell in found if cell not in prices]
        row.taken.add(others)
        self._give_prices(row, cells, prices)
        others += filter(row.is_free, prices)
        row.taken.add([*prices, *contacts])
        in_contacts = TakenText(contacts)
        return labelled.of_one_thing([c for c in others if not self._is_only_contact(c, in_contacts)])

    def _give_prices(self, row: _Row, cells: Sequence[Cell], captioned: Sequence[Cell]) -> None:
        page, view = self.page, self.view
        # A labelled price that holds an old and a new amount is read from its parts.
        wholes = [
            c for c in captioned if offer.has_amount(page, c) and not view.holds_struck_digits(c.element)
        ]
        in_wholes = TakenText(wholes)
        leaves = [
            cell
            for cell in cells
            if cell.is_leaf and not self.is_linked[cell.element] and offer.has_amount(page, cell)
            if row.is_free(cell) and in_wholes.is_free(cell) and not row.is_in_sentence(cell)
        ]
        prices = offer.offered_prices(self.context, [*wholes, *leaves], row.lines)
        row.price = prices.get("price")
        if row.price and offer.is_job(row.lines):
            prices = {"salary": row.price}
        for name, cell in prices.items():
            self._give(name, cell, "price")

    def _give_contacts(self, number: int, row: _Row) -> list[Cell]:
        found = labelled.contact_cells(self.page, self.knowledge, number, row.item.element)
        for kind in labelled.CONTACTS:
            # The same number may be written in two ways.
            distinct = {"".join(filter(str.isalnum, c.text))[-9:]: c for key, c in found[::-1] if key == kind}
            # A page with more is a directory, and none of them is its subject's.
            cells = (
                sorted(distinct.values(), key=lambda c: c.start) if len(distinct) <= _MOST_CONTACTS else []
            )
            for turn, cell in enumerate(cells, 1):
                self._give(f"{kind}_{turn}".removesuffix("_1"), cell, "email" if kind == "email" else "phone")
        return [cell for _, cell in found]

    def _is_only_contact(self, cell: Cell, contacts: TakenText) -> bool:
        """Its label says nothing but which kind of contact it is."""
        kinds = self.knowledge.headers.find(cell.label)
        is_plain = labelled.FAX.search(cell.label) or len(cell.label) == 1 or kinds.keys() & labelled.CONTACTS
        return bool(is_plain) and not contacts.is_free(cell)

    def _give(self, name: str, cell: Cell, value_type: str | None = None) -> None:
        self.given[name].setdefault(cell.item, cell)
        self.rows[cell.item].taken.add([cell])
        if value_type:
            self.types[name] = value_type

    def _give_labelled(self, label: str, cells: Sequence[Cell]) -> None:
        """As the entity that the label names, if the values fit it; else under a key made of the label."""
        entities, tag = self.knowledge.entities, conventions_of(self.page).tag
        items = {cell.item for cell in cells}
        taken = {name for name, given in self.given.items() if not items.isdisjoint(given)}
        named = [name for name, share in self.knowledge.headers.find(label).items() if share == 1]
        value_type = "text" if CODE_LABEL.fullmatch(label) else None
        for name in sorted(named, key=lambda name: name not in self.knowledge.custom):
            kind = entities[name].type
            fitting = sum(kind == "text" or kind in shapes_of(cell.reading, tag) for cell in cells)
            # "Source:" may be followed by a name, and as well by an address or a sentence.
            if name == "author":
                fitting = sum(labelled.can_be_name(cell.reading) for cell in cells)
            if name not in taken and fitting > len(cells) / 2 and not value_type:
                break
        else:
            name = unused(key_for(label) or "value", {*RESERVED, *entities, *taken})
        if offer.is_salary_label(label) and any(offer.has_amount(self.page, cell) for cell in cells):
            name, value_type = "salary", "price"
            self.given[name].update((cell.item, cell) for cell in cells)
        for cell in cells:
            self._give(name, cell, value_type)

    def _give_availability(self, row: _Row) -> None:
        """The first cell after the name that is mostly such words as "in stock"."""
        for cell in row.cells:
            if cell.is_leaf and 0 <= self._distance(cell) <= NEARBY and len(cell.text) <= LONGEST_VALUE:
                found = self.knowledge.values["availability"].find(cell.text)
                if len(found) == 1 and min(found.values()) >= 0.5 and row.is_free(cell):
                    return self._give("availability", cell)

    def _distance(self, cell: Cell) -> int:
        item = self.rows[cell.item].item
        return cell.start - (self.view.stop[item.title] if item.title else self.view.start[item.element])

    def _is_in_byline(self, cell: Cell) -> bool:
        """Between the name and the description, or just around them."""
        lines, distance = self.rows[cell.item].description, self._distance(cell)
        if lines and 0 <= cell.start - lines[-1].stop <= BYLINE:
            return True
        return -BYLINE <= distance <= NEARBY and not (lines and cell.start >= lines[0].start)

    def _open_columns(self) -> list[TableColumn]:
        """The short cells without a role that stand near the name or differ from page to page."""
        in_control = self.page.ancestor_count(content.is_control(self.page)) > 0
        names = {fold(self.view.text(row.item.title)) for row in self.rows if row.item.title}
        is_heading = self.page.ancestor_count(self.page.has_tag(*content.HEADINGS)) > 0

        def is_open(column: TableColumn, cell: Cell) -> bool:
            row = self.rows[cell.item]
            if len(cell.text) > LONGEST_VALUE or in_control[cell.element] or fold(cell.text) in names:
                return False
            is_near = self._is_in_byline(cell) or 0 <= self._distance(cell) <= NEARBY
            if not (is_near or column.variety > 1) or not row.is_free(cell):
                return False
            # A subheading names a section. One straight after the name may be a subtitle or a byline.
            if is_heading[cell.element] and not 0 <= self._distance(cell) <= LONGEST_PHRASE:
                return False
            return not row.is_in_sentence(cell) and not is_home(self.view.link(cell.element))

        columns = (replace(c, cells=[cell for cell in c.cells if is_open(c, cell)]) for c in self.columns)
        return [column for column in columns if column.cells]

    def _is_wanted(self, name: str, cell: Cell) -> bool:
        """Of the cells that the model has named or left over, which is unsure on anything but a list."""
        row, column = self.rows[cell.item], self.column_of.get(cell)
        if name in _NEVER_GUESSED or offer.has_amount(self.page, cell):
            return False
        if name in _BYLINE_ROLES:
            return self._is_in_byline(cell)
        if name == "period":
            return row.price is not None and 0 <= cell.start - row.price.stop <= 2
        is_varied = column is not None and column.variety > 1
        is_line = any(line.start == cell.start and line.stop <= cell.stop for line in row.lines)
        if name in self.knowledge.entities:
            evidence = column_evidence(self.context, TableColumn([cell])).get(name, {})
            is_named = any(map(evidence.get, ("pattern", "words", "lead_in", "class", "markup", "link")))
            is_plain = is_named or evidence.get("shape", 0) >= 0.9 or (is_line and name in _FROM_LINES)
            return (is_varied or is_plain) and (self._is_in_byline(cell) or not self.is_linked[cell.element])
        if self.is_linked[cell.element] or len(self.rows) > 1:
            return is_varied and not self.is_linked[cell.element]
        # On one page, only a line between the name and the text is known to be the subject's.
        stop = row.description[0].start if row.description else cell.stop
        return is_line and 0 <= self._distance(cell) <= BYLINE / 2 and cell.stop <= stop and not row.is_post
