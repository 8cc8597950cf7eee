"""Other programs' maps, and converting them for the command."""

import base64
import gzip
import json
import re
import subprocess
import sys
import zlib

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose
from PIL import Image

import segcast
from segcast import MapError, Scene, UnreadFeatureWarning
from segcast._convert import main

WKT = "LINESTRING (0 0, 1.125 0, 1.125 2)\nPOLYGON ((5 5, 5 6,\n 6 6, 5 5))\n"
WKT_WALLS = [[0, 0, 1.125, 0], [1.125, 0, 1.125, 2], [5, 5, 6, 6], [6, 6, 5, 6], [5, 6, 5, 5]]
ROS = "image: map.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\n"
ROS += "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
TILES = np.array([[0, 0x80000001, 0], [0, 0, 0x80000000]], "<u4")  # flipped: a tile, and none
TILE_WALLS = [[16, 0, 32, 0], [16, 8, 16, 0], [32, 0, 32, 8], [32, 8, 16, 8]]


@pytest.fixture
def write(tmp_path):
    def write(text, name="map", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    # The top row is occupied, free and unknown.
    Image.fromarray(np.uint8([[0, 254, 205], [254, 254, 254]])).save(tmp_path / "map.pgm")
    return write


def tmx(body, orientation="orthogonal"):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map orientation="{orientation}" width="3" height="2" '
        f'tilewidth="16" tileheight="8">{body}</map>'
    )


def tile_layer(data, name="solid"):
    return f'<layer name="{name}" width="3" height="2">{data}</layer>'


def packed(compress, name):
    text = base64.b64encode(compress(TILES.tobytes())).decode()
    return f'<data encoding="base64" compression="{name}">\n {text}\n</data>'


def named(caught):
    return "\n".join(str(warning.message) for warning in caught)


@pytest.mark.parametrize("turn", [lambda shape: shape, shapely.reverse])
def test_polygons_face_outward(turn, random):
    shape = (
        shapely.box(0, 0, 9, 9).difference(shapely.box(3, 3, 6, 6)).union(shapely.box(4, 4, 5, 5))
    )
    points = random.uniform(-1, 10, (500, 2))
    inside = Scene(segcast.from_shapely(turn(shape))).inside(points)
    assert inside.tolist() == shapely.contains_xy(shape, points).tolist()


def test_geometries_that_give_no_walls_are_named():
    mixed = shapely.from_wkt("GEOMETRYCOLLECTION (POINT (1 1), MULTILINESTRING ((0 0, 1 0)))")
    shapes = [shapely.LineString([(0, 0, 1), (0, 1, 1)]), None, mixed, shapely.Polygon()]
    with pytest.warns(UnreadFeatureWarning) as caught:
        walls = segcast.from_shapely(shapes, id=[10, 11, 12, 13])
    assert (walls.ends.tolist(), walls.id.tolist()) == ([[0, 0, 0, 1], [0, 0, 1, 0]], [10, 12])
    for words in ("geometry 1, geometry 3 (no", "geometry 2 (a point", "heights of geometry 0"):
        assert words in named(caught)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", [WKT, WKT.replace("\n", "\r\n"), "# a (plan\nSRID=25832;" + WKT.lower()]
)
def test_wkt(write, text, encoding):
    assert segcast.read_wkt(write(text, encoding=encoding)).ends.tolist() == WKT_WALLS


def test_geojson(write):
    shapes = shapely.from_wkt([*WKT.split("\n", 1), "POINT (1 1)"])
    features = [
        {"type": "Feature", "geometry": shape.__geo_interface__, "properties": {"name": "dock"}}
        for shape in shapes
    ]
    collection = json.dumps({"type": "FeatureCollection", "features": features})
    for text in (collection, "\n".join(map(json.dumps, features))):
        with pytest.warns(UnreadFeatureWarning, match="feature 2 'dock'"):
            assert segcast.read_geojson(write(text)).ends.tolist() == WKT_WALLS


def test_a_ros_map(write):
    with pytest.warns(UnreadFeatureWarning, match="1 unknown cells"):
        grid = segcast.read_ros_map(write(ROS))
    assert Scene(grid).inside([(-0.75, 2.75), (-0.75, 2.25), (0.25, 2.75)]).tolist() == [1, 0, 0]

    def solid(text, unknown="free"):
        return segcast.read_ros_map(write(text), unknown=unknown).solid.tolist()

    assert solid(ROS, "solid") == [[0, 0, 0], [1, 0, 1]]
    assert solid(ROS.replace("negate: 0", "negate: true")) == [[1, 1, 1], [0, 1, 1]]
    assert solid(ROS + "mode: raw", "solid") == [[1, 1, 1], [0, 1, 1]]
    turned = segcast.read_ros_map(write(ROS.replace("2, 0]", "2, 1.5707963]")), unknown="free")
    assert Scene(turned).inside((-1.75, 2.25))[0]


