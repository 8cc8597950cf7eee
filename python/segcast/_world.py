"""What all queries need of a scene or a flat set."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._columns import FLOAT, Table
from ._constants import Status
from ._errors import error_for, first_fault
from ._grid import Grid
from ._options import Walls, backend_number, thread_count
from ._origin import center_of, extent_of, origin_of, warn_of_rounding
from ._outputs import Lists
from ._segments import Segments, ends_of


def origin_for(walls: Walls, origin: ArrayLike) -> ArrayLike:
    """The origin, with "auto" resolved."""
    if not isinstance(origin, str):
        return origin
    if origin != "auto":
        raise ValueError(f"origin is {origin!r}, but must be a point or 'auto'")
    return center_of(walls._outline() if isinstance(walls, Grid) else ends_of(walls, "walls"))


class World:
    """Walls to query, and the origin of their coordinates."""

    _world: _native.Scene | Table

    def __init__(self, origin: ArrayLike) -> None:
        self._origin = origin_of(origin)
        self._x, self._y = (0.0, 0.0) if self._origin is None else map(float, self._origin)
        self._extent = 0.0  # of the largest set of walls so far, to judge rounding by
        self._lists = Lists(self._origin)

    @property
    def origin(self) -> tuple[float, float]:
        """What is subtracted from every position that comes in, and added to those going out."""
        return self._x, self._y

    def _walls(self, walls: Walls, label: str, *, sets_extent: bool = False) -> Table:
        if isinstance(walls, Grid):
            self._extent = max(self._extent, extent_of(walls._outline()))
            return walls.segments(self.origin)._table(self._origin, label)
        segments = walls if isinstance(walls, Segments) else Segments(ends_of(walls, label))
        table = segments._table(self._origin, label)
        self._review_rounding(segments.ends, table, sets_extent=sets_extent)
        return table

    def _review_rounding(self, ends: Any, table: Table, *, sets_extent: bool = False) -> None:
        rounded = ends.dtype != FLOAT or self._origin is not None
        if rounded or sets_extent:
            with np.errstate(invalid="ignore"):
                extent = extent_of(ends)
            if np.isfinite(extent):
                self._extent = max(self._extent, extent)
        if rounded:
            warn_of_rounding(table.label("ends"), ends, self._origin, self._extent)

    def _options(self, options: Mapping[str, Any], known: Any) -> dict[str, Any]:
        """Checks keywords against a TypedDict, and converts them for the extension module."""
        given: dict[str, Any] = {}
        for name, value in options.items():
            if name not in known.__optional_keys__:
                names = ", ".join(sorted(known.__optional_keys__))
                raise TypeError(f"unexpected keyword {name!r}; this query's options are {names}")
            if name == "threads":
                given[name] = thread_count(value)
            elif name == "backend":
                given[name] = backend_number(value)
            elif name == "extra":
                if value is not None:
                    given[name] = self._walls(value, name)
            elif name == "on_bad":
                if value not in ("raise", "mark"):
                    raise ValueError(f"on_bad is {value!r}, but must be 'raise' or 'mark'")
                given[name] = value
            else:
                given[name] = int(bool(value))
        return given

    def _check(self, outcome: _native.Outcome, given: Mapping[str, Any], table: Table) -> None:
        """Raises what a query's status means. `table` holds its rays, agents or points."""
        status, row, _ = outcome
        if status == 0 or (status > 0 and given.get("on_bad") == "mark"):
            return
        if status == Status.BAD_SEGMENT:
            flat = self._world
            table = flat if isinstance(flat, Table) and first_fault(flat) else given["extra"]
        raise error_for(status, row, table)


class Indexed(World):
    """A world that is a scene."""

    _world: _native.Scene
