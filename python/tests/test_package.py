"""The package as a whole: what it covers, what it ships, and the manual's programs."""

import doctest
import importlib.metadata
import inspect
import pydoc
import re
import subprocess
import sys
from pathlib import Path

import pytest

import segcast
from segcast import _native

LEFT_OUT = {
    "segcast_version": "__version__ comes from segcast_version_string",
    "segcast_workspace_size": "queries borrow from the pool",
    "segcast_side": "side() broadcasts through segcast_side_batch",
    "segcast_line_crosses": "line_crosses() broadcasts through segcast_line_crosses_batch",
    "segcast_segments_meet": "segments_meet() broadcasts through segcast_segments_meet_batch",
}


def code_of(*paths):
    return re.sub(r"(?s)/\*.*?\*/", "", "".join(path.read_text() for path in paths))


def test_each_call_of_the_header_is_bound_or_left_out(root):
    header = code_of(root / "include/segcast/segcast.h")
    declared = set(re.findall(r"(?m)^SEGCAST_API[^(;]*\b(segcast_\w+)\(", header))
    used = set(re.findall(r"\w+", code_of(*(root / "python/native").iterdir())))
    assert len(declared) == len(re.findall(r"(?m)^SEGCAST_API", header))
    assert declared - used == set(LEFT_OUT)


def test_each_binding_is_typed_and_reached():
    folder = Path(segcast.__file__).parent
    source, stub = code_of(*folder.glob("*.py")), code_of(folder / "_native.pyi")
    bound = {name for name in dir(_native) + dir(_native.Scene) if name[0].islower()}
    assert bound == set(re.findall(r"def (\w+)", stub))
    assert bound <= set(re.findall(r"\b_(?:native|world)\.(\w+)", source))
    assert (folder / "py.typed").exists()


def test_the_version_is_the_headers():
    assert segcast.__version__ == importlib.metadata.version("segcast")


def test_help_names_every_keyword_and_field():
    public = [item for name in segcast.__all__ if callable(item := getattr(segcast, name))]
    classes = [
        item
        for item in public
        if isinstance(item, type) and not issubclass(item, Exception | int | tuple)
    ]
    public += [
        method
        for kind in classes
        for name, method in inspect.getmembers(kind, inspect.isfunction)
        if name[0] != "_"
    ]
    for item in public:
        assert item.__doc__, item
        names = [*getattr(item, "_fields", ()), *getattr(item, "__optional_keys__", ())]
        if inspect.isfunction(item) or item in (
            segcast.Scene,
            segcast.Grid,
            segcast.Segments,
            segcast.Agents,
        ):
            names += inspect.signature(item).parameters.keys() - {"self", "options"}
        if item is not segcast.SceneInfo:  # whose help lists them by itself
            assert [name for name in names if not re.search(rf"\b{name}\b", item.__doc__)] == [], (
                item
            )
    assert "with_motion:" in segcast.Flat.closest.__doc__
    assert "threads:" in pydoc.render_doc(segcast.Scene.isovists)


def test_importing_needs_only_numpy():
    check = "import sys, segcast; sys.exit(bool({'shapely', 'scipy', 'PIL'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.parametrize("page", ["python.md", "maps.md", None])
def test_the_manuals_sessions_print_what_it_says(root, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (root / "docs" / page).read_text().replace("```", "\n") if page else segcast.__doc__
    test = doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert failed == 0 < attempted


def run_example(root, name, *words):
    return subprocess.check_output(
        [sys.executable, root / "python/examples" / name, *words], text=True
    )


def test_the_lidar_example_draws(root, tmp_path):
    run_example(root, "lidar.py", tmp_path / "lidar.png")
    assert (tmp_path / "lidar.png").read_bytes().startswith(b"\x89PNG")


def test_the_worlds_example_steps_them_all(root):
    words = run_example(root, "worlds.py", "--steps", "6").split()
    assert words[:2] == ["4096", "worlds"]
    assert 0 < int(words[words.index("episodes") - 1]) < 4096


def test_the_landmark_example_and_its_cluster_agree(root, tmp_path):
    alone = run_example(root, "landmark.py", "--picture", tmp_path / "city.png")
    seen, places = map(int, re.match(r"(\d+) of (\d+)", alone).groups())
    assert 0.05 * places < seen < 0.95 * places
    assert (tmp_path / "city.png").read_bytes().startswith(b"\x89PNG")
    assert (
        run_example(root, "cluster.py") == alone + "2 workers gave the same bits as one machine\n"
    )
