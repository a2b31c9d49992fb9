"""A test that a framework found."""

from __future__ import annotations

from typing import NamedTuple


class FoundTest(NamedTuple):
    file: str
    # The classes around it and its own name, with `::` between.
    name: str
    function: object
    is_disabled: bool
    # How many sets of its parameters are left out.
    disabled_parts: int = 0


def is_marked_to_skip(*holders: object) -> bool:
    """Whether one of unittest's decorators says that a test, or its class, is not meant to pass."""
    marks = ("__unittest_skip__", "__unittest_expecting_failure__")
    return any(getattr(holder, mark, False) is True for holder in holders for mark in marks)
