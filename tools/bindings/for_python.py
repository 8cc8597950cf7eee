"""Writes the Python package's constants, and visitors of the structs for its extension module."""

from collections.abc import Iterator

from header import CALLBACK, NOTICE, Header, Struct, Variable
from lines import paragraphs

GUARD = "SEGCAST_PYTHON_MEMBERS_H"


def _columns(members: tuple[Variable, ...], path: str = "r.") -> Iterator[str]:
    """Each pointer that has a stride, those of embedded structs included."""
    for member in members:
        if member.name == "stride":
            for each in member.members:
                yield f'f("{each.name}", {path}{each.name}, {path}stride.{each.name});'
        else:
            yield from _columns(member.members, f"{path}{member.name}.")


def _values(members: tuple[Variable, ...], path: str = "") -> Iterator[str]:
    """Each plain number."""
    for member in members:
        if not member.members and not member.type.pointers and member.type.name != CALLBACK:
            yield f'f("{path}{member.name}", r.{path}{member.name});'
        elif member.name != "stride":
            yield from _values(member.members, f"{path}{member.name}.")


def _visitors(struct: Struct) -> Iterator[list[str]]:
    for name, visit in (("for_each_column", _columns), ("for_each_value", _values)):
        body = [f"    {line}" for line in visit(struct.members)]
        parameters = f"{struct.name} &r, F f" if body else f"{struct.name} & /*r*/, F /*f*/"
        yield [f"template <class F> void {name}({parameters}) {{", *body, "}"]


def files(header: Header) -> dict[str, list[str]]:
    constants = [f"{each.name.removeprefix('SEGCAST_')}: Final = {each.text}"
                 for each in header.constants]
    structs = [struct for struct in header.structs.values() if struct.members]
    return {
        "python/segcast/_header.py": paragraphs(
            [[f'"""{NOTICE}"""'], ["from typing import Final"], constants]),
        "python/native/members.h": paragraphs([
            [f"/* {NOTICE} */", f"#ifndef {GUARD}", f"#define {GUARD}"],
            ["#include <segcast/segcast.h>"],
            *(visitor for struct in structs for visitor in _visitors(struct)),
            ["#endif"],
        ]),
    }
