"""Forks an interpreter that has started, once for each request.

It is imported as `sitecustomize`, just before the interpreter turns to its script. Each child returns from that import,
so the interpreter itself runs the script and ends, as it does in a cold run. The parent never runs any of the script.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys

CONTROL = 3
LONGEST_REQUEST = 1 << 16
# The last Python for which `has_reached_its_end` is known to be right.
NEWEST_KNOWN = (3, 14)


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


def has_reached_its_end() -> bool:
    """The interpreter removes two names after a script's last line or an error, but not after `sys.exit`."""
    names = vars(sys.modules["__main__"])
    is_done = "__loader__" in names and "__file__" not in names and "__cached__" not in names
    return is_done and not hasattr(sys, "last_value")


def skip_needless_shutdown() -> None:
    """The last exit handler. Taking the interpreter apart is most of a short run, and shows only through finalizers."""
    has_own_streams = sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__
    if has_own_streams or not has_reached_its_end():
        return
    try:
        # These are the objects that were made after the fork.
        if not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)
    except Exception:
        return


def serve() -> list[str]:
    """Returns only in a child, with the arguments of its request."""
    # The collector would otherwise touch, and so copy, every page in every child.
    gc.freeze()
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
    if sys.version_info[:2] <= NEWEST_KNOWN:
        atexit.register(skip_needless_shutdown)
    try:
        # The machine's own, or the build's.
        __import__("sitecustomize")
    except ModuleNotFoundError:
        sys.modules["sitecustomize"] = this_module
    import_ahead(os.environ.pop("JUROR_IMPORTS").split())
    sys.argv[1:] = serve()
except BaseException:
    # After an error here the interpreter would go on to run the script, in the server's place.
    os._exit(1)
