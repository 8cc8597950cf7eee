"""Changes, origins, pickles and threads."""

import copy
import multiprocessing
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal, assert_equal

import segcast
from segcast import NONE, Grid, Hits, Scene, Segments

FAR = np.array([500_000.0, 5_400_000.0])


def struck(scene):
    return scene.closest((1, 5), (20, 5)).segment[0]


def test_the_moving_set(room):
    doors = [(4, 0, 4, 10), (6, 0, 6, 10)]
    room.set_moving(doors)
    assert (room.moving_numbers, struck(room)) == (range(4, 6), 4)
    room.set_enabled(4, False)
    room.set_moving(doors, keep_disabled=True)
    assert struck(room) == 5
    room.update_moving(5, ends=(6, 0, 6, 1), id=9)
    room.update_moving(layers=[2, 4], radius=0.25, one_sided=True, move=(1, 2))
    stored = room.segments([4, 5, NONE])
    assert stored.ends.tolist() == [[4, 0, 4, 10], [6, 0, 6, 1], [0] * 4]
    assert (stored.id.tolist(), stored.layers.tolist()) == ([NONE, 9, NONE], [2, 4, 0])
    assert (stored.radius.tolist(), stored.move[0].tolist()) == ([0.25, 0.25, 0], [1, 2])
    assert (stored.enabled.tolist(), stored.one_sided.tolist()) == ([0, 1, 0], [1, 1, 0])
    room.set_moving(doors)
    assert struck(room) == 4


@pytest.mark.parametrize("unknown", [99, NONE])
def test_a_refused_switch_changes_nothing(room, unknown):
    with pytest.raises(IndexError, match=r"numbers\[1\]"):
        room.set_layers([2, unknown], 0)
    assert struck(room) == 2
    room.set_layers(range(4), 0)
    assert struck(room) == NONE


def test_digging_a_chunk():
    solid = np.ones((4, 8), bool)
    grid, scene = Grid(solid), Scene()
    windows = [grid.window(0, 0, 4, 4), grid.window(0, 4, 4, 4)]
    chunks = [scene.add_chunk(window) for window in windows]
    solid[1, :6] = False
    for chunk, window in zip(chunks, windows, strict=True):
        scene.replace_chunk(chunk, window)
    hit = scene.closest_one((-1, 1.5), (9, 1.5))
    assert hit.point == (6, 1.5)
    assert hit.segment in scene.chunk_numbers(chunks[1])
    scene.remove_chunk(chunks[1])
    assert (scene.chunks, scene.closest_one((-1, 1.5), (9, 1.5))) == (chunks[:1], None)


def test_the_mesh_option(soup):
    assert Scene(soup, mesh=False).info.mesh_bytes == 0 < Scene(soup, mesh=True).info.mesh_bytes


def eventful_scene(random):
    def walls(count):
        return Segments(
            random.uniform(0, 50, (count, 4)) + np.tile(FAR, 2),
            id=random.integers(0, 9, count),
            layers=random.integers(0, 9, count),
            radius=random.uniform(0, 1, count) * (count % 2),
            one_sided=random.integers(0, 2, count),
            move=random.uniform(0, 1, (count, 2)),
            solid=random.integers(-1, 2, count) if count % 2 == 0 else None,
            bottom=random.uniform(0, 1, count) if count % 3 == 0 else None,
            top=random.uniform(1, 2, count) if count % 4 == 0 else None,
            density=random.uniform(0, 2, count) if count % 5 == 0 else None,
        )

    scene = Scene(walls(20), origin=FAR + 0.3, mesh=True)
    scene.set_moving(walls(5))
    for _ in range(12):
        scene.add_chunk(walls(random.integers(0, 9)))
    for chunk in random.choice(scene.chunks, 5):
        scene.replace_chunk(chunk, walls(random.integers(0, 9)))
    for chunk in (1, 6, 12):
        scene.remove_chunk(chunk)
    numbers = [*range(25), *(n for chunk in scene.chunks for n in scene.chunk_numbers(chunk))]
    scene.set_enabled(numbers, random.integers(0, 3, len(numbers)))
    return scene


@pytest.mark.parametrize("seed", range(10))
def test_a_pickle_holds_all_the_state(seed):
    random = np.random.default_rng(seed)
    scene = eventful_scene(random)
    twin = pickle.loads(pickle.dumps(scene))
    starts, ends = random.uniform(0, 50, (2, 100, 2)) + FAR
    for _ in range(3):  # and they go on alike
        assert (twin.origin, twin.chunks, twin.info[:4]) == (
            scene.origin,
            scene.chunks,
            scene.info[:4],
        )
        assert [*map(twin.chunk_numbers, twin.chunks)] == [*map(scene.chunk_numbers, scene.chunks)]
        assert_equal(vars(twin.segments()), vars(scene.segments()))
        assert_equal(*(vars(each.all(starts, ends, with_motion=True)) for each in (twin, scene)))
        added = np.hstack([starts[:3], ends[:3]])
        assert twin.add_chunk(added) == scene.add_chunk(added)


def test_a_pickle_has_a_format(room):
    state = room.__getstate__()
    assert state["format"] == 2
    assert b"segcast._" not in pickle.dumps(room)
    with pytest.raises(ValueError, match="pickled in format 3"):
        Scene.__new__(Scene).__setstate__({**state, "format": 3})


