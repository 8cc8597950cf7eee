"""What queries return."""

from __future__ import annotations

import copy
import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ._columns import WORD, Array
from ._errors import need
from ._header import INVALID
from ._plot import plot_beams, plot_polygons

if TYPE_CHECKING:
    from typing_extensions import Self

Floats: TypeAlias = NDArray[np.float32]
Points: TypeAlias = NDArray[np.floating[Any]]  # float32, or float64 if the scene has an origin
Words: TypeAlias = NDArray[np.uint32]
Flags: TypeAlias = NDArray[np.bool_]
Offsets: TypeAlias = NDArray[np.intp]
Rows: TypeAlias = slice | list[int] | list[bool] | Array


def _entries(offsets: Array, rows: Array) -> tuple[Array, Array, Array]:
    """Of some rows of a list: their entries, each entry's place among the rows, and new offsets."""
    counts = offsets[rows + 1] - offsets[rows]
    starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.intp)
    owners = np.repeat(np.arange(len(rows)), counts)
    return np.arange(len(owners)) + (offsets[rows] - starts[:-1])[owners], owners, starts


class Result:
    """Named arrays. It holds only those that were asked for."""

    __slots__ = ("__dict__", "_source")  # `_source` is what a method needs to know of the query
    _source: Any
    _fields: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **arrays: Array) -> None:
        self.__dict__.update(arrays)

    def __repr__(self) -> str:
        parts = "".join(f"\n    {name}={value!r}," for name, value in vars(self).items())
        return f"{type(self).__name__}({parts}\n)"

    def _with(self, **arrays: Any) -> Self:
        part = copy.copy(self)
        vars(part).update(arrays)
        return part

    if not TYPE_CHECKING:  # or a type checker would accept any misspelling

        def __getattr__(self, name):
            hint = f"; add {name!r} to the query's fields" if name in self._fields else ""
            raise AttributeError(f"this {type(self).__name__} has no {name!r}{hint}")


class _Rows(Result):
    """Arrays with a row for each element. An index, a slice or a mask picks from them all."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values()), ()))

    def __bool__(self) -> bool:
        return True  # as one row has no length

    def __getitem__(self, rows: SupportsIndex | Rows) -> Self:
        return self._with(**{name: array[rows] for name, array in vars(self).items()})

    def __iter__(self) -> Iterator[Self]:
        return (self[row] for row in range(len(self)))


class _Lists(Result):
    """A list for each element of a query. An index gives one, and a slice or a mask several."""

    _owner: ClassVar[str] = ""  # the array that has each entry's element
    offsets: Offsets

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def _one(self, entries: slice) -> Any:
        raise NotImplementedError

    def _arrays(self, entries: slice | Array) -> dict[str, Array]:
        skipped = ("offsets", self._owner)
        return {name: array[entries] for name, array in vars(self).items() if name not in skipped}

    @overload
    def __getitem__(self, rows: Rows) -> Self: ...
    @overload
    def __getitem__(self, rows: int | np.integer[Any]) -> Any: ...
    def __getitem__(self, rows: Any) -> Any:
        if not isinstance(rows, slice) and np.ndim(rows) == 0:
            if not -len(self) <= (row := operator.index(rows)) < len(self):
                raise IndexError(f"there is no row {row} in {type(self).__name__} of {len(self)}")
            row %= len(self)
            return self._one(slice(self.offsets[row], self.offsets[row + 1]))
        entries, owners, offsets = _entries(self.offsets, np.arange(len(self))[rows])
        renumbered = {self._owner: owners.astype(WORD)} if self._owner in vars(self) else {}
        return self._with(**self._arrays(entries), **renumbered, offsets=offsets)

    def __iter__(self) -> Iterator[Any]:
        return (self[row] for row in range(len(self)))


class _HitColumns(Result):
    t: Floats
    segment: Words
    id: Words
    point: Points
    normal: Floats
    entering: NDArray[np.int8]


class Hits(_HitColumns, _Rows):
    """Each ray's first contact."""

    _fields: ClassVar[tuple[str, ...]] = (
        "t",
        "segment",
        "id",
        "point",
        "normal",
        "safe",
        "entering",
    )
    safe: Points

    @property
    def hit(self) -> Flags:
        """Which rays met a segment."""
        return self.segment < INVALID


