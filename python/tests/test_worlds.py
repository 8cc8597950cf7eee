"""Many small worlds give what a scene for each gives."""

import pickle
import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal, assert_equal

from segcast import Agents, Hits, Scans, Scene, Segments, Worlds

COUNT = 7


@pytest.fixture(params=[(False, 0), (True, 0), (False, 5e6), (True, 5e6)], ids=str)
def setting(request, random):
    """Worlds, a scene for each, and where they are."""
    is_shared, far = request.param
    fixed = random.uniform(0, 10, (5 * is_shared, 4)) + far
    ends = random.uniform(0, 10, (COUNT, 12, 4)) + far
    common = {"id": np.arange(12), "radius": np.arange(12) % 3 * 0.1}
    own = {"move": random.uniform(-1, 1, (COUNT, 12, 2)), "top": random.uniform(0, 9, (COUNT, 12))}
    worlds = Worlds(Segments(ends, **common, **own), Scene(fixed) if is_shared else None)
    scenes = [Scene(fixed, origin=worlds.origin) for _ in range(COUNT)]
    for index, scene in enumerate(scenes):
        scene.set_moving(Segments(ends[index], **common, **{k: v[index] for k, v in own.items()}))
    return worlds, scenes, far


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("width", [2, 3])
def test_each_world_answers_as_its_scene(setting, random, width, threads):
    worlds, scenes, far = setting
    at, to = random.uniform(0, 10, (2, COUNT, 70, width)) + np.array([far, far, 0])[:width]
    heading, reach = random.uniform(0, 7, (COUNT, 70)), random.uniform(3, 9, (COUNT, 1))
    shared = {"radius": 0.05, "ignore": np.arange(70)}

    def answers(world, row, **options):
        eyes = Agents(
            at[row], heading=heading[row], range=reach[row], fov_degrees=200, id=np.arange(70)
        )
        flight = world.fly(at[row], to[row] - at[row], loss=0.5, **shared, **options)
        return [
            world.blocked(at[row], to[row], **shared, **options),
            world.closest(
                at[row], to[row], fields=Hits._fields, with_motion=True, **shared, **options
            ),
            world.scan(eyes, 5, fields=Scans._fields, **options),
            world.sight_matrix(eyes, **options),
            world.sight_matrix(eyes, to[row][..., :3, :], **options),
            flight,
        ]

    def contents(result):
        return (
            result
            if isinstance(result, np.ndarray)
            else {k: contents(v) for k, v in vars(result).items()}
        )

    together = answers(worlds, slice(None), threads=threads)
    assert len(together[-1].impacts) > COUNT * 70  # more than its first room
    for row, scene in enumerate(scenes):
        for ours, theirs in zip(together, answers(scene, row), strict=True):
            assert_equal(contents(ours[row]), contents(theirs))


def test_a_world_is_rewritten_in_place():
    worlds = Worlds(np.tile(np.float32([2, -1, 2, 1]), (3, 1, 1)))
    worlds.walls.ends[1, 0, 0::2] = 4
    out = Scans(distance=np.zeros((3, 1, 1), np.float32))
    for each in (worlds, pickle.loads(pickle.dumps(worlds))):
        assert each.scan((0, 0), 1, out=out).distance.ravel().tolist() == [2, 4, 2]


def test_blocked_fills_the_callers_array():
    worlds, out = Worlds(np.float32([[[2, -1, 2, 1]], [[4, -1, 4, 1]]])), np.ones((2, 2), bool)
    assert worlds.blocked((0, 0), [(1, 0), (3, 0)], out=out) is out
    assert out.tolist() == [[False, True], [False, False]]
    with pytest.raises(ValueError, match="C-contiguous"):
        worlds.blocked((0, 0), [(1, 0), (3, 0)], out=out.T)
    with pytest.raises(TypeError, match="no extra"):
        worlds.blocked((0, 0), (1, 0), extra=[(0, 0, 1, 1)])


def test_empty_worlds():
    assert Worlds(np.empty((0, 3, 4))).scan((0, 0), 4).distance.shape == (0, 1, 4)
    assert Worlds(np.empty((0, 3, 4))).fly((0, 0), (1, 1)).impacts.t.shape == (0,)
    assert_array_equal(Worlds(np.empty((2, 0, 4))).blocked((0, 0), (1, 1)), [[False]] * 2)
    assert Worlds(np.ones((2, 1, 4))).sight_matrix(np.empty((2, 0, 2))).shape == (2, 0, 0)


BAD = np.zeros((3, 5, 2))
BAD[2, 4] = np.nan


def spoil(worlds):
    worlds.walls.ends[1, 0, 0] = np.inf
    return worlds


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda w: w.blocked((0, 0), BAD), "ends[2, 4] is (nan, nan)"),
        (lambda w: w.sight_matrix((0, 0), BAD), "targets[2, 4] is"),
        (lambda w: w.scan(BAD[:2], 3), "observers must broadcast to (3, n), but has rows (2, 5)"),
        (
            lambda w: w.scan(Agents(BAD, range=[1, 2, 3]), 3),
            "observers.range must broadcast to (3, 5)",
        ),
        (lambda w: w.scan((0, 0), directions=[(1, 0), (0, 0)]), "directions[1]"),
        (lambda w: spoil(w).fly((0, 0), (1, 1)), "walls[1, 0] is (inf,"),
        (lambda w: Worlds(w.walls.ends[0]), "must have shape (worlds, n, 4)"),
    ],
)
def test_errors_name_the_world_and_the_row(call, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        call(Worlds(np.ones((3, 2, 4))))
