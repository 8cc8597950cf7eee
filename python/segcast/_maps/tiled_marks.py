"""Decides what in a Tiled map is collision, from its names, classes and properties."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

_COLLIDES = re.compile(r"[ck]oll?i(?!seum)[dsz][a-z]*")  # in several languages, and misspelt
_COLLISION = re.compile(rf"{_COLLIDES.pattern}|solids?|obstacles?|impass[ai]ble|unwalkable")
_WALL = re.compile(r"walls?|block(ed|ing|ers?)|barriers?")
_FILLER = re.compile(r"is|has|can|ge|layers?|tiles?|objects?|shapes?|box(es)?|map|static|[a-z]")
_OPEN = re.compile(r"walkable|passable")
_NOT = re.compile(r"no|non|not|without")
_OTHER = re.compile(
    r"(trigger|sensor|exit|spawn|patrol|warp|teleport|portal|checkpoint|hitbox|hurtbox)(e?s)?"
)
_SPRITE = re.compile(r"(coin|pickup|collect[ai]ble|npc|player|ladder)s?|enem(y|ies)")
_CLASS_PROPERTIES = ("type", "class", "kind", "category")
_YES = ("", "true", "t", "yes", "y", "on", "1", "1.0", "full", "all")  # a bare property is a flag
_NO = ("false", "f", "no", "n", "off", "0", "0.0", "none", "empty", "open", "passable", "walkable")


def _words(name: str) -> list[str]:
    words = (word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name))
    return [word for word in words if not _FILLER.fullmatch(word)]


def _any(pattern: re.Pattern[str], words: list[str]) -> bool:
    return any(map(pattern.fullmatch, words))


def _only_walls(words: list[str]) -> bool:
    return bool(words) and all(
        _COLLISION.fullmatch(word) or _WALL.fullmatch(word) for word in words
    )


def _truth(value: Any) -> bool | None:
    """None for such as "top_left" and 14, which only the game can read."""
    text = str(value).strip().lower()
    return False if text in _NO else text in _YES or _only_walls(_words(text)) or None


def _by_name(name: str) -> bool | None:
    words = _words(name)
    if _any(_OTHER, words) or (
        _any(_NOT, words) and (_any(_COLLISION, words) or _any(_WALL, words))
    ):
        return False
    if _only_walls(words) or _any(_COLLIDES, words):
        return True
    return False if words and _SPRITE.fullmatch(words[-1]) else None


def _by_property(name: str, value: Any) -> bool | None:
    words, truth = _words(name), _truth(value)
    if _only_walls(words):
        return truth
    if len(words) == 1 and _OPEN.fullmatch(words[0]):
        return None if truth is None else not truth
    return False if words in (["sensor"], ["trigger"]) and truth else None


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
        said = (self.by_properties(), *map(_by_name, self._names()))
        return next((each for each in said if each is not None), None)

    def _names(self) -> list[str]:
        kinds = [str(v) for key, v in self.properties.items() if key.lower() in _CLASS_PROPERTIES]
        return [self.kind, *kinds, self.name]

    def doubts(self) -> list[str]:
        """What may mean that it is collision, though it has no verdict."""
        if self.verdict() is not None:
            return []
        return [repr(name) for name in self._names() if _only_walls(_words(name)[-1:])] + [
            f"{name}={value!r}"
            for name, value in self.properties.items()
            if _by_property(name, True) is not None and _truth(value) is None
        ]

    def hints_at_walls(self) -> bool:
        """As "Wall shadows" and "Inner walls" both do."""
        words = _words(self.name)
        return self.verdict() is None and (_any(_WALL, words) or _any(_COLLISION, words))

    def is_named_collision(self) -> bool:
        return bool(self.verdict()) and _any(_COLLIDES, _words(self.name))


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
        return (_truth(value) is not False) == wanted
    return bool(value == wanted) or str(value).lower() == str(wanted).lower().removesuffix(".0")
