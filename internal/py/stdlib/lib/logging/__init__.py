"""Logging, with times from the runtime's clock.

This file holds the loggers. _records has levels, records and their formatting,
and _handlers sends them to streams and files.
"""

import sys

from logging._handlers import FileHandler, Filter, Filterer, Handler, NullHandler, StreamHandler, _LastResort, shutdown
from logging._records import (BASIC_FORMAT, CRITICAL, DEBUG, ERROR, FATAL, INFO, NOTSET, WARN, WARNING, Formatter,
                              LogRecord, _check_level, _levelToName, _nameToLevel, addLevelName, getLevelName,
                              getLevelNamesMapping)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable

raiseExceptions = True
lastResort: Handler | None = _LastResort(WARNING)


def _is_ours(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith("<frozen logging")


class _Manager:
    """Keeps the tree of named loggers."""

    def __init__(self) -> None:
        self.loggerDict: dict[str, Logger] = {}
        self.disable = NOTSET
        self.logger_class: type[Logger] = Logger
        self.record_factory: Callable[..., LogRecord] = LogRecord

    def getLogger(self, name: str) -> Logger:
        if not isinstance(name, str):
            raise TypeError("A logger name must be a string")
        if name not in self.loggerDict:
            self.loggerDict[name] = self.logger_class(name)
            for other, logger in self.loggerDict.items():
                if other == name or other.startswith(name + "."):
                    logger.parent = self._ancestor(other)
        return self.loggerDict[name]

    def _ancestor(self, name: str) -> Logger:
        while name := name.rpartition(".")[0]:
            if name in self.loggerDict:
                return self.loggerDict[name]
        return root


class _Levels:
    """The methods named after levels, for a class that has _emit."""

    def debug(self, msg: object, *args: Any, **kwargs: Any) -> None:
        self._emit(DEBUG, msg, args, kwargs)

    def info(self, msg: object, *args: Any, **kwargs: Any) -> None:
        self._emit(INFO, msg, args, kwargs)

    def warning(self, msg: object, *args: Any, **kwargs: Any) -> None:
        self._emit(WARNING, msg, args, kwargs)

    def error(self, msg: object, *args: Any, **kwargs: Any) -> None:
        self._emit(ERROR, msg, args, kwargs)

    def exception(self, msg: object, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
        self.error(msg, *args, exc_info=exc_info, **kwargs)

    def critical(self, msg: object, *args: Any, **kwargs: Any) -> None:
        self._emit(CRITICAL, msg, args, kwargs)

    warn, fatal = warning, critical


class Logger(Filterer, _Levels):
    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        super().__init__()
        self.name, self.level = name, _check_level(level)
        self.parent: Logger | None = None
        self.handlers: list[Handler] = []
        self.propagate, self.disabled = True, False

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def __deepcopy__(self, memo: dict | None = None) -> Logger:
        return self

    __copy__ = __deepcopy__

    def setLevel(self, level: int | str) -> None:
        self.level = _check_level(level)

    def getEffectiveLevel(self) -> int:
        return self.level or (self.parent.getEffectiveLevel() if self.parent else NOTSET)

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and self.manager.disable < level >= self.getEffectiveLevel()

    def getChild(self, suffix: str) -> Logger:
        return self.manager.getLogger(suffix if self is root else f"{self.name}.{suffix}")

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        if hdlr in self.handlers:
            self.handlers.remove(hdlr)

    def _audience(self) -> list[Handler]:
        return self.handlers + (self.parent._audience() if self.propagate and self.parent else [])

    def hasHandlers(self) -> bool:
        return bool(self._audience())

    def log(self, level: int, msg: object, *args: Any, **kwargs: Any) -> None:
        if not isinstance(level, int):
            raise TypeError("level must be an integer")
        self._emit(level, msg, args, kwargs)

    def _emit(self, level: int, msg: object, args: tuple, kwargs: dict[str, Any]) -> None:
        if self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs)

    def _log(self, level: int, msg: object, args: tuple, exc_info: Any = None, extra: dict[str, Any] | None = None,
             stack_info: bool = False, stacklevel: int = 1) -> None:
        file, line, function, stack = self.findCaller(stack_info, stacklevel)
        if isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, exc_info.__traceback__
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        self.handle(self.makeRecord(self.name, level, file, line, msg, args, exc_info, function, extra, stack))

    def findCaller(self, stack_info: bool = False, stacklevel: int = 1) -> tuple[str, int, str, str | None]:
        frame = sys._getframe()
        while stacklevel > 0 and frame.f_back:
            frame = frame.f_back
            stacklevel -= not _is_ours(frame)
        stack = None
        if stack_info:
            import traceback
            stack = "Stack (most recent call last):\n" + "".join(traceback.format_stack(frame)).removesuffix("\n")
        return frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name, stack

    def makeRecord(self, name: str, level: int, fn: str, lno: int, msg: object, args: tuple, exc_info: Any,
                   func: str | None = None, extra: dict[str, Any] | None = None, sinfo: str | None = None) -> LogRecord:
        record = self.manager.record_factory(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        for key in extra or ():
            if key in ("message", "asctime") or key in vars(record):
                raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
            setattr(record, key, extra[key])
        return record

    def handle(self, record: LogRecord) -> None:
        if not self.disabled and self.filter(record):
            self.callHandlers(record)

    def callHandlers(self, record: LogRecord) -> None:
        for handler in self._audience() or filter(None, [lastResort]):
            if record.levelno >= handler.level:
                handler.handle(record)


class RootLogger(Logger):
    def __init__(self, level: int) -> None:
        super().__init__("root", level)


Logger.root = root = RootLogger(WARNING)
Logger.manager = _manager = _Manager()


class LoggerAdapter(_Levels):
    def __init__(self, logger: Logger, extra: dict[str, Any] | None = None) -> None:
        self.logger, self.extra = logger, extra

    def __getattr__(self, name: str) -> Any:
        if name in ("name", "manager", "isEnabledFor", "setLevel", "getEffectiveLevel", "hasHandlers", "_log"):
            return getattr(self.logger, name)
        return object.__getattribute__(self, name)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def process(self, msg: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        return msg, {**kwargs, "extra": self.extra}

    def log(self, level: int, msg: object, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(level):
            msg, kwargs = self.process(msg, kwargs)
            self.logger.log(level, msg, *args, **kwargs)

    def _emit(self, level: int, msg: object, args: tuple, kwargs: dict[str, Any]) -> None:
        self.log(level, msg, *args, **kwargs)


def getLogger(name: str | None = None) -> Logger:
    return root if not name or name == root.name else _manager.getLogger(name)


def getLoggerClass() -> type[Logger]:
    return _manager.logger_class


def setLoggerClass(klass: type[Logger]) -> None:
    if not issubclass(klass, Logger):
        raise TypeError(f"logger not derived from logging.Logger: {klass.__name__}")
    _manager.logger_class = klass


def getLogRecordFactory() -> Callable[..., LogRecord]:
    return _manager.record_factory


def setLogRecordFactory(factory: Callable[..., LogRecord]) -> None:
    _manager.record_factory = factory


def makeLogRecord(dict: dict[str, Any]) -> LogRecord:
    record = _manager.record_factory(None, None, "", 0, "", (), None, None)
    for name, value in dict.items():
        setattr(record, name, value)
    return record


def disable(level: int | str = CRITICAL) -> None:
    _manager.disable = _check_level(level)


def basicConfig(*, force: bool = False, encoding: str | None = None, errors: str | None = "backslashreplace",
                **settings: Any) -> None:
    while force and root.handlers:
        root.handlers.pop(0).close()
    if root.handlers:
        return
    handlers = settings.pop("handlers", None)
    if handlers is not None and ("stream" in settings or "filename" in settings):
        raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
    if "stream" in settings and "filename" in settings:
        raise ValueError("'stream' and 'filename' should not be specified together")
    if handlers is None:
        file, mode = settings.pop("filename", None), settings.pop("filemode", "a")
        handlers = [FileHandler(file, mode, encoding, errors=errors) if file else StreamHandler(settings.pop("stream", None))]
    style = settings.pop("style", "%")
    basic = {"{": "{levelname}:{name}:{message}", "$": "${levelname}:${name}:${message}"}.get(style, BASIC_FORMAT)
    formatter = Formatter(settings.pop("format", basic), settings.pop("datefmt", None), style)
    for handler in handlers:
        if handler.formatter is None:
            handler.setFormatter(formatter)
        root.addHandler(handler)
    if (level := settings.pop("level", None)) is not None:
        root.setLevel(level)
    if settings:
        raise ValueError(f"Unrecognised argument(s): {', '.join(settings)}")


def _on_root(method: str) -> Callable[..., None]:
    def call(*args: Any, **kwargs: Any) -> None:
        if not root.handlers:
            basicConfig()
        getattr(root, method)(*args, **kwargs)

    call.__name__ = call.__qualname__ = method
    return call


debug, info, warning, warn, error, exception, critical, fatal, log = map(
    _on_root, "debug info warning warn error exception critical fatal log".split())
