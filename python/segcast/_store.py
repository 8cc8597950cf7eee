"""Changing a scene, and reading it back."""

from __future__ import annotations

import threading
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._columns import FLAG, INTEGER, WORD, Table, batch, pack
from ._constants import Status
from ._errors import check
from ._options import Walls
from ._origin import restore
from ._results import SceneInfo
from ._segments import SEGMENT_KINDS, StoredSegments, ends_of
from ._world import Indexed

_KINDS = {"numbers": INTEGER, **SEGMENT_KINDS, "enabled": FLAG}


def _check_numbers(outcome: _native.Outcome, table: Table, which: str = "segment") -> None:
    status, row, _ = outcome
    if status == Status.BAD_INDEX:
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

    def __init__(self, origin: ArrayLike) -> None:
        super().__init__(origin)
        self._lock = threading.RLock()
        # Chunks have handles of our own, which a pickle can restore, beside the library's.
        self._chunks: dict[int, int] = {}
        self._last_chunk = 0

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
        """Replaces the moving set.

        All its segments are on, unless `keep_disabled` keeps off the numbers that were off.
        """
        table = self._walls(segments, "segments")
        with self._lock:
            check(self._world.set_moving(table, bool(keep_disabled)), table)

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
    ) -> None:
        """Changes some attributes of some moving segments, and keeps the others.

        `numbers` come from `moving_numbers`, and by default are all of them.
        The attributes are those of `Segments`.
        """
        rows = None if ends is None else ends_of(ends, "ends")
        values = (rows, id, layers, radius, one_sided, move)
        with self._lock:
            if numbers is None:
                moving = self.moving_numbers
                numbers = np.arange(moving.start, moving.stop, dtype=WORD)
            named = {"numbers": numbers, **dict(zip(SEGMENT_KINDS, values, strict=True))}
            table = batch(_KINDS, named, self._origin)
            if len(table["numbers"]) != table.count:
                raise ValueError(f"one segment is to change, but there are {table.count} rows")
            if rows is not None:
                self._review_rounding(rows, table)
            pack(table, "numbers")
            _check_numbers(self._world.update_moving(table), table, "moving segment")

    def _set_each(
        self, call: Callable[[Table, str], _native.Outcome], table: Table, name: str
    ) -> None:
        table[name] = table[name].astype(WORD, copy=False)
        with self._lock:
            _check_numbers(call(table, name), table)

    def set_enabled(self, numbers: ArrayLike, enabled: ArrayLike) -> None:
        """Switches any segments on or off, such as doors."""
        self._set_each(self._world.set_enabled, _numbered(numbers, enabled=enabled), "enabled")

    def set_layers(self, numbers: ArrayLike, layers: ArrayLike) -> None:
        """Changes the layers of any segments."""
        self._set_each(self._world.set_layers, _numbered(numbers, layers=layers), "layers")

    def add_chunk(self, walls: Walls) -> int:
        """Adds static walls that can be replaced and removed, and returns their handle."""
        table = self._walls(walls, "walls", sets_extent=True)
        with self._lock:
            made = check(self._world.add_chunk(table), table)
            self._last_chunk += 1
            self._chunks[self._last_chunk] = made
            return self._last_chunk

    def _find(self, chunk: int) -> int:
        if chunk not in self._chunks:
            raise KeyError(f"chunk {chunk!r} has been removed, or was never added to this scene")
        return self._chunks[chunk]

    def replace_chunk(self, chunk: int, walls: Walls) -> None:
        """Replaces a chunk's walls in one step. They are all on, and may have new numbers."""
        table = self._walls(walls, "walls")
        with self._lock:
            check(self._world.replace_chunk(self._find(chunk), table), table)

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

    def _read(self, numbers: ArrayLike) -> Table:
        """Every column, with no origin added."""
        table = _numbered(numbers)
        for name, kind in _KINDS.items():
            if name not in table:
                table[name] = np.empty((table.count, *kind.shape), kind.dtype)
        _check_numbers(self._world.get_segments(table), table)
        del table["numbers"]
        return table
