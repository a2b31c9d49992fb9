"""Does for each request what `python -m py_compile FILE` does. It runs none of what it reads."""

from __future__ import annotations

import os
import py_compile
import sys
import warnings

CONTROL = 3
LONGEST_REQUEST = 1 << 16
FAILED = 1 << 8


def status_of(name: str) -> int:
    try:
        py_compile.compile(name, doraise=True)
    except (py_compile.PyCompileError, OSError):
        return FAILED
    return 0


def main() -> None:
    # Whatever earns a warning, or nests nearly too deeply, is left to the plain command.
    warnings.simplefilter("error")
    sys.setrecursionlimit(sys.getrecursionlimit() // 2)
    os.write(CONTROL, b"0 0 0")
    while request := os.read(CONTROL, LONGEST_REQUEST):
        _, name = os.fsdecode(request).split("\0")
        os.write(CONTROL, f"{status_of(name)} 0 0".encode())


main()
