"""What the teacher's files show without being run."""

from __future__ import annotations

import ast
import os
import re

from .project import Project

# The functions that import the module that a string names.
IMPORTERS = ("import_module", "importorskip", "__import__")


class Sources:
    def __init__(self, project: Project) -> None:
        self.trees: dict[str, ast.Module] = {}
        for name in project.teacher_files:
            if name.endswith(".py"):
                with open(name, "rb") as file:
                    self.trees[name] = ast.parse(file.read(), name)

    def imports(self) -> set[str]:
        """The outermost names of all that is imported, inside functions too."""
        return {name for tree in self.trees.values() for name in imports_of(tree)}

    def own_modules(self) -> set[str]:
        """The names by which the teacher's files and folders could be imported."""
        return {part for name in self.trees for part in os.path.splitext(name)[0].split("/")}

    def quoted_scripts(self) -> set[str]:
        """The modules whose files are named in strings, as for a subprocess."""
        names = set()
        for tree in self.trees.values():
            docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
            for node in ast.walk(tree):
                if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                    names.update(re.findall(r"([\w-]+)\.py\b", node.value))
        return names - self.own_modules()

    def needs_pytest(self, file: str) -> bool:
        """Whether unittest would miss some of the file's tests or fixtures."""
        tree = self.trees[file]
        imports = imports_of(tree)
        if "pytest" in imports or any(os.path.basename(name) == "conftest.py" for name in self.trees):
            return True
        classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
        bases = {base.id for node in classes for base in node.bases if isinstance(base, ast.Name)}
        for node in tree.body:
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.name.startswith("test"):
                is_helper = "unittest" in imports and bool(node.args.args) and any(one.bases for one in classes)
                if not is_helper:
                    return True
        plain_classes = [node for node in classes if all(is_object(base) for base in node.bases)]
        if any(node.name.startswith("Test") and node.name not in bases and has_tests(node) for node in plain_classes):
            return True
        uses_unittest = any("unittest" in imports_of(other) for other in self.trees.values())
        return not uses_unittest and any(has_tests(node) for node in classes)


def is_object(base: ast.expr) -> bool:
    return isinstance(base, ast.Name) and base.id == "object"


def has_tests(definition: ast.ClassDef) -> bool:
    return any(getattr(member, "name", "").lower().startswith("test") for member in definition.body)


def imports_of(tree: ast.Module) -> set[str]:
    paths = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            paths += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level == 0 and node.module:
            paths.append(node.module)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) in IMPORTERS:
            paths += [str(name.value) for name in node.args[:1] if isinstance(name, ast.Constant)]
    return {path.partition(".")[0] for path in paths} - {""}
