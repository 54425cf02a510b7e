"""All that the extension calls. It is imported with acl, so what few programs need is imported late."""

from __future__ import annotations

import atexit
import os
import sys
from _thread import _count

import aclsh
from aclsh import _frames, _native, _onnxruntime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType, ModuleType
    from typing import Any, NoReturn

judge, users_part = _frames.judge, _frames.users_part
resting_threads: set[int] = set()  # of start_thread, whose functions have returned
_late: dict[str, dict[str, Any]] = {}
_STATUSES = {"deadlock": 3, "unsupported": 4, "stopped": 5}


def _from(module: str) -> dict[str, Any]:
    """Returns the globals of one of our modules. They last through shutdown, when nothing can be imported."""
    if module not in _late:
        _late[module] = vars(getattr(__import__("aclsh." + module), module))
    return _late[module]


def fill_module(name: str) -> None:
    """Gives acl or aclx its functions and submodules."""
    top = sys.modules[name]
    for full, doc in _native.modules().items():
        parent, _, base = full.rpartition(".")
        if full == name:
            _fill(top, doc)
        elif parent == name:
            module = sys.modules[full] = type(sys)(full)
            module.__package__, module.__spec__ = name, type(top.__spec__)(full, None)  # type: ignore[misc]
            _fill(module, doc)
            setattr(top, base, module)


def _fill(module: ModuleType, doc: str) -> None:
    name = module.__name__

    def explain_missing(attribute: str) -> NoReturn:
        __tracebackhide__ = True
        message = f"module {name!r} has no attribute {attribute!r}"
        if not attribute.startswith("_") and (sys.meta_path or "_missing" in _late):
            message += _from("_missing")["why"](name, attribute)
        raise AttributeError(message, name=attribute)  # with a name, CPython adds no suggestion of its own

    _native.fill(module)
    vars(module).update(__doc__=doc, __getattr__=explain_missing)


def frame_of(thread: int) -> FrameType | None:
    """Returns the running frame of a thread, or if that has ended, of the oldest one."""
    frames = sys._current_frames()
    return frames.get(thread) or next(reversed(frames.values()), None)


def start() -> None:
    """Runs just before the library's first call."""
    _onnxruntime.announce()
    if aclsh._under_pytest:
        _native.leave_findings_to_pytest()


def _after_fork() -> None:
    """A child has no pytest to show its findings."""
    aclsh._under_pytest = False
    _native.print_findings()
    resting_threads.clear()


def _before_shutdown() -> None:
    """Prepares for the calls that __del__ methods make once imports have stopped working."""
    _native.note_names()
    for module in ("_arguments", "_layout", "_run_mode"):
        _from(module)


def count_threads() -> int:
    return 1 + _count() - len(resting_threads)


def stop(why: str, message: str) -> NoReturn:
    file, line, _ = _native.place() or (b"aclsh", 0, b"")
    if why != "deadlock" and not aclsh._under_pytest:  # a deadlock has its finding
        print(f"{_frames.shorten(file)}:{line}: {why}: {message}", file=sys.stderr)
    raise aclsh.Stop(_STATUSES[why], f"{why}: {message}")


def _delegate(module: str, function: str) -> Callable[..., object]:
    return lambda *args: _from(module)[function](*args)


convert = _delegate("_arguments", "convert")
restore_signs = _delegate("_arguments", "restore_signs")
run_own = _delegate("_arguments", "run_own")
early_run_mode = _delegate("_run_mode", "early_run_mode")
note_layout = _delegate("_layout", "note_layout")
check_crops = _delegate("_layout", "check_crops")

_native.attach(globals())
atexit.register(_before_shutdown)
os.register_at_fork(after_in_child=_after_fork)
