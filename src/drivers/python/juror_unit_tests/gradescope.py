"""Gradescope's decorators: what they say about a test, and stand-ins for a machine without gradescope-utils."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
import sys
from types import ModuleType
from typing import Any, Callable

from .report import Outcome

PACKAGE = "gradescope_utils"
UTILITIES = f"{PACKAGE}.autograder_utils"

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]


def note_on(function: object, name: str) -> Any:
    """What a decorator noted on a test, or None."""
    return getattr(function, f"__{name}__", None)


def with_notes(outcome: Outcome, function: object) -> Outcome:
    """Applies `partial_credit` and `hide_errors`."""
    replacement = note_on(function, "hide_errors")
    if replacement and outcome.kind in ("failed", "error", "error_on_import"):
        outcome = Outcome("failed", str(replacement))
    score, weight = note_on(function, "score"), note_on(function, "weight")
    if score is not None and weight:
        return outcome._replace(score=float(score) / float(weight))
    return outcome


def install(root: str) -> None:
    """Makes the decorators importable, and has `check_submitted_files` look in `root`."""

    def check_submitted_files(paths: list[str], base: str = root) -> list[str]:
        return [path for path in paths if not os.path.isfile(os.path.join(base, path))]

    if importlib.util.find_spec(PACKAGE) is None:
        add_module(PACKAGE, __path__=[])
        add_module(UTILITIES, __path__=[])
        add_module(f"{UTILITIES}.json_test_runner", JSONTestRunner=None)
        decorators = (weight, number, visibility, hide_errors, tags, partial_credit, leaderboard)
        add_module(f"{UTILITIES}.decorators", **{decorator.__name__: decorator for decorator in decorators})
    add_module(f"{UTILITIES}.files", SUBMISSION_BASE=root, check_submitted_files=check_submitted_files)


def add_module(name: str, **members: object) -> None:
    module = ModuleType(name)
    vars(module).update(members)
    sys.modules[name] = module
    parent, _, last = name.rpartition(".")
    if parent:
        setattr(importlib.import_module(parent), last, module)


def noting(name: str, value: object) -> Decorator:
    def decorate(function: Function) -> Function:
        setattr(function, f"__{name}__", value)
        return function

    return decorate


def with_setter(parameter: str, name: str, note: Decorator) -> Decorator:
    """Hands the test a function, as its argument `parameter`, that notes a value under `name`."""

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def test(*arguments: object, **keywords: object) -> object:
            keywords[parameter] = functools.partial(setattr, test, f"__{name}__")
            return function(*arguments, **keywords)

        return note(test)

    return decorate


def weight(val: float) -> Decorator:
    return noting("weight", val)


def number(val: object) -> Decorator:
    return noting("number", val)


def visibility(val: str) -> Decorator:
    return noting("visibility", val)


def hide_errors(val: str = "Test failed") -> Decorator:
    return noting("hide_errors", val)


def tags(*names: str) -> Decorator:
    return noting("tags", names)


def partial_credit(weight: float) -> Decorator:
    return with_setter("set_score", "score", noting("weight", weight))


def leaderboard(column_name: str, sort_order: str = "desc") -> Decorator:
    return with_setter("set_leaderboard_value", "leaderboard_value", noting("leaderboard_column", column_name))
