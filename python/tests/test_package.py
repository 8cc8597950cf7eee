"""The package as a whole: what it covers, what it ships, and the manual's programs."""

import doctest
import importlib.metadata
import inspect
import re
import subprocess
import sys
from pathlib import Path

import segcast
from segcast import _constants, _native

LEFT_OUT = {
    "segcast_version": "__version__ comes from segcast_version_string",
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


def test_constants_are_the_headers(root):
    header = code_of(root / "include/segcast/segcast.h")
    values = dict(re.findall(r"SEGCAST_(\w+) (?:= )?(-?0x[0-9A-F]+|-?\d+)", header))
    ours = {
        name: value
        for name, value in {**vars(_constants), **vars(_constants.Status)}.items()
        if name.isupper()
    }
    ours |= {f"BULLET_{flag.name}": flag for flag in segcast.BulletFlag}
    assert ours == {name: int(values[name], 0) for name in ours}
    assert {name for name in values if name.startswith("BULLET_")} <= set(ours)
    assert segcast.__version__ == importlib.metadata.version("segcast")


def test_all_that_is_public_has_a_docstring():
    public = [getattr(segcast, name) for name in segcast.__all__]
    public += [getattr(segcast.Scene, name) for name in dir(segcast.Scene) if name[0] != "_"]
    assert [item for item in public if not isinstance(item, int | float) and not item.__doc__] == []
    assert inspect.signature(segcast.Scene.blocked).return_annotation == "Flags"


def test_importing_needs_only_numpy():
    check = "import sys, segcast; sys.exit(bool({'shapely', 'yaml', 'PIL'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_the_manuals_sessions_print_what_it_says(root):
    manual = (root / "docs/python.md").read_text().replace("```", "\n")
    for text in (manual, segcast.__doc__):
        test = doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0)
        failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(
            test
        )
        assert failed == 0 < attempted


def test_the_lidar_example_draws(root, tmp_path):
    picture = tmp_path / "lidar.png"
    subprocess.run([sys.executable, root / "python/examples/lidar.py", picture], check=True)
    assert picture.read_bytes().startswith(b"\x89PNG")
