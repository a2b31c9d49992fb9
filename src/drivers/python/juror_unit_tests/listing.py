"""Lists the tests, and the modules that they expect of a student."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import json
import os
import re
import sys
import traceback

from . import gradescope, report, stand_ins, with_unittest
from .found import FoundTest
from .project import Project
from .sources import Sources


def as_json(project: Project) -> str:
    try:
        return json.dumps({"listed": list_all(project)})
    except BaseException as error:  # A test file may raise anything, or exit
        return json.dumps({"failed": describe_failure(project, error)})


def list_all(project: Project) -> dict[str, object]:
    sources = Sources(project)
    imported = sources.imports() - sources.own_modules()
    student_modules = expected_among(imported, project)
    project.student_modules = sorted(student_modules)
    pytest_files = [file for file in project.test_files if sources.needs_pytest(file)]
    if pytest_files:
        from . import with_pytest

    for name in student_modules:
        if is_installed(name) and not importlib.machinery.PathFinder.find_spec(name, [project.root]):
            sys.modules[name] = stand_ins.StandIn(name)
    finder = stand_ins.Finder(project)
    sys.meta_path.append(finder)
    # The classes that no file lists for importing them.
    passed_over = sources.base_classes()
    tests = []
    for folder in dict.fromkeys(map(os.path.dirname, project.test_files)):
        search_path = sys.path.copy()
        files = [file for file in project.test_files if os.path.dirname(file) == folder]
        for_pytest = [file for file in files if file in pytest_files]
        if for_pytest:
            tests += [describe_test(test, "pytest") for test in with_pytest.find(project, for_pytest)]
        for file in files:
            if file not in for_pytest:
                tests += [describe_test(test, "unittest") for test in with_unittest.find(project, file, passed_over)]
        project.forget_teachers_modules()
        sys.path[:] = search_path
    tests.sort(key=lambda test: project.test_files.index(str(test["file"])))

    student_modules |= finder.supplied
    # Of `src` and `src.stack`, the second says more.
    innermost = {name for name in student_modules if not any(other.startswith(name + ".") for other in student_modules)}
    return {
        "tests": tests,
        "student_modules": sorted(innermost or sources.quoted_scripts()),
        "libraries": sorted(sources.imports() - student_modules),
    }


def expected_among(imported: set[str], project: Project) -> set[str]:
    """Those that the problem's folder shows to be the student's, and those that are not installed."""
    expected = imported & set(project.student_modules)
    expected |= {name for name in imported - stand_ins.LIBRARIES if not is_installed(name)}
    # test_queue.py is about the student's queue.py, unless it imports something else of theirs.
    subjects = {re.sub(r"^test_|(_test)?\.py$", "", os.path.basename(file)) for file in project.test_files}
    return expected or (imported & subjects) - stand_ins.LIBRARIES


def is_installed(name: str) -> bool:
    return name in sys.modules or importlib.util.find_spec(name) is not None


def describe_test(test: FoundTest, framework: str) -> dict[str, object]:
    weight = gradescope.note_on(test.function, "weight")
    return {
        "framework": framework,
        "file": test.file,
        "name": test.name,
        "weight": None if weight is None else str(weight),
        "visibility": gradescope.note_on(test.function, "visibility"),
        "is_disabled": test.is_disabled,
        "disabled_parts": test.disabled_parts,
        "is_for_leaderboard": gradescope.note_on(test.function, "leaderboard_column") is not None,
    }


def describe_failure(project: Project, error: BaseException) -> dict[str, object]:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    message = report.describe(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "<", error.lineno))
        message = f"{type(error).__name__}: {error.msg}"
    file, line = next((place for place in reversed(places) if project.is_teachers(place[0])), ("<", None))
    return {
        "file": project.relative(file),
        "line": line,
        "message": report.shorten_paths(project, message),
        "absent_module": error.name if isinstance(error, ModuleNotFoundError) else None,
    }
