"""What all queries need of a scene or a flat set."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._agents import AGENT_KINDS, Agents, agent_values, finish_agents, has_z
from ._columns import FLOAT, Array, Kind, Origin, Table, batch, is_below
from ._errors import error_for, first_fault
from ._grid import Grid
from ._header import BAD_TARGET
from ._options import Walls, backend_number, thread_count
from ._origin import (
    FAR,
    Box,
    noticeable,
    origin_for,
    refuse_far_bodies,
    refuse_rounding,
    restore,
    scale_of,
    too_coarse,
)
from ._outputs import Lists
from ._segments import as_segments


def origin_of_walls(walls: Walls, origin: ArrayLike) -> Origin:
    if isinstance(walls, Grid):
        return origin_for(origin, walls._outline())
    segments = as_segments(walls, "walls")
    return origin_for(origin, segments.ends, segments.radius)


class World:
    """Walls to query, and the origin of their coordinates."""

    _world: _native.World

    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._x, self._y = (0.0, 0.0) if origin is None else map(float, origin)
        self._extent = 0.0  # of the largest set of walls so far, to judge rounding by
        # How far out there are walls that floats hold, but among which they are too coarse.
        self._coarse_reach = 0.0
        self._lists = Lists(origin)

    @property
    def origin(self) -> tuple[float, float]:
        """What is subtracted from every position that comes in, and added to those going out."""
        return self._x, self._y

    def _walls(self, walls: Walls, label: str, *, lasting: bool = False) -> Table:
        if isinstance(walls, Grid):
            self._review(label, walls._outline(), None, lasting=True)
            return walls.segments(self.origin)._table(self._origin, label)
        segments = as_segments(walls, label)
        table = segments._table(self._origin, label)
        self._review(label, segments.ends, segments.radius, lasting=lasting)
        return table

    def _review(self, label: str, ends: Array, radius: Array | None, *, lasting: bool) -> None:
        """Refuses walls that rounding would move noticeably."""
        rounded = ends.dtype != FLOAT or self._origin is not None
        if not (rounded or lasting):
            return
        if not lasting and self._extent > 0 and ends.size > 0:  # as most are, in every frame
            local = ends if self._origin is None else restore(ends, -self._origin)
            if is_below(local, noticeable(self._extent) * 2.0**24):
                return
        box = Box.round(ends, radius)
        own = scale_of(ends, radius, self._origin, box) if ends.shape[-1] == 4 else box.extent
        extent, reach = max(self._extent, own), box.reach(self._origin)
        if ends.size > 0 and reach * 2.0**-24 > noticeable(extent):
            refuse_rounding(label, ends, self._origin, noticeable(extent))
            if too_coarse(reach, extent):
                self._coarse_reach = max(self._coarse_reach, reach + extent)
        self._extent = extent

    def _review_points(self, label: str, points: ArrayLike) -> None:
        limit = noticeable(self._extent)
        refuse_rounding(label, np.asarray(points), self._origin, limit, 2 * self._coarse_reach)

    def _batch(
        self, kinds: Mapping[str, Kind], values: Mapping[str, Any], prefix: str = ""
    ) -> Table:
        """A query's rays, agents or points."""
        table = batch(kinds, values, self._origin, prefix)
        self._review_batch(table, values)
        return table

    def _review_batch(self, table: Table, values: Mapping[str, Any]) -> None:
        places = table.get("positions")
        if places is not None and places is not values["positions"] and not is_below(places, FAR):
            given = np.asarray(values["positions"])
            refuse_far_bodies(table.label("positions"), given, self._origin, self._extent)
        for name in table if self._coarse_reach and table.count > 0 else ():
            if table.kinds[name].is_position:
                self._review_points(table.label(name), values[name])

    def _shape(self, table: Table) -> tuple[int, ...]:
        """The axes of a result that has a row for each of the table's."""
        return (table.count,)

    def _agents(self, agents: Agents | ArrayLike, label: str, given: Mapping[str, Any]) -> Table:
        table = self._batch(AGENT_KINDS, agent_values(agents, label), label)
        return finish_agents(table, given.get("on_bad") == "mark")

    def _crowds(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None,
        given: Mapping[str, Any],
    ) -> tuple[Table, Table]:
        by = self._agents(observers, "observers", given)
        if targets is None:
            return by, by
        of = self._agents(targets, "targets", given)
        if has_z(by) != has_z(of):
            if by.count > 0 and of.count > 0:
                has, lacks = ("observers", "targets") if has_z(by) else ("targets", "observers")
                raise ValueError(f"{has} have z, but {lacks} do not; give it to both or neither")
            (of if has_z(by) else by)["z"] = np.zeros(1, FLOAT)
        return by, of

    def _options(self, options: Mapping[str, Any], known: Any) -> dict[str, Any]:
        """Checks keywords against a TypedDict, and converts them for the extension module."""
        given: dict[str, Any] = {}
        for name, value in options.items():
            if name not in known.__optional_keys__:
                names = ", ".join(sorted(known.__optional_keys__))
                hint = f"; {name} belongs to segcast.Agents" if name in AGENT_KINDS else ""
                raise TypeError(
                    f"unexpected keyword {name!r}; this query's options are {names}{hint}"
                )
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

    def _check(
        self,
        outcome: _native.Outcome,
        given: Mapping[str, Any],
        table: Table,
        targets: Table | None = None,
    ) -> None:
        """Raises what a query's status means. `table` holds its rays, observers or points."""
        status, row, _ = outcome
        if status == 0 or (status > 0 and given.get("on_bad") == "mark"):
            return
        if status == BAD_TARGET and targets is not None:
            table = targets
        elif status < 0:
            loose = [
                walls for walls in (self._world, given.get("extra")) if isinstance(walls, Table)
            ]
            table = next((walls for walls in loose if first_fault(walls)), table)
        raise error_for(status, row, table)


class Indexed(World):
    """A world that is a scene."""

    _world: _native.Scene
