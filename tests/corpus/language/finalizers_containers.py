"""The library keeps an object no longer than CPython's does."""
import collections
import contextlib
import copy
import dataclasses
import functools
import gc
import heapq
import itertools
import queue
import threading
from concurrent import futures


class R:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name, "in", threading.current_thread().name)


class Quiet(R):
    def __del__(self):
        print("del", self.name)


def many(*names):
    for name in names:
        yield R(name)


print("-- deque")
ring = collections.deque(maxlen=2)
for name in "abcd":
    ring.append(R(name))
    print("added", name)
ring.clear()
ring.extend(many("e", "f"))
ring.popleft()
ring.append(R("g"))
del ring

print("-- dicts")
cache = collections.OrderedDict(a=R("a"), b=R("b"), c=R("c"))
cache.popitem(last=False)
print("evicted")
del cache
groups = collections.defaultdict(list)
groups[1].append(R("grouped"))
del groups[1]
print("ungrouped")
members = {R("member")}
members.pop()
print("popped")

print("-- records")
Pair = collections.namedtuple("Pair", "left right")
Pair(R("left"), R("right"))


@dataclasses.dataclass
class Both:
    first: R
    second: R


class Slots:
    __slots__ = "z", "a"


Both(R("first"), R("second"))
slots = Slots()
slots.z, slots.a = R("z"), R("a")
del slots
copy.copy(R("copied"))

print("-- functions")
functools.partial(print, R("bound"))
functools.reduce(lambda _, b: b, many("x", "y", "z"))
cached = functools.lru_cache(1)(R)
cached("old")
cached("new")
cached.cache_clear()
print("cleared")

print("-- iterators")
for r in itertools.chain(many("p", "q"), many("r")):
    print("chained", r.name)
del r
heap = [(1, R("low")), (2, R("high"))]
heapq.heappop(heap)
del heap


@contextlib.contextmanager
def lend():
    kept = R("kept")
    yield R("lent")
    print("returned", kept.name)


print("-- with")
with lend():
    print("inside")
with contextlib.suppress(ValueError):
    raise ValueError(R("suppressed"))
print("after")

print("-- threads")
jobs, own = queue.Queue(), threading.local()


def work(argument):
    del argument
    own.scratch = Quiet("thread-local")
    while jobs.get():
        print("worked")


jobs.put(R("job"))
jobs.put(None)
thread = threading.Thread(target=work, args=(R("argument"),), name="worker")
thread.start()
thread.join()
with futures.ThreadPoolExecutor(1, "pool") as pool:
    future = pool.submit(R, "result")
print(future.result().name)
del future
with futures.ThreadPoolExecutor(1, "pool") as pool:
    results = pool.map(R, "12")
for r in results:
    del r
    print("mapped")

print("-- cycles and resurrection")
r = R("in a cycle")
r.self, outside = r, R("held by a cycle")
r.other = outside
del r
print("waits")
gc.collect()
del outside


class Phoenix(R):
    def __del__(self):
        global saved
        saved = self
        print("once")


Phoenix("phoenix").part = R("its part")
print("saved")
del saved

print("-- a long chain")


class Link:
    def __init__(self, rest):
        self.rest = rest


functools.reduce(lambda rest, _: Link(rest), range(20_000), R("far end"))
print("end")
