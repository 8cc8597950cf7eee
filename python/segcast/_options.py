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
    """Keywords that every query takes. `Worlds` refuses `extra`."""

    threads: int
    backend: str
    on_bad: Literal["raise", "mark"]
    extra: Walls | None


class Skips(TypedDict, total=False):
    skip_start: bool
    skip_end: bool


class ViewOptions(Options, Skips, total=False):
    """The keywords of scans, polygons and fog."""


class SightOptions(Options, Skips, total=False):
    """The keywords of sight."""


class CastOptions(Options, Skips, total=False):
    """The keywords of casts."""

    skip_leaving: bool
    with_motion: bool


def backends() -> list[str]:
    """The names of the back ends that can run here, fastest first."""
    return _native.backend_list()


def default_backend() -> str:
    """The back end that queries use: the one in ``SEGCAST_BACKEND``, or else the fastest."""
    return _native.backend_name(check(_native.backend_chosen()))


def release_memory() -> int:
    """Frees the working memory that queries keep for the next, and returns how many bytes."""
    return _native.release_memory()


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
