"""Writes the Python package's constants, and the lists of columns for its extension module."""

from header import NOTICE, Header, Struct
from lines import WIDTH, fill, paragraphs


def _columns(struct: Struct) -> list[str]:
    calls = (f"X({name})" for name in struct.columns)
    lines = fill(f"#define COLUMNS_OF_{struct.name}(X) ", calls, "", " " * 4, WIDTH - 2)
    return [line + " \\" for line in lines[:-1]] + lines[-1:]


def files(header: Header) -> dict[str, list[str]]:
    constants = [f"{each.name.removeprefix('SEGCAST_')}: Final = {each.text}"
                 for each in header.constants]
    guard = "SEGCAST_PYTHON_COLUMNS_H"
    return {
        "python/segcast/_header.py": paragraphs(
            [[f'"""{NOTICE}"""'], ["from typing import Final"], constants]),
        "python/native/columns.h": paragraphs([
            [f"/* {NOTICE} */", f"#ifndef {guard}", f"#define {guard}"],
            ["/* clang-format off */"],
            *(_columns(each) for each in header.structs.values() if each.columns),
            ["/* clang-format on */"],
            ["#endif"],
        ]),
    }
