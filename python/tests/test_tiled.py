"""Tiled maps. Each is 3 by 2 cells, of 16 by 8 pixels unless it says otherwise."""

import base64
import gzip
import json
import re
import zlib

import numpy as np
import pytest
import zstandard
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import segcast
from segcast import MapError, Scene

pytestmark = pytest.mark.filterwarnings("ignore::segcast.UnreadFeatureWarning")

TILES = np.array([[0, 0x80000001, 0], [0, 0, 0x80000000]], "<u4")  # flipped: a tile, and none
TILE_WALLS = [[16, 0, 32, 0], [16, 8, 16, 0], [32, 0, 32, 8], [32, 8, 16, 8]]
CENTRES = [(16 * x + 8, 8 * y + 4) for y in range(2) for x in range(3)]
X, Y, SWAP = 0x80000000, 0x40000000, 0x20000000


def tmx(*parts, height=8, orientation="orthogonal"):
    head = f'<map orientation="{orientation}" tilewidth="16" tileheight="{height}">'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{head}{"".join(parts)}</map>'


def props(**values):
    listed = (f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{''.join(listed)}</properties>"


def layer(name, data, inner=""):
    if not isinstance(data, str):
        data = f'<data encoding="csv">{",".join(map(str, data))}</data>'
    return f'<layer name="{name}" width="3" height="2">{inner}{data}</layer>'


def tileset(*tiles, attributes='tilewidth="16" tileheight="8"'):
    return f'<tileset firstgid="1" {attributes}>{"".join(tiles)}</tileset>'


def shaped(number, shape):
    return f'<tile id="{number}"><objectgroup>{shape}</objectgroup></tile>'


def cell(number, attributes="", inner=""):
    """An object that covers the centre of that cell."""
    x, y = CENTRES[number]
    place = f'x="{x - 2}" y="{y - 2}" width="4" height="4"'
    return f'<object id="{number + 1}" {place} {attributes}>{inner}</object>'


def group(name, *objects):
    return f'<objectgroup name="{name}">{"".join(objects)}</objectgroup>'


def packed(compress, name):
    text = base64.b64encode(compress(TILES.tobytes())).decode()
    return f'<data encoding="base64" compression="{name}">\n {text}\n</data>'


def solid_cells(level):
    return "".join("#" if solid else "." for solid in Scene(level).inside(CENTRES))


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\n0,2147483649,0,\n0,0,2147483648\n</data>',
        '<data><tile/><tile gid="1"/><tile/><tile/><tile/><tile/></data>',
        packed(bytes, ""),
        packed(zlib.compress, "zlib"),
        packed(gzip.compress, "gzip"),
        packed(zstandard.compress, "zstd"),
        '<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,0</chunk>'
        '<chunk x="0" y="0" width="2" height="1">0,1</chunk></data>',
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd", "infinite"],
)
def test_the_forms_of_tile_data(write, data):
    walls = segcast.read_tiled(write(tmx(layer("a", data))), tile_layer="a")
    assert sorted(walls.ends.tolist()) == TILE_WALLS


MIXED = layer("Ground", [1, 2, 3, 1, 2, 4])
MARKED = tileset(
    f'<tile id="0">{props(collides="false", kind="floor")}</tile>',
    f'<tile id="1">{props(collides="true", kind="rock")}</tile>',
    f'<tile id="2" type="tree">{props(opaque=1)}</tile>',
)
HALF = shaped(3, '<object x="4" y="0" width="8" height="8"/>')
THINGS = group(
    "Things",
    cell(0, 'class="Wall"'),
    cell(1, 'name="exit"'),
    cell(2, "", props(isSolid="true")),
    cell(3, 'type="crate"'),
)


def tiles_with(*marks):
    return tileset(*(f'<tile id="{number}">{each}</tile>' for number, each in enumerate(marks)))


def of_class(**members):
    head = '<property name="collision" type="class">'
    return f"<properties>{head}{props(**members)}</property></properties>"


