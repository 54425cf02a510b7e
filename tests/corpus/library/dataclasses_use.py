import collections
import copy
import functools
import threading
from dataclasses import KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, is_dataclass, replace
from pprint import pformat, pprint
from typing import ClassVar

from _lines import run


@dataclass(order=True)
class Buffer:
    size: int
    tags: list = field(default_factory=list, compare=False)
    made: ClassVar[int] = 0
    scale: InitVar[int] = 1
    ptr: int = field(init=False, repr=False, default=0, metadata={"unit": "B"})

    def __post_init__(self, scale):
        self.size *= scale


@dataclass
class Pinned(Buffer):
    _: KW_ONLY
    device: "int"


@dataclass(frozen=True, slots=True)
class Shape:
    rows: int
    columns: int = 1


class Plain:
    __slots__ = "a", "b", "__dict__"


class Custom(list):
    def __deepcopy__(self, memo):
        return "deep"


def define(body, options=""):
    exec(f"@dataclass({options})\nclass C{body}", globals())


run(globals(), """
b = Buffer(2, scale=3); b, b.ptr, b == Buffer(6, ["x"]), b < Buffer(7), b == 6, Buffer.ptr, hasattr(Buffer, "tags"), Buffer.__match_args__
[(f.name, f.type, f.init, dict(f.metadata)) for f in fields(Pinned)], is_dataclass(b), is_dataclass(int)
Buffer()
Pinned(1)
hash(b)
b < 1
p = Pinned(1, [Shape(2)], device=0); p, asdict(p), astuple(p), replace(p, size=5)
replace(p, ptr=1)
asdict(Buffer)
b.tags.append(b); b
s = Shape(1); s, {s: 1}[Shape(1, 1)], Shape.__slots__, copy.copy(s), copy.deepcopy(s)
setattr(s, "rows", 2)
delattr(s, "rows")
define(": a: int = 1;b: int")
define(": a: list = []")
define(": a = field()")
define("(Shape): a: int = 1")
define(": __lt__ = 1", "order=True")
a = [1, {2: [3]}, (4, [5]), {6}, bytearray(1)]; a.append(a); c = copy.deepcopy(a); c, c[-1] is c, c[1] is a[1], c[2][1] is a[2][1], copy.copy(a)[1] is a[1]
c = copy.deepcopy(b); c.tags[0] is c, c.size
o = Plain(); o.a = o.c = [1]; c = copy.deepcopy(o); c.a is c.c, c.a is o.a, copy.copy(o).a is o.a, hasattr(c, "b")
copy.deepcopy(Custom()), type(copy.copy(Custom([1]))), copy.deepcopy(ValueError(1)), copy.deepcopy(frozenset([1])), copy.copy(len) is len
copy.deepcopy([collections.deque([1], 2), collections.defaultdict(list, a=[1]), collections.Counter("aa"), collections.OrderedDict(a=1)])
copy.deepcopy([collections.namedtuple("P", "x y")(1, [2]), functools.partial(max, 1, key=abs), collections.UserDict(a=1)])
copy.deepcopy(threading.Lock())
pformat({2: 1, "a": (1,), 1: [[[]], 10**6]}, depth=2, underscore_numbers=True), pformat("word " * 3, width=12), pformat({3, 1}, width=2)
""")
data = {"shapes": [Shape(10**12, 10**9)] * 2, "ids": list(range(30)), "text": "some words " * 9 + "\nend", "a": ({"z": frozenset(range(20)), "b": ()},)}
for options in {}, dict(width=40, indent=3, compact=True), dict(width=50, sort_dicts=False, depth=2):
    pprint(data, **options)
