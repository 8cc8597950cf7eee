"""Walls from Tiled maps: the tiles and objects that are collision."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from .._columns import Array
from .._grid import Grid
from .._header import SOLID_INSIDE
from .._paths import chain
from .._segments import Segments
from .common import Account, FilePath, counted, listing, located, reading
from .level import Level
from .properties import Attributes
from .tiled_files import Node, load, parse, properties_of, tile_ids
from .tiled_marks import Choice, Marks, as_list
from .tiled_shapes import (
    SHAPE_KEYS,
    TILE_BITS,
    Shape,
    Tile,
    Tilesets,
    numbers,
    outline,
    placed,
    rectangle,
    why_no_shape,
)

_MOST_CELLS = 1 << 30
_HOW_TO_CHOOSE = (
    "choose with tile_layer, object_layers, tiles, classes or properties (--tile-layer, "
    "--object-layer, --tiles, --class, --property)"
)


class _Layer(NamedTuple):
    node: Node
    path: str  # with the names of its groups
    offset: Array
    marks: Marks  # with its groups' properties
    verdict: bool | None  # its own, or else its groups'
    is_named_collision: bool = False  # it or a group, which settles doubts about other layers

    @property
    def title(self) -> str:
        return f"layer {self.path!r}"


class _Piece(NamedTuple):
    """An object, or all the copies of one tile in a layer."""

    title: str
    properties: Mapping[str, Any]
    shapes: list[Shape]  # none for whole cells
    offset: Array
    cells: Array  # the column and row of each copy


def _layers(parent: _Layer) -> Iterator[_Layer]:
    for node in parent.node.get("layers", []):
        own = Marks(str(node.get("name", "")), str(node.get("class", "")), properties_of(node))
        layer = _Layer(
            node,
            f"{parent.path}/{own.name}" if parent.path else own.name,
            parent.offset + numbers(node, "offsetx", "offsety"),
            own._replace(properties={**parent.marks.properties, **own.properties}),
            parent.verdict if own.verdict() is None else own.verdict(),
            parent.is_named_collision or own.is_named_collision(),
        )
        yield from _layers(layer) if node["type"] == "group" else [layer]


def _named(layers: list[_Layer], kind: str, what: str, names: Any) -> set[int]:
    """The identities of the layers with these names, or in groups with them."""
    of_kind = [layer for layer in layers if layer.node["type"] == kind]
    chosen = set()
    for name in [] if names is None else as_list(names):
        found = [
            id(layer)
            for layer in of_kind
            if name in (layer.marks.name, layer.path) or layer.path.startswith(f"{name}/")
        ]
        if not found:
            raise ValueError(f"there is no {what} {name!r}, only {[each.path for each in of_kind]}")
        chosen.update(found)
    return chosen


def _cells(layer: Node) -> tuple[Array, Array, bool]:
    """The column and row of each tile, its global id, and whether no cell is empty.

    The cells of an infinite layer are those of the box round its tiles.
    """
    places, gids = [np.empty((0, 2), int)], [np.empty(0, np.int64)]
    for block in [layer] if "data" in layer else layer["chunks"]:
        ids = tile_ids(layer, block)
        filled = ids & TILE_BITS != 0
        places.append(np.argwhere(filled)[:, ::-1] + numbers(block, "x", "y").astype(int))
        gids.append(ids[filled])
    cells = np.concatenate(places)
    size = ids.shape if "data" in layer else np.ptp(cells, axis=0) + 1 if len(cells) else [1]
    return cells, np.concatenate(gids), len(cells) == math.prod(map(int, size))


def _marks_of(item: Node, tile: Tile | None = None) -> Marks:
    """An object's, with what it inherits from its tile."""
    kind = item.get("class") or item.get("type") or (tile.kind if tile else "")
    inherited = tile.properties if tile else {}
    return Marks(str(item.get("name", "")), str(kind), inherited | properties_of(item))


def _shapes_of(tile: Tile) -> list[Shape]:
    solid = [item for item in tile.objects if _marks_of(item).verdict() is not False]
    return [placed(outline(item), item) for item in solid]


def _fills(shapes: list[Shape], cell: Array) -> bool:
    if len(shapes) != 1 or not shapes[0].closed:
        return False
    return sorted(shapes[0].points.tolist()) == sorted(rectangle(cell).points.tolist())


