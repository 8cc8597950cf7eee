"""Solids, heights and cover, as Python gives and takes them."""

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose

from segcast import Agents, Flat, Grid, Scene, Segments, from_paths


def box(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def crates(*boxes, **attributes):
    return from_paths([box(*each) for each in boxes], closed=True, solid="inside", **attributes)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("side", ["inside", "outside"])
def test_winding_does_not_matter_and_points_keep_their_order(side, step):
    corners = box(0, 0, 2, 2)[::step]
    walls = from_paths([corners], closed=True, solid=side)
    assert walls.ends[:, :2].tolist() == [list(corner) for corner in corners]
    assert Scene(walls).inside([(1, 1), (3, 1)]).tolist() == [side == "inside", side == "outside"]


def test_a_path_that_returns_to_its_start_is_closed():
    assert Scene(from_paths([[*box(0, 0, 2, 2), (0, 0)]], solid="inside")).inside((1, 1))[0]


def test_a_courtyard_and_a_fence():
    paths = [box(0, 0, 9, 9), box(3, 3, 6, 6), [(20, 0), (21, 0), (22, 0)]]
    scene = Scene(from_paths(paths, closed=[1, 1, 0], solid=["inside", "outside", None]))
    assert scene.inside([(1, 1), (4, 4), (12, 4), (21, 1), (21, -1)]).tolist() == [1, 0, 0, 0, 0]


def test_a_window_of_rock_is_solid():
    scene = Scene(Grid(np.ones((9, 9), bool)).window(3, 3, 3, 3))
    assert scene.inside([(4.5, 4.5), (1, 1)]).tolist() == [True, False]
    assert not scene.blocked((0.5, 4.5), (8.5, 4.5))[0]


def test_an_eye_on_a_corner():
    corners = [(0, 0), (8, 0), (8, 3), (4, 3), (4, 7), (0, 7)]
    scene = Scene(from_paths([corners], closed=True, solid="outside"))
    assert_allclose(scene.isovists([(4, 3), (8, 0)]).area, [40, 30], 1e-6)
    assert_allclose(shapely.area(scene.view([(4, 3), (8, 0)]).to_shapely()), [40, 30], 1e-6)


def test_corners_see_each_other():
    walls = crates((0, 0, 2, 2), (4, 1, 6, 3))
    assert Scene(walls).sight_matrix(walls.ends[:, :2]).sum() == 2 * 14


def test_the_way_out():
    scene = Scene(crates((0, 0, 10, 10)))
    free = scene.nearest_free([(0.2, 5), (-3, 5)], radius=0.5)
    assert_allclose(free, [(-0.5, 5), (-3, 5)], atol=0.01)
    assert free[0, 0] < -0.5
    assert not scene.inside(scene.nearest_free((1, 5)))[0]


def test_entering_and_leaving_alternate():
    scene = Scene(Grid([[1, 0, 1]]))
    assert scene.all((-1, 0.5), (4, 0.5)).entering.tolist() == [1, -1, 1, -1]
    assert scene.closest(
        [(-1, 0.5), (0.5, 0.5)], (1.5, 0.5), fields="entering"
    ).entering.tolist() == [1, -1]


def test_a_low_wall():
    wall = Segments([(4, -5, 4, 5)], top=2)
    scene, eye, ends = Scene(wall), (0, 0, 5), [(10, 0, 0), (5, 0, 0)]
    for world in (scene, Flat(wall)):
        assert world.blocked(eye, ends).tolist() == [False, True]
        assert [world.blocked_one(eye, end) for end in ends] == [False, True]
        assert world.closest_one(eye, ends[1])[3:] == (pytest.approx((4, 0, 1)), (-1, 0, 0), None)
    assert scene.cast_one(eye, ends[1]).safe == pytest.approx((4, 0, 1), abs=1e-4)
    assert scene.blocked((0, 0), (10, 0))[0]
    assert scene.sight_matrix(Agents((0, 0), z=5), ends).tolist() == [[True, False]]
    assert scene.scan(Agents((0, 0), z=[1, 3], range=9), 1).distance.tolist() == [[4], [9]]
    cells = Grid(np.zeros((1, 2)), (5, 1), (2.5, -0.5))
    assert scene.fog(eye, cells, z=0).tolist() == [[False, True]]


def test_a_roof():
    scene = Scene(crates((0, 0, 4, 4), top=2))
    hits = scene.closest((-1, 2, 5), (2, 2, 0))
    assert_allclose(hits.t, 0.6)
    assert hits.normal.tolist() == [[0, 0, 1]]
    assert scene.fly((2, 2, 3), (0, 0, -2)).deltas.tolist() == [[0, 0, 2]]


def test_heights_by_material_and_by_change():
    scene = Scene(Grid([[1, 2]], material_top=[0, 1, 3], material_density=0.5))
    assert scene.closest([(-1, 0.5, 0.5), (-1, 0.5, 2)], deltas=(9, 0, 0)).point[:, 0].tolist() == [
        0,
        1,
    ]
    assert_allclose(scene.absorption((-1, 0.5), (9, 0.5)), 1)
    scene.set_moving([(-0.5, 0, -0.5, 1)])
    scene.update_moving(bottom=4, top=5, density=3)
    assert scene.absorption([(-1, 0.5, 4.5), (-1, 0.5, 6)], deltas=(9, 0, 0)).tolist() == [3, 0]


def test_a_door_ajar():
    scene, body = Scene([(9, -5, 9, 0.05), (9, 0.4, 9, 5)]), Agents((10, 0), target_radius=0.5)
    assert scene.sight_matrix((0, 0), body)[0, 0]
    assert_allclose(scene.exposure((0, 0), body, pairs=[(0, 0)]), 0.389, atol=1e-3)


def test_smoke():
    scene = Scene(Segments([(0, 0, 0, 0)], radius=3))
    assert_allclose(scene.absorption((2.9, 0), [(2.8, 0), (-50, 0)]), [0.1, 5.9], 1e-5)
