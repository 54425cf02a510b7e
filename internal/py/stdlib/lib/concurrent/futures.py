"""Running calls on a pool of threads."""

import os
import threading
import time
from _thread import _deaf, _observe, _publish
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"
TimeoutError = TimeoutError
DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", "done not_done")
_progress = threading.Condition()  # guards every future, and is notified when one ends
_endings, _pool_numbers = iter(range(1 << 62)), iter(range(1 << 62))


class CancelledError(Exception):
    pass


class InvalidStateError(Exception):
    pass


class BrokenExecutor(RuntimeError):
    pass


def _await(condition: Callable[[], object], timeout: float | None) -> object:
    with _deaf, _progress:  # a thread learns from the futures that it then reads, and no others
        return _progress.wait_for(condition, timeout)


def _countdown(timeout: float | None) -> Callable[[], float | None]:
    start = time.monotonic()
    return lambda: None if timeout is None else max(start + timeout - time.monotonic(), 0)


class Future:
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self) -> None:
        self._state, self._result, self._exception = "pending", None, None
        self._callbacks: list[Callable[[Future], object]] = []

    def __repr__(self) -> str:
        outcome = f" raised {type(self._exception).__name__}" if self._exception else f" returned {type(self._result).__name__}"
        return f"<{type(self).__name__} at {id(self):#x} state={self._state}{outcome * (self._state == 'finished')}>"

    def running(self) -> bool:
        return self._state == "running"

    def cancelled(self) -> bool:
        return self._state == "cancelled"

    def done(self) -> bool:
        return self._state in ("finished", "cancelled")

    def exception(self, timeout: float | None = None) -> BaseException | None:
        if not _await(self.done, timeout):
            raise TimeoutError
        if self.cancelled():
            raise CancelledError
        return self._exception

    def result(self, timeout: float | None = None) -> Any:
        if self.exception(timeout) is None:
            return self._result
        try:
            raise self._exception
        finally:
            del self  # the traceback holds this call, and a cycle would keep the failed call's variables

    def add_done_callback(self, fn: Callable[[Future], object]) -> None:
        with _deaf, _progress:
            if not self.done():
                return self._callbacks.append(fn)
        self.done()  # observes its end
        self._call(fn)

    def _call(self, callback: Callable[[Future], object]) -> None:
        try:
            callback(self)
        except Exception:
            import logging
            logging.getLogger("concurrent.futures").exception("exception calling callback for %r", self)

    def _end(self, state: str, result: Any = None, exception: BaseException | None = None) -> bool:
        with _deaf, _progress:
            too_late = self.done() or state == "cancelled" and self.running()
            if not too_late:
                self._result, self._exception, self._order, self._state = result, exception, next(_endings), state
                _progress.notify_all()
        if too_late:  # the state is read again, to learn from the thread that came first
            if state == "finished":
                raise InvalidStateError(f"{self._state.upper()}: {self!r}")
            return self.cancelled()
        for callback in self._callbacks:
            self._call(callback)
        return True

    def cancel(self) -> bool:
        return self._end("cancelled")

    def set_result(self, result: Any) -> None:
        self._end("finished", result)

    def set_exception(self, exception: BaseException) -> None:
        self._end("finished", None, exception)

    def set_running_or_notify_cancel(self) -> bool:
        with _deaf, _progress:
            if self._state == "pending":
                self._state = "running"
                return True
        return self.running()  # observes the thread that cancelled it


def wait(fs: Iterable[Future], timeout: float | None = None, return_when: str = ALL_COMPLETED) -> DoneAndNotDoneFutures:
    futures = set(fs)
    suffices = {FIRST_COMPLETED: Future.done, FIRST_EXCEPTION: lambda f: f._exception is not None, ALL_COMPLETED: lambda f: False}
    if return_when not in suffices:
        raise ValueError(f"Invalid return condition: {return_when!r}")
    _await(lambda: all(map(Future.done, futures)) or any(map(suffices[return_when], futures)), timeout)
    done = set(filter(Future.done, futures))
    return DoneAndNotDoneFutures(done, futures - done)


