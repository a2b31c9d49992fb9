"""Stand-ins for the modules that students are to hand in, so that the tests load without anyone's work."""

from __future__ import annotations

import importlib.abc
import importlib.machinery
import sys
from collections.abc import Sequence
from types import FrameType, ModuleType
from unittest.mock import MagicMock

from .project import Project

# An absent module of one of these names is a library to install, and no student's.
LIBRARIES = frozenset(
    """bs4 cv2 dateutil django flask freezegun hypothesis matplotlib mock networkx nose numpy pandas parameterized
    pexpect PIL pycodestyle pytest pytest_asyncio pytest_check pytest_mock requests scipy sklearn sympy torch
    timeout_decorator yaml""".split()  # noqa: SIM905 - a list would take a line for each
)


class StandIn(ModuleType):
    """A package that has any name that is asked for."""

    def __getattr__(self, name: str) -> object:
        if name.startswith(("__", "pytest")) or name in ("load_tests", "setUpModule", "tearDownModule"):
            raise AttributeError(name)
        # A test may derive a class from it, which must then be a class.
        value = AnyClass(name, (), {"__init__": lambda *_, **__: None}) if name[0].isupper() else MagicMock()
        setattr(self, name, value)
        return value


class AnyClass(type):
    def __getattr__(cls, name: str) -> object:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return MagicMock()


class Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Asked last. It supplies what a teacher's file imports and nothing else has."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.supplied: set[str] = set()

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        is_wanted = fullname in self.project.student_modules or self.project.is_teachers(importing_file())
        if fullname.partition(".")[0] in LIBRARIES or not is_wanted:
            return None
        if path and not all(self.project.relative(folder) for folder in path):
            return None
        self.supplied.add(fullname)
        return importlib.machinery.ModuleSpec(fullname, self, is_package=True)

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> ModuleType:
        return StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """A stand-in has no code."""


def importing_file() -> str:
    frame: FrameType | None = sys._getframe(2)
    while frame and "importlib" in frame.f_code.co_filename:
        frame = frame.f_back
    return frame.f_code.co_filename if frame else "<none>"
