"""Times `Worlds` and small calls against a brute-force loop in numba, as a Markdown table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from timing import Contender, nanoseconds_each, parser_for

import segcast

BEAMS, WALLS, BODIES, RADIUS, RANGE = 32, 30, 8, 0.25, 10.0
REPEATS = 200  # of a small call, in a round


def scan_loop(walls: Any, bodies: Any, headings: Any, fan: Any, out: Any) -> None:
    """Each body's beams against every wall and every other body. The inner loops vectorise."""
    dx, dy = np.empty_like(fan[0]), np.empty_like(fan[0])
    for world, body in np.ndindex(out.shape[:2]):
        x, y = bodies[world, body]
        cos, sin = np.cos(headings[world, body]), np.sin(headings[world, body])
        near = out[world, body]
        for k in range(len(near)):
            dx[k], dy[k] = cos * fan[0, k] - sin * fan[1, k], sin * fan[0, k] + cos * fan[1, k]
            near[k] = RANGE
        for ax, ay, bx, by in walls[world]:
            px, py, ex, ey = ax - x, ay - y, bx - ax, by - ay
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
    compiled = numba.njit(fastmath=True, error_model="numpy")(scan_loop)
    contenders: dict[str, Contender] = {
        "`Worlds.scan`, for a world": (
            lambda: worlds.scan(eyes, BEAMS, out=segcast.Scans(distance=ours)),
            count,
        ),
        "The same in numba": (lambda: compiled(walls, bodies, headings, fan, theirs), count),
    }
    for call, _ in contenders.values():
        call()
    assert np.isclose(ours, theirs, atol=1e-3).mean() > 0.999  # It is not exact at the tips.
    return contenders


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
        "`update_moving`, three bodies": lambda: scene.update_moving(ends=cars),
    }

    def repeated(call: Callable[[], Any]) -> Contender:
        return lambda: [call() for _ in range(REPEATS)], REPEATS

    return {name: repeated(call) for name, call in calls.items()}


def main() -> None:
    parser = parser_for(__doc__, levels=False)
    parser.add_argument("--worlds", type=int, default=4096)
    arguments = parser.parse_args()
    contenders = worlds_contenders(arguments.worlds) | small_contenders()
    print(f"segcast {segcast.__version__}, numba {numba.__version__}.\n")
    print("| Call | µs |\n|---|---:|")
    for name, ns in nanoseconds_each(contenders, arguments.rounds).items():
        print(f"| {name} | {ns / 1000:.1f} |")


if __name__ == "__main__":
    main()
