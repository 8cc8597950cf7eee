"""Exact predicates, row by row. An argument of one row serves all rows of the other."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._columns import BOOL, ENDS, FLOAT, POINT, Array, Kind, Table, batch, pack
from ._errors import error_for
from ._outputs import bare_output
from ._results import Flags, Floats

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("lines", "segments", "first", "second"), ENDS),
    "points": POINT,
    "t": POINT._replace(shape=(), is_position=False),
}


def _arguments(**values: ArrayLike) -> Table:
    return batch(_KINDS, {name: np.asarray(None) if v is None else v for name, v in values.items()})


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
    """1 where the point is in front of the line (to its right, with y up), -1 behind, 0 on it."""
    return _test(_native.side, np.dtype(np.int8), out, _arguments(lines=lines, points=points))


def line_crosses(lines: ArrayLike, segments: ArrayLike, *, out: Flags | None = None) -> Flags:
    """Whether the infinite line through each row of `lines` shares a point with the segment."""
    return _test(_native.line_crosses, BOOL, out, _arguments(lines=lines, segments=segments))


def segments_meet(first: ArrayLike, second: ArrayLike, *, out: Flags | None = None) -> Flags:
    """Whether the two segments share a point."""
    return _test(_native.segments_meet, BOOL, out, _arguments(first=first, second=second))


def normal(segments: ArrayLike) -> Floats:
    """Each segment's unit front normal, or (0, 0) if it has no length."""
    return _points(_native.normals, _arguments(segments=segments))


def point_at(segments: ArrayLike, t: ArrayLike) -> Floats:
    """The points a + t (b - a), which are exactly a at t = 0 and exactly b at t = 1."""
    return _points(_native.points_at, _arguments(segments=segments, t=t))
