"""Writes the namespace Segcast.Raw."""

from itertools import groupby

from header import CALLBACK, NOTICE, Constant, Function, Header, Type, Variable
from lines import commas, fill, paragraphs

INDENT = " " * 4
KEYWORDS = {"base", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}
TYPES = {
    "char": "byte", "uint8_t": "byte", "int8_t": "sbyte", "int32_t": "int", "uint32_t": "uint",
    "uint64_t": "ulong", "size_t": "nuint", CALLBACK: "System.IntPtr",
}

NATIVE = """\
    /// <summary>
    /// The calls and constants of segcast.h, under its names. Every argument is a number or a plain
    /// pointer, so nothing is marshalled and nothing is checked.
    /// </summary>
    public static unsafe class Native
    {
#if SEGCAST_STATIC || ((UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR)
        private const string Library = "__Internal";
#else
        private const string Library = "segcast";
#endif
"""


def _type(kind: Type) -> str:
    return TYPES.get(kind.name, kind.name) + "*" * kind.pointers


def _name(variable: Variable) -> str:
    return "@" * (variable.name in KEYWORDS) + variable.name


def _member_type(member: Variable) -> str:
    return f"{member.name}_members" if member.is_anonymous_struct else _type(member.type)


def _constant(constant: Constant) -> str:
    suffix = "F" if constant.type.name == "float" else ""
    declaration = f"{_type(constant.type)} {constant.name}"
    return f"{INDENT * 2}public const {declaration} = {constant.text}{suffix};"


def _function(function: Function) -> list[str]:
    start = f"{INDENT * 2}public static extern {_type(function.result)} {function.name}("
    parameters = commas(f"{_type(each.type)} {_name(each)}" for each in function.parameters)
    return [f"{INDENT * 2}[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]",
            *fill(start, parameters, ");", INDENT * 3)]


def _struct(name: str, members: tuple[Variable, ...], indent: str) -> list[str]:
    inner = indent + INDENT
    fields = [line for kind, run in groupby(members, _member_type)
              for line in fill(f"{inner}public {kind} ", commas(map(_name, run)), ";",
                               inner + INDENT)]
    nested = [_struct(_member_type(each), each.members, inner)
              for each in members if each.is_anonymous_struct]
    unsafe = "unsafe " * any(each.type.pointers for each in members)
    return [f"{indent}public {unsafe}struct {name}", indent + "{", *paragraphs([fields, *nested]),
            indent + "}"]


def _file(imports: list[str], body: list[str]) -> list[str]:
    return [f"// {NOTICE}", *imports, "", "namespace Segcast.Raw", "{", *body, "}"]


def files(header: Header) -> dict[str, list[str]]:
    constants = [_constant(constant) for constant in header.constants]
    native = paragraphs([NATIVE.splitlines(), constants, *map(_function, header.functions)])
    structs = paragraphs(_struct(each.name, each.members, INDENT)
                         for each in header.structs.values())
    return {
        "dotnet/src/Raw/Native.cs": _file(["using System.Runtime.InteropServices;"],
                                          [*native, INDENT + "}"]),
        "dotnet/src/Raw/Structs.cs": _file([], structs),
    }
