"""Writes the ES module's constants, layouts and exports, for wasm32."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from header import CALLBACK, NOTICE, Function, Header, Struct, Type, Variable
from lines import fill, paragraphs

ARRAYS = {
    "float": "Float32Array", "uint32_t": "Uint32Array", "size_t": "Uint32Array",
    "uint8_t": "Uint8Array", "int8_t": "Int8Array",
}
WORDS = {"float", "int32_t", "uint32_t", "size_t", CALLBACK}
# web/one_ray.c wraps each call that takes one ray.
ONE_RAY = tuple(Variable(name, Type("void", 1)) for name in ("subject", "ray", "result", "options"))


@dataclass(frozen=True)
class Word:
    name: str
    type: Type
    is_stride: bool


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))


def _words(members: tuple[Variable, ...], parent: str = "") -> Iterator[Word]:
    """An embedded struct's members keep their names. An anonymous one's get its name in front."""
    for member in members:
        if member.members:
            yield from _words(member.members, member.name if member.is_anonymous_struct else "")
        elif member.type.pointers or member.type.name in WORDS:
            prefix = "" if parent in ("", "stride") else parent + "_"
            yield Word(_camel(prefix + member.name), member.type, parent == "stride")
        else:
            raise ValueError(f"cannot lay out {member.name}, which is not one 32-bit word")


def _columns(struct: Struct) -> dict[str, str]:
    """The array type of each member that has a stride."""
    words = list(_words(struct.members))
    strided = {word.name for word in words if word.is_stride}
    return {word.name: ARRAYS[word.type.name] for word in words
            if word.name in strided and not word.is_stride}


def _layout(struct: Struct) -> list[str]:
    words = list(_words(struct.members))
    at = {word.name: i for i, word in enumerate(words) if not word.is_stride}
    strides = {word.name: i for i, word in enumerate(words) if word.is_stride}
    if len(at) + len(strides) != len(words):
        raise ValueError(f"two members of {struct.name} have one name")
    fields = [f"    {{ name: '{name}', type: {array}, "
              f"pointer: {at[name]}, stride: {strides[name]} }},"
              for name, array in _columns(struct).items()]
    return [
        f"export const {struct.name.removeprefix('segcast_').upper()} = {{",
        f"  words: {len(words)},",
        *fill("  at: { ", (f"{name}: {word}," for name, word in at.items()), " },", "    "),
        *(["  fields: [", *fields, "  ],"] if fields else []),
        "} as const;",
    ]


def _column_types(structs: list[Struct]) -> list[str]:
    types: dict[str, str] = {}
    for struct in structs:
        for name, array in _columns(struct).items():
            types.setdefault(name, array)
    return ["/** Each column's type, in the first struct that has it. */",
            "export const COLUMN_TYPES = {",
            *fill("  ", (f"{name}: {array}," for name, array in types.items()), "", "  "), "};"]


def _exported(function: Function) -> Function:
    if function.name.endswith("_one"):
        return Function(function.name + "_at", function.result, ONE_RAY)
    return function


def _signature(function: Function) -> list[str]:
    parameters = [f"{_camel(each.name)}: number," for each in function.parameters]
    if parameters:
        parameters[-1] = parameters[-1].rstrip(",")
    result = "void" if function.result == Type("void") else "number"
    return fill(f"  {function.name}: (", parameters, f") => {result};", "    ")


def files(header: Header) -> dict[str, list[str]]:
    structs = [struct for struct in header.structs.values() if struct.members]
    exports = [_exported(function) for function in header.functions]
    symbols = ["_malloc", "_free", *(f"_{function.name}" for function in exports)]
    return {
        "web/src/raw.ts": paragraphs([
            [f"// {NOTICE}", "// A struct is so many 32-bit words, and `at` has each member's."],
            [f"export const {each.name.removeprefix('SEGCAST_')} = {each.text};"
             for each in header.constants],
            _column_types(structs),
            *map(_layout, structs),
            ["export interface Exports {",
             *(line for function in exports for line in _signature(function)), "}"],
        ]),
        "web/exports.json": json.dumps(symbols, indent=2).splitlines(),
    }
