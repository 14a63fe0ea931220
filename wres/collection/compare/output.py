"""Merged rankings and changes, for the terminal and for files."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from wres.collection.compare.comparison import Change, OldAndNew
from wres.collection.compare.merging import MAX_SOURCE_COLUMNS, MergedItem
from wres.collection.output.terminal import console_on, print_table
from wres.collection.output.writers import write_records
from wres.core.destination import text_output
from wres.core.errors import note
from wres.core.escaping import printable
from wres.extraction.results.rows import (
    ITEM_COLUMNS,
    Getter,
    ItemColumns,
    Layout,
    Line,
    Rows,
    Scalar,
    as_cell,
)

COLUMNS = ("position", "title", "score")
NEAR_MISSES_SHOWN = 10


def write_merged(items: Sequence[MergedItem], format: str, out: Path | None) -> None:
    """One row an item: each source's position, then the parts and fields that any item has."""
    sources = list({source: None for item in items for source in item.positions})
    if format == "table":
        return _print_merged(items, sources, out)
    records = [item.as_json() for item in items]
    if format in ("json", "jsonl"):
        return write_records(records, format, out)
    parts = [part for part in ("description", "thumbnail", "url") if any(each[part] for each in records)]
    fixed: dict[str, Getter] = {name: ITEM_COLUMNS[name] for name in ("position", "title")}
    fixed["score"] = lambda placed: placed.item["score"]
    if len(sources) > MAX_SOURCE_COLUMNS:
        fixed["positions"] = lambda placed: placed.item["positions"]
    else:
        fixed |= {
            f"source {each}" if each in (*COLUMNS, *parts) else each: _position_in(each) for each in sources
        }
    columns = ItemColumns(Layout(texts=False), fixed | {part: ITEM_COLUMNS[part] for part in parts})
    columns.learn({"rankings": [{"items": records}]})
    write_records(
        records, format, out, columns.names, lambda each: columns.rows({"rankings": [{"items": [each]}]})
    )


def _position_in(source: str) -> Getter:
    return lambda placed: placed.item["positions"][source]


def _print_merged(items: Sequence[MergedItem], sources: Sequence[str], out: Path | None) -> None:
    # Addresses are too long to head a column of small numbers.
    keys = {source: f"[{number}]" for number, source in enumerate(sources, 1)}
    has_many = len(sources) > MAX_SOURCE_COLUMNS
    fields = [name for name, _ in Counter(name for item in items for name in item.fields).most_common()]
    whole, linked = all(item.score.is_integer() for item in items), any(item.url for item in items)

    def row(item: MergedItem) -> list[Scalar]:
        places = item.positions.items()
        return [
            *(item.position, item.title, int(item.score) if whole else f"{item.score:.4f}"),
            *(
                [", ".join(f"{keys[s]} {place}" for s, place in places)]
                if has_many
                else item.positions.values()
            ),
            *(item.fields[name].text if name in item.fields else None for name in fields),
            *[item.url] * linked,
        ]

    names = [
        "#",
        "title",
        "score",
        *(["positions"] if has_many else keys.values()),
        *fields,
        *["url"] * linked,
    ]
    with text_output(out) as stream:
        print_table(names, map(row, items), console_on(stream))
        stream.write("\n" + "".join(f"{key} {printable(source)}\n" for source, key in keys.items()))


def note_near_misses(items: Sequence[MergedItem], every: bool = False) -> None:
    pairs: dict[frozenset[str], str] = {}
    for item in items:
        for other in item.near_misses:
            pairs.setdefault(frozenset([item.title, other]), f'near miss: "{item.title}" and "{other}"')
    for pair in list(pairs.values())[: None if every else NEAR_MISSES_SHOWN]:
        note(pair)
    if not every and len(pairs) > NEAR_MISSES_SHOWN:
        note(f"--near-misses lists all {len(pairs)}.")
    if pairs:
        note("a near miss stays two rows, unless a file of --aliases joins them.")


def write_changes(
    changes: Sequence[Change], format: str, out: Path | None, if_none: str = "Nothing has changed."
) -> None:
    """One row an item, with an old and a new column for each field in which any item differs."""
    if format == "table":
        return _print_changes(changes, out, if_none)
    records = [change.as_json() for change in changes]
    places = [key for key in ("source", "ranking") if any(key in each for each in records)]
    keys = [*places, "title", "change"]
    stems = ["position", *sorted({name for change in changes for name in change.fields})]

    def rows_of(record: Line) -> Rows:
        pairs = {"position": record["position"], **record["fields"]}
        values = (as_cell(pairs.get(stem, {}).get(side)) for stem in stems for side in OldAndNew._fields)
        return [[*map(record.get, keys), *values, record.get("url")]]

    names = [*keys, *(f"{stem}_{side}" for stem in stems for side in OldAndNew._fields), "url"]
    write_records(records, format, out, names, rows_of, sheet="Changes")


def _print_changes(changes: Sequence[Change], out: Path | None, if_none: str) -> None:
    lists: dict[tuple[str | None, int | None], list[list[Scalar]]] = {}
    counts = dict.fromkeys(("added", "removed", "changed", "moved"), 0)
    for change in changes:
        kind = "moved" if change.change == "changed" and not change.fields else change.change
        counts[kind] = counts.get(kind, 0) + 1
        row: list[Scalar] = [kind, *change.position, change.title, _summary(change)]
        lists.setdefault((change.source, change.ranking), []).append(row)
    with text_output(out) as stream:
        for (source, ranking), rows in lists.items():
            if heading := ", ".join(filter(None, [source, f"ranking {ranking}" if ranking else None])):
                stream.write(f"{printable(heading)}\n")
            print_table(["change", "was", "is", "title", "fields"], rows, console_on(stream))
            stream.write("\n")
        total = ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
        stream.write(f"{total}.\n" if changes else f"{if_none}\n")


def _summary(change: Change) -> str:
    """The short ones first, since the terminal cuts the line."""
    pieces = []
    for name, pair in change.fields.items():
        was, now = (
            "–" if each is None else f"{each:.15g}" if isinstance(each, float) else each for each in pair
        )
        values = {"added": now, "removed": was, "changed": f"{was} → {now}"}
        pieces.append(f"{name} {values[change.change]}")
    return "; ".join(sorted(pieces, key=len))
