"""Coordinates far from (0, 0)."""

import ast
import copy
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import segcast
from segcast import Agents, Flat, Grid, Hits, Scene, Segments, Worlds

FAR = np.array([500_000.0, 5_400_000.0])
WALL = np.array([(0.101, -5.1, 0.101, 5.1)]) + np.tile(FAR, 2)
SURVEYED = [(500000, 4649776, 500010, 4649776)]
SHORT_RAY = (500005, 4649770), (500005, 4649775.8)


@pytest.mark.parametrize("dtype", ["f4", "f8", "i8"])
def test_a_ray_that_stops_short_of_a_surveyed_wall_is_clear(dtype):
    walls = np.array(SURVEYED, dtype)
    for world in (Scene(walls), Flat(walls)):
        assert not world.blocked(*SHORT_RAY)[0]
        assert not world.blocked_one(*SHORT_RAY)
    assert not Worlds([walls]).blocked(*SHORT_RAY)[0, 0]
    assert_allclose(Scene(walls).nearest(SHORT_RAY[1]).distance, 0.2, 1e-5)


@pytest.mark.parametrize("origin", ["auto", FAR])
def test_an_origin_keeps_millimetres(origin):
    scene, eye, end = Scene(WALL, origin=origin), np.add(FAR, (0.1, 0)), np.add(FAR, (1, 0))
    out = Hits(point=np.zeros((1, 2)))
    scene.closest(eye, end, out=out)
    for point in (
        out.point[0],
        scene.closest_one(eye, end).point,
        scene.cast_one(eye, end).safe,
        scene.all(eye, end).point[0],
        scene.scan(Agents(eye, range=1), 1).point[0, 0],
        scene.nearest(eye).point[0],
        scene.nearest_free(eye)[0] + (0.001, 0),
        scene.fly(eye, (1, 0), bounces_left=0).positions[0],
        scene.fly(eye, (1, 0)).impacts.point[0],
    ):
        assert_allclose(point - FAR, (0.101, 0), atol=1e-5)
    assert_allclose(
        scene.closest((*eye, 7), (*end, 7)).point[0] - (*FAR, 0), (0.101, 0, 7), atol=1e-5
    )
    assert_allclose(scene.segments().ends, WALL, rtol=0, atol=1e-6)


def test_safe_points_stay_safe_when_the_origin_is_added_back():
    scene = Scene(SURVEYED)
    ends = [(x, 4649779) for x in range(500000, 500011)]
    starts = np.subtract(ends, (0, 6))
    hits = scene.closest(starts, ends, fields=["safe", "segment"])
    assert hits.hit.all()
    assert not scene.blocked(starts, hits.safe).any()


def test_ordinary_levels_have_no_origin(soup):
    for walls in (soup, soup.astype(float) - 5000, np.float32([(900, 0, 900, 1)]), [], Grid([[1]])):
        assert Scene(walls).origin == (0, 0)


LATER = [
    lambda scene, walls: scene.add_chunk(walls),
    lambda scene, walls: scene.replace_chunk(scene.add_chunk([]), walls),
    lambda scene, walls: scene.set_moving(walls),
    lambda scene, walls: (
        scene.set_moving([(*scene.origin, *scene.origin)]),
        scene.update_moving(ends=walls),
    ),
    lambda scene, walls: scene.blocked(scene.origin, scene.origin, extra=walls),
    lambda scene, walls: scene.add_chunk(Grid(np.ones((99, 99)), 0.05, walls[0, :2])),
    lambda scene, walls: Worlds([walls], scene),
    lambda scene, walls: Scene(walls, origin=scene.origin),
]


@pytest.mark.parametrize("add", LATER)
def test_walls_that_would_move_are_refused_with_an_origin_that_works(add):
    with pytest.raises(ValueError, match="origin=") as caught:
        add(Scene([(0, 0, 1, 1)]), WALL)
    add(Scene(origin=ast.literal_eval(re.search(r"origin=(.*)", str(caught.value))[1])), WALL)


@pytest.mark.parametrize("add", LATER)
def test_small_walls_in_ordinary_places_are_taken(add):
    add(Scene(), np.array([(999.1, 999.1, 999.1, 999.2)]))


def test_among_exact_far_walls_points_that_would_move_are_refused():
    scene = Scene()
    scene.add_chunk(SURVEYED)
    assert scene.blocked(SHORT_RAY[0], (500005, 4649776.5))[0]
    for each in (scene, copy.copy(scene)):
        for call in (each.blocked, each.closest_one, each.cast_one, each.sight_matrix):
            with pytest.raises(ValueError, match="origin="):
                call(*SHORT_RAY)


