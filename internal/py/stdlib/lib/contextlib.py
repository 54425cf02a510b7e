"""Tools for with statements."""

import sys
from _aclsh import on_abort as _on_abort
from abc import ABC, abstractmethod
from functools import wraps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import IO, Any, Callable, Generator


class AbstractContextManager(ABC):
    __class_getitem__ = classmethod(type(list[int]))

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, *details: Any) -> bool | None:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return cls is AbstractContextManager and hasattr(other, "__enter__") and hasattr(other, "__exit__") or NotImplemented


class ContextDecorator:
    def _recreate_cm(self) -> ContextDecorator:
        return self

    def __call__(self, func: Callable) -> Callable:
        @wraps(func)
        def managed(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwargs)

        return managed


class _GeneratorContextManager(ContextDecorator, AbstractContextManager):
    def __init__(self, start: Callable[[], Generator]) -> None:
        self._start, self.gen = start, start()

    def _recreate_cm(self) -> ContextDecorator:
        return type(self)(self._start)

    def __enter__(self) -> Any:
        self._start = None  # or it would keep the arguments alive
        try:
            return next(self.gen)
        except StopIteration:
            raise RuntimeError("generator didn't yield") from None

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> bool:
        try:
            self.gen.send(None) if kind is None else self.gen.throw(kind() if error is None else error)
        except BaseException as outcome:
            if outcome is error or isinstance(error, StopIteration) and outcome.__cause__ is error:
                error.__traceback__ = traceback  # it only passed through the generator
                return False
            if isinstance(outcome, StopIteration):
                return kind is not None
            raise
        self.gen.close()
        raise RuntimeError("generator didn't stop" + " after throw()" * (kind is not None))


def contextmanager(func: Callable[..., Generator]) -> Callable[..., _GeneratorContextManager]:
    return wraps(func)(lambda *args, **kwargs: _GeneratorContextManager(lambda: func(*args, **kwargs)))


class nullcontext(AbstractContextManager):
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *details: Any) -> None:
        pass


class closing(nullcontext):
    def __init__(self, thing: Any) -> None:
        self.thing = self.enter_result = thing

    def __exit__(self, *details: Any) -> None:
        self.thing.close()


class suppress(nullcontext):
    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions, self.enter_result = exceptions, None

    def __exit__(self, kind: type | None, *details: Any) -> bool:
        return kind is not None and issubclass(kind, self._exceptions)


class _Swap(AbstractContextManager):
    """Gives something a new value for the length of the block. It may be nested in itself."""

    def __init__(self, new_target: Any) -> None:
        self._new, self._old = new_target, []

    def __enter__(self) -> IO | None:
        self._old.append((self._exchange(self._new), _on_abort(self.__exit__)))
        return self._new

    def __exit__(self, *details: Any) -> None:
        old, finish = self._old.pop()
        finish()
        self._exchange(old)


class redirect_stdout(_Swap):
    def _exchange(self, new: IO) -> IO:
        old, sys.stdout = sys.stdout, new
        return old


class redirect_stderr(_Swap):
    def _exchange(self, new: IO) -> IO:
        old, sys.stderr = sys.stderr, new
        return old


class ExitStack(AbstractContextManager):
    def __init__(self) -> None:
        self._exits: list[Callable[..., bool | None]] = []

    def enter_context(self, cm: Any) -> Any:
        kind = type(cm)
        if not (hasattr(kind, "__enter__") and hasattr(kind, "__exit__")):
            raise TypeError(f"'{kind.__module__}.{kind.__qualname__}' object does not support the context manager protocol")
        value = kind.__enter__(cm)
        self.push(cm)
        return value

    def push(self, exit: Any) -> Any:
        self._exits.append(exit.__exit__ if hasattr(type(exit), "__exit__") else exit)
        return exit

    def callback(self, callback: Callable, /, *args: Any, **kwds: Any) -> Callable:
        def call(*details: Any) -> None:
            callback(*args, **kwds)

        self._exits.append(call)
        return callback

    def pop_all(self) -> ExitStack:
        heir = type(self)()
        heir._exits, self._exits = self._exits, []
        return heir

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __exit__(self, kind: type | None, original: BaseException | None, traceback: TracebackType | None) -> bool:
        error, outer = original, sys.exc_info()[1]
        while self._exits:
            try:
                if self._exits.pop()(*((None,) * 3 if error is None else (type(error), error, error.__traceback__))):
                    error = None
            except BaseException as raised:
                if raised is not error:
                    _chain(raised, error, outer)
                error = raised
        if error is None or error is original:
            return error is not original
        context = error.__context__
        try:
            raise error
        finally:
            error.__context__ = context


def _chain(new: BaseException, old: BaseException | None, outer: BaseException | None) -> None:
    """Makes it look as if new was raised while old, rather than outer, was being handled."""
    while new.__context__ is not None and new.__context__ is not old:
        if new.__context__ is outer:
            new.__context__ = old
            return
        new = new.__context__
