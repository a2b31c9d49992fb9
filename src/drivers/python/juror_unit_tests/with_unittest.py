"""Finds and runs tests with the standard library's unittest."""

from __future__ import annotations

import importlib
import os
import sys
import unittest
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from . import gradescope, report
from .found import FoundTest, is_marked_to_skip
from .project import Project
from .report import Outcome


def find(project: Project, file: str, passed_over: set[str]) -> list[FoundTest]:
    """A class that the file imports counts unless `passed_over` has its name, which it then gets."""
    module = load(project, file)
    tests = tests_in(project, module)
    imported = {type(test) for test in tests if type(test).__module__ != module.__name__}
    if hasattr(module, "load_tests"):
        imported.clear()
    tests = [test for test in tests if type(test) not in imported or type(test).__name__ not in passed_over]
    passed_over.update(one.__name__ for one in imported)
    found = []
    for test in tests:
        function = function_of(test)
        found.append(FoundTest(file, name_of(test), function, is_marked_to_skip(function, type(test))))
    return found


def run(project: Project, file: str, name: str) -> Outcome:
    result = Recorder(project)
    try:
        tests = [test for test in tests_in(project, load(project, file)) if name_of(test) == name]
        if not tests:
            return Outcome("unreported")
        # A suite also calls the set-up of the class and of the module.
        unittest.TestSuite(tests).run(result)
    except BaseException as error:  # Whatever a student's code raises is this test's outcome
        return report.of_error(project, error, is_assertion=False)
    outcome = result.failure or Outcome("passed" if result.passed == len(tests) else "unreported")
    return gradescope.with_notes(outcome, function_of(tests[0]))


def adapt(project: Project) -> None:
    """Called before any file of the project's is imported."""
    # unittest takes a test that raises this for passed. An empty tuple catches nothing.
    setattr(unittest.case, "_ShouldStop", ())  # noqa: B010 - mypy knows no private names
    if project.runs_disabled:
        unittest.skip = lambda reason: reason if callable(reason) else lambda test: test


def load(project: Project, file: str) -> ModuleType:
    """Imports a test file as a part of its package. Its neighbours can be imported too, as under `discover`."""
    adapt(project)
    project.make_importable()
    folder, base_name = os.path.split(os.path.join(project.root, file))
    parts = [os.path.splitext(base_name)[0]]
    sys.path.insert(0, folder)
    while folder != project.root and project.is_teachers(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        parts.insert(0, package)
    sys.path.insert(0, folder)
    return importlib.import_module(".".join(parts))


def tests_in(project: Project, module: ModuleType) -> list[unittest.TestCase]:
    loader = unittest.TestLoader()
    suite = loader.loadTestsFromModule(module)
    if loader.errors:
        raise RuntimeError(loader.errors[0])
    if hasattr(module, "load_tests"):
        return list(flatten(suite))
    return [test for test in flatten(suite) if belongs_to(project, module, type(test))]


def belongs_to(project: Project, module: ModuleType, test_class: type) -> bool:
    """An imported class does not if it is the student's, or another test file's."""
    if test_class.__module__ == module.__name__:
        return True
    file = getattr(sys.modules.get(test_class.__module__), "__file__", None) or "<none>"
    return project.is_teachers(file) and project.relative(file) not in project.test_files


def flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for member in suite:
        if isinstance(member, unittest.TestSuite):
            yield from flatten(member)
        else:
            yield member


def name_of(test: unittest.TestCase) -> str:
    return f"{type(test).__name__}::{test.id().rpartition(type(test).__qualname__ + '.')[2]}"


def function_of(test: unittest.TestCase) -> object:
    return getattr(test, test._testMethodName)


class Recorder(unittest.TestResult):
    """Keeps the first failure."""

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project = project
        self.passed = 0
        self.failure: Outcome | None = None

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.passed += 1

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.failure = self.failure or report.of_error(self.project, err[1], is_assertion=True)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.failure = self.failure or report.of_error(self.project, err[1], is_assertion=False)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is None or self.failure:
            return
        self.failure = report.of_error(self.project, err[1], isinstance(err[1], test.failureException))
        if self.failure.kind in ("failed", "error"):
            parameters = subtest.id()[len(test.id()) :].strip()
            self.failure = self.failure._replace(message=f"{parameters} {self.failure.message}")

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.failure = self.failure or Outcome("skipped", reason)
