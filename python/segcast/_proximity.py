"""What is near points."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._casts import FILTER_KINDS
from ._columns import BOOL, FLOAT, LIMIT, POINT_Z, RADIUS, Table
from ._options import Options
from ._origin import restore
from ._outputs import bare_output, output
from ._results import Flags, Neighbors, Overlaps, Points
from ._world import Indexed

if TYPE_CHECKING:
    from typing_extensions import Unpack

_KINDS = {"points": POINT_Z, **FILTER_KINDS, "radius": LIMIT}


class Proximity(Indexed):
    """The proximity queries of a scene."""

    def _probes(self, points: ArrayLike, *filters: ArrayLike | None) -> Table:
        if points is None:
            raise TypeError("points must hold real numbers, but is None")
        probes = self._batch(_KINDS, dict(zip(_KINDS, (points, *filters), strict=True)))
        if probes["points"].shape[1] == 3:
            raise ValueError(
                "points has z, but proximity takes every wall as endless; pass points[..., :2]"
            )
        return probes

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
        """Each point's nearest segment.

        Args:
            radius: How far to look. Default: no limit.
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
        """All segments near each point, by number.

        Args:
            radius: How far to look, boundary included. Default: 0.
        """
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
        """Whether each point is in a solid or a round segment, or on its boundary.

        Plain walls make no solid, so a scene of them that was never given `solid` refuses.
        """
        probes = self._probes(points, None, mask, ignore, ignore2)
        given = self._options(options, Options)
        result = bare_output(probes.count, BOOL, out, probes)
        self._check(_native.inside(self._world, probes, result, given), given, probes)
        return result["out"]

    def nearest_free(
        self,
        points: ArrayLike,
        radius: ArrayLike | None = 0,
        *,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        ignore2: ArrayLike | None = None,
        **options: Unpack[Options],
    ) -> Points:
        """The nearest place that is clear of every solid and wall, of shape (n, 2).

        A point that is clear stays where it is, and one that has no such place gets NaN.

        Args:
            radius: Of the circle that must be clear there.
        """
        probes = self._probes(points, radius, mask, ignore, ignore2)
        probes.kinds = {**_KINDS, "radius": RADIUS}
        given = self._options(options, Options)
        found = Table(probes.count)
        found["point"] = np.empty((probes.count, 2), FLOAT)
        self._check(_native.nearest_free(self._world, probes, found, given), given, probes)
        return restore(found["point"], self._origin)
