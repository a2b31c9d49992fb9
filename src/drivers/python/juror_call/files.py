"""Where the driver, the program and the input lie."""

from __future__ import annotations

import os

INPUT_FILE = ".juror-input"
PACKAGE_FOLDER = os.path.dirname(os.path.abspath(__file__))
DRIVER_FOLDER = os.path.dirname(PACKAGE_FOLDER)
BUILD_FOLDER = os.path.dirname(DRIVER_FOLDER)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def is_in_build(path: str) -> bool:
    """Whether it is a file of the author's or the teacher's."""
    return path.startswith(BUILD_FOLDER + os.sep) and not is_of_driver(path)


def is_of_driver(path: str) -> bool:
    """Preludes lie in other folders below the driver's, and are not its own."""
    return os.path.dirname(path) in (DRIVER_FOLDER, PACKAGE_FOLDER)
