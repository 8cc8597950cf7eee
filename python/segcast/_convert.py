"""``python -m segcast convert``: writes a map as the CSV that the segcast command reads."""

from __future__ import annotations

import argparse
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np

from . import _native
from ._errors import need
from ._header import MAX_COORDINATE
from ._maps.common import MapError, located
from ._maps.formats import advice_for, format_of
from ._maps.geometry import from_shapely, read_geojson, read_wkt
from ._maps.level import Level
from ._maps.ros import read_ros_map
from ._maps.tiled import read_tiled
from ._origin import Box
from ._segments import Segments

_INPUTS = "GeoJSON, WKT, a Shapefile, a GeoPackage, DXF, a Tiled map or a ROS map's YAML file"
_PROPERTIES = ("id", "bottom", "top", "density")
_OF_GEOMETRY = ("solid", "planar", "crs", *_PROPERTIES)


def _chosen(path: str, layers: list[str], asked: list[str] | None) -> list[str]:
    if (asked is None and len(layers) > 1) or set(asked or ()) - set(layers):
        raise MapError(f"{path}: it has the layers {layers}; choose with --layer")
    return asked or layers


def _read_table(path: str, layer: list[str] | None = None, **options: Any) -> Level:
    """Whatever GeoPandas reads. A drawing's layers are a column of its one table."""
    geopandas, pandas = need("geopandas", "geopandas"), need("pandas", "geopandas")
    try:
        layers = list(geopandas.list_layers(path)["name"])
        if layers == ["entities"] and "Layer" in (table := geopandas.read_file(path)):
            table = table[table["Layer"].isin(_chosen(path, sorted(set(table["Layer"])), layer))]
        else:
            names = _chosen(path, layers, layer)
            table = pandas.concat([geopandas.read_file(path, layer=name) for name in names])
    except RuntimeError as error:
        raise MapError(f"{path}: {error}") from None
    with located(path):
        return from_shapely(table, **options)


def _read_csv(path: str, **options: Any) -> Level:
    """A table with one column of WKT."""
    geopandas, pandas = need("geopandas", "geopandas"), need("pandas", "geopandas")
    with located(path):
        separator = re.search(r"[,;\t|]|$", Path(path).read_text("utf-8-sig").partition("\n")[0])
        table = pandas.read_csv(
            path, sep=(separator and separator[0]) or "\t", skipinitialspace=True
        ).rename(columns=str.strip)
        shapes = {
            name: geopandas.GeoSeries.from_wkt(
                table[name].astype("string").fillna(""), on_invalid="ignore"
            )
            for name in table
        }
        names = [name for name, column in shapes.items() if column.notna().any()]
        if len(names) != 1:
            raise ValueError(f"it needs one column of WKT, but has {names or 'none'}")
        if (bad := shapes[names[0]].isna() & table[names[0]].notna()).any():
            raise ValueError(f"row {bad.idxmax()} of {names[0]!r} is not WKT")
        return from_shapely(geopandas.GeoDataFrame(table, geometry=shapes[names[0]]), **options)


# Each format's reader, and its options.
_READERS: dict[str, tuple[Callable[..., Any], tuple[str, ...]]] = {
    "tiled": (
        read_tiled,
        ("tile_layer", "object_layers", "tiles", "classes", "properties", *_PROPERTIES, "defaults"),
    ),
    "ros": (read_ros_map, ("unknown",)),
    "geojson": (read_geojson, (*_OF_GEOMETRY, "defaults")),
    "wkt": (read_wkt, _OF_GEOMETRY),
    "csv": (_read_csv, (*_OF_GEOMETRY, "defaults")),
    **dict.fromkeys(
        ("shapefile", "geopackage", "dxf"), (_read_table, (*_OF_GEOMETRY, "defaults", "layer"))
    ),
}


def _read(path: str, options: dict[str, Any], flags: Mapping[str, str]) -> Segments:
    data = Path(path).read_bytes()
    kind = format_of(data)
    if not data.strip():
        raise MapError(f"{path}: the file is empty")
    if kind is None:
        raise MapError(f"{path}: this is not {_INPUTS}, in UTF-8")
    if kind not in _READERS:
        raise MapError(f"{path}: {advice_for(kind)}")
    reader, known = _READERS[kind]
    for name in options.keys() - known:
        owners = ", ".join(owner for owner, (_, names) in _READERS.items() if name in names)
        raise MapError(f"{path}: {flags[name]} is for {owners} maps, not {kind}")
    for name in options.keys() & {"defaults", "properties"}:
        options[name] = dict(options[name])
    level = reader(path, **options)
    for line in level.taken:
        print(f"segcast: took {line}", file=sys.stderr)
    return cast(Segments, level.segments() if kind == "ros" else level)


def _moved(walls: Segments, origin: tuple[float, float] | str | None) -> Segments:
    """The walls less the origin."""
    x, y = Box.round(walls.ends).origin() if isinstance(origin, str) else origin or (0, 0)
    ends = walls.ends - np.array([x, y, x, y]) if x or y else walls.ends
    if np.abs(ends).max() > MAX_COORDINATE:
        raise MapError("a coordinate is over 2**40 in size")
    if origin is not None:
        print(f"segcast: subtracted {x!r},{y!r}; do so from rays and agents too", file=sys.stderr)
    return walls.replace(ends=ends)


