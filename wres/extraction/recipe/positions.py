"""Learning a column's selector, and checking that its matches still stand where the column stood.

When a value is missing, a selector slips to a similar element: the next `span`, or the second match of a
class. So a recipe stores the signatures of those rivals, and the value's position among them.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from wres.extraction.recipe.css import select_in
from wres.extraction.recipe.file import ColumnProfile, ColumnRule
from wres.extraction.recipe.profiles import MIN_REGULAR, NEARLY_ALL, column_profile, has_usual_shape
from wres.extraction.recipe.selectors import TELLING_TAGS, class_names, is_template_class, line_to
from wres.extraction.recipe.table import ItemTable
from wres.extraction.table.cells import Cell, TableColumn
from wres.page.labels import PARTS
from wres.page.values.words import fold, tokens

_POSITION = re.compile(r":nth-of-type\(\d+\)")


@dataclass
class Selection:
    """What a selector matches, by item."""

    trusted: dict[int, Cell] = field(default_factory=dict)
    doubted: dict[int, Cell] = field(default_factory=dict)
    # No match has a signature that the recipe knows.
    has_new_markup: bool = False

    def doubt_all(self) -> None:
        self.trusted, self.doubted = {}, self.doubted | self.trusted


def label_of(table: ItemTable, column: ColumnRule, cell: Cell) -> str:
    home = table.at.column_of.get(cell)
    if not home:
        return cell.label or table.header_over(cell)
    return cell.label or home.header or (home.lead_in if column.label else "")


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    return " ".join(fold(label).split())


def is_same_label(one: str | None, other: str) -> bool:
    return bool(one) and label_key(str(one)) == label_key(other)


def is_whole_value(table: ItemTable, cell: Cell) -> bool:
    """Whether the cell is all that its label or header names."""
    home = table.at.column_of.get(cell)
    return bool(home and (home.fills_table_column or not home.header or cell.label))


def is_struck_otherwise(table: ItemTable, column: ColumnRule, cell: Cell) -> bool:
    """A struck-out price never stands in for one that is not, nor the other way round."""
    return column.type == "price" and abs(table.view.is_struck[cell.element] - column.feature("struck")) == 1


class Positions:
    def __init__(self, table: ItemTable) -> None:
        self.table = table
        self._all_signatures = cache(self._count_signatures)

    def learn(
        self, column: ColumnRule, found: TableColumn, among: Sequence[int], lasting: bool = True
    ) -> ColumnRule:
        """The column with a selector and a profile for the cells `found` in the items `among`."""
        table, source = self.table, column.source
        piece, cells = self._piece(found.cells)
        selector = table.selector_for(source, cells, among, lasting)
        loose, same = _POSITION.sub("", selector), table.same(source)
        matched = select_in(table.page, table.items, selector, table.usable(source))
        wanted = {cell.item: cell for cell in cells}
        right = {n: at for n, at in matched.items() if n in wanted and same[at] == same[wanted[n].element]}
        own = Counter(table.signature(item, at, lasting) for item, at in right.items())
        rivals = self._all_signatures(loose, source, tuple(among), lasting) - own
        positions = {
            item: self.position(loose, source, item, matched[item]) for item in matched.keys() & among
        }
        own_positions = Counter(positions[item] for item in sorted(right))
        home = self._home(found.cells)
        piece_counts = {len(table.at.pieces(cell.item, cell.element)) for cell in cells}
        labels = list(filter(None, (label_of(table, column, cell) for cell in cells)))
        features: dict[str, float] = {
            "labelled": len(labels) > len(cells) / 2
            and all(is_same_label(column.label, each) for each in labels),
            "unlabelled": column.name not in PARTS and not any(cell.label for cell in found.cells),
            "whole": all(is_whole_value(table, cell) for cell in cells),
            "table_column": bool(home and home.fills_table_column and set(home.cells) == set(found.cells)),
        }
        profile = column_profile(table, found, source)
        features["usual_position"] = round(max(own_positions.values(), default=0) / len(wanted), 2)
        features["coverage"] = round(len(found.cells) / len(among), 2)
        learned = {
            "selector": selector,
            "piece": piece,
            "piece_count": piece_counts.pop() if piece and len(piece_counts) == 1 else 0,
            "attribute": column.attribute,
            "features": profile.features | {name: float(value) for name, value in features.items() if value},
            "signatures": " ".join(sorted(own)),
            "rivals": " ".join(sorted(rivals)),
            "positions": " ".join(each for each, _ in own_positions.most_common()),
            "misses": " ".join(
                sorted({each for n, each in positions.items() if n not in wanted} - own_positions.keys())
            ),
            "names": " ".join(sorted(set.intersection(*(self.names(cell) for cell in cells)))),
        }
        return column.model_copy(
            update={"selector": selector, "piece": piece, "seen": profile.model_copy(update=learned)}
        )

    def _piece(self, cells: list[Cell]) -> tuple[int | None, list[Cell]]:
        """Which piece of their elements' bare text most of the cells are, counted from either end."""
        if sum(cell.is_piece for cell in cells) <= len(cells) / 2:
            return None, cells
        pieces = {
            cell: own for cell in cells if cell in (own := self.table.at.pieces(cell.item, cell.element))
        }
        turns = Counter(own.index(cell) + 1 for cell, own in pieces.items())
        turns.update(own.index(cell) - len(own) for cell, own in pieces.items())
        return (turns.most_common(1)[0][0], list(pieces)) if pieces else (None, cells)

    def _count_signatures(
        self, loose: str, source: str | None, among: Sequence[int], lasting: bool
    ) -> Counter[str]:
        matches = self.table.matches(loose, source)
        return Counter(self.table.signature(item, at, lasting) for item in among for at in matches[item])

    def position(self, loose: str, source: str | None, item: int, element: int) -> str:
        matches = self.table.matches(loose, source)[item]
        return f"{bisect_left(matches, element) + 1}/{len(matches)}"

    def similar_count(self, column: ColumnRule, item: int) -> int:
        return len(self._similar(column, item))

    def _similar(self, column: ColumnRule, item: int) -> list[int]:
        return self.table.matches(_POSITION.sub("", str(column.selector)), column.source)[item]

    def second(self, column: ColumnRule, cell: Cell) -> Cell | None:
        """The value that the selector would give if this one were removed."""
        table, same, similar = self.table, self.table.same(column.source), self._similar(column, cell.item)
        at = bisect_right(similar, cell.element)
        later = (element for element in similar[at : at + 3] if same[element] != same[cell.element])
        other = next(
            filter(None, (table.cell(column.source, cell.item, e, column.piece) for e in later)), None
        )
        return (
            other
            if other and table.view.is_struck[other.element] == table.view.is_struck[cell.element]
            else None
        )

    def names(self, cell: Cell) -> set[str]:
        line = line_to(self.table.page, cell.element, self.table.items[cell.item].element)
        return {name for element in line for name in class_names(self.table.page, element)}

    def _home(self, cells: Sequence[Cell]) -> TableColumn | None:
        """The aligned column that most of the cells are in."""
        homes = Counter(filter(None, map(self.table.at.column_of.get, cells))).most_common(1)
        return homes[0][0] if homes else None

    def select(self, column: ColumnRule, lasting: bool = True) -> Selection:
        assert column.selector
        table, source, selection = self.table, column.source, Selection()
        elements = select_in(table.page, table.items, column.selector, table.usable(source))
        check = _Check(self, column, column.profile, lasting) if column.profile else None
        for item, element in elements.items():
            if not (cell := table.cell(source, item, element, column.piece)):
                continue
            if not check or (check.accepts(cell, element) and (lasting or check.is_known(cell, element))):
                selection.trusted[item] = cell
            elif other := check.alternative(item):
                selection.trusted[item] = other
            elif not check.is_other_column(cell, element):
                selection.doubted[item] = cell
        if check and selection.trusted:
            signatures = {table.signature(item, elements[item], lasting) for item in selection.trusted}
            selection.has_new_markup = bool(check.own) and check.own.isdisjoint(signatures)
            if check.is_replaced({cell: elements[item] for item, cell in selection.trusted.items()}):
                selection.doubt_all()
            else:
                self._follow_alignment(column, selection)
        return selection

    def _follow_alignment(self, column: ColumnRule, selection: Selection) -> None:
        """A missing part or a row span shifts the positions after it, but not the aligned columns."""
        cells, column_of = selection.trusted, self.table.at.column_of
        if not (main := self._home(list(cells.values()))):
            return
        if column.feature("table_column") and main.fills_table_column:
            if len(cells) > len(selection.doubted):
                selection.trusted, selection.doubted = {cell.item: cell for cell in main.cells}, {}
            return
        homes = Counter(filter(None, map(column_of.get, cells.values())))

        def is_neighbour(home: TableColumn) -> bool:
            beside = sum(1 for cell in home.cells if (own := cells.get(cell.item)) and not own.meets(cell))
            return beside > homes[home]

        neighbours = set(filter(is_neighbour, homes))
        strayed = {item for item, cell in cells.items() if column_of.get(cell) in neighbours}
        if len(strayed) < len(cells):
            kept = {item: cell for item, cell in cells.items() if item not in strayed}
            others = () if main in neighbours else main.cells
            selection.trusted = kept | {cell.item: cell for cell in others if cell.item in strayed}


