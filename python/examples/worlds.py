"""Steps 4,096 small worlds at once, as an environment for training agents would.

python python/examples/worlds.py [--steps 100]

Each is a room with random walls and eight round robots, which scan, and turn toward open space.
An episode ends when two of its robots collide, and that world is then rewritten in place.
"""

import argparse
import time

import numpy as np

import segcast

WORLDS, ROBOTS, WALLS, BEAMS = 4096, 8, 26, 32
SIDE, RADIUS, SPEED = 10, 0.25, 0.15
WALL_LAYER, ROBOT_LAYER = 1, 2

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=100)
steps = parser.parse_args().steps
random = np.random.default_rng(1)

# A world's segments: its robots, which are circles; its four sides; and its walls.
is_robot = np.arange(ROBOTS + 4 + WALLS) < ROBOTS
ids = np.arange(ROBOTS)
ends = np.zeros((WORLDS, len(is_robot), 4), np.float32)
corners = np.array([(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)])
ends[:, ROBOTS:-WALLS] = np.hstack([corners, np.roll(corners, 1, axis=0)])
worlds = segcast.Worlds(
    segcast.Segments(
        ends,
        radius=RADIUS * is_robot,
        id=np.where(is_robot, np.arange(len(is_robot)), segcast.NONE),
        layers=np.where(is_robot, ROBOT_LAYER, WALL_LAYER),
    )
)
positions = ends[:, :ROBOTS, :2]  # a view, as are the arrays that `robots` keeps
headings = random.uniform(0, 2 * np.pi, (WORLDS, ROBOTS))
robots = segcast.Agents(positions, heading=headings, range=SIDE, id=ids)
beam_angles = np.arange(BEAMS) * 2 * np.pi / BEAMS


def reset(chosen: np.ndarray) -> None:
    starts = random.uniform(0, SIDE, (len(chosen), WALLS, 2))
    ends[chosen, -WALLS:] = np.dstack([starts, starts + random.uniform(-2, 2, starts.shape)])
    places = np.stack([1 + ids % 4 * 2.4, 2 + ids // 4 * 5], axis=1)
    ends[chosen, :ROBOTS] = np.tile(places + random.uniform(0, 1, (len(chosen), ROBOTS, 2)), 2)


reset(np.arange(WORLDS))
episodes, started = 0, time.perf_counter()
for _ in range(steps):
    distances = worlds.scan(robots, BEAMS, fields="distance").distance  # (worlds, robots, beams)
    headings += beam_angles[(distances * (2 + np.cos(beam_angles))).argmax(axis=2)]  # the policy
    moves = SPEED * np.dstack([np.cos(headings), np.sin(headings)])
    slid = worlds.fly(positions, moves, radius=RADIUS, loss=1, mask=WALL_LAYER).positions
    ends[:, :ROBOTS] = np.tile(slid, 2)
    touching = worlds.blocked(positions, positions, radius=RADIUS, mask=ROBOT_LAYER, ignore=ids)
    finished = np.flatnonzero(touching.any(axis=1))
    reset(finished)
    episodes += len(finished)

rate = steps * WORLDS / (time.perf_counter() - started)
print(f"{WORLDS} worlds took {steps} steps, {rate:,.0f} a second in all; {episodes} episodes ended")
