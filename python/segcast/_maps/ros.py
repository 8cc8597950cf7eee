"""ROS occupancy maps, as map_server reads them."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal

import numpy as np

from .._columns import Array
from .._grid import Grid
from .common import FilePath, Unread, located, need, number, read_text

_KEYS = ("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode")


def _description(path: FilePath) -> dict[str, Any]:
    yaml = need("yaml", "ros")
    try:
        description = yaml.safe_load(read_text(path))
    except yaml.YAMLError as error:
        raise ValueError(f"this is not a map's YAML file: {error}") from None
    if not isinstance(description, dict):
        raise ValueError("this is not a map's YAML file, which names its image and resolution")
    return description


def _pixels(path: Path) -> tuple[Array, Array]:
    """Each pixel's shade from 0 to 1, and whether it is opaque."""
    pillow = need("PIL.Image", "ros")
    try:
        with pillow.open(path) as image:
            if image.mode.startswith("I"):  # 16 bits
                shade = np.asarray(image) / 65535
                return shade, np.ones(shade.shape, bool)
            channels = np.asarray(image.convert("RGBA"))
    except (OSError, pillow.DecompressionBombError) as error:
        raise ValueError(f"its image cannot be read: {error}") from None
    return channels[..., :3].sum(axis=2, dtype=np.uint16) / 765, channels[..., 3] == 255


def _classify(description: dict[str, Any], shade: Array, opaque: Array) -> tuple[Array, Array]:
    """Which cells are occupied, and which are free."""
    mode = str(description.get("mode", "trinary")).lower()
    if mode not in ("trinary", "scale", "raw"):
        raise ValueError(f"mode is {mode!r}, but must be trinary, scale or raw")
    high = number(description["occupied_thresh"], "occupied_thresh")
    low = number(description["free_thresh"], "free_thresh")
    if not 0 <= low <= high <= 1:
        raise ValueError(f"free_thresh {low} and occupied_thresh {high} must rise from 0 to 1")
    if mode == "raw":  # The shade is a percentage.
        occupancy = np.round(shade * 255) / 100
        opaque = opaque & (occupancy <= 1)
    else:
        occupancy = shade if number(description.get("negate", 0), "negate") else 1 - shade
    return opaque & (occupancy > high), opaque & (occupancy < low)


def read_ros_map(path: FilePath, *, unknown: Literal["free", "solid"] | None = None) -> Grid:
    """A ROS occupancy map, in the map's frame, from its YAML file. Needs the extra "ros".

    Cells above ``occupied_thresh`` are solid. Row 0 of the grid is the image's bottom row.

    Args:
        unknown: What the cells that are neither occupied nor free become. "solid" also closes the
            map's border. By default they are free, and an `UnreadFeatureWarning` counts them.
    """
    if unknown not in ("free", "solid", None):
        raise ValueError(f"unknown is {unknown!r}, but must be 'free' or 'solid'")
    unread = Unread(path)
    with located(path):
        description = _description(path)
        resolution = number(description["resolution"], "resolution")
        if resolution <= 0:
            raise ValueError(f"resolution is {resolution}, but must be above 0")
        pose = description["origin"]
        if not isinstance(pose, list) or len(pose) != 3:
            raise ValueError(f"origin is {pose!r}, but must be [x, y, yaw]")
        x, y, yaw = (number(value, "origin") for value in pose)
        shade, opaque = _pixels(Path(path).parent / str(description["image"]))
        occupied, free = _classify(description, shade[::-1], opaque[::-1])
    for key in description:
        if key not in _KEYS:
            unread.add("no key of a map", repr(key))
    if unknown is None and (count := np.count_nonzero(~occupied & ~free)):
        unread.add("taken as free; set `unknown` to free or solid", f"{count} unknown cells")
    unread.report()
    closed = unknown == "solid"
    return Grid(~free if closed else occupied, resolution, (x, y), angle=yaw, solid_outside=closed)
