"""Ray casts, on a scene or on a flat set."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._columns import BOOL, ENDS, FLOAT, INTEGER, POINT_Z, RADIUS, VECTOR_Z, Array, Table, column
from ._grid import Grid
from ._header import ALL_LAYERS, NONE
from ._options import CastOptions, Walls, whole_number
from ._outputs import output, shaped_output
from ._results import Contacts, Flags, Hit, Hits
from ._segments import as_segments
from ._world import World, origin_of_walls

if TYPE_CHECKING:
    from typing_extensions import Unpack

Point: TypeAlias = Sequence[float] | Array

FILTER_KINDS = {"radius": RADIUS, "mask": INTEGER, "ignore": INTEGER, "ignore2": INTEGER}
_RAY_KINDS = {"starts": POINT_Z, "ends": POINT_Z, "deltas": VECTOR_Z, **FILTER_KINDS}
CLOSEST_FIELDS = ("t", "segment", "id", "point", "normal")
_ONE_RAY_KINDS = {"start": POINT_Z, "end": POINT_Z, **FILTER_KINDS}
_new_tuple = tuple.__new__


def match_heights(table: Table, first: str, second: str) -> None:
    """Refuses z at only one end."""
    if table[first].shape[1] != table[second].shape[1]:
        has, lacks = (first, second) if table[first].shape[1] == 3 else (second, first)
        if table.count > 0:
            raise ValueError(f"{has} has z, but {lacks} does not; give it to both or neither")
        table[lacks] = np.empty((0, 3), FLOAT)


def rays_of(
    world: World,
    starts: ArrayLike,
    ends: ArrayLike | None,
    deltas: ArrayLike | None,
    radius: ArrayLike | None,
    mask: ArrayLike | None,
    ignore: ArrayLike | None,
    ignore2: ArrayLike | None,
) -> Table:
    if starts is None or (ends is None) == (deltas is None):
        raise TypeError("rays need starts, and either ends or deltas")
    way, to = ("deltas", deltas) if ends is None else ("ends", ends)
    values = {
        "starts": starts,
        way: to,
        "radius": radius,
        "mask": mask,
        "ignore": ignore,
        "ignore2": ignore2,
    }
    rays = world._batch(_RAY_KINDS, values)
    match_heights(rays, "starts", way)
    return rays


def climbs(rays: Table) -> bool:
    """Whether the rays have z."""
    return bool(rays["starts"].shape[1] == 3)


class FirstCasts(World):
    """The casts that `Scene`, `Flat` and `Worlds` share."""

    def blocked(
        self,
        starts: ArrayLike,
        ends: ArrayLike | None = None,
        *,
        deltas: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        ignore2: ArrayLike | None = None,
        out: Flags | None = None,
        **options: Unpack[CastOptions],
    ) -> Flags:
        """Whether each ray touches anything, as booleans of shape (n,).

        Each argument has a row for each ray, or one value for all.
        """
        rays = rays_of(self, starts, ends, deltas, radius, mask, ignore, ignore2)
        given = self._options(options, CastOptions)
        table, result = shaped_output(self._shape(rays), BOOL, out, rays)
        self._check(_native.blocked(self._world, rays, table, given), given, rays)
        return result

    def closest(
        self,
        starts: ArrayLike,
        ends: ArrayLike | None = None,
        *,
        deltas: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        ignore2: ArrayLike | None = None,
        fields: Iterable[str] = CLOSEST_FIELDS,
        out: Hits | None = None,
        **options: Unpack[CastOptions],
    ) -> Hits:
        """Each ray's first contact. The rays are as for `blocked`.

        Args:
            fields: Which arrays of `Hits` to compute. "safe" and "entering" are on request;
                "safe" costs about one more cast.
            out: An earlier result, or such as ``Hits(t=array)``. Its arrays are the fields.
        """
        rays = rays_of(self, starts, ends, deltas, radius, mask, ignore, ignore2)
        given = self._options(options, CastOptions)
        hits = output(Hits, self._shape(rays), fields, self._origin, out, rays, climbs(rays))
        self._check(_native.closest(self._world, rays, hits.table, given), given, rays)
        return hits.result()


class Casts(FirstCasts):
    """The casts that `Scene` and `Flat` share."""

    def all(
        self,
        starts: ArrayLike,
        ends: ArrayLike | None = None,
        *,
        deltas: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        ignore2: ArrayLike | None = None,
        max_per_ray: int | None = None,
        one_per_collidable: bool = False,
        fields: Iterable[str] = Contacts._fields,
        **options: Unpack[CastOptions],
    ) -> Contacts:
        """All contacts of each ray, in order. The rays are as for `blocked`.

        Args:
            max_per_ray: Keeps each ray's first so many.
            one_per_collidable: Keeps a ray's first contact with each id.
        """
        rays = rays_of(self, starts, ends, deltas, radius, mask, ignore, ignore2)
        given = self._options(options, CastOptions)
        given["one_per_collidable"] = int(bool(one_per_collidable))
        if max_per_ray is not None:
            given["max_per_ray"] = whole_number(max_per_ray, "max_per_ray", 1, NONE)
        outcome, contacts = self._lists.run(
            Contacts,
            fields,
            rays.count,
            lambda out: _native.all(self._world, rays, out, given),
            climbs(rays),
        )
        self._check(outcome, given, rays)
        return contacts

    # The calls for one ray check nothing until the extension module has refused. They then take
    # the way of a batch, which has heights and explains mistakes.

    def closest_one(
        self,
        start: Point,
        end: Point,
        *,
        mask: int = ALL_LAYERS,
        ignore: int = NONE,
        **options: Unpack[CastOptions],
    ) -> Hit | None:
        """One thin ray's first contact, or None. A batch is many times as fast per ray."""
        given = self._options(options, CastOptions) if options else options
        try:
            (x, y), (u, v) = start, end
            if self._origin is not None or self._coarse_reach:
                x, y, u, v = self._local(x, y, u, v)
            hit = _native.closest_one(self._world, x, y, u, v, mask, ignore, given)
        except (TypeError, ValueError):
            hit = 0
        if hit is None:
            return None
        if isinstance(hit, int):
            return self._one(given, start=start, end=end, mask=mask, ignore=ignore)
        return _new_tuple(Hit, hit) if self._origin is None else self._restored(Hit(*hit))

    def blocked_one(
        self,
        start: Point,
        end: Point,
        *,
        mask: int = ALL_LAYERS,
        ignore: int = NONE,
        **options: Unpack[CastOptions],
    ) -> bool:
        """Whether one thin ray touches anything. A batch is many times as fast per ray."""
        given = self._options(options, CastOptions) if options else options
        try:
            (x, y), (u, v) = start, end
            if self._origin is not None or self._coarse_reach:
                x, y, u, v = self._local(x, y, u, v)
            blocked = _native.blocked_one(self._world, x, y, u, v, mask, ignore, given)
        except (TypeError, ValueError):
            blocked = 0
        if isinstance(blocked, bool):
            return blocked
        return self._one(given, start=start, end=end, mask=mask, ignore=ignore) is not None

    def _local(self, x: float, y: float, u: float, v: float) -> tuple[float, float, float, float]:
        if self._coarse_reach:
            self._review_points("the ray", (x, y, u, v))
        return float(x) - self._x, float(y) - self._y, float(u) - self._x, float(v) - self._y

    def _restored(self, hit: Hit) -> Hit:
        def moved(point: tuple[float, ...]) -> tuple[float, float]:
            return point[0] + self._x, point[1] + self._y

        return hit._replace(point=moved(hit.point), safe=hit.safe and moved(hit.safe))

    def _one(self, given: Mapping[str, Any], **ray: Any) -> Hit | None:
        """One ray as a batch. It has a safe point if it has the keyword `radius`."""
        table = self._batch(_ONE_RAY_KINDS, ray)
        wrong = [name for name in ray if np.ndim(ray[name]) != len(_ONE_RAY_KINDS[name].shape)]
        if wrong := wrong + [name for name in ray if ray[name] is None]:
            raise TypeError(
                f"{' and '.join(wrong)}: this call takes one ray, as two points (x, y) and plain "
                "numbers; closest and blocked take many"
            )
        match_heights(table, "start", "end")
        rays = Table(1)
        rays.update(table, starts=table["start"], ends=table["end"])
        del rays["start"], rays["end"]
        fields = Hit._fields if "radius" in ray else CLOSEST_FIELDS
        made = output(Hits, (1,), fields, self._origin, None, rays, climbs(rays))
        outcome = _native.closest(self._world, rays, made.table, given)
        self._check(outcome, {**given, "on_bad": "raise"}, table)
        found = {name: array[0].tolist() for name, array in vars(made.result()).items()}
        if found["segment"] == NONE:
            return None
        parts = (found.get(name) for name in Hit._fields)
        return _new_tuple(Hit, [tuple(part) if isinstance(part, list) else part for part in parts])


