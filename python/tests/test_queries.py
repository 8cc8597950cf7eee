"""The calls that test_bits.py does not compare with C, against those that it does or by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import segcast
from segcast import NONE, Agents, Flat, Grid, Scene, Segments


def test_flat_casts_equal_a_scenes(soup, random):
    starts, ends = random.uniform(0, 100, (2, 200, 2))
    scene, flat = Scene(soup), Flat(soup)
    assert_array_equal(flat.blocked(starts, ends), scene.blocked(starts, ends))
    for query in ("closest", "all"):
        np.testing.assert_equal(*(vars(getattr(w, query)(starts, ends)) for w in (flat, scene)))
    soup += 1000  # A flat set is read in place.
    assert not flat.blocked(starts, ends).any()


@pytest.mark.parametrize("origin", [(0, 0), (50, 40)])
def test_one_ray_equals_a_batch(soup, random, origin):
    walls = Segments(soup, id=np.arange(400) % 3, layers=1 + np.arange(400) % 2)
    starts, ends = random.uniform(0, 100, (2, 50, 2)).astype(np.float32)
    scene, thin = Scene(walls, origin=origin), {"mask": ~1, "ignore": 1}
    fields = segcast.Hit._fields
    for call, filters in (
        (scene.closest_one, thin),
        (Flat(walls, origin=origin).closest_one, thin),
        (scene.cast_one, {**thin, "radius": 0.5, "ignore2": 2, "skip_start": True}),
    ):
        hits = scene.closest(starts, ends, fields=fields, **filters)
        assert 0 < hits.hit.sum() < len(starts)
        for row, ray in enumerate(zip(starts, ends, strict=True)):
            hit = call(*ray, **filters)
            assert (hit is not None) == hits.hit[row]
            if filters is thin:
                assert call.__self__.blocked_one(*ray, **thin) == hits.hit[row]
            for name in fields[: 5 if filters is thin else 6] if hit else ():
                assert_array_equal(getattr(hit, name), getattr(hits, name)[row])


@pytest.mark.parametrize("crowd", [True, False])
def test_the_sight_calls_agree(soup, random, crowd):
    scene, eyes = Scene(soup), random.uniform(0, 100, (70, 2)).astype(np.float32)
    others = eyes if crowd else random.uniform(0, 100, (131, 2)).astype(np.float32)
    targets = None if crowd else others
    pairs = np.argwhere(np.ones((len(eyes), len(others))))
    expected = ~scene.blocked(eyes[pairs[:, 0]], others[pairs[:, 1]]).reshape(len(eyes), -1)
    if crowd:
        np.fill_diagonal(expected, False)
    assert_array_equal(scene.sight_matrix(eyes, targets), expected)
    assert_array_equal(scene.sight_any(eyes, targets), expected.any(axis=0))
    assert_array_equal(scene.sight_pairs(eyes, targets, pairs=pairs), expected.ravel())
    for listed, row in zip(scene.sight_lists(eyes, targets), expected, strict=True):
        assert_array_equal(listed, np.flatnonzero(row))
    distance = np.where(expected, np.linalg.norm(eyes[:, None] - others, axis=2), np.inf)
    nearest = np.where(expected.any(axis=1), distance.argmin(axis=1), NONE)
    assert_array_equal(scene.sight_nearest(eyes, targets), nearest)


def test_a_scan_turns_with_the_heading(room):
    robot = Agents((2, 1), heading=np.pi / 2, range=8.5, fov_degrees=180)
    by_angle = room.scan(robot, angles=[-np.pi / 2, 0, np.pi / 2])
    by_vector = room.scan(robot, directions=[(0, -3), (1, 0), (0, 2)])
    for scan in (room.scan(robot, 3), by_angle, by_vector):
        assert_allclose(scan.distance, [[8, 8.5, 2]], 1e-6)
        assert scan.segment.tolist() == [[2, NONE, 0]]
    assert room.segments(scan.segment).ends[:, 0].tolist() == [10, 0, 0]


def test_a_polygon_is_clipped_to_the_box():
    (polygon,) = Scene(origin=(7, 7)).view((0, 0), box=(-1, -2, 3, 4))
    assert sorted(polygon.tolist()) == [[-1, -2], [-1, 4], [3, -2], [3, 4]]


def test_fog_of_a_grid_and_of_a_window():
    grid = Grid(np.arange(5)[None].repeat(3, 0) == 2, 0.05, (500_000.01, 5_400_000.02))
    scene, eye = Scene(grid, origin="auto"), np.add(grid.corner, 0.07)
    assert scene.fog(eye, grid).tolist() == [[True, True, True, False, False]] * 3
    assert scene.fog(eye, grid.window(1, 2, 9, 2)).tolist() == [[True, False]] * 2


def test_predicates():
    line = (0, 0, 2, 0)
    assert segcast.side(line, [(1, -1), (5, 0), (1, 1)]).tolist() == [1, 0, -1]
    others = [(1, -1, 1, 1), (5, -1, 5, 1), (1, 1, 1, 2)]
    assert segcast.line_crosses(line, others).tolist() == [True, True, False]
    assert segcast.segments_meet(line, others).tolist() == [True, False, False]
    assert segcast.normal(Segments([line, (1, 1, 1, 1)])).tolist() == [[0, -1], [0, 0]]
    assert segcast.point_at(line, [0, 0.25]).tolist() == [[0, 0], [0.5, 0]]


def test_paths_keep_their_doubles_and_ids():
    far = 5e6 + 0.1
    walls = segcast.from_paths(
        [[(0, 0), (far, 0), (0, 1)], [], [(3, 3)]], closed=[1, 0, 0], id=[7, 8, 9]
    )
    assert walls.ends.tolist() == [[0, 0, far, 0], [far, 0, 0, 1], [0, 1, 0, 0], [3, 3, 3, 3]]
    assert walls.id.tolist() == [7, 7, 7, 9]
    line = np.arange(140_000.0).reshape(-1, 2)
    assert_array_equal(segcast.from_paths([line]).ends, np.hstack([line[:-1], line[1:]]))


def test_grids():
    cell = Grid([[False, True]], (2, 3), (10, 20)).segments()
    assert sorted(cell.ends.tolist()) == [
        [12, 20, 14, 20],
        [12, 23, 12, 20],
        [14, 20, 14, 23],
        [14, 23, 12, 23],
    ]
    turned = Grid([[False, True]], corner=(10, 20), angle=np.pi / 2)
    assert set(turned.segments().ends.ravel()) == {9, 10, 21, 22}
    assert Scene(turned).inside([(9.5, 21.5), (11.5, 20.5)]).tolist() == [True, False]
    assert len(Grid([[0]], solid_outside=True).segments()) == 4
    assert (
        Grid([[1, 0, 1]], merged=False, id=[[5, 6, 7]]).segments().id.tolist() == [5] * 4 + [7] * 4
    )
    stone_and_glass = Scene(Grid([[1, 2]], material_layers=[0, 3, 1]))
    assert stone_and_glass.closest((3, 0.5), (-1, 0.5), mask=[1, 2]).point[:, 0].tolist() == [2, 1]


def test_joining_fills_in_defaults():
    joined = Segments.join([[(0, 0, 1, 1)], Segments([(2, 2, 2, 2)] * 2, radius=0.5, id=[1, 2])])
    assert (joined.radius.tolist(), joined.id.tolist()) == ([0, 0.5, 0.5], [NONE, 1, 2])
    assert joined.layers is None


def test_the_default_backend_can_run():
    assert segcast.default_backend() in segcast.backends()


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("eighths", range(-8, 17))
def test_headings_are_exact_at_multiples_of_45_degrees(eighths, dtype):
    ring = [(3, 0), (3, 3), (0, 3), (-3, 3), (-3, 0), (-3, -3), (0, -3), (3, -3)]
    eye = Agents((0, 0), heading=np.array(eighths * np.pi / 4, dtype), fov_degrees=90)
    assert set(Scene().sight_lists(eye, ring)[0]) == {(eighths + k) % 8 for k in (-1, 0, 1)}


def test_a_heading_near_a_right_angle_is_kept():
    eye = Agents((0, 0), heading=np.pi / 2 + 1e-6, fov_degrees=90)
    assert Scene().sight_matrix(eye, [(3, 3), (-3, 3)]).tolist() == [[False, True]]


def test_no_ignored_id_opens_a_room(room):
    assert_allclose(room.fly((5, 5), (8, 0), ignore=range(4)).positions, [(7, 5)] * 4, 1e-5)


@pytest.mark.parametrize("options", [{}, {"skip_leaving": True}])
def test_a_body_leaves_the_wall_that_it_touches(options):
    flight = Scene([(0, -9, 0, 9)]).fly((0.5, 0), (1, 0), radius=0.5, **options)
    assert flight.positions.tolist() == [[1.5, 0]]


def test_no_agent_finds_itself():
    crowd = [Agents([(0, 0), (1, 0), (5, 0)], id=[7, 8, 9]) for _ in range(2)]
    assert Scene().sight_nearest(*crowd).tolist() == [1, 0, 1]


def test_working_memory_can_be_released(soup):
    Scene(soup).view((50, 50))
    assert segcast.release_memory() > 0 == segcast.release_memory()