class Scans(Hits):
    """`Hits` of shape (observers, beams, ...). A scan is level, so its points have no z.

    Attributes:
        distance: To the contact. A miss has the range, or with no range about 2**40.
        end: Where the beam would end if nothing stopped it.
    """

    _fields = (*Hits._fields, "distance", "end")
    distance: Floats
    end: Points

    def __getitem__(self, rows: SupportsIndex | Rows) -> Self:
        part = super().__getitem__(rows)
        if hasattr(self, "_source"):
            shape = (*next(iter(vars(self).values())).shape[: self._source.ndim - 1], 2)
            part._source = np.broadcast_to(self._source, shape)[rows]
        return part

    def plot(self, axes: Any = None, **style: Any) -> Any:
        """Draws the beams, but for endless ones that hit nothing. Needs the extra "plot"."""
        shape = self.point.shape  # first, so that a missing field is named
        eyes = np.broadcast_to(self._source, shape)
        shown = np.abs(self.point - eyes).max(axis=-1) < 2.0**38
        return plot_beams(axes, eyes[shown], self.point[shown], style)


class Impacts(Hits):
    """A frame's contacts, by bullet and then in order of time.

    Attributes:
        bullet: The row of the bullet.
        delta: Its delta as it arrived.
        world: Its world; only from `Worlds`.
    """

    _fields = ("bullet", *Hits._fields, "delta")
    bullet: Words
    delta: Floats
    world: Words


class Contacts(_HitColumns, _Lists):
    """All contacts, in order along each ray. ``contacts[i]`` is ray i's, as `Hits`.

    Attributes:
        offsets: Ray i has the entries ``offsets[i]:offsets[i + 1]`` of the other arrays.
        ray: The row of the ray.
    """

    _fields = ("ray", "t", "segment", "id", "point", "normal", "entering")
    _owner = "ray"
    ray: Words

    def _one(self, entries: slice) -> Hits:
        return Hits(**self._arrays(entries))


class Flight(_Rows):
    """Bullets after a frame. What is named like an argument of `fly` can be the next frame's.

    Attributes:
        positions: Where they are now.
        deltas: How far they go in the next frame.
        bounces_left: What is left of these,
        pierces_left: and of these.
        ignore2: The last id pierced, so that plain walls that take two frames to cross count once.
        bounces: In this frame.
        flags: Bits of `BulletFlag`.
        impacts: The frame's `Impacts`.
    """

    _fields = ("positions", "deltas", "bounces_left", "pierces_left", "ignore2", "bounces", "flags")
    positions: Points
    deltas: Floats
    bounces_left: Words
    pierces_left: Words
    ignore2: Words
    bounces: Words
    flags: Words
    impacts: Impacts

    def __getitem__(self, rows: SupportsIndex | Rows) -> Self:
        owner = "world" if "world" in vars(self.impacts) else "bullet"
        offsets = np.searchsorted(vars(self.impacts)[owner], np.arange(len(self) + 1))
        picked = np.arange(len(self))[rows]
        entries, owners, _ = _entries(offsets, np.atleast_1d(picked))
        impacts = self.impacts[entries]._with(**{owner: owners.astype(WORD)})
        if owner == "world" and np.ndim(picked) == 0:
            del impacts.world
        state = {name: vars(self)[name][rows] for name in self._fields}
        return self._with(**state, impacts=impacts)


class _NeighborColumns(Result):
    segment: Words
    id: Words
    distance: Floats
    depth: Floats
    point: Points
    normal: Floats