def _count_in(position: str) -> int:
    count = position.partition("/")[2]
    return int(count) if count.isdecimal() else 0


class _Check:
    """The matches of one column's selector against its profile."""

    def __init__(
        self, positions: Positions, column: ColumnRule, profile: ColumnProfile, lasting: bool
    ) -> None:
        self.positions, self.table, self.column, self.lasting = positions, positions.table, column, lasting
        self.loose = _POSITION.sub("", profile.selector)
        self.own, self.rivals = set(profile.signatures.split()), set(profile.rivals.split())
        self.places, self.names = set(profile.positions.split()), set(profile.names.split())
        self.misses, self.usual_position = set(profile.misses.split()), profile.positions.partition(" ")[0]
        self.piece_count = profile.piece_count
        last_steps = [each.split()[-1] for each in profile.selector.split(",")]
        self.is_named = all(re.search(r"[.\[]", step) or step in TELLING_TAGS for step in last_steps)

    def _signature(self, item: int, element: int) -> str:
        return self.table.signature(item, element, self.lasting)

    def _has_label(self, cell: Cell) -> bool | None:
        """None where the labels say nothing."""
        column, label = self.column, label_of(self.table, self.column, cell)
        if not (label and column.feature("labelled")):
            return None
        if not is_same_label(column.label, label):
            # A header such as "Week 12" counts on, unless the column is named after it.
            old, new = (re.sub(r"\d+", "0", text) for text in (str(column.label), label))
            return None if old == new and not re.search(r"\d", column.name) else False
        # The words before a value may stay when it is gone, and then stand before the next one.
        home = self.table.at.column_of.get(cell)
        is_caption = bool(cell.label or (home and home.header))
        return (
            is_caption and bool(column.feature("unique_label")) and is_whole_value(self.table, cell)
        ) or None

    def accepts(self, cell: Cell, element: int) -> bool:
        if is_struck_otherwise(self.table, self.column, cell):
            return False
        signature, has_label = self._signature(cell.item, element), self._has_label(cell)
        if self.piece_count and not has_label:
            # A line that is missing or added shifts the others.
            count = len(self.table.at.pieces(cell.item, element))
            if count < self.piece_count or (count > self.piece_count and self.column.piece not in (1, -1)):
                return False
        if signature in self.rivals and self._has_slipped(cell, element):
            return False
        if has_label or (signature in self.own and signature not in self.rivals):
            return True
        if has_label is False or (
            signature in self.rivals and (signature not in self.own or self._has_other_label(cell))
        ):
            return False
        is_unknown = self.own and signature not in self.own and self.column.name not in PARTS
        if is_unknown and not has_usual_shape(self.table, self.column, cell):
            return False
        position = self.positions.position(self.loose, self.column.source, cell.item, element)
        if not self.places or position in self.places:
            return True
        if self.column.is_positional or position in self.misses:
            return False
        # The first of several paragraphs or tags stays the first, unless some are missing.
        counts = {_count_in(each) for each in self.places}
        is_first = signature in self.own and (len(counts) > 1 or _count_in(position) > max(counts))
        return is_first or (self.is_named and not self.rivals and position == "1/1")

    def _has_slipped(self, cell: Cell, element: int) -> bool:
        """A label may stay when its value is gone. Then the next value has another position and shape."""
        position = self.positions.position(self.loose, self.column.source, cell.item, element)
        return position not in self.places and not has_usual_shape(self.table, self.column, cell)

    def is_other_column(self, cell: Cell, element: int) -> bool:
        """Then the item simply lacks the value."""
        signature = self._signature(cell.item, element)
        position = self.positions.position(self.loose, self.column.source, cell.item, element)
        return signature in self.rivals and (
            signature not in self.own or position in self.misses or self._has_other_label(cell)
        )

    def _has_other_label(self, cell: Cell) -> bool:
        return bool(cell.label) and (
            self._has_label(cell) is False or bool(self.column.feature("unlabelled"))
        )

    def is_known(self, cell: Cell, element: int) -> bool:
        """A selector that was learned from a few items is trusted only on their layouts."""
        return bool(self._has_label(cell)) or self._signature(cell.item, element) in self.own

    def alternative(self, item: int) -> Cell | None:
        """The one similar element that cannot be a rival, if the selector's own match is wrong."""
        table, column, found = self.table, self.column, []
        if column.feature("table_column"):
            return None
        for element in table.matches(self.loose, column.source)[item]:
            cell = table.cell(column.source, item, element, column.piece)
            if cell and not is_struck_otherwise(table, column, cell):
                signature = self._signature(item, element)
                is_labelled = self._has_label(cell) and has_usual_shape(table, column, cell)
                is_sure = is_labelled or (signature in self.own and signature not in self.rivals)
                is_new_price = column.type == "price" and self.is_named and signature not in self.rivals
                found += [cell] if is_sure or (is_new_price and self._beside_struck(item)) else []
        return found[0] if len({(cell.element, cell.start) for cell in found}) == 1 else None

    def _beside_struck(self, item: int) -> bool:
        matches = self.table.matches(self.loose, self.column.source)[item]
        return not self.column.feature("struck") and self.table.view.is_struck[matches[0]]

    def _has_lost_one_everywhere(self, cells: dict[Cell, int]) -> bool:
        """A few items may lack a neighbour. If all do, it may be this column that is gone."""
        column = self.column
        positions = (self.positions.position(self.loose, column.source, c.item, e) for c, e in cells.items())
        most = max(map(_count_in, positions))
        if column.coverage > NEARLY_ALL and len(cells) < MIN_REGULAR * len(self.table.items):
            # Those that had only this value now have none, and in the others the next one has moved up.
            return most < max(map(_count_in, self.places), default=0)
        is_regular = column.feature("usual_position") >= MIN_REGULAR and len(cells) > 2
        return is_regular and most < _count_in(self.usual_position)

    def is_replaced(self, cells: dict[Cell, int]) -> bool:
        """Whether the matches as a whole are another column that has taken this one's place."""
        column, table = self.column, self.table
        labels = [self._has_label(cell) for cell in cells]
        if labels.count(True) > len(cells) / 2:
            return False
        new_labels = [cell.label for cell in cells if cell.label and column.feature("unlabelled")]
        name = column.entity or column.name
        unknown = sum(name not in table.context.knowledge.headers.find(label) for label in new_labels)
        if max(labels.count(False), unknown) > len(cells) / 2:
            return True
        if self.own & self.rivals and self._has_lost_one_everywhere(cells):
            return True
        if any(self._signature(cell.item, element) in self.own for cell, element in cells.items()):
            return False
        if self.own and not self.is_named:
            return True
        says_name = set(tokens(name)) <= set(tokens(str(column.selector)))
        lasting = {name for name in self.names if is_template_class(name)}
        return not says_name and not any(lasting <= self.positions.names(cell) for cell in cells)
