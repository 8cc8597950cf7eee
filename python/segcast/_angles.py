"""Directions from angles."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._columns import FLOAT, Array, Table, as_numbers

_SLACK, _COARSE_SLACK = 2.0**-48, 2.0**-22


def unit_vectors(angles: ArrayLike, label: str) -> Array:
    """Exact for an angle that is a multiple of 45 degrees, but for the rounding of its type."""
    given = as_numbers(angles, label)
    table = Table(given.size)
    table["angles"], table["out"] = given.astype(float).ravel(), np.empty(2 * given.size)
    is_coarse = given.itemsize < 8 and given.dtype.kind == "f"
    _native.unit_vectors(table, _COARSE_SLACK if is_coarse else _SLACK)
    return table["out"].reshape(*given.shape, 2)


def facings(angles: ArrayLike, label: str) -> Array:
    """The same in float32. One plain number gives one row."""
    if isinstance(angles, float):
        return np.array(_native.unit_vector(angles, _SLACK), FLOAT, ndmin=2)
    return unit_vectors(angles, label).astype(FLOAT)
