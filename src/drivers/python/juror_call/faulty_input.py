"""Tells an input that fails by itself from one that the program makes fail."""

from __future__ import annotations

import sys
from types import FrameType, ModuleType

from .case_input import GIVEN_PREFIX, Input
from .files import INPUT_FILE, is_in_build, is_of_driver
from .traces import steps_of


class StandIn:
    """Takes the place of all that the program defines, and notes whether it is used."""

    is_used = False

    def __call__(self, *_arguments: object, **_keywords: object) -> None:
        StandIn.is_used = True
        raise SystemExit

    __getattr__ = __call__


def note_use(frame: FrameType, _event: str, _argument: object) -> None:
    """A profile function. A helper of the teacher's may have a way of its own to the program."""
    if is_in_build(frame.f_code.co_filename):
        StandIn.is_used = True
        raise SystemExit


def own_fault(case: Input, error: BaseException, given: dict[str, object], module: ModuleType) -> str | None:
    """Where and how the input fails, if it fails alike without the program. That leaves the program unusable."""
    steps = [step for step in steps_of(error) if not is_of_driver(step.tb_frame.f_code.co_filename)]
    paths = [step.tb_frame.f_code.co_filename for step in steps]
    if paths[:1] != [INPUT_FILE] or isinstance(error, SyntaxError) or any(map(is_in_build, paths)):
        return None
    said = f"{type(error).__name__}: {error}"
    namespace = vars(module)
    for name in namespace:
        if not name.startswith(("__", GIVEN_PREFIX)) and (name not in given or namespace[name] is not given[name]):
            namespace[name] = StandIn()
    for name, other in list(sys.modules.items()):
        if is_in_build(str(getattr(other, "__file__", ""))):
            sys.modules[name] = StandIn()  # type: ignore[assignment]
    sys.setprofile(note_use)
    try:
        case.evaluate(namespace)
    except BaseException as again:
        if not StandIn.is_used and said == f"{type(again).__name__}: {again}":
            return f"line {steps[0].tb_lineno}: {said}"
    return None
