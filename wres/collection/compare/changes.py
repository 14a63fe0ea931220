"""`wres.diff`: what entered, left, moved or changed between two runs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from wres.collection.compare.inputs.aliases import Aliases, AliasSource
from wres.collection.compare.inputs.lists import as_value
from wres.collection.compare.inputs.sources import Listing, RankingSource, listings, several
from wres.collection.compare.matching.entries import Ballot, Entry
from wres.collection.compare.matching.pairing import Pairs, paired_entries, paired_lists, paired_pages
from wres.collection.compare.matching.titles import read_title
from wres.collection.compare.merging import OnPage, raise_error
from wres.collection.output.workbook import as_date
from wres.core.errors import InputError, suggestion
from wres.core.escaping import cell_text
from wres.core.notes import note

Values = dict[str, Any]

_NO_LIST = Ballot("", ())
_NAMED = 5
# The notes of `wres extract` that say why a list may have more items.
_CUT_SHORT = re.compile(r"of the list failed|(may|does not) go on")


class OldAndNew(NamedTuple):
    old: Any
    new: Any


@dataclass(frozen=True)
class Change:
    title: str
    # added, removed or changed.
    change: str
    position: OldAndNew
    # Those that differ, with `title` and `description`. All, for an item that is added or removed.
    fields: Mapping[str, OldAndNew]
    url: str | None = None
    # Only where several pages, or several lists of a page, are compared.
    source: str | None = None
    ranking: int | None = None

    def as_json(self) -> dict[str, Any]:
        fields = {name: pair._asdict() for name, pair in self.fields.items()}
        change = vars(self) | {"position": self.position._asdict(), "fields": fields}
        return {key: value for key, value in change.items() if value is not None}


def diff(
    old: RankingSource | Iterable[RankingSource],
    new: RankingSource | Iterable[RankingSource],
    *,
    only: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    all_rankings: bool = False,
    column: str | None = None,
    aliases: AliasSource | None = None,
    on_page: OnPage = raise_error,
    **settings: Any,
) -> list[Change]:
    """Each side is a file that `wres extract` wrote, pages, or results. A page that failed is left out."""
    known, compared = Aliases(aliases), _Compared(only, ignore)
    runs = [list(listings(several(side), column, known, settings)) for side in (old, new)]
    pages = paired_pages(*runs)
    changes: list[Change] = []
    for before, after in pages:
        error = (after and after.error) or (before and before.error) or None
        if before and after and not error:
            source = after.source if len(pages) > 1 else None
            changes += (
                replace(each, source=source) for each in _of_page(before, after, compared, all_rankings)
            )
        if error or (before and after):
            on_page(error)
    _note_unpaired(pages)
    compared.note_unknown()
    return changes


def _note_unpaired(pages: Pairs[Listing]) -> None:
    """A table has no row for a page that failed, and a crawl no line for one that it never reached."""
    alone = [each for pair in pages if not all(pair) for each in pair if each and not each.error]
    more = f" and {len(alone) - _NAMED:,} more" if len(alone) > _NAMED else ""
    names = ", ".join(each.url or each.source for each in alone[:_NAMED]) + more
    if len(alone) == len(pages):
        raise InputError(f"the runs have no page in common ({names}). Extract the same sources for both.")
    if alone and any(map(all, pages)):
        note(f"not compared, since only one run has them: {names}.")


class _Compared:
    """The names of what is compared. A field's currency goes with the field."""

    def __init__(self, only: str | Iterable[str], ignore: str | Iterable[str]) -> None:
        self._only, self._ignore = (
            {name.strip().casefold() for text in several(given) for name in text.split(",")} - {""}
            for given in (only, ignore)
        )
        self._met = {"position", "rank", "title", "description"}

    def __contains__(self, name: str) -> bool:
        self._met |= (spellings := {name.casefold(), name.casefold().removesuffix("_currency")})
        return not spellings & self._ignore and (not self._only or bool(spellings & self._only))

    def is_named(self, name: str) -> bool:
        return name.casefold() in self._only | self._ignore

    def note_unknown(self) -> None:
        for name in sorted((self._only | self._ignore) - self._met):
            note(f"no item has {name!r}. {suggestion(name, sorted(self._met))}")


