"""What queries return."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._columns import Array
from ._constants import INVALID

Floats: TypeAlias = NDArray[np.float32]
Points: TypeAlias = NDArray[np.floating[Any]]  # float32, or float64 if the scene has an origin
Words: TypeAlias = NDArray[np.uint32]
Flags: TypeAlias = NDArray[np.bool_]
Offsets: TypeAlias = NDArray[np.intp]


class Result:
    """Named arrays. It holds only those that were asked for."""

    _fields: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **arrays: Array) -> None:
        self.__dict__.update(arrays)

    def __repr__(self) -> str:
        parts = "".join(f"\n    {name}={value!r}," for name, value in vars(self).items())
        return f"{type(self).__name__}({parts}\n)"

    if not TYPE_CHECKING:  # or a type checker would accept any misspelling

        def __getattr__(self, name):
            hint = f"; add {name!r} to the query's fields" if name in self._fields else ""
            raise AttributeError(f"this {type(self).__name__} has no {name!r}{hint}")


class _HitColumns(Result):
    t: Floats
    """How far along the ray, from 0 to 1. A miss has 1."""
    segment: Words
    """The segment's number. A miss has `NONE`."""
    id: Words
    point: Points
    """The ray's centre at `t`. As a float it may lie just behind the wall."""
    normal: Floats
    """Of unit length, facing the ray. A miss has (0, 0)."""


class Hits(_HitColumns):
    """Each ray's first contact: `t`, `segment`, `id`, `point`, `normal`, and on request `safe`."""

    _fields: ClassVar[tuple[str, ...]] = ("t", "segment", "id", "point", "normal", "safe")
    safe: Points
    """A point just short of the contact, from which a new ray needs no epsilon."""

    @property
    def hit(self) -> Flags:
        """Which rays met a segment."""
        return self.segment < INVALID


class Scans(Hits):
    """`Hits` with `distance` and `end`, each of shape (observers, beams, ...)."""

    _fields = (*Hits._fields, "distance", "end")
    distance: Floats
    """To the contact. A miss has the range, or with no range about 2**40."""
    end: Points
    """Where the beam would end if nothing stopped it."""


class Impacts(Hits):
    """A frame's contacts, by bullet and then in order of time. `t` is the share of the frame."""

    _fields = ("bullet", *Hits._fields, "delta")
    bullet: Words
    delta: Floats
    """The bullet's delta as it arrived."""


class Contacts(_HitColumns):
    """All contacts, in order along each ray. Ray i has rows ``offsets[i]:offsets[i + 1]``."""

    _fields = ("ray", "t", "segment", "id", "point", "normal")
    ray: Words
    offsets: Offsets


class Flight(Result):
    """Bullets after a frame. What is named like an argument of `fly` can be the next frame's."""

    _fields = ("positions", "deltas", "bounces_left", "pierces_left", "ignore2", "bounces", "flags")
    positions: Points
    deltas: Floats
    bounces_left: Words
    pierces_left: Words
    ignore2: Words
    """The last id pierced, so that what takes two frames to cross is reported once."""
    bounces: Words
    """In this frame."""
    flags: Words
    """Bits of `BulletFlag`."""
    impacts: Impacts


class Neighbors(Result):
    """Segments near points: `segment`, `id`, `distance`, `depth`, `point` and `normal`."""

    _fields: ClassVar[tuple[str, ...]] = ("segment", "id", "distance", "depth", "point", "normal")
    segment: Words
    """`NONE` if nothing is in reach. The distance is then the radius."""
    id: Words
    distance: Floats
    """To the segment's surface; negative inside a round one."""
    depth: Floats
    """The query's radius less the distance."""
    point: Points
    """The nearest point of the surface."""
    normal: Floats
    """The way out, of unit length."""


class Overlaps(Neighbors):
    """`Neighbors` in a list. Point i has rows ``offsets[i]:offsets[i + 1]``."""

    _fields = ("probe", *Neighbors._fields)
    probe: Words
    """The row of the point that each entry belongs to."""
    offsets: Offsets


class _PerObserver(Result):
    offsets: Offsets
    """Observer i has rows ``offsets[i]:offsets[i + 1]``."""

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def _rows(self, observer: int) -> slice:
        observer = range(len(self))[observer]
        return slice(self.offsets[observer], self.offsets[observer + 1])


class Sightings(_PerObserver):
    """``sightings[i]`` is the targets that observer i sees, in rising order."""

    _fields = ("target",)
    target: Words

    def __getitem__(self, observer: int) -> Words:
        return self.target[self._rows(observer)]

    def __iter__(self) -> Iterator[Words]:
        return (self[observer] for observer in range(len(self)))


class Polygons(_PerObserver):
    """``polygons[i]`` is observer i's vertices, counter-clockwise, of shape (k, 2)."""

    _fields = ("point", "segment")
    point: Points
    segment: Words
    """What the edge to the next vertex lies on, or `NONE`."""

    def __getitem__(self, observer: int) -> Points:
        return self.point[self._rows(observer)]

    def __iter__(self) -> Iterator[Points]:
        return (self[observer] for observer in range(len(self)))


class Hit(NamedTuple):
    """One ray's first contact, as in `Hits`. Only `Scene.cast_one` gives the safe point."""

    t: float
    segment: int
    id: int
    point: tuple[float, float]
    normal: tuple[float, float]
    safe: tuple[float, float] | None


class SceneInfo(NamedTuple):
    """What a scene holds. `bytes` includes the static index and the mesh."""

    static_count: int
    moving_count: int
    chunk_count: int
    chunk_segment_count: int
    bytes: int
    index_bytes: int
    mesh_bytes: int
