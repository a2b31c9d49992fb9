"""Writes a value as a literal."""

from __future__ import annotations

# As in src/compare/value/parse.rs.
DEEPEST_VALUE = 500
SCALARS = frozenset([type(None), bool, int, float, str, bytes])


class NotPlainError(Exception):
    """A value has no notation. The argument says what it is."""


def notation(value: object, depth: int = 0) -> str:
    """The value as a literal. Only the built-in types' methods are asked, so a subclass counts as what it holds."""
    kind = type(value)
    if kind in SCALARS:
        return repr(value)
    if depth == DEEPEST_VALUE:
        raise NotPlainError(f"a value that holds itself, or is nested over {DEEPEST_VALUE} deep")
    if isinstance(value, list):
        return "[" + joined(list.copy(value), depth) + "]"
    if isinstance(value, tuple):
        items = list(tuple.__iter__(value))
        return "(" + joined(items, depth) + (",)" if len(items) == 1 else ")")
    if isinstance(value, dict):
        keys, values = notations(list(dict.keys(value)), depth), notations(list(dict.values(value)), depth)
        return "{" + ", ".join(key + ": " + values[at] for at, key in enumerate(keys)) + "}"
    if isinstance(value, (set, frozenset)):
        members = list(set.__iter__(value) if isinstance(value, set) else frozenset.__iter__(value))
        return "{" + ", ".join(sorted(notations(members, depth))) + "}" if members else "set()"
    return notation_of_other(value, depth)


def joined(items: list[object], depth: int) -> str:
    # This counts against the program's time and memory, so a flat list takes the quick way.
    if SCALARS.issuperset(map(type, items)):
        return repr(items)[1:-1]
    return ", ".join(notations(items, depth))


def notations(items: list[object], depth: int) -> list[str]:
    return [notation(item, depth + 1) for item in items]


def notation_of_other(value: object, depth: int) -> str:
    """The subclasses of scalars, and the libraries' numbers and arrays."""
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, float):
        return float.__repr__(value)
    if isinstance(value, str):
        return str.__repr__(value)
    if isinstance(value, (bytes, bytearray)):
        return repr(memoryview(value).tobytes())
    kind = type(value)
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return notation(value.tolist(), depth + 1)
    if kind.__module__ in ("fractions", "decimal") and hasattr(value, "as_integer_ratio"):
        numerator, denominator = value.as_integer_ratio()
        return notation(numerator if denominator == 1 else numerator / denominator, depth + 1)
    raise NotPlainError(f"an object of the type {kind.__name__}")