class Neighbors(_NeighborColumns, _Rows):
    """Each point's nearest segment. With none in reach, the distance is the radius.

    Attributes:
        point: The nearest point of the surface.
        normal: From there toward the query's point, of unit length.
    """

    _fields: ClassVar[tuple[str, ...]] = ("segment", "id", "distance", "depth", "point", "normal")


class Overlaps(_NeighborColumns, _Lists):
    """All segments near each point. ``overlaps[i]`` is point i's, as `Neighbors`.

    Attributes:
        offsets: Point i has the entries ``offsets[i]:offsets[i + 1]`` of the other arrays.
        probe: The row of the point.
        point: The nearest point of the surface.
        normal: From there toward the query's point, of unit length.
    """

    _fields = ("probe", *Neighbors._fields)
    _owner = "probe"
    probe: Words

    def _one(self, entries: slice) -> Neighbors:
        return Neighbors(**self._arrays(entries))


class Sightings(_Lists):
    """``sightings[i]`` is the targets that observer i sees, in rising order.

    Attributes:
        offsets: Observer i has the entries ``offsets[i]:offsets[i + 1]`` of
        target: the rows of the targets.
    """

    _fields = ("target",)
    target: Words

    def _one(self, entries: slice) -> Words:
        return self.target[entries]

    def to_scipy(self) -> Any:
        """A sparse array of booleans, of shape (observers, targets). Needs the extra "scipy"."""
        width = getattr(self, "_source", int(self.target.max(initial=0)) + 1)
        rows = np.ones(len(self.target), bool), self.target.astype(np.intp), self.offsets
        return need("scipy.sparse", "scipy").csr_array(rows, shape=(len(self), width))


class Polygons(_Lists):
    """``polygons[i]`` is observer i's vertices, counter-clockwise, of shape (k, 2).

    Attributes:
        offsets: Observer i has the entries ``offsets[i]:offsets[i + 1]`` of the other arrays.
        point: A vertex.
        segment: What the edge to the next vertex lies on, or `NONE`.
    """

    _fields = ("point", "segment")
    point: Points
    segment: Words

    def _one(self, entries: slice) -> Points:
        return self.point[entries]

    def to_shapely(self) -> NDArray[np.object_]:
        """An array of shapely polygons, empty where nothing is seen. Needs the extra "shapely"."""
        shapely = need("shapely", "shapely")
        shapes = np.full(len(self), shapely.Polygon(), object)
        filled = np.flatnonzero(np.diff(self.offsets) >= 3)
        if len(filled) > 0:
            entries, owners, _ = _entries(self.offsets, filled)
            shapes[filled] = shapely.polygons(
                shapely.linearrings(self.point[entries], indices=owners)
            )
        return shapes

    def plot(self, axes: Any = None, **style: Any) -> Any:
        """Fills the polygons. Needs the extra "plot"."""
        return plot_polygons(axes, self, style)


class Isovists(_Rows):
    """Measures of each observer's visibility polygon, as float64.

    Attributes:
        area: What it sees.
        perimeter: The length of the whole outline.
        occlusion: The length of the occluding edges: those of shadows, behind which more is hidden.
    """

    _fields = ("area", "perimeter", "occlusion")
    area: NDArray[np.float64]
    perimeter: NDArray[np.float64]
    occlusion: NDArray[np.float64]


class Hit(NamedTuple):
    """One ray's first contact, as in `Hits`. Only `Scene.cast_one` gives the safe point."""

    t: float
    segment: int
    id: int
    point: tuple[float, ...]
    normal: tuple[float, ...]
    safe: tuple[float, ...] | None


class SceneInfo(NamedTuple):
    """What a scene holds.

    Attributes:
        static_count, moving_count, chunk_segment_count: Its segments of each kind.
        chunk_count: Its chunks.
        bytes: Its memory, which includes
        index_bytes, mesh_bytes: that of the static index and of the mesh.
    """

    static_count: int
    moving_count: int
    chunk_count: int
    chunk_segment_count: int
    bytes: int
    index_bytes: int
    mesh_bytes: int
