"""Says whose code a frame is, so that a finding can name the user's line.

The extension asks once for each place in the code. It may ask from inside a fault, or at shutdown.
"""

from __future__ import annotations

import os
import sys

from aclsh import _source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType, TracebackType

# A finding blames the frames of the lowest rank that the stack has. ext.h has the same list.
USER, HELPER, INSTALLED, LIBRARY = range(4)

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>")  # frames of their own before 3.12
_OURS = os.path.dirname(__file__) + "/"
_STANDARD = os.path.dirname(os.__file__) + "/"
_COMMANDS = sys.prefix + "/bin/"  # where pip puts the launchers of installed programs


def judge(frame: FrameType) -> tuple[tuple[bytes, int, bytes], int, bool]:
    """Returns a frame's file, line and function, its rank, and whether it is only a block of its caller."""
    code, line = frame.f_code, frame.f_lineno or 0
    is_block = code.co_name in _COMPREHENSIONS
    function = code.co_name
    if is_block:
        function = [name for name in ("", *code.co_qualname.split(".")) if name not in (*_COMPREHENSIONS, "<locals>")][
            -1
        ]
    where = _encode(code.co_filename), line, b"" if function == "<module>" else _encode(function)
    return where, _rank(frame, code, line), is_block


def _rank(frame: FrameType, code: CodeType, line: int) -> int:
    file = code.co_filename
    if file.startswith((_OURS, "<frozen ")):
        return LIBRARY
    if "/site-packages/" in file or "/dist-packages/" in file or file.startswith(_COMMANDS):
        return INSTALLED
    if file.startswith(_STANDARD):
        return LIBRARY
    hidden = frame.f_globals.get("__tracebackhide__", False) is not False and code.co_name != "<module>"
    return HELPER if _source.is_helper(code, line, hidden) else USER


def users_part(traceback: TracebackType | None) -> TracebackType | None:
    while traceback and traceback.tb_frame.f_code.co_filename.startswith(_OURS):
        traceback = traceback.tb_next
    return traceback


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def shorten(file: bytes) -> str:
    """Returns a file's name as a finding gives it."""
    name = file.decode("utf-8", "replace")
    try:
        return name.removeprefix(os.getcwd() + "/")
    except OSError:
        return name
