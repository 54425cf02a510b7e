"""Threads that take turns, in the same order on every run."""

import _thread
from _aclsh import on_abort as _on_abort
from _thread import TIMEOUT_MAX, get_ident
from time import monotonic as _now

Lock = _thread.allocate_lock
ThreadError = RuntimeError
get_native_id = get_ident


def _pass(gate: _thread.LockType, timeout: float | None) -> bool:
    return gate.acquire() if timeout is None else gate.acquire(True, max(timeout, 0))


class RLock:
    def __init__(self) -> None:
        self._lock = Lock()
        self._depth = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not self._is_owned():
            if not self._lock.acquire(blocking, timeout):
                return False
            self._depth = 0
        self._depth += 1
        return True

    def release(self) -> None:
        if not self._is_owned():
            raise RuntimeError("cannot release un-acquired lock")
        self._depth -= 1
        if not self._depth:
            self._lock.release()

    __enter__ = acquire

    def __exit__(self, *exc_info: object) -> None:
        self.release()

    def _is_owned(self) -> bool:
        return self._lock._is_owned()


class Condition:
    def __init__(self, lock: "RLock | _thread.LockType | None" = None, _what: str = "a condition") -> None:
        self._lock = RLock() if lock is None else lock
        self._what = _what
        self._gates: list[_thread.LockType] = []
        self.acquire, self.release = self._lock.acquire, self._lock.release

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *exc_info: object) -> None:
        self.release()

    def _depth(self, action: str) -> int:
        """How often the caller has acquired the lock, which must be at least once."""
        lock = self._lock
        depth = (lock._is_owned() and lock._depth) if isinstance(lock, RLock) else lock.locked()
        if not depth:
            raise RuntimeError(f"cannot {action} on un-acquired lock")
        return depth

    def wait(self, timeout: float | None = None) -> bool:
        depth = self._depth("wait")
        gate = _thread._gate(self._what)
        self._gates.append(gate)
        for _ in range(depth):
            self.release()
        try:
            _pass(gate, timeout)
        finally:
            for _ in range(depth):
                self.acquire()
            notified = gate not in self._gates
            if not notified:
                self._gates.remove(gate)
        return notified

    def wait_for(self, predicate: "Callable[[], object]", timeout: float | None = None) -> object:
        result = predicate()
        deadline = None if result or timeout is None else _now() + timeout
        while not result:
            notified = self.wait(None if deadline is None else deadline - _now())
            result = predicate()
            if not notified:
                break
        return result

    def notify(self, n: int = 1) -> None:
        self._depth("notify")
        while n > 0 and self._gates:
            gate = self._gates.pop(0)
            if gate.locked():  # else its thread was cut short
                gate.release()
                n -= 1

    def notify_all(self) -> None:
        self.notify(len(self._gates))

    notifyAll = notify_all


class Event:
    def __init__(self, _what: str = "a threading.Event") -> None:
        self._changed = Condition(Lock(), _what)
        self._flag = False

    def is_set(self) -> bool:
        return self._flag

    isSet = is_set

    def set(self) -> None:
        with self._changed:
            self._flag = True
            self._changed.notify_all()

    def clear(self) -> None:
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        with self._changed:
            return self._flag or self._changed.wait(timeout)


class Semaphore:
    _bound = float("inf")

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._changed = Condition(Lock(), "a semaphore")
        self._finishers: dict[int, list] = {}  # of the with statements under way, by thread
        self._value = value

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if not blocking and timeout is not None:
            raise ValueError("can't specify timeout for non-blocking acquire")
        with self._changed:
            if not (self._value or blocking and self._changed.wait_for(lambda: self._value, timeout)):
                return False
            self._value -= 1
            return True

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError("n must be one or more")
        with self._changed:
            if self._value + n > self._bound:
                raise ValueError("Semaphore released too many times")
            self._value += n
            self._changed.notify(n)

    def __enter__(self) -> bool:
        self.acquire()
        self._finishers.setdefault(get_ident(), []).append(_on_abort(self.__exit__))
        return True

    def __exit__(self, *exc_info: object) -> None:
        if finishers := self._finishers.get(get_ident()):
            finishers.pop()()
            if not finishers:
                del self._finishers[get_ident()]
        self.release()


