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
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, FrameType, ModuleType, TracebackType

# Importing this would cost each case some time.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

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

# These are read as JavaScript does, so that one input can serve both languages.
JSON_WORDS = {"true": True, "false": False, "null": None}
# Put before a name, this gives one that no program uses.
GIVEN_PREFIX = "juror given "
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


class Loader:
    """Runs a program's files statement by statement, so that a failed try-out does not cost the functions after it."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.errors = 0
        self.prompts = 0
        self.names: set[str] = set()

    def load(self, module: ModuleType, *, is_imported: bool = False) -> None:
        path = str(module.__file__)
        real_input, builtins.input = builtins.input, self.refuse_input
        try:
            source = read(path)
            whole = compile(source, path, "exec", dont_inherit=True)
            self.names |= names_in(whole)
            # What `from __future__` sets has to hold for each statement.
            flags = whole.co_flags & __future__.annotations.compiler_flag
            for statement in ast.parse(source, path).body:
                code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
                self.run(code, module, is_imported=is_imported)
        finally:
            if builtins.input == self.refuse_input:
                builtins.input = real_input

    def run(self, statement: CodeType, module: ModuleType, *, is_imported: bool) -> None:
        try:
            exec(statement, vars(module))
        except SystemExit:
            pass
        except BaseException as error:
            # The importing file may have another way for that case.
            if is_imported and isinstance(error, ImportError):
                raise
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


class OwnFileLoader(SourceFileLoader):
    """Has the Loader run a file that the program imports."""

    loader: Loader

    def exec_module(self, module: ModuleType) -> None:
        self.loader.load(module, is_imported=True)


class OwnFileFinder:
    """Finds modules as Python does, and gives the author's files an OwnFileLoader."""

    def __init__(self, names: list[str], loader: Loader) -> None:
        self.paths = {os.path.join(BUILD_FOLDER, name) for name in names}
        self.loader = loader

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None, /) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec is not None and spec.origin is not None and os.path.abspath(spec.origin) in self.paths:
            spec.loader = own = OwnFileLoader(name, spec.origin)
            own.loader = self.loader
        return spec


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
        path = step.tb_frame.f_code.co_filename
        if path not in (__file__, INPUT_FILE) and not path.startswith("<frozen importlib"):
            trace = TracebackType(trace, step.tb_frame, step.tb_lasti, step.tb_lineno)
    redirected, sys.stderr = sys.stderr, sys.__stderr__
    sys.__excepthook__(type(error), error.with_traceback(trace), trace)
    sys.stderr = redirected


def absent_name(error: BaseException) -> str | None:
    """The name that the input itself, and not the program, failed to find."""
    if type(error) is NameError and steps_of(error)[-1].tb_frame.f_code.co_filename == INPUT_FILE:
        return str(error).split("'")[1]
    return None


class StandIn:
    """Takes the place of all that the program defines, and notes whether it is used."""

    is_used = False

    def __call__(self, *_arguments: object, **_keywords: object) -> None:
        StandIn.is_used = True
        raise SystemExit

    __getattr__ = __call__


def note_use(frame: FrameType, _event: str, _argument: object) -> None:
    """A profile function. A helper of the teacher's may have a way of its own to the program."""
    if frame.f_code.co_filename != __file__ and is_in_build(frame.f_code.co_filename):
        StandIn.is_used = True
        raise SystemExit


def own_fault(case: Input, error: BaseException, given: dict[str, object], module: ModuleType) -> str | None:
    """Where and how the input fails, if it fails alike without the program. That leaves the program unusable."""
    steps = [step for step in steps_of(error) if step.tb_frame.f_code.co_filename != __file__]
    paths = [step.tb_frame.f_code.co_filename for step in steps]
    if paths[:1] != [INPUT_FILE] or isinstance(error, SyntaxError) or any(map(is_in_build, paths)):
        return None
    said = f"{type(error).__name__}: {error}"
    namespace = vars(module)
    for name in namespace:
        if not name.startswith(("__", GIVEN_PREFIX)) and (name not in given or namespace[name] is not given[name]):
            namespace[name] = StandIn()
    for name, other in list(sys.modules.items()):
        if name != "__main__" and is_in_build(str(getattr(other, "__file__", ""))):
            sys.modules[name] = StandIn()  # type: ignore[assignment]
    sys.setprofile(note_use)
    try:
        case.evaluate(namespace)
    except BaseException as again:
        if not StandIn.is_used and said == f"{type(again).__name__}: {again}":
            return f"line {steps[0].tb_lineno}: {said}"
    return None


def is_in_build(path: str) -> bool:
    return path.startswith(BUILD_FOLDER + os.sep)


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
    return call(case, module, files["other"], report)


def call(case: Input, module: ModuleType, others: list[str], report: Report) -> int:
    """Loads the program into the prelude's module, and evaluates the input. Returns the exit status."""
    report.add("loading")
    given, loader = dict(vars(module)), Loader(report)
    if others:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), OwnFileFinder(others, loader))
    try:
        loader.load(module)
        borrow_names(case.names, vars(module), others, loader)
        builtin = case.lone_builtin(vars(module))
        if builtin is not None:
            report.add("absent", builtin)
            return 0
        case.keep_given(given, vars(module), loader.names)
        report.add("calling")
        value = case.evaluate(vars(module))
    except SystemExit:
        return 0
    except BaseException as error:
        absent = absent_name(error)
        if absent is not None:
            report.add("absent", absent)
            return 0
        trace = error.__traceback__
        show(error)
        fault = own_fault(case, error.with_traceback(trace), given, module)
        if fault is not None:
            report.add("failing-input", fault)
        return 1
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
