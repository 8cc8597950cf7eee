"""The shapes of Tiled's objects and tiles."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .._angles import unit_vectors
from .._columns import Array
from .common import number
from .tiled_files import Node, load, properties_of

TILE_BITS = 0x0FFFFFFF  # of a global tile id; the others are flags
_FLIPPED_X, _FLIPPED_Y, _AXES_SWAPPED = 0x80000000, 0x40000000, 0x20000000
_CHORDS = 32  # of an ellipse
_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
SHAPE_KEYS = ("polygon", "polyline", "ellipse", "capsule", "point", "text", "gid")


def numbers(node: Node, *names: str) -> Array:
    return np.array([number(node.get(name, 0), name) for name in names])


class Shape(NamedTuple):
    """A polygon, a polyline, or with a radius a capsule."""

    points: Array
    closed: bool = True
    radius: float = 0

    def shifted(self, by: Array) -> Shape:
        return self._replace(points=self.points + by)

    def turned(self, degrees: float) -> Shape:
        cos, sin = unit_vectors(math.radians(degrees), "rotation")
        return self._replace(points=self.points @ [[cos, sin], [-sin, cos]])

    def scaled(self, by: Array) -> Shape:
        if self.radius == 0 or abs(by[0]) == abs(by[1]):
            return Shape(self.points * by, self.closed, self.radius * abs(by[0]))
        a, b = self.points
        heading = math.atan2(b[1] - a[1], b[0] - a[0])
        cap = self.radius * unit_vectors(
            heading + np.linspace(-0.5, 0.5, _CHORDS // 2 + 1) * np.pi, ""
        )
        cap = cap[:-1] if (a == b).all() else cap
        return Shape(np.concatenate([b + cap, a - cap]) * by)


def rectangle(size: Array) -> Shape:
    return Shape(_UNIT_SQUARE * size) if size.all() else Shape(np.array([(0, 0), size]), False)


def why_no_shape(item: Node) -> str | None:
    if item.get("text"):
        return "text is no wall"
    has_size = (
        any(map(item.get, ("polygon", "polyline", "gid"))) or numbers(item, "width", "height").any()
    )
    return "a point is no wall" if item.get("point") or not has_size else None


def outline(item: Node) -> Shape:
    """Of an object that is no tile, about its position."""
    size = numbers(item, "width", "height")
    for kind in ("polygon", "polyline"):
        if item.get(kind):
            points = np.array([numbers(point, "x", "y") for point in item[kind]])
            return Shape(points, kind == "polygon" and len(points) > 2)
    if size.all() and item.get("ellipse"):
        circle = Shape(np.ones((2, 2)), False, 1)
        return circle.scaled(size / 2)
    if size.all() and item.get("capsule"):
        radius = min(size) / 2
        return Shape(np.array([(radius, radius), size - radius]), False, radius)
    return rectangle(size)


def placed(shape: Shape, item: Node) -> Shape:
    return shape.turned(number(item.get("rotation", 0), "rotation")).shifted(
        numbers(item, "x", "y")
    )


class Tile(NamedTuple):
    """One tile of a tileset, as a global id with its flags shows it."""

    tileset: Node
    node: Node
    flags: int

    @property
    def kind(self) -> str:
        return str(self.node.get("class") or self.node.get("type") or "")

    @property
    def properties(self) -> dict[str, Any]:
        return properties_of(self.tileset) | properties_of(self.node)

    @property
    def objects(self) -> list[Node]:
        """What the collision editor drew on it."""
        drawn = (self.node.get("objectgroup") or {}).get("objects", [])
        return [item for item in drawn if not why_no_shape(item)]

    def size(self, cell: Array) -> Array:
        """Of its picture, before flips."""
        sizes = []
        for axis, of_cell in zip(("width", "height"), cell, strict=True):
            own = self.node.get(axis) or self.node.get(f"image{axis}")
            sizes.append(number(own or self.tileset.get(f"tile{axis}") or of_cell, axis))
        return np.array(sizes)

    def drawn(
        self, shapes: list[Shape], cell: Array, size: Array | None
    ) -> tuple[list[Shape], Array]:
        """Shapes on its picture when that is flipped and fills a box, and the size of that box."""
        own = self.size(cell)
        if self.flags & _AXES_SWAPPED:
            own = own[::-1]
            shapes = [shape._replace(points=shape.points[:, ::-1]) for shape in shapes]
        size = own if size is None else size
        scale = size / own
        if self.tileset.get("fillmode") == "preserve-aspect-fit":
            scale = np.full(2, scale.min())
        flip = np.where([self.flags & _FLIPPED_X, self.flags & _FLIPPED_Y], -1, 1)
        shift = size / 2 + numbers(self.tileset.get("tileoffset", {}), "x", "y") * scale
        return [
            shape.shifted(-own / 2).scaled(scale * flip).shifted(shift) for shape in shapes
        ], size

    def in_cell(self, shapes: list[Shape], cell: Array) -> list[Shape]:
        """About the top left of a cell, on whose bottom left corner the picture stands."""
        fitted = self.tileset.get("tilerendersize") == "grid"
        shapes, size = self.drawn(shapes, cell, cell if fitted else None)
        return [shape.shifted(np.array([0, cell[1] - size[1]])) for shape in shapes]

    def as_object(self, shapes: list[Shape], cell: Array, item: Node) -> list[Shape]:
        """About the object's position. With no shapes, it is the whole picture."""
        given = numbers(item, "width", "height")
        whole = [rectangle(self.size(cell))]
        shapes, size = self.drawn(shapes or whole, cell, given if given.all() else None)
        where = self.tileset.get("objectalignment", "unspecified").replace(
            "unspecified", "bottomleft"
        )
        across = 0 if "left" in where else 1 if "right" in where else 0.5
        down = 0 if "top" in where else 1 if "bottom" in where else 0.5
        return [shape.shifted(-size * (across, down)) for shape in shapes]


