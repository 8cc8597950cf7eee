"""What the readers share."""

from __future__ import annotations

import codecs
import importlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from .._errors import warn

FilePath: TypeAlias = str | os.PathLike[str]

_NAMES_SHOWN = 20


class MapError(ValueError):
    """A map file cannot be read. The message names the file and the place."""


class UnreadFeatureWarning(UserWarning):
    """A map holds something that gave no walls. The message names it."""


class Unread:
    """Collects what a reader passes over, and gives one warning for each reason."""

    def __init__(self, source: object) -> None:
        self._source = source
        self._names: dict[str, list[str]] = {}

    def add(self, reason: str, name: str) -> None:
        self._names.setdefault(reason, []).append(name)

    def report(self) -> None:
        for reason, names in self._names.items():
            more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
            listed = ", ".join(names[:_NAMES_SHOWN]) + more
            warn(f"{self._source}: not read: {listed} ({reason})", UnreadFeatureWarning)


def need(module: str, extra: str) -> Any:
    """An optional dependency."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(f"this needs {module}: pip install 'segcast[{extra}]'") from error


@contextmanager
def located(place: object) -> Iterator[None]:
    """Turns whatever a malformed file causes into a MapError that says where."""
    try:
        yield
    except KeyError as error:
        raise MapError(f"{place}: {error} is missing") from None
    except (
        ValueError,
        TypeError,
        AttributeError,
        IndexError,
        OverflowError,
        RecursionError,
    ) as error:
        raise MapError(f"{place}: {error}") from None


def read_text(path: FilePath) -> str:
    """UTF-8 or UTF-16. Other bytes can only be in names, so they are taken as Latin-1."""
    data = Path(path).read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("latin-1")


def number(value: Any, name: str) -> float:
    """A finite number, which may be written as text."""
    try:
        result = float(value)
    except (TypeError, ValueError):
        result = float("nan")
    if result - result != 0:
        raise ValueError(f"{name} is {value!r}, but must be a number")
    return result
