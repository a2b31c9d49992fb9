"""Forks an interpreter that has started, once for each request.

It is imported as `sitecustomize`, just before the interpreter turns to its script. Each child returns from that import,
so the interpreter itself runs the script and ends, as it does in a cold run. The parent never runs any of the script.
"""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys

# `typing` would take longer to import than all else here.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

CONTROL = 3
LONGEST_REQUEST = 1 << 16
BUFFERED_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
# Some versions have one for constants and one for other values.
RETURN_OPCODES = {function.__code__.co_code[-2] for function in (lambda: None, lambda value: value)}

# Holds the script's outermost frame, from its start to the exit.
script_frames: list[FrameType] = []


def leave_no_trace() -> None:
    """Takes this file's folder, which is the first of PYTHONPATH, out of the search path."""
    own_folder, _, others = os.environ.pop("PYTHONPATH").partition(":")
    if others:
        os.environ["PYTHONPATH"] = others
    sys.path.remove(own_folder)
    sys.path_importer_cache.pop(own_folder, None)


def import_ahead(modules: list[str]) -> None:
    """The script's folder is searched first, as it will be when the script runs."""
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    for module in modules:
        __import__(module)
    del sys.path[0]


def note_script_frame(frame: FrameType, event: str, argument: object) -> None:
    """A profiler that stays only until the script starts."""
    if frame.f_globals.get("__name__") == "__main__":
        sys.setprofile(None)
        script_frames.append(frame)


def has_reached_its_end() -> bool:
    """Whether the script's last instruction was its return, and not an error or `sys.exit`, whose status is unknown."""
    frame = script_frames.pop()
    return frame.f_code.co_code[frame.f_lasti] in RETURN_OPCODES


def is_unclosed_output(value: object) -> bool:
    return isinstance(value, BUFFERED_FILES) and not value.closed and value.writable()


def end_run() -> None:
    """The last exit handler. Taking the interpreter apart is most of a short run, and shows only through finalizers."""
    try:
        # These were made after the fork.
        objects = gc.get_objects()
        has_finalizers = any(hasattr(kind, "__del__") for kind in set(map(type, objects)))
        # Whether its last bytes are written depends on when the collector ran, which only a cold run shows.
        if has_finalizers and any(map(is_unclosed_output, objects)):
            os.abort()
        has_usual_streams = sys.stdout is sys.__stdout__ and sys.stderr is sys.__stderr__
        if has_reached_its_end() and has_usual_streams and not has_finalizers:
            for stream in (sys.stdout, sys.stderr):
                if not stream.closed:
                    stream.flush()
            os._exit(0)
    except Exception:
        os.abort()
    # The script's own names are among the frozen objects, and what they hold would never be destroyed.
    gc.unfreeze()
    gc.enable()


def serve() -> list[str]:
    """Returns only in a child, with the arguments of its request."""
    # So a child's objects can be told from the server's, and none of its unclosed files is gone before its end.
    gc.freeze()
    gc.disable()
    os.write(CONTROL, b"0 0 0")
    while request := os.read(CONTROL, LONGEST_REQUEST):
        child = os.fork()
        if child == 0:
            os.close(CONTROL)
            return os.fsdecode(request).split("\0")[1:]
        _, status, usage = os.wait4(child, 0)
        microseconds = round((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(CONTROL, f"{status} {microseconds} {usage.ru_maxrss}".encode())
    os._exit(0)


# Held until the end, since the import system does not expect a module to vanish while it is loading.
this_module = sys.modules.pop("sitecustomize")
try:
    if sys.implementation.name != "cpython":
        os._exit(1)
    leave_no_trace()
    atexit.register(end_run)
    try:
        # The machine's own, or the build's.
        __import__("sitecustomize")
    except ModuleNotFoundError:
        sys.modules["sitecustomize"] = this_module
    import_ahead(os.environ.pop("JUROR_IMPORTS").split())
    # Each child would otherwise find out for itself that the script is no zip file.
    sys.path_importer_cache[sys.argv[0]] = None
    sys.argv[1:] = serve()
    sys.setprofile(note_script_frame)
except BaseException:
    # After an error here the interpreter would go on to run the script, in the server's place.
    os._exit(1)
