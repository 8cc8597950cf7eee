"""Shapely, GeoPandas, GeoJSON and WKT."""

import json
import pickle
import re

import geopandas
import numpy as np
import pyproj
import pytest
import shapely
from numpy.testing import assert_allclose

import segcast
from segcast import NONE, MapError, Scene, Segments, UnreadFeatureWarning

WKT = "LINESTRING (0 0, 1.125 0, 1.125 2)\nPOLYGON ((5 5, 5 6,\n 6 6, 5 5))\n"
WKT_WALLS = [[0, 0, 1.125, 0], [1.125, 0, 1.125, 2], [5, 5, 6, 6], [6, 6, 5, 6], [5, 6, 5, 5]]
HOUSES = [shapely.box(13.4, 52.5, 13.401, 52.501), shapely.box(13.402, 52.5, 13.403, 52.501)]


def geojson(shapes, properties=None, **members):
    rows = zip(shapes, properties or [None] * len(shapes), strict=True)
    features = [
        {"type": "Feature", "geometry": s.__geo_interface__, "properties": p} for s, p in rows
    ]
    return json.dumps({"type": "FeatureCollection", "features": features, **members})


@pytest.mark.parametrize("solid", ["inside", "outside"])
@pytest.mark.parametrize("turn", [lambda shape: shape, shapely.reverse])
def test_polygons_are_solids(turn, solid, random):
    box = shapely.box
    shape = (
        box(0, 0, 9, 9).difference(box(3, 3, 6, 6)).union(box(4, 4, 5, 5)).union(box(11, 0, 14, 9))
    )
    points = random.uniform(-1, 15, (900, 2))
    level = segcast.from_shapely(turn(shape), solid=solid)
    expected = shapely.contains_xy(shape, points) == (solid == "inside")
    assert Scene(level).inside(points).tolist() == expected.tolist()
    assert set(level.solid) == {1}


def test_solids_overlap_cross_themselves_and_fill_each_others_holes(random):
    ring = shapely.box(0, 0, 9, 9).difference(shapely.box(2, 2, 7, 7))
    bow = shapely.Polygon([(10, 0), (14, 4), (14, 0), (10, 4)])
    shapes = [ring, shapely.box(1, 1, 8, 8).difference(shapely.box(4, 4, 5, 5)), bow]
    points = random.uniform(-1, 15, (2000, 2))
    expected = shapely.contains_xy(shapely.union_all(shapely.make_valid(shapes)), points)
    assert Scene(segcast.from_shapely(shapes)).inside(points).tolist() == expected.tolist()


def test_a_level_says_what_it_took_and_left():
    mixed = shapely.from_wkt("GEOMETRYCOLLECTION (POINT (1 1), MULTILINESTRING ((0 0, 1 0)))")
    shapes = [shapely.LineString([(0, 0, 1), (0, 1, 1)]), None, mixed, shapely.Polygon()]
    with pytest.warns(UnreadFeatureWarning) as caught:
        level = segcast.from_shapely(shapes, id=[10, 11, 12, 13])
    assert (level.ends.tolist(), level.id.tolist()) == ([[0, 0, 0, 1], [0, 0, 1, 0]], [10, 12])
    assert {warning.filename for warning in caught} == {__file__}
    shown = repr(pickle.loads(pickle.dumps(level.replace(layers=2))))
    for words in (
        "took 2 lines",
        "geometry 1, geometry 3 (no",
        "geometry 2 (a point",
        "heights of geometry 0",
    ):
        assert words in shown
    assert len(segcast.from_shapely([])) == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize(
    "text", [WKT, WKT.replace("\n", "\r\n"), "# a (plan\nSRID=25832;" + WKT.lower()]
)
def test_wkt(write, text, encoding):
    assert segcast.read_wkt(write(text, encoding=encoding)).ends.tolist() == WKT_WALLS


def test_planar_geojson(write):
    shapes = shapely.from_wkt([*WKT.split("\n", 1), "POINT (1 1)"])
    collection = geojson(shapes, [{"name": "dock"}] * 3)
    for text in (collection, "\n".join(map(json.dumps, json.loads(collection)["features"]))):
        with pytest.raises(MapError, match="planar=True"):
            segcast.read_geojson(write(text))
        with pytest.warns(UnreadFeatureWarning, match="feature 2 'dock'"):
            assert segcast.read_geojson(write(text), planar=True).ends.tolist() == WKT_WALLS


