"""Queues between threads."""

import threading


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
        with self.mutex:
            if self.maxsize > 0 and not _await(self.not_full, lambda: not self.full(), block, timeout):
                raise Full
            self._put(item)
            self.unfinished_tasks += 1
            self.not_empty.notify()

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        with self.mutex:
            if not _await(self.not_empty, self._qsize, block, timeout):
                raise Empty
            self.not_full.notify()
            return self._get()

    def put_nowait(self, item: object) -> None:
        self.put(item, block=False)

    def get_nowait(self) -> object:
        return self.get(block=False)

    def task_done(self) -> None:
        with self.mutex:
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
        self.queue: list = []

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: object) -> None:
        self.queue.append(item)

    def _get(self) -> object:
        return self.queue.pop(0)


class SimpleQueue(Queue):
    def __init__(self) -> None:
        super().__init__()


class LifoQueue(Queue):
    def _get(self) -> object:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _init(self, maxsize: int) -> None:
        import heapq

        heap = self.queue = []
        self._put = lambda item: heapq.heappush(heap, item)
        self._get = lambda: heapq.heappop(heap)
