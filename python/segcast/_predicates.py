"""Exact predicates, row by row. An argument of one row serves all rows of the other.

A row of doubles that lies where floats are too coarse for it gets an origin of its own.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._columns import BOOL, ENDS, FLOAT, POINT, Array, Kind, Table, as_numbers, batch, pack
from ._errors import error_for, first_fault
from ._header import MAX_COORDINATE
from ._origin import too_coarse
from ._outputs import bare_output
from ._results import Flags, Floats, Points

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("lines", "segments", "first", "second"), ENDS),
    "points": POINT,
    "t": POINT._replace(shape=(), is_position=False),
}


def _as_given(value: ArrayLike, name: str, count: int) -> Array:
    rows = as_numbers(value, name).astype(float).reshape(-1, *_KINDS[name].shape)
    return np.broadcast_to(rows, (count, *_KINDS[name].shape))


def _lengths(ends: Array) -> tuple[Array, Array]:
    """Each segment's extent, and whether floats are too coarse for it."""
    with np.errstate(invalid="ignore", over="ignore"):
        extent = np.abs(ends[:, 2:] - ends[:, :2]).max(axis=1)
    far = np.abs(ends).max(axis=1)
    return extent, too_coarse(far, np.where(extent > 0, extent, 1)) & (far <= MAX_COORDINATE)


def _arguments(**values: ArrayLike) -> Table:
    table = batch(
        _KINDS, {name: np.asarray(None) if v is None else v for name, v in values.items()}
    )
    positions = [name for name in table if _KINDS[name].is_position]
    if all(getattr(values[name], "dtype", None) == FLOAT for name in positions) or first_fault(
        table
    ):
        return table
    given = {name: _as_given(values[name], name, table.count) for name in positions}
    rounded = np.any([(given[name] != table[name]).any(axis=1) for name in given], axis=0)
    origin, shortest = np.zeros((table.count, 2)), np.full(table.count, np.inf)
    for ends in (array for array in given.values() if array.shape[1] == 4):
        extent, coarse = _lengths(ends)
        chosen = rounded & coarse & (extent < shortest)
        origin[chosen], shortest[chosen] = ends[chosen, :2], extent[chosen]
    if origin.any():
        for name, array in given.items():
            table[name] = (array - np.tile(origin, array.shape[1] // 2)).astype(FLOAT)
    return table


def _test(
    call: Callable[[Table, Table, Table], _native.Outcome],
    dtype: np.dtype[np.generic],
    out: Array | None,
    both: Table,
) -> Array:
    first, second = Table(both.count), Table(both.count)
    for table, (name, array) in zip((first, second), both.items(), strict=True):
        table["points" if name == "points" else "ends"] = array
    result = bare_output(both.count, dtype, out, both)
    status, row, _ = call(first, second, result)
    if status != 0:
        raise error_for(status, row, both)
    return result["out"]


def _points(call: Callable[[Table], _native.Outcome], given: Table) -> Floats:
    table = Table(given.count)
    for name, array in given.items():
        key = "ends" if name == "segments" else name
        table[key] = array
        pack(table, key)
    table["out"] = np.empty(2 * table.count, FLOAT)
    status, row, _ = call(table)
    if status != 0:
        raise error_for(status, row, given)
    return table["out"].reshape(-1, 2)


def side(
    lines: ArrayLike, points: ArrayLike, *, out: NDArray[np.int8] | None = None
) -> NDArray[np.int8]:
    """1 where each of `points` is in front of its row of `lines`, -1 behind it, and 0 on it.

    The front of a to b is its right, with y up. `out` is an array to fill.
    """
    return _test(_native.side, np.dtype(np.int8), out, _arguments(lines=lines, points=points))


def line_crosses(lines: ArrayLike, segments: ArrayLike, *, out: Flags | None = None) -> Flags:
    """Whether the infinite line through each of `lines` shares a point with each of `segments`.

    `out` is an array to fill.
    """
    return _test(_native.line_crosses, BOOL, out, _arguments(lines=lines, segments=segments))


def segments_meet(first: ArrayLike, second: ArrayLike, *, out: Flags | None = None) -> Flags:
    """Whether the segments `first` and `second` share a point. `out` is an array to fill."""
    return _test(_native.segments_meet, BOOL, out, _arguments(first=first, second=second))


def normal(segments: ArrayLike) -> Floats:
    """The unit front normal of each of `segments`, or (0, 0) if it has no length."""
    return _points(_native.normals, _arguments(segments=segments))


def point_at(segments: ArrayLike, t: ArrayLike) -> Points:
    """The points a + t (b - a) of `segments`, which are exactly a at `t` = 0 and b at 1.

    They are float64 if floats would be too coarse for one of them.
    """
    given = batch(_KINDS, {"segments": np.asarray(segments), "t": np.asarray(t)})
    points = _points(_native.points_at, given)
    if np.asarray(segments).dtype == FLOAT:
        return points
    ends, share = _as_given(segments, "segments", given.count), _as_given(t, "t", given.count)
    if not _lengths(ends)[1].any():
        return points
    a, b, share = ends[:, :2], ends[:, 2:], share[:, np.newaxis]
    return np.asarray(np.where(share < 0.5, a + share * (b - a), b - (1 - share) * (b - a)))
