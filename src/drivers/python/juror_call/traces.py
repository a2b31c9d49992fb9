"""Reads and prints tracebacks."""

from __future__ import annotations

import sys
from types import TracebackType

from .files import INPUT_FILE, is_of_driver


def steps_of(error: BaseException) -> list[TracebackType]:
    steps = []
    step = error.__traceback__
    while step is not None:
        steps.append(step)
        step = step.tb_next
    return steps


def show(error: BaseException) -> None:
    """Prints a traceback without the driver's part."""
    trace = None
    for step in reversed(steps_of(error)):
        path = step.tb_frame.f_code.co_filename
        if path != INPUT_FILE and not is_of_driver(path) and not path.startswith("<frozen importlib"):
            trace = TracebackType(trace, step.tb_frame, step.tb_lasti, step.tb_lineno)
    redirected, sys.stderr = sys.stderr, sys.__stderr__
    sys.__excepthook__(type(error), error.with_traceback(trace), trace)
    sys.stderr = redirected


def absent_name(error: BaseException) -> str | None:
    """The name that the input itself, and not the program, failed to find."""
    if type(error) is NameError and steps_of(error)[-1].tb_frame.f_code.co_filename == INPUT_FILE:
        return str(error).split("'")[1]
    return None
