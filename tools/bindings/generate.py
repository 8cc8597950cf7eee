#!/usr/bin/env python3
"""Writes the raw layers of the .NET, JavaScript and Python bindings from the public header."""

import argparse
import sys
from pathlib import Path

import for_dotnet
import for_python
import for_web
from header import Header

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")
    check = parser.parse_args().check

    header = Header(ROOT / "include/segcast/segcast.h")
    files = for_dotnet.files(header) | for_python.files(header) | for_web.files(header)
    stale = []
    for name, lines in files.items():
        path, text = ROOT / name, "\n".join(lines) + "\n"
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        stale.append(name)
        if not check:
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"wrote {name}")
    if check and stale:
        sys.exit(f"stale: {', '.join(stale)}. Run tools/bindings/generate.py.")


if __name__ == "__main__":
    main()
