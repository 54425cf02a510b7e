"""Filters, and the handlers that send records to streams and files."""

import atexit
import os
import sys
import threading
from _thread import _deaf

from logging._records import NOTSET, Formatter, LogRecord, _check_level, getLevelName

__name__ = "logging"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Callable

_handlers: list[Handler] = []
_plain = Formatter()


class Filter:
    def __init__(self, name: str = "") -> None:
        self.name = name

    def filter(self, record: LogRecord) -> bool:
        return not self.name or f"{record.name}.".startswith(self.name + ".")


class Filterer:
    def __init__(self) -> None:
        self.filters: list[Filter | Callable[[LogRecord], object]] = []

    def addFilter(self, filter: Filter | Callable[[LogRecord], object]) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: Filter | Callable[[LogRecord], object]) -> None:
        if filter in self.filters:
            self.filters.remove(filter)

    def filter(self, record: LogRecord) -> bool:
        return not self.filters or all(getattr(f, "filter", f)(record) for f in self.filters)


class Handler(Filterer):
    def __init__(self, level: int | str = NOTSET) -> None:
        Filterer.__init__(self)
        self.level, self.name = _check_level(level), None
        self.formatter: Formatter | None = None
        self.createLock()
        _handlers.append(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._target()}({getLevelName(self.level)})>"

    def _target(self) -> str:
        return ""

    def get_name(self) -> str | None:
        return self.name

    def set_name(self, name: str) -> None:
        self.name = name

    def createLock(self) -> None:
        self.lock = threading.RLock()

    def acquire(self) -> None:
        if self.lock:
            self.lock.acquire()

    def release(self) -> None:
        if self.lock:
            self.lock.release()

    def setLevel(self, level: int | str) -> None:
        self.level = _check_level(level)

    def setFormatter(self, fmt: Formatter | None) -> None:
        self.formatter = fmt

    def format(self, record: LogRecord) -> str:
        return (self.formatter or _plain).format(record)

    def handle(self, record: LogRecord) -> bool:
        if wanted := self.filter(record):
            with _deaf:  # to log must not hide a race
                self.acquire()
            try:
                self.emit(record)
            finally:
                self.release()
        return wanted

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def handleError(self, record: LogRecord) -> None:
        import logging
        import traceback

        if not logging.raiseExceptions:
            return
        frame = sys._getframe()
        while frame.f_back and logging._is_ours(frame):
            frame = frame.f_back
        sys.stderr.write(f"--- Logging error ---\n{traceback.format_exc()}Call stack:\n{''.join(traceback.format_stack(frame))}"
                         f"Message: {record.msg!r}\nArguments: {record.args}\n")


class NullHandler(Handler):
    def handle(self, record: LogRecord) -> None:
        pass

    emit = handle


class StreamHandler(Handler):
    terminator = "\n"

    def __init__(self, stream: IO[str] | None = None) -> None:
        Handler.__init__(self)
        self.stream = sys.stderr if stream is None else stream

    def _target(self) -> str:
        name = str(getattr(self.stream, "name", ""))
        return name and name + " "

    def setStream(self, stream: IO[str]) -> IO[str] | None:
        if stream is self.stream:
            return None
        self.flush()
        old, self.stream = self.stream, stream
        return old

    def flush(self) -> None:
        if hasattr(self.stream, "flush"):
            self.stream.flush()

    def emit(self, record: LogRecord) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)


class _LastResort(StreamHandler):
    """Writes to whatever sys.stderr is at the time."""

    __init__ = Handler.__init__
    stream = property(lambda self: sys.stderr)


class FileHandler(StreamHandler):
    def __init__(self, filename: str | os.PathLike, mode: str = "a", encoding: str | None = None, delay: bool = False,
                 errors: str | None = None) -> None:
        self.baseFilename, self.mode = os.path.abspath(os.fspath(filename)), mode
        self.encoding, self.errors, self.delay, self._closed = encoding, errors, delay, False
        self.stream = None if delay else self._open()
        Handler.__init__(self)

    def _target(self) -> str:
        return self.baseFilename + " "

    def _open(self) -> IO[str]:
        return open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def emit(self, record: LogRecord) -> None:
        if self.stream is None and not (self._closed and self.mode == "w"):  # reopening would erase the log
            self.stream = self._open()
        if self.stream:
            StreamHandler.emit(self, record)

    def close(self) -> None:
        stream, self.stream, self._closed = self.stream, None, True
        if stream:
            stream.close()


@atexit.register
def shutdown() -> None:
    for handler in reversed(_handlers):
        try:
            handler.flush()
            handler.close()
        except (OSError, ValueError):
            pass  # its stream was closed already
