"""Many small worlds at once."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._agents import Agents
from ._bullets import bullets_of
from ._casts import CLOSEST_FIELDS, climbs, rays_of
from ._columns import BOOL, WORD, Kind, Table, as_numbers, batch, label_of
from ._errors import error_for, first_fault
from ._header import MAX_LEGS, NO_ROOM
from ._options import PlainOptions, WorldsCastOptions, WorldsViewOptions, whole_number
from ._origin import origin_for
from ._outputs import Output, bare_output, output
from ._results import Flags, Flight, Hits, Impacts, Scans
from ._scene import Scene
from ._segments import SEGMENT_KINDS, Segments, as_segments
from ._sight import BITS, unpack, words_for
from ._views import SCAN_FIELDS, beams_of, eyes_of, refuse_bad_beams
from ._world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Stacked(Table):
    """A table with `share` rows for each world."""

    __slots__ = ("share",)
    share: int

    def place(self, row: int) -> str:
        return "{}, {}".format(*divmod(row, self.share))


class Worlds(World):
    """Many small worlds, each with walls of its own, as when agents are trained.

    Queries are those of `Scene`, with a leading axis of worlds. Arguments broadcast to
    (worlds, n) as in NumPy, so a value for each world has shape (worlds, 1). Equal worlds give
    equal bits. A world with fewer walls than the others can put its spare ones in no layer.

    Args:
        walls: An array of shape (worlds, n, 4), or `Segments` with that leading axis. They are kept
            as `walls`, not copied, so ``worlds.walls.ends[3] = ...`` rewrites a world in place.
            Contiguous float32 is fastest.
        scene: A `Scene` that all share. A world's own segments are numbered after its moving ones.
        origin: As for `Scene`. With a shared scene, it is that scene's.
    """

    _world: _native.Scene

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
            self._world = Scene()._world
        elif not isinstance(scene, Scene):
            raise TypeError(f"scene must be a segcast.Scene, but is {type(scene).__name__}")
        elif not isinstance(origin, str):
            raise TypeError("a shared scene decides the origin; give it to that scene")
        else:
            super().__init__(scene._origin)
            self._world, self._extent = scene._world, scene._extent
            self._coarse_reach = scene._coarse_reach
        self._review("walls", ends, radius, lasting=True)
        self._impacts_per_world = 0
        if fault := first_fault(self._own()[1]):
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
        for name, array in arrays.items():
            row = array.shape[array.ndim - len(kinds[name].shape) :]
            if array.shape[: array.ndim - len(row)] in ((), (1,), (1, 1)):
                arrays[name] = array.reshape(row)
            else:
                whole = array if array.shape == shape + row else np.broadcast_to(array, shape + row)
                arrays[name] = whole.reshape(shape[0] * shape[1], *row)
        table = _Stacked(shape[0] * shape[1], prefix, kinds)
        table.update(batch(kinds, arrays, self._origin, prefix))
        table.share = shape[1]
        return table

    def _batch(
        self, kinds: Mapping[str, Kind], values: Mapping[str, Any], prefix: str = ""
    ) -> Table:
        table = self._stacked(kinds, values, prefix)
        self._review_batch(table, values)
        return table

    def _own(self) -> tuple[_native.Scene, Table, int]:
        """The first arguments of each native call."""
        walls = self._stacked(SEGMENT_KINDS, self.walls._given(), "walls")
        if walls.share != self.walls.ends.shape[1]:
            raise ValueError(f"an attribute has {walls.share} rows for each world, but walls has 1")
        return self._world, walls, len(self)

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
            suspects = [self._own()[1]] if status < 0 else [table, targets or table]
            fault = next(filter(None, map(first_fault, suspects)), None)
            error = error_for(status, world)
            raise ValueError(fault) if fault else type(error)(f"world {world}: {error}")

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
        **options: Unpack[WorldsCastOptions],
    ) -> Flags:
        """`Scene.blocked`, of shape (worlds, rays)."""
        rays = rays_of(self, starts, ends, deltas, radius, mask, ignore, ignore2)
        given = self._options(options, WorldsCastOptions)
        result, shared = bare_output(rays.count, BOOL, None), self.scene is not None
        self._check(_native.worlds_blocked(*self._own(), shared, rays, result, given), given, rays)
        return result["out"].reshape(self._shape(rays))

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
        **options: Unpack[WorldsCastOptions],
    ) -> Hits:
        """`Scene.closest`, of shape (worlds, rays, ...)."""
        rays = rays_of(self, starts, ends, deltas, radius, mask, ignore, ignore2)
        given = self._options(options, WorldsCastOptions)
        hits = output(Hits, self._shape(rays), fields, self._origin, out, rays, climbs(rays))
        shared = self.scene is not None
        self._check(
            _native.worlds_closest(*self._own(), shared, rays, hits.table, given), given, rays
        )
        return hits.result()

    def scan(
        self,
        observers: Agents | ArrayLike,
        beams: int | None = None,
        *,
        angles: ArrayLike | None = None,
        directions: ArrayLike | None = None,
        fields: Iterable[str] = SCAN_FIELDS,
        out: Scans | None = None,
        **options: Unpack[WorldsViewOptions],
    ) -> Scans:
        """`Scene.scan`, of shape (worlds, observers, beams, ...). All have the same beams."""
        given = self._options(options, WorldsViewOptions)
        by = self._agents(observers, "observers", given)
        fan, shape = beams_of(beams, angles, directions), self._shape(by)
        made = output(Scans, (*shape, fan.count), fields, self._origin, out, by)
        outcome = _native.worlds_scan(*self._own(), by, fan, made.table, given)
        refuse_bad_beams(outcome, fan)
        self._check(outcome, given, by)
        scans = made.result()
        if "point" in made.table:
            eyes = np.broadcast_to(eyes_of(by, self._origin), (by.count, 1, 2))
            scans._source = eyes.reshape(*shape, 1, 2)
        return scans

    def sight_matrix(
        self,
        observers: Agents | ArrayLike,
        targets: Agents | ArrayLike | None = None,
        **options: Unpack[WorldsViewOptions],
    ) -> Flags:
        """`Scene.sight_matrix`, of shape (worlds, observers, targets)."""
        given = self._options(options, WorldsViewOptions)
        by, of = self._crowds(observers, targets, given)
        count = self._shape(of)[1]
        bits = bare_output(by.count * words_for(count), BITS, None)
        self._check(_native.worlds_sight(*self._own(), by, of, bits, given), given, by, of)
        return unpack(bits["out"].reshape(*self._shape(by), words_for(count)), count)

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
        max_legs: int = 16,
        **options: Unpack[PlainOptions],
    ) -> Flight:
        """`Scene.fly`, of shape (worlds, bullets, ...). The impacts are one list, with `world`.

        Args:
            positions: Points, of shape (worlds, n, 2), or (worlds, n, 3) with z.
            deltas: How far each goes in the frame.
        """
        bounces, pierces = (bounce_mask, bounces_left), (pierce_mask, pierces_left)
        filters = (radius, mask, ignore, ignore2)
        bullets = bullets_of(self, positions, deltas, *filters, loss, *bounces, *pierces)
        shape, with_z = self._shape(bullets), bullets["positions"].shape[1] == 3
        given = self._options(options, PlainOptions)
        given["max_legs"] = whole_number(max_legs, "max_legs", 1, MAX_LEGS)
        after, counts = (
            Output(Flight, shape, Flight._fields, self._origin, with_z),
            np.zeros(len(self), np.intp),
        )
        while True:
            room = self._impacts_per_world or shape[1]
            listed = Output(Impacts, (len(self) * room,), Impacts._fields, self._origin, with_z)
            listed.table["counts"] = counts
            outcome = _native.worlds_fly(*self._own(), bullets, after.table, listed.table, given)
            if outcome[0] != NO_ROOM:
                break
            self._impacts_per_world = 2 * int(counts.max())
        self._check(outcome, given, bullets)
        world, entry = np.nonzero(np.arange(room) < listed.table.pop("counts")[:, np.newaxis])
        filled = world * room + entry
        listed.table.update({name: array[filled] for name, array in listed.table.items()})
        flight = after.result()
        flight.impacts = listed.result()._with(world=world.astype(WORD))
        return flight
