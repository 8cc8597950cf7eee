"""Segments from polylines and polygons."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._columns import FLAG, FLOAT, INTEGER, POINT, SIGN, Array, Table, as_numbers, batch
from ._errors import check, first_fault
from ._header import BAD_SOLID, PLAIN_WALL, SOLID_INSIDE, SOLID_OUTSIDE
from ._origin import origin_for
from ._segments import SEGMENT_KINDS, Segments

Side: TypeAlias = Literal["inside", "outside"] | None

_SIDES = {"inside": SOLID_INSIDE, "outside": SOLID_OUTSIDE, None: PLAIN_WALL}
_KINDS = {"paths": INTEGER, "closed": FLAG, **SEGMENT_KINDS}


def side_number(side: Any) -> int:
    if not (side is None or isinstance(side, str)) or side not in _SIDES:
        raise ValueError(f"solid is {side!r}, but must be 'inside', 'outside' or None")
    return _SIDES[side]


def from_paths(
    paths: Iterable[ArrayLike],
    *,
    closed: ArrayLike = False,
    solid: Side | Iterable[Side] = None,
    id: ArrayLike | None = None,
    layers: ArrayLike | None = None,
    bottom: ArrayLike | None = None,
    top: ArrayLike | None = None,
    density: ArrayLike | None = None,
) -> Segments:
    """The segments of polylines and polygons, in their order and the precision that they have.

    Each keyword has one value for all paths, or one for each.

    Args:
        paths: Arrays of points, each of shape (k, 2). One point gives a segment of no length.
        closed: Joins the last point to the first.
        solid: "inside" for a crate or "outside" for a room, whichever way it winds. An outside path
            within an inside one is a hole in it. Default: plain walls.
        id, layers, bottom, top, density: As for `Segments`.
    """
    arrays = [as_numbers(path, f"paths[{index}]") for index, path in enumerate(paths)]
    for index, path in enumerate(arrays):
        if path.shape[1:] != (2,) and path.shape != (0,):
            hint = "; pass one path as [path]" if path.shape == (2,) else ""
            raise ValueError(
                f"paths[{index}] must have shape (k, 2), but has shape {path.shape}{hint}"
            )
    points = np.concatenate([path.reshape(-1, 2) for path in arrays] or [np.empty((0, 2))])
    if first_fault(batch({"points": POINT}, {"points": points})):
        for index, path in enumerate(arrays):
            if fault := first_fault(batch({f"paths[{index}]": POINT}, {f"paths[{index}]": path})):
                raise ValueError(fault)
    sides = solid if isinstance(solid, Iterable) and not isinstance(solid, str) else [solid]
    signs = None if solid is None else [side_number(side) for side in sides]
    values = {"id": id, "layers": layers, "bottom": bottom, "top": top, "density": density}
    return chain(
        points, [len(path) for path in arrays], {"closed": closed, "solid": signs, **values}
    )


def chain(points: Array, lengths: ArrayLike, attributes: Mapping[str, Any]) -> Segments:
    """`from_paths`, with all the points in one array and `solid` as the header's numbers."""
    paths = batch(_KINDS, {"paths": lengths, **attributes})
    if paths.count != len(paths["paths"]):
        raise ValueError(f"there is one path, but a keyword has {paths.count} rows")
    if fault := first_fault(paths):
        raise ValueError(fault)
    each = {name: np.broadcast_to(array, paths.count) for name, array in paths.items()}
    length, closed = each.pop("paths").astype(np.intp), each.pop("closed")

    # Each point starts a segment to the next, but the last of a path goes to its first, or nowhere.
    path = np.repeat(np.arange(paths.count), length)
    start = np.arange(len(points))
    first = (np.cumsum(length) - length)[path]
    is_last = start == first + length[path] - 1
    kept = ~is_last | (closed | (length == 1))[path]
    ends = np.hstack([points, points[np.where(is_last, first, start + 1)]])[kept]

    made = {name: values[path[kept]] for name, values in each.items()}
    if "solid" in each:
        made["solid"] = _faces(points, paths, len(ends))
    return Segments(ends, **made)


def _faces(points: Array, paths: Table, count: int) -> Array:
    """The library's `solid` for each segment. Its floats would lose the precision of the ends."""
    corners = batch({"points": POINT}, {"points": points}, origin_for("auto", points))
    paths["length"] = paths["paths"]
    out = Table(count)
    out["ends"], out["solid"] = np.empty((count, 4), FLOAT), np.zeros(count, SIGN)
    status, row, _ = outcome = _native.from_paths(corners, paths, out)
    if status == BAD_SOLID:
        raise ValueError(f"paths[{row}] is open, but solid needs closed=True")
    check(outcome, corners)
    return out["solid"]
