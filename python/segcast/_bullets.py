"""The casts that only a scene has: absorption, round casts one at a time, and bullets."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from . import _native
from ._casts import FILTER_KINDS, Casts, Point, match_heights, rays_of
from ._columns import FLOAT, INTEGER, POINT_Z, SHARE, VECTOR_Z, Table
from ._header import ALL_LAYERS, MAX_LEGS, NONE
from ._options import CastOptions, Options, whole_number
from ._outputs import Output, bare_output
from ._results import Flight, Floats, Hit, Impacts
from ._world import Indexed, World

if TYPE_CHECKING:
    from typing_extensions import Unpack

_BULLET_KINDS = {
    "positions": POINT_Z,
    "deltas": VECTOR_Z,
    **FILTER_KINDS,
    "loss": SHARE,
    **dict.fromkeys(("bounce_mask", "bounces_left", "pierce_mask", "pierces_left"), INTEGER),
}


def bullets_of(world: World, *values: ArrayLike | None) -> Table:
    """From the values of `_BULLET_KINDS`, in order."""
    if values[0] is None or values[1] is None:
        raise TypeError("bullets need positions and deltas")
    bullets = world._batch(_BULLET_KINDS, dict(zip(_BULLET_KINDS, values, strict=True)))
    match_heights(bullets, "positions", "deltas")
    return bullets


class Flying(World):
    """The bullets that `Scene` and `Worlds` share."""

    def fly(
        self,
        positions: ArrayLike,
        deltas: ArrayLike,
        *,
        radius: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        ignore2: ArrayLike | None = None,
        loss: ArrayLike | None = None,
        bounce_mask: ArrayLike | None = None,
        bounces_left: ArrayLike | None = None,
        pierce_mask: ArrayLike | None = None,
        pierces_left: ArrayLike | None = None,
        skip_leaving: bool = True,
        max_legs: int = 16,
        **options: Unpack[Options],
    ) -> Flight:
        """Advances bullets or round bodies by one frame, with ricochets. Changes no argument.

        A body may leave or slide along what it touches, so with ``loss=1`` this moves characters.

        Args:
            positions: Points, of shape (n, 2), or (n, 3) with z.
            deltas: How far each goes in the frame.
            skip_leaving: Always so, whatever is given.
        """
        bounces, pierces = (bounce_mask, bounces_left), (pierce_mask, pierces_left)
        filters = (radius, mask, ignore, ignore2)
        bullets = bullets_of(self, positions, deltas, *filters, loss, *bounces, *pierces)
        with_z = bullets["positions"].shape[1] == 3
        given = self._options(options, Options)
        given["max_legs"] = whole_number(max_legs, "max_legs", 1, MAX_LEGS)
        after = Output(Flight, self._shape(bullets), Flight._fields, self._origin, with_z)
        outcome, impacts = self._impacts(
            bullets, lambda out: _native.fly(self._world, bullets, after.table, out, given), with_z
        )
        self._check(outcome, given, bullets)
        flight = after.result()
        flight.impacts = impacts
        return flight

    def _impacts(
        self, bullets: Table, fly: Callable[[Table], _native.Outcome], with_z: bool
    ) -> tuple[_native.Outcome, Impacts]:
        """Calls `fly` with more room until the impacts fit."""
        outcome, impacts = self._lists.run(Impacts, Impacts._fields, bullets.count, fly, with_z)
        del vars(impacts)["offsets"]  # which this list does not have
        return outcome, impacts


class Bullets(Indexed, Casts, Flying):
    """The casts that only a scene has."""

    def absorption(
        self,
        starts: ArrayLike,
        ends: ArrayLike | None = None,
        *,
        deltas: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        ignore2: ArrayLike | None = None,
        out: Floats | None = None,
        **options: Unpack[Options],
    ) -> Floats:
        """How much lies in the way of each ray, as floats of shape (n,).

        That is density times its length within each solid and round segment, plus the density of
        each plain wall that it crosses. ``np.exp(-absorption)`` is the light that gets through.
        """
        rays = rays_of(self, starts, ends, deltas, None, mask, ignore, ignore2)
        given = self._options(options, Options)
        result = bare_output(rays.count, FLOAT, out, rays)
        self._check(_native.absorption(self._world, rays, result, given), given, rays)
        return result["out"]

    def cast_one(
        self,
        start: Point,
        end: Point,
        *,
        radius: float = 0.0,
        mask: int = ALL_LAYERS,
        ignore: int = NONE,
        ignore2: int = NONE,
        **options: Unpack[CastOptions],
    ) -> Hit | None:
        """`closest_one` with a radius, a second ignored id and the safe point."""
        given = self._options(options, CastOptions)
        try:
            (x, y), (u, v) = start, end
            ray = self._local(x, y, u, v)
            hit = _native.cast_one(self._world, *ray, radius, mask, ignore, ignore2, given)
        except (TypeError, ValueError):
            hit = 0
        if isinstance(hit, int):
            filters = {"radius": radius, "mask": mask, "ignore": ignore, "ignore2": ignore2}
            return self._one(given, start=start, end=end, **filters)
        if hit is None:
            return None
        return Hit(*hit) if self._origin is None else self._restored(Hit(*hit))
