"""One list on two days: what changed, and what one of the days could not see."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple

from wres.collection.compare.lists import Entry, RankedList
from wres.collection.compare.matching import Pairs, paired_entries
from wres.collection.compare.sources import several
from wres.collection.compare.titles import read_title
from wres.collection.compare.values import is_same, plain_text
from wres.core.errors import note, suggestion

INTO_VIEW, OUT_OF_VIEW = "into-view", "out-of-view"
_CURRENCY = "_currency"
# This many items are enough to recognise a column that has a new name.
_RENAME_SAMPLE = 100


class OldAndNew(NamedTuple):
    old: Any
    new: Any


@dataclass(frozen=True)
class Change:
    title: str
    # added, removed or changed; or into-view or out-of-view, where only a part of the list is read.
    change: str
    position: OldAndNew
    # The values that differ, `title` and `description` among them. An added or removed item has all.
    fields: Mapping[str, OldAndNew]
    url: str | None = None
    # Only where several pages, or several lists of a page, are compared.
    source: str | None = None
    ranking: int | None = None

    def as_json(self) -> dict[str, Any]:
        fields = {name: pair._asdict() for name, pair in self.fields.items()}
        change = vars(self) | {"position": self.position._asdict(), "fields": fields}
        return {key: value for key, value in change.items() if value is not None}


class Selection:
    """The names of the values that are compared. A field's currency goes with the field."""

    def __init__(self, only: str | Iterable[str] = (), ignore: str | Iterable[str] = ()) -> None:
        self._only, self._ignore = (
            {name.strip().casefold() for text in several(given) for name in text.split(",")} - {""}
            for given in (only, ignore)
        )
        self._met = {"position", "rank", "title", "description"}

    def __contains__(self, name: str) -> bool:
        spellings = {name.casefold(), name.casefold().removesuffix(_CURRENCY)}
        return not spellings & self._ignore and (not self._only or bool(spellings & self._only))

    def is_named(self, name: str) -> bool:
        return name.casefold() in self._only | self._ignore

    def meet(self, names: Iterable[str]) -> None:
        self._met |= {name.casefold() + suffix for name in names for suffix in ("", _CURRENCY)}

    def note_unknown(self) -> None:
        for name in sorted((self._only | self._ignore) - self._met):
            note(f"no item has {name!r}. {suggestion(name, sorted(self._met))}")


