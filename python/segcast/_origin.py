"""The origin that is subtracted from doubles before they become floats."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._columns import FLOAT, Array, Origin, as_numbers, offset_of
from ._header import MAX_COORDINATE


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


def refuse_rounding(
    label: str, positions: Array, origin: Origin, limit: float, reach: float = MAX_COORDINATE
) -> None:
    """Refuses coordinates within `reach` of the origin that floats would move by over `limit`."""
    local = restore(positions.astype(float), None if origin is None else -origin)
    local = np.where(np.abs(local) <= reach, local, 0)
    if (moved := np.abs(local - local.astype(FLOAT)).max(initial=0)) > limit:
        level = positions[..., :2] if positions.shape[-1] == 3 else positions
        raise ValueError(
            f"{label}: so far from the origin, 32-bit floats would move coordinates by up to "
            f"{moved:.2g}; make the scene with origin={Box.round(level).origin()}"
        )
