"""Decides what in a Tiled map is collision, from its names, classes and properties."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

_COLLISION = re.compile(r"colli(sion|de|der|dable|ding)s?|solids?|obstacles?|impassable|unwalkable")
_WALL = re.compile(r"walls?|block(ed|ing|ers?)|barriers?")
_FILLER = re.compile(r"is|has|can|ge|layers?|tiles?|objects?|shapes?|box(es)?|map|static|[a-z]")
_OPEN = re.compile(r"walkable|passable")
_NOT = re.compile(r"no|non|not|without")
_OTHER = re.compile(
    r"(trigger|sensor|exit|spawn|patrol|warp|teleport|portal|checkpoint|hitbox)(e?s)?"
)


def _words(name: str) -> list[str]:
    words = (word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name))
    return [word for word in words if not _FILLER.fullmatch(word)]


def _any(pattern: re.Pattern[str], words: list[str]) -> bool:
    return any(map(pattern.fullmatch, words))


def _only_walls(words: list[str]) -> bool:
    return bool(words) and all(
        _COLLISION.fullmatch(word) or _WALL.fullmatch(word) for word in words
    )


def _is_true(value: Any) -> bool:
    return str(value).strip().lower() not in ("false", "0", "0.0", "no", "none", "off")


def _by_name(name: str) -> bool | None:
    words = _words(name)
    if _any(_OTHER, words) or (
        _any(_NOT, words) and (_any(_COLLISION, words) or _any(_WALL, words))
    ):
        return False
    return True if _only_walls(words) or any(word.startswith("colli") for word in words) else None


def _by_property(name: str, value: Any) -> bool | None:
    words = _words(name)
    if _only_walls(words):
        return _is_true(value)
    if len(words) == 1 and _OPEN.fullmatch(words[0]):
        return not _is_true(value)
    return False if words in (["sensor"], ["trigger"]) and _is_true(value) else None


class Marks(NamedTuple):
    """What a layer, an object or a tile says of itself."""

    name: str
    kind: str  # its class
    properties: Mapping[str, Any]

    def by_properties(self) -> bool | None:
        said = {_by_property(name, value) for name, value in self.properties.items()} - {None}
        return all(said) if said else None

    def verdict(self) -> bool | None:
        """Whether it is collision, or None if it does not say."""
        said = (self.by_properties(), _by_name(self.kind), _by_name(self.name))
        return next((each for each in said if each is not None), None)

    def hints_at_walls(self) -> bool:
        """As "Wall shadows" and "Inner walls" both do."""
        words = _words(self.name)
        return self.verdict() is None and (_any(_WALL, words) or _any(_COLLISION, words))


def as_list(value: Any) -> list[Any]:
    """One name or number, or several."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


class Choice:
    """The caller's own choice of tiles and objects, which replaces that by marks."""

    def __init__(self, tiles: Any, classes: Any, properties: Any) -> None:
        self.every_tile = isinstance(tiles, str) and tiles == "all"
        self.tiles = set() if tiles is None or self.every_tile else set(map(int, as_list(tiles)))
        self._classes = [] if classes is None else as_list(classes)
        names = [] if properties is None else as_list(properties)
        self._properties = (
            properties if isinstance(properties, Mapping) else dict.fromkeys(names, True)
        )
        self.of_objects = classes is not None or properties is not None
        self.of_tiles = self.of_objects or tiles is not None

    def takes(self, marks: Marks, gid: int = 0) -> bool:
        if (gid != 0 and self.every_tile) or gid in self.tiles or marks.kind in self._classes:
            return True
        return any(
            name in marks.properties and _matches(marks.properties[name], wanted)
            for name, wanted in self._properties.items()
        )


def _matches(value: Any, wanted: Any) -> bool:
    """TMX has every value as text."""
    if isinstance(wanted, bool):
        return _is_true(value) == wanted
    return bool(value == wanted) or str(value).lower() == str(wanted).lower().removesuffix(".0")
