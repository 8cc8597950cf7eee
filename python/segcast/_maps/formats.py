"""Tells a map's format from its content, and says how each can be read."""

from __future__ import annotations

import re
from typing import NamedTuple


class _Format(NamedTuple):
    sign: str  # a pattern of the content
    title: str
    way: str


def _json_with(*keys: str) -> str:
    return r"\A\s*\{" + "".join(rf'(?=(?s:.*?)"{key}"\s*:)' for key in keys)


_WKT_TYPES = "(MULTI)?(POINT|LINESTRING|POLYGON)|LINEARRING|GEOMETRYCOLLECTION"
_WKT = rf"(?i:\b({_WKT_TYPES})\s*(ZM?|M)?\s*(\(|EMPTY))"
_FROM_TABLE = (
    "pass segcast.from_shapely(geopandas.read_file(path)), or use python -m segcast convert"
)
_FROM_VTT = (
    "load it with json as d, and pass segcast.from_paths([[(p['x'], p['y']) for p in wall] for wall"
    " in d['line_of_sight'] + d.get('objects_line_of_sight', []) + [door['bounds'] for door in"
    " d.get('portals', []) if door['closed']]])"
)
_FORMATS = {  # The first that the content matches decides.
    "shapefile": _Format(r"\A\x00\x00\x27\x0a", "a Shapefile", _FROM_TABLE),
    "geopackage": _Format(r"\ASQLite format 3\x00", "a GeoPackage", _FROM_TABLE),
    "dxf": _Format(
        r"\A\s*(999\s*\n.*\n\s*)*0\s*\n\s*SECTION\b|\AAutoCAD Binary DXF",
        "a DXF drawing",
        _FROM_TABLE,
    ),
    "image": _Format(
        r"\AP[25]\s|\A.PNG", "an image", "for a ROS map, read or convert its YAML file"
    ),
    "geojson": _Format(
        r'\A[\s\x1e]*[{\[](?=(?s:.*?)"(coordinates|features|geometry)"\s*:)'
        r'(?=(?s:.*?)"type"\s*:\s*"(Feature|Geometry|Multi|Point|LineString|Polygon))',
        "GeoJSON",
        "read it with segcast.read_geojson",
    ),
    "vtt": _Format(_json_with("line_of_sight"), "a Universal VTT map", _FROM_VTT),
    "dungeondraft": _Format(
        _json_with("header", "world", "levels"),
        "a Dungeondraft map",
        f"export it from there as Universal VTT, {_FROM_VTT}",
    ),
    "ldtk": _Format(
        _json_with("(layerInstances|__header__|jsonVersion)"),
        "an LDtk project or level",
        "turn on its export of Tiled files, and read those with segcast.read_tiled",
    ),
    "tiled": _Format(
        r"\A\s*<(?s:.*?)<?\bmap\b[^>]*\borientation\s*=|" + _json_with("orientation", "layers"),
        "a Tiled map",
        "read it with segcast.read_tiled",
    ),
    "world": _Format(
        _json_with("(maps|patterns)", "(fileName|regexp)"),
        "a Tiled world",
        "read each of its maps with segcast.read_tiled, and add that map's x and y to the ends",
    ),
    "tileset": _Format(
        r"\A\s*(<\?[^>]*>\s*)?<(tileset|template)\b|" + _json_with("tilecount"),
        "a Tiled tileset or template",
        "read the map that uses it with segcast.read_tiled",
    ),
    "ros": _Format(
        r"(?m:^\s*['\"]?(image|resolution)['\"]?\s*:)",
        "a ROS map",
        "read it with segcast.read_ros_map",
    ),
    "csv": _Format(
        rf"\A(?![^\n]*{_WKT})[ \t]*[^#\s][^\n]*\n(?!\s*#)(?s:.*?){_WKT}",
        "a CSV table with a WKT column",
        "pass segcast.from_shapely(shapely.from_wkt(pandas.read_csv(path)[COLUMN])), or use "
        "python -m segcast convert",
    ),
    "wkt": _Format(_WKT, "WKT", "read it with segcast.read_wkt"),
}


def format_of(data: bytes) -> str | None:
    text = data.decode("utf-8-sig", "replace")
    return next((name for name, each in _FORMATS.items() if re.search(each.sign, text)), None)


def advice_for(name: str) -> str:
    return f"this is {_FORMATS[name].title}; {_FORMATS[name].way}"
