"""Gives a program's files their modules and their search path."""

from __future__ import annotations

import os
import sys
from types import ModuleType

from .files import BUILD_FOLDER, DRIVER_FOLDER, read
from .loader import Loader


def new_module(name: str) -> ModuleType:
    """An empty module for a file of the build. It is never `__main__`, and never hides a standard module."""
    package, _, stem = os.path.splitext(name)[0].replace("/", ".").rpartition(".")
    if stem == "__main__" or is_standard(stem):
        stem = "solution"
    module = ModuleType(package + "." + stem if package else stem)
    module.__file__ = os.path.join(BUILD_FOLDER, name)
    module.__package__ = package
    sys.modules.setdefault(module.__name__, module)
    sys.modules.setdefault(stem, module)
    return module


def is_standard(module: str) -> bool:
    return module in getattr(sys, "stdlib_module_names", sys.modules)


def set_search_path(entry: str) -> None:
    """As for a script, the entry's folder comes first, unless the entry would then hide a standard module."""
    folder, name = os.path.split(os.path.join(BUILD_FOLDER, entry))
    sys.path[:] = [path for path in sys.path if path != DRIVER_FOLDER]
    sys.path.insert(len(sys.path) if is_standard(os.path.splitext(name)[0]) else 0, folder)
    sys.path.append(BUILD_FOLDER)
    sys.argv[:] = [os.path.join(folder, name)]


def borrow_names(names: set[str], namespace: dict[str, object], others: list[str], loader: Loader) -> None:
    """Takes the names that the entry lacks from the author's other files."""
    for other in others:
        source = read(os.path.join(BUILD_FOLDER, other))
        wanted = [name for name in names if name not in namespace and name.encode() in source]
        if not wanted:
            continue
        module = loaded_module(other)
        if module is None:
            module = new_module(other)
            loader.load(module)
        namespace.update({name: vars(module)[name] for name in wanted if name in vars(module)})


def loaded_module(name: str) -> ModuleType | None:
    path = os.path.join(BUILD_FOLDER, name)
    return next((module for module in list(sys.modules.values()) if getattr(module, "__file__", None) == path), None)
