"""Changing a scene, and reading it back."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._columns import FLAG, INTEGER, WORD, Origin, Table, batch, pack
from ._errors import check
from ._header import BAD_INDEX
from ._options import Walls
from ._origin import restore
from ._plot import plot_walls
from ._results import SceneInfo
from ._segments import SEGMENT_KINDS, StoredSegments, ends_of
from ._world import Indexed

_KINDS = {"numbers": INTEGER, **SEGMENT_KINDS, "enabled": FLAG}
_CHANGES = ("numbers", *SEGMENT_KINDS)


def _check_numbers(outcome: _native.Outcome, table: Table, which: str = "segment") -> None:
    status, row, _ = outcome
    if status == BAD_INDEX:
        raise IndexError(f"numbers[{row}] is {table['numbers'][row]}, which is no {which}")
    check(outcome, table)


def _numbered(numbers: ArrayLike, **values: ArrayLike) -> Table:
    table = batch(
        _KINDS, {name: np.asarray(v) for name, v in {"numbers": numbers, **values}.items()}
    )
    for name in table:
        pack(table, name)
    return table


class Store(Indexed):
    """The calls of a scene that are not queries.

    The extension module's lock keeps queries and changes apart. The one here keeps changes apart
    from what takes several calls, such as pickling.
    """

    def __init__(self, origin: Origin) -> None:
        super().__init__(origin)
        self._lock = threading.RLock()
        # Chunks have handles of our own, which a pickle can restore, beside the library's.
        self._chunks: dict[int, int] = {}
        self._last_chunk = 0
        self._has_solid = False  # whether that column was ever given, which `inside` asks

    def _took(self, outcome: _native.Outcome, walls: Table) -> int:
        value = check(outcome, walls)
        self._has_solid |= "solid" in walls
        return value

    @property
    def info(self) -> SceneInfo:
        """How many segments and bytes the scene holds."""
        return SceneInfo(*self._world.get_info())

    @property
    def moving_numbers(self) -> range:
        """The numbers of the moving segments, which follow those of the static ones."""
        info = self.info
        return range(info.static_count, info.static_count + info.moving_count)

    @property
    def chunks(self) -> list[int]:
        """The handles of the chunks, oldest first."""
        with self._lock:
            return list(self._chunks)

    def set_moving(self, segments: Walls, *, keep_disabled: bool = False) -> None:
        """Replaces the moving set by these `segments`.

        All its segments are on, unless `keep_disabled` keeps off the numbers that were off.
        """
        table = self._walls(segments, "segments")
        with self._lock:
            self._took(self._world.set_moving(table, bool(keep_disabled)), table)

    def update_moving(
        self,
        numbers: ArrayLike | None = None,
        *,
        ends: ArrayLike | None = None,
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
        """Changes some attributes of some moving segments, and keeps the others.

        Args:
            numbers: Some of `moving_numbers`. Default: all.
            ends, id, layers, radius, one_sided, move, solid, bottom, top, density: As for
                `Segments`.
        """
        rows = None if ends is None else ends_of(ends, "ends")
        values = (rows, id, layers, radius, one_sided, move, solid, bottom, top, density)
        with self._lock:
            table = batch(
                _KINDS, dict(zip(_CHANGES, (numbers, *values), strict=True)), self._origin
            )
            count = self._world.get_info()[1] if numbers is None else len(table["numbers"])
            if table.count not in (1, count):
                raise ValueError(
                    f"the changes have {table.count} rows, but are for {count} of the segments"
                )
            table.count = count
            if rows is not None:
                self._review("ends", rows, None, lasting=False)
            if numbers is not None:
                table["numbers"] = table["numbers"].copy()  # with no gaps
            _check_numbers(self._world.update_moving(table), table, "moving segment")
            self._has_solid |= solid is not None

    def _set_each(
        self, call: Callable[[Table, str], _native.Outcome], table: Table, name: str
    ) -> None:
        table[name] = table[name].astype(WORD, copy=False)
        with self._lock:
            _check_numbers(call(table, name), table)

    def set_enabled(self, numbers: ArrayLike, enabled: ArrayLike) -> None:
        """Switches any segments, such as doors, on or off, as `enabled` says."""
        self._set_each(self._world.set_enabled, _numbered(numbers, enabled=enabled), "enabled")

    def set_layers(self, numbers: ArrayLike, layers: ArrayLike) -> None:
        """Changes the `layers` of any segments."""
        self._set_each(self._world.set_layers, _numbered(numbers, layers=layers), "layers")

    def add_chunk(self, walls: Walls) -> int:
        """Adds static walls that can be replaced and removed, and returns their handle."""
        table = self._walls(walls, "walls", lasting=True)
        with self._lock:
            made = self._took(self._world.add_chunk(table), table)
            self._last_chunk += 1
            self._chunks[self._last_chunk] = made
            return self._last_chunk

    def _find(self, chunk: int) -> int:
        if chunk not in self._chunks:
            raise KeyError(f"chunk {chunk!r} has been removed, or was never added to this scene")
        return self._chunks[chunk]

    def replace_chunk(self, chunk: int, walls: Walls) -> None:
        """Replaces a chunk's walls in one step. They are all on, and may have new numbers."""
        table = self._walls(walls, "walls", lasting=True)
        with self._lock:
            self._took(self._world.replace_chunk(self._find(chunk), table), table)

    def remove_chunk(self, chunk: int) -> None:
        """Removes a chunk. No other segment's number changes."""
        with self._lock:
            check(self._world.remove_chunk(self._find(chunk)))
            del self._chunks[chunk]

    def chunk_numbers(self, chunk: int) -> range:
        """The numbers of a chunk's segments, until it is replaced or removed."""
        with self._lock:
            outcome, first = self._world.get_chunk(self._find(chunk))
        return range(first, first + check(outcome))

    def segments(self, numbers: ArrayLike | None = None) -> StoredSegments:
        """Reads back segments by number; by default the static, the moving, then each chunk's.

        A result's `segment` can be passed as it is, and a scan's is flattened.
        A miss gives id `NONE`, and zeros.
        """
        with self._lock:
            if numbers is None:
                parts = [range(self.moving_numbers.stop), *map(self.chunk_numbers, self._chunks)]
                numbers = np.concatenate([np.arange(part.start, part.stop) for part in parts])
            columns = self._read(np.ravel(numbers))
        ends, enabled = restore(columns.pop("ends"), self._origin), columns.pop("enabled")
        segments = StoredSegments(ends, **columns)
        segments.enabled = enabled
        return segments

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """(low x, low y, high x, high y) round all segments and their radii; NaN with none."""
        walls = self.segments()
        if len(walls) == 0:
            return (np.nan,) * 4
        points, radius = walls.ends.reshape(-1, 2, 2).astype(float), walls.radius[:, None, None]
        low, high = (points - radius).min(axis=(0, 1)), (points + radius).max(axis=(0, 1))
        return float(low[0]), float(low[1]), float(high[0]), float(high[1])

    def plot(self, axes: Any = None, **style: Any) -> Any:
        """Draws the segments that are switched on. Needs the extra "plot"."""
        walls = self.segments()
        on = walls.enabled
        return plot_walls(axes, walls.ends[on], walls.radius[on], walls.solid[on], style)

    def _read(self, numbers: ArrayLike) -> Table:
        """Every column, with no origin added."""
        table = _numbered(numbers)
        for name, kind in _KINDS.items():
            if name not in table:
                table[name] = np.empty((table.count, *kind.shape), kind.dtype)
        _check_numbers(self._world.get_segments(table), table)
        del table["numbers"]
        return table
