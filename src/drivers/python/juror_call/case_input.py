"""Parses and evaluates a case's input."""

from __future__ import annotations

import ast
import builtins
from types import CodeType

from .files import INPUT_FILE

# These are read as JavaScript does, so that one input can serve both languages.
JSON_WORDS = {"true": True, "false": False, "null": None}
# Put before a name, this gives one that no program uses.
GIVEN_PREFIX = "juror given "


class Input:
    """A case's input: any statements, and then the expression whose value counts."""

    def __init__(self, source: bytes) -> None:
        self.source = source.lstrip(b" \t")
        self.translate({})
        self.names = names_in(self.statements) | names_in(self.expression)
        if not self.names:
            raise SyntaxError("it calls nothing")

    def translate(self, new_names: dict[str, str]) -> None:
        tree = ast.parse(self.source, INPUT_FILE)
        if new_names:
            tree = Renamer(new_names).visit(tree)
        last = tree.body.pop() if tree.body else None
        if not isinstance(last, ast.Expr):
            raise SyntaxError("it does not end in an expression")
        if isinstance(last.value, ast.Call) and isinstance(last.value.func, ast.Name) and last.value.func.id == "print":
            raise SyntaxError("the value of print(...) is always None; leave the print out")
        self.statements = compile(tree, INPUT_FILE, "exec", dont_inherit=True)
        self.expression = compile(ast.Expression(last.value), INPUT_FILE, "eval", dont_inherit=True)

    def keep_given(self, given: dict[str, object], namespace: dict[str, object], own_names: set[str]) -> None:
        """Lets the input have the built-ins and the prelude's names that the program has used for its variables.

        `given` is the namespace as the prelude left it, and `own_names` are the names in the program's code.
        """
        before = {**vars(builtins), **given}
        present = self.names & namespace.keys()
        variables = [name for name in present & own_names & before.keys() if not callable(namespace[name])]
        kept = {name: before[name] for name in variables if namespace[name] is not before[name]}
        # An input that names nothing else is asking for those very variables.
        if present.issubset(kept):
            kept = {}
        kept.update({word: value for word, value in JSON_WORDS.items() if word in self.names})
        if not kept:
            return
        bound = set(map(name_bound_by, ast.walk(ast.parse(self.source))))
        namespace.update({GIVEN_PREFIX + name: value for name, value in kept.items()})
        self.translate({name: GIVEN_PREFIX + name for name in kept if name not in bound})

    def lone_builtin(self, namespace: dict[str, object]) -> str | None:
        """If it would use nothing of the program, the built-in function that the program was to write anew."""
        if not self.names.isdisjoint(namespace):
            return None
        nodes = list(ast.walk(ast.parse(self.source)))
        if any(isinstance(node, (ast.Import, ast.ImportFrom)) for node in nodes):
            return None
        called = [node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
        return called[0] if called and all(hasattr(builtins, name) for name in called) else None

    def evaluate(self, namespace: dict[str, object]) -> object:
        exec(self.statements, namespace)
        return eval(self.expression, namespace)


class Renamer(ast.NodeTransformer):
    def __init__(self, new_names: dict[str, str]) -> None:
        self.new_names = new_names

    def visit_Name(self, node: ast.Name) -> ast.expr:
        node.id = self.new_names.get(node.id, node.id)
        return node


def name_bound_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        return node.id
    if isinstance(node, ast.arg):
        return node.arg
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.ExceptHandler)):
        return node.name
    return None


def names_in(code: CodeType) -> set[str]:
    inner = [names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    return set(code.co_names).union(*inner)
