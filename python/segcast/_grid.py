"""Grids of cells: the source of walls, and the cells of fog."""

from __future__ import annotations

import copy
import math
import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._angles import unit_vectors
from ._columns import FLOAT, INTEGER, Array, Origin, Table, as_numbers, column
from ._errors import check, first_fault
from ._header import MAX_COORDINATE, NO_ROOM
from ._origin import Box, noticeable, origin_for, pair_of, refuse_rounding, restore
from ._segments import DEFAULTS, SEGMENT_KINDS, Segments

_BY_MATERIAL = {
    f"material_{name}": SEGMENT_KINDS[name] for name in ("layers", "bottom", "top", "density")
}


class _Tiles(Table):
    """A segcast_tiles."""

    members: dict[str, float]  # its plain numbers


def _cells_of(solid: ArrayLike) -> Array:
    cells = as_numbers(solid, "solid")
    if cells.ndim != 2:
        raise ValueError(f"solid must have shape (rows, columns), but has shape {cells.shape}")
    if cells.dtype.kind == "b" or cells.dtype == np.uint8:
        return cells
    bad = np.argwhere(~((cells >= 0) & (cells <= 255) & (cells == np.floor(cells))))
    if len(bad) > 0:
        row, place = bad[0]
        raise ValueError(
            f"solid[{row}, {place}] is {cells[row, place]}, but must be a boolean or a material "
            "from 0 to 255; compare occupancies with a threshold first"
        )
    return cells.astype(np.uint8)