WORDED = tiles_with(props(Collision="Passable"), props(Collision="solid"), props(Passable="F"))
SIDED = tiles_with(props(Collision="empty"), props(Collision=1), props(Collision="top_left"))
CHOICES = {
    "values in words": ([WORDED, MIXED], {}, ".##.#."),
    "any value, on request": ([SIDED, MIXED], {"properties": "Collision"}, ".##.#."),
    "a class as a property": (
        [tiles_with(props(type="wall"), props(type="floor"), props(solid="")), MIXED],
        {},
        "#.##..",
    ),
    "members of a property": (
        [tiles_with(of_class(solid="false"), of_class(solid="true")), MIXED],
        {},
        ".#..#.",
    ),
    "sprites with shapes": (
        [
            tileset(HALF),
            layer("Coins", [4, 0, 0, 0, 0, 0]),
            layer("Enemy colisions", [0, 1, 0, 0, 0, 0]),
            group("People", cell(2, 'name="Collin"')),
        ],
        {},
        ".#....",
    ),
    "a property": ([MARKED, MIXED], {}, ".#..#."),
    "a property in a named layer": ([MARKED, MIXED], {"tile_layer": "Ground"}, ".#..#."),
    "not walkable": (
        [tileset(f'<tile id="2">{props(walkable="false")}</tile>'), MIXED],
        {},
        "..#...",
    ),
    "a tile's class": ([tileset('<tile id="0" class="wall"/>'), MIXED], {}, "#..#.."),
    "shapes": ([tileset(HALF), MIXED], {}, ".....#"),
    "shapes and squares": ([tileset(HALF), layer("Collision", [1, 0, 0, 0, 0, 4])], {}, "#....#"),
    "by number": ([MARKED, MIXED], {"tiles": [1, 4]}, "#..#.#"),
    "by class": ([MARKED, MIXED], {"classes": "tree"}, "..#..."),
    "by property": ([MARKED, MIXED], {"properties": ["opaque", "collides"]}, ".##.#."),
    "by value": ([MARKED, MIXED], {"properties": {"kind": "floor"}}, "#..#.."),
    "all": ([MARKED, MIXED], {"tile_layer": "Ground", "tiles": "all"}, "######"),
    "a layer's name": (
        [MIXED, layer("Walls 2", [0, 0, 1, 0, 0, 0]), layer("no collision", [1, 0, 0, 0, 0, 0])],
        {},
        "..#...",
    ),
    "a layer's property": (
        [
            layer("A", [1, 0, 0, 0, 0, 0], props(collision="true")),
            layer("Walls", [0, 1, 0, 0, 0, 0], props(solid="false")),
        ],
        {},
        "#.....",
    ),
    "a group's name": (
        [
            '<group name="Collisions">',
            layer("A", [0, 1, 0, 0, 0, 0]),
            group("B", cell(5)),
            "</group>",
        ],
        {},
        ".#...#",
    ),
    "two layers": (
        [
            layer("A", [1, 0, 0, 0, 0, 0]),
            layer("B", [0, 0, 1, 0, 0, 0]),
            layer("A", [0, 0, 0, 0, 1, 0]),
        ],
        {"tile_layer": ["A", "B"]},
        "#.#.#.",
    ),
    "marked objects": (
        [THINGS, group("Patrol paths", cell(4)), group("Triggers", cell(5))],
        {},
        "#.#...",
    ),
    "objects by class": ([THINGS], {"classes": ["crate"]}, "...#.."),
    "a named object layer": ([MARKED, MIXED, THINGS], {"object_layers": "Things"}, "####.."),
    "a trigger among collisions": (
        [group("collision", cell(0), cell(1, 'type="trigger"'), cell(2, "", props(sensor="true")))],
        {},
        "#.....",
    ),
}


@pytest.mark.parametrize("case", CHOICES)
def test_what_is_collision(write, case):
    parts, options, expected = CHOICES[case]
    assert solid_cells(segcast.read_tiled(write(tmx(*parts)), **options)) == expected


@pytest.mark.parametrize(
    ("parts", "options", "words"),
    [
        (
            [
                tileset('<tile id="2" type="tree"/>'),
                MIXED,
                group("Paths", cell(0, "", props(speed=1))),
            ],
            {},
            "tile layer 'Ground', object layer 'Paths'; class 'tree', property 'speed'; choose",
        ),
        ([MIXED], {"tile_layer": "Ground"}, "choose among tile 1, tile 2, tile 3, tile 4"),
        (
            [layer("Walls", [1, 0, 0, 0, 0, 0]), layer("Inner walls", [0, 1, 0, 0, 0, 0])],
            {},
            "unclear whether layer 'Inner walls'",
        ),
        (
            ['<tileset firstgid="1" source="gone.tsx"/>', MIXED, THINGS],
            {},
            "tileset 'gone.tsx' cannot be opened",
        ),
        ([SIDED, MIXED], {}, "unclear whether Collision='top_left' is collision"),
        ([THINGS, group("More", cell(5, 'class="BrickWall"'))], {}, "unclear whether 'BrickWall'"),
        (
            [
                layer(
                    "Walls",
                    '<data encoding="csv"><chunk x="0" y="0" width="3" height="2">'
                    "1,2,0,1,1,0</chunk></data>",
                )
            ],
            {},
            "some must be floor",
        ),
        ([MARKED, MIXED], {"classes": "rock"}, "nothing was chosen"),
        ([MIXED], {"tile_layer": "x"}, "only ['Ground']"),
        (["<layer>"], {}, "bad XML"),
        ([layer("Walls", packed(bytes, "zstd"))], {}, "layer 'Walls': its zstd tiles are damaged"),
        (
            [group("Walls", '<object id="9" template="gone.tx"/>')],
            {},
            "object 9 of 'Walls': its template",
        ),
    ],
)
def test_what_is_unclear_or_broken_is_refused(write, parts, options, words):
    path = write(tmx(*parts))
    with pytest.raises(MapError, match=re.escape(f"{path}: ") + ".*" + re.escape(words)):
        segcast.read_tiled(path, **options)