def test_ros_images_of_other_depths(write, tmp_path):
    path = write(ROS.replace("pgm", "png"))
    for pixels in (np.uint16([[0, 65535, 32000]]), np.uint8([[(0, 255), (255, 255), (255, 0)]])):
        Image.fromarray(pixels).save(tmp_path / "map.png")
        assert segcast.read_ros_map(path, unknown="free").solid.tolist() == [[1, 0, 0]]
        assert segcast.read_ros_map(path, unknown="solid").solid.tolist() == [[1, 0, 1]]


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\n0,2147483649,0,\n0,0,2147483648\n</data>',
        '<data><tile/><tile gid="1"/><tile/><tile/><tile/><tile/></data>',
        packed(bytes, ""),
        packed(zlib.compress, "zlib"),
        packed(gzip.compress, "gzip"),
        '<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,0</chunk>'
        '<chunk x="0" y="0" width="2" height="1">0,1</chunk></data>',
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "infinite"],
)
def test_tiled_tile_layers(write, data):
    walls = segcast.read_tiled(write(tmx(tile_layer(data))), tile_layer="solid")
    assert sorted(walls.ends.tolist()) == TILE_WALLS


def test_tiled_json(write):
    fence = {"id": 1, "x": 1, "y": 2, "polyline": [{"x": 0, "y": 0}, {"x": 99, "y": 0}]}
    layers = [
        {
            "type": "tilelayer",
            "name": "solid",
            "width": 3,
            "height": 2,
            "data": TILES.ravel().tolist(),
        },
        {"type": "objectgroup", "name": "things", "objects": [fence]},
    ]
    level = {"orientation": "orthogonal", "tilewidth": 16, "tileheight": 8, "layers": layers}
    walls = segcast.read_tiled(write(json.dumps(level)), tile_layer="solid")
    assert sorted(walls.ends.tolist()) == [[1, 2, 100, 2], *TILE_WALLS]


def test_tiled_objects(write):
    write('<template><object width="2" height="2"><ellipse/></object></template>', "post.tx")
    write('<tileset><tile id="0"><objectgroup/></tile></tileset>', "set.tsx")
    body = """<tileset source="set.tsx"/><tileset source="gone.tsx"/><imagelayer name="sky"/>
      <group name="floor" offsetx="100"><objectgroup name="walls" offsety="10">
        <object id="1" x="0" y="0" width="4" height="2" rotation="90"/>
        <object id="2" x="10" y="0"><polygon points="0,0 0,4 4,0"/></object>
        <object id="3" x="20" y="0" template="post.tx"/>
        <object id="4" x="30" y="0" width="8" height="2"><ellipse/></object>
        <object id="5" name="spawn" x="1" y="1"><point/></object>
        <object id="6" gid="1" x="1" y="1" width="1" height="1"/>
        <object id="7" x="1" y="1" width="1" height="1"><text>hello</text></object>
      </objectgroup></group><objectgroup name="triggers"/>"""
    with pytest.warns(UnreadFeatureWarning) as caught:
        walls = segcast.read_tiled(
            write(tmx(body + tile_layer("", "grass"))), object_layers=["floor/walls"]
        )
    for words in (
        "5 'spawn'",
        "object 6",
        "object 7",
        "'sky'",
        "'grass'",
        "'triggers'",
        "set.tsx",
        "gone.tsx",
    ):
        assert words in named(caught)
    scene = Scene(walls)
    assert scene.inside([(99, 13), (111, 11), (121, 11), (137, 11)]).all()
    assert not scene.inside([(103, 11), (113, 13), (120.1, 10.1), (130.1, 10.1)]).any()


