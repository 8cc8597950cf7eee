"""Observers and targets."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._columns import (
    INTEGER,
    LIMIT,
    POINT,
    RADIUS,
    VECTOR,
    Array,
    Origin,
    Table,
    as_numbers,
    batch,
)

_FROM_ANGLE = VECTOR._replace(rule="comes from an angle, which must be finite")
_KINDS = {
    "positions": POINT,
    "facing": VECTOR,
    "heading": _FROM_ANGLE,
    "range": LIMIT,
    "fov_degrees": LIMIT,
    "target_radius": RADIUS,
    **dict.fromkeys(("id", "mask", "target_layers", "target_mask"), INTEGER),
}


@dataclass(eq=False)
class Agents:
    """Observers, sensors or targets. Each attribute has a row for each agent, or one for all.

    Where only positions matter, a query takes the array of points in place of this.
    Arrays are kept, not copied, so a query sees what they hold at that time.

    Args:
        positions: Points, of shape (n, 2).
        heading: Which way it looks, in radians counter-clockwise from +x; or else give
        facing: the same as a vector of any length. With neither, it sees all round.
        range: How far it sees. Default: no limit.
        fov_degrees: The cone's full angle. Default: 360.
        id: The id of its own body, which blocks neither its sight nor the sight of it.
        mask: The layers that block its sight. Default: all.
        target_radius: Its size as a target, which is seen if its centre or either side is.
        target_layers: Its teams, as bits. Default: all.
        target_mask: The teams that it looks for. Default: all.
    """

    positions: ArrayLike
    _: KW_ONLY
    heading: ArrayLike | None = None
    facing: ArrayLike | None = None
    range: ArrayLike | None = None
    fov_degrees: ArrayLike | None = None
    id: ArrayLike | None = None
    mask: ArrayLike | None = None
    target_radius: ArrayLike | None = None
    target_layers: ArrayLike | None = None
    target_mask: ArrayLike | None = None


def unit_vectors(angles: ArrayLike, label: str) -> Array:
    radians = as_numbers(angles, label).astype(float)
    if radians.ndim > 1:
        raise ValueError(f"{label} must have shape (n,), but has shape {radians.shape}")
    with np.errstate(invalid="ignore"):
        return np.stack([np.cos(radians), np.sin(radians)], -1)


def agents_table(agents: Agents | ArrayLike, origin: Origin, label: str) -> Table:
    values: dict[str, Any] = dict(vars(agents if isinstance(agents, Agents) else Agents(agents)))
    if values["positions"] is None:
        raise TypeError(f"{label} must be Agents or points, but is None")
    values["positions"] = as_numbers(values["positions"], label)
    if values["positions"].shape[-1:] == (3,):
        raise ValueError(
            f"{label} must have shape (n, 2), but has shape {values['positions'].shape}; "
            "for poses, pass segcast.Agents(poses[..., :2], heading=poses[..., 2])"
        )
    if values["heading"] is not None:
        if values["facing"] is not None:
            raise TypeError(f"{label} has both a heading and a facing; give one")
        values["heading"] = unit_vectors(values["heading"], f"{label}.heading")
    elif values["facing"] is None and values["fov_degrees"] is not None:
        if (as_numbers(values["fov_degrees"], f"{label}.fov_degrees") < 360).any():
            raise ValueError(f"{label}.fov_degrees needs a heading or a facing to point the cone")
    table = batch(_KINDS, values, origin, label)
    if "heading" in table:
        table["facing"] = table["heading"]
    return table
