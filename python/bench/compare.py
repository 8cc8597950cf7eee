"""Times the installed package against C, shapely and pymunk, and prints a Markdown table.

Each level is whatever the segcast command reads, and its rays are those of `segcast generate rays`.
Rounds are interleaved and timed in CPU time on one thread; a figure is the median of the rounds.
"""

from __future__ import annotations

import argparse
import ctypes
import os
import platform
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pymunk
import shapely
from timing import ROOT, Contender, floats_of, nanoseconds_each, parser_for, table_from

import segcast

PEER_RAYS = 4096  # The peers' time per ray does not depend on the count.


def load_baseline(build: Path, folder: str) -> ctypes.CDLL:
    library = f"{folder}/baseline.so"
    sources = [ROOT / "python/bench/baseline.c", build / "src/libsegcast.a"]
    flags = ["-O2", "-shared", "-fPIC", f"-I{ROOT}/include"]
    subprocess.run([os.environ.get("CC", "cc"), *flags, *sources, "-lm", "-o", library], check=True)
    baseline, address = ctypes.CDLL(library), ctypes.c_void_p
    baseline.baseline_create.argtypes = [address, ctypes.c_size_t]
    baseline.baseline_create.restype = address
    baseline.baseline_cast.argtypes = [address, address, address, ctypes.c_size_t, address, address]
    return baseline


def batch_contenders(
    baseline: ctypes.CDLL, walls: Any, starts: Any, ends: Any
) -> dict[str, Contender]:
    """C writes to arrays that it keeps, and so does the package when it is given `out`."""
    scene, count = segcast.Scene(walls), len(starts)
    blocked, t = np.empty(count, bool), np.empty(count, np.float32)
    c_scene = baseline.baseline_create(walls.ctypes.data, len(walls))
    rays = (c_scene, starts.ctypes.data, ends.ctypes.data, count)
    to_blocked, to_t = (*rays, blocked.ctypes.data, None), (*rays, None, t.ctypes.data)
    assert baseline.baseline_cast(*to_blocked) == baseline.baseline_cast(*to_t) == 0
    assert (scene.blocked(starts, ends) == blocked).all()
    assert (scene.closest(starts, ends).t == t).all()

    # Shapely's fastest forms, with the rays' geometries made beforehand.
    lines = shapely.linestrings(np.stack([starts, ends], 1)[:PEER_RAYS])
    prepared = shapely.multilinestrings(walls.reshape(-1, 2, 2))
    shapely.prepare(prepared)
    tree = shapely.STRtree(shapely.get_parts(prepared))
    assert (shapely.intersects(prepared, lines) == blocked[:PEER_RAYS]).all()
    return {
        "C blocked": (lambda: (baseline.baseline_cast(*to_blocked), blocked), count),
        "blocked": (lambda: scene.blocked(starts, ends), count),
        "blocked out": (lambda: scene.blocked(starts, ends, out=blocked), count),
        "C closest": (lambda: (baseline.baseline_cast(*to_t), t), count),
        "closest": (lambda: scene.closest(starts, ends, fields=("t",)), count),
        "closest out": (lambda: scene.closest(starts, ends, out=segcast.Hits(t=t)), count),
        "shapely prepared": (lambda: shapely.intersects(prepared, lines), len(lines)),
        "shapely tree": (lambda: tree.query(lines, "intersects"), len(lines)),
    }


def space_of(walls: Any, cell: float | None) -> pymunk.Space:
    space = pymunk.Space()
    if cell is not None:
        space.use_spatial_hash(cell, 10 * len(walls))
    space.add(*(pymunk.Segment(space.static_body, w[:2], w[2:], 0) for w in walls.tolist()))
    return space


def single_contenders(walls: Any, starts: Any, ends: Any) -> dict[str, Contender]:
    """One ray to a call, from tuples. Pymunk has its tree, and hashes of several cell sizes."""
    rays = [(tuple(a), tuple(b)) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
    closest_one, everything = segcast.Scene(walls).closest_one, pymunk.ShapeFilter()

    def ours() -> list[bool]:
        return [closest_one(start, end) is None for start, end in rays]

    def theirs(space: pymunk.Space) -> Callable[[], list[bool]]:
        query = space.segment_query_first
        return lambda: [query(start, end, 0, everything) is None for start, end in rays]

    contenders: dict[str, Contender] = {"closest_one": (ours, len(rays))}
    for cells in (None, 16, 64, 256):
        peer = theirs(space_of(walls, cells and float(np.ptp(walls[:, :2], axis=0).max()) / cells))
        assert np.mean(np.equal(peer(), ours())) > 0.99  # It is not exact at corners.
        contenders[f"pymunk {cells}"] = peer, len(rays)
    return contenders


def row_for(level: str, baseline: ctypes.CDLL, arguments: argparse.Namespace) -> list[str]:
    table = table_from(arguments.build, "convert", level)
    walls = floats_of(table, "ax", "ay", "bx", "by")
    rays = table_from(arguments.build, "generate", "rays", level, "--count", str(arguments.rays))
    starts = floats_of(rays, "x", "y")
    ends = starts + floats_of(rays, "dx", "dy")
    contenders = batch_contenders(baseline, walls, starts, ends)
    contenders |= single_contenders(walls, starts[:PEER_RAYS], ends[:PEER_RAYS])
    ns = nanoseconds_each(contenders, arguments.rounds)

    def against(ours: str, peer: str) -> str:
        best = min(value for name, value in ns.items() if name.startswith(peer))
        return f"{best:.0f} ({best / ns[ours]:.1f}x)"

    def batch(name: str) -> str:
        new, kept = (ns[form] / ns[f"C {name}"] - 1 for form in (name, f"{name} out"))
        return f"{ns[name]:.1f} ({new:+.0%}, {kept:+.0%})"

    peers = [
        against("blocked", "shapely"),
        f"{ns['closest_one']:.0f}",
        against("closest_one", "pymunk"),
    ]
    return [Path(level).name, batch("blocked"), batch("closest"), *peers]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--rays", type=int, default=65536, help="in a batch")
    arguments = parser.parse_args()
    print(
        f"ns per ray. segcast {segcast.__version__} ({segcast.default_backend()}), "
        f"Python {platform.python_version()}, NumPy {np.__version__}, "
        f"shapely {shapely.__version__} (GEOS {shapely.geos_version_string}), "
        f"pymunk {pymunk.version}; batches of {arguments.rays}. "
        "Percentages are time over C's: with new arrays, and with `out`.\n"
    )
    print("| Level | `blocked` | `closest` | shapely | `closest_one` | pymunk |")
    print("|---|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        baseline = load_baseline(arguments.build, folder)
        for level in arguments.levels:
            print("|", " | ".join(row_for(level, baseline, arguments)), "|", flush=True)


if __name__ == "__main__":
    main()
