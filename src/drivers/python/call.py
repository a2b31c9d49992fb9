"""Loads a Python program, evaluates one input in its namespace, and reports the value.

This runs in the sandbox and never sees an answer. src/engine/call/report.rs describes the report,
and src/toolchain/call_driver.rs the list of files.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import os
import sys
from types import CodeType, FrameType, ModuleType, TracebackType

INPUT_FILE = ".juror-input"
REPORT_FILE = ".juror-report"
DRIVER_FOLDER = os.path.dirname(os.path.abspath(__file__))
BUILD_FOLDER = os.path.dirname(DRIVER_FOLDER)

# As in src/compare/value/parse.rs.
DEEPEST_VALUE = 500
# A file may fail at many places while it loads, and the call's own error has to stay in sight.
MOST_LOAD_ERRORS_SHOWN = 2
# A file that asks for input more often than this while it loads will not take no for an answer.
MOST_PROMPTS = 20

JSON_WORDS = {"true": True, "false": False, "null": None}
SCALARS = frozenset([type(None), bool, int, float, str, bytes])


class Report:
    """The file in which juror reads how far the run got."""

    def __init__(self) -> None:
        self.descriptor = os.open(REPORT_FILE, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)

    def add(self, word: str, text: str = "") -> None:
        line = word + " " + text.replace("\n", " ") + "\n"
        rest = memoryview(line.encode("utf-8", "backslashreplace"))
        while rest:
            rest = rest[os.write(self.descriptor, rest) :]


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


class Input:
    """A case's input: any statements, and then the expression whose value counts."""

    def __init__(self, source: bytes) -> None:
        self.source = source.lstrip(b" \t")
        tree = ast.parse(self.source, INPUT_FILE)
        last = tree.body.pop() if tree.body else None
        if not isinstance(last, ast.Expr):
            raise SyntaxError("it does not end in an expression")
        if isinstance(last.value, ast.Call) and isinstance(last.value.func, ast.Name) and last.value.func.id == "print":
            raise SyntaxError("the value of print(...) is always None; leave the print out")
        self.statements = compile(tree, INPUT_FILE, "exec", dont_inherit=True)
        self.expression = compile(ast.Expression(last.value), INPUT_FILE, "eval", dont_inherit=True)
        self.names = names_in(self.statements) | names_in(self.expression)
        if not self.names:
            raise SyntaxError("it calls nothing")
        if not self.names.isdisjoint(JSON_WORDS):
            self.statements = compile(JsonWords().visit(tree), INPUT_FILE, "exec", dont_inherit=True)
            expression = JsonWords().visit(ast.Expression(last.value))
            self.expression = compile(expression, INPUT_FILE, "eval", dont_inherit=True)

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


class JsonWords(ast.NodeTransformer):
    """Reads true, false and null as JavaScript does, so that one input can serve both languages."""

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in JSON_WORDS and isinstance(node.ctx, ast.Load):
            return ast.copy_location(ast.Constant(JSON_WORDS[node.id]), node)
        return node


