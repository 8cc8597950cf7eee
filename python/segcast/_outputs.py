"""Makes or checks the arrays that queries write."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

import numpy as np

from . import _native
from ._columns import (
    DOUBLE,
    INTEGER,
    POINT,
    REAL,
    SOLID,
    VECTOR,
    Array,
    Kind,
    Origin,
    Table,
    is_walkable,
)
from ._header import NO_ROOM
from ._origin import restore
from ._results import Result

R = TypeVar("R", bound=Result)

_NO_FIELDS: tuple[str, ...] = ()
_KINDS = {
    **dict.fromkeys(("point", "safe", "end", "positions"), POINT),
    **dict.fromkeys(("normal", "delta", "deltas"), VECTOR),
    **dict.fromkeys(("t", "distance", "depth"), REAL),
    **dict.fromkeys(("area", "perimeter", "occlusion"), Kind(DOUBLE)),
    "entering": SOLID,
}
_KINDS_WITH_Z = {name: kind._replace(shape=kind.shape and (3,)) for name, kind in _KINDS.items()}


def _check_given(
    array: object,
    label: str,
    shape: tuple[int, ...],
    dtype: np.dtype[Any],
    others: Iterable[Array],
    is_stacked: bool,
) -> Array:
    """`is_stacked` says that several of its axes are run together into rows."""
    if not isinstance(array, np.ndarray) or array.dtype != dtype:
        what = array.dtype if isinstance(array, np.ndarray) else type(array).__name__
        raise TypeError(f"{label} must be a NumPy array of {dtype}, but is {what}")
    if array.shape != shape:
        raise ValueError(f"{label} must have shape {shape}, but has shape {array.shape}")
    flags = array.flags
    if not flags.writeable:
        raise ValueError(f"{label} is read-only")
    if not flags.c_contiguous:
        if is_stacked:
            raise ValueError(f"{label} must be C-contiguous")
        if not is_walkable(array) or (len(array) > 1 and array.strides[0] == 0):
            raise ValueError(f"{label} must run forward in memory")
    # A view's base is the array that owns its memory, if one does. Two owners share none.
    owner = array if array.base is None else array.base
    is_known = type(owner) is np.ndarray and owner.base is None
    for other in others:
        base = other.base
        if is_known and (
            other is not owner
            if base is None
            else base is not owner and type(base) is np.ndarray and base.base is None
        ):
            continue
        if np.shares_memory(array, other):
            raise ValueError(f"{label} shares memory with another array of the call")
    return array


def bare_output(count: int, dtype: np.dtype[Any], out: Array | None, *inputs: Table) -> Table:
    """A table whose one column, "out", is new or is the caller's."""
    return shaped_output((count,), dtype, out, *inputs)[0]


def shaped_output(
    shape: tuple[int, ...], dtype: np.dtype[Any], out: Array | None, *inputs: Table
) -> tuple[Table, Array]:
    """The same for a result that may have several axes, and that result."""
    if out is None:
        out = np.empty(shape, dtype)
    else:
        others = [array for read in inputs for array in read.values()]
        _check_given(out, "out", shape, dtype, others, len(shape) > 1)
    table = Table(out.size)
    table["out"] = out if len(shape) == 1 else out.reshape(-1)
    return table, out


@functools.lru_cache(maxsize=256)
def _rows_of(
    known: tuple[str, ...], names: tuple[str, ...], with_z: bool, label: str
) -> list[tuple[str, Kind]]:
    """What a row of each of a result's arrays holds."""
    for name in names:
        if name not in known:
            raise ValueError(f"{label} has {name!r}, which is not among {known}")
    return [(name, (_KINDS_WITH_Z if with_z else _KINDS).get(name, INTEGER)) for name in names]


class Output(Generic[R]):
    """A result, and the table through which the library fills it."""

    def __init__(
        self,
        kind: type[R],
        shape: tuple[int, ...],
        fields: Iterable[str],
        origin: Origin,
        with_z: bool = False,
    ) -> None:
        self.kind, self.shape, self.origin, self.with_z = kind, shape, origin, with_z
        self.table = table = Table(math.prod(shape))
        self.out: R | None = None
        self.widens = False  # some of the caller's arrays are filled from copies
        if fields is not _NO_FIELDS:
            rows, names = (table.count,), (fields,) if isinstance(fields, str) else tuple(fields)
            for name, row in _rows_of(kind._fields, names, with_z, "fields"):
                table[name] = np.empty(rows + row.shape, row.dtype)

    def adopt(self, out: R, inputs: Table) -> None:
        """Fills the arrays of the caller's result, in place of new ones."""
        if not isinstance(out, self.kind):
            raise TypeError(f"out must be a {self.kind.__name__}, but is {type(out).__name__}")
        self.out, others, arrays = out, [*inputs.values()], vars(out)
        for name, row in _rows_of(self.kind._fields, (*arrays,), self.with_z, "out"):
            given, label = arrays[name], "out." + name
            widened = row.is_position and (
                self.origin is not None or getattr(given, "dtype", None) == DOUBLE
            )
            dtype, shape = DOUBLE if widened else row.dtype, self.shape + row.shape
            array = _check_given(given, label, shape, dtype, others, len(self.shape) > 1)
            others.append(array)
            self.widens |= widened
            rows = array.reshape((self.table.count, *row.shape))
            self.table[name] = np.empty(rows.shape, row.dtype) if widened else rows

    def result(self, count: int | None = None) -> R:
        """The result, or a list's first `count` rows, with the origin added back."""
        result = self.kind.__new__(self.kind) if self.out is None else self.out
        arrays = vars(result)
        if self.out is not None and not self.widens:
            return result
        if self.out is None and self.origin is None and count is None and len(self.shape) == 1:
            arrays.update(self.table)
            return result
        for name, array in self.table.items():
            if count is not None and name != "offsets":
                array = array[:count] if 2 * count > len(array) else array[:count].copy()
            elif len(self.shape) > 1:
                array = array.reshape(self.shape + array.shape[1:])
            if _KINDS.get(name) is POINT:
                array = restore(array, self.origin)
                if self.out is not None and arrays[name].dtype == DOUBLE:
                    arrays[name][...] = array
            arrays.setdefault(name, array)
        return result


def output(
    kind: type[R],
    shape: tuple[int, ...],
    fields: Iterable[str],
    origin: Origin,
    out: R | None,
    inputs: Table,
    with_z: bool = False,
) -> Output[R]:
    """Room for these fields, or else for those that `out` has."""
    made = Output(kind, shape, fields if out is None else _NO_FIELDS, origin, with_z)
    if out is not None:
        made.adopt(out, inputs)
    return made


class Lists:
    """Runs queries whose results have no fixed length, with room guessed from the last one's."""

    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._entries_per_row: dict[type, float] = {}

    def run(
        self,
        kind: type[R],
        fields: Iterable[str],
        rows: int,
        call: Callable[[Table], _native.Outcome],
        with_z: bool = False,
    ) -> tuple[_native.Outcome, R]:
        # Spare room is cheap, since pages that are never written take no memory.
        room = 1024 + int(min(2 * rows * self._entries_per_row.get(kind, 4), 1 << 24))
        while True:  # Another thread may change the scene between two tries.
            made = Output(kind, (room,), fields, self._origin, with_z)
            made.table["offsets"] = np.empty(rows + 1, np.intp)
            status, _, count = outcome = call(made.table)
            if status != NO_ROOM:
                self._entries_per_row[kind] = count / max(rows, 1)
                return outcome, made.result(count)
            room, fields = count + count // 8, [name for name in made.table if name != "offsets"]
