"""Many small worlds at once."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._agents import Agents
from ._bullets import Flying
from ._casts import FirstCasts
from ._columns import WORD, Kind, Table, as_numbers, batch, label_of
from ._errors import error_for, first_fault
from ._header import NO_ROOM
from ._options import SightOptions
from ._origin import origin_for
from ._outputs import Output, bare_output
from ._results import Flags, Impacts
from ._scene import Scene
from ._segments import SEGMENT_KINDS, Segments, as_segments
from ._sight import BITS, unpack, words_for
from ._views import Scanning

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Stacked(Table):
    """A table with `share` rows for each world."""

    __slots__ = ("share",)
    share: int

    def place(self, row: int) -> str:
        return "{}, {}".format(*divmod(row, self.share))


class Worlds(FirstCasts, Scanning, Flying):
    """Many small worlds, each with walls of its own, as when agents are trained.

    Queries are those of `Scene`, with a leading axis of worlds. Arguments broadcast to
    (worlds, n) as in NumPy, so a value for each world has shape (worlds, 1). Equal worlds give
    equal bits. A world with fewer walls than the others can put its spare ones in no layer.
    All worlds scan with the same beams, and `fly` gives one list of impacts, with `world`.

    Args:
        walls: An array of shape (worlds, n, 4), or `Segments` with that leading axis. They are kept
            as `walls`, not copied, so ``worlds.walls.ends[3] = ...`` rewrites a world in place.
            Contiguous float32 is fastest.
        scene: A `Scene` that all share. A world's own segments are numbered after its moving ones.
        origin: As for `Scene`. With a shared scene, it is that scene's.
    """

    def __init__(
        self, walls: Segments | ArrayLike, scene: Scene | None = None, *, origin: ArrayLike = "auto"
    ) -> None:
        self.walls = as_segments(walls, "walls")
        self.scene = scene
        ends, radius = self.walls.ends, self.walls.radius
        if ends.ndim != 3:
            raise ValueError(f"walls must have shape (worlds, n, 4), but has shape {ends.shape}")
        if scene is None:
            super().__init__(origin_for(origin, ends, radius))
            self._shared = Scene()._world
        elif not isinstance(scene, Scene):
            raise TypeError(f"scene must be a segcast.Scene, but is {type(scene).__name__}")
        elif not isinstance(origin, str):
            raise TypeError("a shared scene decides the origin; give it to that scene")
        else:
            super().__init__(scene._origin)
            self._shared, self._extent = scene._world, scene._extent
            self._coarse_reach = scene._coarse_reach
        self._review("walls", ends, radius, lasting=True)
        self._impacts_per_world = 0
        if fault := first_fault(self._own()):
            raise ValueError(fault)

    def __len__(self) -> int:
        return len(self.walls)

    def __repr__(self) -> str:
        shared = "" if self.scene is None else f", and {self.scene!r}"
        return f"<Worlds: {len(self)} of {self.walls.ends.shape[1]} segments each{shared}>"

    def __reduce__(self) -> Any:
        origin = self.origin if self.scene is None else "auto"
        return functools.partial(type(self), origin=origin), (self.walls, self.scene)

    def _stacked(
        self, kinds: Mapping[str, Kind], values: Mapping[str, Any], prefix: str
    ) -> _Stacked:
        """Broadcasts the values to (worlds, n), and runs those two axes together."""
        arrays, shape = {}, (len(self), 1)
        for name, value in values.items():
            if value is not None:
                label = label_of(prefix, name)
                array = arrays[name] = as_numbers(value, label)
                axes = array.shape[: array.ndim - len(kinds[name].shape)]
                count, share = (1, 1, *axes)[-2:]
                if len(axes) > 2 or count not in (1, shape[0]) or len({1, share, shape[1]}) > 2:
                    wanted = f"({shape[0]}, {'n' if shape[1] == 1 else shape[1]})"
                    raise ValueError(f"{label} must broadcast to {wanted}, but has rows {axes}")
                shape = shape[0], shape[1] if share == 1 else share
        table = _Stacked(shape[0] * shape[1], prefix, kinds)
        for name, array in arrays.items():
            row = array.shape[array.ndim - len(kinds[name].shape) :]
            axes = (1, 1, *array.shape[: array.ndim - len(row)])[-2:]
            flat = {name: array.reshape(axes[0] * axes[1], *row)}
            rows = batch(kinds, flat, self._origin, prefix)[name]  # before it is made longer
            if axes not in ((1, 1), shape):
                whole = np.broadcast_to(rows.reshape(axes + row), shape + row)
                rows = whole.reshape(table.count, *row)
            table[name] = rows
        table.share = shape[1]
        return table

    def _batch(
        self, kinds: Mapping[str, Kind], values: Mapping[str, Any], prefix: str = ""
    ) -> Table:
        table = self._stacked(kinds, values, prefix)
        self._review_batch(table, values)
        return table

    def _own(self) -> Table:
        """The walls as they are now."""
        walls = self._stacked(SEGMENT_KINDS, self.walls._given(), "walls")
        if walls.share != self.walls.ends.shape[1]:
            raise ValueError(f"an attribute has {walls.share} rows for each world, but walls has 1")
        return walls

    def _options(self, options: Mapping[str, Any], known: Any) -> dict[str, Any]:
        if options.get("extra") is not None:
            raise TypeError("Worlds takes no extra; make those segments part of its walls")
        self._world = self._shared, self._own(), len(self)
        return super()._options(options, known)

    def _shape(self, table: Table) -> tuple[int, int]:
        assert isinstance(table, _Stacked)
        return len(self), table.share

    def _check(
        self,
        outcome: _native.Outcome,
        given: Mapping[str, Any],
        table: Table,
        targets: Table | None = None,
    ) -> None:
        status, world, _ = outcome
        if status < 0 or (status > 0 and given.get("on_bad") != "mark"):
            suspects = [self._own()] if status < 0 else [table, targets or table]
            fault = next(filter(None, map(first_fault, suspects)), None)
            error = error_for(status, world)
            raise ValueError(fault) if fault else type(error)(f"world {world}: {error}")

    def sight_matrix(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[SightOptions],
    ) -> Flags:
        """`Scene.sight_matrix`, of shape (worlds, observers, targets)."""
        given = self._options(options, SightOptions)
        by, of = self._crowds(observers, targets, given)
        count = self._shape(of)[1]
        bits = bare_output(by.count * words_for(count), BITS, None)
        self._check(_native.sight_matrix(self._world, by, of, bits, given), given, by, of)
        return unpack(bits["out"].reshape(*self._shape(by), words_for(count)), count)

    def _impacts(
        self, bullets: Table, fly: Callable[[Table], _native.Outcome], with_z: bool
    ) -> tuple[_native.Outcome, Impacts]:
        """Each world lists its own in an equal share of the room."""
        counts = np.zeros(len(self), np.intp)
        while True:
            room = self._impacts_per_world or self._shape(bullets)[1]
            listed = Output(Impacts, (len(self) * room,), Impacts._fields, self._origin, with_z)
            listed.table["counts"] = counts
            if (outcome := fly(listed.table))[0] != NO_ROOM:
                break
            self._impacts_per_world = 2 * int(counts.max())
        world, entry = np.nonzero(np.arange(room) < listed.table.pop("counts")[:, np.newaxis])
        filled = world * room + entry
        listed.table.update({name: array[filled] for name, array in listed.table.items()})
        return outcome, listed.result()._with(world=world.astype(WORD))
