"""The package gives the bits that a C program gets from the library, built apart."""

import os
import subprocess
from collections import defaultdict

import numpy as np
import pytest

import segcast
from segcast import Agents, Flat, Grid, Segments

# The header's columns that are one array here.
GROUPS = {
    "ends": ("ax", "ay", "bx", "by"),
    "point": ("x", "y", "z"),
    "delta": ("dx", "dy", "dz"),
    "end": ("end_x", "end_y", "end_z"),
    "normal": ("nx", "ny", "nz"),
    "safe": ("safe_x", "safe_y", "safe_z"),
    "move": ("move_x", "move_y"),
    "facing": ("facing_x", "facing_y"),
}
RENAMED = {"positions": "point", "deltas": "delta"}


def grouped(columns):
    arrays = dict(columns)
    for name, parts in GROUPS.items():
        if parts[0] in arrays:
            arrays[name] = np.stack([arrays.pop(part) for part in parts if part in arrays], 1)
    return arrays


@pytest.fixture(scope="module")
def fixture(root, build, tmp_path_factory):
    program = tmp_path_factory.mktemp("fixture") / "fixture"
    source, library = root / "tests/bindings/fixture.c", build / "src/libsegcast.a"
    compiler = os.environ.get("CC", "cc")
    subprocess.run(
        [compiler, f"-I{root}/include", source, library, "-lm", "-o", program], check=True
    )
    printed = defaultdict(dict)
    for line in subprocess.check_output([program], text=True).splitlines():
        label, dtype, digits = line.split()
        group, name = label.split(".")
        printed[group][name] = np.frombuffer(bytes.fromhex(digits), dtype)
    return {group: grouped(columns) for group, columns in printed.items()}


def repeat(take, **options):
    """The fixture's calls, on the inputs that `take` gives by name."""

    def agents(name):
        columns = take(name)
        return Agents(columns.pop("point"), fov_degrees=columns.pop("fov"), **columns)

    def grid(**more):
        whole = Grid(
            tiles["solid"].reshape(8, 12), (8, 11), (3, -2), solid_outside=True, **materials, **more
        )
        return whole.window(1, 2, 5, 20)

    def bits(flags):
        octets = np.packbits(flags, axis=-1, bitorder="little")
        return np.pad(octets, (0, -len(octets) % 8)).view("<u8").astype("u8")

    tiles, materials, paths = take("tiles"), take("materials"), take("paths")
    corners = np.split(take("points")["point"], np.cumsum(paths.pop("length"))[:-1])
    sides = [{0: None, 1: "inside", -1: "outside"}[side] for side in paths.pop("solid")]
    solids = segcast.from_paths(corners, solid=sides, **paths)
    walls = Segments(**take("walls"))
    scene, flat = segcast.Scene(walls), Flat(walls)
    scene.set_moving(Segments(**take("moving")))
    scene.add_chunk(solids)

    rays, thin, bullets, probes = (
        take(name) for name in ("rays", "thin_rays", "bullets", "probes")
    )
    rays |= {"starts": rays.pop("point"), "deltas": rays.pop("delta"), **options}
    thin = {"starts": thin["point"], "ends": thin["end"], **options}
    probes |= {"points": probes.pop("point"), **options}
    flight = scene.fly(bullets.pop("point"), bullets.pop("delta"), max_legs=2, **bullets, **options)
    by, of, listed = agents("observers"), agents("targets"), take("pairs")
    pairs = np.stack([listed["observer"], listed["target"]], 1)
    lines, hits, scans = take("lines")["ends"], segcast.Hits._fields, segcast.Scans._fields
    extra = Segments(**take("extra"))
    fog = scene.fog(agents("scouts"), grid(), z=tiles["z"].reshape(8, 12), **options)
    return {
        "segments_from_tiles": grid().segments(),
        "unmerged": grid(merged=False, id=tiles["id"].reshape(8, 12)).segments(),
        "segments_from_paths": solids,
        "closest": scene.closest(
            fields=hits, extra=extra, with_motion=True, skip_leaving=True, **rays
        ),
        "blocked": scene.blocked(skip_start=True, **rays),
        "all": scene.all(max_per_ray=2, one_per_collidable=True, skip_end=True, **rays),
        "absorption": scene.absorption(**thin),
        "flat_closest": flat.closest(fields=hits, **thin),
        "flat_blocked": flat.blocked(**thin),
        "flat_all": flat.all(**thin),
        "impacts": vars(flight).pop("impacts"),
        "fly": flight,
        "sight_matrix": scene.sight_bits(by, **options),
        "sight_any": bits(scene.sight_any(by, of, **options)),
        "sight_nearest": scene.sight_nearest(by, of, **options),
        "sight_lists": scene.sight_lists(by, of, **options),
        "sight_pairs": scene.sight_pairs(by, of, pairs=pairs, **options),
        "exposure": scene.exposure(by, of, pairs=pairs, **options),
        "view": scene.view(by, tolerance=0.05, **options),
        "scan": scene.scan(by, 7, fields=scans, **options),
        "scan_beams": scene.scan(by, directions=take("beams")["delta"], fields=scans, **options),
        "fog": bits(fog.ravel()),
        "nearest": scene.nearest(**probes),
        "overlaps": scene.overlaps(**probes),
        "nearest_free": scene.nearest_free(**probes),
        "inside": scene.inside(**{name: probes[name] for name in probes if name != "radius"}),
        "get_segments": scene.segments(take("numbers")["segment"]),
        "side": segcast.side(lines, walls.ends[:, :2]),
        "line_crosses": segcast.line_crosses(lines, walls),
        "segments_meet": segcast.segments_meet(lines, walls),
    }


def arrays_of(result, names):
    if isinstance(result, np.ndarray):
        (name,) = names
        return {name: result}
    if isinstance(result, Segments):
        return {
            name: result._column(name) if name != "enabled" else result.enabled for name in names
        }
    return {RENAMED.get(name, name): array for name, array in vars(result).items()}


@pytest.mark.parametrize(
    "options", [{"threads": 3}, *({"backend": b} for b in segcast.backends())], ids=str
)
def test_every_call_gives_the_c_librarys_bits(fixture, options):
    remaining = dict(fixture)
    results = repeat(lambda name: dict(remaining.pop(name)), **options)
    assert set(results) == set(remaining)
    for call, expected in remaining.items():
        arrays = arrays_of(results[call], expected)
        assert set(arrays) == set(expected), call
        for name, column in expected.items():
            ours = arrays[name].astype("u4") if name == "offsets" else arrays[name]
            if call.startswith("scan") and column.ndim == 2:
                column = column[:, :2]  # A scan is level.
            assert ours.tobytes() == column.tobytes(), f"{call}.{name}"
