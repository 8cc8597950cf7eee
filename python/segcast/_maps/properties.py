"""Ids, heights and densities from the named properties of a map's features."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._columns import Array, column
from .._header import INVALID, NONE
from .._segments import DEFAULTS, SEGMENT_KINDS
from .common import listing, number

Source: TypeAlias = str | ArrayLike | None  # a property's name, or the values themselves


def _is_missing(value: Any) -> bool:
    return value is None or value == "" or value != value


def _as_id(value: Any) -> int | None:
    if isinstance(value, str):
        value = int(value) if value.isascii() and value.isdigit() else None
    fits = isinstance(value, int | float) and (0 <= value < INVALID or value in (-1, NONE))
    return int(value) & NONE if fits and value == int(value) else None


class Attributes:
    """The values of `id`, `bottom`, `top` and `density` for each feature."""

    def __init__(self, defaults: Mapping[str, Any] | None, **sources: Source) -> None:
        self.sources = {name: source for name, source in sources.items() if source is not None}
        self.defaults = dict(defaults or {})
        self.names: list[Any] | None = None
        named = [source for source in self.sources.values() if isinstance(source, str)]
        if unused := [key for key in self.defaults if key not in named]:
            raise ValueError(f"defaults has {unused[0]!r}, but the properties named are {named}")

    def read(
        self, features: Sequence[Mapping[str, Any]], used: Array, title: Callable[[int], str]
    ) -> dict[str, Array]:
        """A row for each of the features that are `used`. `title` names one in messages."""
        columns = {}
        for name, source in self.sources.items():
            if not isinstance(source, str):
                values = column(source, SEGMENT_KINDS[name], name)
                if len(values) not in (1, len(features)):
                    raise ValueError(
                        f"{name} has {len(values)} rows, but there are {len(features)} geometries"
                    )
                columns[name] = np.broadcast_to(values, len(features))[used]
                continue
            found = [features[index].get(source) for index in used]
            if len(used) > 0 and all(map(_is_missing, found)):
                others = sorted(
                    {
                        repr(key)
                        for index in used
                        for key, value in features[index].items()
                        if not _is_missing(value)
                    }
                )
                raise ValueError(
                    f"no wall has the property {source!r}; they have {listing(others) or 'none'}"
                )
            found = [self.defaults.get(source) if _is_missing(each) else each for each in found]
            if name == "id":
                columns[name] = self._ids(found)
            else:
                rows = zip(found, used, strict=True)
                columns[name] = np.array(
                    [_amount(each, name, source, title, index) for each, index in rows]
                )
        wrong = np.less(columns.get("top", np.inf), columns.get("bottom", -np.inf))
        if wrong.any():
            raise ValueError(f"{title(used[wrong.argmax()])} has its top below its bottom")
        return columns

    def _ids(self, values: list[Any]) -> Array:
        """Whole numbers that fit are ids. Other values are numbered, in the order of `names`."""
        ids = [NONE if value is None else _as_id(value) for value in values]
        if None in ids:
            self.names = list(dict.fromkeys(value for value in values if value is not None))
            numbers = {value: index for index, value in enumerate(self.names)}
            ids = [numbers.get(value, NONE) for value in values]
        return np.array(ids, np.uint32)


def _amount(value: Any, name: str, source: str, title: Callable[[int], str], index: int) -> float:
    if value is None:
        raise ValueError(
            f"{title(index)} has no {source!r}; say what such a one gets, with "
            f"defaults={{{source!r}: VALUE}} (--default {source}=VALUE)"
        )
    if str(value) == str(DEFAULTS[name]):  # such as an endless top
        return float(value)
    return number(value, f"{source!r} of {title(index)}")
