"""Walls from Tiled maps: object layers, and one tile layer."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .._columns import Array
from .._grid import Grid
from .._segments import Segments, from_paths
from .common import FilePath, Unread, located, number
from .tiled_files import Node, load, tile_ids

_ELLIPSE_CHORDS = 32
_TILE_ID_BITS = 0x0FFFFFFF  # The others flip and turn the tile.
_MOST_CELLS = 1 << 30


class _Layer(NamedTuple):
    node: Node
    name: str
    path: str  # with the names of its groups
    offset: Array


def _numbers(node: Node, *names: str) -> Array:
    return np.array([number(node.get(name, 0), name) for name in names])


def _layers(parent: Node, prefix: str, offset: Array) -> Iterator[_Layer]:
    for node in parent.get("layers", []):
        name, moved = str(node.get("name", "")), offset + _numbers(node, "offsetx", "offsety")
        if node["type"] == "group":
            yield from _layers(node, f"{prefix}{name}/", moved)
        else:
            yield _Layer(node, name, prefix + name, moved)


def _named(layers: list[_Layer], kind: str, what: str, name: str) -> list[_Layer]:
    of_kind = [layer for layer in layers if layer.node["type"] == kind]
    found = [layer for layer in of_kind if name in (layer.name, layer.path)]
    if not found:
        raise ValueError(f"there is no {what} {name!r}, only {[layer.path for layer in of_kind]}")
    return found


def _outline(item: Node) -> tuple[Array, bool, float]:
    """An object's points about its position, whether they are closed, and their radius."""
    width, height = size = _numbers(item, "width", "height")
    for kind in ("polygon", "polyline"):
        if kind in item:
            points = np.array([_numbers(point, "x", "y") for point in item[kind]]).reshape(-1, 2)
            x, y = points.T
            backward = kind == "polygon" and np.dot(x, np.roll(y, -1)) < np.dot(y, np.roll(x, -1))
            return points[::-1] if backward else points, kind == "polygon", 0
    if item.get("capsule") or (item.get("ellipse") and width == height):
        radius = min(size) / 2
        return np.array([(radius, radius), size - radius]), False, radius
    if item.get("ellipse"):
        turns = np.linspace(0, 2 * np.pi, _ELLIPSE_CHORDS, endpoint=False)
        return (1 + np.stack([np.cos(turns), np.sin(turns)], 1)) * size / 2, True, 0
    return np.array([(0, 0), (width, 0), (width, height), (0, height)]), True, 0


def _why_unread(item: Node) -> str | None:
    if "gid" in item:
        return "a tile object is a picture; draw a shape over it"
    if "text" in item:
        return "text is no wall"
    has_size = "polygon" in item or "polyline" in item or _numbers(item, "width", "height").any()
    return "a point is no wall" if item.get("point") or not has_size else None


def _objects(layer: _Layer, folder: Path, unread: Unread) -> Iterator[Segments]:
    for item in layer.node.get("objects", []):
        title = f" {item['name']!r}" if item.get("name") else ""
        name = f"object {item.get('id', '?')}{title} of {layer.path!r}"
        with located(name):
            if "template" in item:
                try:
                    item = {**load(folder / item["template"])["object"], **item}
                except OSError as error:
                    raise ValueError(f"its template cannot be read: {error}") from None
            if reason := _why_unread(item):
                unread.add(reason, name)
                continue
            points, closed, radius = _outline(item)
            degrees = number(item.get("rotation", 0), "rotation")
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            if degrees % 90 == 0:  # exactly, so that corners still meet
                cos, sin = round(cos), round(sin)
            points = points @ [[cos, sin], [-sin, cos]] + _numbers(item, "x", "y") + layer.offset
            yield from_paths([points], closed=closed).replace(radius=radius or None)


def _tiles(layer: _Layer, cell_size: Array) -> Segments:
    blocks = [layer.node] if "data" in layer.node else layer.node["chunks"]
    placed = [
        (_numbers(block, "y", "x").astype(int), tile_ids(layer.node, block) & _TILE_ID_BITS != 0)
        for block in blocks
    ]
    if not placed:
        return Segments(())
    low = np.min([start for start, _ in placed], axis=0)
    shape = np.max([start + cells.shape for start, cells in placed], axis=0) - low
    if math.prod(shape.tolist()) > _MOST_CELLS:
        raise ValueError(f"it spans {shape[1]} by {shape[0]} tiles, which is over 2**30")
    solid = np.zeros(shape, bool)
    for start, cells in placed:
        row, column = start - low
        solid[row : row + cells.shape[0], column : column + cells.shape[1]] = cells
    steps = Grid(solid).segments().ends.reshape(-1, 2, 2)
    return Segments((steps + low[::-1]) * cell_size + layer.offset)


def _note_tile_shapes(level: Node, folder: Path, unread: Unread) -> None:
    for tileset in level.get("tilesets", []):
        name = f"tileset {tileset.get('source') or tileset.get('name')!r}"
        try:
            tiles = (load(folder / tileset["source"]) if "source" in tileset else tileset).get(
                "tiles"
            )
        except (OSError, ValueError):
            unread.add("it cannot be opened, and may have collision shapes", name)
            continue
        if isinstance(tiles, list) and any("objectgroup" in tile for tile in tiles):
            unread.add("a tile is a whole square, or nothing", f"the collision shapes of {name}")


def read_tiled(
    path: FilePath, *, tile_layer: str | None = None, object_layers: Iterable[str] | None = None
) -> Segments:
    """The walls of an orthogonal Tiled map, TMX or JSON, in its pixels, with y down.

    Rectangles, polygons, polylines, circles and capsules are exact; other ellipses are 32 chords.
    Hidden layers are read too. What gives no walls is named in an `UnreadFeatureWarning`.

    Args:
        tile_layer: The name, or "group/name", of the tile layer whose tiles are all solid.
        object_layers: The names of the object layers to read. Default: all.
    """
    unread, folder = Unread(path), Path(path).parent
    with located(path):
        level = load(path)
        if "orientation" not in level:
            raise ValueError("this is not a Tiled map, which has an orientation")
        if level["orientation"] != "orthogonal":
            raise ValueError(
                f"the map is {level['orientation']}, but only orthogonal ones are read"
            )
        layers = list(_layers(level, "", np.zeros(2)))
        chosen = [] if tile_layer is None else _named(layers, "tilelayer", "tile layer", tile_layer)
        if object_layers is None:
            chosen += [layer for layer in layers if layer.node["type"] == "objectgroup"]
        else:
            for name in [object_layers] if isinstance(object_layers, str) else object_layers:
                chosen += _named(layers, "objectgroup", "object layer", name)
        parts: list[Segments] = []
        for layer in layers:
            kind = layer.node["type"]
            if not any(layer is other for other in chosen):
                unread.add(_REASONS.get(kind, "a picture is no wall"), f"layer {layer.path!r}")
            elif kind == "objectgroup":
                parts += _objects(layer, folder, unread)
            else:
                with located(f"layer {layer.path!r}"):
                    parts.append(_tiles(layer, _numbers(level, "tilewidth", "tileheight")))
        _note_tile_shapes(level, folder, unread)
    unread.report()
    return Segments.join(parts)


_REASONS = {
    "tilelayer": "only the tile layer that you name is solid",
    "objectgroup": "not among the object layers that you name",
}
