"""Loads a Python program, evaluates one input in its namespace, and reports the value.

This runs in the sandbox and never sees an answer. src/toolchain/call_driver.rs describes the list of files.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import PathFinder
from types import ModuleType

from juror_call.case_input import Input
from juror_call.faulty_input import own_fault
from juror_call.files import BUILD_FOLDER, DRIVER_FOLDER, INPUT_FILE, read
from juror_call.loader import Loader, OwnFileFinder
from juror_call.modules import borrow_names, new_module, set_search_path
from juror_call.notation import DEEPEST_VALUE, NotPlainError, notation
from juror_call.report import Report
from juror_call.traces import absent_name, show


def allow_long_integers() -> None:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)


def report_value(value: object, report: Report) -> None:
    allow_long_integers()
    sys.setrecursionlimit(10 * DEEPEST_VALUE)
    try:
        text = notation(value)
    except NotPlainError as error:
        report.add("not-plain", str(error))
    except (TypeError, ValueError, OverflowError):
        report.add("not-plain", f"an object of the type {type(value).__name__} with no plain content")
    else:
        report.add("value", text)


def run(report: Report) -> int:
    """Returns the exit status."""
    allow_long_integers()
    try:
        case = Input(read(INPUT_FILE))
    except SyntaxError as error:
        report.add("bad-input", f"line {error.lineno}: {error.msg}" if error.lineno else error.msg)
        return 0
    except (ValueError, RecursionError, MemoryError) as error:
        report.add("bad-input", str(error) or "it is too large")
        return 0
    os.remove(INPUT_FILE)

    files: dict[str, list[str]] = {"prelude": [], "entry": [], "other": []}
    for item in os.fsdecode(read(os.path.join(DRIVER_FOLDER, "files"))).split("\0"):
        role, _, name = item.partition(" ")
        files[role].append(name)
    set_search_path(files["entry"][0])
    module = new_module(files["entry"][0])
    for name in files["prelude"]:
        report.add("prelude")
        path = os.path.join(BUILD_FOLDER, name)
        try:
            exec(compile(read(path), path, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            show(error)
            return 1
    return call(case, module, files["other"], report)


def call(case: Input, module: ModuleType, others: list[str], report: Report) -> int:
    """Loads the program into the prelude's module, and evaluates the input. Returns the exit status."""
    report.add("loading")
    given, loader = dict(vars(module)), Loader(report)
    if others:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), OwnFileFinder(others, loader))
    try:
        loader.load(module)
        borrow_names(case.names, vars(module), others, loader)
        builtin = case.lone_builtin(vars(module))
        if builtin is not None:
            report.add("absent", builtin)
            return 0
        case.keep_given(given, vars(module), loader.names)
        report.add("calling")
        value = case.evaluate(vars(module))
    except SystemExit:
        return 0
    except BaseException as error:
        absent = absent_name(error)
        if absent is not None:
            report.add("absent", absent)
            return 0
        trace = error.__traceback__
        show(error)
        fault = own_fault(case, error.with_traceback(trace), given, module)
        if fault is not None:
            report.add("failing-input", fault)
        return 1
    report_value(value, report)
    return 0


def main() -> None:
    # The program may replace these.
    end, streams = os._exit, [sys.stdout, sys.stderr]
    status = run(Report())
    try:
        for stream in streams:
            stream.flush()
    finally:
        # Threads and exit handlers of the program have no say any more.
        end(status)


if __name__ == "__main__":
    main()
