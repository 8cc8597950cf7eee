"""Reads the public header's constants, structs and calls, with Clang as the parser."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

NOTICE = "Generated from segcast.h by tools/bindings/generate.py. Do not edit."
CALLBACK = "callback"  # the name of every type of function pointer

Node = dict[str, Any]  # of Clang's syntax tree


@dataclass(frozen=True)
class Type:
    """A type with no qualifier, and none of the header's own aliases."""

    name: str
    pointers: int = 0


@dataclass(frozen=True)
class Constant:
    name: str
    type: Type
    text: str  # a literal with no suffix, which all three languages read


@dataclass(frozen=True)
class Variable:
    """A parameter or a member. One that is a struct has that struct's members."""

    name: str
    type: Type
    members: tuple["Variable", ...] = ()

    @property
    def is_anonymous_struct(self) -> bool:
        return self.type.name == ""


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[Variable, ...]  # none if it is opaque


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: tuple[Variable, ...]


class Header:
    def __init__(self, path: Path) -> None:
        self.constants = list(_macros(_clang(path, "-E", "-dD")))
        self.structs: dict[str, Struct] = {}
        self.functions: list[Function] = []
        self._aliases: dict[str, Type] = {}
        for node in json.loads(_clang(path, "-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
            if node["kind"] == "EnumDecl":
                self.constants += map(_enumerator, _children(node, "EnumConstantDecl"))
            elif node.get("name", "").startswith("segcast_"):
                self._declare(node)

    def _declare(self, node: Node) -> None:
        name = node["name"]
        if node["kind"] == "RecordDecl":
            self.structs.pop(name, None)  # so that structs keep the order of their definitions
            self.structs[name] = Struct(name, self._members(node))
        elif node["kind"] == "TypedefDecl":
            self._aliases[name] = self._type(node["type"]["qualType"])
        elif node["kind"] == "FunctionDecl":
            result = self._type(node["type"]["qualType"].partition("(")[0])
            parameters = tuple(map(self._variable, _children(node, "ParmVarDecl")))
            self.functions.append(Function(name, result, parameters))
        else:
            raise ValueError(f"cannot bind {name}, which is a {node['kind']}")

    def _members(self, record: Node) -> tuple[Variable, ...]:
        members = []
        nested = None  # an anonymous struct comes just before the member that has it as its type
        for node in record.get("inner", []):
            if node["kind"] == "RecordDecl":
                nested = self._members(node)
            elif node["kind"] == "FieldDecl":
                members.append(Variable(node["name"], Type(""), nested) if nested
                               else self._variable(node))
                nested = None
        return tuple(members)

    def _variable(self, node: Node) -> Variable:
        kind = self._type(node["type"]["qualType"])
        embedded = None if kind.pointers else self.structs.get(kind.name)
        return Variable(node["name"], kind, embedded.members if embedded else ())

    def _type(self, text: str) -> Type:
        if "(*)" in text:
            return Type(CALLBACK)
        match = re.fullmatch(r"(?:const )?(?:struct )?(\w+) ?(\**)", text)
        if not match:
            raise ValueError(f"cannot bind the type {text}")
        base = self._aliases.get(match[1], Type(match[1]))
        return Type(base.name, base.pointers + len(match[2]))


def _clang(path: Path, *flags: str) -> str:
    command = [os.environ.get("CLANG", "clang"), "-xc", "-std=c11", "-ffreestanding", *flags]
    return subprocess.check_output([*command, path], text=True)


def _children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def _enumerator(node: Node) -> Constant:
    (value,) = _children(node, "ConstantExpr")
    return Constant(node["name"], Type("int32_t"), value["value"])


def _macros(preprocessed: str) -> Iterator[Constant]:
    types = {"": "int32_t", "U": "uint32_t", "F": "float"}
    for name, body in re.findall(r"^#define (SEGCAST_\w+) +(\S.*)$", preprocessed, re.MULTILINE):
        match = re.fullmatch(r"(0x[0-9A-F]+|[0-9.]+)([UF]?)", body)
        if not match:
            raise ValueError(f"cannot bind {name}, because {body} is not a plain number")
        yield Constant(name, Type(types[match[2]]), match[1])