class BoundedSemaphore(Semaphore):
    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._bound = value


class BrokenBarrierError(RuntimeError):
    pass


class _Round:
    """One use of a Barrier."""

    arrived = 0
    over = False
    broken = False


class Barrier:
    def __init__(self, parties: int, action: "Callable[[], object] | None" = None, timeout: float | None = None) -> None:
        self.parties, self._action, self._timeout = parties, action, timeout
        self._changed = Condition(RLock(), "a barrier")
        self._round = _Round()

    @property
    def n_waiting(self) -> int:
        return 0 if self.broken else self._round.arrived

    @property
    def broken(self) -> bool:
        return self._round.broken

    def wait(self, timeout: float | None = None) -> int:
        with self._changed:
            this = self._round
            index = this.arrived
            this.arrived += 1
            if this.arrived == self.parties and not this.broken:
                self._let_through()
            if not self._changed.wait_for(lambda: this.over, self._timeout if timeout is None else timeout):
                self.abort()
            if this.broken:
                raise BrokenBarrierError
            return index

    def _let_through(self) -> None:
        try:
            if self._action:
                self._action()
        except BaseException:
            self.abort()
            raise
        self._round.over = True
        self._round = _Round()
        self._changed.notify_all()

    def abort(self) -> None:
        with self._changed:
            self._round.over = self._round.broken = True
            self._changed.notify_all()

    def reset(self) -> None:
        with self._changed:
            self.abort()
            self._round = _Round()


_live: dict[int, "Thread"] = {}
_numbers = iter(range(1, 1 << 62))


class Thread:
    __ready = False

    def __init__(
        self, group: None = None, target: "Callable | None" = None, name: object = None, args: "Iterable" = (),
        kwargs: dict | None = None, *, daemon: bool | None = None,
    ) -> None:
        if not name:
            name = f"Thread-{next(_numbers)}" + (f" ({target.__name__})" if hasattr(target, "__name__") else "")
        self.name = str(name)
        self.ident = self.native_id = None
        self._locals: list[dict] = []  # its attributes of each local, which die with it
        self._target, self._args, self._kwargs = target, args, kwargs or {}
        self.__daemon = current_thread().daemon if daemon is None else daemon
        self.__ended = Event(f"thread {name} to end")
        self.__ready = True

    def __repr__(self) -> str:
        state = "initial" if self.ident is None else "started" if self.is_alive() else "stopped"
        details = [state] + ["daemon"] * self.daemon + [str(self.ident)] * (self.ident is not None)
        return f"<{type(self).__name__}({self.name}, {' '.join(details)})>"

    @property
    def daemon(self) -> bool:
        return self.__daemon

    @daemon.setter
    def daemon(self, daemonic: bool) -> None:
        if self.ident is not None:
            raise RuntimeError("cannot set daemon status of active thread")
        self.__daemon = daemonic

    def start(self) -> None:
        if not self.__ready:
            raise RuntimeError("thread.__init__() not called")
        if self.ident is not None:
            raise RuntimeError("threads can only be started once")
        started = _thread._gate("a thread to start")
        _thread.start_new_thread(self.__bootstrap, (started,), name=self.name, aborted=self._retire)
        started.acquire()  # as in CPython, the new thread has the first turn

    def _enrol(self) -> "Thread":
        self.ident = self.native_id = get_ident()
        _live[self.ident] = self
        return self

    def _retire(self) -> None:
        with _thread._deaf:  # or it would follow the threads that ended before it
            _live.pop(self.ident, None)
        self.__ended.set()

    def __bootstrap(self, started: _thread.LockType) -> None:
        self._enrol()
        started.release()
        try:
            self.run()
        except BaseException as e:
            if excepthook is __excepthook__:
                raise
            excepthook(ExceptHookArgs(e, self))
        finally:
            self._target = self._args = self._kwargs = None
            self.__forget_locals()
            self._retire()

    def __forget_locals(self) -> None:
        while self._locals:
            self._locals.pop(0).clear()

    def run(self) -> None:
        if self._target is not None:
            self._target(*self._args, **self._kwargs)

    def join(self, timeout: float | None = None) -> None:
        if not self.__ready:
            raise RuntimeError("Thread.__init__() not called")
        if self.ident is None:
            raise RuntimeError("cannot join thread before it is started")
        if self.ident == get_ident():
            raise RuntimeError("cannot join current thread")
        self.__ended.wait(timeout)

    def is_alive(self) -> bool:
        return self.ident is not None and not self.__ended.is_set()

    def getName(self) -> str:
        return self.name

    def setName(self, name: str) -> None:
        self.name = str(name)

    def isDaemon(self) -> bool:
        return self.daemon

    def setDaemon(self, daemonic: bool) -> None:
        self.daemon = daemonic


