"""Turns the library's statuses into exceptions that name the argument and the row."""

from __future__ import annotations

import os
import sys
import warnings
from types import FrameType

import numpy as np

from . import _native
from ._columns import FLOAT, Table
from ._constants import Status


class PrecisionWarning(UserWarning):
    """Rounding to 32-bit floats has moved walls, which an origin would prevent."""


def warn(message: str, category: type[Warning]) -> None:
    """Warns, at the line that called into the package."""
    package, level = os.path.dirname(__file__) + os.sep, 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def first_fault(table: Table) -> str | None:
    """Describes the first row that holds a value outside its column's range."""
    faults = []
    for name, array in table.items():
        kind = table.kinds.get(name)
        if kind and kind.dtype == FLOAT:
            bad = np.argwhere(~((array >= kind.low) & (array <= kind.high)))
            if len(bad) > 0:
                row = bad[0][0]
                where = f"[{row}]" if len(array) == table.count else ""
                value = ", ".join(str(part) for part in np.atleast_1d(array[row]))
                value = f"({value})" if kind.shape else value
                faults.append((row, f"{table.label(name)}{where} is {value}, but {kind.rule}"))
    return min(faults, key=lambda fault: fault[0])[1] if faults else None


def error_for(status: int, row: int, table: Table | None = None) -> Exception:
    """The exception for a status. `table` holds the rows that it speaks of, if it does."""
    message = _native.status_message(status)
    if status == Status.NO_MEMORY:
        return MemoryError(message)
    if table and (status > 0 or status in (Status.BAD_SEGMENT, Status.BAD_POINT)):
        names = " and ".join(table.label(name) for name in table if table[name].ndim == 2)
        return ValueError(first_fault(table) or f"row {row} of {names}: {message}")
    return ValueError(message)


def check(outcome: _native.Outcome, table: Table | None = None) -> int:
    """The call's count or handle, if it succeeded."""
    status, row, value = outcome
    if status != 0:
        raise error_for(status, row, table)
    return value
