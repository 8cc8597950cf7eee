"""Drawing with Matplotlib. Each function returns the axes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ._columns import Array
from ._errors import need
from ._header import SEAM_BEHIND

_HALF_TURN = np.linspace(-np.pi / 2, np.pi / 2, 25)


def _draw(axes: Any, kind: str, shapes: Iterable[Array], style: Mapping[str, Any]) -> Any:
    if axes is None:
        axes = need("matplotlib.pyplot", "plot").gca()
    collection = getattr(need("matplotlib.collections", "plot"), kind)(list(shapes))
    for name, value in style.items():  # in order, so that the caller's aliases win
        collection.set(**{name: value})
    axes.add_collection(collection)
    axes.set_aspect("equal")
    axes.autoscale_view()
    return axes


def _capsule(ends: Array, radius: float) -> Array:
    turns = np.arctan2(ends[3] - ends[1], ends[2] - ends[0]) + _HALF_TURN
    cap = radius * np.stack([np.cos(turns), np.sin(turns)], 1)
    return np.concatenate([ends[2:] + cap, ends[:2] - cap, ends[2:] + cap[:1]])


def plot_walls(
    axes: Any, ends: Array, radius: Array, solid: Array, style: Mapping[str, Any]
) -> Any:
    thin = ends[(radius == 0) & (np.abs(solid) != SEAM_BEHIND)].reshape(-1, 2, 2)
    outlines = map(_capsule, ends[radius > 0], radius[radius > 0])
    return _draw(axes, "LineCollection", [*thin, *outlines], {"color": "0.2", **style})


def plot_polygons(axes: Any, polygons: Iterable[Array], style: Mapping[str, Any]) -> Any:
    look = {"color": "tab:orange", "alpha": 0.4, "linewidth": 0, **style}
    return _draw(axes, "PolyCollection", (each for each in polygons if len(each) > 0), look)


def plot_beams(axes: Any, eyes: Array, points: Array, style: Mapping[str, Any]) -> Any:
    beams = np.stack(np.broadcast_arrays(eyes, points), -2).reshape(-1, 2, 2)
    return _draw(axes, "LineCollection", beams, {"color": "tab:orange", "linewidth": 0.4, **style})
