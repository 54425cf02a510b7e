"""Levels, records and their formatting."""

import os
import threading
import time

__name__ = "logging"  # where its classes say they come from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

_nameToLevel = {"CRITICAL": CRITICAL, "FATAL": FATAL, "ERROR": ERROR, "WARN": WARN, "WARNING": WARNING, "INFO": INFO,
                "DEBUG": DEBUG, "NOTSET": NOTSET}
_levelToName = {level: name for name, level in _nameToLevel.items() if name != "FATAL"}
_started = time.time()


def addLevelName(level: int, levelName: str) -> None:
    _levelToName[level], _nameToLevel[levelName] = levelName, level


def getLevelName(level: int | str) -> str | int:
    return _levelToName.get(level, _nameToLevel.get(level, f"Level {level}"))


def getLevelNamesMapping() -> dict[str, int]:
    return dict(_nameToLevel)


def _check_level(level: int | str) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level not in _nameToLevel:
        raise ValueError(f"Unknown level: {level!r}")
    return _nameToLevel[level]


class LogRecord:
    def __init__(self, name: str, level: int, pathname: str, lineno: int, msg: object, args: Any, exc_info: Any,
                 func: str | None = None, sinfo: str | None = None, **kwargs: Any) -> None:
        if args and len(args) == 1 and hasattr(type(args[0]), "keys") and args[0]:
            args = args[0]  # for a message such as "%(name)s"
        self.name, self.msg, self.args = name, msg, args
        self.levelname, self.levelno = getLevelName(level), level
        self.pathname, self.filename = pathname, os.path.basename(pathname)
        self.module = os.path.splitext(self.filename)[0]
        self.exc_info, self.exc_text, self.stack_info = exc_info, None, sinfo
        self.lineno, self.funcName = lineno, func
        self.created = time.time()
        self.msecs, self.relativeCreated = float(int(self.created % 1 * 1000)), (self.created - _started) * 1000
        self.thread, self.threadName = threading.get_ident(), threading.current_thread().name
        self.processName, self.process = "MainProcess", os.getpid()

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)


def _substitute(template: str, fields: dict[str, Any]) -> str:
    import string
    return string.Template(template).substitute(fields)


# For each style: how a field starts, the plainest format, and how to fill one in.
_STYLES = {"%": ("%(", "%(message)s", str.__mod__), "{": ("{", "{message}", str.format_map),
           "$": ("$", "${message}", _substitute)}


class Formatter:
    converter = staticmethod(time.localtime)
    default_time_format, default_msec_format = "%Y-%m-%d %H:%M:%S", "%s,%03d"

    def __init__(self, fmt: str | None = None, datefmt: str | None = None, style: str = "%", validate: bool = True, *,
                 defaults: dict[str, Any] | None = None) -> None:
        if style not in _STYLES:
            raise ValueError("Style must be one of: %,{,$")
        self._opener, plain, self._fill = _STYLES[style]
        self._fmt = self._format = fmt or plain
        self.datefmt, self._defaults = datefmt, defaults or {}
        if validate and self._opener not in self._format:
            raise ValueError(f"Invalid format '{fmt}' for '%' style" if style == "%" else "invalid format: no fields")

    def usesTime(self) -> bool:
        return self._opener + "asctime" in self._format or "${asctime}" in self._format

    def formatTime(self, record: LogRecord, datefmt: str | None = None) -> str:
        text = time.strftime(datefmt or self.default_time_format, self.converter(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei: tuple) -> str:
        import traceback
        return "".join(traceback.format_exception(*ei)).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    def formatMessage(self, record: LogRecord) -> str:
        try:
            return self._fill(self._format, {**self._defaults, **vars(record)})
        except KeyError as e:
            raise ValueError(f"Formatting field not found in record: {e}")

    def format(self, record: LogRecord) -> str:
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        for more in record.exc_text, record.stack_info and self.formatStack(record.stack_info):
            if more:
                text = text.removesuffix("\n") + "\n" + more
        return text