class _Reader:
    """Collects the pieces of one map."""

    def __init__(self, level: Node, folder: Path, choice: Choice, account: Account) -> None:
        self.folder, self.choice, self.account = folder, choice, account
        self.cell = numbers(level, "tilewidth", "tileheight")
        self.lost: dict[str, None] = {}
        self.tilesets = Tilesets(level.get("tilesets", []), folder, self.lost)
        self.pieces: list[_Piece] = []
        self.marks_seen: dict[str, None] = {}
        self.doubts: dict[str, None] = {}  # about tiles and objects that were not taken
        self._templates: dict[str, tuple[Node, Tilesets]] = {}

    def _note(self, marks: Marks) -> Marks:
        names = [f"class {marks.kind!r}"] if marks.kind else []
        self.marks_seen |= dict.fromkeys(names + [f"property {key!r}" for key in marks.properties])
        return marks

    def _solid_tiles(
        self, layer: _Layer, tiles: dict[int, Tile], named: bool, is_full: bool
    ) -> list[int]:
        marks = {gid: self._note(_marks_of({}, tile)) for gid, tile in tiles.items()}
        if self.choice.of_tiles:
            whole = self.choice.takes(layer.marks)
            return [gid for gid in tiles if whole or self.choice.takes(marks[gid], gid & TILE_BITS)]
        said = {gid: each.verdict() for gid, each in marks.items()}
        shaped = {gid for gid, tile in tiles.items() if _shapes_of(tile)}
        if (
            not (named or layer.verdict)
            or True in said.values()
            or (shaped and (is_full or not layer.verdict))
        ):
            return [gid for gid in tiles if said[gid] or (said[gid] is None and gid in shaped)]
        chosen = [gid for gid in tiles if said[gid] is None]
        kinds = sorted({gid & TILE_BITS for gid in chosen})
        if is_full and len(chosen) == len(tiles) and len(kinds) > 1:
            raise ValueError(
                f"it has a tile in every cell, so some must be floor; choose among "
                f"{listing([*(f'tile {kind}' for kind in kinds), *self.marks_seen])} with tiles, "
                "classes or properties (--tiles, --class, --property)"
            )
        return chosen

    def add_tiles(self, layer: _Layer, named: bool) -> int:
        """Returns how many it took."""
        cells, gids, is_full = _cells(layer.node)
        order = np.argsort(gids, kind="stable")
        kinds, starts = np.unique(gids[order], return_index=True)
        copies = dict(zip(kinds.tolist(), np.split(cells[order], starts)[1:], strict=True))
        tiles = {gid: self.tilesets.tile(gid) for gid in copies}
        chosen = self._solid_tiles(layer, tiles, named, is_full)
        for gid in tiles.keys() - chosen:
            self.doubts |= dict.fromkeys(_marks_of({}, tiles[gid]).doubts())
        for gid in chosen:
            shapes = tiles[gid].in_cell(_shapes_of(tiles[gid]), self.cell)
            properties = {**layer.marks.properties, **tiles[gid].properties}
            title = f"tile {gid & TILE_BITS} of {layer.path!r}"
            shapes = [] if _fills(shapes, self.cell) else shapes
            self.pieces.append(_Piece(title, properties, shapes, layer.offset, copies[gid]))
        count = sum(len(copies[gid]) for gid in chosen)
        if count > 0:
            self.account.taken.append(
                f"{count} of the {counted(len(gids), 'tile')} of {layer.title}"
            )
        return count

    def _instance(self, item: Node) -> tuple[Node, Tile | None]:
        """An object with what it borrows from its template, and its tile if it has one."""
        tilesets = self.tilesets
        if "template" in item:
            base, of_template = self._template(item["template"])
            if any(map(item.get, SHAPE_KEYS)):
                base = {key: value for key, value in base.items() if key not in SHAPE_KEYS}
            elif "gid" in base and (gid := tilesets.renumbered(int(base["gid"]), of_template)):
                base = {**base, "gid": gid}
            else:
                tilesets = of_template
            if "class" in item or "type" in item:
                base = {key: value for key, value in base.items() if key not in ("class", "type")}
            item = {**base, **item, "properties": properties_of(base) | properties_of(item)}
        gid = int(item.get("gid", 0))
        return item, tilesets.tile(gid) if gid else None

    def _template(self, name: str) -> tuple[Node, Tilesets]:
        if name not in self._templates:
            try:
                template = load(self.folder / name)
            except OSError as error:
                raise ValueError(f"its template cannot be read: {error}") from None
            entries = (
                [template["tileset"]] if "tileset" in template else template.get("tilesets", [])
            )
            tilesets = Tilesets(entries, (self.folder / name).parent, self.lost)
            self._templates[name] = template["object"], tilesets
        return self._templates[name]

    def _is_solid(self, item: Node, tile: Tile | None, layer: _Layer, named: bool) -> bool:
        marks = self._note(_marks_of(item, tile))
        if self.choice.of_objects or (tile and self.choice.tiles):
            gid = int(item.get("gid", 0)) & TILE_BITS
            return self.choice.takes(marks, gid) or self.choice.takes(layer.marks)
        said = marks.by_properties() if named else marks.verdict()
        return bool(named or layer.verdict or (tile and _shapes_of(tile))) if said is None else said

    def add_objects(self, layer: _Layer, named: bool) -> int:
        """Returns how many it took."""
        objects, before = layer.node.get("objects", []), len(self.pieces)
        unmarked = []  # those with names
        nameless = 0
        for entry in objects:
            name = f" {entry['name']!r}" if entry.get("name") else ""
            title = f"object {entry.get('id', '?')}{name} of {layer.path!r}"
            with located(title):
                item, tile = self._instance(entry)
                if not self._is_solid(item, tile, layer, named):
                    self.doubts |= dict.fromkeys(_marks_of(item, tile).doubts())
                    unmarked += [title] if name else []
                    nameless += not name
                elif reason := why_no_shape(item):
                    self.account.leave(reason, title)
                else:
                    shapes = (
                        tile.as_object(_shapes_of(tile), self.cell, item)
                        if tile
                        else [outline(item)]
                    )
                    properties = {
                        "id": item.get("id"),
                        "name": item.get("name"),
                        **layer.marks.properties,
                    }
                    properties |= _marks_of(item, tile).properties
                    shapes = [placed(shape, item) for shape in shapes]
                    self.pieces.append(
                        _Piece(title, properties, shapes, layer.offset, np.zeros((1, 2), int))
                    )
        if count := len(self.pieces) - before:
            self.account.taken.append(
                f"{count} of the {counted(len(objects), 'object')} of {layer.title}"
            )
            unmarked += [f"{counted(nameless, 'object')} of {layer.path!r}"] if nameless else []
            for title in unmarked:
                self.account.leave("not collision", title)
        return count


