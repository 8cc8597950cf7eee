"""What is near points."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from . import _native
from ._casts import FILTER_KINDS
from ._columns import BOOL, LIMIT, POINT, Table, batch
from ._options import Options
from ._outputs import bare_output, output
from ._results import Flags, Neighbors, Overlaps
from ._world import Indexed

if TYPE_CHECKING:
    from typing_extensions import Unpack

_KINDS = {"points": POINT, **FILTER_KINDS, "radius": LIMIT}


class Proximity(Indexed):
    """The proximity queries of a scene. Masks and ignored ids are as for `blocked`."""

    def _probes(self, points: ArrayLike, *filters: ArrayLike | None) -> Table:
        if points is None:
            raise TypeError("points must hold real numbers, but is None")
        return batch(_KINDS, dict(zip(_KINDS, (points, *filters), strict=True)), self._origin)

    def nearest(
        self,
        points: ArrayLike,
        radius: ArrayLike | None = None,
        *,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        ignore2: ArrayLike | None = None,
        fields: Iterable[str] = Neighbors._fields,
        out: Neighbors | None = None,
        **options: Unpack[Options],
    ) -> Neighbors:
        """Each point's nearest segment within the radius, which by default has no limit.

        `fields` and `out` are as for `closest`.
        """
        probes = self._probes(points, radius, mask, ignore, ignore2)
        given = self._options(options, Options)
        found = output(Neighbors, (probes.count,), fields, self._origin, out, probes)
        self._check(_native.nearest(self._world, probes, found.table, given), given, probes)
        return found.result()

    def overlaps(
        self,
        points: ArrayLike,
        radius: ArrayLike | None = None,
        *,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        ignore2: ArrayLike | None = None,
        fields: Iterable[str] = Overlaps._fields,
        **options: Unpack[Options],
    ) -> Overlaps:
        """All segments within the radius of each point, which by default is 0, by number."""
        probes = self._probes(points, radius, mask, ignore, ignore2)
        given = self._options(options, Options)
        outcome, found = self._lists.run(
            Overlaps,
            fields,
            probes.count,
            lambda out: _native.overlaps(self._world, probes, out, given),
        )
        self._check(outcome, given, probes)
        return found

    def inside(
        self,
        points: ArrayLike,
        *,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        ignore2: ArrayLike | None = None,
        out: Flags | None = None,
        **options: Unpack[Options],
    ) -> Flags:
        """Whether each point is in solid or on its boundary.

        Solid is what closed outlines face away from, and what a radius covers.
        """
        probes = self._probes(points, None, mask, ignore, ignore2)
        given = self._options(options, Options)
        result = bare_output(probes.count, BOOL, out, probes)
        self._check(_native.inside(self._world, probes, result, given), given, probes)
        return result["out"]
