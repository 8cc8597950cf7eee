"""Shapely geometries and GeoPandas tables, and through them GeoJSON and WKT."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._columns import Array
from .._errors import need
from .._paths import Side, chain, side_number
from .common import Account, FilePath, counted, located, reading
from .level import Level
from .planes import (
    LONGITUDES,
    could_be_degrees,
    crs_of,
    look_like_degrees,
    plane_round,
    refuse_stretching,
    transform,
)
from .properties import Attributes, Source

_POINT, _POLYGON, _FIRST_COLLECTION = 0, 3, 4  # shapely's type ids


class _Features(NamedTuple):
    geometries: Array
    properties: Sequence[Mapping[str, Any]]
    title: Callable[[int], str]  # what messages call one
    crs: Any = None
    is_unsaid: bool = False  # They could have named their system, and nobody has.


def _array_of(items: Sequence[Any]) -> Array:
    array = np.empty(len(items), object)
    array[:] = items
    return array


def _on_plane(shapely: Any, features: _Features, crs: Any, account: Account) -> tuple[Array, Any]:
    """The geometries, projected if they are in degrees or `crs` asks, and their plane."""
    points, owners = shapely.get_coordinates(features.geometries, return_index=True)
    if len(bad := np.flatnonzero(~np.isfinite(points).all(axis=1))) > 0:
        raise ValueError(f"{features.title(owners[bad[0]])} has a coordinate that is not finite")
    plane, source = (None if each is None else crs_of(each) for each in (crs, features.crs))
    if plane is not None and plane.is_geographic:
        if source is not None:
            raise ValueError(f"crs names the plane to project to, but {plane.name} is in degrees")
        plane, source = None, plane
    if features.is_unsaid and crs is None and look_like_degrees(points):
        raise ValueError(
            "its coordinates look like longitudes and latitudes, but it names no system; pass "
            'crs="EPSG:4326" (--crs) if they are, and else planar=True (--planar)'
        )
    if source is None or len(points) == 0:
        return features.geometries, plane
    if plane is None and not source.is_geographic:
        refuse_stretching(points, source)
        account.taken.append(
            f"coordinates in {source.name}, by the {source.axis_info[0].unit_name}"
        )
        return features.geometries, source
    plane = plane or plane_round(points, source)
    account.taken.append(f"coordinates in {source.name}, projected to {plane.to_string()}")
    flat = shapely.force_2d(features.geometries)
    return shapely.set_coordinates(flat, transform(points, source, plane)), plane


def _simple_parts(shapely: Any, parts: Array) -> tuple[Array, Array]:
    """Points, lines and polygons, each with the index of the geometry that it came from."""
    owners = np.flatnonzero(~shapely.is_missing(parts))
    parts = parts[owners]
    while (shapely.get_type_id(parts) >= _FIRST_COLLECTION).any():
        parts, index = shapely.get_parts(parts, return_index=True)
        owners = owners[index]
    filled = ~shapely.is_empty(parts)
    return parts[filled], owners[filled]


def _valid_parts(shapely: Any, geometries: Array, account: Account) -> tuple[Array, Array]:
    """The same, but a polygon that crosses itself, and so has no one inside, is cut up."""
    parts, owners = _simple_parts(shapely, geometries)
    broken = (shapely.get_type_id(parts) == _POLYGON) & ~shapely.is_valid(parts)
    if broken.any():
        account.taken.append(f"{counted(broken.sum(), 'invalid polygon')}, mended")
        parts[broken] = shapely.make_valid(parts[broken])
        parts, index = _simple_parts(shapely, parts)
        owners = owners[index]
    return parts, owners


def _paths(shapely: Any, parts: Array, side: int) -> tuple[Array, Array, Array, Array]:
    """The lines and the rings in order: each one's part, whether it is a ring, and its `solid`."""
    kinds = shapely.get_type_id(parts)
    is_line, is_polygon = (kinds != _POINT) & (kinds != _POLYGON), kinds == _POLYGON
    rings, polygon = shapely.get_rings(parts[is_polygon], return_index=True)
    is_shell = np.diff(polygon, prepend=-1) != 0
    solid = np.where(is_shell, side, -side)
    # Rings face the free side, so that they can be made one-sided.
    outward = is_shell == (side >= 0)
    rings = np.where(shapely.is_ccw(rings) == outward, rings, shapely.reverse(rings))
    places = np.concatenate([np.flatnonzero(is_line), np.flatnonzero(is_polygon)[polygon]])
    order = np.argsort(places, kind="stable")
    paths = np.concatenate([parts[is_line], rings])[order]
    solid = np.concatenate([np.zeros(is_line.sum(), int), solid])[order]
    return paths, places[order], is_polygon[places[order]], solid


