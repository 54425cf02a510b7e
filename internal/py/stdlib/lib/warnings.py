"""Warnings, and the filters that decide which are shown."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

filters: list[tuple] = [  # action, message pattern, category, module pattern, line
    ("default", None, DeprecationWarning, "__main__", 0),
    *[("ignore", None, kind, None, 0) for kind in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)],
]
_shown: set[tuple] = set()  # since the filters last changed


def filterwarnings(action: str, message: str = "", category: type[Warning] = Warning, module: str = "", lineno: int = 0,
                   append: bool = False) -> None:
    assert action in ("error", "ignore", "always", "default", "module", "once"), f"invalid action: {action!r}"
    if message or module:
        import re
    entry = action, re.compile(message, re.I) if message else None, category, re.compile(module) if module else None, lineno
    if not (append and entry in filters):
        filters[:] = [*filters, entry] if append else [entry, *[other for other in filters if other != entry]]
    _shown.clear()


def simplefilter(action: str, category: type[Warning] = Warning, lineno: int = 0, append: bool = False) -> None:
    filterwarnings(action, category=category, lineno=lineno, append=append)


def resetwarnings() -> None:
    filters.clear()
    _shown.clear()


def _matches(pattern: Any, text: str) -> bool:
    return pattern is None or (pattern == text if isinstance(pattern, str) else bool(pattern.match(text)))


def warn(message: str | Warning, category: type[Warning] | None = None, stacklevel: int = 1, source: object = None) -> None:
    category = type(message) if isinstance(message, Warning) else category or UserWarning
    if not (isinstance(category, type) and issubclass(category, Warning)):
        raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")
    warning = message if isinstance(message, Warning) else category(message)
    frame = sys._getframe(1)
    for _ in range(1, stacklevel):
        frame = frame and frame.f_back
    file, line, module = (frame.f_code.co_filename, frame.f_lineno, frame.f_globals.get("__name__")) if frame else ("sys", 1, "sys")
    action = next((action for action, text, kind, where, at in filters if _matches(text, str(warning))
                   and issubclass(category, kind) and _matches(where, module) and at in (0, line)), "default")
    if action == "error":
        raise warning
    key = str(warning), category, {"default": (module, line), "module": module}.get(action)
    if action == "always" or action != "ignore" and key not in _shown:
        _shown.add(key)
        showwarning(warning, category, file, line)


def formatwarning(message: object, category: type[Warning], filename: str, lineno: int, line: str | None = None) -> str:
    from traceback import FrameSummary
    source = FrameSummary(filename, lineno, "").line if line is None else line.strip()
    return f"{filename}:{lineno}: {category.__name__}: {message}\n" + (source and f"  {source}\n")


def showwarning(message: object, category: type[Warning], filename: str, lineno: int, file: IO[str] | None = None,
                line: str | None = None) -> None:
    (file or sys.stderr).write(formatwarning(message, category, filename, lineno, line))


class WarningMessage:
    def __init__(self, message: Warning, category: type[Warning], filename: str, lineno: int) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno


class catch_warnings:
    def __init__(self, *, record: bool = False, action: str | None = None, **rule: Any) -> None:
        self._record, self._action, self._rule = record, action, rule

    def __enter__(self) -> list[WarningMessage] | None:
        global showwarning
        self._saved = filters[:], showwarning
        _shown.clear()
        if self._action is not None:
            simplefilter(self._action, **self._rule)
        if not self._record:
            return None
        log: list[WarningMessage] = []
        showwarning = lambda *details: log.append(WarningMessage(*details))
        return log

    def __exit__(self, *details: Any) -> None:
        global showwarning
        filters[:], showwarning = self._saved
        _shown.clear()
