"""What the readers return."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike

from .._columns import Array
from .._grid import Grid
from .._segments import Segments
from .planes import LONGITUDES, coordinates_of, transform


class _Accounted:
    taken: Sequence[str] = ()
    left: Sequence[str] = ()

    def __repr__(self) -> str:
        lines = [f"  took {line}" for line in self.taken] + [f"  left {line}" for line in self.left]
        return "\n".join([super().__repr__(), *lines])


class Level(_Accounted, Segments):
    """The `Segments` that a reader found. Printing it shows what it took and what it left.

    Attributes:
        taken: Lines that say what gave walls.
        left: Lines that say what gave none, and why.
        crs: The `pyproj.CRS` of the walls' plane, if the map has one.
        names: If the property named by `id` held text or numbers too large for ids, its values:
            a wall's is ``names[id]``.
        y_down: Whether the map's y axis points down, as Tiled's does.
    """

    crs: Any = None
    names: Sequence[Any] | None = None
    y_down = False

    def replace(self, **attributes: ArrayLike | None) -> Level:
        """The same level with some `attributes` changed, as in ``level.replace(layers=2)``."""
        changed = copy.copy(self)
        vars(changed).update(vars(super().replace(**attributes)))
        return changed

    def plot(self, axes: Any = None, **style: Any) -> Any:
        """Draws the walls, the way up that the map is. Needs the extra "plot"."""
        axes = super().plot(axes, **style)
        if self.y_down:
            axes.yaxis.set_inverted(True)
        return axes

    def project(self, points: Any) -> Array:
        """The places of `points` on the walls' plane.

        Args:
            points: Rows of (longitude, latitude), perhaps with a height, which is kept; or a
                GeoPandas table of points, in any coordinate system.
        """
        coordinates, source = coordinates_of(points)
        return transform(coordinates, source, self._plane())

    def unproject(self, points: ArrayLike) -> Array:
        """The longitudes and latitudes of points on the walls' plane."""
        return transform(coordinates_of(points)[0], self._plane(), LONGITUDES)

    def _plane(self) -> Any:
        if self.crs is None:
            raise ValueError("this level is a plain plane, with no place on the Earth")
        return self.crs


class OccupancyGrid(_Accounted, Grid):
    """The `Grid` of a ROS map. Printing it shows what it took and what it left.

    Attributes:
        taken: Lines that say what became solid.
        left: Lines that say what was not read, and why.
    """