def as_completed(fs: Iterable[Future], timeout: float | None = None) -> Iterator[Future]:
    pending, time_left = dict.fromkeys(fs), _countdown(timeout)
    total = len(pending)
    del fs  # a future that has been yielded is the caller's alone
    while pending:
        if not (done := _await(lambda: list(filter(Future.done, pending)), time_left())):
            raise TimeoutError(f"{len(pending)} (of {total}) futures unfinished")
        done.sort(key=lambda f: -f._order)
        while done:
            del pending[done[-1]]
            yield done.pop()


class Executor:
    def submit(self, fn: Callable, /, *args: Any, **kwargs: Any) -> Future:
        raise NotImplementedError

    def map(self, fn: Callable, *iterables: Iterable, timeout: float | None = None, chunksize: int = 1) -> Iterator:
        time_left, futures = _countdown(timeout), [self.submit(fn, *args) for args in zip(*iterables)]

        def results() -> Iterator:
            try:
                futures.reverse()
                while futures:  # a result that has been yielded is the caller's alone
                    futures[-1].exception(time_left())
                    yield futures.pop().result()
            finally:
                for future in futures:
                    future.cancel()

        return results()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        pass

    def __enter__(self) -> Executor:
        return self

    def __exit__(self, *details: Any) -> None:
        self.shutdown()


class ThreadPoolExecutor(Executor):
    def __init__(self, max_workers: int | None = None, thread_name_prefix: str = "", initializer: Callable | None = None,
                 initargs: tuple = ()) -> None:
        if max_workers is not None and max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        self._max_workers = max_workers or min(32, os.cpu_count() + 4)
        self._prefix = thread_name_prefix or f"ThreadPoolExecutor-{next(_pool_numbers)}"
        self._prepare = lambda: initializer and initializer(*initargs)
        self._changed = threading.Condition()
        self._jobs: list[tuple[Future, Callable[[], Any], object]] = []
        self._threads: list[threading.Thread] = []
        self._unfinished, self._refusal = 0, None  # the error that submit raises, once the pool is closed
        threading._register_atexit(self.shutdown, False)

    def submit(self, fn: Callable, /, *args: Any, **kwargs: Any) -> Future:
        future = Future()
        with _deaf, self._changed:
            if self._refusal:
                raise self._refusal
            self._jobs.append((future, lambda: fn(*args, **kwargs), _publish()))
            self._unfinished += 1
            self._changed.notify()
            if len(self._threads) < min(self._unfinished, self._max_workers):
                self._threads.append(threading.Thread(target=self._work, name=f"{self._prefix}_{len(self._threads)}"))
                self._threads[-1].start()
        return future

    def _work(self) -> None:
        try:
            self._prepare()
        except BaseException:
            return self._break()
        while self._run_next():
            pass

    def _run_next(self) -> bool:
        with _deaf, self._changed:
            self._changed.wait_for(lambda: self._jobs or self._refusal)
            if not self._jobs:
                return False
            future, call, submitted = self._jobs.pop(0)
        _observe(submitted)
        outcome = None
        if future.set_running_or_notify_cancel():
            try:
                outcome = call(), None
            except BaseException as e:
                outcome = None, e
        with _deaf, self._changed:
            self._unfinished -= 1
        if outcome:
            future._end("finished", *outcome)
        del call, future, outcome  # the traceback of a failure holds this call
        return True

    def _close(self, refusal: Exception, abandon: bool) -> list[Future]:
        with _deaf, self._changed:
            abandoned = [future for future, _, _ in self._jobs if abandon]
            del self._jobs[:len(abandoned)]
            self._refusal = self._refusal or refusal
            self._changed.notify_all()
        return abandoned

    def _break(self) -> None:
        import logging
        logging.getLogger("concurrent.futures").critical("Exception in initializer:", exc_info=True)
        broken = BrokenExecutor("A thread initializer failed, the thread pool is not usable anymore")
        for future in self._close(broken, True):
            if future.set_running_or_notify_cancel():
                future.set_exception(broken)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for future in self._close(RuntimeError("cannot schedule new futures after shutdown"), cancel_futures):
            future.cancel()
        for thread in self._threads if wait else ():
            thread.join()
