"""The origin that is subtracted from doubles before they become floats."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from ._columns import Array, Origin, as_numbers
from ._constants import MAX_COORDINATE
from ._errors import PrecisionWarning, warn


def pair_of(value: ArrayLike, label: str) -> tuple[float, float]:
    array = as_numbers(value, label)
    if array.shape != (2,) or not np.isfinite(array).all():
        raise ValueError(f"{label} must be two finite numbers, but is {value!r}")
    return float(array[0]), float(array[1])


def origin_of(value: ArrayLike) -> Origin:
    pair = pair_of(value, "origin")
    return np.array(pair) if any(pair) else None


def restore(positions: Array, origin: Origin) -> Array:
    """Adds the origin back, in double."""
    return positions if origin is None else positions + np.resize(origin, positions.shape[-1])


def _bounds(ends: Array) -> tuple[Array, Array]:
    x, y = ends[..., 0::2], ends[..., 1::2]
    return np.array([x.min(), y.min()], float), np.array([x.max(), y.max()], float)


def extent_of(ends: Array) -> float:
    """The longer side of the box round some points or segments."""
    if ends.size == 0:
        return 0
    low, high = _bounds(ends)
    return float(max(high - low))


def center_of(ends: Array) -> tuple[float, float]:
    """A round number near the middle of some points or segments."""
    if ends.size == 0 or not np.isfinite(ends).all():
        return 0, 0
    low, high = _bounds(ends)
    digits = 1 - int(np.floor(np.log10(max(high - low) or 1)))
    x, y = (round(float(middle), digits) for middle in (low + high) / 2)
    return x, y


def harmful_rounding(ends: Array, origin: Origin, extent: float) -> float:
    """How far becoming floats moves any coordinate, if that matters at this extent; or else 0.

    About the middle of a level, rounding moves nothing by more than 3e-8 of the extent.
    """
    local = ends.astype(float) if origin is None else ends - np.resize(origin, ends.shape[-1])
    if local.size == 0 or not np.abs(local).max() <= MAX_COORDINATE:
        return 0  # The library refuses these.
    moved = float(np.abs(local - local.astype(np.float32)).max())
    return moved if moved > 1e-5 * extent > 0 or moved > max(0.01, 1e-6 * extent) else 0


def warn_of_rounding(label: str, ends: Array, origin: Origin, extent: float) -> None:
    if moved := harmful_rounding(ends, origin, extent):
        warn(
            f"{label}: rounding to 32-bit floats moves coordinates by up to {moved:.2g}, because "
            f"they are far from the origin; pass origin={center_of(ends)}",
            PrecisionWarning,
        )