def _outline_cells(cells: Array, cell: Array, offset: Array) -> Segments:
    low = cells.min(axis=0)
    width, height = (cells.max(axis=0) - low + 1).tolist()
    if math.prod((width, height)) > _MOST_CELLS:
        raise ValueError(f"it spans {width} by {height} tiles, which is over 2**30")
    solid = np.zeros((height, width), bool)
    solid[cells[:, 1] - low[1], cells[:, 0] - low[0]] = True
    steps = Grid(solid).segments()
    return steps.replace(ends=(steps.ends.reshape(-1, 2, 2) + low) * cell + offset)


def _outline_shapes(
    pieces: list[_Piece], rows: list[int], cell: Array, columns: dict[str, Array]
) -> Segments:
    shapes = [(row, shape) for row in rows for shape in pieces[row].shapes]
    copies = [len(pieces[row].cells) for row, _ in shapes]
    points = [
        (shape.points + pieces[row].cells[:, np.newaxis] * cell + pieces[row].offset).reshape(-1, 2)
        for row, shape in shapes
    ]
    owner, length, closed, radius = (
        np.repeat(values, copies)
        for values in zip(
            *((row, len(s.points), s.closed, s.radius) for row, s in shapes), strict=True
        )
    )
    by_path = {name: values[owner] for name, values in columns.items()}
    by_path |= {"closed": closed, "solid": closed * SOLID_INSIDE} | (
        {"radius": radius} if radius.any() else {}
    )
    return chain(np.concatenate(points), length, by_path)


def _walls(pieces: list[_Piece], cell: Array, attributes: Attributes) -> Segments:
    """Whole cells that are alike are merged, across layers too."""
    properties = [piece.properties for piece in pieces]
    columns = attributes.read(properties, np.arange(len(pieces)), lambda row: pieces[row].title)
    alike: dict[tuple[Any, ...], list[int]] = {}
    for row, piece in enumerate(pieces):
        if not piece.shapes:
            key = (*piece.offset, *(values[row] for values in columns.values()))
            alike.setdefault(key, []).append(row)
    parts = []
    for rows in alike.values():
        cells = np.concatenate([pieces[row].cells for row in rows])
        values = {name: values[rows[0]] for name, values in columns.items()}
        parts.append(_outline_cells(cells, cell, pieces[rows[0]].offset).replace(**values))
    if shaped := [row for row, piece in enumerate(pieces) if piece.shapes]:
        parts.append(_outline_shapes(pieces, shaped, cell, columns))
    return Segments.join(parts)