def test_numbers_after_a_positions_height_are_passed_over(write):
    line = {"type": "LineString", "bbox": [0, 1, 4, 5], "coordinates": [[0, 1, 2, 3], [4, 5, 6, 7]]}
    with pytest.warns(UnreadFeatureWarning, match="heights"):
        level = segcast.read_geojson(write(json.dumps(line)), planar=True)
    assert level.ends.tolist() == [[0, 1, 4, 5]]


def test_a_level_has_slices(write):
    level = segcast.read_geojson(write(geojson(HOUSES)), top=[3, 9]).replace(move=(1, 2), layers=4)
    tall = level[level.top > 5]
    assert (tall.crs, tall.top.tolist(), tall.move.tolist()) == (level.crs, [9] * 4, [1, 2])
    assert tall.ends.tolist() == level[4:].ends.tolist() == level.ends[4:].tolist()
    assert level[:2][-1].move.tolist() == [1, 2]
    assert Scene(tall).segments()[1:].enabled.tolist() == [True] * 3


def test_coordinates_that_are_no_degrees_are_kept(write):
    surveyed, small = shapely.box(5e5, 54e5, 5e5 + 9, 54e5 + 9), shapely.box(0, 0, 1, 1)
    assert Scene(segcast.read_geojson(write(geojson([surveyed])))).bounds == surveyed.bounds
    named = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::25832"}}
    level = segcast.read_geojson(write(geojson([small], crs=named)))
    assert Scene(level).bounds == small.bounds
    assert_allclose(level.project((9, 0)), (500_000, 0), atol=1e-6)


@pytest.mark.parametrize(
    ("west", "south"), [(13.4, 52.5), (-70.6, -33.4), (179.9995, -16.8), (0, 89.99)]
)
@pytest.mark.parametrize("source", ["geojson", "wkt", "table"])
def test_degrees_become_metres(write, source, west, south):
    east = (west + 0.001 + 180) % 360 - 180
    corners = [(west, south), (east, south), (east, south + 0.002)]
    line = shapely.LineString(corners)
    level = {
        "geojson": lambda: segcast.read_geojson(write(geojson([line]))),
        "wkt": lambda: segcast.read_wkt(write(f"SRID=4326;{line.wkt}")),
        "table": lambda: segcast.from_shapely(geopandas.GeoSeries([line], crs=4326)),
    }[source]()
    lengths = np.hypot(*(level.ends[:, 2:] - level.ends[:, :2]).T)
    assert_allclose(lengths, pyproj.Geod(ellps="WGS84").line_lengths(*np.transpose(corners)), 1e-6)
    assert_allclose(level.project(corners[:2]), level.ends[:, :2], atol=1e-9)
    assert_allclose(level.unproject(level.project((*corners[2], 7))), (*corners[2], 7), atol=1e-6)


def test_what_looks_like_degrees_and_names_no_system_is_refused(write):
    for read, source in (
        (segcast.read_wkt, write(HOUSES[0].wkt)),
        (segcast.from_shapely, geopandas.GeoSeries(HOUSES[:1])),
    ):
        with pytest.raises(ValueError, match=r"EPSG:4326.*planar=True"):
            read(source)
        assert_allclose(np.ptp(read(source, crs="EPSG:4326").ends, axis=0)[:2], (67.9, 111.3), 1e-3)
        assert_allclose(np.ptp(read(source, planar=True).ends, axis=0), 0.001)


def test_a_plane_that_stretches_lengths_is_refused():
    houses = geopandas.GeoSeries(HOUSES, crs=4326)
    with pytest.raises(ValueError, match=r"changes lengths there by 64%.*crs=.*planar=True"):
        segcast.from_shapely(houses.to_crs(3857))
    true = segcast.from_shapely(houses.to_crs(25833))
    assert_allclose(segcast.from_shapely(houses.to_crs(3857), crs=25833).ends, true.ends)
    assert len(segcast.from_shapely(houses.to_crs(3857), planar=True)) == 8
    in_feet = geopandas.GeoSeries([shapely.box(-74, 40.7, -73.99, 40.71)], crs=4326).to_crs(2263)
    assert "by the US survey foot" in repr(segcast.from_shapely(in_feet))


