"""Ray casts, on a scene or on a flat set."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._columns import BOOL, INTEGER, POINT, RADIUS, VECTOR, Array, Table, batch
from ._constants import ALL_LAYERS, NONE
from ._options import CastOptions, Walls, whole_number
from ._outputs import bare_output, output
from ._results import Contacts, Flags, Hit, Hits
from ._world import World, origin_for

if TYPE_CHECKING:
    from typing_extensions import Unpack

Point: TypeAlias = Sequence[float] | Array

FILTER_KINDS = {"radius": RADIUS, "mask": INTEGER, "ignore": INTEGER, "ignore2": INTEGER}
_RAY_KINDS = {"starts": POINT, "ends": POINT, "deltas": VECTOR, **FILTER_KINDS}
_ONE_RAY_KINDS = {"start": POINT, "end": POINT, **FILTER_KINDS}
_new_tuple = tuple.__new__


class Casts(World):
    """The casts that `Scene` and `Flat` share."""

    def _rays(self, *values: ArrayLike | None) -> Table:
        named = dict(zip(_RAY_KINDS, values, strict=True))
        if named["starts"] is None or (named["ends"] is None) == (named["deltas"] is None):
            raise TypeError("rays need starts, and either ends or deltas")
        return batch(_RAY_KINDS, named, self._origin)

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

        Args:
            starts: Points, of shape (n, 2).
            ends: Where the rays end, or else give
            deltas: how far they go.
            radius: Sweeps a circle along the ray.
            mask: Only segments in one of these layers count.
            ignore: Segments with this id do not count,
            ignore2: nor do those with this one.
            out: The array to fill and return.
            options: See `CastOptions`.
        """
        rays = self._rays(starts, ends, deltas, radius, mask, ignore, ignore2)
        given = self._options(options, CastOptions)
        result = bare_output(rays.count, BOOL, out, rays)
        self._check(_native.blocked(self._world, rays, result, given), given, rays)
        return result["out"]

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
        fields: Iterable[str] = ("t", "segment", "id", "point", "normal"),
        out: Hits | None = None,
        **options: Unpack[CastOptions],
    ) -> Hits:
        """Each ray's first contact. The rays are as for `blocked`.

        Args:
            fields: Which arrays of `Hits` to compute. "safe" costs about one more cast.
            out: An earlier result, or such as ``Hits(t=array)``. Its arrays are the fields.
        """
        rays = self._rays(starts, ends, deltas, radius, mask, ignore, ignore2)
        given = self._options(options, CastOptions)
        hits = output(Hits, (rays.count,), fields, self._origin, out, rays)
        self._check(_native.closest(self._world, rays, hits.table, given), given, rays)
        return hits.result()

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
            fields: Which arrays of `Contacts` to compute.
        """
        rays = self._rays(starts, ends, deltas, radius, mask, ignore, ignore2)
        given = self._options(options, CastOptions)
        given["one_per_collidable"] = int(bool(one_per_collidable))
        if max_per_ray is not None:
            given["max_per_ray"] = whole_number(max_per_ray, "max_per_ray", 1, NONE)
        outcome, contacts = self._lists.run(
            Contacts, fields, rays.count, lambda out: _native.all(self._world, rays, out, given)
        )
        self._check(outcome, given, rays)
        return contacts

    # The calls for one ray check nothing until the extension module has refused.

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
            if self._origin is not None:
                x, y, u, v = self._local(x, y, u, v)
            hit = _native.closest_one(self._world, x, y, u, v, mask, ignore, given)
        except (TypeError, ValueError):
            hit = 0
        if hit is None:
            return None
        if isinstance(hit, int):
            raise self._refusal(hit, given, start=start, end=end, mask=mask, ignore=ignore)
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
            if self._origin is not None:
                x, y, u, v = self._local(x, y, u, v)
            blocked = _native.blocked_one(self._world, x, y, u, v, mask, ignore, given)
        except (TypeError, ValueError):
            blocked = 0
        if isinstance(blocked, bool):
            return blocked
        raise self._refusal(blocked, given, start=start, end=end, mask=mask, ignore=ignore)

    def _local(self, x: float, y: float, u: float, v: float) -> tuple[float, float, float, float]:
        return float(x) - self._x, float(y) - self._y, float(u) - self._x, float(v) - self._y

    def _restored(self, hit: Hit) -> Hit:
        def moved(point: tuple[float, float]) -> tuple[float, float]:
            return point[0] + self._x, point[1] + self._y

        return hit._replace(point=moved(hit.point), safe=hit.safe and moved(hit.safe))

    def _refusal(self, status: int, given: Mapping[str, Any], **ray: Any) -> Exception:
        """Why one ray was refused. Status 0 means that its arguments were of the wrong kind."""
        table = batch(_ONE_RAY_KINDS, ray, self._origin)
        self._check((status, 0, 0), {**given, "on_bad": "raise"}, table)
        wrong = [name for name in ray if np.shape(ray[name]) != _ONE_RAY_KINDS[name].shape]
        wrong += [name for name in ray if ray[name] is None]
        return TypeError(
            f"{' and '.join(wrong or ray)}: this call takes one ray, as two points (x, y) and "
            "plain numbers; closest and blocked take many"
        )


class Flat(Casts):
    """Casts straight on an array of segments, with no index to build.

    It gives the same bits as a `Scene`, and suits up to a few hundred segments that are used once.
    With no origin, float32 walls are not copied, so each cast sees what they hold at that time.

    Args:
        walls: An array of shape (n, 4), `Segments` or a `Grid`.
        origin: As for `Scene`.
    """

    def __init__(self, walls: Walls, *, origin: ArrayLike = (0.0, 0.0)) -> None:
        super().__init__(origin_for(walls, origin))
        self._world = self._walls(walls, "walls")

    def __reduce__(self) -> Any:
        raise TypeError("a Flat is a view of its walls, and does not pickle; a Scene does")
