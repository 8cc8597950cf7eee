"""Turns the library's statuses into exceptions that name the argument and the row."""

from __future__ import annotations

import importlib
from typing import Any

import numpy as np

from . import _header, _native
from ._columns import BOTTOM, FLOAT, SIGN, TOP, Array, Table

_ABOUT_ROWS = (
    _header.BAD_SEGMENT,
    _header.BAD_POINT,
    _header.BAD_HEIGHT,
    _header.BAD_DENSITY,
    _header.BAD_SOLID,
)


def need(module: str, extra: str) -> Any:
    """An optional dependency."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(f"this needs {module}: pip install 'segcast[{extra}]'") from error


def _describe(table: Table, name: str, row: int) -> str:
    array = table[name]
    where = f"[{table.place(row)}]" if len(array) == table.count else ""
    value = ", ".join(str(part) for part in np.atleast_1d(array[row % len(array)]))
    return f"{table.label(name)}{where} is {f'({value})' if array.ndim == 2 else value}"


def first_fault(table: Table) -> str | None:
    """Describes the first row that holds a value outside its column's range."""
    faults = []

    def note(name: str, wrong: Array, rule: str) -> None:
        if len(bad := np.argwhere(wrong)) > 0:
            faults.append((bad[0][0], f"{_describe(table, name, bad[0][0])}, but {rule}"))

    for name, array in table.items():
        kind = table.kinds.get(name)
        if kind and kind.dtype in (FLOAT, SIGN):
            wrong = ~((array >= kind.low) & (array <= kind.high))
            if kind is BOTTOM or kind is TOP:
                wrong |= np.isfinite(array) & (np.abs(array) > _header.MAX_COORDINATE)
            note(name, wrong, kind.rule)
    for prefix in ("", "material_"):
        bottom, top = prefix + "bottom", prefix + "top"
        if bottom in table and top in table:
            note(top, table[top] < table[bottom], f"must not be below {bottom}")
    return min(faults, key=lambda fault: fault[0])[1] if faults else None


def error_for(status: int, row: int, table: Table | None = None) -> Exception:
    """The exception for a status. `table` holds the rows that it speaks of, if it does."""
    message = _native.status_message(status)
    if status == _header.NO_MEMORY:
        return MemoryError(message)
    if status == _header.NO_FACES:
        return ValueError(
            "plain walls make no solid, and this scene was given no `solid`: pass "
            "from_paths(paths, closed=True, solid='inside'), or Segments(ends, solid=1) for "
            "walls that face outward"
        )
    if table and (status > 0 or status in _ABOUT_ROWS):
        names = " and ".join(table.label(name) for name in table if table[name].ndim == 2)
        return ValueError(
            first_fault(table) or f"row {row} of {names or ' and '.join(table)}: {message}"
        )
    return ValueError(message)


def check(outcome: _native.Outcome, table: Table | None = None) -> int:
    """The call's count or handle, if it succeeded."""
    status, row, value = outcome
    if status != 0:
        raise error_for(status, row, table)
    return value