class Comparison:
    """Two days of one list, with their items paired and their columns under the same names."""

    def __init__(self, old: RankedList, new: RankedList, selection: Selection) -> None:
        pairs = paired_entries(old.entries, new.entries)
        renamed = _renamed_fields([(one, other) for one, other in pairs if one and other])
        # A column keeps the name that the user asked for.
        names = dict(pair[::-1] if selection.is_named(pair[0]) else pair for pair in renamed)
        # In the order of the new list, and then those that it lacks.
        self.pairs: Pairs[Entry] = sorted(
            ((_with_names(one, names), _with_names(other, names)) for one, other in pairs),
            key=lambda pair: (not pair[1], _position(pair[1] or pair[0]) or inf),
        )
        self.old, self.new, self._selection = old, new, selection
        self._counts = [
            Counter(name for entry in side if entry for name in _shown_names(entry))
            for side in ([one for one, _ in self.pairs], [other for _, other in self.pairs])
        ]
        selection.meet(self._counts[0] + self._counts[1])
        self._old_length, self._new_length = (
            max((entry.item["position"] for entry in side.entries), default=0) for side in (old, new)
        )
        self._last_seen_place = self._find_last_seen_place()
        self._shifted_pages = self._find_shifted_pages()

    def changes(self) -> Iterator[Change]:
        for old, new in self.pairs:
            if old and new:
                position = OldAndNew(_position(old), self.position_of(old, new))
                fields = self._differences(old, new)
                kind = INTO_VIEW if old.is_out_of_view and not fields else "changed"
                if fields or (position.old != position.new and "position" in self._selection):
                    yield Change(new.title, kind, position, fields, new.item.get("url"))
            elif (entry := new or old) and (lone := self.lone_kind(old, new)):
                position, url = OldAndNew(_position(old), _position(new)), entry.item.get("url")
                if lone in ("added", "removed"):
                    fields = {n: pair for n, pair in self._values(old, new).items() if not _is_implied(n)}
                    yield Change(entry.title, lone, position, fields, url)
                elif "position" in self._selection:
                    yield Change(entry.title, lone, position, {}, url)

    def lone_kind(self, old: Entry | None, new: Entry | None) -> str | None:
        """For an item that one list lacks. It may be in the part of that list that was not read.

        Then it has moved into or out of view, if both runs read its place. Otherwise nothing is known.
        """
        if new:
            place = new.item["position"]
            if not self.old.is_truncated or place <= self._last_seen_place:
                return "added"
            return INTO_VIEW if place <= self._old_length and not self.old.has_failed else None
        if not self.new.is_truncated:
            return "removed"
        place = _position(old)
        return OUT_OF_VIEW if place and place <= self._new_length and not self.new.has_failed else None

    def position_of(self, old: Entry, new: Entry) -> int:
        """The new position, unless a page before the item's is missing."""
        return int((old if new.item.get("page") in self._shifted_pages else new).item["position"])

    def is_unread(self, name: str, old: Entry, new: Entry) -> bool:
        """For a value that one of the entries lacks: the page may have had it, and Wres did not read it."""
        side = int(_text_of(new, name) is None)
        (having, lacking), lacking_list = (old, new) if side else (new, old), (self.old, self.new)[side]
        text = _text_of(having, name) or ""
        if "error" in lacking.item and not _shows(having, text):
            return True
        if having.item.get("hasDetails") and not lacking.item.get("hasDetails"):
            # A table has no item's text, but its columns show which values the list gives.
            is_listed = _shows(having, text) if having.item.get("text") else self._counts[side][name]
            if not is_listed or _shows(lacking, text):
                return True
        if _shows(lacking, text) and not any(
            text in str(each["text"]) for each in lacking.item["fields"].values()
        ):
            return True
        if self._counts[side][name]:
            return False
        if lacking_list.table and lacking_list.table.columns is not None:
            return name not in lacking_list.table.columns
        # Formats and versions differ in the columns that they keep.
        is_usual = 2 * self._counts[1 - side][name] > len((self.old, self.new)[1 - side].entries)
        return is_usual and self.old.table != self.new.table

    def _values(self, old: Entry | None, new: Entry | None) -> dict[str, OldAndNew]:
        """The selected values that differ in any way."""
        before, after = _values_of(old), _values_of(new)
        if before == after:
            return {}
        values = {name: OldAndNew(before.get(name), after.get(name)) for name in before | after}
        # A rank that only repeats the position is no value of its own.
        if values.get("rank") == tuple(each and each.item["position"] for each in (old, new)):
            del values["rank"]
        return {
            name: pair for name, pair in values.items() if pair.old != pair.new and name in self._selection
        }

    def _differences(self, old: Entry, new: Entry) -> dict[str, OldAndNew]:
        def differs(name: str, pair: OldAndNew) -> bool:
            if None in pair:
                return not (_is_implied(name) or self.is_unread(name, old, new))
            if name == "title" and read_title(str(pair.old)).key == read_title(str(pair.new)).key:
                return False
            return not is_same(*pair, is_date=name == "date")

        return {name: pair for name, pair in self._values(old, new).items() if differs(name, pair)}

    def _find_last_seen_place(self) -> int:
        """How far down the new list a truncated old list reaches. Items after that may only have moved up."""
        length = self._old_length
        known = [new.item["position"] for old, new in self.pairs if old and new]
        return max((place for place in known if place <= length), default=min(known, default=length))

    def _find_shifted_pages(self) -> set[str]:
        """The pages after one that the new list lacks, whose positions are therefore too low."""
        seen = {entry.item.get("page") for entry in self.new.entries}
        entries = (
            sorted(self.old.entries, key=lambda entry: entry.item["position"])
            if self.new.is_truncated
            else ()
        )
        pages = list(dict.fromkeys(page for entry in entries if (page := entry.item.get("page"))))
        gap = next((at for at, page in enumerate(pages) if at and page not in seen), len(pages))
        return set(pages[gap:])


