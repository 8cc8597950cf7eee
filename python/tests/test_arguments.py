"""What goes in and comes out: types, shapes, copies, and errors."""

import re
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import segcast
from segcast import NONE, Agents, Flat, Grid, Hits, Scans, Scene, Segments

ENDS = np.array([(5, 6), (15, 5), (5, -5)])
NAN = float("nan")


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "g", ">f4", "i2", "i8"])
def test_any_real_type(room, dtype):
    assert room.blocked(np.full((3, 2), 5, dtype), ENDS.astype(dtype)).tolist() == [
        False,
        True,
        True,
    ]


def layouts(points):
    records = np.zeros(len(points), [("flag", "u1"), ("at", "f4", 2)])  # not aligned
    records["at"] = points
    yield from (points, records["at"], np.asfortranarray(points), points.repeat(2, 0)[::2])
    yield points[:, ::-1].copy()[:, ::-1]


def test_float32_is_read_in_place(room, random):
    points = random.uniform(-5, 15, (50_000, 2)).astype(np.float32)
    expected = ((points <= 0) | (points >= 10)).any(axis=1)
    start = np.broadcast_to(np.float32([5, 5]), points.shape)
    for view in layouts(points):
        out = np.zeros((len(points), 3), bool)[:, 1]
        tracemalloc.start()
        assert room.blocked(start, view, out=out) is out
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < 10_000
        assert_array_equal(out, expected)
    assert_array_equal(room.blocked((5, 5), points[::-1]), expected[::-1])


def test_one_value_serves_all_rows(room):
    assert room.blocked([(5, 5)], ENDS, radius=4.5).tolist() == [True] * 3
    assert room.blocked((5, 5), (15, 5), mask=[0, 1, ~1]).tolist() == [False, True, True]
    assert room.blocked((5, 5), deltas=(1, 0)).tolist() == [False]


def test_empty_batches(room):
    none = np.empty((0, 2))
    assert room.blocked((5, 5), []).shape == (0,)
    assert room.closest(none, none).point.shape == (0, 2)
    assert room.all(none, none).offsets.tolist() == [0]
    assert room.fly(none, none).impacts.t.shape == (0,)
    assert room.sight_matrix([(1, 1)], none).shape == (1, 0)
    assert room.sight_matrix(none, [(1, 1)]).shape == (0, 1)
    assert room.sight_pairs(none, pairs=[]).shape == (0,)
    assert room.scan(none, 8).point.shape == (0, 8, 2)
    assert room.scan((1, 1), angles=[]).distance.shape == (1, 0)
    assert list(room.view(none)) == list(room.sight_lists(none)) == []
    assert not room.fog(none, Grid(np.zeros((2, 2)))).any()
    assert room.overlaps(none).segment.shape == segcast.normal([]).shape[:1] == (0,)
    assert room.blocked((5, 5, 1), []).shape == room.absorption(none, none).shape == (0,)
    assert room.sight_matrix([(1, 1, 1)], []).shape == (1, 0)
    assert room.nearest_free(none).shape == (0, 2)
    assert len(room.isovists(none)) == len(room.view(none).to_shapely()) == 0
    assert not Scene().blocked((0, 0), (1, 1))[0]
    assert len(Scene(Grid(np.zeros((0, 0)))).segments()) == len(segcast.from_paths([])) == 0


def test_walls_have_no_id(room):
    room.set_moving([(7, 0, 7, 10)])
    room.add_chunk([(3, 0, 3, 10)])
    assert room.segments().id.tolist() == [NONE] * 6
    assert Flat([(1, -1, 1, 1)]).blocked((0, 0), (2, 0), ignore=0)[0]
    assert Scene().blocked((0, 0), (2, 0), ignore=0, extra=[(1, -1, 1, 1)])[0]


def test_fields_and_out(room):
    hits = room.closest((5, 5), ENDS, fields=["t"])
    with pytest.raises(AttributeError, match="add 'point' to the query's fields"):
        _ = hits.point
    t = hits.t
    assert room.closest((5, 5), ENDS[::-1], out=hits) is hits
    assert t.tolist() == [0.5, 0.5, 1]
    ranges = np.zeros((2, 4), np.float32)
    room.scan([(5, 5), (1, 2)], 4, out=Scans(distance=ranges))
    assert ranges.tolist() == [[5, 5, 5, 5], [9, 8, 1, 2]]