def names_in(code: CodeType) -> set[str]:
    inner = [names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    return set(code.co_names).union(*inner)


class Loader:
    """Runs a program's files statement by statement, so that a failed try-out does not cost the functions after it."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.errors = 0
        self.prompts = 0

    def load(self, module: ModuleType) -> None:
        path = str(module.__file__)
        real_input, builtins.input = builtins.input, self.refuse_input
        try:
            source = read(path)
            # What `from __future__` sets has to hold for each statement.
            flags = compile(source, path, "exec", dont_inherit=True).co_flags & __future__.annotations.compiler_flag
            for statement in ast.parse(source, path).body:
                self.run(compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True), module)
        finally:
            if builtins.input == self.refuse_input:
                builtins.input = real_input

    def run(self, statement: CodeType, module: ModuleType) -> None:
        try:
            exec(statement, vars(module))
        except SystemExit:
            pass
        except BaseException as error:
            self.errors += 1
            if self.errors <= MOST_LOAD_ERRORS_SHOWN:
                self.report.add("load-error")
                show(error)
        if self.prompts > MOST_PROMPTS:
            sys.settrace(None)
        self.prompts = 0

    def refuse_input(self, _prompt: object = "", /) -> str:
        """Stands in for `input`. A loop that catches every error and asks again is ended from within its handler."""
        self.prompts += 1
        if self.prompts > MOST_PROMPTS:
            frame: FrameType | None = sys._getframe(1)
            while frame is not None and frame.f_code.co_filename != __file__:
                frame.f_trace = end_statement
                frame = frame.f_back
            sys.settrace(lambda *_: None)
        raise EOFError("EOF when reading a line")


def end_statement(_frame: FrameType, event: str, _argument: object) -> None:
    """A trace function."""
    if event == "line":
        raise SystemExit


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


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def steps_of(error: BaseException) -> list[TracebackType]:
    steps = []
    step = error.__traceback__
    while step is not None:
        steps.append(step)
        step = step.tb_next
    return steps


def show(error: BaseException) -> None:
    """Prints a traceback without the driver's part."""
    trace = None
    for step in reversed(steps_of(error)):
        if step.tb_frame.f_code.co_filename not in (__file__, INPUT_FILE):
            trace = TracebackType(trace, step.tb_frame, step.tb_lasti, step.tb_lineno)
    redirected, sys.stderr = sys.stderr, sys.__stderr__
    sys.__excepthook__(type(error), error.with_traceback(trace), trace)
    sys.stderr = redirected


def absent_name(error: BaseException) -> str | None:
    """The name that the input itself, and not the program, failed to find."""
    if type(error) is NameError and steps_of(error)[-1].tb_frame.f_code.co_filename == INPUT_FILE:
        return str(error).split("'")[1]
    return None


def allow_long_integers() -> None:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)


def report_value(value: object, report: Report) -> None:
    allow_long_integers()
    sys.setrecursionlimit(10 * DEEPEST_VALUE)
    try:
        text = notation(value)
    except NotPlainError as error:
        report.add("not-plain", str(error))
    except (TypeError, ValueError, OverflowError):
        report.add("not-plain", f"an object of the type {type(value).__name__} with no plain content")
    else:
        report.add("value", text)


def run(report: Report) -> int:
    """Returns the exit status."""
    allow_long_integers()
    try:
        case = Input(read(INPUT_FILE))
    except SyntaxError as error:
        report.add("bad-input", f"line {error.lineno}: {error.msg}" if error.lineno else error.msg)
        return 0
    except (ValueError, RecursionError, MemoryError) as error:
        report.add("bad-input", str(error) or "it is too large")
        return 0
    os.remove(INPUT_FILE)

    files: dict[str, list[str]] = {"prelude": [], "entry": [], "other": []}
    for item in os.fsdecode(read(os.path.join(DRIVER_FOLDER, "files"))).split("\0"):
        role, _, name = item.partition(" ")
        files[role].append(name)
    set_search_path(files["entry"][0])
    module = new_module(files["entry"][0])
    for name in files["prelude"]:
        report.add("prelude")
        path = os.path.join(BUILD_FOLDER, name)
        try:
            exec(compile(read(path), path, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            show(error)
            return 1

    report.add("loading")
    loader = Loader(report)
    try:
        loader.load(module)
        borrow_names(case.names, vars(module), files["other"], loader)
        builtin = case.lone_builtin(vars(module))
        if builtin is not None:
            report.add("absent", builtin)
            return 0
        report.add("calling")
        value = case.evaluate(vars(module))
    except SystemExit:
        return 0
    except BaseException as error:
        absent = absent_name(error)
        if absent is None:
            show(error)
            return 1
        report.add("absent", absent)
        return 0
    report_value(value, report)
    return 0


def main() -> None:
    # The program may replace these.
    end, streams = os._exit, [sys.stdout, sys.stderr]
    status = run(Report())
    try:
        for stream in streams:
            stream.flush()
    finally:
        # Threads and exit handlers of the program have no say any more.
        end(status)


if __name__ == "__main__":
    main()