@pytest.mark.parametrize(
    ("read", "text", "words"),
    [
        (segcast.read_wkt, WKT + "\nLINESTRING (0 0, 1", "line 5"),
        (segcast.read_wkt, "LINESTRING (0 0, NaN 1)", "line 1 has a coordinate that is not finite"),
        (segcast.read_geojson, '{"type": "LineString", "coordinates": [[0]]}', "feature 0"),
        (segcast.read_geojson, '{"type":\n}', "line 2"),
        (segcast.read_ros_map, ROS.replace("resolution", "size"), "'resolution' is missing"),
        (segcast.read_ros_map, ROS.replace("0.5", "0,5"), "resolution is '0,5'"),
        (segcast.read_ros_map, ROS.replace("map.pgm", "lost.pgm"), "lost.pgm"),
        (segcast.read_tiled, tmx("", "isometric"), "isometric"),
        (segcast.read_tiled, tmx("<layer>"), "bad XML"),
        (
            lambda path: segcast.read_tiled(path, tile_layer="x"),
            tmx(tile_layer("")),
            "only ['solid']",
        ),
        (
            lambda path: segcast.read_tiled(path, tile_layer="solid"),
            tmx(tile_layer(packed(bytes, "zstd"))),
            "layer 'solid': zstd",
        ),
    ],
)
def test_bad_maps_are_refused_with_the_place(write, read, text, words):
    path = write(text)
    with pytest.raises(MapError, match=re.escape(f"{path}: ") + ".*" + re.escape(words)):
        read(path)


@pytest.mark.parametrize(
    ("text", "options", "ray", "point"),
    [
        (WKT, [], "0,1,9,1", (1.125, 1)),
        (
            '{"type": "LineString", "coordinates": [[1.125, 0], [1.125, 9]]}',
            [],
            "0,1,9,1",
            (1.125, 1),
        ),
        (ROS, ["--unknown", "free"], "-0.75,0,-0.75,9", (-0.75, 2.5)),
        (
            ROS.replace("-1, 2", "500000.1, 5400000.1"),
            ["--unknown=free", "--origin=5e5,54e5"],
            "0.2,0,0.2,9",
            (0.2, 0.6),
        ),
        (tmx(tile_layer(packed(bytes, ""))), ["--tile-layer", "solid"], "0,4,99,4", (16, 4)),
        (
            tmx(
                '<objectgroup><object x="2" width="2" height="2"><ellipse/></object></objectgroup>'
            ),
            [],
            "0,1,9,1",
            (2, 1),
        ),
    ],
    ids=["wkt", "geojson", "ros", "origin", "tiles", "circle"],
)
def test_the_command_reads_what_is_converted(write, build, tmp_path, text, options, ray, point):
    source, walls = write(text), tmp_path / "walls.csv"
    rays = write(f"x,y,end_x,end_y,ignore\n{ray},0\n", "rays.csv")
    command = [build / "tools/segcast", "cast"]
    refused = subprocess.run([*command, source, rays], capture_output=True, text=True)
    assert "python -m segcast convert" in refused.stderr
    subprocess.run(
        [sys.executable, "-m", "segcast", "convert", source, walls, *options], check=True
    )
    cast = subprocess.run([*command, walls, rays], capture_output=True, text=True)
    assert (cast.returncode, cast.stderr) == (0, "")
    assert_allclose([float(x) for x in cast.stdout.split()[1].split(",")[5:7]], point, 1e-6)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("POINT (1 1)", [], "line 1 (a point is no wall)"),
        ("P5 1 1 255 x", [], "convert its YAML file"),
        ("", [], "the file is empty"),
        ("hello", [], "is not GeoJSON"),
        (WKT, ["--tile-layer", "x"], "--tile-layer is for tiled maps"),
    ],
)
def test_a_failed_conversion_keeps_the_old_file(write, capsys, text, options, words):
    old = write("old", "walls.csv")
    assert main(["convert", str(write(text)), str(old), *options]) == 1
    assert words in capsys.readouterr().err
    assert old.read_text() == "old"


def test_converting_warns_far_from_the_origin(write, capsys):
    path = str(write("LINESTRING (500000.1 5400000.1, 500010.1 5400000.1)"))
    assert main(["convert", path, "-"]) == 0
    out, err = capsys.readouterr()
    assert "500000.1,5400000.1,500010.1,5400000.1" in out
    assert "--origin auto" in err
    assert main(["convert", path, "-", "--origin", "auto"]) == 0
    assert capsys.readouterr().err.startswith("segcast: subtracted 500005.0,5400000.0;")
    assert main(["convert", path, path]) == 1


def test_a_missing_extra_is_named(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "yaml", None)
    with pytest.raises(ImportError, match=re.escape("segcast[ros]")):
        segcast.read_ros_map(write(ROS))