def _lines(walls: Segments) -> Iterator[str]:
    names = [name for name in walls._given() if name != "ends"]
    yield ",".join(["ax", "ay", "bx", "by", *names]) + "\n"
    for row in zip(*walls.ends.T, *map(walls._column, names), strict=True):
        yield ",".join(str(value).removesuffix(".0") for value in row) + "\n"


def _write(walls: Segments, output: str) -> None:
    """A file is replaced only once the new one is whole."""
    if output == "-":
        sys.stdout.writelines(_lines(walls))
        return
    target = Path(os.path.realpath(output))
    in_place = Path(output).exists() and not Path(output).is_file()  # a pipe or a device
    written = Path(output) if in_place else target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        with written.open("w", encoding="ascii", newline="") as file:
            file.writelines(_lines(walls))
        if not in_place:
            written.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, output) from None
    finally:
        if not in_place:
            written.unlink(missing_ok=True)


def _origin(text: str) -> tuple[float, float] | str:
    if text == "auto":
        return text
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        x = y = np.nan
    if not np.isfinite([x, y]).all():
        raise argparse.ArgumentTypeError(f"{text!r} is neither X,Y nor auto")
    return x, y


def _source(text: str) -> float | str:
    """A number, or else the name of a property."""
    try:
        return int(text) if text.isdigit() else float(text)
    except ValueError:
        return text


def _setting(text: str) -> tuple[str, str | bool]:
    name, equals, value = text.partition("=")
    return name, value if equals else True


def _tiles(text: str) -> list[int] | str:
    return text if text == "all" else [int(number) for number in text.split(",")]


def _parser() -> tuple[argparse.ArgumentParser, dict[str, str]]:
    """The parser, and the flag of each of the readers' keywords."""
    parser = argparse.ArgumentParser(prog="python -m segcast")
    parser.add_argument("--version", action="version", version=f"segcast {_native.VERSION}")
    summary = "write a map's walls as the CSV that the segcast command reads"
    commands = parser.add_subparsers(required=True, dest="command")
    convert = commands.add_parser("convert", help=summary, description=summary)
    convert.add_argument("input", metavar="INPUT", help=_INPUTS)
    convert.add_argument("output", metavar="OUTPUT.csv", help="- is standard output")
    convert.add_argument(
        "--origin", type=_origin, metavar="X,Y", help="subtract this point, or auto"
    )
    flags = {}

    def add(flag: str, text: str, **how: Any) -> None:
        flags[convert.add_argument(flag, help=text, default=None, **how).dest] = flag

    several = {"action": "append", "metavar": "NAME"}
    settings = {"action": "append", "type": _setting, "metavar": "NAME=VALUE"}
    add("--solid", "outside if the polygons are where one can walk", choices=("inside", "outside"))
    add("--planar", "the coordinates are not longitudes and latitudes", action="store_true")
    add("--crs", "the plane to project to, such as EPSG:25832; or EPSG:4326 for WKT in degrees")
    add("--layer", "GeoPackage and DXF: a layer to read", **several)
    for name in _PROPERTIES:
        add(
            f"--{name}",
            f"the property with each wall's {name}, or a number",
            type=_source,
            metavar="NAME",
        )
    add("--default", "the value for those that lack that property", dest="defaults", **settings)
    add("--tile-layer", "Tiled: a tile layer to read", **several)
    add("--object-layer", "Tiled: an object layer to read", dest="object_layers", **several)
    add("--tiles", "Tiled: the solid tiles' global ids, or all", type=_tiles, metavar="N,N")
    add("--class", "Tiled: a class that is solid", dest="classes", **several)
    add(
        "--property",
        "Tiled: a property that marks solids; =VALUE is optional",
        dest="properties",
        **settings,
    )
    add("--unknown", "ROS: what unknown cells are", choices=("free", "solid"))
    return parser, flags


def _convert(arguments: argparse.Namespace, flags: Mapping[str, str]) -> None:
    output = Path(arguments.output)
    if output.exists() and output.samefile(arguments.input):
        raise MapError(f"{output} is the input, and would be lost")
    options = {name: value for name in flags if (value := getattr(arguments, name)) is not None}
    walls = _read(arguments.input, options, flags)
    if len(walls) == 0:
        raise MapError(f"{arguments.input}: it has no walls, so nothing was written")
    _write(_moved(walls, arguments.origin), arguments.output)


def main(words: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns the exit status."""
    parser, flags = _parser()
    arguments = parser.parse_args(words)
    with warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.showwarning = lambda message, *_, **__: print(
            f"segcast: warning: {message}", file=sys.stderr
        )
        try:
            _convert(arguments, flags)
        except (ValueError, OSError, ImportError) as error:
            reason = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
            print(f"segcast: {reason}", file=sys.stderr)
            return 1
    return 0
