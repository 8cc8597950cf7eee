"""Turns arguments into arrays that the library can read in place."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._header import MAX_COORDINATE, SEAM_BEHIND, SEAM_IN_FRONT

Array: TypeAlias = NDArray[Any]
Origin: TypeAlias = NDArray[np.float64] | None  # None is (0, 0)

FLOAT, DOUBLE = np.dtype(np.float32), np.dtype(np.float64)
WORD, SIGN, BOOL = np.dtype(np.uint32), np.dtype(np.int8), np.dtype(np.bool_)
_LARGEST_STRIDE = 0xFFFFFFFE


class Kind(NamedTuple):
    """What one row of a column holds."""

    dtype: np.dtype[Any]
    shape: tuple[int, ...] = ()
    is_position: bool = False  # so the origin applies
    low: float = -np.inf
    high: float = np.inf
    rule: str = ""  # what `low` and `high` mean, for an error message
    takes_z: bool = False  # as a third coordinate


_COORDINATE = (-MAX_COORDINATE, MAX_COORDINATE, "must be finite and at most 2**40 in size")
POINT = Kind(FLOAT, (2,), True, *_COORDINATE)
ENDS = Kind(FLOAT, (4,), True, *_COORDINATE)
VECTOR = Kind(FLOAT, (2,), False, *_COORDINATE)
POINT_Z, VECTOR_Z = POINT._replace(takes_z=True), VECTOR._replace(takes_z=True)
COORDINATE = Kind(FLOAT, (), False, *_COORDINATE)
BOTTOM = Kind(FLOAT, high=MAX_COORDINATE, rule="must be -inf, or at most 2**40 in size")
TOP = Kind(FLOAT, low=-MAX_COORDINATE, rule="must be inf, or at most 2**40 in size")
RADIUS = Kind(FLOAT, (), False, 0, MAX_COORDINATE, "must be from 0 to 2**40")
LIMIT = Kind(FLOAT, (), False, 0, np.inf, "must be 0 or more")
SHARE = Kind(FLOAT, (), False, 0, 1, "must be from 0 to 1")
SOLID = Kind(SIGN, (), False, SEAM_IN_FRONT, SEAM_BEHIND, "must be 1, -1 or 0; or 2 or -2, a seam")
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

    def place(self, row: int) -> str:
        """What the caller calls a row."""
        return str(row)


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
        if array.size > 0 and hasattr(array.flat[0], "geom_type"):
            raise TypeError(
                f"{label} holds geometry; pass shapely.get_coordinates({label}), through "
                "Level.project if the level was projected"
            )
        what = type(value).__name__ if array.ndim == 0 else f"an array of {array.dtype}"
        raise TypeError(f"{label} must hold real numbers, but is {what}")
    return array


def _as_rows(array: Array, kind: Kind, label: str) -> Array:
    shape = (3,) if kind.takes_z and array.shape[-1:] == (3,) else kind.shape
    if array.shape == shape:
        return array[np.newaxis]
    if array.ndim > 0 and array.shape[1:] == shape:
        return array
    if array.shape == (0,):
        return array.reshape(0, *shape)
    wanted = f"(n, {kind.shape[0]}) or ({kind.shape[0]},)" if shape else "(n,), or be one number"
    with_z = ", or (n, 3) with z" if kind.takes_z else ""
    raise ValueError(f"{label} must have shape {wanted}{with_z}, but has shape {array.shape}")


def _as_words(array: Array, label: str) -> Array:
    """Negative numbers wrap, so that -1 is NONE and ~2 is a mask."""
    if array.size > 0:
        if array.dtype.kind in "fb":
            raise TypeError(f"{label} must hold integers, but holds {array.dtype}")
        low, high = (array.item(),) * 2 if array.size == 1 else (array.min(), array.max())
        if int(low) < -(2**31) or int(high) >= 2**32:
            row = np.argwhere((array < -(2.0**31)) | (array >= 2.0**32))[0][0]
            raise ValueError(f"{label}[{row}] is {array[row]}, but must fit 32 bits")
    return array.astype(WORD)


def _as_signs(array: Array, kind: Kind, label: str) -> Array:
    if len(bad := np.flatnonzero(~np.isin(array, np.arange(kind.low, kind.high + 1)))) > 0:
        raise ValueError(f"{label}[{bad[0]}] is {array[bad[0]]}, but {kind.rule}")
    return array.astype(SIGN)


def is_walkable(array: Array) -> bool:
    """Whether the library can step from row to row."""
    return 0 <= array.strides[0] <= _LARGEST_STRIDE or len(array) < 2


def offset_of(origin: NDArray[np.float64], width: int) -> Array:
    """The origin, for rows of a point, a point with z, or a segment's two ends."""
    return origin if width == 2 else np.concatenate((origin, origin if width == 4 else (0,)))


def is_below(array: Array, limit: float) -> bool:
    """Whether every number is smaller than the limit in size. NumPy is slow to say so of a few."""
    if array.size <= 32 and math.hypot(*array.ravel().tolist()) < limit:
        return True
    return bool(np.abs(array).max(initial=0) < limit)


@functools.lru_cache(maxsize=256, typed=True)
def _constant(value: float, dtype: np.dtype[Any]) -> Array | None:
    """A plain number as a column, if it needs no more checks. Most come again in every frame."""
    if dtype is FLOAT and abs(value) <= MAX_COORDINATE:
        array = np.array((value + 0,), FLOAT)  # -0.0 would share its place with 0.0
    elif dtype is WORD and type(value) is int and -(2**31) <= value < 2**32:
        array = np.array((value % 2**32,), WORD)
    else:
        return None
    array.flags.writeable = False
    return array


def column(value: ArrayLike, kind: Kind, label: str, origin: Origin = None) -> Array:
    """The value as rows of its kind. It is copied only if it has to be."""
    array = as_numbers(value, label)
    if array.ndim == 0 or array.shape[1:] != kind.shape:
        array = _as_rows(array, kind, label)
    if origin is not None and kind.is_position:
        array = array - offset_of(origin, array.shape[1])
    if array.dtype == kind.dtype:
        return array if is_walkable(array) else array.copy()
    if kind.dtype is WORD:
        return _as_words(array, label)
    if kind.dtype is SIGN:
        return _as_signs(array, kind, label)
    if array.size <= 32 and is_below(array, MAX_COORDINATE):
        return array.astype(kind.dtype)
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
        kind = kinds[name]
        array = None
        if type(value) is np.ndarray:
            if (
                origin is None
                and value.dtype is kind.dtype
                and value.shape[1:] == kind.shape
                and value.ndim > 0
                and 0 <= value.strides[0] <= _LARGEST_STRIDE
            ):
                array = value
        elif (type(value) is float or type(value) is int) and not kind.shape:
            array = _constant(value, kind.dtype)
        if array is None:
            array = column(value, kind, label_of(prefix, name), origin)
        table[name] = array
        if (count := len(array)) == 1:
            continue
        if counted and count != table.count:
            one, other = table.label(name), table.label(counted)
            raise ValueError(f"{one} has {count} rows, but {other} has {table.count}")
        counted, table.count = name, count
    return table


def pack(table: Table, name: str) -> None:
    """Gives a column a copy of its own, with a row for each of the table's and no gaps."""
    array = table[name]
    table[name] = np.broadcast_to(array, (table.count, *array.shape[1:])).flatten()
