"""What the readers share."""

from __future__ import annotations

import math
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any, SupportsInt, TypeAlias

from .formats import advice_for, format_of

FilePath: TypeAlias = str | os.PathLike[str]

_NAMES_SHOWN = 20


class MapError(ValueError):
    """A map file cannot be read. The message names the file and the place."""


class UnreadFeatureWarning(UserWarning):
    """A map holds something that gave no walls. The result's `left` names it too."""


def listing(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def counted(count: SupportsInt, noun: str) -> str:
    return f"{count} {noun}{'' if int(count) == 1 else 's'}"


def _warn(message: str) -> None:
    """Warns, at the line that called into the package."""
    package, level = os.path.dirname(os.path.dirname(__file__)) + os.sep, 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UnreadFeatureWarning, stacklevel=level)


class Account:
    """Collects what a reader takes, and what it leaves and why."""

    def __init__(self, source: object) -> None:
        self.taken: list[str] = []
        self._source = source
        self._left: dict[str, list[str]] = {}

    def leave(self, reason: str, name: str) -> None:
        self._left.setdefault(reason, []).append(name)

    def close(self) -> list[str]:
        """A line for each reason, and a warning too."""
        lines = [f"{listing(names)} ({reason})" for reason, names in self._left.items()]
        for line in lines:
            _warn(f"{self._source}: not read: {line}")
        return lines


@contextmanager
def located(place: object) -> Iterator[None]:
    """Turns whatever a malformed file causes into a MapError that says where."""
    try:
        yield
    except KeyError as error:
        raise MapError(f"{place}: {error} is missing") from None
    except UnicodeDecodeError as error:
        raise MapError(f"{place}: byte {error.start} is not UTF-8; save it as UTF-8") from None
    except (
        ValueError,
        TypeError,
        AttributeError,
        LookupError,
        OverflowError,
        RecursionError,
    ) as error:
        raise MapError(f"{place}: {error}") from None


@contextmanager
def reading(path: FilePath, expected: str) -> Iterator[bytes]:
    """Gives a file's bytes. If reading them fails and they are of another format, names that."""
    data = Path(path).read_bytes()
    try:
        with located(path):
            yield data
    except MapError:
        if (found := format_of(data)) and found != expected:
            raise MapError(f"{path}: {advice_for(found)}") from None
        raise


def number(value: Any, name: str) -> float:
    """A finite number, which may be written as text."""
    try:
        result = float(value)
    except (TypeError, ValueError):
        result = math.nan
    if not math.isfinite(result):
        raise ValueError(f"{name} is {value!r}, but must be a number")
    return result
