"""Lays out generated source."""

from collections.abc import Iterable

WIDTH = 100


def fill(first: str, items: Iterable[str], last: str, indent: str) -> list[str]:
    """`first`, the items with spaces between them, and `last`. No item is broken."""
    words = list(items) or [""]
    words[-1] += last
    lines = [first + words[0]]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) <= WIDTH:
            lines[-1] += " " + word
        else:
            lines.append(indent + word)
    return lines


def commas(items: Iterable[str]) -> list[str]:
    """Each item but the last with a comma after it."""
    words = list(items)
    return [word + "," for word in words[:-1]] + words[-1:]


def paragraphs(blocks: Iterable[list[str]]) -> list[str]:
    """The blocks' lines, with an empty one between blocks."""
    return [line for block in blocks for line in ["", *block]][1:]
