"""Times `Worlds` and small calls against a brute-force loop in numba, as a Markdown table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from timing import Contender, nanoseconds_each, parser_for

import segcast

BEAMS, WALLS, BODIES, RADIUS, RANGE = 32, 30, 8, 0.25, 10.0
TRACK_WALLS, CAR_BEAMS = 600, 1080
REPEATS = 200  # of a small call, in a round


def scan_loop(walls: Any, bodies: Any, headings: Any, fan: Any, out: Any) -> None:
    """Each body's beams against the walls in range and the other bodies, in vectorised loops."""
    dx, dy = np.empty_like(fan[0]), np.empty_like(fan[0])
    for world, body in np.ndindex(out.shape[:2]):
        x, y = bodies[world, body]
        cos, sin = np.cos(headings[world, body]), np.sin(headings[world, body])
        near = out[world, body]
        for k in range(len(near)):
            dx[k], dy[k] = cos * fan[0, k] - sin * fan[1, k], sin * fan[0, k] + cos * fan[1, k]
            near[k] = RANGE
        for i in range(walls.shape[1]):
            px, py = walls[world, i, 0] - x, walls[world, i, 1] - y
            ex, ey = walls[world, i, 2] - x - px, walls[world, i, 3] - y - py
            if max(abs(px) - abs(ex), abs(py) - abs(ey)) > RANGE:
                continue
            for k in range(len(near)):
                scale = np.float32(1) / (dx[k] * ey - dy[k] * ex)
                t, u = (px * ey - py * ex) * scale, (px * dy[k] - py * dx[k]) * scale
                near[k] = t if (t >= 0) & (t < near[k]) & (u >= 0) & (u <= 1) else near[k]
        for other in range(bodies.shape[1]):
            px, py = bodies[world, other, 0] - x, bodies[world, other, 1] - y
            outside = px * px + py * py - np.float32(RADIUS * RADIUS)
            for k in range(len(near) if other != body else 0):
                along = px * dx[k] + py * dy[k]
                square = along * along - outside
                t = max(along - np.sqrt(max(square, np.float32(0))), np.float32(0))
                met = (outside <= 0) | ((square >= 0) & (along > 0))
                near[k] = t if met & (t < near[k]) else near[k]


compiled_scan = numba.njit(fastmath=True, error_model="numpy")(scan_loop)


def worlds_contenders(count: int) -> dict[str, Contender]:
    random = np.random.default_rng(1)
    starts = random.uniform(0, 10, (count, WALLS, 2))
    walls = np.concatenate([starts, starts + random.uniform(-2, 2, starts.shape)], 2, dtype="f4")
    bodies = random.uniform(0, 10, (count, BODIES, 2)).astype(np.float32)
    headings = random.uniform(0, 7, (count, BODIES)).astype(np.float32)
    ids = np.concatenate([np.full(WALLS, -1), np.arange(BODIES)])
    ends = np.concatenate([walls, np.tile(bodies, 2)], 1)
    worlds = segcast.Worlds(segcast.Segments(ends, id=ids, radius=RADIUS * (ids >= 0)))
    eyes = segcast.Agents(bodies, heading=headings, range=RANGE, id=np.arange(BODIES))
    ours, theirs = np.empty((2, count, BODIES, BEAMS), np.float32)
    turns = np.arange(BEAMS) * 2 * np.pi / BEAMS
    fan = np.array([np.cos(turns), np.sin(turns)], np.float32)
    contenders: dict[str, Contender] = {
        "`Worlds.scan`, for a world": (
            lambda: worlds.scan(eyes, BEAMS, out=segcast.Scans(distance=ours)),
            count,
        ),
        "The same in numba": (lambda: compiled_scan(walls, bodies, headings, fan, theirs), count),
    }
    for call, _ in contenders.values():
        call()
    assert np.isclose(ours, theirs, atol=1e-3).mean() > 0.999  # It is not exact at the tips.
    return contenders


def car_contenders() -> dict[str, Contender]:
    """One car moves three others and scans, on a winding track of `TRACK_WALLS` walls."""
    turns = np.linspace(0, 2 * np.pi, TRACK_WALLS // 2, endpoint=False)
    middle = 20 + 4 * np.sin(3 * turns) + 2 * np.cos(5 * turns)
    way = np.stack([np.cos(turns), np.sin(turns)], 1)
    sides = [(middle + off)[:, None] * way for off in (-1.5, 1.5)]
    walls = np.concatenate([np.hstack([side, np.roll(side, 1, 0)]) for side in sides], dtype="f4")
    cars = (middle[:, None] * way)[[0, 4, 9, -6]].astype(np.float32)
    scene, others = segcast.Scene(walls), np.tile(cars[1:], 2)
    scene.set_moving(segcast.Segments(others, radius=RADIUS))
    car = segcast.Agents(cars[:1], heading=1.4, fov_degrees=270, range=RANGE)
    ours = segcast.Scans(distance=np.empty((1, CAR_BEAMS), np.float32))
    angles = np.radians(np.linspace(-135, 135, CAR_BEAMS))
    fan = np.array([np.cos(angles), np.sin(angles)], np.float32)
    theirs, heading = np.empty((1, 1, CAR_BEAMS), np.float32), np.full((1, 1), 1.4, np.float32)

    def step() -> None:
        scene.update_moving(ends=others)
        scene.scan(car, CAR_BEAMS, out=ours)

    def step_in_numba() -> None:
        compiled_scan(walls[None], cars[None], heading, fan, theirs)

    step()
    step_in_numba()
    assert np.isclose(ours.distance, theirs[0], atol=1e-3).mean() > 0.99
    return {"One car's step": repeated(step), "That step in numba": repeated(step_in_numba)}


def repeated(call: Callable[[], Any]) -> Contender:
    return lambda: [call() for _ in range(REPEATS)], REPEATS


def small_contenders() -> dict[str, Contender]:
    """Calls with next to nothing to do, so that the time is Python's."""
    scene = segcast.Scene([(5, -1, 5, 1)])
    cars = np.full((3, 4), 3, np.float32)
    scene.set_moving(segcast.Segments(cars, radius=0.5))
    start, end = np.array([[(0, 0)], [(9, 0)]], np.float32)
    car, out = (
        segcast.Agents(start, heading=0.1, fov_degrees=270, range=30),
        scene.scan(start, 1, fields="distance"),
    )
    calls: dict[str, Callable[[], Any]] = {
        "`blocked`, one ray": lambda: scene.blocked(start, end),
        "`closest`, one ray": lambda: scene.closest(start, end),
        "`closest_one`": lambda: scene.closest_one((0, 0), (9, 0)),
        "`scan`, one beam": lambda: scene.scan(car, 1, out=out),
        "`scan`, one beam, with new results": lambda: scene.scan(car, 1),
        "`update_moving`, three bodies": lambda: scene.update_moving(ends=cars),
    }
    return {name: repeated(call) for name, call in calls.items()}


def main() -> None:
    parser = parser_for(__doc__, levels=False)
    parser.add_argument("--worlds", type=int, default=4096)
    arguments = parser.parse_args()
    contenders = worlds_contenders(arguments.worlds) | car_contenders() | small_contenders()
    print(f"segcast {segcast.__version__}, numba {numba.__version__}.\n")
    print("| Call | µs |\n|---|---:|")
    for name, ns in nanoseconds_each(contenders, arguments.rounds).items():
        print(f"| {name} | {ns / 1000:.1f} |")


if __name__ == "__main__":
    main()