class Flat(Casts):
    """Casts straight on an array of segments, with no index to build.

    It gives the same bits as a `Scene`, and suits up to a few hundred segments that are used once.
    Walls of float32 are kept, not copied, so each cast sees what they hold at that time.

    Args:
        walls: An array of shape (n, 4), `Segments` or a `Grid`.
        origin: As for `Scene`.
    """

    def __init__(self, walls: Walls, *, origin: ArrayLike = "auto") -> None:
        super().__init__(origin_of_walls(walls, origin))
        self._world = self._walls(walls, "walls", lasting=True)
        self._kept: Array | None = None  # float32 ends, where the table has them less the origin
        if self._origin is not None and not isinstance(walls, Grid):
            ends = as_segments(walls, "walls").ends
            self._kept = ends if ends.dtype == FLOAT else None

    def _options(self, options: Mapping[str, Any], known: Any) -> dict[str, Any]:
        self._refresh()
        return super()._options(options, known)

    def _local(self, x: float, y: float, u: float, v: float) -> tuple[float, float, float, float]:
        self._refresh()
        return super()._local(x, y, u, v)

    def _refresh(self) -> None:
        if self._kept is not None and isinstance(walls := self._world, Table):
            fresh = Table(walls.count, walls.prefix, walls.kinds)  # Other threads may read the old.
            fresh.update(walls, ends=column(self._kept, ENDS, "walls", self._origin))
            self._world = fresh

    def __reduce__(self) -> Any:
        raise TypeError("a Flat is a view of its walls, and does not pickle; a Scene does")
