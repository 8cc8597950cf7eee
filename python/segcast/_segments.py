"""Segments with their attributes."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._columns import (
    BOTTOM,
    ENDS,
    FLAG,
    INTEGER,
    RADIUS,
    SOLID,
    TOP,
    VECTOR,
    Array,
    Origin,
    Table,
    as_numbers,
    batch,
    column,
)
from ._header import ALL_LAYERS, NONE, PLAIN_WALL
from ._plot import plot_walls
from ._results import Flags, Floats, Points, Rows, Words

if TYPE_CHECKING:
    from typing_extensions import Self

SEGMENT_KINDS = {
    "ends": ENDS,
    "id": INTEGER,
    "layers": INTEGER,
    "radius": RADIUS,
    "one_sided": FLAG,
    "move": VECTOR,
    "solid": SOLID,
    "bottom": BOTTOM,
    "top": TOP,
    "density": RADIUS,
}
DEFAULTS: dict[str, Any] = {
    "id": NONE,
    "layers": ALL_LAYERS,
    "radius": 0,
    "one_sided": False,
    "move": (0, 0),
    "solid": PLAIN_WALL,
    "bottom": -np.inf,
    "top": np.inf,
    "density": 1,
}


def ends_of(value: ArrayLike, label: str) -> Array:
    """Rows of (ax, ay, bx, by), in the type that they have, perhaps under an axis of worlds."""
    if not isinstance(value, np.ndarray):
        first = value[0] if isinstance(value, list | tuple) and value else value
        if hasattr(first, "geom_type"):
            raise TypeError(f"{label} holds geometry; pass segcast.from_shapely({label})")
        if isinstance(value, str | os.PathLike):
            raise TypeError(f"{label} is a path; read it first, with such as segcast.read_ros_map")
    ends = as_numbers(value, label)
    if ends.dtype.kind == "b":
        raise TypeError(f"{label} holds booleans; for a grid, pass segcast.Grid({label})")
    if ends.shape in ((4,), (0,)):
        return ends.reshape(-1, 4)
    if ends.ndim in (3, 4) and ends.shape[-2:] == (2, 2):
        return ends.reshape(*ends.shape[:-2], 4)
    if ends.ndim not in (2, 3) or ends.shape[-1] != 4:
        hint = "; for paths of points, use segcast.from_paths" if ends.shape[-1:] == (2,) else ""
        raise ValueError(
            f"{label} must have shape (n, 4) or (n, 2, 2), but has shape {ends.shape}{hint}"
        )
    return ends


class Segments:
    """Segments with attributes, each of which is one value or a value for each segment.

    Args:
        ends: Rows of (ax, ay, bx, by), of shape (n, 4) or (n, 2, 2). For `Worlds` they have a
            leading axis, and so may the attributes.
        id: What the segment belongs to, for rays to ignore. Default: `NONE`.
        layers: Bits. A segment counts for a query whose mask shares one. Default: all.
        radius: Makes the segment a capsule, or a circle if its ends are equal.
        one_sided: Stops only what comes from the front: the right of a to b, with y up.
        move: How far a moving segment travels in the coming frame, as (dx, dy).
        solid: 1 if solid lies behind the segment, -1 if in front, and 0 for a plain wall.
        bottom: The lowest height at which it counts. Default: no limit.
        top: The highest. Default: no limit.
        density: What `Scene.absorption` adds up. Default: 1.
    """

    # What pickles from before these attributes have.
    solid: Array | None = None
    bottom: Array | None = None
    top: Array | None = None
    density: Array | None = None

    def __init__(
        self,
        ends: ArrayLike,
        *,
        id: ArrayLike | None = None,
        layers: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        one_sided: ArrayLike | None = None,
        move: ArrayLike | None = None,
        solid: ArrayLike | None = None,
        bottom: ArrayLike | None = None,
        top: ArrayLike | None = None,
        density: ArrayLike | None = None,
    ) -> None:
        self.ends: Array = ends_of(ends, "ends")
        self.id = None if id is None else as_numbers(id, "id")
        self.layers = None if layers is None else as_numbers(layers, "layers")
        self.radius = None if radius is None else as_numbers(radius, "radius")
        self.one_sided = None if one_sided is None else as_numbers(one_sided, "one_sided")
        self.move = None if move is None else as_numbers(move, "move")
        self.solid = None if solid is None else as_numbers(solid, "solid")
        self.bottom = None if bottom is None else as_numbers(bottom, "bottom")
        self.top = None if top is None else as_numbers(top, "top")
        self.density = None if density is None else as_numbers(density, "density")

    def __len__(self) -> int:
        return len(self.ends)

    def __getitem__(self, rows: int | Rows) -> Self:
        """Some of the segments, or of the worlds: by an index, a slice or a mask."""
        picked, part = np.atleast_1d(np.arange(len(self))[rows]), copy.copy(self)
        for name, value in vars(self).items():
            width = len(SEGMENT_KINDS.get(name, FLAG).shape)
            has_rows = isinstance(value, np.ndarray) and value.ndim == self.ends.ndim - 1 + width
            if has_rows and len(value) == len(self):
                setattr(part, name, value[picked])
        return part

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self.ends, dtype) if copy else np.asarray(self.ends, dtype)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self)}, with {', '.join(self._given())}>"

    def _given(self) -> dict[str, Any]:
        return {name: value for name in SEGMENT_KINDS if (value := getattr(self, name)) is not None}

    def _column(self, name: str) -> Array:
        """An attribute, or its default, with a row for each segment."""
        kind = SEGMENT_KINDS[name]
        values = column({**DEFAULTS, **self._given()}[name], kind, name)
        return np.broadcast_to(values, (len(self), *kind.shape))

    def replace(self, **attributes: ArrayLike | None) -> Segments:
        """The same segments with some `attributes` changed, as in ``walls.replace(layers=2)``."""
        return Segments(**{**self._given(), **attributes})

    @staticmethod
    def join(parts: Iterable[Segments | ArrayLike]) -> Segments:
        """The segments of all the `parts`, in order."""
        sets = [as_segments(part, "parts") for part in parts]
        planes = [crs for part in sets if (crs := getattr(part, "crs", None)) is not None]
        if any(crs != planes[0] for crs in planes):
            raise ValueError("parts are on different planes; read each with crs=first.crs")
        joined = {
            name: np.concatenate([part._column(name) for part in sets])
            for name in DEFAULTS
            if any(getattr(part, name) is not None for part in sets)
        }
        return Segments(np.concatenate([part.ends for part in sets] or [np.empty(0)]), **joined)

    def plot(self, axes: Any = None, **style: Any) -> Any:
        """Draws the segments. Needs the extra "plot"."""
        return plot_walls(axes, self.ends, self._column("radius"), self._column("solid"), style)

    def _table(self, origin: Origin, label: str) -> Table:
        if self.ends.ndim == 3:
            raise ValueError(f"{label} has shape {self.ends.shape}, which is for segcast.Worlds")
        table = batch(SEGMENT_KINDS, self._given(), origin, label)
        if table.count != len(self):
            name = next(name for name in table if len(table[name]) == table.count)
            raise ValueError(f"{table.label(name)} has {table.count} rows, but {label} has 1")
        return table


def as_segments(walls: Segments | ArrayLike, label: str) -> Segments:
    return walls if isinstance(walls, Segments) else Segments(ends_of(walls, label))


class StoredSegments(Segments):
    """Segments read back from a scene, with every attribute of `Segments`.

    Attributes:
        enabled: Whether each is switched on. A scene that is given these segments does not read it.
    """

    ends: Points
    id: Words
    layers: Words
    radius: Floats
    one_sided: Flags
    move: Floats
    solid: NDArray[np.int8]
    bottom: Floats
    top: Floats
    density: Floats
    enabled: Flags
