"""Reads the user's source, to tell whether a function only forwards a call.

It uses _ast and _io, which are built in: ast would add milliseconds to the first call,
and nothing can be imported at shutdown.
"""

from __future__ import annotations

import _ast
from _io import FileIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType

_HIDE = "__tracebackhide__"
_STARRED_PARAMS = (4, 8)  # the flags of *args and **kwargs
_MOST_FILES = 64


class _File:
    def __init__(self, name: str) -> None:
        try:
            with FileIO(name) as file:
                self.text = b"" if name.startswith("<") else file.readall()
        except (OSError, ValueError):
            self.text = b""
        self.lines = self.text.splitlines()
        self._nodes: list[_ast.AST] | None = None

    def nodes(self) -> list[_ast.AST]:
        if self._nodes is None:
            self._nodes = list(_walk(_parse(self.text)))
        return self._nodes


_files: dict[str, _File] = {}


def _file(name: str) -> _File:
    if len(_files) > _MOST_FILES:
        _files.clear()
    return _files.get(name) or _files.setdefault(name, _File(name))


def _parse(text: bytes) -> _ast.AST:
    try:
        return compile(text, "<aclsh>", "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the file has changed since it was imported
        return _ast.Pass()


def _walk(root: _ast.AST) -> Iterator[_ast.AST]:
    pending: list[object] = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += node
        elif isinstance(node, _ast.AST):
            yield node
            pending += [getattr(node, field, None) for field in node._fields]


def is_helper(code: CodeType, line: int, module_is_hidden: bool) -> bool:
    """Reports whether findings should pass over a line, to its caller. docs/findings.md has the rule."""
    count = code.co_argcount + code.co_kwonlyargcount + sum(bool(code.co_flags & flag) for flag in _STARRED_PARAMS)
    params = code.co_varnames[:count]
    assigns_hide = _HIDE in code.co_varnames[count:] + code.co_cellvars
    if not (params or assigns_hide or module_is_hidden):
        return False
    file = _file(code.co_filename)
    if b"aclsh:" in b"".join(file.lines[line - 1 : line]).partition(b"#")[2]:
        return False
    if module_is_hidden or (assigns_hide and not _shows_itself(file, code, line)):
        return True
    return _may_forward(file, line, params) and any(_forwards(node, line, params) for node in file.nodes())


def _shows_itself(file: _File, code: CodeType, line: int) -> bool:
    body = b"".join(file.lines[code.co_firstlineno - 1 : line])
    return f"{_HIDE}=False".encode() in b"".join(body.split())


def _may_forward(file: _File, line: int, params: tuple[str, ...]) -> bool:
    """Spares most files a parse."""
    reach = 8  # lines that such a call may span
    text = b"".join(b"".join(file.lines[max(line - reach, 0) : line + reach]).split())
    return any(sign.encode() in text for sign in ("(*", ",*", *(param + "(" for param in params)))


def _forwards(call: _ast.AST, line: int, params: tuple[str, ...]) -> bool:
    if not isinstance(call, _ast.Call) or not call.lineno <= line <= (call.end_lineno or 0):
        return False

    def is_param(node: _ast.AST) -> bool:
        return isinstance(node, _ast.Name) and node.id in params

    values = [arg.value if isinstance(arg, _ast.Starred) else arg for arg in call.args]
    values += [keyword.value for keyword in call.keywords]
    starred = any(isinstance(arg, _ast.Starred) for arg in call.args) or any(k.arg is None for k in call.keywords)
    return (starred or is_param(call.func)) and all(is_param(v) or isinstance(v, _ast.Constant) for v in values)
