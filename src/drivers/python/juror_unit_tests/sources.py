"""What the teacher's files show without being run."""

from __future__ import annotations

import ast
import os
import re

from .project import Project

# The functions that import the module that a string names.
IMPORTERS = ("import_module", "importorskip", "__import__")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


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

    def base_classes(self) -> set[str]:
        """The names of the classes that others derive from."""
        classes = [node for tree in self.trees.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
        return {last_name(base) for node in classes for base in node.bases}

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
        if "pytest" in imports_of(tree) or any(os.path.basename(name) == "conftest.py" for name in self.trees):
            return True
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        for node in tree.body:
            if isinstance(node, FUNCTIONS) and node.name.startswith("test"):
                is_helper = bool(node.args.args) and node.name in used and "unittest" in imports_of(tree)
                if not is_helper:
                    return True
        classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
        plain = [node for node in classes if not self.may_be_test_case(node)]
        for node in plain:
            if (
                node.name.startswith("Test")
                and node.name not in self.base_classes()
                and (node.bases or has_tests(node))
            ):
                return True
        return len(plain) == len(classes) and any(map(has_tests, classes))

    def may_be_test_case(self, definition: ast.ClassDef) -> bool:
        """Whether it derives from a class that the teacher's files do not define, as TestCase is."""
        trees = self.trees.values()
        own = {node.name: node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)}
        pending = list(definition.bases)
        while pending:
            name = last_name(pending.pop())
            if name.endswith("TestCase") or name not in (*own, "object", "ABC"):
                return True
            if name in own:
                pending += own.pop(name).bases
        return False


def last_name(node: ast.expr) -> str:
    """`b` for `a.b`, and nothing for what is no name."""
    return str(getattr(node, "attr", getattr(node, "id", "")))


def has_tests(definition: ast.ClassDef) -> bool:
    return any(getattr(member, "name", "").lower().startswith("test") for member in definition.body)


def imports_of(tree: ast.Module) -> set[str]:
    paths = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            paths += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level == 0 and node.module:
            paths.append(node.module)
        elif isinstance(node, ast.Call) and last_name(node.func) in IMPORTERS:
            paths += [str(name.value) for name in node.args[:1] if isinstance(name, ast.Constant)]
    return {path.partition(".")[0] for path in paths} - {""}