def test_a_pickle_adds_no_column(soup):
    scene = Scene(soup)
    twin = copy.copy(scene)
    assert twin.info == scene.info
    with pytest.raises(ValueError, match="no `solid`"):
        twin.inside((0, 0))
    scene.remove_chunk(scene.add_chunk(Grid([[1]])))
    assert not scene.inside((0, 0))[0]
    assert not copy.copy(scene).inside((0, 0))[0]


def old_pickle(name):
    return pickle.loads(Path(__file__).with_name("pickles").joinpath(f"{name}.pickle").read_bytes())


def test_scenes_pickled_by_version_1_open_whole():
    site, others = old_pickle("site"), old_pickle("others")
    assert (site.origin, site.name, site.chunks) == (tuple(FAR + 0.25), "site", [2, 3])
    assert site.chunk_numbers(2).start == segcast.FIRST_CHUNK_SEGMENT + 2
    assert site.info.mesh_bytes > 0
    for scene in (site, copy.copy(site)):
        for name, column in vars(others["site_segments"]).items():
            assert_array_equal(getattr(scene.segments(), name), column)
        ends = np.add(FAR, [(10, 0), (10, 1), (10, 2.5), (10, 9), (-3, 0)])
        contacts = scene.all(np.add(FAR, (1, 0)), ends)
        for name, column in vars(others["site_contacts"]).items():
            assert_array_equal(getattr(contacts, name), column)
    assert site.add_chunk([]) == 4
    assert old_pickle("room").segments().id.tolist() == [NONE] * 4


def test_other_values_pickled_by_version_1_open_whole():
    room, old = old_pickle("room"), old_pickle("others")
    assert Scene(old["segments"]).segments().radius.tolist() == [0.5]
    assert Scene(old["site_segments"]).info.static_count == 9
    assert Scene(old["window"]).inside([(4, 2), (2, 2)]).tolist() == [True, False]
    assert_array_equal(room.scan(old["agents"], 3).distance, old["scans"].distance)
    assert old["sightings"].to_scipy().toarray().tolist() == [[False, True], [False, False]]
    assert_array_equal(old["polygons"][1:][0], room.view(old["agents"])[1])
    assert (len(old["scans"][:1]), len(old["flight"][:1].impacts), old["hit"].t) == (1, 1, 0.5)


def test_a_copy_is_apart(soup):
    scene = Scene(soup, mesh=False)
    scene.name = "soup"
    twin = copy.copy(scene)
    twin.set_enabled(0, False)
    assert (scene.segments(0).enabled[0], twin.name, twin.info.mesh_bytes) == (True, "soup", 0)


def test_a_process_pool(room):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(room.blocked, (5, 5), [(6, 6), (11, 5)]).result().tolist() == [0, 1]


def test_threads_change_no_answer(soup, random):
    scene, (starts, ends) = Scene(soup), random.uniform(0, 100, (2, 20_000, 2))
    for threads in (4, -1):
        assert_equal(vars(scene.all(starts, ends, threads=threads)), vars(scene.all(starts, ends)))


def test_a_query_releases_the_gil(soup):
    """With no switches by the clock, this thread can see a half-filled result in no other way."""
    t = np.full(100_000, -1, np.float32)
    ends = np.full((len(t), 2), 100, np.float32)
    options = {"out": Hits(t=t), "backend": "scalar"}
    query = threading.Thread(target=Scene(soup).closest, args=((0, 0), ends), kwargs=options)
    interval, overlapped = sys.getswitchinterval(), False
    sys.setswitchinterval(100)
    try:
        query.start()
        while query.is_alive():
            overlapped |= t[0] >= 0 > t[-1]
            query.join(0.001)
    finally:
        sys.setswitchinterval(interval)
    assert overlapped


def test_changes_while_other_threads_query(soup, random):
    scene, done = Scene(), threading.Event()
    states = [np.vstack([soup[:count], [(-1, -1, -1, 1)]]).astype("f4") for count in (400, 30)]
    chunk = scene.add_chunk(states[0])
    starts, ends = random.uniform(0, 100, (2, 3000, 2))
    answers = [Scene(state).blocked(starts, ends).tobytes() for state in states]

    def query():
        while not done.is_set():
            assert scene.blocked(starts, ends, mask=1, threads=2).tobytes() in answers
            assert scene.blocked_one((-2, 0), (-0.5, 0))
            scene.view(starts[:5])
            assert len(copy.copy(scene).chunks) == 1

    with ThreadPoolExecutor(2) as pool:
        readers = [pool.submit(query) for _ in range(2)]
        try:
            for step in range(200):
                scene.replace_chunk(chunk, states[step % 2])
                scene.set_moving(Segments(soup[: 2 * step], layers=2))
        finally:
            done.set()
        for reader in readers:
            reader.result()


def test_a_small_stack_is_enough(soup, random):
    scene, eyes = Scene(soup), random.uniform(0, 100, (300, 2))
    before = threading.stack_size(64 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            assert_array_equal(
                pool.submit(scene.sight_matrix, eyes).result(), scene.sight_matrix(eyes)
            )
    finally:
        threading.stack_size(before)


def test_a_daemon_thread_may_be_querying_at_exit():
    program = """if True:
        import threading, time, numpy, segcast
        def query(scene=segcast.Scene([(1, -1, 1, 1)]), ends=numpy.ones((9999, 2), "f4")):
            while True:
                scene.blocked((0, 0), ends)
        threading.Thread(target=query, daemon=True).start()
        time.sleep(0.05)"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