def test_levels_and_points_share_a_plane(write):
    first, second = (segcast.read_geojson(write(geojson([house]))) for house in HOUSES)
    with pytest.raises(ValueError, match=r"crs=first\.crs"):
        Segments.join([first, second])
    both = Scene(
        Segments.join([first, segcast.read_geojson(write(geojson(HOUSES[1:])), crs=first.crs)])
    )
    people = geopandas.GeoSeries.from_xy([13.4005, 13.4015, 13.4025], [52.5005] * 3, crs=4326)
    assert both.inside(first.project(people.to_crs(3857))).tolist() == [True, False, True]
    with pytest.raises(ValueError, match="x is the longitude"):
        first.project((52.5, 113.4))


@pytest.fixture(params=["geojson", "table"])
def read(request, write):
    def read(properties, **options):
        if request.param == "geojson":
            return segcast.read_geojson(write(geojson(HOUSES, properties)), **options)
        table = geopandas.GeoDataFrame(properties, geometry=HOUSES, crs=4326)
        return segcast.from_shapely(table, **options)

    return read


def test_heights_and_ids_are_named(read):
    rows = [
        {"height": "12.5", "base": 2, "number": 7},
        {"height": 30, "base": None, "number": None},
    ]
    level = read(rows, id="number", top="height", bottom="base", density=0.5, defaults={"base": 0})
    assert [
        column[::4].tolist() for column in (level.id, level.bottom, level.top, level.density)
    ] == [[7, NONE], [2, 0], [12.5, 30], [0.5, 0.5]]
    eyes = level.project([(13.399, 52.5005, 20), (13.4015, 52.5005, 20), (13.404, 52.5005, 20)])
    assert Scene(level).blocked(eyes[:2], eyes[1:]).tolist() == [False, True]


@pytest.mark.parametrize("names", [["way/1", "way/2"], [5, 2**40]])
def test_ids_that_do_not_fit_are_numbered(read, names):
    level = read([{"osm": name} for name in names], id="osm")
    assert [level.names[id] for id in level.id[::4]] == names


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        (
            [{"h": 1}, {"h": None}],
            {"top": "h"},
            "1 has no 'h'; say what such a one gets, with defaults",
        ),
        ([{"h": 1}, {"h": "9 ft"}], {"top": "h"}, "1 is '9 ft', but must be a number"),
        (
            [{"h": 1}, {"h": 2}],
            {"top": "height"},
            "no wall has the property 'height'; they have 'h'",
        ),
        ([{"h": 9}, {"h": 2}], {"top": "h", "bottom": 3}, "1 has its top below its bottom"),
        ([{"h": 1}, {"h": 2}], {"top": "h", "defaults": {"top": 1}}, "defaults has 'top'"),
        ([{}, {}], {"crs": "EPSG:4326"}, "is in degrees"),
        ([{}, {}], {"crs": "flat"}, "'flat' is no coordinate system"),
    ],
)
def test_bad_properties_are_refused(read, rows, options, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        read(rows, **options)


@pytest.mark.parametrize(
    ("read", "text", "encoding", "words"),
    [
        (segcast.read_wkt, WKT + "\nLINESTRING (0 0, 1", "utf-8", "line 5"),
        (
            segcast.read_wkt,
            "LINESTRING (0 0, NaN 1)",
            "utf-8",
            "line 1 has a coordinate that is not finite",
        ),
        (segcast.read_wkt, WKT, "utf-16", "save it as UTF-8"),
        (
            segcast.read_geojson,
            '{"type": "LineString", "coordinates": [[0]]}',
            "utf-8",
            "feature 0",
        ),
        (segcast.read_geojson, '{"type":\n}', "utf-8", "line 2"),
    ],
)
def test_bad_files_are_refused_with_the_place(write, read, text, encoding, words):
    path = write(text, encoding=encoding)
    with pytest.raises(MapError, match=re.escape(f"{path}: ") + ".*" + re.escape(words)):
        read(path)
