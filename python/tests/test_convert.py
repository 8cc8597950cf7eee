"""Converting maps for the command, and naming the formats that are not read."""

import json
import re
import subprocess

import geopandas
import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose
from PIL import Image

import segcast
from segcast import MapError
from segcast._convert import main

LINE = "LINESTRING (1.125 0, 1.125 9)"
GEOJSON = '{"type": "LineString", "coordinates": [[1.125, 0], [1.125, 9]]}'
ROS = "image: map.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2"
TMX = '<map orientation="orthogonal" tilewidth="16" tileheight="8">{}</map>'
LAYER = '<layer name="{}" width="3" height="1"><data encoding="csv">{}</data></layer>'
CIRCLE = (
    '<objectgroup><object x="2" width="2" height="2" type="a"><ellipse/></object></objectgroup>'
)
TABLE = f'name;shape;h\n"a; b";{LINE};2\n'


@pytest.fixture
def cast(write, build, tmp_path):
    """Converts a file, and gives the point at which the command then stops a ray."""
    Image.fromarray(np.uint8([[0, 254], [254, 254]])).save(tmp_path / "map.pgm")

    def cast(source, options, ray, header="x,y,end_x,end_y,ignore"):
        rays, walls = write(f"{header}\n{ray},0\n", "rays.csv"), tmp_path / "walls.csv"
        assert main(["convert", str(source), str(walls), *options]) == 0
        ran = subprocess.run(
            [build / "tools/segcast", "cast", walls, rays], capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stderr
        names, values = (line.split(",") for line in ran.stdout.split())
        return [float(values[names.index(name)]) for name in "xy"]

    return cast


@pytest.mark.parametrize(
    ("text", "options", "ray", "point"),
    [
        (LINE, [], "0,1,9,1", (1.125, 1)),
        (GEOJSON, ["--planar"], "0,1,9,1", (1.125, 1)),
        (TABLE, [], "0,1,9,1", (1.125, 1)),
        (ROS, [], "-0.75,0,-0.75,9", (-0.75, 2.5)),
        (
            ROS.replace("-1, 2", "500000.1, 5400000.1"),
            ["--origin=5e5,54e5"],
            "0.2,0,0.2,9",
            (0.2, 0.6),
        ),
        (
            ROS.replace("-1, 2", "500000.1, 5400000.1"),
            [],
            "500000.2,54e5,500000.2,5400009",
            (500000.2, 5400000.6),
        ),
        (
            TMX.format(LAYER.format("a", "0,1,0") + LAYER.format("b", "0,0,1")),
            ["--tile-layer=a", "--tile-layer=b"],
            "0,4,99,4",
            (16, 4),
        ),
        (TMX.format(LAYER.format("a", "1,2,3")), ["--tiles=3,4"], "0,4,99,4", (32, 4)),
        (TMX.format(CIRCLE), ["--class=a"], "0,1,9,1", (2, 1)),
    ],
    ids=["wkt", "geojson", "csv", "ros", "origin", "far", "layers", "tiles", "circle"],
)
def test_the_command_reads_what_is_converted(write, cast, text, options, ray, point):
    assert_allclose(cast(write(text), options, ray), point, rtol=0, atol=1e-5)


@pytest.mark.parametrize("name", ["walls.shp", "walls.gpkg", "walls.dxf"])
def test_what_geopandas_reads_is_converted(cast, tmp_path, name):
    crs = None if name.endswith("dxf") else 25832
    with pytest.warns(UserWarning, match="crs") if crs is None else np.errstate():
        geopandas.GeoDataFrame(geometry=[shapely.from_wkt(LINE)], crs=crs).to_file(tmp_path / name)
    assert cast(tmp_path / name, [], "0,1,9,1") == [1.125, 1]
    with pytest.raises(MapError, match=r"this is a .*geopandas\.read_file"):
        segcast.read_geojson(tmp_path / name)


def test_a_geopackage_of_several_layers_needs_one_named(cast, tmp_path, capsys):
    path = tmp_path / "site.gpkg"
    for x, name in enumerate(["roads", "walls"], 1):
        geopandas.GeoDataFrame(geometry=[shapely.box(x, 0, 5, 5)], crs=25832).to_file(
            path, layer=name
        )
    assert main(["convert", str(path), "-"]) == 1
    assert "['roads', 'walls']; choose with --layer" in capsys.readouterr().err
    assert cast(path, ["--layer=walls"], "0,1,9,1") == [2, 1]


def test_a_drawings_dimensions_are_no_walls(cast, write, capsys):
    lines = "".join(
        f"0\nLINE\n8\n{layer}\n10\n{x}\n20\n0\n11\n{x}\n21\n5\n"
        for x, layer in enumerate(["DIMS", "DOORS", "WALLS"], 1)
    )
    path = write(f"0\nSECTION\n2\nENTITIES\n{lines}0\nENDSEC\n0\nEOF\n", "plan.dxf")
    assert main(["convert", str(path), "-"]) == 1
    assert "['DIMS', 'DOORS', 'WALLS']; choose with --layer" in capsys.readouterr().err
    assert cast(path, ["--layer=WALLS", "--layer=DOORS"], "0,1,9,1") == [2, 1]


def test_heights_reach_the_command(write, cast):
    for z, x in ((1, 1.125), (3, 9)):
        assert cast(
            write(TABLE), ["--top=h"], f"0,1,{z},9,1,{z}", "x,y,z,end_x,end_y,end_z,ignore"
        ) == [x, 1]


def test_what_is_written(write, capsys):
    far = [(500000.1, 5400000.1), (500010.1, 5400000.1), (500010.1, 5400009)]
    path = str(write(shapely.Polygon(far).wkt))
    assert main(["convert", path, "-", "--top=3"]) == 0
    out, err = capsys.readouterr()
    assert out.split()[:2] == ["ax,ay,bx,by,solid,top", "500000.1,5400000.1,500010.1,5400000.1,1,3"]
    assert err == "segcast: took 1 polygon, solid inside\n"
    assert main(["convert", path, "-", "--origin", "auto"]) == 0
    assert "segcast: subtracted 499998.0,5399998.0;" in capsys.readouterr().err
    assert main(["convert", path, path]) == 1


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("POINT (1 1)", [], "line 1 (a point is no wall)"),
        ("P5 1 1 255 x", [], "convert its YAML file"),
        ("", [], "the file is empty"),
        ("hello", [], "is not GeoJSON"),
        (GEOJSON, [], "--planar"),
        (TABLE + "c;LINESTRING (1;3", [], "row 1 of 'shape' is not WKT"),
        (LINE, ["--tile-layer", "x"], "--tile-layer is for tiled maps"),
    ],
)
def test_a_failed_conversion_keeps_the_old_file(write, capsys, text, options, words):
    old = write("old", "walls.csv")
    assert main(["convert", str(write(text)), str(old), *options]) == 1
    assert words in capsys.readouterr().err
    assert old.read_text() == "old"


