"""The working folder, and whose each file in it is."""

from __future__ import annotations

import json
import os
import sys


class Project:
    def __init__(self, settings_path: str) -> None:
        with open(settings_path, encoding="utf-8") as file:
            settings = json.load(file)
        self.root = os.getcwd()
        self.test_files: list[str] = settings["test_files"]
        self.teacher_files: list[str] = settings["teacher_files"]
        self.student_modules: list[str] = settings["student_modules"]
        self.runs_disabled: bool = settings["runs_disabled"]

    def relative(self, path: str) -> str | None:
        """The name of a file of the project. None for any other file, and for code that has none."""
        if path.startswith("<"):
            return None
        name = os.path.relpath(os.path.join(self.root, path), self.root)
        return None if name.startswith("../") else name

    def is_teachers(self, path: str) -> bool:
        return self.relative(path) in self.teacher_files

    def is_students(self, path: str) -> bool:
        return self.relative(path) is not None and not self.is_teachers(path)

    def make_importable(self) -> None:
        """Called once the framework is loaded, so that no file of a student's is taken for a part of it."""
        if self.root not in sys.path:
            sys.path.insert(0, self.root)
        # The assignment may be called `queue` or `string`.
        for name in self.student_modules:
            if getattr(sys.modules.get(name), "__file__", None):
                del sys.modules[name]

    def forget_teachers_modules(self) -> None:
        """Lets the tests of another folder load, whose files may have the same names."""
        for name, module in list(sys.modules.items()):
            file = vars(module).get("__file__") if hasattr(module, "__dict__") else None
            if isinstance(file, str) and self.is_teachers(file):
                del sys.modules[name]