def test_lists_outgrow_their_first_room():
    scene = Scene([(x, -1, x, 1) for x in range(3000)])
    contacts = scene.all((-1, 0), [(3000, 0), (0.5, 0)], fields=iter(["segment"]))
    assert contacts.segment.tolist() == [*range(3000), 0]
    assert contacts.offsets.tolist() == [0, 3000, 3001]


def test_bad_rows_can_be_marked(room):
    hits = room.closest((5, 5), [(15, 5), (NAN, 0)], on_bad="mark")
    assert hits.segment.tolist() == [2, segcast.INVALID]
    assert hits.hit.tolist() == [True, False]
    aimless = Agents((5, 5), facing=[(1, 0), (0, 0)], fov_degrees=90)
    assert room.sight_matrix(aimless, (6, 5), on_bad="mark").tolist() == [[True], [False]]


TWO = [(0, 0, 1, 1), (2, 2, 3, 2)]
SHARED = np.zeros((3, 2), np.float32)
MISTAKES = [
    (lambda s: s.blocked((5, 5), [(1, 1), (NAN, 2)]), ValueError, "ends[1] is (nan, 2.0)"),
    (lambda s: s.blocked([(1, 1), (1e300, 2)], (1, 1)), ValueError, "starts[1] is (inf, 2.0)"),
    (lambda s: s.closest((5, 5), ENDS, radius=[0, 0, -1]), ValueError, "radius[2] is -1.0"),
    (lambda s: s.all((5, 5), ENDS, radius=-1), ValueError, "radius is -1.0"),
    (lambda s: s.blocked((2**40, 0), deltas=(2**40, 0)), ValueError, "row 0 of starts and deltas"),
    (lambda s: s.blocked(ENDS[:2], ENDS), ValueError, "ends has 3 rows, but starts has 2"),
    (lambda s: s.blocked(np.ones((2, 5)), ENDS), ValueError, "starts must have shape (n, 2)"),
    (lambda s: s.blocked([(1, 2), (3,)], ENDS), ValueError, "starts is not a regular array"),
    (lambda s: s.blocked((5, 5), ENDS * 1j), TypeError, "ends must hold real numbers"),
    (lambda s: s.blocked((5, 5)), TypeError, "either ends or deltas"),
    (lambda s: s.blocked((5, 5), ENDS, mask=[1, 2**32, 1]), ValueError, "mask[1] is 4294967296"),
    (lambda s: s.blocked((5, 5), ENDS, ignore=1.5), TypeError, "ignore must hold integers"),
    (lambda s: s.blocked((5, 5), ENDS, thread=2), TypeError, "unexpected keyword 'thread'"),
    (lambda s: s.blocked((5, 5), ENDS, threads=0), ValueError, "threads is 0"),
    (lambda s: s.blocked((5, 5), ENDS, backend="gpu"), ValueError, "backend is 'gpu'"),
    (lambda s: s.blocked((5, 5), ENDS, extra=[(0, 0, 1, NAN)]), ValueError, "extra[0] is"),
    (
        lambda s: s.blocked((5, 5), ENDS, out=np.zeros(2, bool)),
        ValueError,
        "out must have shape (3,)",
    ),
    (
        lambda s: s.blocked((5, 5), ENDS, out=np.zeros(3)),
        TypeError,
        "out must be a NumPy array of bool",
    ),
    (
        lambda s: s.blocked((5, 5), ENDS, out=np.broadcast_to(True, 3)),
        ValueError,
        "out is read-only",
    ),
    (lambda s: s.scan((1, 1), 8, range=3), TypeError, "range belongs to segcast.Agents"),
    (
        lambda s: s.closest(SHARED[:], ENDS, out=Hits(normal=SHARED[:])),
        ValueError,
        "out.normal shares memory",
    ),
    (
        lambda s: s.closest(np.asarray(memoryview(SHARED)), ENDS, out=Hits(normal=SHARED)),
        ValueError,
        "out.normal shares memory",
    ),
    (
        lambda s: s.closest(SHARED, ENDS, out=Hits(point=SHARED)),
        ValueError,
        "out.point shares memory",
    ),
    (lambda s: s.closest((5, 5), ENDS, fields=["tt"]), ValueError, "fields has 'tt'"),
    (lambda s: s.closest_one((5, 5), (NAN, 1)), ValueError, "end[0] is (nan, 1.0)"),
    (lambda s: s.closest_one((5, 5), ENDS[:2]), TypeError, "end: this call takes one ray"),
    (lambda s: s.blocked_one((5, 5, 5, 5), (1, 1)), ValueError, "start must have shape"),
    (lambda s: s.blocked_one((5, 5, 5), (1, 1)), ValueError, "start has z, but end does not"),
    (lambda s: s.blocked((5, 5), deltas=(1, 1, 1)), ValueError, "deltas has z, but starts"),
    (lambda s: s.fly((5, 5, 1), (1, 1)), ValueError, "positions has z, but deltas"),
    (lambda s: s.sight_any(ENDS, (1, 1, 1)), ValueError, "targets have z, but observers"),
    (lambda s: s.view(Agents((1, 1, 1), z=1)), TypeError, "z both in its positions"),
    (lambda s: s.view(Agents(ENDS, z=[0, NAN, 0])), ValueError, "observers.z[1] is nan"),
    (
        lambda s: s.blocked((5, 5, 0), [(1, 1, 1), (1, 1, NAN)]),
        ValueError,
        "ends[1] is (1.0, 1.0, nan)",
    ),
    (lambda s: s.nearest((1, 1, 1)), ValueError, "proximity takes every wall as endless"),
    (lambda s: s.nearest_free(ENDS, [0, -1, 0]), ValueError, "radius[1] is -1.0"),
    (lambda s: s.fog(ENDS, Grid([[1]]), z=1), ValueError, "the cells have z"),
    (lambda s: s.fog((1, 1, 1), Grid([[1]]), z=NAN), ValueError, "z[0] is nan"),
    (lambda s: s.exposure(ENDS, pairs=[(0, 5)]), IndexError, "pairs[0] is [0, 5]"),
    (lambda s: s.sight_matrix(ENDS, skip_self=True), TypeError, "unexpected keyword 'skip_self'"),
    (lambda s: s.absorption((1, 1), ENDS, skip_start=True), TypeError, "keyword 'skip_start'"),
    (
        lambda s: s.sight_any(Agents(ENDS, facing=[(1, 0), (0, 0), (1, 0)], fov_degrees=90)),
        ValueError,
        "observers.facing[1] is (0, 0)",
    ),
    (
        lambda s: Scene(Segments(TWO, bottom=1, top=[2, 0])),
        ValueError,
        "walls.top[1] is 0.0, but must not be below bottom",
    ),
    (lambda s: Scene(Segments(TWO, bottom=[0, NAN])), ValueError, "walls.bottom[1] is nan"),
    (
        lambda s: s.set_moving(Segments(TWO, density=[1, -1])),
        ValueError,
        "segments.density[1] is -1.0",
    ),
    (lambda s: s.add_chunk(Segments(TWO, solid=[1, 257])), ValueError, "walls.solid[1] is 257"),
    (
        lambda s: s.blocked((1, 1), ENDS, extra=Segments(TWO, top=NAN)),
        ValueError,
        "extra.top is nan",
    ),
    (lambda s: Scene(Segments(TWO, top=[np.inf, 1e20])), ValueError, "walls.top[1] is 1e+20"),
    (lambda s: s.view(ENDS, skip_end=True), ValueError, "skip_end is not for polygons"),
    (lambda s: Scene(TWO).inside(ENDS), ValueError, "solid='inside'"),
    (lambda s: Scene([TWO]), ValueError, "which is for segcast.Worlds"),
    (lambda s: segcast.from_paths([ENDS], solid="inside"), ValueError, "solid needs closed=True"),
    (
        lambda s: segcast.from_paths([ENDS], closed=True, solid=1),
        ValueError,
        "solid is 1, but must be 'inside'",
    ),
    (
        lambda s: segcast.from_paths([ENDS, ENDS], bottom=[0, 3], top=2),
        ValueError,
        "top is 2.0, but must not be below",
    ),
    (
        lambda s: Grid([[1]], material_bottom=1, material_top=[0, 0]).segments(),
        ValueError,
        "material_top[1] is 0.0",
    ),
    (lambda s: s.blocked_one((5, 5), (1, 1), mask=2**40), ValueError, "must fit 32 bits"),
    (lambda s: s.cast_one((5, 5), (1, 1), radius=-1), ValueError, "radius[0] is -1.0"),
    (lambda s: s.fly((5, 5), ENDS, loss=[0, 2, 0]), ValueError, "loss[1] is 2.0"),
    (lambda s: s.fly((5, 5), ENDS, skip_start=True), TypeError, "unexpected keyword"),
    (lambda s: s.sight_any(ENDS, [(0, 0), (NAN, 0)]), ValueError, "targets[1] is"),
    (lambda s: s.sight_pairs(ENDS, pairs=[(0, 1), (3, 0)]), IndexError, "pairs[1] is [3, 0]"),
    (lambda s: s.view(Agents(ENDS, range=[1, 1, -1])), ValueError, "observers.range[2] is -1.0"),
    (lambda s: s.view(Agents(ENDS, fov_degrees=90)), ValueError, "needs a heading"),
    (lambda s: s.view(ENDS, box=(1, 1, 0, 0)), ValueError, "box is (1, 1, 0, 0)"),
    (lambda s: s.scan(Agents(ENDS, heading=[0, NAN, 0]), 4), ValueError, "observers.heading[1]"),
    (lambda s: s.scan(ENDS, angles=[0, NAN]), ValueError, "angles[1]"),
    (lambda s: s.scan(ENDS, directions=[(1, 0), (0, 0)]), ValueError, "directions[1]"),
    (lambda s: s.scan(ENDS, [0, 1]), TypeError, "pass an array as angles"),
    (lambda s: s.set_enabled([True, False], 0), TypeError, "numbers must hold integers"),
    (lambda s: s.fog(ENDS, Grid([[1]], corner=(1e20, 0))), ValueError, "grid must lie within"),
    (lambda s: Scene("map.yaml"), TypeError, "walls is a path"),
    (lambda s: s.nearest([(1, 1), (NAN, 1)]), ValueError, "points[1] is"),
    (lambda s: s.segments([0, 4]), IndexError, "numbers[1] is 4"),
    (lambda s: s.update_moving([0], radius=1), IndexError, "no moving segment"),
    (lambda s: s.remove_chunk(1), KeyError, "chunk 1"),
    (
        lambda s: s.add_chunk(Segments([(0, 0, 1, 1)] * 2, radius=[1, -1])),
        ValueError,
        "walls.radius[1]",
    ),
    (lambda s: Scene(Segments([(0, 0, 1, 1)], radius=[1, 2])), ValueError, "radius has 2 rows"),
    (
        lambda s: Scene([(0, 0, 1, 1), (0, 0, 1, NAN)]),
        ValueError,
        "walls[1] is (0.0, 0.0, 1.0, nan)",
    ),
    (lambda s: Scene(np.zeros((4, 4), bool)), TypeError, "segcast.Grid(walls)"),
    (lambda s: Flat([(0, 0, 1, NAN)]).blocked_one((0, 0), (1, 1)), ValueError, "walls[0] is"),
    (lambda s: Grid([[0, -1]]), ValueError, "solid[0, 1] is -1"),
    (lambda s: Grid([[2]], material_layers=[0, 1]).segments(), ValueError, "material 2"),
    (lambda s: segcast.from_paths([[(0, 0)], [(0, 0), (NAN, 0)]]), ValueError, "paths[1][1] is"),
    (lambda s: segcast.side((0, 0, 1, 1), [(0, 0), (NAN, 0)]), ValueError, "points[1] is"),
    (lambda s: segcast.point_at((0, 0, 1, 1), [0, NAN]), ValueError, "t[1] is nan"),
]


@pytest.mark.parametrize(("call", "error", "words"), MISTAKES, ids=[case[2] for case in MISTAKES])
def test_errors_name_the_argument_and_row(room, call, error, words):
    with pytest.raises(error, match=re.escape(words)):
        call(room)