def _of_page(old: Listing, new: Listing, compared: _Compared, all_rankings: bool) -> Iterator[Change]:
    if old.ballots and not new.ballots:
        note(f"{new.source}: the new run has no list for it, so all its items count as removed.")
    lists = paired_lists(old.ballots, new.ballots)
    for number, (one, other) in enumerate(lists if all_rankings else lists[:1], 1):
        one, other = one or _NO_LIST, other or _NO_LIST
        changes = list(_of_list(one, other, compared))
        is_shorter = len(other.entries) < len(one.entries)
        shorter, doubtful = (new, "removed") if is_shorter else (old, "added")
        if len(one.entries) != len(other.entries) and any(map(_CUT_SHORT.search, shorter.notes)):
            note(f"{shorter.source}: a run was cut short, so no item counts as {doubtful}.")
            changes = [each for each in changes if each.change != doubtful]
        yield from (replace(each, ranking=number if all_rankings else None) for each in changes)


def _of_list(old: Ballot, new: Ballot, compared: _Compared) -> Iterator[Change]:
    """In the order of the new list, and then those that left it."""
    pairs = paired_entries(old.entries, new.entries)
    renamed = _renamed([(_values(one), _values(other)) for one, other in pairs if one and other])
    names = dict(pair[::-1] if compared.is_named(pair[0]) else pair for pair in renamed)
    old, new = (_with_names(ballot, names) for ballot in (old, new))
    for one, other in sorted(pairs, key=lambda pair: (not pair[1], _position(pair[1] or pair[0]))):
        position = OldAndNew(_position(one), _position(other))
        before, after = ({names.get(k, k): v for k, v in _values(each).items()} for each in (one, other))
        fields = {name: OldAndNew(before.get(name), after.get(name)) for name in before | after}
        # A rank that only repeats the position is no field of its own.
        if fields.get("rank") == position:
            del fields["rank"]
        fields = {name: values for name, values in fields.items() if name in compared}
        if one and other:
            fields = {
                name: values
                for name, values in fields.items()
                if (name in before or _has_none(old, one, name))
                and (name in after or _has_none(new, other, name))
                and _differ(name, *values)
            }
            if fields or (position.old != position.new and "position" in compared):
                yield Change(other.title, "changed", position, fields, other.item.get("url"))
        elif entry := other or one:
            fields = {name: values for name, values in fields.items() if not _is_implied(name)}
            yield Change(
                entry.title, "added" if other else "removed", position, fields, entry.item.get("url")
            )


def _with_names(ballot: Ballot, names: Mapping[str, str]) -> Ballot:
    return replace(ballot, columns=ballot.columns and ballot.columns.union(names.values()))


def _is_implied(name: str) -> bool:
    """It is only worth a word where it was one thing and is now another."""
    return name == "title" or name.endswith("_currency")


def _position(entry: Entry | None) -> int | None:
    return entry.item["position"] if entry else None


def _values(entry: Entry | None) -> Values:
    """Addresses are not compared, since many change with every visit."""
    if entry is None:
        return {}
    values = {
        "title": entry.known_as or entry.item.get("title"),
        "description": entry.item.get("description"),
    }
    for name, field in entry.item["fields"].items():
        name = f"field_{name}" if name in ("position", "title", "description") else name
        values |= {name: field["value"], f"{name}_currency": field.get("currency")}
    return {name: value for name, value in values.items() if value not in (None, "")}


def _has_none(ballot: Ballot, entry: Entry, name: str) -> bool:
    """Of a value that is missing: the item really lacks it, and it did not merely go unread."""
    is_in_table = ballot.columns is None or name in ballot.columns
    return is_in_table and "error" not in entry.item and not _is_implied(name)


def _renamed(values: Sequence[tuple[Values, Values]]) -> Iterator[tuple[str, str]]:
    """A name that only the old side has and one that only the new has, where most of their values agree."""
    old, new = (dict.fromkeys(name for row in values for name in row[side]) for side in (0, 1))
    for gone in [name for name in old if name not in new]:
        rows = [(one[gone], other) for one, other in values if gone in one]
        agreeing = Counter(
            come
            for value, other in rows
            for come in other
            if come not in old and not _differ("", value, other[come])
        )
        for come, count in agreeing.most_common(1):
            if 2 * count >= len(rows):
                old[come] = None
                yield gone, come


def _differ(name: str, old: Any, new: Any) -> bool:
    """Not by what the file's format did to a value, nor by a title's case, accents or leading number."""
    if old == new or old is None or new is None:
        return old != new
    if name == "title":
        return read_title(str(old)).key != read_title(str(new)).key
    return _plain(old) != _plain(new)


def _plain(value: Any) -> Any:
    text = " ".join(cell_text(str(value)).split())
    if isinstance(number := as_value(text), float):
        # Excel keeps 15 digits.
        return float(f"{number:.15g}")
    return str(as_date(text) or "").removesuffix(" 00:00:00") or number
