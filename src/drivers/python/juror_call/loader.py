"""Runs a program's files up to the point at which their functions can be called."""

from __future__ import annotations
import __future__

import ast
import builtins
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, FrameType, ModuleType

from .case_input import names_in
from .files import BUILD_FOLDER, is_of_driver, read
from .report import Report
from .traces import show

# Importing this would cost each case some time.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# A file may fail at many places while it loads, and the call's own error has to stay in sight.
MOST_LOAD_ERRORS_SHOWN = 2
# A file that asks for input more often than this while it loads will not take no for an answer.
MOST_PROMPTS = 20


class Loader:
    """Runs a program's files statement by statement, so that a failed try-out does not cost the functions after it."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.errors = 0
        self.prompts = 0
        self.names: set[str] = set()

    def load(self, module: ModuleType, *, is_imported: bool = False) -> None:
        path = str(module.__file__)
        real_input, builtins.input = builtins.input, self.refuse_input
        try:
            source = read(path)
            whole = compile(source, path, "exec", dont_inherit=True)
            self.names |= names_in(whole)
            # What `from __future__` sets has to hold for each statement.
            flags = whole.co_flags & __future__.annotations.compiler_flag
            for statement in ast.parse(source, path).body:
                code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
                self.run(code, module, is_imported=is_imported)
        finally:
            if builtins.input == self.refuse_input:
                builtins.input = real_input

    def run(self, statement: CodeType, module: ModuleType, *, is_imported: bool) -> None:
        try:
            exec(statement, vars(module))
        except SystemExit:
            pass
        except BaseException as error:
            # The importing file may have another way for that case.
            if is_imported and isinstance(error, ImportError):
                raise
            self.errors += 1
            if self.errors <= MOST_LOAD_ERRORS_SHOWN:
                self.report.add("load-error")
                show(error)
        if self.prompts > MOST_PROMPTS:
            sys.settrace(None)
        self.prompts = 0

    def refuse_input(self, _prompt: object = "", /) -> str:
        """Stands in for `input`. A loop that catches every error and asks again is ended from within its handler."""
        self.prompts += 1
        if self.prompts > MOST_PROMPTS:
            frame: FrameType | None = sys._getframe(1)
            while frame is not None and not is_of_driver(frame.f_code.co_filename):
                frame.f_trace = end_statement
                frame = frame.f_back
            sys.settrace(lambda *_: None)
        raise EOFError("EOF when reading a line")


class OwnFileLoader(SourceFileLoader):
    """Has the Loader run a file that the program imports."""

    loader: Loader

    def exec_module(self, module: ModuleType) -> None:
        self.loader.load(module, is_imported=True)


class OwnFileFinder:
    """Finds modules as Python does, and gives the author's files an OwnFileLoader."""

    def __init__(self, names: list[str], loader: Loader) -> None:
        self.paths = {os.path.join(BUILD_FOLDER, name) for name in names}
        self.loader = loader

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None, /) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec is not None and spec.origin is not None and os.path.abspath(spec.origin) in self.paths:
            spec.loader = own = OwnFileLoader(name, spec.origin)
            own.loader = self.loader
        return spec


def end_statement(_frame: FrameType, event: str, _argument: object) -> None:
    """A trace function."""
    if event == "line":
        raise SystemExit