class Tilesets:
    """Those of a map or a template. `lost` names the ones in use that cannot be opened."""

    def __init__(self, entries: list[Node], folder: Path, lost: dict[str, None]) -> None:
        self._entries = sorted(entries, key=lambda entry: -int(entry.get("firstgid", 1)))
        self._folder, self._lost = folder, lost
        self._opened: dict[int, tuple[Node, dict[int, Node]]] = {}

    def tile(self, gid: int) -> Tile:
        for entry in self._entries:
            first = int(entry.get("firstgid", 1))
            if first <= gid & TILE_BITS:
                if first not in self._opened:
                    self._opened[first] = self._open(entry)
                tileset, tiles = self._opened[first]
                return Tile(tileset, tiles.get((gid & TILE_BITS) - first, {}), gid & ~TILE_BITS)
        return Tile({}, {}, gid & ~TILE_BITS)

    def renumbered(self, gid: int, of: Tilesets) -> int | None:
        """A global id of other tilesets, as one of these; None if its file is not among them."""
        theirs = of._files()
        for file, first in self._files().items():
            if file in theirs:  # A template has one tileset.
                return gid - theirs[file] + first
        return None

    def _files(self) -> dict[Path, int]:
        return {
            (self._folder / entry["source"]).resolve(): int(entry.get("firstgid", 1))
            for entry in self._entries
            if "source" in entry
        }

    def _open(self, entry: Node) -> tuple[Node, dict[int, Node]]:
        try:
            tileset = load(self._folder / entry["source"]) if "source" in entry else entry
        except OSError:
            self._lost[f"tileset {entry['source']!r}"] = None
            return {}, {}
        listed = tileset.get("tiles", [])
        if isinstance(listed, dict):  # before Tiled 1.2
            listed = [{"id": key, **tile} for key, tile in listed.items()]
        tiles = {int(tile["id"]): tile for tile in listed}
        for key, properties in tileset.get("tileproperties", {}).items():
            tiles.setdefault(int(key), {})["properties"] = properties
        return tileset, tiles
