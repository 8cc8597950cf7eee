"""Loads Tiled's XML and JSON files, both into the form that the JSON has."""

from __future__ import annotations

import base64
import json
import re
import zlib
from typing import Any, TypeAlias
from xml.etree import ElementTree

import numpy as np

from .._columns import Array
from .common import FilePath, read_text

Node: TypeAlias = dict[str, Any]

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def _tile_data(element: ElementTree.Element, encoding: str | None) -> Any:
    if encoding is None:
        return [tile.get("gid", 0) for tile in element.findall("tile")]
    text = element.text or ""
    return text.replace(",", " ").split() if encoding == "csv" else text


def _from_xml(element: ElementTree.Element) -> Node:
    node: Node = dict(element.attrib)
    for child in element:
        if child.tag == "objectgroup" and element.tag == "tile":
            node["objectgroup"] = _from_xml(child)
        elif child.tag in _LAYER_TYPES:
            layer = {**_from_xml(child), "type": _LAYER_TYPES[child.tag]}
            node.setdefault("layers", []).append(layer)
        elif child.tag == "object" and element.tag == "template":
            node["object"] = _from_xml(child)
        elif child.tag in _LISTS:
            node.setdefault(_LISTS[child.tag], []).append(_from_xml(child))
        elif child.tag == "data":
            node.update(child.attrib)
            encoding, chunks = child.get("encoding"), child.findall("chunk")
            node["chunks"] = [{**c.attrib, "data": _tile_data(c, encoding)} for c in chunks]
            if not chunks and (len(child) > 0 or (child.text or "").strip()):
                node["data"] = _tile_data(child, encoding)
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.attrib["points"].split())
            node[child.tag] = [{"x": x, "y": y} for x, y in pairs]
        else:  # such as <ellipse/> and <point/>
            node[child.tag] = True
    return node


def load(path: FilePath) -> Node:
    """A map, a tileset or a template."""
    text = read_text(path).lstrip()
    if not text.startswith("<"):
        return dict(json.loads(text))
    try:  # The text is decoded already, whatever its declaration says.
        return _from_xml(ElementTree.fromstring(re.sub(r"^<\?xml[^>]*>", "", text)))
    except ElementTree.ParseError as error:
        raise ValueError(f"bad XML: {error}") from None


def tile_ids(layer: Node, block: Node) -> Array:
    """The global tile ids of a layer, or of a chunk of one, by row and column."""
    height, width, data = int(block["height"]), int(block["width"]), block["data"]
    if isinstance(data, str):
        packed, compression = base64.b64decode(data), layer.get("compression")
        if compression in ("zlib", "gzip"):
            try:  # Either header is recognised. More than the layer holds is not unpacked.
                packed = zlib.decompressobj(32 + 15).decompress(packed, 4 * height * width + 4)
            except zlib.error as error:
                raise ValueError(f"its tiles are damaged: {error}") from None
        elif compression:
            raise ValueError(
                f"{compression} compression is not read; in the map's properties, set the tile "
                "layer format to CSV, zlib or gzip"
            )
        data = np.frombuffer(packed, "<u4", len(packed) // 4)
    if len(data) != height * width:
        raise ValueError(f"it has {len(data)} tiles, but is {width} by {height}")
    return np.asarray(data).astype(np.int64).reshape(height, width)
