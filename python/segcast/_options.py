"""The keyword options that queries share, and the back ends."""

from __future__ import annotations

import operator
import os
from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from . import _native
from ._errors import check
from ._grid import Grid
from ._segments import Segments

Walls: TypeAlias = Segments | Grid | ArrayLike


class Options(TypedDict, total=False):
    """Keywords that every query takes."""

    threads: int
    """How many threads share a large batch; -1 is one per processor. Default: 1."""
    extra: Walls | None
    """A few more segments for this query alone, numbered after the moving ones."""
    backend: str
    """One of `backends()`. All give the same bits."""
    on_bad: Literal["raise", "mark"]
    """With "mark", a row of a batch with a bad number spoils only its own answer."""


class ViewOptions(Options, total=False):
    """`Options`, and those of scans, polygons and fog."""

    skip_start: bool
    """Ignore the segments that the start touches."""
    skip_end: bool
    """Ignore the segments that the end touches."""


class SightOptions(ViewOptions, total=False):
    """`ViewOptions`, and that of sight."""

    skip_self: bool
    """An observer passes over targets with its own id."""


class CastOptions(ViewOptions, total=False):
    """`ViewOptions`, and those of casts."""

    skip_leaving: bool
    """A round contact counts only if the ray heads into the surface there."""
    with_motion: bool
    """Segments travel by their `move` while t goes from 0 to 1."""


def backends() -> list[str]:
    """The names of the back ends that can run here, fastest first."""
    return _native.backend_list()


def default_backend() -> str:
    """The back end that queries use: the one in ``SEGCAST_BACKEND``, or else the fastest."""
    return _native.backend_name(check(_native.backend_chosen()))


def backend_number(name: str) -> int:
    status, _, number = _native.backend_find(str(name))
    if status != 0:
        raise ValueError(f"backend is {name!r}, but must be one of {backends()}")
    return number


def whole_number(value: Any, label: str, low: int, high: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{label} must be an integer, but is {value!r}") from None
    if not low <= number <= high:
        raise ValueError(f"{label} is {number}, but must be from {low} to {high}")
    return number


def thread_count(threads: int) -> int:
    if threads != -1:
        return whole_number(threads, "threads", 1, _native.MAX_THREADS)
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, _native.MAX_THREADS)
