"""The scene, and its pickle."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._bullets import Bullets
from ._columns import Array, Table, batch
from ._errors import check
from ._header import FIRST_CHUNK_SEGMENT, MESH_AUTO, MESH_OFF, MESH_ON
from ._options import Walls
from ._origin import origin_for
from ._proximity import Proximity
from ._segments import DEFAULTS, SEGMENT_KINDS
from ._sight import Sight
from ._store import Store
from ._views import Views
from ._world import origin_of_walls

PICKLE_FORMAT = 2
_MESH_OPTIONS = {None: MESH_AUTO, True: MESH_ON, False: MESH_OFF}


def _saved_table(saved: Mapping[str, Array]) -> Table:
    return batch(SEGMENT_KINDS, {name: saved.get(name) for name in SEGMENT_KINDS})


class Scene(Store, Bullets, Sight, Views, Proximity):
    """Indexed walls: static ones, chunks that come and go, and a moving set.

    Any threads may query and change a scene at once. A change waits for the queries in progress,
    and a query sees all of it or none. Scenes can be pickled and copied.

    Args:
        walls: An array of shape (n, 4), `Segments` or a `Grid`. They are copied, and numbered
            from 0.
        origin: A point near the walls. It is subtracted, in double, from every position that the
            scene is given, and added to those that it returns, which are then float64. By default
            one is chosen if floats would be too coarse where the walls are. Give one to a scene
            that starts empty and is filled far from (0, 0).
        mesh: Whether to triangulate the walls, which makes sight, scans, polygons and fog faster
            and building slower. By default, all but very large scenes do. No answer depends on it.
    """

    def __init__(
        self, walls: Walls = (), *, origin: ArrayLike = "auto", mesh: bool | None = None
    ) -> None:
        if mesh not in _MESH_OPTIONS:
            raise ValueError(f"mesh is {mesh!r}, but must be True, False or None")
        super().__init__(origin_of_walls(walls, origin))
        self._create(self._walls(walls, "walls", lasting=True), mesh)

    def _create(self, walls: Table, mesh: bool | None) -> None:
        outcome, made = _native.create(walls, _MESH_OPTIONS[mesh])
        self._took(outcome, walls)
        self._world, self._mesh = made, mesh

    def __repr__(self) -> str:
        info = self.info
        return (
            f"<Scene: {info.static_count} static segments, {info.moving_count} moving, "
            f"{info.chunk_segment_count} in {info.chunk_count} chunks; origin {self.origin}>"
        )

    def __getstate__(self) -> dict[str, Any]:
        """Plain data: each set's first number and the columns in use, as the library holds them."""

        def saved(numbers: range) -> dict[str, Any]:
            columns = self._read(np.arange(numbers.start, numbers.stop))
            for name, default in DEFAULTS.items():  # A column costs the scene memory.
                if not (self._has_solid if name == "solid" else (columns[name] != default).any()):
                    del columns[name]
            return {"first": numbers.start, **columns}

        with self._lock:
            return {
                "format": PICKLE_FORMAT,
                "origin": self.origin,
                "extent": self._extent,
                "coarse_reach": self._coarse_reach,
                "mesh": self._mesh,
                "static": saved(range(self.moving_numbers.start)),
                "moving": saved(self.moving_numbers),
                "chunks": {chunk: saved(self.chunk_numbers(chunk)) for chunk in self._chunks},
                "last_chunk": self._last_chunk,
                "attributes": {k: v for k, v in vars(self).items() if k not in _OWN_ATTRIBUTES},
            }

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        if state.get("format") not in (1, PICKLE_FORMAT):
            raise ValueError(
                f"this scene was pickled in format {state.get('format')}, but segcast "
                f"{_native.VERSION} reads formats up to {PICKLE_FORMAT}; upgrade segcast"
            )
        Store.__init__(self, origin_for(state["origin"], np.empty(0)))
        vars(self).update(state["attributes"])
        self._extent, self._last_chunk = state["extent"], state["last_chunk"]
        self._coarse_reach = state.get("coarse_reach", 0.0)
        self._create(_saved_table(state["static"]), state["mesh"])
        check(self._world.set_moving(_saved_table(state["moving"]), False))
        self._restore_chunks(state["chunks"])
        for saved in (state["static"], state["moving"], *state["chunks"].values()):
            self.set_enabled(saved["first"] + np.flatnonzero(~saved["enabled"]), False)

    def _restore_chunks(self, chunks: Mapping[int, Mapping[str, Any]]) -> None:
        """A new chunk takes the lowest numbers that fit, so fillers hold the gaps open."""
        self._chunks = dict.fromkeys(chunks, 0)
        fillers, following = [], FIRST_CHUNK_SEGMENT
        for chunk, saved in sorted(chunks.items(), key=lambda item: item[1]["first"]):
            count, gap = len(saved["ends"]), saved["first"] - following
            if count > 0 and gap > 0:
                filler = Table(gap)  # of points, on walls that are there anyway
                filler["ends"] = np.resize(saved["ends"][:, [0, 1, 0, 1]], (gap, 4))
                fillers.append(check(self._world.add_chunk(filler)))
            self._chunks[chunk] = check(self._world.add_chunk(_saved_table(saved)))
            if count > 0:
                following = saved["first"] + count
                if self.chunk_numbers(chunk).start != saved["first"]:
                    raise ValueError(f"chunk {chunk} of the pickle cannot keep its numbers")
        for made in fillers:
            check(self._world.remove_chunk(made))


_OWN_ATTRIBUTES = frozenset(vars(Scene()))  # as against those of a subclass
