"""Iterators and library objects let go of their values when CPython's do."""
import atexit
import itertools
import queue
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager


class R:
    def __init__(self, n):
        self.n = n

    def __del__(self):
        print("del", self.n)


def use(r):
    print("use", r.n)
    return r.n


def some():
    return map(R, range(3))


def drain(items):
    for item in items:
        del item
        print("turn")


print(list(map(use, some())), set(map(use, some())), 1 in map(use, some()))
drain(itertools.chain(some(), [R(3)]))
drain(itertools.islice(some(), 0, 3, 2))
drain(itertools.takewhile(lambda r: r.n < 2, some()))
drain(itertools.dropwhile(lambda r: r.n < 1, some()))
drain(itertools.filterfalse(lambda r: r.n == 1, some()))
drain(itertools.compress(some(), [1, 0, 1]))
drain(itertools.accumulate(some(), lambda a, b: R(a.n + b.n + 10)))


def inner(held):
    yield
    return R("result")


def outer():
    result = yield from inner(R("inner"))
    print("back")
    del result
    print("end")


drain(outer())


@contextmanager
def managed(argument):
    local = R("local")
    yield local.n


with managed(R("argument")):
    print("inside")

ring = deque(some())
ring.clear()
ring.extend(some())
del ring
for kind in queue.Queue, queue.LifoQueue, queue.SimpleQueue:
    waiting = kind()
    drain(map(waiting.put, some()))
    del waiting


def fail():
    local = R("failed call")
    raise KeyError(local.n)


def settle():
    time.sleep(0.2)  # until the worker has let go


with ThreadPoolExecutor(1) as pool:
    results = pool.map(R, range(2))
    settle()
    drain(results)
    results = as_completed([pool.submit(R, 2)])
    settle()
    drain(results)
    future = pool.submit(fail)
    settle()
    try:
        future.result()
    except KeyError:
        print("caught")
    del future
    print("dropped")

atexit.register(use, R("handler"))
last = R("global")
