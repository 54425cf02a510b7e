import functools
import itertools as it
import operator as op
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, partial, reduce, wraps

from _lines import run


def logged(f):
    @wraps(f)
    def wrapper(*args):
        return f(*args)
    wrapper.extra = 1
    return wrapper


@lru_cache(2)
@logged
def square(x):
    "Squares."
    return x * x


@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


class Thing:
    add = op.add

    def scale(self, k, x):
        return k * x

    double = functools.partialmethod(scale, 2)

    @cached_property
    def costly(self):
        print("computed")
        return 5


@functools.singledispatch
def kind(x):
    return "thing"


@kind.register
def _(x: int | float):
    return "number"


kind.register(Sequence, lambda x: "sequence")
kind.register(str)(lambda x: "text")

for name in "lt", "le", "gt", "ge":
    C = functools.total_ordering(type("C", (), {
        "__init__": lambda self, n: setattr(self, "n", n), "__eq__": lambda a, b: a.n == b.n,
        f"__{name}__": lambda a, b: getattr(op, name)(a.n, b.n)}))
    print([f(C(1), C(n)) for f in (op.lt, op.le, op.gt, op.ge) for n in range(3)])

run(globals(), """
square.__name__, square.__doc__, square.extra, square.__wrapped__(3)
[square(x) for x in (1, 2, 1, 3, 2, 2.0)], square.cache_info(), square.cache_parameters()
square([])
square.cache_clear(); square.cache_info(), fib(60), fib.cache_info()
lru_cache("x")
reduce(op.mul, [2, 3, 4]), reduce(op.add, [], 7)
reduce(op.add, [])
p = partial(partial(int, base=2), "11"); p, p(), p(base=8), p.args, p.keywords
partial(1)
t = Thing(); t.double(4), Thing.double(t, 5), t.costly, t.costly, vars(t), t.add(1, 2)
sorted("bca", key=functools.cmp_to_key(lambda a, b: ord(b) - ord(a)))
[kind(x) for x in (True, 1.0, "", [], None)]
functools.total_ordering(Thing)
op.itemgetter(1, 0)("ab"), op.attrgetter("real.imag")(3), op.methodcaller("split", ",")("a,b"), op.itemgetter("k")
op.iadd([1], [2]), op.not_(0), op.truth([]), op.neg(2), op.contains([1], 1), op.is_(1, None), op.__or__(1, 2), op.add.__name__
op.index(1.5)
op.abs(-1), op.countOf("aba", "a"), op.indexOf("ab", "b"), op.concat("a", "b"), op.pow(2, 3)
c = it.count(5, 2); next(c), c, it.count(), it.repeat(1, 2), list(it.repeat(1, 2)), list(it.repeat(1, -1))
list(it.islice(it.cycle("ab"), 1, 9, 3)), list(it.islice("abc", None)), list(it.cycle(""))
s = iter(range(9)); list(it.islice(s, 2)), next(s), list(it.islice(s, 3, 1)), next(s)
it.islice("a", -1)
it.islice("a", 0, 1, 0)
list(it.chain("a", [1])), list(it.chain.from_iterable(["ab", "c"])), list(it.accumulate([1, 2, 3], initial=9))
list(it.takewhile(bool, [1, 0, 1])), list(it.dropwhile(bool, [1, 0, 1])), list(it.filterfalse(None, [1, 0]))
list(it.compress("abc", [1, 0, 1])), list(it.starmap(pow, [(2, 3)])), list(it.pairwise("abc"))
list(it.zip_longest("ab", "c", fillvalue=0)), list(it.zip_longest()), [list(t) for t in it.tee(iter("ab"))]
[(k, list(g)) for k, g in it.groupby("aAbba", str.lower)], [(k, list(g)) for k, g in list(it.groupby("aab"))]
list(it.product("ab", [0, 1])), list(it.product("ab", repeat=0)), list(it.product("ab", ""))
list(it.permutations("abc", 2)), list(it.permutations("a", 2)), list(it.combinations("abcd", 3)), list(it.combinations("a", 2))
list(it.combinations_with_replacement("ab", 2)), list(it.combinations("ab", 0))
it.combinations("ab", -1)
""")