def test_other_orientations_are_refused(write):
    with pytest.raises(MapError, match="isometric"):
        segcast.read_tiled(write(tmx(orientation="isometric")))


def test_a_level_says_what_it_took_and_left(write):
    spawn = '<object id="9" name="a"><point/></object>'
    parts = MARKED, MIXED, THINGS, '<imagelayer name="sky"/>', group("Walls", spawn)
    with pytest.warns(segcast.UnreadFeatureWarning):
        level = segcast.read_tiled(write(tmx(*parts)))
    assert level.taken == [
        "2 of the 6 tiles of layer 'Ground'",
        "2 of the 4 objects of layer 'Things'",
    ]
    for words in ("object 2 'exit' of 'Things'", "'sky' (a picture)", "9 'a' of 'Walls' (a point"):
        assert words in repr(level)


CORNER = shaped(0, '<object x="1" y="2" width="4" height="2"/>')


@pytest.mark.parametrize(
    ("flags", "bounds"),
    [
        (0, (1, 2, 5, 4)),
        (X, (11, 2, 15, 4)),
        (Y, (1, 12, 5, 14)),
        (SWAP, (2, 1, 4, 5)),
        (SWAP | X, (12, 1, 14, 5)),  # a quarter turn clockwise
        (SWAP | X | Y | 0x10000000, (12, 11, 14, 15)),
    ],
)
def test_a_tiles_shapes_flip_with_it(write, flags, bounds):
    parts = (
        tileset(CORNER, attributes='tilewidth="16" tileheight="16"'),
        layer("A", [0, 0, 0, 0, 1 | flags, 0]),
    )
    scene = Scene(segcast.read_tiled(write(tmx(*parts, height=16))))
    assert scene.bounds == tuple(np.add(bounds, 16))
    assert scene.inside([np.reshape(scene.bounds, (2, 2)).mean(axis=0), (0, 0)]).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("attributes", "inner", "bounds"),
    [
        ('tilewidth="32" tileheight="32"', "", (1, -22, 5, -20)),
        ('tilewidth="16" tileheight="8"', '<tileoffset x="3" y="-1"/>', (4, 1, 8, 3)),
        ('tilewidth="32" tileheight="32" tilerendersize="grid"', "", (0.5, 0.5, 2.5, 1)),
        (
            'tilewidth="32" tileheight="32" tilerendersize="grid" fillmode="preserve-aspect-fit"',
            "",
            (4.25, 0.5, 5.25, 1),
        ),
    ],
)
def test_a_tile_stands_where_it_is_drawn(write, attributes, inner, bounds):
    parts = tileset(inner, CORNER, attributes=attributes), layer("A", [1, 0, 0, 0, 0, 0])
    assert Scene(segcast.read_tiled(write(tmx(*parts)))).bounds == bounds


def test_shapes_that_fill_their_cells_are_merged(write):
    parts = (
        tileset(shaped(0, '<object width="16" height="8"/>')),
        layer("A", [1] * 6),
        layer("B", [1] * 6),
    )
    assert len(segcast.read_tiled(write(tmx(*parts)))) == 4


PICTURE = '<tile id="5" type="wall"><image width="6" height="10"/></tile>'


@pytest.mark.parametrize(
    ("item", "alignment", "bounds"),
    [
        ('gid="1"', "unspecified", (101, 44, 105, 46)),
        ('gid="1" width="32" height="24"', "unspecified", (102, 32, 110, 38)),
        (f'gid="{1 | X}"', "topleft", (111, 52, 115, 54)),
        ('gid="1" rotation="90"', "bottomleft", (104, 51, 106, 55)),
        ('gid="6"', "center", (97, 45, 103, 55)),
        ('template="kit/post.tx"', "unspecified", (101, 44, 105, 46)),
    ],
)
def test_tile_objects(write, item, alignment, bounds):
    write(f'<tileset tilewidth="16" tileheight="8">{CORNER}</tileset>', "kit/set.tsx")
    write(
        '<template><tileset firstgid="6" source="set.tsx"/><object gid="6"/></template>',
        "kit/post.tx",
    )
    tiles = tileset(
        CORNER, PICTURE, attributes=f'tilewidth="16" tileheight="8" objectalignment="{alignment}"'
    )
    objects = group("Props", f'<object x="100" y="50" {item}/>', '<object gid="2" x="0" y="0"/>')
    assert Scene(segcast.read_tiled(write(tmx(tiles, objects)))).bounds == bounds