def _level(
    features: _Features, account: Account, solid: Side, crs: Any, attributes: Attributes
) -> Level:
    shapely, side = need("shapely", "shapely"), side_number(solid)
    geometries, plane = _on_plane(shapely, features, crs, account)
    parts, owners = _valid_parts(shapely, geometries, account)
    paths, places, is_ring, sides = _paths(shapely, parts, side)
    used, path_owners = np.unique(owners[places], return_inverse=True)
    columns = attributes.read(features.properties, used, features.title)

    kinds = shapely.get_type_id(parts)
    for reason, indexes in {
        "no geometry": np.setdiff1d(np.arange(len(geometries)), owners),
        "a point is no wall": np.unique(owners[kinds == _POINT]),
    }.items():
        for index in indexes:
            account.leave(reason, features.title(index))
    spots, of_spot = shapely.get_coordinates(parts, include_z=True, return_index=True)
    for index in np.intersect1d(used, owners[of_spot[np.abs(spots[:, 2]) > 0]]):
        account.leave(
            "heights come from `bottom` and `top`", f"the heights of {features.title(index)}"
        )
    if polygons := np.count_nonzero(kinds == _POLYGON):
        account.taken.append(
            f"{counted(polygons, 'polygon')}, {f'solid {solid}' if side else 'as plain walls'}"
        )
    if lines := np.count_nonzero(~is_ring):
        account.taken.append(f"{counted(lines, 'line')}, as plain walls")

    lengths = shapely.get_num_coordinates(paths)
    repeats = np.cumsum(lengths)[is_ring] - 1  # a ring ends with its first point
    points = np.delete(shapely.get_coordinates(paths), repeats, axis=0)
    by_path = {name: values[path_owners] for name, values in columns.items()}
    by_path |= {"closed": is_ring} | ({"solid": sides} if sides.any() else {})
    level = Level(**chain(points, lengths - is_ring, by_path)._given())
    level.crs, level.names = plane, attributes.names
    level.taken, level.left = account.taken, account.close()
    return level


def from_shapely(
    geometries: Any,
    *,
    solid: Side = "inside",
    id: Source = None,
    bottom: Source = None,
    top: Source = None,
    density: Source = None,
    defaults: Mapping[str, Any] | None = None,
    planar: bool = False,
    crs: Any = None,
) -> Level:
    """The walls of shapely geometries. Polygons give solids with holes, and lines plain walls.

    Args:
        geometries: One, or a list or an array of them; or a GeoPandas table or series, which is
            projected to metres if it is in degrees.
        solid: "outside" if the polygons are where one can walk, and None for plain walls.
        id, bottom, top, density: As for `Segments`: one value for all, a value for each geometry,
            or the name of a column.
        defaults: By a column's name, the value for rows that have none.
        planar: Takes the coordinates as they are, whatever system they are said to be in.
        crs: The plane to project to, as pyproj names it, such as another level's `crs`. Default:
            one whose (0, 0) is the middle of the geometries. If they name no system, one in
            degrees, such as "EPSG:4326", says that they are in it.
    """
    shapely = need("shapely", "shapely")
    attributes = Attributes(defaults, id=id, bottom=bottom, top=top, density=density)
    series = getattr(geometries, "geometry", geometries)
    single = isinstance(series, str) or not hasattr(series, "__iter__")
    items = _array_of([series] if single else list(series))
    if len(bad := np.flatnonzero(~shapely.is_valid_input(items))) > 0:
        what = type(items[bad[0]]).__name__
        raise TypeError(f"geometries[{bad[0]}] must be a shapely geometry, but is {what}")
    properties: list[Mapping[str, Any]] = [{}] * len(items)
    if hasattr(geometries, "columns") and any(
        isinstance(s, str) for s in attributes.sources.values()
    ):
        table = geometries.drop(columns=series.name).astype(object)
        properties = table.where(table.notna(), None).to_dict("records") or properties
    source = None if planar else getattr(series, "crs", None)
    is_unsaid = hasattr(series, "crs") and source is None and not planar
    features = _Features(items, properties, "geometry {}".format, source, is_unsaid)
    return _level(features, Account("geometries"), solid, crs, attributes)


def _json_values(text: str) -> Iterator[Any]:
    """One value, or a sequence of them as GeoJSON Lines has."""
    decoder, gap = json.JSONDecoder(), re.compile(r"[^\s\x1e]")
    position = 0
    while start := gap.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value


