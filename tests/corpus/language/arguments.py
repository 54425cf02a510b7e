from _check import each, trace

def none(): return ()
def one(a): return a
def three(a, b, c): return a, b, c
def default(a, b=2, c=3): return a, b, c
def mixed(a, /, b, *rest, k, j=5, **more): return a, b, rest, k, j, more
def only(a, b, /): return a, b
def keyed(a, *, k, j): return a, k, j
def shared(x, acc=[]):
    acc.append(x)
    return acc
def annotated(a: int, *b: str, c: "later" = 1, **d: list[int]) -> int | None:
    """Says nothing."""
class C:
    def m(self, x): return x

each(globals(), r"""
none(1)
none(1, 2)
none(a=1)
one()
one(1, 2)
one(1, a=2)
three()
three(1)
three(c=1, a=2, b=3)
default()
default(1, 2, 3, 4)
default(1, c=9)
mixed(1, 2, 3, 4, k=0, a=7, z=8)
mixed(1, b=2, k=3)
mixed(1, 2)
only(a=1, b=2)
only(1, b=2)
keyed(1)
keyed(1, 2, k=3)
keyed(1, 2, 3, k=3, j=4)
shared(1), shared(2), shared(3, [])
three(*[1], *(2,), *"3")
three(*range(2), **{"c": 1})
three(1, **{"b": 1}, **{"c": 2})
three(1, b=1, **{"b": 2})
three(**{"a": 1}, **{"a": 2})
three(*1)
three(0, *1)
three(**1)
three(**{1: 2})
C().m()
C().m(1, 2)
C.m(1, x=2)
C(1)
C().m(**[])
5()
"text"()
None()
(lambda *a, **k: (a, k))(1, x=2)
(lambda x, y=2: 0)()
annotated.__annotations__
annotated.__doc__, annotated.__name__, annotated.__qualname__, annotated.__module__
annotated.__kwdefaults__, annotated.__defaults__, default.__defaults__, none.__doc__
mixed.__code__.co_argcount, mixed.__code__.co_kwonlyargcount, mixed.__code__.co_name
one.tag = 5
one.tag, one.__dict__
del one.tag
one.tag
default.__defaults__ = (7, 8, 9)
default()
one.__name__ = "uno"
one.__name__, type(one).__name__, callable(one), callable(1), callable(C), callable(C())
len(1, 2)
len()
len(x=1)
[].append()
[].clear(1)
[].insert(1)
"".split(x=1)
"".split(" ", sep=" ")
list.append(1, 2)
list.append()
""")

three(trace(1), *[trace(2)], c=trace(3))
items = [1, 2]
print(three(*items, items.pop()))
print(eval("(lambda *a: sum(a))(" + ", ".join(map(str, range(600))) + ")"))

def decorator(name):
    print("make", name)
    def apply(f):
        print("apply", name)
        return lambda *a: (name, f(*a))
    return apply

@decorator("outer")
@decorator("inner")
def decorated(x=trace("default")): return x
print(decorated())
