"""Times `inside` against shapely, and `isovists` against `view`, and prints a Markdown table.

Each level is whatever the segcast command reads, with closed solids. Those of any layer count.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from timing import Contender, floats_of, nanoseconds_each, parser_for, table_from

import segcast


def regions_of(faces: Any) -> Any:
    """All that the faces enclose, as shapely's polygons."""
    lines = shapely.union_all(shapely.linestrings(faces.reshape(-1, 2, 2)))
    return shapely.get_parts(shapely.polygonize([lines]))


def row_for(level: str, arguments: argparse.Namespace) -> list[str]:
    table = table_from(arguments.build, "convert", level)
    ends = floats_of(table, "ax", "ay", "bx", "by")
    layers = table["layers"].astype(np.uint32) if "layers" in table.dtype.names else None
    scene = segcast.Scene(segcast.Segments(ends, solid=table["solid"], layers=layers))
    regions = regions_of(ends[table["solid"] != 0])
    solids = regions[scene.inside(shapely.get_coordinates(shapely.point_on_surface(regions)))]

    # The solid beyond a level's outermost wall is no polygon, so points are drawn within that.
    low, high = np.reshape(scene.bounds, (2, 2))
    shares = np.random.default_rng(1).random((20 * arguments.points, 2))
    drawn = (low + shares * (high - low)).astype(np.float32)
    whole = shapely.union_all(solids)
    rim = shapely.union_all(regions)
    known = shapely.contains_xy(rim, *drawn.T) | ~scene.inside(low - 1)
    points = drawn[known][: arguments.points]

    # Shapely's fastest forms, with the points' geometries made beforehand.
    shapely.prepare(whole)
    shapely.prepare(solids)
    tree, spots, (x, y) = shapely.STRtree(solids), shapely.points(points), points.T.astype(float)

    def by_tree() -> Any:
        point, solid = tree.query(spots)
        found = np.zeros(len(points), bool)
        found[point[shapely.intersects_xy(solids[solid], x[point], y[point])]] = True
        return found

    inside = scene.inside(points)
    assert (by_tree() == inside).all()
    assert (shapely.intersects_xy(whole, x, y) == inside).all()
    eyes = segcast.Agents(points[~inside], range=max(high - low) / 8)
    contenders: dict[str, Contender] = {
        "inside": (lambda: scene.inside(points), len(points)),
        "tree": (by_tree, len(points)),
        "union": (lambda: shapely.intersects_xy(whole, x, y), len(points)),
        "view": (lambda: scene.view(eyes), len(points[~inside])),
        "isovists": (lambda: scene.isovists(eyes), len(points[~inside])),
    }
    ns = nanoseconds_each(contenders, arguments.rounds)
    peers = [f"{ns[name]:.0f} ({ns[name] / ns['inside']:.1f}x)" for name in ("tree", "union")]
    isovists = f"{ns['isovists']:.0f} ({ns['isovists'] / ns['view']:.2f} of `view`)"
    return [Path(level).name, f"{ns['inside']:.0f}", *peers, isovists]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--points", type=int, default=3000)
    arguments = parser.parse_args()
    print(f"ns per point. segcast {segcast.__version__}, shapely {shapely.__version__}.\n")
    print("| Level | `inside` | shapely's prepared tree | its prepared union | `isovists` |")
    print("|---|---:|---:|---:|---:|")
    for level in arguments.levels:
        print("|", " | ".join(row_for(level, arguments)), "|", flush=True)


if __name__ == "__main__":
    main()