class Grid:
    """A grid of free and solid cells. A scene takes it as walls, and `Scene.fog` as its cells.

    Cell ``solid[row, column]`` has its lowest corner at ``corner + (column, row) * cell_size``, so
    rows go the way y grows. The walls are the faces between solid and free.

    Args:
        solid: Booleans, or materials from 1 to 255 with 0 for free. An array of bool or uint8 is
            kept, not copied: change `solid`, and replace the chunks that were made from it.
        cell_size: One number, or (width, height).
        corner: Where the lowest corner of cell (0, 0) is.
        angle: Turns the grid about that corner, counter-clockwise in radians.
        solid_outside: Closes the map, as if all beyond it were solid.
        material_layers: Each material's layers; entry 0 is not read. An edge stands in the layers
            that its cell has and its neighbour lacks.
        material_bottom: Each material's, as for `Segments`, or one for all. An outline is closed
        material_top: wherever one of
        material_density: these three changes.
        merged: False gives the k-th solid cell the four segments from 4k, hidden or not.
        id: Each cell's id, for its four segments. Needs ``merged=False``.
    """

    # What pickles from before these attributes have.
    material_bottom: ArrayLike | None = None
    material_top: ArrayLike | None = None
    material_density: ArrayLike | None = None

    def __init__(
        self,
        solid: ArrayLike,
        cell_size: ArrayLike = 1.0,
        corner: ArrayLike = (0.0, 0.0),
        *,
        angle: float = 0.0,
        solid_outside: bool = False,
        material_layers: ArrayLike | None = None,
        material_bottom: ArrayLike | None = None,
        material_top: ArrayLike | None = None,
        material_density: ArrayLike | None = None,
        merged: bool = True,
        id: ArrayLike | None = None,
    ) -> None:
        self.solid: NDArray[np.bool_ | np.uint8] = _cells_of(solid)
        size = as_numbers(cell_size, "cell_size")
        self.cell_size = pair_of(size.repeat(2) if size.ndim == 0 else size, "cell_size")
        if min(self.cell_size) < float(np.finfo(FLOAT).tiny):
            raise ValueError(f"cell_size must be above 0, but is {cell_size!r}")
        self.corner = pair_of(corner, "corner")
        self.angle = float(angle)
        if not math.isfinite(self.angle):
            raise ValueError(f"angle is {angle}, but must be finite")
        self.solid_outside = solid_outside
        self.material_layers = material_layers
        self.material_bottom, self.material_top = material_bottom, material_top
        self.material_density = material_density
        self.merged = merged
        self.id = None if id is None else as_numbers(id, "id")
        if self.id is not None and (merged or self.id.shape != self.solid.shape):
            raise ValueError(f"id needs merged=False, and the shape {self.solid.shape} of solid")
        self._window: tuple[range, range] | None = None

    def __repr__(self) -> str:
        rows, columns = self.shape
        return f"<Grid: {rows} rows and {columns} columns of {self.cell_size}, at {self.corner}>"

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of the grid, or of its window."""
        rows, columns = self._ranges()
        return len(rows), len(columns)

    def window(self, row: int, column: int, rows: int, columns: int) -> Grid:
        """A part of the grid, which shares `solid` and looks at the cells round it.

        Windows side by side join with no gap and no false wall. One may overhang the far sides.

        Args:
            row, column: Its first cell.
            rows, columns: Its size.
        """
        height, width = self.solid.shape
        row, column, rows, columns = map(operator.index, (row, column, rows, columns))
        if not (0 <= row < height and 0 <= column < width and rows > 0 and columns > 0):
            raise ValueError(
                f"a window must start in the grid of shape {self.solid.shape} and not be empty, "
                f"but has row={row}, column={column}, rows={rows}, columns={columns}"
            )
        part = copy.copy(self)
        part._window = range(height)[row : row + rows], range(width)[column : column + columns]
        return part

    def segments(self, origin: ArrayLike = "auto") -> Segments:
        """The walls, as faces; and the seams that close a window's solids.

        Args:
            origin: That of the scene that they are for.
        """
        outline = self._outline()
        local = origin_for(origin, outline)
        refuse_rounding("grid", outline, local, noticeable(Box.round(outline).extent))
        tiles = self._tiles(local)
        if self.angle != 0:
            tiles.members.update(origin_x=0, origin_y=0)
        status, row, count = _native.from_tiles(tiles, self._room(tiles, 0))
        if status != NO_ROOM:
            check((status, row, count))
        out = self._room(tiles, count)
        count = check(_native.from_tiles(tiles, out))
        made = {name: array[:count] for name, array in out.items()}
        ends = made.pop("ends")
        if self.angle != 0:
            return Segments(self._turned(ends.reshape(-1, 2)).reshape(-1, 4), **made)
        return Segments(restore(ends, local), **made)

    def plot(self, axes: Any = None, **style: Any) -> Any:
        """Draws the walls. Needs the extra "plot"."""
        return self.segments().plot(axes, **style)

    @staticmethod
    def _room(tiles: _Tiles, count: int) -> Table:
        out = Table(count)
        for name in ("ends", *(name.removeprefix("material_") for name in tiles)):
            out[name] = np.empty((count, *SEGMENT_KINDS[name].shape), SEGMENT_KINDS[name].dtype)
        return out

    def _ranges(self) -> tuple[range, range]:
        return self._window or (range(self.solid.shape[0]), range(self.solid.shape[1]))

    def _outline(self) -> Array:
        """Enough corners of cells, in double, to show the grid's extent and what rounding does."""
        height, width = self.solid.shape
        steps = [(0, 0), (1, 1), (2, 2), (3, 3), (width, 0), (0, height), (width, height)]
        return self._turned(np.minimum(steps, (width, height)) * self.cell_size)

    def _turned(self, points: Array) -> Array:
        """From the grid's own frame."""
        if self.angle != 0:
            x, y = points.T.astype(float)
            cos, sin = unit_vectors(self.angle, "angle")
            points = np.stack([x * cos - y * sin, x * sin + y * cos], 1)
        return np.asarray(points + self.corner)

    def _tiles(self, origin: Origin) -> _Tiles:
        tiles = _Tiles(self.solid.size)
        tiles["solid"] = np.ascontiguousarray(_cells_of(self.solid)).reshape(-1)
        if self.id is not None:
            tiles["id"] = column(self.id.reshape(-1), INTEGER, "id")
        tiles.update(self._materials())
        x, y = self.corner if origin is None else (self.corner - origin).tolist()
        if np.abs(self._outline() - self.corner + (x, y)).max() > MAX_COORDINATE:
            raise ValueError(f"grid must lie within 2**40 of the origin, but is {self!r}")
        rows, columns = self._window or (range(0), range(0))
        tiles.members = {
            "width": self.solid.shape[1],
            "origin_x": x,
            "origin_y": y,
            "tile_width": self.cell_size[0],
            "tile_height": self.cell_size[1],
            "unmerged": int(not self.merged),
            "solid_outside": int(bool(self.solid_outside)),
            "window.column": columns.start,
            "window.row": rows.start,
            "window.width": len(columns),
            "window.height": len(rows),
        }
        return tiles

    def _materials(self) -> Table:
        """An entry for each of the 256 materials, in the columns that were given."""
        table = Table(256, kinds=_BY_MATERIAL)
        for name, kind in _BY_MATERIAL.items():
            if (value := getattr(self, name)) is None:
                continue
            given = column(value, kind, name)[:256]
            if np.ndim(value) > 0 and (highest := self._highest_material()) >= len(given):
                raise ValueError(f"solid has material {highest}, for which {name} has no entry")
            table[name] = np.full(
                256,
                given[0] if np.ndim(value) == 0 else DEFAULTS[name.removeprefix("material_")],
                kind.dtype,
            )
            table[name][1 : len(given)] = given[1:]
        if table and (fault := first_fault(table)):
            raise ValueError(fault)
        return table

    def _highest_material(self) -> int:
        rows, columns = self._ranges()
        near = self.solid[
            max(rows.start - 1, 0) : rows.stop + 1, max(columns.start - 1, 0) : columns.stop + 1
        ]
        return int(near.max(initial=0))
