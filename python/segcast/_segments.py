"""Segments with their attributes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _native
from ._columns import (
    ENDS,
    FLAG,
    FLOAT,
    INTEGER,
    POINT,
    RADIUS,
    VECTOR,
    WORD,
    Array,
    Origin,
    Table,
    as_numbers,
    batch,
    column,
)
from ._constants import ALL_LAYERS, NONE
from ._errors import check, first_fault
from ._results import Flags, Floats, Points, Words

SEGMENT_KINDS = {
    "ends": ENDS,
    "id": INTEGER,
    "layers": INTEGER,
    "radius": RADIUS,
    "one_sided": FLAG,
    "move": VECTOR,
}
_DEFAULTS = {"id": NONE, "layers": ALL_LAYERS, "radius": 0, "one_sided": False, "move": (0, 0)}


def ends_of(value: ArrayLike, label: str) -> Array:
    """Rows of (ax, ay, bx, by), in the type that they have."""
    first = value[0] if isinstance(value, list | tuple) and value else value
    if hasattr(first, "geom_type"):
        raise TypeError(f"{label} holds geometry; pass segcast.from_shapely({label})")
    if isinstance(value, str | os.PathLike):
        raise TypeError(f"{label} is a path; read it first, with such as segcast.read_ros_map")
    ends = as_numbers(value, label)
    if ends.dtype.kind == "b":
        raise TypeError(f"{label} holds booleans; for a grid, pass segcast.Grid({label})")
    if ends.shape[1:] == (2, 2) or ends.shape in ((4,), (0,)):
        return ends.reshape(-1, 4)
    if ends.shape[1:] != (4,):
        raise ValueError(f"{label} must have shape (n, 4) or (n, 2, 2), but has shape {ends.shape}")
    return ends


class Segments:
    """Segments with attributes, each of which is one value or a value for each segment.

    Args:
        ends: Rows of (ax, ay, bx, by), of shape (n, 4) or (n, 2, 2).
        id: What the segment belongs to, for rays to ignore. Default: `NONE`.
        layers: Bits. A segment counts for a query whose mask shares one. Default: all.
        radius: Makes the segment a capsule, or a circle if its ends are equal.
        one_sided: Stops only what comes from the front: the right of a to b, with y up.
        move: How far a moving segment travels in the coming frame, as (dx, dy).
    """

    def __init__(
        self,
        ends: ArrayLike,
        *,
        id: ArrayLike | None = None,
        layers: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        one_sided: ArrayLike | None = None,
        move: ArrayLike | None = None,
    ) -> None:
        def optional(value: ArrayLike | None, label: str) -> Array | None:
            return None if value is None else as_numbers(value, label)

        self.ends: Array = ends_of(ends, "ends")
        self.id = optional(id, "id")
        self.layers = optional(layers, "layers")
        self.radius = optional(radius, "radius")
        self.one_sided = optional(one_sided, "one_sided")
        self.move = optional(move, "move")

    def __len__(self) -> int:
        return len(self.ends)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self.ends, dtype) if copy else np.asarray(self.ends, dtype)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self)}, with {', '.join(self._given())}>"

    def _given(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in SEGMENT_KINDS if getattr(self, name) is not None
        }

    def replace(self, **attributes: ArrayLike | None) -> Segments:
        """The same segments with some attributes changed, as in ``walls.replace(layers=2)``."""
        return Segments(**{**self._given(), **attributes})

    @staticmethod
    def join(parts: Iterable[Segments | ArrayLike]) -> Segments:
        """The segments of all the parts, in order."""
        sets = [part if isinstance(part, Segments) else Segments(part) for part in parts]
        joined = {}
        for name, default in _DEFAULTS.items():
            if any(name in part._given() for part in sets):
                kind = SEGMENT_KINDS[name]
                values = [column(part._given().get(name, default), kind, name) for part in sets]
                joined[name] = np.concatenate(
                    [
                        np.broadcast_to(value, (len(part), *kind.shape))
                        for value, part in zip(values, sets, strict=True)
                    ]
                )
        return Segments(np.concatenate([part.ends for part in sets] or [np.empty(0)]), **joined)

    def _table(self, origin: Origin, label: str) -> Table:
        table = batch(SEGMENT_KINDS, {"id": _NO_ID, **self._given()}, origin, label)
        if table.count != len(self):
            name = next(name for name in table if len(table[name]) == table.count)
            raise ValueError(f"{table.label(name)} has {table.count} rows, but {label} has 1")
        return table


_NO_ID = np.array([NONE], WORD)


class StoredSegments(Segments):
    """Segments read back from a scene, with every attribute and `enabled`."""

    ends: Points
    id: Words
    layers: Words
    radius: Floats
    one_sided: Flags
    move: Floats
    enabled: Flags
    """Whether each is switched on. A scene that is given these segments does not read it."""


def from_paths(
    paths: Iterable[ArrayLike], *, closed: ArrayLike = False, id: ArrayLike | None = None
) -> Segments:
    """The segments of polylines and polygons, in the precision that they have.

    Args:
        paths: Arrays of points, each of shape (k, 2). One point gives a segment of no length.
        closed: Joins the last point to the first: for all paths, or for each.
            With y up, a counter-clockwise polygon faces outward.
        id: The id of all paths' segments, or of each path's.
    """
    arrays = [as_numbers(path, f"paths[{index}]") for index, path in enumerate(paths)]
    for index, path in enumerate(arrays):
        if path.shape[1:] != (2,) and path.shape != (0,):
            raise ValueError(f"paths[{index}] must have shape (k, 2), but has shape {path.shape}")
    points = np.concatenate([path.reshape(-1, 2) for path in arrays] or [np.empty((0, 2))])
    lengths = [len(path) for path in arrays]
    if first_fault(batch({"points": POINT}, {"points": points})):
        for index, path in enumerate(arrays):
            if fault := first_fault(batch({f"paths[{index}]": POINT}, {f"paths[{index}]": path})):
                raise ValueError(fault)
    return chain(points, lengths, closed, id)


def chain(points: Array, lengths: ArrayLike, closed: ArrayLike, id: ArrayLike | None) -> Segments:
    """`from_paths`, with all the points in one array."""
    paths = batch(
        {"paths": INTEGER, "closed": FLAG, "id": INTEGER},
        {"paths": lengths, "closed": closed, "id": id},
    )
    if paths.count != len(paths["paths"]):
        raise ValueError(f"there is one path, but closed or id has {paths.count} rows")
    paths["length"] = paths["paths"]
    # The library joins floats. It is given each point's index, in two parts that floats hold
    # exactly, so that doubles keep their precision until a scene subtracts its origin.
    indexes = Table(len(points))
    indexes["points"] = np.stack(np.divmod(np.arange(len(points)), 1 << 16), 1).astype(FLOAT)
    out = Table(len(points))
    out["ends"], out["id"] = np.empty((out.count, 4), FLOAT), np.empty(out.count, WORD)
    count = check(_native.from_paths(indexes, paths, out))
    parts = out["ends"][:count].astype(np.intp)
    ends = points[(parts[:, 0::2] << 16) + parts[:, 1::2]]
    ids = None if id is None else np.broadcast_to(paths["id"], paths.count)[out["id"][:count]]
    return Segments(ends, id=ids)
