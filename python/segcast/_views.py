"""The region that agents see: scans, polygons and fog."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._agents import Agents, agents_table, unit_vectors
from ._columns import ENDS, VECTOR, Table, as_numbers, batch, column
from ._constants import MAX_BATCH, MAX_COORDINATE, Status
from ._grid import Grid
from ._options import ViewOptions, whole_number
from ._outputs import bare_output, output
from ._results import Flags, Polygons, Scans
from ._sight import BITS, unpack, words_for
from ._world import Indexed

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _beams(beams: int | None, angles: ArrayLike | None, directions: ArrayLike | None) -> Table:
    if sum(way is not None for way in (beams, angles, directions)) != 1:
        raise TypeError("a scan needs one of beams, angles and directions")
    if beams is not None:
        if np.ndim(beams) > 0:
            raise TypeError("beams is a count; pass an array as angles or directions")
        return Table(whole_number(beams, "beams", 0, MAX_BATCH))
    if angles is not None:
        directions = unit_vectors(angles, "angles").reshape(-1, 2)
        if len(bad := np.flatnonzero(np.isnan(directions[:, 0]))) > 0:
            raise ValueError(f"angles[{bad[0]}] must be finite")
    return batch({"directions": VECTOR}, {"directions": directions})


class Views(Indexed):
    """The queries of a scene that take observers alone."""

    def scan(
        self,
        observers: Agents | ArrayLike,
        beams: int | None = None,
        *,
        angles: ArrayLike | None = None,
        directions: ArrayLike | None = None,
        fields: Iterable[str] = ("distance", "point", "segment"),
        out: Scans | None = None,
        **options: Unpack[ViewOptions],
    ) -> Scans:
        """A lidar: a fan of rays from each observer, each as long as its range.

        The result's arrays have shape (observers, beams, ...). Give one of the first three:

        Args:
            beams: How many, evenly spaced and counter-clockwise. They go from one edge of the cone
                to the other, or all round from the heading.
            angles: Each beam's angle from the heading, in radians. The cone is then not read.
            directions: The same as vectors, in the sensor's frame, whose x is the heading.
            fields: Which arrays of `Scans` to compute.
            out: An earlier result, or such as ``Scans(distance=array)``.
        """
        by = agents_table(observers, self._origin, "observers")
        fan = _beams(beams, angles, directions)
        given = self._options(options, ViewOptions)
        scans = output(Scans, (by.count, fan.count), fields, self._origin, out, by)
        status, row, _ = outcome = _native.scan(self._world, by, fan, scans.table, given)
        if status == Status.BAD_POINT:
            value = fan["directions"][row].tolist()
            raise ValueError(f"directions[{row}] is {value}, but must be finite and not zero")
        self._check(outcome, given, by)
        return scans.result()

    def view(
        self,
        observers: Agents | ArrayLike,
        *,
        tolerance: float = 0.01,
        box: ArrayLike | None = None,
        **options: Unpack[ViewOptions],
    ) -> Polygons:
        """Each observer's visibility polygon, within its range and cone.

        One that stands on a wall sees nothing, and has no vertices.

        Args:
            tolerance: How far a chord may be from its arc, as a share of the radius.
            box: (low x, low y, high x, high y), to which an observer with no range is clipped.
                Default: a box round it and all segments.
        """
        by = agents_table(observers, self._origin, "observers")
        given = self._options(options, ViewOptions)
        if not 0 < as_numbers(tolerance, "tolerance") <= 1:
            raise ValueError(f"tolerance is {tolerance}, but must be above 0 and at most 1")
        sides = np.zeros(4) if box is None else column(box, ENDS, "box", self._origin).reshape(-1)
        valid = len(sides) == 4 and (abs(sides) <= MAX_COORDINATE).all()
        if not (valid and (sides[:2] <= sides[2:]).all()):
            raise ValueError(f"box is {box!r}, but must be a finite (low x, low y, high x, high y)")
        outcome, polygons = self._lists.run(
            Polygons,
            Polygons._fields,
            by.count,
            lambda out: _native.view(self._world, by, tolerance, tuple(sides.tolist()), out, given),
        )
        self._check(outcome, given, by)
        return polygons

    def fog(
        self, observers: Agents | ArrayLike, grid: Grid, **options: Unpack[ViewOptions]
    ) -> Flags:
        """Fog of war: for each cell of the grid or window, whether any observer sees it.

        A free cell is seen if its centre is, and a solid one if a point of a wall in its square is.
        Keep what has been explored with ``explored |= scene.fog(observers, grid)``.
        """
        if not isinstance(grid, Grid):
            raise TypeError(f"grid must be a segcast.Grid, but is {type(grid).__name__}")
        if grid.angle != 0:
            raise ValueError(f"grid.angle is {grid.angle}, but fog needs a grid along the axes")
        by = agents_table(observers, self._origin, "observers")
        given = self._options(options, ViewOptions)
        cells = math.prod(grid.shape)
        bits = bare_output(words_for(cells), BITS, None)
        outcome = _native.fog(self._world, by, grid._tiles(self._origin), bits, given)
        self._check(outcome, given, by)
        return unpack(bits["out"], cells).reshape(grid.shape)
