"""ROS occupancy maps, as nav2's map server reads them."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal

import numpy as np

from .._columns import Array
from .._errors import need
from .common import Account, FilePath, counted, number, reading
from .level import OccupancyGrid

_UNKNOWN_GREY = 205  # what the map savers write
_KEYS = ("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode")


def _description(data: bytes) -> dict[str, Any]:
    yaml = need("yaml", "ros")
    try:
        description = yaml.safe_load(data)
    except yaml.YAMLError as error:
        raise ValueError(f"this is not a map's YAML file: {error}") from None
    if not isinstance(description, dict):
        raise ValueError("this is not a map's YAML file, which names its image and resolution")
    return description


def _pixels(path: Path) -> tuple[Array, Array]:
    """Each pixel's grey from 0 to 255, and whether it is opaque."""
    pillow = need("PIL.Image", "ros")
    try:
        with pillow.open(path) as image:
            if image.mode.startswith("I"):  # 16 bits
                grey = np.rint(np.asarray(image) / 257).astype(np.uint8)
                return grey, np.ones(grey.shape, bool)
            channels = np.asarray(image.convert("RGBA").convert("LA"))
    except (OSError, pillow.DecompressionBombError) as error:
        raise ValueError(f"its image cannot be read: {error}") from None
    return channels[..., 0], channels[..., 1] == 255


def _threshold(description: dict[str, Any], name: str) -> np.float32:
    if not 0 <= (value := number(description[name], name)) <= 1:
        raise ValueError(f"{name} is {value}, but must be from 0 to 1")
    return np.float32(value)


def _classify(description: dict[str, Any], grey: Array, opaque: Array) -> tuple[Array, Array]:
    """Which cells are occupied, and which are unknown. Both thresholds include their value."""
    mode = str(description.get("mode", "trinary")).lower()
    if mode not in ("trinary", "scale", "raw"):
        raise ValueError(f"mode is {mode!r}, but must be trinary, scale or raw")
    high, low = _threshold(description, "occupied_thresh"), _threshold(description, "free_thresh")
    greys = np.arange(256, dtype=np.float32)
    if mode == "raw":  # The grey is a percentage.
        unknown = grey > 100
        return (greys / np.float32(100) >= high)[grey] & (grey > 0) & ~unknown, unknown
    shade = greys / np.float32(255)
    occupancy = shade if number(description.get("negate", 0), "negate") else 1 - shade
    free = occupancy <= low
    occupied = (occupancy >= high) & ~free
    unknown = np.zeros(256, bool)  # In scale mode a grey between the two is a known cost.
    if mode == "trinary":
        unknown = ~occupied & ~free
        # For years the saver wrote a free_thresh of 0.25, under which its own grey reads as free.
        unknown[_UNKNOWN_GREY] = not occupied[_UNKNOWN_GREY]
    return occupied[grey] & opaque, unknown[grey] | ~opaque


def read_ros_map(
    path: FilePath, *, unknown: Literal["free", "solid"] | None = None
) -> OccupancyGrid:
    """A ROS occupancy map, in the map's frame, from its YAML file at `path`. Needs the extra "ros".

    Cells at or above ``occupied_thresh`` are solid. Row 0 of the grid is the image's bottom row.

    Args:
        unknown: What the cells that were never seen become. "solid" also closes the map's border.
            By default they are free, and are counted in `left`.
    """
    if unknown not in ("free", "solid", None):
        raise ValueError(f"unknown is {unknown!r}, but must be 'free' or 'solid'")
    account = Account(path)
    with reading(path, "ros") as data:
        description = _description(data)
        resolution = number(description["resolution"], "resolution")
        if resolution <= 0:
            raise ValueError(f"resolution is {resolution}, but must be above 0")
        pose = description["origin"]
        if not isinstance(pose, list) or len(pose) != 3:
            raise ValueError(f"origin is {pose!r}, but must be [x, y, yaw]")
        x, y, yaw = (number(value, "origin") for value in pose)
        grey, opaque = _pixels(Path(path).parent / str(description["image"]))
        occupied, unseen = _classify(description, grey[::-1], opaque[::-1])
    account.taken.append(counted(np.count_nonzero(occupied), "occupied cell"))
    for key in description:
        if key not in _KEYS:
            account.leave("no key of a map", repr(key))
    if count := np.count_nonzero(unseen):
        if unknown is None:
            account.leave("taken as free; set `unknown` to free or solid", f"{count} unknown cells")
        else:
            account.taken.append(f"{counted(count, 'unknown cell')}, as {unknown}")
    closed = unknown == "solid"
    solid = occupied | unseen if closed else occupied
    grid = OccupancyGrid(solid, resolution, (x, y), angle=yaw, solid_outside=closed)
    grid.taken, grid.left = account.taken, account.close()
    return grid
