"""Which agents see each other."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._agents import Agents
from ._columns import BOOL, FLOAT, WORD, Array, Kind, Table, batch
from ._header import BAD_INDEX
from ._options import SightOptions
from ._outputs import bare_output
from ._results import Flags, Floats, Sightings, Words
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

    def sight_bits(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[SightOptions],
    ) -> NDArray[np.uint64]:
        """`sight_matrix` in an eighth of the memory: bit j % 64 of ``bits[i, j // 64]``."""
        given = self._options(options, SightOptions)
        return self._matrix(*self._crowds(observers, targets, given), given)

    def sight_matrix(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[SightOptions],
    ) -> Flags:
        """Booleans of shape (observers, targets): whether observer i sees target j.

        It does if the target is in its range and cone, and the line between them is clear.
        That line may graze corners. None sees itself, or a target with its own id.
        """
        given = self._options(options, SightOptions)
        by, of = self._crowds(observers, targets, given)
        return unpack(self._matrix(by, of, given), of.count)

    def _matrix(self, by: Table, of: Table, given: Mapping[str, Any]) -> Array:
        bits = bare_output(by.count * words_for(of.count), BITS, None)
        self._check(_native.sight_matrix(self._world, by, of, bits, given), given, by, of)
        return bits["out"].reshape(by.count, words_for(of.count))

    def sight_lists(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[SightOptions],
    ) -> Sightings:
        """The targets that each observer sees, by the rules of `sight_matrix`."""
        given = self._options(options, SightOptions)
        by, of = self._crowds(observers, targets, given)
        outcome, lists = self._lists.run(
            Sightings,
            Sightings._fields,
            by.count,
            lambda out: _native.sight_lists(self._world, by, of, out, given),
        )
        self._check(outcome, given, by, of)
        lists._source = of.count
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
        given = self._options(options, SightOptions)
        by, of = self._crowds(observers, targets, given)
        result = bare_output(by.count, WORD, out, by, of)
        self._check(_native.sight_nearest(self._world, by, of, result, given), given, by, of)
        return result["out"]

    def sight_any(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[SightOptions],
    ) -> Flags:
        """For each target, whether any observer sees it."""
        given = self._options(options, SightOptions)
        by, of = self._crowds(observers, targets, given)
        bits = bare_output(words_for(of.count), BITS, None)
        self._check(_native.sight_any(self._world, by, of, bits, given), given, by, of)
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
        """For each of the pairs, whether the observer sees the target."""
        return self._by_pair(_native.sight_pairs, BOOL, observers, targets, pairs, out, options)

    def exposure(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        *,
        pairs: ArrayLike,
        out: Floats | None = None,
        **options: Unpack[SightOptions],
    ) -> Floats:
        """For each of the pairs, the share of the target's diameter that the observer sees.

        It is from 0 to 1, and for a target with no `target_radius` one or the other.
        ``np.argwhere(scene.sight_matrix(observers, targets))`` gives the pairs worth asking about.
        """
        return self._by_pair(_native.exposure, FLOAT, observers, targets, pairs, out, options)

    def _by_pair(
        self,
        call: Callable[..., _native.Outcome],
        dtype: np.dtype[Any],
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None,
        pairs: ArrayLike,
        out: Array | None,
        options: Mapping[str, Any],
    ) -> Array:
        given = self._options(options, SightOptions)
        by, of = self._crowds(observers, targets, given)
        listed = batch({"pairs": Kind(WORD, (2,))}, {"pairs": np.asarray(pairs)})
        result = bare_output(listed.count, dtype, out, by, of, listed)
        status, row, _ = outcome = call(self._world, by, of, listed, result, given)
        if status == BAD_INDEX:
            raise IndexError(
                f"pairs[{row}] is {listed['pairs'][row].tolist()}, but there are "
                f"{by.count} observers and {of.count} targets"
            )
        self._check(outcome, given, by, of)
        return result["out"]
