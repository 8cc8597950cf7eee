"""The origin that is subtracted from doubles before they become floats."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._columns import FLOAT, Array, Origin, as_numbers, offset_of
from ._header import MAX_COORDINATE

FAR = 2.0**17  # Nearer than this, rounding moves nothing by 0.01.


def pair_of(value: ArrayLike, label: str) -> tuple[float, float]:
    array = as_numbers(value, label)
    if array.shape != (2,) or not np.isfinite(array).all():
        raise ValueError(f"{label} must be two finite numbers, but is {value!r}")
    return float(array[0]), float(array[1])


def restore(positions: Array, origin: Origin) -> Array:
    """Adds the origin back, in double."""
    return positions if origin is None else positions + offset_of(origin, positions.shape[-1])


def too_coarse(far: Any, extent: Any) -> Any:
    """Whether floats are too far apart for something of this extent, this far from zero."""
    return (far > 128 * extent) | ((far >= 65536) & (far > 8 * extent))


class Box(NamedTuple):
    """The box round some points or segments. It is (0, 0) alone if there are none, or bad ones."""

    low_x: float = 0.0
    low_y: float = 0.0
    high_x: float = 0.0
    high_y: float = 0.0

    @staticmethod
    def round(ends: Array, radius: Array | None = None) -> Box:
        if ends.size == 0:
            return Box()
        x, y = ends[..., 0::2], ends[..., 1::2]
        margin = 0.0 if radius is None else float(radius.max(initial=0))
        low = float(x.min()) - margin, float(y.min()) - margin
        box = Box(*low, float(x.max()) + margin, float(y.max()) + margin)
        return box if math.isfinite(sum(box)) and max(map(abs, box)) < 2.0**64 else Box()

    @property
    def extent(self) -> float:
        return max(self.high_x - self.low_x, self.high_y - self.low_y)

    def reach(self, origin: Origin = None) -> float:
        """Its largest coordinate, less the origin."""
        x, y = (0.0, 0.0) if origin is None else origin.tolist()
        return max(x - self.low_x, self.high_x - x, y - self.low_y, self.high_y - y)

    def origin(self) -> tuple[float, float]:
        """A round point just below the low corner, or 0 along an axis on which the box is near.

        Floats next to an origin are finer than the doubles there. With the origin outside the box,
        adding it back to a point among the walls is exact, so a safe point stays safe.
        """
        extent = self.extent or 1
        step = 2.0 ** (math.floor(math.log2(extent)) - 2)

        def below(low: float, high: float) -> float:
            return (math.floor(low / step) - 1) * step if max(-low, high) > 2 * extent else 0.0

        return below(self.low_x, self.high_x), below(self.low_y, self.high_y)


def origin_for(origin: ArrayLike, ends: Array, radius: Array | None = None) -> Origin:
    """The origin as it was given; or for "auto", one for these walls if they need any."""
    if not isinstance(origin, str):
        pair = pair_of(origin, "origin")
    elif origin != "auto":
        raise ValueError(f"origin is {origin!r}, but must be a point or 'auto'")
    else:
        box = Box.round(ends, radius)
        far = box.reach()
        # Walls that are floats already keep the C library's bits, short of survey coordinates.
        needed = too_coarse(far, box.extent or 1) and (ends.dtype != FLOAT or far >= 65536)
        pair = box.origin() if needed else (0.0, 0.0)
    return np.array(pair) if any(pair) else None


def noticeable(extent: float) -> float:
    """How far rounding may move a coordinate in a level of this extent."""
    return min(1e-3 * extent or math.inf, max(0.01, 1e-6 * extent))


def scale_of(rows: Array, radius: Array | None, origin: Origin, box: Box) -> float:
    """The extent to judge the rounding of these segments or points by. `box` is round them.

    A site with a stray wall at (0, 0) is no large level. So where floats are too coarse for the
    rows in the outer half, it is their extent, and at most 10**4 of their mean lengths.
    """
    reach = box.reach(origin)
    if box == Box() or (rows.dtype == FLOAT and reach < FAR):
        return box.extent
    local = np.abs(rows if origin is None else restore(rows, -origin), dtype=float)
    is_far = np.maximum(local[..., 0], local[..., 1]) > reach / 2
    is_far &= np.maximum(local[..., -2], local[..., -1]) > reach / 2
    if not is_far.any():
        return box.extent
    far = rows[is_far].astype(float)
    length = float(np.abs(far[:, -2:] - far[:, :2]).max(axis=1).mean())
    scale = min(Box.round(far, radius).extent, 1e4 * length or math.inf)
    return scale if reach * 2.0**-24 > noticeable(scale) else box.extent


def _moved(positions: Array, origin: Origin, reach: float) -> Array:
    local = restore(positions.astype(float), None if origin is None else -origin)
    local = np.where(np.abs(local) <= reach, local, 0)
    return np.asarray(np.abs(local - local.astype(FLOAT)))


def refuse_rounding(
    label: str, positions: Array, origin: Origin, limit: float, reach: float = MAX_COORDINATE
) -> None:
    """Refuses coordinates within `reach` of the origin that floats would move by over `limit`."""
    moved = _moved(positions, origin, reach)
    if moved.max(initial=0) <= limit:
        return
    harm = f"32-bit floats would move coordinates by up to {moved.max():.2g}"
    level = positions[..., :2] if positions.shape[-1] == 3 else positions
    box = Box.round(level)
    better = box.origin()
    if level.shape[-1] == 4:
        limit = noticeable(scale_of(level, None, np.array(better), box))
    if _moved(level, np.array(better), reach).max() <= limit:
        raise ValueError(
            f"{label}: so far from the origin, {harm}; make the scene with origin={better}"
        )
    worst = positions.reshape(-1, positions.shape[-1])[moved.argmax() // positions.shape[-1]]
    raise ValueError(
        f"{label}: these lie so far apart that no origin suits all, and {harm}, as in "
        f"{worst.tolist()}. Remove any stray ones, as at (0, 0), or give each part a scene; or "
        "accept the rounding with astype(np.float32)"
    )


def refuse_far_bodies(label: str, positions: Array, origin: Origin, extent: float) -> None:
    """Agents and bullets, unlike rays, need their precision where there are no walls too."""
    box = Box.round(level := positions[..., :2])
    if box.reach(origin) >= FAR:
        limit = noticeable(max(extent, scale_of(level, None, origin, box)))
        refuse_rounding(label, level, origin, max(limit, 0.01))