def _position(entry: Entry | None) -> int | None:
    return entry.item["position"] if entry and not entry.is_out_of_view else None


def _is_implied(name: str) -> bool:
    """It is reported only where it was one thing and is now another."""
    return name == "title" or name.endswith(_CURRENCY)


def value_name(field: str) -> str:
    return f"field_{field}" if field in ("position", "title", "description") else field


def _shown_names(entry: Entry) -> Iterator[str]:
    yield from map(value_name, entry.item["fields"])
    if entry.item.get("description"):
        yield "description"


def _values_of(entry: Entry | None) -> dict[str, Any]:
    """Without addresses, since many change with every visit."""
    if entry is None:
        return {}
    item = entry.item
    values = {"title": entry.known_as or item.get("title"), "description": item.get("description")}
    for name, field in item["fields"].items():
        values[name := value_name(name)] = field["value"]
        if "currency" in field:
            values[name + _CURRENCY] = field["currency"]
    return {name: value for name, value in values.items() if value is not None and value != ""}


def _text_of(entry: Entry, name: str) -> str | None:
    """A value as the page shows it."""
    if name == "description":
        return str(text) if (text := entry.item.get(name)) else None
    fields = entry.item["fields"]
    field = fields.get(name) or fields.get(name.removeprefix("field_"))
    return None if field is None or field["value"] in (None, "") else str(field["text"])


def _shows(entry: Entry, text: str) -> bool:
    """Whether the item's text in the list has these words."""
    shown = str(entry.item.get("text") or "")
    at = shown.find(text) if text else -1
    return at >= 0 and not re.search(r"\w", shown[max(at - 1, 0) : at] + shown[at + len(text) :][:1])


def _with_names(entry: Entry | None, names: Mapping[str, str]) -> Entry | None:
    if not (entry and names):
        return entry
    fields = {names.get(name, name): field for name, field in entry.item["fields"].items()}
    return replace(entry, item={**entry.item, "fields": fields})


def _renamed_fields(pairs: Sequence[tuple[Entry, Entry]]) -> Iterator[tuple[str, str]]:
    """An old and a new name of one column: they have one label, or at least half of their values agree."""
    old, new = (_columns([pair[side] for pair in pairs]) for side in (0, 1))
    old, new = (
        {n: each for n, each in one.items() if n not in other} for one, other in ((old, new), (new, old))
    )
    by_label = {_label(name, column): name for name, column in new.items()}
    for name, column in list(old.items()):
        if partner := by_label.pop(_label(name, column), None):
            del old[name], new[partner]
            yield name, partner
    # An inverted index, so that columns which share no value are never compared.
    index: dict[Hashable, dict[str, None]] = defaultdict(dict)
    for name, column in new.items():
        for row, field in column.items():
            index[row, _comparable(field["value"])][name] = None
    taken: set[str] = set()
    for name, column in old.items():
        cells = [(row, _comparable(field["value"])) for row, field in column.items()][:_RENAME_SAMPLE]
        agreeing: Counter[str] = Counter()
        for cell in cells:
            agreeing.update(index.get(cell, {}).keys())
        for partner, count in agreeing.most_common():
            if partner not in taken and 2 * count >= len(cells):
                taken.add(partner)
                yield name, partner
                break


def _columns(entries: Sequence[Entry]) -> dict[str, dict[int, Mapping[str, Any]]]:
    columns: dict[str, dict[int, Mapping[str, Any]]] = defaultdict(dict)
    for row, entry in enumerate(entries):
        for name, field in entry.item["fields"].items():
            columns[name][row] = field
    return columns


def _label(name: str, column: Mapping[int, Mapping[str, Any]]) -> str:
    """A table's heading may be the page's label for a field."""
    return re.sub(r"[\W_]", "", str(next(iter(column.values())).get("label") or name).casefold())


def _comparable(value: Any) -> Hashable:
    return value if isinstance(value, int | float) else plain_text(str(value))
