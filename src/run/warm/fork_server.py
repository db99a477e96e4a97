"""Loads a solution's imports once, then forks for each run: fork_server.py SOLUTION.

The protocol is described in mod.rs. Every page that a child touches is copied, so this
file imports little and a child does little.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys
from opcode import opmap
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

REQUESTS, REPLIES = 3, 4
REDO, RESTART = 1, 2
SIGKILL = 9
IS_CPYTHON = sys.implementation.name == "cpython"

# Importing these reads no input and keeps no hold on the standard streams.
PRELOADABLE = """
    __future__ abc array bisect cmath collections contextlib copy dataclasses datetime decimal
    enum fractions functools graphlib heapq itertools json math numbers numpy operator pprint
    queue random re sortedcontainers statistics string struct threading time types typing
""".split()  # noqa: SIM905


def imports_in(code: CodeType) -> Iterator[str]:
    high = 0
    for operation, low in zip(code.co_code[::2], code.co_code[1::2]):
        if operation == opmap["IMPORT_NAME"] and high | low < len(code.co_names):
            yield code.co_names[high | low]
        high = (high | low) << 8 if operation == opmap["EXTENDED_ARG"] else 0


def preload(code: CodeType, folder: str) -> None:
    local = {os.path.splitext(name)[0] for name in os.listdir(folder)}
    for name in imports_in(code):
        package = name.partition(".")[0]
        if name == "upsolve_harness" or package in PRELOADABLE and package not in local:
            try:
                __import__(name)
            except ImportError:
                pass


def frames_left() -> int:
    try:
        return frames_left() + 1
    except RecursionError:
        return 0


def lend_frames(count: int) -> None:
    """Makes up for the frames below the solution, under whatever limit it sets."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def getrecursionlimit() -> int:
        return get_limit() - count

    def setrecursionlimit(limit: int, /) -> None:
        set_limit(limit + count if 0 < limit < 2**31 - count else limit)

    setrecursionlimit(get_limit())
    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


def reply(*fields: int) -> None:
    os.write(REPLIES, b"".join([field.to_bytes(8, sys.byteorder) for field in fields]))


def has_orphans() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve() -> bytes:
    """Returns only in a child, with its request."""
    cores = tuple(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else ()
    reply(0, 0, 0, 0)
    while request := os.read(REQUESTS, 4096):
        child = os.fork()
        if not child:
            if cores:
                os.sched_setaffinity(0, cores)
            return request
        _, status, usage = os.wait4(child, 0)
        flags = REDO | RESTART if has_orphans() else 0
        if status and not IS_CPYTHON:
            flags |= REDO  # Its recursion limit counts bytes of stack, which cannot be lent.
        reply(status, int((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss, flags)
    os._exit(0)


def execute(code: CodeType, scope: dict[str, Any]) -> object:
    """Returns what the interpreter would exit with."""
    try:
        exec(code, scope)  # noqa: S102
    except SystemExit as stop:
        return stop.code
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # noqa: BLE001
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
        return 1
    return 0


def has_last_words(thing: Any) -> bool:
    """Whether destroying it may write something."""
    kind = type(thing)
    if kind in (io.TextIOWrapper, io.FileIO, io.BufferedReader):
        return not thing.closed and bool(thing.writable())
    if kind.__bases__ == (io.IOBase,) and not {"__del__", "close"} & vars(kind).keys():
        # The usual fast-output class, which is flushed when destroyed. If that still writes,
        # the order of destruction matters, and dying by this signal has the run made again cold.
        written = os.fstat(1).st_size
        thing.flush()
        if os.fstat(1).st_size != written:
            os.kill(os.getpid(), SIGKILL)
        return False
    return kind not in (io.BytesIO, io.StringIO)


def finish(status: object) -> NoReturn:
    """Tearing the interpreter down takes longer than a run, so it is skipped if it cannot matter."""
    if IS_CPYTHON and (status is None or isinstance(status, int) and 0 <= status < 256):
        try:
            threading: Any = sys.modules.get("threading")
            if threading:
                threading._shutdown()
            atexit._run_exitfuncs()
            for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
                if stream is not None and not stream.closed:
                    stream.flush()
            # Only objects made since the fork are listed, the rest being frozen.
            things = gc.get_objects()
            kinds = {kind for kind in set(map(type, things)) if hasattr(kind, "__del__")}
            if not kinds or not any(has_last_words(it) for it in things if type(it) in kinds):
                os._exit(status or 0)
            del things
        except Exception:  # noqa: BLE001, S110
            pass  # The teardown meets the same fault, and reports it in its own way.
    raise SystemExit(status)


def load(path: str) -> CodeType:
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    sys.argv[:] = [path]
    sys.path[0] = os.path.dirname(path)
    preload(code, sys.path[0])
    return code


def new_main() -> dict[str, Any]:
    module = sys.modules["__main__"] = ModuleType("__main__")
    scope = vars(module)
    scope.update(__file__=sys.argv[0], __builtins__=builtins, __annotations__={}, __cached__=None)
    return scope


if IS_CPYTHON:
    probe: dict[str, Any] = {"frames_left": frames_left}
    execute(compile("left = frames_left()", "", "exec"), probe)
    lend_frames(frames_left() - probe["left"])
SOLUTION = load(sys.argv[1])
if IS_CPYTHON:
    gc.collect()
    gc.freeze()
THIS_MODULE = sys.modules["__main__"]  # Outlives its replacement there.

arguments = serve()[2:]
os.closerange(REQUESTS, REPLIES + 1)
if arguments:
    sys.argv += arguments.decode().split("\0")[:-1]
finish(execute(SOLUTION, new_main()))
