"""Pastes the library's sources into one file.

The shared headers come first, and then each source file. The kernels are pasted again for each back
end. A file's own macros end with it, and its own names get its path as a suffix if another file has
them too. Functions that files lend each other become static.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "src"
FOR_EACH_BACKEND = re.compile(r"(kernel/(?!lanes\.)|sse/|neon/|wasm/|base/contraction\.h)")
INCLUDE = re.compile(r'^#include "(.*)"\n', re.MULTILINE)
GUARD = re.compile(r"#ifndef (SEGCAST_\w+_H)\n#define \1\n(.*)#endif\n$", re.DOTALL)
TOKEN = re.compile(
    r"""/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    r"|#\s*include\s*<.*?>|->|\d[\w.]*|\w+|\S",
    re.DOTALL,
)
DIRECTIVE = re.compile(r"^\s*#(?:.*\\\n)*.*$|^SC_(?:BEGIN|END|KEEP)_.*$", re.MULTILINE)
# These take a struct and the name of one of its members.
MEMBER_MACROS = {"SC_COLUMN", "SC_OUTPUT", "SC_BAD_STRIDE", "offsetof"}
PRIVATE = {"static", "SC_INLINE", "typedef"}

PREAMBLE = """\
/* segcast {version}, as one file. It is generated: change the sources that it was made from.
 * Compile it with optimisation, beside segcast.h. It needs no other flag.
 *
{licence} */
#include "segcast.h"

#if defined(__GNUC__) && !defined(__OPTIMIZE__)
#pragma message("segcast is being compiled without optimisation, and will be many times slower")
#endif
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("O3")
#endif
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wshadow"
#endif

#ifndef SC_PRIVATE
#define SC_PRIVATE static
{renames}#endif
"""


@dataclass
class Definition:
    """A name at file scope."""

    name: str
    start: int  # of its declaration, in the text
    is_private: bool
    is_function: bool


def code_tokens(text: str) -> list[re.Match[str]]:
    return [token for token in TOKEN.finditer(text) if not token[0].startswith("/*")]


def definitions(text: str) -> Iterator[Definition]:
    tokens = code_tokens(DIRECTIVE.sub(lambda found: " " * len(found[0]), text))
    words = [token[0] for token in tokens] + ["", ""]
    first, nesting, in_value, in_body = 0, list[str](), False, False
    for at, word in enumerate(words[:-2]):
        before, after = words[at - 1], words[at + 1]
        start, private = tokens[first].start(), not PRIVATE.isdisjoint(words[first:at])
        if word in "({[":
            in_body |= word == "{" and before == ")" and not nesting and not in_value
            nesting.append("enum" if word == "{" and "enum" in (words[at - 2], before) else word)
        elif word in ")}]":
            nesting.pop()
        if not nesting and (word == ";" or (word == "}" and in_body)):
            first, in_value, in_body = at + 1, False, False
        elif not nesting and word in "=,":
            in_value = word == "="
        elif not word.isidentifier() or in_value or in_body or before == "typedef":
            continue
        elif nesting[-1:] == ["enum"] and before in "{,":
            yield Definition(word, start, True, False)
        elif before == "(" and words[at - 2].startswith("SC_DEFINE_"):
            yield Definition(word, start, True, True)
        elif before in ("struct", "union", "enum") and after == "{":
            yield Definition(word, start, True, False)
        elif nesting == ["("] and words[at - 2:at] == ["(", "*"] and words[at - 3] != "sizeof":
            yield Definition(word, start, private, False)
        elif not nesting and at > first and after in "([=,;" and words[at + 2] != "*":
            yield Definition(word, start, private, after == "(")


def uses(text: str, names: set[str]) -> Iterator[int]:
    """Where these names end, except as the members of structs."""
    tokens = code_tokens(text)
    words = [token[0] for token in tokens] + [""]
    nesting: list[str] = []
    for at, word in enumerate(words[:-1]):
        before, after = words[at - 1], words[at + 1]
        if word == "{":
            nesting.append("members" if {"struct", "union"} & {before, words[at - 2]} else word)
        elif word in "([":
            nesting.append("(*" if after == "*" else before)
        elif word in ")}]":
            nesting.pop()
        elif word in names and before not in (".", "->"):
            declares = nesting[-1:] == ["members"] and after in ";,[:"
            is_argument = bool(nesting) and nesting[-1] in MEMBER_MACROS and after == ")"
            if not (declares or is_argument or nesting[-2:] == ["members", "(*"]):
                yield tokens[at].end()


def with_insertions(text: str, insertions: dict[int, str]) -> str:
    places = sorted(insertions)
    pieces = (text[a:b] + insertions.get(b, "") for a, b in zip([0, *places], places))
    return "".join(pieces) + text[max(places, default=0):]


def read(name: str) -> str:
    text = (SOURCES / name).read_text(encoding="utf-8")
    text = text.replace("#include <segcast/segcast.h>\n", "")
    return f"/* ==== {name} */\n" + GUARD.sub(r"\2", text)


def paste(name: str, seen: set[str], shared: dict[str, str]) -> str:
    """A file with its back end's headers in place. The others that it needs go to `shared`."""

    def include(found: re.Match[str]) -> str:
        header = found[1]
        if FOR_EACH_BACKEND.match(header):
            if header not in seen:
                seen.add(header)
                return paste(header, seen, shared)
        elif header not in shared:
            shared[header] = paste(header, set(), shared)
        return ""

    return INCLUDE.sub(include, read(name))


def finish(text: str, suffix: str, clashing: set[str]) -> str:
    """Gives a text's clashing names their suffix, and makes its lent functions static."""
    found = list(definitions(text))
    renamed = {each.name for each in found if each.is_private} & clashing
    insertions = dict.fromkeys(uses(text, renamed), suffix)
    for each in found:
        if each.is_function and not each.is_private and each.name.startswith("sc_"):
            insertions[each.start] = "SC_PRIVATE "
    return with_insertions(text, insertions)


def amalgamate(header: str) -> str:
    shared: dict[str, str] = {}
    names = sorted(path.relative_to(SOURCES).as_posix() for path in SOURCES.rglob("*.c"))
    shared["base/compiler.h"] = read("base/compiler.h")  # Its pragmas come before all code.
    units = {name: paste(name, set(), shared) for name in names}
    headers = "".join(shared.values())
    found = [list(definitions(text)) for text in (headers, *units.values())]
    owners = Counter(name for each in found for name in {one.name for one in each})
    clashing = {name for name, count in owners.items() if count > 1}
    variables = {one.name for one in found[0] if not (one.is_private or one.is_function)}

    version = ".".join(re.findall(r"#define SEGCAST_VERSION_\w+ (\d+)", header))
    licence = (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines()
    parts = [
        PREAMBLE.format(
            version=version,
            licence="".join(f" * {line}".rstrip() + "\n" for line in licence),
            renames="".join(f"#define {name} segcast_i_{name[3:]}\n" for name in sorted(variables)),
        ),
        finish(headers, "", set()),
    ]
    for name, text in units.items():
        parts.append(finish(text, "_" + re.sub(r"\W", "_", name[:-2]), clashing))
        macros = dict.fromkeys(re.findall(r"^#define ([A-Za-z]\w*)", text, re.MULTILINE))
        parts += [f"#undef {macro}\n" for macro in macros]
    return "".join(parts)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    header = (ROOT / "include/segcast/segcast.h").read_text(encoding="utf-8")
    (folder / "segcast.h").write_text(header, encoding="utf-8")
    (folder / "segcast.c").write_text(amalgamate(header), encoding="utf-8")


if __name__ == "__main__":
    main()