class Timer(Thread):
    def __init__(self, interval: float, function: "Callable", args: "Iterable | None" = None, kwargs: dict | None = None) -> None:
        super().__init__()
        self.interval, self.function, self.args, self.kwargs = interval, function, args or [], kwargs or {}
        self.finished = Event()

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class ExceptHookArgs:
    def __init__(self, error: BaseException, thread: Thread) -> None:
        self.exc_type, self.exc_value, self.exc_traceback, self.thread = type(error), error, error.__traceback__, thread


def excepthook(args: ExceptHookArgs) -> None:
    raise args.exc_value  # the interpreter prints what ends a thread


__excepthook__ = excepthook


class local:
    """An object whose attributes are separate for each thread."""

    def __new__(cls, *args: object, **kwargs: object) -> "local":
        self = object.__new__(cls)
        object.__setattr__(self, "_local_state", ({get_ident(): {}}, args, kwargs))
        return self

    def __getattribute__(self, name: str) -> object:
        own = _own_attributes(self)
        if name == "__dict__":
            return own
        return own[name] if name in own else object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if isinstance(getattr(type(self), name, None), property):
            object.__setattr__(self, name, value)
        else:
            _own_attributes(self)[name] = value

    def __delattr__(self, name: str) -> None:
        if name not in _own_attributes(self):
            raise AttributeError(name)
        del _own_attributes(self)[name]


local.__module__, local.__name__ = "_thread", "_thread._local"


def _own_attributes(self: local) -> dict:
    by_thread, args, kwargs = object.__getattribute__(self, "_local_state")
    if get_ident() not in by_thread:
        by_thread[get_ident()] = {}
        if get_ident() != _main.ident:
            current_thread()._locals.append(by_thread[get_ident()])
        type(self).__init__(self, *args, **kwargs)
    return by_thread[get_ident()]


class _MainThread(Thread):
    pass


_main = _live[1] = _MainThread(name="MainThread", daemon=False)
_main.ident = _main.native_id = 1


def main_thread() -> Thread:
    return _main


def current_thread() -> Thread:
    if get_ident() == _main.ident:
        return _main
    with _thread._deaf:
        thread = _live.get(get_ident())
    return thread or Thread(name=f"Dummy-{next(_numbers)}", daemon=True)._enrol()


def enumerate() -> list[Thread]:
    return list(_live.values())


def active_count() -> int:
    return len(_live)


currentThread, activeCount = current_thread, active_count
_exit_hooks: list["Callable[[], object]"] = []


def _register_atexit(function: "Callable", *args: object) -> None:
    """Arranges a call just before the program waits for its threads."""
    _exit_hooks.append(lambda: function(*args))


def _shutdown() -> None:
    while _exit_hooks:
        _exit_hooks.pop()()
    _main._retire()
    while running := [thread for thread in enumerate() if not thread.daemon]:
        running[0].join()
