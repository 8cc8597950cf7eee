"""Turns arguments into arrays that the library can read in place."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._constants import MAX_COORDINATE

Array: TypeAlias = NDArray[Any]
Origin: TypeAlias = NDArray[np.float64] | None  # None is (0, 0)

FLOAT, WORD, BOOL = np.dtype(np.float32), np.dtype(np.uint32), np.dtype(np.bool_)
_LARGEST_STRIDE = 0xFFFFFFFE


class Kind(NamedTuple):
    """What one row of a column holds."""

    dtype: np.dtype[Any]
    shape: tuple[int, ...] = ()
    is_position: bool = False  # so the origin applies
    low: float = -np.inf
    high: float = np.inf
    rule: str = ""  # what `low` and `high` mean, for an error message


_COORDINATE = (-MAX_COORDINATE, MAX_COORDINATE, "must be finite and at most 2**40 in size")
POINT = Kind(FLOAT, (2,), True, *_COORDINATE)
ENDS = Kind(FLOAT, (4,), True, *_COORDINATE)
VECTOR = Kind(FLOAT, (2,), False, *_COORDINATE)
RADIUS = Kind(FLOAT, (), False, 0, MAX_COORDINATE, "must be from 0 to 2**40")
LIMIT = Kind(FLOAT, (), False, 0, np.inf, "must be 0 or more")
SHARE = Kind(FLOAT, (), False, 0, 1, "must be from 0 to 1")
REAL = Kind(FLOAT)
INTEGER = Kind(WORD)
FLAG = Kind(BOOL)


class Table(dict[str, Array]):
    """Arrays by name, each with `count` rows or one. This is what the extension module takes."""

    __slots__ = ("count", "kinds", "prefix")

    def __init__(self, count: int, prefix: str = "", kinds: Mapping[str, Kind] = {}) -> None:
        self.count = count
        self.prefix = prefix  # of its columns' names, in error messages
        self.kinds = kinds

    def label(self, name: str) -> str:
        """What the caller calls a column."""
        return label_of(self.prefix, name)


def label_of(prefix: str, name: str) -> str:
    if not prefix:
        return name
    return prefix if name in ("ends", "positions") else f"{prefix}.{name}"


def as_numbers(value: ArrayLike, label: str) -> Array:
    """An array of real numbers or booleans, in the type that it has."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{label} is not a regular array: {error}") from None
    if array.dtype.kind not in "fiub":
        what = type(value).__name__ if array.ndim == 0 else f"an array of {array.dtype}"
        raise TypeError(f"{label} must hold real numbers, but is {what}")
    return array


def _as_rows(array: Array, shape: tuple[int, ...], label: str) -> Array:
    if array.shape == shape:
        return array[np.newaxis]
    if array.shape == (0,):
        return array.reshape(0, *shape)
    wanted = f"(n, {shape[0]}) or ({shape[0]},)" if shape else "(n,), or be one number"
    raise ValueError(f"{label} must have shape {wanted}, but has shape {array.shape}")


def _as_words(array: Array, label: str) -> Array:
    """Negative numbers wrap, so that -1 is NONE and ~2 is a mask."""
    if array.size > 0:
        if array.dtype.kind in "fb":
            raise TypeError(f"{label} must hold integers, but holds {array.dtype}")
        if int(array.min()) < -(2**31) or int(array.max()) >= 2**32:
            row = np.argwhere((array < -(2.0**31)) | (array >= 2.0**32))[0][0]
            raise ValueError(f"{label}[{row}] is {array[row]}, but must fit 32 bits")
    return array.astype(WORD)


def is_walkable(array: Array) -> bool:
    """Whether the library can step from row to row."""
    return len(array) < 2 or 0 <= array.strides[0] <= _LARGEST_STRIDE


def column(value: ArrayLike, kind: Kind, label: str, origin: Origin = None) -> Array:
    """The value as rows of its kind. It is copied only if it has to be."""
    array = as_numbers(value, label)
    if array.ndim == 0 or array.shape[1:] != kind.shape:
        array = _as_rows(array, kind.shape, label)
    if origin is not None and kind.is_position:
        array = array - np.resize(origin, kind.shape)
    if array.dtype == kind.dtype:
        return array if is_walkable(array) else array.copy()
    if kind.dtype is WORD:
        return _as_words(array, label)
    with np.errstate(over="ignore"):  # The library refuses the infinity.
        return array.astype(kind.dtype)


def batch(
    kinds: Mapping[str, Kind], values: Mapping[str, Any], origin: Origin = None, prefix: str = ""
) -> Table:
    """Converts the values that are not None. Those of one row serve all rows of the others."""
    table = Table(1, prefix, kinds)
    counted = ""
    for name, value in values.items():
        if value is None:
            continue
        label = label_of(prefix, name)
        array = table[name] = column(value, kinds[name], label, origin)
        if len(array) == 1:
            continue
        if counted and len(array) != table.count:
            raise ValueError(f"{label} has {len(array)} rows, but {counted} has {table.count}")
        counted, table.count = label, len(array)
    return table


def pack(table: Table, name: str) -> None:
    """Gives a column a copy of its own, with a row for each of the table's and no gaps."""
    array = table[name]
    table[name] = np.broadcast_to(array, (table.count, *array.shape[1:])).flatten()
