"""Observers and targets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._angles import facings
from ._columns import COORDINATE, INTEGER, LIMIT, POINT_Z, RADIUS, VECTOR, Table

AGENT_KINDS = {
    "positions": POINT_Z,
    "z": COORDINATE,
    "facing": VECTOR,
    "heading": VECTOR._replace(rule="comes from an angle, which must be finite"),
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
        positions: Points, of shape (n, 2); or (n, 3), with
        z: the height of its eyes. Without one, every wall is endless.
        heading: Which way it looks, in radians counter-clockwise from +x; or else give
        facing: the same as a vector of any length. With neither, it sees all round.
        range: How far it sees, measured level. Default: no limit.
        fov_degrees: The cone's full angle. Default: 360.
        id: The id of its own body, which blocks neither its sight nor the sight of it. It does not
            see a target with the same id.
        mask: The layers that block its sight. Default: all.
        target_radius: Its size as a target, which is seen if any part of it is.
        target_layers: Its teams, as bits. Default: all.
        target_mask: The teams that it looks for. Default: all.
    """

    positions: ArrayLike
    _: KW_ONLY
    z: ArrayLike | None = None
    heading: ArrayLike | None = None
    facing: ArrayLike | None = None
    range: ArrayLike | None = None
    fov_degrees: ArrayLike | None = None
    id: ArrayLike | None = None
    mask: ArrayLike | None = None
    target_radius: ArrayLike | None = None
    target_layers: ArrayLike | None = None
    target_mask: ArrayLike | None = None


def agent_values(agents: Agents | ArrayLike, label: str) -> Mapping[str, Any]:
    """The attributes, by their names in `AGENT_KINDS`."""
    values = vars(agents) if isinstance(agents, Agents) else {"positions": agents}
    if values["positions"] is None:
        raise TypeError(f"{label} must be Agents or points, but is None")
    if values.get("heading") is None:
        return values
    if values["facing"] is not None:
        raise TypeError(f"{label} has both a heading and a facing; give one")
    return {**values, "heading": facings(values["heading"], f"{label}.heading")}


def has_z(agents: Table) -> bool:
    return "z" in agents or agents["positions"].shape[1] == 3


def finish_agents(agents: Table, mark: bool) -> Table:
    """Checks what no one column can show, and adds the library's name for the cone."""
    if "z" in agents and agents["positions"].shape[1] == 3:
        raise TypeError(f"{agents.prefix} has z both in its positions and by itself; give one")
    if "fov_degrees" in agents:
        agents["fov"] = agents["fov_degrees"]
        if "heading" not in agents:
            _refuse_aimless_cones(agents, mark)
    return agents


def _refuse_aimless_cones(agents: Table, mark: bool) -> None:
    narrow, facing = agents["fov"] < 360, agents.get("facing")
    if facing is None:
        if narrow.any():
            raise ValueError(
                f"{agents.label('fov_degrees')} needs a heading or a facing to point the cone"
            )
    elif (aimless := narrow & ~facing.any(axis=1)).any():
        if not mark:
            row = agents.place(int(aimless.argmax()))
            raise ValueError(
                f"{agents.label('facing')}[{row}] is (0, 0), but its "
                "cone needs a facing; to see all round, give it fov_degrees=360"
            )
        agents["facing"] = np.where(aimless[:, np.newaxis], np.float32("nan"), facing)
