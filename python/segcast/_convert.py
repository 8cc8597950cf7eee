"""``python -m segcast convert``: writes a map as the CSV that the segcast command reads."""

from __future__ import annotations

import argparse
import os
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from . import _native
from ._constants import MAX_COORDINATE, NONE
from ._maps.common import MapError, located, read_text
from ._maps.geometry import read_geojson, read_wkt
from ._maps.ros import read_ros_map
from ._maps.tiled import read_tiled
from ._origin import center_of, extent_of, harmful_rounding
from ._segments import Segments

_WKT_TYPES = "(MULTI)?(POINT|LINESTRING|POLYGON)|LINEARRING|GEOMETRYCOLLECTION"
_SIGNS = {  # The first that the content matches decides.
    "tiled": r"\A\s*<(?s:.*?)\borientation\s*="
    r'|\A\s*\{(?=(?s:.*)"tilewidth")(?!(?s:.*)"coordinates")',
    "geojson": r"\A[\s\x1e]*[{\[]",
    "ros": r"(?m)^\s*['\"]?(image|resolution)['\"]?\s*:",
    "wkt": rf"(?i)\b({_WKT_TYPES})\s*(ZM?|M)?\s*(\(|EMPTY)",
}
_FORMAT_OF_OPTION = {"tile_layer": "tiled", "object_layer": "tiled", "unknown": "ros"}


def _format_of(path: str) -> str:
    with located(path):
        text = read_text(path)
    for name, sign in _SIGNS.items():
        if re.search(sign, text):
            return name
    if not text.strip():
        raise MapError(f"{path}: the file is empty")
    if re.match(r"P[25]\s|\x89PNG", text):
        raise MapError(f"{path}: this is an image; for a ROS map, convert its YAML file")
    raise MapError(f"{path}: this is not GeoJSON, WKT, a Tiled map or a ROS map's YAML file")


def _read(arguments: argparse.Namespace) -> Segments:
    path, kind = arguments.input, _format_of(arguments.input)
    for option, owner in _FORMAT_OF_OPTION.items():
        if getattr(arguments, option) is not None and kind != owner:
            raise MapError(f"{path}: --{option.replace('_', '-')} is for {owner} maps, not {kind}")
    if kind == "tiled":
        return read_tiled(
            path, tile_layer=arguments.tile_layer, object_layers=arguments.object_layer
        )
    if kind == "ros":
        grid = read_ros_map(path, unknown=arguments.unknown)
        far = harmful_rounding(grid._outline(), None, extent_of(grid._outline()))
        return grid.segments(grid.corner if far else (0, 0))
    return read_geojson(path) if kind == "geojson" else read_wkt(path)


def _moved(walls: Segments, origin: tuple[float, float] | str | None) -> Segments:
    """The walls less the origin. Warns if the command's floats would then move them."""
    x, y = center_of(walls.ends) if isinstance(origin, str) else origin or (0, 0)
    ends = walls.ends - np.array([x, y, x, y]) if x or y else walls.ends
    if np.abs(ends).max() > MAX_COORDINATE:
        raise MapError("a coordinate is over 2**40 in size")
    if origin is not None:
        print(f"segcast: subtracted {x!r},{y!r}; do so from rays and agents too", file=sys.stderr)
    if moved := harmful_rounding(ends, None, extent_of(ends)):
        warnings.warn(
            f"the walls are far from the origin, so 32-bit floats move them by up to {moved:.2g}; "
            "convert with --origin auto",
            stacklevel=1,
        )
    return walls.replace(ends=ends)


def _lines(walls: Segments) -> Iterator[str]:
    """With no id column, the command would number the walls, and rays could ignore them."""
    columns = [*walls.ends.T] + ([] if walls.radius is None else [walls.radius])
    yield ",".join(["ax", "ay", "bx", "by", "radius"][: len(columns)]) + ",id\n"
    for row in zip(*columns, strict=True):
        yield ",".join(str(value).removesuffix(".0") for value in row) + f",{NONE}\n"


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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m segcast")
    parser.add_argument("--version", action="version", version=f"segcast {_native.VERSION}")
    summary = "write a map's walls as the CSV that the segcast command reads"
    add = (
        parser.add_subparsers(required=True, dest="command")
        .add_parser("convert", help=summary, description=summary)
        .add_argument
    )
    add("input", metavar="INPUT", help="GeoJSON, WKT, a Tiled map or a ROS map's YAML file")
    add("output", metavar="OUTPUT.csv", help="- is standard output")
    add("--origin", type=_origin, metavar="X,Y", help="subtract this point; auto is the middle")
    add("--tile-layer", metavar="NAME", help="Tiled: the layer whose tiles are solid")
    add("--object-layer", metavar="NAME", action="append", help="Tiled: read only those named")
    add("--unknown", choices=("free", "solid"), help="ROS: what unknown cells are")
    return parser


def _convert(arguments: argparse.Namespace) -> None:
    output = Path(arguments.output)
    if output.exists() and output.samefile(arguments.input):
        raise MapError(f"{output} is the input, and would be lost")
    walls = _read(arguments)
    if len(walls) == 0:
        raise MapError(f"{arguments.input}: it has no walls, so nothing was written")
    _write(_moved(walls, arguments.origin), arguments.output)


def main(words: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns the exit status."""
    arguments = _parser().parse_args(words)
    with warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.showwarning = lambda message, *_, **__: print(
            f"segcast: warning: {message}", file=sys.stderr
        )
        try:
            _convert(arguments)
        except (ValueError, OSError, ImportError) as error:
            reason = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
            print(f"segcast: {reason}", file=sys.stderr)
            return 1
    return 0
