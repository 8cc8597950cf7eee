#!/usr/bin/env python3
"""Writes C that compiles only if a header keeps the promises of a released one.

Usage: assertions.py RELEASED.h CURRENT.h

Every released function keeps its type, every constant its value, every struct its size and
alignment, and every member its offset and type. A new member must lie in what was reserved, since
old programs leave junk in padding. The C holds both headers, the released one under other names,
so it can be compiled for any target.
"""
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]


def renamed(text: str) -> str:
    return text.replace("segcast_", "released_").replace("SEGCAST_", "RELEASED_")


def declarations(header: Path) -> list[Node]:
    dump = ["clang", "-xc", "-fsyntax-only", "-Xclang", "-ast-dump=json", str(header)]
    return list(json.loads(subprocess.check_output(dump))["inner"])


def members(struct: Node, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each member's path and type. An unnamed inner struct, which may grow, gives its members."""
    inner: Node = {}
    for node in struct.get("inner", []):
        if node["kind"] == "RecordDecl":
            inner = node
        elif node["kind"] == "FieldDecl" and "(unnamed" in node["type"]["qualType"]:
            yield from members(inner, f"{prefix}{node['name']}.")
        elif node["kind"] == "FieldDecl":
            yield prefix + node["name"], node["type"]["qualType"]


def structs(nodes: list[Node]) -> dict[str, dict[str, str]]:
    return {
        node["name"]: dict(members(node))
        for node in nodes
        if node["kind"] == "RecordDecl"
        and node.get("completeDefinition")
        and node.get("name", "").startswith("segcast_")
    }


def require(condition: str, fault: str) -> None:
    print(f'_Static_assert({condition}, "{fault}");')


def require_type(what: str, type_name: str, name: str) -> None:
    require(f"__builtin_types_compatible_p(__typeof__({what}), {type_name})", f"{name}: new type")


def is_reserved(member: str) -> bool:
    return member.rpartition(".")[2].startswith("reserved")


def check_struct(name: str, released: dict[str, str], current: dict[str, str]) -> None:
    old = renamed(name)
    require(f"sizeof({name}) == sizeof({old})", f"{name}: new size")
    require(f"_Alignof({name}) == _Alignof({old})", f"{name}: new alignment")
    for member, type_name in released.items():
        if not is_reserved(member):
            label = f"{name}.{member}"
            require(f"offsetof({name}, {member}) == offsetof({old}, {member})", f"{label}: moved")
            require_type(f"MEMBER({name}, {member})", type_name, label)
    for member in current:
        if member not in released or is_reserved(member):
            rooms = [f"WITHIN({name}, {member}, {old}, {r})" for r in released if is_reserved(r)]
            require(" || ".join(rooms) or "0", f"{name}.{member}: not in reserved room")


def constants(header: Path, nodes: list[Node]) -> list[str]:
    names = re.findall(r"^#define (SEGCAST_\w+) +[-(0-9]", header.read_text(), re.MULTILINE)
    for node in nodes:
        if node["kind"] == "EnumDecl":
            names += [item["name"] for item in node["inner"] if item["kind"] == "EnumConstantDecl"]
    return [name for name in names if not re.fullmatch("SEGCAST_VERSION_(MINOR|PATCH)", name)]


def main(released: Path, current: Path) -> None:
    print(renamed(released.read_text()), current.read_text(), sep="\n")
    print("#define MEMBER(s, m) (((s *)0)->m)")
    print("#define END(s, m) (offsetof(s, m) + sizeof MEMBER(s, m))")
    print("#define WITHIN(s, m, t, n) (offsetof(s, m) >= offsetof(t, n) && END(s, m) <= END(t, n))")
    nodes = declarations(released)
    current_structs = structs(declarations(current))
    for name, released_members in structs(nodes).items():
        check_struct(name, released_members, current_structs.get(name, {}))
    for name in constants(released, nodes):
        require(f"(long long){name} == (long long){renamed(name)}", f"{name}: new value")
    for node in nodes:
        if node["kind"] in ("FunctionDecl", "TypedefDecl") and node["name"].startswith("segcast_"):
            require_type(node["name"], node["type"]["qualType"], node["name"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
