"""Shapely geometries, and through them GeoJSON and WKT."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._columns import INTEGER, Array, column
from .._segments import Segments, chain
from .common import FilePath, Unread, located, need, read_text

_POINT, _POLYGON, _FIRST_COLLECTION = 0, 3, 4  # shapely's type ids


def _simple_parts(shapely: Any, parts: Array) -> tuple[Array, Array]:
    """Points, lines and polygons, each with the index of the geometry that it came from."""
    owners = np.arange(len(parts))
    parts, owners = parts[~shapely.is_missing(parts)], owners[~shapely.is_missing(parts)]
    while (shapely.get_type_id(parts) >= _FIRST_COLLECTION).any():
        parts, index = shapely.get_parts(parts, return_index=True)
        owners = owners[index]
    return parts, owners


def _outlines(shapely: Any, polygons: Array) -> tuple[Array, Array]:
    """The rings, facing away from the polygons' insides, and each one's polygon."""
    rings, index = shapely.get_rings(polygons, return_index=True)
    is_shell = np.diff(index, prepend=-1) != 0
    return np.where(shapely.is_ccw(rings) == is_shell, rings, shapely.reverse(rings)), index


def _walls(geometries: Array, names: Any, unread: Unread, id: ArrayLike | None) -> Segments:
    """`names(i)` is what messages call geometry i."""
    shapely = need("shapely", "shapely")

    def pass_over(reason: str, indexes: Array) -> None:
        for index in np.unique(indexes):
            unread.add(reason, names(index))

    parts, owners = _simple_parts(shapely, geometries)
    filled = ~shapely.is_empty(parts)
    parts, owners = parts[filled], owners[filled]
    pass_over("no geometry", np.setdiff1d(np.arange(len(geometries)), owners))
    kinds = shapely.get_type_id(parts)
    pass_over("a point is no wall", owners[kinds == _POINT])
    raised = [names(i) for i in np.unique(owners[shapely.has_z(parts) & (kinds != _POINT)])]
    for name in raised:
        unread.add("walls are taken from x and y", f"the heights of {name}")

    is_line, is_polygon = (kinds != _POINT) & (kinds != _POLYGON), kinds == _POLYGON
    rings, polygon = _outlines(shapely, parts[is_polygon])
    places = np.concatenate([np.flatnonzero(is_line), np.flatnonzero(is_polygon)[polygon]])
    order = np.argsort(places, kind="stable")
    lines, owners = np.concatenate([parts[is_line], rings])[order], owners[places[order]]
    points, line = shapely.get_coordinates(lines, return_index=True)
    if len(bad := np.flatnonzero(~np.isfinite(points).all(axis=1))) > 0:
        raise ValueError(f"{names(owners[line[bad[0]]])} has a coordinate that is not finite")
    if id is not None:
        ids = column(id, INTEGER, "id")
        if len(ids) not in (1, len(geometries)):
            raise ValueError(f"id has {len(ids)} rows, but there are {len(geometries)} geometries")
        id = np.broadcast_to(ids, len(geometries))[owners]
    unread.report()
    return chain(points, shapely.get_num_coordinates(lines), False, id)


def _array_of(items: list[Any]) -> Array:
    array = np.empty(len(items), object)
    array[:] = items
    return array


def from_shapely(geometries: Any, *, id: ArrayLike | None = None) -> Segments:
    """The walls of a shapely geometry, or of a list, array or GeoSeries of them.

    Lines give their segments. Polygons give their outlines and holes, facing outward, so that
    `Scene.inside` is true in them. Points and heights are named in an `UnreadFeatureWarning`.

    Args:
        id: The id of all the walls, or of each geometry's.
    """
    shapely = need("shapely", "shapely")
    single = isinstance(geometries, str) or not hasattr(geometries, "__iter__")
    items = _array_of([geometries] if single else list(geometries))
    if len(bad := np.flatnonzero(~shapely.is_valid_input(items))) > 0:
        what = type(items[bad[0]]).__name__
        raise TypeError(f"geometries[{bad[0]}] must be a shapely geometry, but is {what}")
    return _walls(items, "geometry {}".format, Unread("geometries"), id)


def _json_values(text: str) -> Iterator[Any]:
    """One value, or a sequence of them as GeoJSON Lines has."""
    decoder, gap = json.JSONDecoder(), re.compile(r"[^\s\x1e]")
    position = 0
    while start := gap.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value


def _features(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from _features(item)
    elif not isinstance(value, dict) or "type" not in value:
        raise ValueError("this is not GeoJSON, whose objects each have a 'type'")
    elif value["type"] == "FeatureCollection":
        yield from _features(value["features"])
    else:
        yield value if value["type"] == "Feature" else {"geometry": value}


def read_geojson(path: FilePath) -> Segments:
    """The walls of a GeoJSON file, as `from_shapely` makes them. Needs the extra "shapely".

    Coordinates are taken as they are, so project longitudes and latitudes first.
    """
    shapely = need("shapely", "shapely")
    geometries = []
    names: list[str] = []
    with located(path):
        for feature in _features(list(_json_values(read_text(path)))):
            properties = feature.get("properties") or {}
            name = properties.get("name", feature.get("id"))
            names.append(f"feature {len(names)}" + ("" if name is None else f" {name!r}"))
            with located(names[-1]):
                geometry = feature["geometry"]
                try:
                    geometries.append(geometry and shapely.from_geojson(json.dumps(geometry)))
                except shapely.errors.ShapelyError as error:
                    raise ValueError(error) from None
        return _walls(_array_of(geometries), names.__getitem__, Unread(path), None)


def _wkt_texts(text: str) -> Iterator[tuple[int, str]]:
    """Each geometry's first line and text. One may span lines, or share a line with others."""
    text = re.sub(r"(?m)^\s*?#.*$|(?i:SRID=\d+;)", lambda m: "\n" * m[0].count("\n"), text)
    start, line, depth = 0, 1, 0
    ends = []
    for mark in re.finditer(r"(?i)[()]|\bEMPTY\b", text):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if depth <= 0:
            ends.append(mark.end())
    for end in [*ends, len(text)]:
        piece = text[start:end]
        if body := piece.lstrip(" \t\n,;\"'"):
            yield line + piece.count("\n") - body.count("\n"), body
        start, line = end, line + piece.count("\n")


def read_wkt(path: FilePath) -> Segments:
    """The walls of a file of WKT geometries, as `from_shapely` makes them. Needs "shapely"."""
    shapely = need("shapely", "shapely")
    geometries, names = [], []
    with located(path):
        for line, text in _wkt_texts(re.sub(r"\r\n?", "\n", read_text(path))):
            names.append(f"the geometry on line {line}")
            try:
                with np.errstate(invalid="ignore"):
                    geometries.append(shapely.from_wkt(text))
            except (shapely.errors.ShapelyError, NotImplementedError) as error:
                raise ValueError(f"line {line}: {error}") from None
        return _walls(_array_of(geometries), names.__getitem__, Unread(path), None)
