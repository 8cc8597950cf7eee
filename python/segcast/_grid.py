"""Grids of cells: the source of walls, and the cells of fog."""

from __future__ import annotations

import copy
import math
import operator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._columns import FLOAT, INTEGER, WORD, Array, Origin, Table, as_numbers, column
from ._constants import MAX_COORDINATE, Status
from ._errors import check
from ._origin import extent_of, origin_of, pair_of, restore, warn_of_rounding
from ._segments import Segments


class _Tiles(Table):
    """A segcast_tiles."""

    width: int
    origin_x: float
    origin_y: float
    tile_width: float
    tile_height: float
    unmerged: int
    solid_outside: int
    window: tuple[int, int, int, int]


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
    rows go the way y grows. The walls are the edges between solid and free, facing the free side.

    Args:
        solid: Booleans, or materials from 1 to 255 with 0 for free. An array of bool or uint8 is
            kept, not copied: change `solid`, and replace the chunks that were made from it.
        cell_size: One number, or (width, height).
        corner: Where the lowest corner of cell (0, 0) is.
        angle: Turns the grid about that corner, counter-clockwise in radians.
        solid_outside: Closes the map, as if all beyond it were solid.
        material_layers: Each material's layers; entry 0 is not read. An edge stands in the layers
            that its cell has and its neighbour lacks.
        merged: False gives the k-th solid cell the four segments from 4k, hidden or not.
        id: Each cell's id, for its four segments. Needs ``merged=False``.
    """

    def __init__(
        self,
        solid: ArrayLike,
        cell_size: ArrayLike = 1.0,
        corner: ArrayLike = (0.0, 0.0),
        *,
        angle: float = 0.0,
        solid_outside: bool = False,
        material_layers: ArrayLike | None = None,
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

    def segments(self, origin: ArrayLike = (0.0, 0.0)) -> Segments:
        """The walls. Far from (0, 0), give the origin of the scene that they are for."""
        local = origin_of(origin)
        warn_of_rounding("grid", self._outline(), local, extent_of(self._outline()))
        tiles = self._tiles(local)
        if self.angle != 0:
            tiles.origin_x = tiles.origin_y = 0
        status, row, count = _native.from_tiles(tiles, Table(0))
        if status != Status.NO_ROOM:
            check((status, row, count))
        out = Table(count)
        out["ends"] = np.empty((count, 4), FLOAT)
        for name, wanted in (("id", self.id), ("layers", self.material_layers)):
            if wanted is not None:
                out[name] = np.empty(count, WORD)
        count = check(_native.from_tiles(tiles, out))
        made = {name: array[:count] for name, array in out.items()}
        ends = made.pop("ends")
        return Segments(self._turned(ends) if self.angle != 0 else restore(ends, local), **made)

    def _ranges(self) -> tuple[range, range]:
        return self._window or (range(self.solid.shape[0]), range(self.solid.shape[1]))

    def _outline(self) -> Array:
        """Enough corners of cells, in double, to show the grid's extent and what rounding does."""
        height, width = self.solid.shape
        steps = np.array([(0, 0), (1, 1), (2, 2), (3, 3), (width, height)])
        return np.asarray(self.corner + np.minimum(steps, (width, height)) * self.cell_size)

    def _turned(self, ends: Array) -> Array:
        x, y = ends[:, 0::2].astype(float), ends[:, 1::2].astype(float)
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.asarray(np.stack([x * cos - y * sin, x * sin + y * cos], 2) + self.corner)

    def _tiles(self, origin: Origin) -> _Tiles:
        tiles = _Tiles(self.solid.size)
        tiles["solid"] = np.ascontiguousarray(_cells_of(self.solid)).reshape(-1)
        if self.id is not None:
            tiles["id"] = column(self.id.reshape(-1), INTEGER, "id")
        if self.material_layers is not None:
            tiles["material_layers"] = self._layers(self.material_layers)
        tiles.width = self.solid.shape[1]
        corner = self.corner if origin is None else self.corner - origin
        tiles.origin_x, tiles.origin_y = map(float, corner)
        if np.abs(self._outline() - self.corner + corner).max() > MAX_COORDINATE:
            raise ValueError(f"grid must lie within 2**40 of the origin, but is {self!r}")
        tiles.tile_width, tiles.tile_height = self.cell_size
        tiles.unmerged, tiles.solid_outside = int(not self.merged), int(bool(self.solid_outside))
        rows, columns = self._window or (range(0), range(0))
        tiles.window = columns.start, rows.start, len(columns), len(rows)
        return tiles

    def _layers(self, material_layers: ArrayLike) -> Array:
        given = column(material_layers, INTEGER, "material_layers")[:256]
        rows, columns = self._ranges()
        near = self.solid[
            max(rows.start - 1, 0) : rows.stop + 1, max(columns.start - 1, 0) : columns.stop + 1
        ]
        if (highest := int(near.max(initial=0))) >= len(given):
            raise ValueError(
                f"solid has material {highest}, for which material_layers has no entry"
            )
        return np.concatenate([given, np.zeros(256 - len(given), WORD)])
