"""Directions from angles."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._columns import Array, Table, as_numbers


def unit_vectors(angles: ArrayLike, label: str) -> Array:
    """Exact for an angle that is a multiple of 45 degrees, but for the rounding of its type."""
    given = as_numbers(angles, label)
    table = Table(given.size)
    table["angles"], table["out"] = given.astype(float).ravel(), np.empty(2 * given.size)
    is_coarse = given.itemsize < 8 and given.dtype.kind == "f"
    _native.unit_vectors(table, 2.0**-22 if is_coarse else 2.0**-48)
    return table["out"].reshape(*given.shape, 2)