SITE = np.array([(500000.2, 4649776.2, 500010.2, 4649776.2)])
SPANNING = {
    "a stray wall": np.vstack([(0, 0, 1, 1), SITE]),
    "a stray corner": np.vstack([(0, 0, *SITE[0, :2]), SITE]),
    "three sites": np.vstack([(0, 0, 1, 1), SITE, -SITE]),
    "two sites": np.vstack([SITE, np.add(SITE, (0, 2e6, 0, 2e6))]),
    "in kilometres": np.vstack([(0, 0, 1, 1), SITE]) / 1000,
}


@pytest.mark.parametrize("case", SPANNING)
def test_walls_that_no_origin_suits_are_refused(case):
    walls = SPANNING[case]
    for make in (Scene, Flat, Scene().add_chunk, lambda walls: Worlds(walls[:, np.newaxis])):
        with pytest.raises(ValueError, match=r"no origin suits all.*each part a scene"):
            make(walls)
    assert len(Scene(walls.astype(np.float32)).segments()) == len(walls)


def test_between_two_exact_sites_a_ray_that_would_move_is_refused():
    walls = [(0, 0, 1, 1), *SURVEYED]
    with pytest.raises(ValueError, match="origin="):
        Scene(walls).blocked(*SHORT_RAY)
    assert not Scene(walls, origin=(500000, 4649770)).blocked(*SHORT_RAY)[0]


@pytest.mark.parametrize(("width", "length"), [(2e5, 0.5), (1e6, 10), (1e7, 100), (1e12, 1e8)])
def test_a_level_that_is_simply_large_is_taken(random, width, length):
    starts = random.uniform(0, width, (300, 2))
    scene = Scene(np.hstack([starts, starts + random.uniform(-length, length, (300, 2))]))
    assert scene.sight_matrix(starts[:1] + length, starts[:1] + 2 * length).shape == (1, 1)


def test_agents_and_bullets_far_from_every_wall_are_refused(room):
    pair = Agents([(0, 4649776.1), (0, 4649776.2)], range=0.05)
    for scene in (Scene(), room):
        with pytest.raises(ValueError, match="origin="):
            scene.sight_matrix(pair)
        with pytest.raises(ValueError, match="origin="):
            scene.fly(pair.positions[0], (0, 0.1))
        with pytest.raises(ValueError, match="no origin suits all"):
            scene.sight_matrix([(1, 1), *pair.positions])
    assert not Scene(origin=(0, 4649776)).sight_matrix(pair).any()
    assert room.blocked((5, 5), (1e9 + 0.1, 4649776.1))[0]
    assert room.sight_matrix([(5, 5), (6, 6), (1e9, 1e9)]).sum() == 2


def test_a_far_flat_set_is_still_read_in_place():
    walls = np.float32(SURVEYED)
    flat = Flat(walls)
    walls[:, 1::2] -= 1
    assert flat.blocked_one(*SHORT_RAY)
    walls[:, 1::2] += 1
    assert not flat.blocked(*SHORT_RAY)[0]


def test_far_solids_keep_their_side():
    corners = np.add(FAR, [(0, 0), (0, 0.2), (0.2, 0)])
    scene = Scene(segcast.from_paths([corners], closed=True, solid="inside"))
    assert scene.inside(np.add(FAR, [(0.05, 0.05), (0.15, 0.15)])).tolist() == [True, False]


def test_the_predicates_give_each_row_an_origin(random):
    first, second = random.uniform(0, 2, (2, 300, 4))
    places = np.tile(random.choice([0, 1e4, -5e5, 4e6], (300, 2)), 2)
    far_first, far_second = first + places, second + places
    assert_allclose(segcast.normal(Segments(far_first)), segcast.normal(first), atol=1e-4)
    assert_array_equal(
        segcast.side(far_first, far_second[:, :2]), segcast.side(first, second[:, :2])
    )
    for call in (segcast.line_crosses, segcast.segments_meet):
        assert_array_equal(call(far_first, far_second), call(first, second))
    points = segcast.point_at(far_first, 0.25) - places[:, :2]
    assert_allclose(points, segcast.point_at(first, 0.25), atol=1e-6)
    assert_array_equal(segcast.point_at(WALL, [0, 1]).ravel(), WALL[0])
    assert segcast.side(SURVEYED, SHORT_RAY[1]).tolist() == [1]
