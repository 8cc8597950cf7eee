"""The region that agents see: scans, polygons, isovists and fog."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._agents import Agents, has_z
from ._angles import unit_vectors
from ._columns import (
    COORDINATE,
    ENDS,
    FLOAT,
    VECTOR,
    Array,
    Origin,
    Table,
    as_numbers,
    batch,
    column,
)
from ._errors import first_fault
from ._grid import Grid
from ._header import BAD_POINT, MAX_BATCH, MAX_COORDINATE
from ._options import ViewOptions, whole_number
from ._origin import restore
from ._outputs import Output, bare_output, output
from ._results import Flags, Isovists, Polygons, Scans
from ._sight import BITS, unpack, words_for
from ._world import Indexed, World

if TYPE_CHECKING:
    from typing_extensions import Unpack

SCAN_FIELDS = ("distance", "point", "segment")


def beams_of(beams: int | None, angles: ArrayLike | None, directions: ArrayLike | None) -> Table:
    if (beams is None) + (angles is None) + (directions is None) != 2:
        raise TypeError("a scan needs one of beams, angles and directions")
    if beams is not None:
        if not isinstance(beams, int) and np.ndim(beams) > 0:
            raise TypeError("beams is a count; pass an array as angles or directions")
        return Table(whole_number(beams, "beams", 0, MAX_BATCH))
    if angles is not None:
        if np.ndim(angles) > 1:
            raise ValueError(f"angles must have shape (n,), but has shape {np.shape(angles)}")
        directions = unit_vectors(angles, "angles").reshape(-1, 2)
        if len(bad := np.flatnonzero(np.isnan(directions[:, 0]))) > 0:
            raise ValueError(f"angles[{bad[0]}] must be finite")
    return batch({"directions": VECTOR}, {"directions": directions})


def refuse_bad_beams(outcome: _native.Outcome, fan: Table) -> None:
    if outcome[0] == BAD_POINT:
        directions = fan["directions"]
        row = np.argmin((np.abs(directions) <= MAX_COORDINATE).all(axis=1) & directions.any(axis=1))
        value = directions[row].tolist()
        raise ValueError(f"directions[{row}] is {value}, but must be finite and not zero")


def eyes_of(observers: Table, shape: tuple[int, ...], origin: Origin) -> Array:
    """A copy of their positions, with an axis for beams."""
    eyes = np.empty((observers.count, 2), FLOAT)
    eyes[...] = observers["positions"][:, :2]
    return restore(eyes.reshape(*shape, 1, 2), origin)


class Scanning(World):
    """The scan that `Scene` and `Worlds` share."""

    def scan(
        self,
        observers: Agents | ArrayLike,
        beams: int | None = None,
        *,
        angles: ArrayLike | None = None,
        directions: ArrayLike | None = None,
        fields: Iterable[str] = SCAN_FIELDS,
        out: Scans | None = None,
        **options: Unpack[ViewOptions],
    ) -> Scans:
        """A lidar: a level fan of rays from each observer, each as long as its range.

        The result's arrays have shape (observers, beams, ...). A third coordinate is a height, so
        for poses pass ``Agents(poses[:, :2], heading=poses[:, 2])``.
        """
        given = self._options(options, ViewOptions)
        by = self._agents(observers, "observers", given)
        fan, shape = beams_of(beams, angles, directions), self._shape(by)
        made = output(Scans, (*shape, fan.count), fields, self._origin, out, by)
        outcome = _native.scan(self._world, by, fan, made.table, given)
        refuse_bad_beams(outcome, fan)
        self._check(outcome, given, by)
        scans = made.result()
        if "point" in made.table:
            scans._source = eyes_of(by, shape, self._origin)
        return scans


class Views(Indexed, Scanning):
    """The queries of a scene that take observers alone."""

    def _polygon_options(
        self, options: Mapping[str, Any], tolerance: float, box: ArrayLike | None
    ) -> dict[str, Any]:
        given = self._options(options, ViewOptions)
        if given.get("skip_end"):
            raise ValueError("skip_end is not for polygons, whose rays have no ends of their own")
        if not 0 < as_numbers(tolerance, "tolerance") <= 1:
            raise ValueError(f"tolerance is {tolerance}, but must be above 0 and at most 1")
        given["tolerance"] = float(tolerance)
        if box is not None:
            sides = column(box, ENDS, "box", self._origin).reshape(-1)
            valid = len(sides) == 4 and (abs(sides) <= MAX_COORDINATE).all()
            if not (valid and (sides[:2] <= sides[2:]).all()):
                raise ValueError(
                    f"box is {box!r}, but must be a finite (low x, low y, high x, high y)"
                )
            names = ("box.low_x", "box.low_y", "box.high_x", "box.high_y")
            given.update(zip(names, sides.tolist(), strict=True))
        return given

    def view(
        self,
        observers: Agents | ArrayLike,
        *,
        tolerance: float = 0.01,
        box: ArrayLike | None = None,
        **options: Unpack[ViewOptions],
    ) -> Polygons:
        """Each observer's visibility polygon, within its range and cone, level at its z.

        One on a solid's face sees the free side. One on a plain wall has no vertices.
        """
        given = self._polygon_options(options, tolerance, box)
        by = self._agents(observers, "observers", given)
        outcome, polygons = self._lists.run(
            Polygons,
            Polygons._fields,
            by.count,
            lambda out: _native.view(self._world, by, out, given),
        )
        self._check(outcome, given, by)
        return polygons

    def isovists(
        self,
        observers: Agents | ArrayLike,
        *,
        tolerance: float = 0.01,
        box: ArrayLike | None = None,
        **options: Unpack[ViewOptions],
    ) -> Isovists:
        """The area, perimeter and occlusion of each polygon of `view`, without keeping vertices.

        Args:
            tolerance: As for `view`, for the faces of round segments. The range's arcs count
                exactly.
        """
        given = self._polygon_options(options, tolerance, box)
        given["tolerance"] = min(given["tolerance"], 0.1)  # so that no chord passes by the eye
        by = self._agents(observers, "observers", given)
        made = Output(Isovists, (by.count,), Isovists._fields, None)
        self._check(_native.isovists(self._world, by, made.table, given), given, by)
        return made.result()

    def fog(
        self,
        observers: Agents | ArrayLike,
        grid: Grid,
        *,
        z: ArrayLike | None = None,
        **options: Unpack[ViewOptions],
    ) -> Flags:
        """Fog of war: for each cell of the grid or window, whether any observer sees it.

        A free cell is seen if its centre is, and a solid one if a point of a wall in its square is.
        Keep what has been explored with ``explored |= scene.fog(observers, grid)``.

        Args:
            grid: The cells.
            z: The height that is looked at: one for all cells, or in the shape of ``grid.solid``.
                Default: each observer's own.
        """
        if not isinstance(grid, Grid):
            raise TypeError(f"grid must be a segcast.Grid, but is {type(grid).__name__}")
        if grid.angle != 0:
            raise ValueError(f"grid.angle is {grid.angle}, but fog needs a grid along the axes")
        given = self._options(options, ViewOptions)
        by = self._agents(observers, "observers", given)
        tiles = grid._tiles(self._origin)
        if z is not None:
            if by.count > 0 and not has_z(by):
                raise ValueError("the cells have z, but observers do not; give it to them too")
            tiles["z"] = _cell_heights(z, grid)
        cells = math.prod(grid.shape)
        bits = bare_output(words_for(cells), BITS, None)
        self._check(_native.fog(self._world, by, tiles, bits, given), given, by)
        return unpack(bits["out"], cells).reshape(grid.shape)


def _cell_heights(z: ArrayLike, grid: Grid) -> Array:
    heights = as_numbers(z, "z")
    if heights.shape not in ((), grid.solid.shape):
        raise ValueError(
            f"z must be one number or have shape {grid.solid.shape}, not {heights.shape}"
        )
    table = batch({"z": COORDINATE}, {"z": heights.reshape(-1)})
    if fault := first_fault(table):
        raise ValueError(fault)
    return table["z"]
