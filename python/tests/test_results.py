"""Results in a notebook: isovists, slices, other libraries and pictures."""

import copy
import subprocess
import sys

import numpy as np
import pytest
import shapely
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal, assert_equal

import segcast
from segcast import Agents, Grid, Scene, Segments


@pytest.mark.parametrize("place", [(0, 0), (37.3, -81.9), (500_000, 5_400_000)])
@pytest.mark.parametrize("fov", [360, 270, 180, 90, 1])
def test_the_arcs_of_an_isovist_are_exact(fov, place):
    eye = Agents(place, range=5, heading=0.3, fov_degrees=fov)
    found = Scene(origin=np.round(place, -3)).isovists(eye, tolerance=1)
    angle = np.radians(fov)
    assert_allclose(
        [found.area, found.perimeter], [[12.5 * angle], [5 * angle + 10 * (fov < 360)]], 1e-4
    )
    assert found.occlusion == 0


def test_an_isovist_by_hand():
    """The wall hides a quarter turn, and each of its two shadows runs from 3 * sqrt(2) to 5."""
    found = Scene([(3, -3, 3, 3)]).isovists(Agents((0, 0), range=5))
    shadows = 2 * (5 - 3 * np.sqrt(2))
    assert_allclose(found.area, 0.75 * np.pi * 25 + 9, 1e-6)
    assert_allclose(found.perimeter, 0.75 * np.pi * 10 + 6 + shadows, 1e-6)
    assert_allclose(found.occlusion, shadows, 1e-5)


def test_isovists_measure_the_polygons(soup, random):
    """Enough observers for several batches, of which some see nothing."""
    outline = segcast.from_paths([[(-9, -9), (109, -9), (109, 109), (-9, 109)]], closed=True)
    scene = Scene(Segments.join([soup, outline]))
    eyes = np.vstack([random.uniform(0, 100, (700, 2)), soup[:3, :2]])
    polygons, found = scene.view(eyes), scene.isovists(eyes)
    shapes = polygons.to_shapely()
    assert shapely.is_empty(shapes).sum() == 3
    assert_allclose(found.area, shapely.area(shapes), 1e-9)
    assert_allclose(found.perimeter, shapely.length(shapes), 1e-9)
    for one, measures in zip((polygons[[row]] for row in range(len(eyes))), found, strict=True):
        lengths = np.hypot(*(np.roll(one.point, -1, 0) - one.point).T)
        assert_allclose(measures.occlusion, lengths[one.segment == segcast.NONE].sum(), 1e-5)
    assert_equal(vars(scene.isovists(eyes, threads=3)), vars(found))


def test_an_open_isovist_ends_at_the_box():
    found = Scene().isovists([(0, 0), (np.nan, 0)], box=(-1, -2, 3, 4), on_bad="mark")
    assert np.array([found.area, found.perimeter, found.occlusion]).T.tolist() == [
        [24, 20, 0],
        [0, 0, 0],
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="ru_maxrss has other units elsewhere")
def test_isovists_keep_no_vertices():
    program = """if True:
        import resource, numpy, segcast
        eyes = segcast.Agents(numpy.zeros((6000, 2), "f4"), range=1)
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        segcast.Scene().isovists(eyes, tolerance=1e-5)
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) < 25_000  # of 50 MB


QUERIES = {
    "closest": lambda scene, at: scene.closest(at, (50, 50)),
    "all": lambda scene, at: scene.all(at, (50, 50)),
    "fly": lambda scene, at: scene.fly(at, (30, 10)),
    "nearest": lambda scene, at: scene.nearest(at),
    "overlaps": lambda scene, at: scene.overlaps(at, 5),
    "sight_lists": lambda scene, at: scene.sight_lists(at, [(x, 50) for x in range(100)]),
    "scan": lambda scene, at: scene.scan(at, 5),
    "view": lambda scene, at: scene.view(at),
    "isovists": lambda scene, at: scene.isovists(at),
}


def contents(result):
    return {k: contents(v) if k == "impacts" else v for k, v in vars(result).items()}


@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize(
    "rows",
    [
        slice(1),
        slice(2, None, 3),
        slice(None, None, -1),
        slice(0),
        [7, 2, 7],
        np.arange(9) % 2 == 0,
    ],
)
def test_a_slice_is_the_answer_for_those_rows(soup, random, query, rows):
    scene, at = Scene(soup), random.uniform(0, 100, (9, 2))
    whole = QUERIES[query](scene, at)
    assert len(whole) == len(list(whole)) == 9
    assert type(whole[rows]) is type(whole)
    assert_equal(contents(whole[rows]), contents(QUERIES[query](scene, at[rows])))


def test_one_row_of_a_list(room):
    contacts = room.all((-1, 5), [(11, 5), (-2, 5)])
    assert (contacts[0].segment.tolist(), len(contacts[-1])) == ([0, 2], 0)
    assert room.overlaps([(5, 5), (1, 1)], 1)[1].distance.tolist() == [1, 1]
    with pytest.raises(IndexError):
        contacts[2]


def test_sightings_as_a_sparse_array(soup, random):
    scene, eyes = Scene(soup), random.uniform(0, 100, (40, 2))
    targets = [*eyes[:30] + 1, (np.nan, 0)]
    lists, matrix = (
        call(eyes, targets, on_bad="mark") for call in (scene.sight_lists, scene.sight_matrix)
    )
    assert_array_equal(lists.to_scipy().toarray(), matrix)
    assert_array_equal(copy.deepcopy(lists)[5:].to_scipy().toarray(), matrix[5:])


def test_bounds(room):
    assert room.bounds == (0, 0, 10, 10)
    room.set_moving(Segments([(12, 1, 12, 1)], radius=2))
    room.add_chunk([(-1, 0, 0, 0)])
    assert room.bounds == (-1, -1, 14, 10)
    assert np.isnan(Scene().bounds).all()


def drawn(thing, **style):
    axes = Figure().add_subplot()
    assert thing.plot(axes, **style) is axes
    axes.figure.draw_without_rendering()
    return [path.vertices for path in axes.collections[0].get_paths()]


def test_plots():
    far = np.array([500_000.125, 5_400_000.125])
    grid = Grid([[0, 0, 1, 1]], corner=far).window(0, 0, 1, 3)
    scene, eye = Scene(grid), far + 0.5
    assert len(drawn(grid)) == 3  # and no seam
    scene.set_moving(Segments([np.tile(far - 3, 2)], radius=1))
    scene.set_enabled(np.flatnonzero(scene.segments().solid == 1)[0], False)
    *thin, circle = drawn(scene, colors="red", lw=2)
    assert len(thin) == 2
    assert_allclose(np.hypot(*(circle - (far - 3)).T), 1)
    scene.set_enabled(range(4), True)
    (beam,) = drawn(scene.scan([far - 9, eye], 4)[1])
    assert_array_equal(beam - far, [(0.5, 0.5), (2, 0.5)])
    polygons = scene.view(Agents([eye, far - 3], range=1))
    (outline,) = drawn(polygons, facecolor="blue")
    assert_array_equal(outline[:-1], polygons[0])
