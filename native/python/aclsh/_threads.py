"""acl.util.start_thread and stop_thread."""

from __future__ import annotations

from aclsh import Stop, _helpers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from aclsh._arguments import Call


_INVALID_PARAM = 100000


class _Worker:
    """A thread of start_thread. It rests until it is stopped, or the system could give its id to another."""

    count = 0

    def __init__(self, function: Callable[..., object], args: tuple[object, ...]) -> None:
        import threading

        _Worker.count += 1
        self.raised: BaseException | None = None
        self.stopping = threading.Event()
        self.job = [(function, args)]  # which the thread takes, so that nothing here keeps it alive
        self.thread = threading.Thread(target=self.run, name=f"AclThread-{_Worker.count}", daemon=True)
        self.thread.start()

    def run(self) -> None:
        import sys
        import threading

        function, args = self.job.pop()
        try:
            function(*args)
        except BaseException as raised:
            if isinstance(raised, Stop) or not isinstance(raised, SystemExit):
                self.raised = raised
                threading.excepthook(threading.ExceptHookArgs((*sys.exc_info(), self.thread)))
        del function, args
        _helpers.resting_threads.add(threading.get_ident())
        self.stopping.wait()
        _helpers.resting_threads.discard(threading.get_ident())


_workers: dict[int, _Worker] = {}


def start_thread(call: Call, function: object, args: object) -> tuple[int, int]:
    if not callable(function):
        raise TypeError("parameter must be callable")
    if code := call.finish():
        return 0, code
    worker = _Worker(function, () if args is None else (args,))
    ident = worker.thread.ident or 0
    _workers[ident] = worker
    return ident, 0


def stop_thread(call: Call, ident: int) -> int:
    worker = _workers.get(ident)
    if worker is None:
        return call.finish(_INVALID_PARAM, f"{ident} is no thread of start_thread, or it has been stopped already")
    if code := call.finish():
        return code
    worker.stopping.set()
    worker.thread.join()
    if _workers.get(ident) is worker:
        del _workers[ident]
    if isinstance(raised := worker.raised, Stop):
        raise raised
    if raised:
        text = f"{type(raised).__name__}: {raised}".removesuffix(": ")
        raise RuntimeError(f"{call.row.name}: the thread's function raised {text}")
    return 0
