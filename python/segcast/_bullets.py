"""Round casts one at a time, and bullets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from . import _native
from ._casts import FILTER_KINDS, Casts, Point
from ._columns import INTEGER, POINT, SHARE, VECTOR, batch
from ._constants import ALL_LAYERS, MAX_LEGS, NONE
from ._options import CastOptions, Options, whole_number
from ._outputs import Output
from ._results import Flight, Hit, Impacts
from ._world import Indexed

if TYPE_CHECKING:
    from typing_extensions import Unpack

_BULLET_KINDS = {
    "positions": POINT,
    "deltas": VECTOR,
    **FILTER_KINDS,
    "loss": SHARE,
    **dict.fromkeys(("bounce_mask", "bounces_left", "pierce_mask", "pierces_left"), INTEGER),
}


class Bullets(Indexed, Casts):
    """The casts that only a scene has."""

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
            raise self._refusal(hit, given, start=start, end=end, **filters)
        if hit is None:
            return None
        return Hit(*hit) if self._origin is None else self._restored(Hit(*hit))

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
        skip_leaving: bool = False,
        max_legs: int = 16,
        **options: Unpack[Options],
    ) -> Flight:
        """Advances bullets or round bodies by one frame, with ricochets. Changes no argument.

        With ``loss=1`` and ``skip_leaving=True``, bodies move and slide along walls.
        The radius, mask and ignored ids are as for `blocked`.

        Args:
            positions: Points, of shape (n, 2).
            deltas: How far each goes in the frame.
            loss: The share of the normal component that a bounce takes. Default: 0.
            bounce_mask: Layers that reflect; the others stop it. Default: all.
            bounces_left: At 0, any contact stops it. Default: `UNLIMITED`.
            pierce_mask: Layers that are reported, once for each id, and passed. Default: none.
            pierces_left: At 0, such a layer stops it. Default: `UNLIMITED`.
            skip_leaving: A round contact counts only if the bullet heads into the surface.
            max_legs: The most straight stretches for a bullet in the frame.
        """
        if positions is None or deltas is None:
            raise TypeError("bullets need positions and deltas")
        values = (positions, deltas, radius, mask, ignore, ignore2, loss)
        counters = (bounce_mask, bounces_left, pierce_mask, pierces_left)
        bullets = batch(
            _BULLET_KINDS, dict(zip(_BULLET_KINDS, values + counters, strict=True)), self._origin
        )
        given = self._options(options, Options)
        given["skip_leaving"] = int(bool(skip_leaving))
        given["max_legs"] = whole_number(max_legs, "max_legs", 1, MAX_LEGS)
        after = Output(Flight, (bullets.count,), Flight._fields, self._origin)
        outcome, impacts = self._lists.run(
            Impacts,
            Impacts._fields,
            bullets.count,
            lambda out: _native.fly(self._world, bullets, after.table, out, given),
        )
        self._check(outcome, given, bullets)
        del vars(impacts)["offsets"]  # which this list does not have
        flight = after.result()
        flight.impacts = impacts
        return flight
