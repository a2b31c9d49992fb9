"""Finds and runs tests with pytest."""

from __future__ import annotations

import io
import os
import pdb  # noqa: F401 - pytest imports it late, when a student's cmd.py or code.py would be found first
import platform
import sys
from collections import Counter
from collections.abc import Generator
from typing import Any

import pytest

from . import gradescope, report, with_unittest
from .found import FoundTest, is_marked_to_skip
from .project import Project
from .report import Outcome

SETTINGS_FILES = ("pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")

# pytest wraps what importing a file raised in one of these.
WRAPPERS = ("CollectError", "ConftestImportFailure")


def find(project: Project, files: list[str]) -> list[FoundTest]:
    session = Session(project)
    session.run(["--collect-only", *files])
    if session.error:
        raise session.error
    found: dict[tuple[str, str], FoundTest] = {}
    disabled: Counter[tuple[str, str]] = Counter()
    for item in session.collected:
        file, _, name = item.nodeid.partition("::")
        test = FoundTest(file, name.partition("[")[0], getattr(item, "obj", None), item not in session.selected)
        disabled[file, test.name] += test.is_disabled
        # A test with parameters is one case, which counts if any of them is enabled.
        if (file, test.name) not in found or not test.is_disabled:
            found[file, test.name] = test
    return [test._replace(disabled_parts=disabled[key]) for key, test in found.items()]


def run(project: Project, file: str, name: str, disabled_parts: int) -> Outcome:
    """`disabled_parts` is as in the list of tests. Any further skip is the program's doing."""
    session = Session(project)
    session.run(["--exitfirst", f"{file}::{name}"])
    if session.lacks_async_plugin:
        outcome = Outcome("broken", "it is an async function, which needs pytest-asyncio and its mark")
    elif session.error:
        outcome = of_error(project, session.error)
    elif session.other_failure:
        outcome = session.other_failure
    elif len(session.collected) - len(session.selected) > disabled_parts:
        outcome = Outcome("skipped", "a `skipif` or `xfail` of the test holds for this program")
    elif session.selected and session.passed >= {item.nodeid for item in session.selected}:
        outcome = Outcome("passed")
    else:
        outcome = Outcome("unreported")
    if session.parameters and outcome.kind in ("failed", "error"):
        outcome = outcome._replace(message=f"[{session.parameters} {outcome.message}")
    return gradescope.with_notes(outcome, getattr(session.selected[0], "obj", None) if session.selected else None)


def of_error(project: Project, error: BaseException) -> Outcome:
    if isinstance(error, pytest.UsageError):
        return Outcome("broken", report.describe(error))
    if isinstance(error, pytest.FixtureLookupError):
        return Outcome("broken", f"no file of yours and no installed plugin has the fixture {error.argname}")
    return report.of_error(project, error, isinstance(error, (AssertionError, pytest.fail.Exception)))


class Session:
    """One run of pytest. It is a plugin too, and so hears of each result."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.collected: list[pytest.Item] = []
        self.selected: list[pytest.Item] = []
        self.passed: set[str] = set()
        self.error: BaseException | None = None
        self.other_failure: Outcome | None = None
        # Those of the test that failed, with the closing bracket.
        self.parameters = ""
        self.lacks_async_plugin = False
        self.stdout = sys.stdout

    def run(self, arguments: list[str]) -> None:
        with_unittest.adapt(self.project)
        settings = next((name for name in SETTINGS_FILES if name in self.project.teacher_files), os.devnull)
        options = ["-c", settings, "--rootdir=.", "--confcutdir=.", "--override-ini=addopts=", "--capture=no"]
        options += ["-p", "no:cacheprovider", "--tb=native"]
        # pytest's own report, which quotes the tests, goes to the stream that it finds at its start.
        with open(os.devnull, "w", encoding="utf-8") as sys.stdout:
            try:
                pytest.main(options + arguments, plugins=[self])
            except BaseException as error:  # Whatever a student's code raises is this test's outcome
                self.note_error(error)

    def note_error(self, error: BaseException) -> None:
        if type(error).__name__ in WRAPPERS:
            error = error.__cause__ or error.__context__ or error
        self.error = self.error or error

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, Any, None]:
        self.project.make_importable()
        outcome = yield
        if outcome.excinfo:
            self.note_error(outcome.excinfo[1])

    def pytest_sessionstart(self) -> None:
        sys.stdout = self.stdout

    def pytest_sessionfinish(self) -> None:
        """What pytest says from now on is about its own arguments."""
        sys.stderr.flush()
        sys.stderr = io.StringIO()

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        # `from stack import *` brings along the student's own tests.
        items[:] = self.collected = [item for item in items if not self.project.is_students(str(item.reportinfo()[0]))]
        if self.project.runs_disabled:
            for node in (node for item in items for node in item.listchain()):
                node.own_markers = [mark for mark in node.own_markers if mark.name != "skip"]
        items[:] = self.selected = [item for item in items if not is_disabled(item)]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.passed and report.when == "call":
            self.passed.add(report.nodeid)
        elif not report.passed and not self.other_failure:
            self.lacks_async_plugin = "async def function" in report.longreprtext
            self.parameters = report.nodeid.partition("::")[2].partition("[")[2]
            self.other_failure = Outcome("skipped" if report.skipped else "failed", last_words(report))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.note_error(pytest.skip.Exception(f"{report.nodeid} is skipped: {last_words(report)}"))

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo:
            self.note_error(call.excinfo.value)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.note_error(excinfo.value)


def last_words(result: pytest.TestReport | pytest.CollectReport) -> str:
    if isinstance(result.longrepr, tuple):
        return result.longrepr[2]
    return result.longreprtext.rpartition("\n")[2]


def is_disabled(item: pytest.Item) -> bool:
    """Whether the teacher marked it as not meant to pass."""
    for mark in item.iter_markers():
        # The parameters may come from the student's module.
        lacks_parameters = "empty parameter set" in str(mark.kwargs.get("reason"))
        if (mark.name == "skip" and not lacks_parameters) or (mark.name in ("skipif", "xfail") and holds(mark, item)):
            return True
    return is_marked_to_skip(getattr(item, "obj", None), getattr(item, "cls", None))


def holds(mark: pytest.Mark, item: pytest.Item) -> bool:
    """A condition that is no truth value comes from a stand-in for the student's module."""
    condition = mark.args[0] if mark.args else mark.kwargs.get("condition", True)
    if isinstance(condition, str):
        names = {"os": os, "sys": sys, "platform": platform, "config": item.config}
        condition = eval(condition, {**names, **getattr(getattr(item, "obj", None), "__globals__", {})})
    return isinstance(condition, int) and bool(condition)
