"""The knowledge base: what entities there are and how each is known. Bundled files first, then the user's."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from wres.core.documents import read_json
from wres.core.errors import UsageError
from wres.core.patterns import Pattern
from wres.core.validation import validated
from wres.page.values.words import Vocabulary, fold

VERSION = 1
BUNDLED = Path(__file__).parent / "kb"
# An item's own keys, in JSON and in CSV.
RESERVED = ("source", "ranking", "position", "title", "description", "thumbnail", "url")

ValueType = Literal[
    "text", "integer", "number", "price", "rating", "date", "year", "duration", "quantity", "email", "phone"
]


def _split(value: Any) -> Any:
    return (
        [word.strip() for word in re.split("[,\n]", value) if word.strip()]
        if isinstance(value, str)
        else value
    )


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Words = Annotated[tuple[str, ...], BeforeValidator(_split)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class Entity(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    type: ValueType = "text"
    property: str | None = Field(default=None, alias="schema", pattern=r"^(https?://\S+|\w+)$")
    headers: Words = ()
    classes: Words = ()
    links: Words = ()
    words: Words = ()
    patterns: Texts = ()
    examples: Texts = ()
    values: dict[str, Words] = {}

    @field_validator("patterns")
    @classmethod
    def _compilable(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        for pattern in patterns:
            Pattern(pattern)
        return patterns

    @cached_property
    def shapes(self) -> list[Pattern | re.Pattern[str]]:
        """A deadline costs more than most matches, and the bundled patterns need none."""
        bundled = {pattern for entity in _bundled().entities.values() for pattern in entity.patterns}
        patterns = (*self.patterns, *map(_like, self.examples))
        return [re.compile(each) if each in bundled else Pattern(each) for each in patterns]

    def extended(self, more: "Entity") -> "Entity":
        merged = self.model_dump(by_alias=True)
        for key, value in more.model_dump(by_alias=True, exclude_unset=True).items():
            if key == "values":
                value = merged[key] | {name: merged[key].get(name, ()) + value[name] for name in value}
            merged[key] = value + merged[key] if isinstance(value, tuple) else value
        return Entity.model_validate(merged)


def _like(example: str) -> str:
    """A pattern for values like the example: `AB-12` stands for `XYZ-345`; a plain word, for itself."""
    if not re.search(r"\d", example):
        return f"(?i){re.escape(example.strip())}"
    pieces = []
    for piece in re.findall(r"\d+(?:[.,]\d+)*|[^\W\d_]+|\s+|.", example.strip()):
        if piece[0].isdigit():
            # A long run of digits is a code, whose length is all that tells it from another number.
            pieces.append(
                rf"\d{{{len(piece)}}}" if piece.isdigit() and len(piece) > 5 else r"\d+(?:[.,]\d+)*"
            )
        elif piece.isspace():
            pieces.append(r"\s?")
        elif piece.isascii() and piece.isupper() and " " not in example.strip():
            pieces.append("[A-Z]+")
        else:
            pieces.append(f"(?i:{re.escape(piece)})")
    return "".join(pieces)


class Knowledge:
    def __init__(self, entities: dict[str, Entity], custom: frozenset[str] = frozenset()) -> None:
        self.entities = entities
        # The entities that a user added. Where one fits, it goes before a bundled one.
        self.custom = custom

    def __reduce__(self) -> tuple[Any, ...]:
        return Knowledge, (self.entities, self.custom)

    @cached_property
    def patterns(self) -> list[tuple[str, Pattern | re.Pattern[str]]]:
        return [(name, pattern) for name, entity in self.entities.items() for pattern in entity.shapes]

    @cached_property
    def headers(self) -> Vocabulary:
        return Vocabulary((word, name) for name, e in self.entities.items() for word in (name, *e.headers))

    @cached_property
    def classes(self) -> Vocabulary:
        return Vocabulary((word, name) for name, e in self.entities.items() for word in (name, *e.classes))

    @cached_property
    def links(self) -> Vocabulary:
        return Vocabulary((word, name) for name, e in self.entities.items() for word in e.links)

    @cached_property
    def words(self) -> Vocabulary:
        return Vocabulary(
            (word, name)
            for name, entity in self.entities.items()
            for words in (entity.words, *entity.values.values())
            for word in words
        )

    @cached_property
    def values(self) -> dict[str, Vocabulary]:
        return {
            name: Vocabulary((word, value) for value, words in entity.values.items() for word in words)
            for name, entity in self.entities.items()
            if entity.values
        }

    @cached_property
    def by_property(self) -> dict[str, str]:
        """From a schema.org property, in lower case, to the first entity that maps to it."""
        return {fold(e.property): name for name, e in reversed(self.entities.items()) if e.property}


@cache
def _bundled() -> Knowledge:
    entities: dict[str, Entity] = {}
    for path in sorted(BUNDLED.glob("*.toml")):
        entities |= _entities_in(tomllib.loads(path.read_text("utf-8")), path)
    return Knowledge(entities)


def load_knowledge(paths: Iterable[Path | str] = ()) -> Knowledge:
    """The bundled entities and those of `paths`. An entity that is named again is extended."""
    bundled = _bundled()
    entities = dict(bundled.entities)
    for path in map(Path, paths):
        for name, entity in _entities_in(read_json(path, or_toml=True), path).items():
            entities[name] = entities[name].extended(entity) if name in entities else entity
    if entities == bundled.entities:
        return bundled
    return Knowledge(entities, frozenset(entities) - frozenset(bundled.entities))


def _entities_in(document: Any, path: Path) -> dict[str, Entity]:
    if not isinstance(document, dict) or not isinstance(document.get("entities"), dict):
        raise UsageError(f"{path}: no entities. Start each with [entities.NAME]; see docs/entities.md.")
    if unknown := sorted(set(document) - {"version", "entities"}):
        raise UsageError(f"{path}: unknown key {unknown[0]!r}. A knowledge file has version and entities.")
    if str(document.get("version", VERSION)) != str(VERSION):
        raise UsageError(
            f"{path}: version {document['version']} is unknown; this Wres reads version {VERSION}."
        )
    return {name: _entity(path, name, entry) for name, entry in document["entities"].items()}


def _entity(path: Path, name: str, entry: Any) -> Entity:
    if not re.fullmatch(r"[^\W\d]\w*", name) or name in RESERVED:
        raise UsageError(
            f"{path}: {name!r} cannot name an entity. Use letters, digits and _, "
            f"and none of {', '.join(RESERVED)}."
        )
    return validated(Entity, entry, f"{path}: {name}")