def test_a_templates_tile_is_chosen_by_the_maps_number(write):
    write('<tileset tilewidth="16" tileheight="8"/>', "set.tsx")
    write('<template><tileset firstgid="1" source="set.tsx"/><object gid="2"/></template>', "a.tx")
    objects = group("Props", '<object x="0" y="8" template="a.tx"/>', '<object y="16" gid="2"/>')
    path = write(tmx(tileset(), '<tileset firstgid="11" source="set.tsx"/>', objects))
    assert solid_cells(segcast.read_tiled(path, tiles=12)) == "#....."
    assert solid_cells(segcast.read_tiled(path, tiles=2)) == "...#.."


def test_a_map_is_plotted_with_y_down(write):
    level = segcast.read_tiled(write(tmx(THINGS)))
    assert level.plot(Figure().subplots()).yaxis_inverted()


def test_the_shapes_of_objects(write):
    write('<template><object width="2" height="2"><ellipse/></object></template>', "post.tx")
    write('<template><object><polygon points="0,0 9,0 0,9"/></object></template>', "big.tx")
    body = """<group name="floor" offsetx="100"><objectgroup name="walls" offsety="10">
        <object x="0" y="0" width="4" height="2" rotation="90"/>
        <object x="10" y="0"><polygon points="0,0 0,4 4,0"/></object>
        <object x="20" y="0" template="post.tx"/>
        <object x="30" y="0" width="8" height="2"><ellipse/></object>
        <object x="40" y="0" template="big.tx"><polyline points="0,0 0,4"/></object>
        <object x="50" y="0" template="big.tx" width="2" height="2"><ellipse/></object>
        <object x="60" y="0" width="8" height="2"><capsule/></object>
        <object x="70" y="0" width="8" height="2"><text>hello</text></object>
      </objectgroup></group>"""
    scene = Scene(segcast.read_tiled(write(tmx(body))))
    assert scene.inside([(99, 13), (111, 11), (121, 11), (137, 11), (151, 11), (167, 10.1)]).all()
    free = [(103, 11), (113, 13), (120.1, 10.1), (130.1, 10.1), (141, 11), (154, 11), (171, 11)]
    assert not scene.inside(free).any()
    assert scene.blocked((139, 11), (141, 11))[0]


@pytest.mark.parametrize("is_old", [False, True])
def test_json(write, is_old):
    marks = {
        "tiles": [{"id": 0, "properties": [{"name": "collides", "type": "bool", "value": True}]}]
    }
    write(json.dumps({"tileproperties": {"0": {"collides": True}}} if is_old else marks), "set.tsj")
    fence = {"x": 1, "y": 2, "ellipse": False, "polyline": [{"x": 0, "y": 0}, {"x": 99, "y": 0}]}
    layers = [
        {"type": "tilelayer", "name": "é", "width": 3, "height": 2, "data": [0, 1, 2, 2, 2, 2]},
        {"type": "objectgroup", "name": "<fences>", "class": "Obstacle", "objects": [fence]},
    ]
    level = {
        "orientation": "orthogonal",
        "tilewidth": 16,
        "tileheight": 8,
        "layers": layers,
        "tilesets": [{"firstgid": 1, "source": "set.tsj"}],
    }
    walls = segcast.read_tiled(write(json.dumps(level, ensure_ascii=False), encoding="utf-8-sig"))
    assert sorted(walls.ends.tolist()) == [[1, 2, 100, 2], *TILE_WALLS]


def test_heights_and_ids_are_named(write):
    tiles = tileset(f'<tile id="0">{props(height=1.5)}</tile>')
    parts = tiles, layer("Walls", [1, 2, 0, 0, 0, 0], props(height=3)), group("Solid", cell(2))
    level = segcast.read_tiled(write(tmx(*parts)), top="height", id="id", defaults={"height": 9})
    hits = Scene(level).closest(
        [(0, 4, z) for z in (1, 2, 8)] - np.array([1, 0, 0]), deltas=(99, 0, 0)
    )
    assert_allclose(hits.point[:, 0], [0, 16, 38])
    assert hits.id.tolist() == [segcast.NONE, segcast.NONE, 3]