def _collect(reader: _Reader, layers: list[_Layer], tile_layer: Any, object_layers: Any) -> None:
    named = _named(layers, "tilelayer", "tile layer", tile_layer)
    named |= _named(layers, "objectgroup", "object layer", object_layers)
    by_marks = {
        "tilelayer": tile_layer is None and (object_layers is None or bool(reader.choice.tiles)),
        "objectgroup": object_layers is None,
    }
    doubtful = []
    for layer in layers:
        kind, is_named = layer.node["type"], id(layer) in named
        is_open = by_marks.get(kind) and (layer.verdict is not False or reader.choice.of_tiles)
        add = reader.add_tiles if kind == "tilelayer" else reader.add_objects
        with located(layer.title):
            if not ((is_named or is_open) and add(layer, is_named)):
                reader.account.leave(
                    "not collision" if kind in by_marks else "a picture", layer.title
                )
                doubtful += [layer.title] if layer.marks.hints_at_walls() else []
    sure = any(layer.verdict for layer in layers)
    doubtful += sorted(reader.doubts)
    automatic = tile_layer is None and object_layers is None and not reader.choice.of_tiles
    if automatic and reader.lost and not sure:
        problem = f"{listing([*reader.lost])} cannot be opened, and may mark tiles as collision"
    elif automatic and doubtful and not any(layer.is_named_collision for layer in layers):
        problem = f"it is unclear whether {listing(doubtful)} is collision"
    elif not reader.pieces:
        problem = "nothing is marked or named as collision" if automatic else "nothing was chosen"
    else:
        for name in reader.lost:
            reader.account.leave("it cannot be opened, and may have collision shapes", name)
        return
    kinds = {"tilelayer": "tile layer", "objectgroup": "object layer"}
    titles = [
        f"{kinds[each.node['type']]} {each.path!r}" for each in layers if each.node["type"] in kinds
    ]
    contents = "; ".join(filter(None, [listing(titles), listing([*reader.marks_seen])]))
    raise ValueError(f"{problem}. It has {contents or 'no layers'}; {_HOW_TO_CHOOSE}")


def read_tiled(
    path: FilePath,
    *,
    tile_layer: str | Iterable[str] | None = None,
    object_layers: str | Iterable[str] | None = None,
    tiles: int | Iterable[int] | Literal["all"] | None = None,
    classes: str | Iterable[str] | None = None,
    properties: str | Iterable[str] | Mapping[str, Any] | None = None,
    id: str | None = None,
    bottom: str | float | None = None,
    top: str | float | None = None,
    density: str | float | None = None,
    defaults: Mapping[str, Any] | None = None,
) -> Level:
    """The solids of the orthogonal Tiled map at `path`, TMX or JSON, in its pixels, with y down.

    By default these are the tiles with collision shapes, and the tiles, objects and layers that a
    property, a class or a name such as "collides" or "Walls" marks. If that is unclear, a
    `MapError` lists what the map has. A tile with no shapes is its whole cell, and an ellipse that
    is no circle has 32 chords.

    Args:
        tile_layer: The tile layers to read, by name or "group/name". All their tiles are solid,
            unless some are marked.
        object_layers: The object layers to read whole. Given alone, no tile layer is read.
        tiles: Takes the tiles with these global ids, as the layers store them; or "all".
        classes: Takes the tiles, objects and layers of these classes.
        properties: Takes those for which one of these is true, or has the value given.
        id, bottom, top, density: As for `Segments`: one value, or the name of a property of the
            tile, the object or its layer. An object also has "id" and "name".
        defaults: By a property's name, the value for those that lack it.
    """
    account, choice = Account(path), Choice(tiles, classes, properties)
    attributes = Attributes(defaults, id=id, bottom=bottom, top=top, density=density)
    with reading(path, "tiled") as data:
        root = parse(data)
        if "orientation" not in root:
            raise ValueError("this is not a Tiled map, which has an orientation")
        if root["orientation"] != "orthogonal":
            raise ValueError(f"the map is {root['orientation']}, but only orthogonal ones are read")
        reader = _Reader(root, Path(path).parent, choice, account)
        layers = list(_layers(_Layer(root, "", np.zeros(2), Marks("", "", {}), None)))
        _collect(reader, layers, tile_layer, object_layers)
        level = Level(**_walls(reader.pieces, reader.cell, attributes)._given())
    level.y_down = True
    level.names, level.taken, level.left = attributes.names, account.taken, account.close()
    return level
