"""The package gives the bits that a C program gets from the library, built apart."""

import os
import subprocess
from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest

import segcast


@pytest.fixture(scope="module")
def reference(root, build, tmp_path_factory):
    program = tmp_path_factory.mktemp("reference") / "reference"
    source, library = root / "python/tests/reference.c", build / "src/libsegcast.a"
    compiler = os.environ.get("CC", "cc")
    subprocess.run(
        [compiler, f"-I{root}/include", source, library, "-lm", "-o", program], check=True
    )
    printed = defaultdict(dict)
    for line in subprocess.check_output([program], text=True).splitlines():
        label, dtype, digits = line.split()
        query, name = label.split(".")
        printed[query][name] = np.frombuffer(bytes.fromhex(digits), dtype)
    return printed


def answers(c, **options):
    def walls(first, count):
        rows = slice(first, first + count)
        return segcast.Segments(
            np.stack([c.u, c.v, c.u, c.y], 1)[rows],
            id=c.id2[rows],
            layers=c.layers[rows],
            radius=c.radius[rows],
            one_sided=c.flag[rows],
            move=np.stack([c.dy, c.dx], 1)[rows],
        )

    def agents(rows):
        return segcast.Agents(
            at[rows],
            facing=deltas[rows],
            range=c.range[rows],
            fov_degrees=c.fov[rows],
            id=c.id[rows],
            mask=c.mask[rows],
            target_radius=c.radius[rows],
            target_layers=c.layers[rows],
            target_mask=c.mask2[rows],
        )

    scene = segcast.Scene(walls(0, 40))
    scene.set_moving(walls(40, 10))
    scene.add_chunk(walls(50, 10))
    at, deltas = np.stack([c.x, c.y], 1), np.stack([c.dx, c.dy]).T
    filters = {"mask": c.mask, "ignore": c.id, "ignore2": c.id2, **options}
    rays = {"deltas": deltas, "radius": c.radius, **filters}
    timed = {"extra": walls(100, 5), "with_motion": True, "skip_start": True, **rays}
    flight = scene.fly(
        at,
        bounce_mask=c.layers,
        loss=c.loss,
        bounces_left=c.left,
        pierce_mask=c.mask2,
        pierces_left=c.left2,
        max_legs=2,
        skip_leaving=True,
        **rays,
    )
    crowd, cells = agents(slice(None)), segcast.Grid(c.flag.reshape(8, 16), (6.1, 12.3), (1, 2))
    hit_fields = ("t", "segment", "id", "point", "normal", "safe")
    fog = scene.fog(agents(slice(5)), cells, **options)
    return {
        "closest": scene.closest(at, fields=hit_fields, **timed),
        "blocked": scene.blocked(at, **timed),
        "all": scene.all(
            at, max_per_ray=3, one_per_collidable=True, skip_end=True, skip_leaving=True, **rays
        ),
        "impacts": vars(flight).pop("impacts"),
        "fly": flight,
        "sight": scene.sight_bits(crowd, skip_self=True, **options),
        "view": scene.view(crowd, tolerance=0.05, **options),
        "scan": scene.scan(crowd, 16, fields=(*hit_fields, "distance", "end"), **options),
        "fog": np.packbits(fog, bitorder="little").view("<u8").astype("u8"),
        "nearest": scene.nearest(at, c.loss, **filters),
        "overlaps": scene.overlaps(at, c.loss, **filters),
        "inside": scene.inside(at, **filters),
    }


@pytest.mark.parametrize(
    "options", [{"threads": 3}, *({"backend": b} for b in segcast.backends())], ids=str
)
def test_every_query_gives_the_c_librarys_bits(reference, options):
    results = answers(SimpleNamespace(**reference["in"]), **options)
    assert {"in", *results} == set(reference)
    for query, result in results.items():
        arrays = {"out": result} if isinstance(result, np.ndarray) else vars(result)
        assert set(arrays) == set(reference[query])
        for name, expected in reference[query].items():
            assert len(np.unique(expected)) > 1, f"{query}.{name} would prove nothing"
            assert arrays[name].tobytes() == expected.tobytes(), f"{query}.{name}"
