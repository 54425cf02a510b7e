"""Queues between threads."""

import threading
from _aclsh import new_queue as _new_queue
from _thread import _deaf, _observe, _publish


class Empty(Exception):
    __module__ = "_queue"


class Full(Exception):
    pass


def _await(condition: threading.Condition, ready: "Callable[[], object]", block: bool, timeout: float | None) -> object:
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")
    return condition.wait_for(ready, timeout) if block else ready()


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self.unfinished_tasks = 0
        self.mutex = threading.Lock()
        self.not_empty = threading.Condition(self.mutex, "an item in a queue")
        self.not_full = threading.Condition(self.mutex, "room in a queue")
        self.all_tasks_done = threading.Condition(self.mutex, "a queue's tasks to be done")
        self._stamps: list = []  # what the thread that put each item knew
        self._init(maxsize)

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def qsize(self) -> int:
        return self._qsize()

    def empty(self) -> bool:
        return not self._qsize()

    def full(self) -> bool:
        return 0 < self.maxsize <= self._qsize()

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        with _deaf, self.mutex:
            if has_room := self.maxsize <= 0 or _await(self.not_full, lambda: not self.full(), block, timeout):
                self._put(item)
                self._stamps.append(_publish())
                self.unfinished_tasks += 1
                self.not_empty.notify()
        if self.maxsize > 0:
            self._observe_all()  # room tells that others have taken items
        if not has_room:
            raise Full

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        stamp = None
        with _deaf, self.mutex:
            if has_item := _await(self.not_empty, self._qsize, block, timeout):
                self.not_full.notify()
                if len(self._stamps) == has_item and type(self) in _IN_ORDER:
                    stamp = self._stamps.pop(0)
                else:
                    self._stamps.clear()
                item = self._get()
        if stamp is None:
            self._observe_all()
        _observe(stamp)
        if not has_item:
            raise Empty
        return item

    def _observe_all(self) -> None:
        self.mutex.locked()

    def put_nowait(self, item: object) -> None:
        self.put(item, block=False)

    def get_nowait(self) -> object:
        return self.get(block=False)

    def task_done(self) -> None:
        with _deaf, self.mutex:
            if not self.unfinished_tasks:
                raise ValueError("task_done() called too many times")
            self.unfinished_tasks -= 1
            if not self.unfinished_tasks:
                self.all_tasks_done.notify_all()

    def join(self) -> None:
        with self.mutex:
            self.all_tasks_done.wait_for(lambda: not self.unfinished_tasks)

    # A subclass changes the order of items by overriding these four.

    def _init(self, maxsize: int) -> None:
        self.queue: list = _new_queue()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: object) -> None:
        self.queue.append(item)

    def _get(self) -> object:
        return self.queue.pop(0)


class SimpleQueue(Queue):
    def __init__(self) -> None:
        super().__init__()

    def _init(self, maxsize: int) -> None:
        self.queue = []  # as in CPython, so that what is left dies from the last


_IN_ORDER = Queue, SimpleQueue


class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []  # as in CPython, so that what is left dies from the last

    def _get(self) -> object:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _init(self, maxsize: int) -> None:
        import heapq

        heap = self.queue = []
        self._put = lambda item: heapq.heappush(heap, item)
        self._get = lambda: heapq.heappop(heap)