def _geojson_features(value: Any, systems: set[str]) -> Iterator[Any]:
    """`systems` receives those that a `crs` member names, as GeoJSON of 2008 may."""
    if isinstance(value, list):
        for item in value:
            yield from _geojson_features(item, systems)
        return
    if not isinstance(value, dict) or "type" not in value:
        raise ValueError("this is not GeoJSON, whose objects each have a 'type'")
    if named := (value.get("crs") or {}).get("properties"):
        systems.add(named.get("name") or f"EPSG:{named.get('code')}")
    if value["type"] == "FeatureCollection":
        yield from _geojson_features(value["features"], systems)
    else:
        yield value if value["type"] == "Feature" else {"geometry": value}


def _as_text(geometry: Any) -> str:
    """A position may have more than three numbers, such as a time, which GEOS refuses."""
    return re.sub(r"(\[[^][,{]+,[^][,]+,[^][,]+),[^][]*\]", r"\1]", json.dumps(geometry))


def _only_system(systems: set[str]) -> str | None:
    if len(systems) > 1:
        raise ValueError(f"it mixes the coordinate systems {sorted(systems)}")
    return next(iter(systems), None)


def read_geojson(
    path: FilePath,
    *,
    solid: Side = "inside",
    id: Source = None,
    bottom: Source = None,
    top: Source = None,
    density: Source = None,
    defaults: Mapping[str, Any] | None = None,
    planar: bool = False,
    crs: Any = None,
) -> Level:
    """The walls of the GeoJSON file at `path`. Needs the extra "shapely".

    Longitudes and latitudes are projected to metres, as `Level.project` does your points.
    Coordinates that are too large to be degrees, or whose `crs` member is a plane, are kept.

    Args:
        solid, id, bottom, top, density, defaults, planar, crs: As for `from_shapely`. The columns
            are the features' properties, and their "id".
    """
    shapely = need("shapely", "shapely")
    attributes = Attributes(defaults, id=id, bottom=bottom, top=top, density=density)
    geometries, properties = [], []
    titles: list[str] = []
    systems: set[str] = set()
    with reading(path, "geojson") as data:
        for feature in _geojson_features(list(_json_values(data.decode("utf-8-sig"))), systems):
            own = {"id": feature["id"]} if "id" in feature else {}
            properties.append(own | (feature.get("properties") or {}))
            name = properties[-1].get("name", own.get("id"))
            titles.append(f"feature {len(titles)}" + ("" if name is None else f" {name!r}"))
            with located(titles[-1]):
                geometry = feature["geometry"]
                try:
                    geometries.append(geometry and shapely.from_geojson(_as_text(geometry)))
                except shapely.errors.ShapelyError as error:
                    raise ValueError(error) from None
        items = _array_of(geometries)
        source = None if planar else _only_system(systems)
        if not (planar or source) and could_be_degrees(shapely.get_coordinates(items)):
            source = LONGITUDES
        features = _Features(items, properties, titles.__getitem__, source)
        return _level(features, Account(path), solid, crs, attributes)


def _wkt_texts(text: str) -> Iterator[tuple[int, str]]:
    """Each geometry's first line and text. One may span lines, or share a line with others."""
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


def read_wkt(
    path: FilePath,
    *,
    solid: Side = "inside",
    id: Source = None,
    bottom: Source = None,
    top: Source = None,
    density: Source = None,
    planar: bool = False,
    crs: Any = None,
) -> Level:
    """The walls of the file of WKT geometries at `path`. Needs the extra "shapely".

    Coordinates are planar, unless `crs` or a prefix such as ``SRID=4326;`` says otherwise.

    Args:
        solid, id, bottom, top, density, planar, crs: As for `from_shapely`.
    """
    shapely = need("shapely", "shapely")
    attributes = Attributes(None, id=id, bottom=bottom, top=top, density=density)
    geometries, titles = [], []
    with reading(path, "wkt") as data:
        text = re.sub(r"(?m)^[ \t]*#.*", "", re.sub(r"\r\n?", "\n", data.decode("utf-8-sig")))
        systems = {f"EPSG:{code}" for code in re.findall(r"(?i)SRID=(\d+);", text) if int(code)}
        for line, body in _wkt_texts(re.sub(r"(?i)SRID=\d+;", "", text)):
            titles.append(f"the geometry on line {line}")
            try:
                with np.errstate(invalid="ignore"):
                    geometries.append(shapely.from_wkt(body))
            except (shapely.errors.ShapelyError, NotImplementedError) as error:
                raise ValueError(f"line {line}: {error}") from None
        source = None if planar else _only_system(systems)
        items, is_unsaid = _array_of(geometries), not (planar or source)
        features = _Features(items, [{}] * len(titles), titles.__getitem__, source, is_unsaid)
        return _level(features, Account(path), solid, crs, attributes)
