"""How one test ended, and the file that tells juror so."""

from __future__ import annotations

import os
import re
import sys
import traceback
from contextlib import suppress
from os import _exit, write
from os import open as open_descriptor
from typing import NamedTuple, NoReturn

from .project import Project

# Of a longer trace, as after endless recursion, only the innermost calls are shown.
MOST_FRAMES = 8


class Outcome(NamedTuple):
    """`kind` is one of the words that juror's reader of this report knows."""

    kind: str
    message: str = ""
    score: float | None = None
    # The student's part of it.
    trace: str = ""

    def text(self) -> str:
        score = "" if self.score is None else f"{self.score:.9f}"
        return f"{self.kind}\n{score}\n{self.message}"


class ReportFile:
    """Its name is new for each run, and is gone from standard input before any code of the project's starts."""

    def __init__(self) -> None:
        self._path = os.path.abspath(os.read(0, 256).decode())
        os.dup2(open_descriptor(os.devnull, os.O_RDONLY), 0)

    def write_and_exit(self, text: str, trace: str = "") -> NoReturn:
        """Exits at once, so that no thread or exit handler of a student's can change the report or hold up the run."""
        for stream in (sys.__stdout__, sys.__stderr__):
            with suppress(OSError, ValueError):
                if stream:
                    stream.flush()
        with suppress(OSError):
            write(2, trace.encode("utf-8", "backslashreplace"))
        descriptor = open_descriptor(self._path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
        write(descriptor, text.encode("utf-8", "backslashreplace"))
        _exit(0)


def describe(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error}"
    return "".join(traceback.format_exception_only(type(error), error)).strip()


def of_error(project: Project, error: BaseException, is_assertion: bool) -> Outcome:
    frames = traceback.extract_tb(error.__traceback__)
    own_frames = [frame for frame in frames if project.is_students(frame.filename)]
    is_own = bool(own_frames) or (isinstance(error, SyntaxError) and project.is_students(error.filename or "<"))
    teachers_frames = [frame for frame in frames if project.is_teachers(frame.filename)]
    if isinstance(error, ModuleNotFoundError) and error.name:
        return Outcome("absent", error.name)
    if not is_own and teachers_frames and is_teachers_slip(project, error, frames[-1]):
        place = f"{project.relative(teachers_frames[-1].filename)}:{teachers_frames[-1].lineno}"
        return Outcome("broken", f"{place}: {describe(error)}")

    trace = format_trace(project, own_frames, error) if is_own else ""
    if isinstance(error, MemoryError):
        return Outcome("memory", trace=trace)
    if is_assertion:
        return Outcome("failed", shorten_paths(project, str(error)) or "an assertion failed", trace=trace)
    kind = "error_on_import" if own_frames and own_frames[0].name == "<module>" else "error"
    return Outcome(kind, shorten_paths(project, describe(error)), trace=trace)


def is_teachers_slip(project: Project, error: BaseException, innermost: traceback.FrameSummary) -> bool:
    """Whether a test misspells a name of its own or of a library's."""
    if isinstance(error, NameError):
        return project.is_teachers(innermost.filename) and not imports_everything(innermost.filename)
    named = re.match(r"module '?([\w.]+)'? has no attribute", str(error)) if isinstance(error, AttributeError) else None
    file = getattr(sys.modules.get(named[1]), "__file__", None) if named else None
    return isinstance(file, str) and not project.is_students(file)


def imports_everything(path: str) -> bool:
    """Whether an unknown name in this file may be one that the student was to define."""
    with open(path, "rb") as file:
        source = file.read()
    return b"import *" in source or b"exec(" in source


def format_trace(project: Project, frames: list[traceback.FrameSummary], error: BaseException) -> str:
    lines = ["Traceback (most recent call last):\n"]
    lines += traceback.format_list(frames[-MOST_FRAMES:])
    lines += traceback.format_exception_only(type(error), error)
    return shorten_paths(project, "".join(lines))


def shorten_paths(project: Project, text: str) -> str:
    return text.replace(project.root + "/", "")
