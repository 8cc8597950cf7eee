"""Loads Tiled's XML and JSON files, both into the form that the JSON has."""

from __future__ import annotations

import base64
import json
import zlib
from pathlib import Path
from typing import Any, TypeAlias
from xml.etree import ElementTree

import numpy as np

from .._columns import Array
from .._errors import need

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


def _properties_from_xml(element: ElementTree.Element | None) -> dict[str, Any]:
    return {
        each.attrib["name"]: _properties_from_xml(each.find("properties"))
        if each.get("type") == "class"
        else each.get("value", each.text or "")
        for each in ([] if element is None else element)
    }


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
        elif child.tag == "properties":
            node["properties"] = _properties_from_xml(child)
        elif child.tag == "image":
            node.update({f"image{size}": child.get(size) for size in ("width", "height")})
        elif child.tag == "tileoffset":
            node["tileoffset"] = dict(child.attrib)
        else:  # such as <ellipse/> and <point/>
            node[child.tag] = True
    return node


def parse(data: bytes) -> Node:
    """A map, a tileset or a template."""
    if b"<" not in data.partition(b"{")[0]:
        return dict(json.loads(data))
    try:
        return _from_xml(ElementTree.fromstring(data.lstrip()))
    except ElementTree.ParseError as error:
        raise ValueError(f"bad XML: {error}") from None


def load(path: Path) -> Node:
    return parse(path.read_bytes())


def properties_of(node: Node) -> dict[str, Any]:
    """The members of a property that is of a class stand in its place."""
    listed = node.get("properties") or {}
    if not isinstance(listed, dict):  # JSON has had a list since Tiled 1.2
        listed = {each["name"]: each["value"] for each in listed}
    found: dict[str, Any] = {}
    for name, value in listed.items():
        has_members = value and isinstance(value, dict)
        found |= properties_of({"properties": value}) if has_members else {name: value}
    return found


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    """No more than the layer holds is unpacked."""
    if compression == "zstd":
        zstandard = need("zstandard", "tiled")
        try:
            return bytes(zstandard.ZstdDecompressor().stream_reader(packed).read(most))
        except zstandard.ZstdError as error:
            raise ValueError(f"its zstd tiles are damaged: {error}") from None
    if compression not in ("zlib", "gzip"):
        raise ValueError(f"compression is {compression!r}, but must be zlib, gzip or zstd")
    try:
        return zlib.decompressobj(32 + 15).decompress(packed, most)  # with either header
    except zlib.error as error:
        raise ValueError(f"its tiles are damaged: {error}") from None


def tile_ids(layer: Node, block: Node) -> Array:
    """The global tile ids of a layer, or of a chunk of one, by row and column."""
    height, width, data = int(block["height"]), int(block["width"]), block["data"]
    if isinstance(data, str):
        packed = base64.b64decode(data)
        if compression := layer.get("compression"):
            packed = _unpacked(packed, compression, 4 * height * width + 4)
        data = np.frombuffer(packed, "<u4", len(packed) // 4)
    if len(data) != height * width:
        raise ValueError(f"it has {len(data)} tiles, but is {width} by {height}")
    return np.asarray(data).astype(np.int64).reshape(height, width)
