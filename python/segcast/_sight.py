"""Which agents see each other."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._agents import Agents, agents_table
from ._columns import BOOL, WORD, Array, Kind, Table, batch
from ._constants import Status
from ._options import SightOptions
from ._outputs import bare_output
from ._results import Flags, Sightings, Words
from ._world import Indexed

if TYPE_CHECKING:
    from typing_extensions import Unpack

BITS = np.dtype(np.uint64)


def words_for(bits: int) -> int:
    return (bits + 63) // 64


def unpack(words: Array, count: int) -> Flags:
    """The first `count` bits along the last axis."""
    octets = words.astype("<u8", copy=False).view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=count, bitorder="little").view(BOOL)


class Sight(Indexed):
    """The sight queries of a scene."""

    def _crowds(
        self, observers: Agents | ArrayLike, targets: Agents | ArrayLike | None
    ) -> tuple[Table, Table]:
        by = agents_table(observers, self._origin, "observers")
        return by, by if targets is None else agents_table(targets, self._origin, "targets")

    def _check_sight(
        self, outcome: _native.Outcome, given: Mapping[str, Any], by: Table, of: Table
    ) -> None:
        self._check(outcome, given, of if outcome[0] == Status.BAD_TARGET else by)

    def sight_bits(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[SightOptions],
    ) -> NDArray[np.uint64]:
        """`sight_matrix` in an eighth of the memory: bit j % 64 of ``bits[i, j // 64]``."""
        by, of = self._crowds(observers, targets)
        return self._matrix(by, of, self._options(options, SightOptions))

    def sight_matrix(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[SightOptions],
    ) -> Flags:
        """Booleans of shape (observers, targets): whether observer i sees target j.

        It does if the target is in its range and cone, and the ray between them is not blocked.
        With no targets, the observers look at each other, and none sees itself.
        """
        by, of = self._crowds(observers, targets)
        given = self._options(options, SightOptions)
        return unpack(self._matrix(by, of, given), of.count)

    def _matrix(self, by: Table, of: Table, given: Mapping[str, Any]) -> Array:
        bits = bare_output(by.count * words_for(of.count), BITS, None)
        self._check_sight(_native.sight_matrix(self._world, by, of, bits, given), given, by, of)
        return bits["out"].reshape(by.count, words_for(of.count))

    def sight_lists(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[SightOptions],
    ) -> Sightings:
        """The targets that each observer sees, by the rules of `sight_matrix`."""
        by, of = self._crowds(observers, targets)
        given = self._options(options, SightOptions)
        outcome, lists = self._lists.run(
            Sightings,
            Sightings._fields,
            by.count,
            lambda out: _native.sight_lists(self._world, by, of, out, given),
        )
        self._check_sight(outcome, given, by, of)
        return lists

    def sight_nearest(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        *,
        out: Words | None = None,
        **options: Unpack[SightOptions],
    ) -> Words:
        """Each observer's nearest visible target, or `NONE`."""
        by, of = self._crowds(observers, targets)
        given = self._options(options, SightOptions)
        result = bare_output(by.count, WORD, out, by, of)
        self._check_sight(_native.sight_nearest(self._world, by, of, result, given), given, by, of)
        return result["out"]

    def sight_any(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[SightOptions],
    ) -> Flags:
        """For each target, whether any observer sees it."""
        by, of = self._crowds(observers, targets)
        given = self._options(options, SightOptions)
        bits = bare_output(words_for(of.count), BITS, None)
        self._check_sight(_native.sight_any(self._world, by, of, bits, given), given, by, of)
        return unpack(bits["out"], of.count)

    def sight_pairs(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        *,
        pairs: ArrayLike,
        out: Flags | None = None,
        **options: Unpack[SightOptions],
    ) -> Flags:
        """For each row (observer, target) of `pairs`, whether the one sees the other."""
        by, of = self._crowds(observers, targets)
        given = self._options(options, SightOptions)
        listed = batch({"pairs": Kind(WORD, (2,))}, {"pairs": np.asarray(pairs)})
        result = bare_output(listed.count, BOOL, out, by, of, listed)
        status, row, _ = outcome = _native.sight_pairs(self._world, by, of, listed, result, given)
        if status == Status.BAD_INDEX:
            raise IndexError(
                f"pairs[{row}] is {listed['pairs'][row].tolist()}, but there are "
                f"{by.count} observers and {of.count} targets"
            )
        self._check_sight(outcome, given, by, of)
        return result["out"]