def corners(*points):
    return [{"x": x, "y": y} for x, y in points]


VTT = {
    "format": 0.3,
    "resolution": {"pixels_per_grid": 256},
    "line_of_sight": [corners((0, 0), (1, 0))],
    "objects_line_of_sight": [corners((2, 0), (3, 0))],
    "portals": [{"bounds": corners((x, 0), (x + 1, 0)), "closed": x == 4} for x in (4, 6)],
    "image": "",
}
FOREIGN = {
    "a Universal VTT map": json.dumps(VTT, indent=1),
    "a Dungeondraft map": json.dumps({"header": {"creation_build": "1"}, "world": {"levels": {}}}),
    "an LDtk project": json.dumps({"jsonVersion": "1.5.3", "levels": [{"layerInstances": []}]}),
    "a Tiled world": json.dumps({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}], "type": "world"}),
    "a Tiled tileset": '<?xml version="1.0"?>\n<tileset><grid orientation="orthogonal"/></tileset>',
}
OWN = {
    "a DXF drawing": ("999\nplan\n  0\nSECTION\n  2\nENTITIES\n  0\nLINE\n", None),
    "a CSV table with a WKT column": (f'height (m),geometry\n2,\n1,"{LINE}"\n', None),
    "GeoJSON": (GEOJSON, segcast.read_geojson),
    "WKT": (f"{LINE}\n{LINE}", segcast.read_wkt),
    "a ROS map": (ROS, segcast.read_ros_map),
    "a Tiled map": (TMX.format(""), segcast.read_tiled),
}


@pytest.mark.parametrize("title", [*FOREIGN, *OWN])
def test_every_reader_names_another_format(write, capsys, title):
    text, own = OWN.get(title) or (FOREIGN[title], None)
    for read in {
        segcast.read_geojson,
        segcast.read_wkt,
        segcast.read_ros_map,
        segcast.read_tiled,
    } - {own}:
        with pytest.raises(MapError, match=f": this is {title}"):
            read(write(text))
    if title in FOREIGN:
        assert main(["convert", str(write(text)), "-"]) == 1
        assert f": this is {title}" in capsys.readouterr().err


def test_the_way_given_for_universal_vtt_works(write):
    with pytest.raises(MapError) as caught:
        segcast.read_tiled(write(json.dumps(VTT)))
    walls = eval(
        re.search(r"segcast\.from_paths.*", str(caught.value))[0], {"segcast": segcast, "d": VTT}
    )
    assert walls.ends[:, 0].tolist() == [0, 2, 4]
