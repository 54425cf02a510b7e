from _check import each

x = "global"
def unbound():
    print(x)
    x = 1
def deleted():
    y = 1
    del y
    return y
def deleted_twice(y):
    del y
    del y
def free_too_soon():
    def inner(): return z
    inner()
    z = 1
def only_annotated():
    w: int
    return w
def counter():
    n = 0
    def step(by=1):
        nonlocal n
        n += by
        return n
    return step
def rebinds_parameter(a):
    get = lambda: a
    a += 1
    return get()
def three_levels():
    v = 1
    def middle():
        def inner():
            nonlocal v
            v += 1
        inner()
    middle()
    return v
def global_hides_outer():
    x = "outer"
    def inner():
        global x
        def innermost(): return x
        return innermost()
    return inner()
def makes_global():
    global made
    made = 5
    for made in range(3): pass
def class_in_function():
    x = "function"
    y = "function"
    class C:
        x = "class"
        seen = x, y
        listed = [x for _ in range(1)]
        def m(self): return x
    return C.seen, C.listed, C().m()
def handler_name():
    e = 1
    try: 1 / 0
    except Exception as e: pass
    return e
def shows_locals(a, b=2):
    c = 3
    try: d = 4
    finally: pass
    return sorted(locals().items()), dir(), eval("a + d")
def walrus():
    found = [last := n * 2 for n in range(3)]
    if (size := len(found)) > 2: return found, last, size
def load(name): return "loaded " + name
def len_shadow():
    len = 3
    return len

each(globals(), r"""
unbound()
deleted()
deleted_twice(1)
free_too_soon()
only_annotated()
s = counter(); print(s(), s(5), counter()())
rebinds_parameter(1)
three_levels()
global_hides_outer()
makes_global(), made
class_in_function()
handler_name()
shows_locals(1)
walrus()
load("x"), len_shadow(), len("ab")
[f() for f in [lambda: i for i in range(3)]]
[f() for f in [lambda i=i: i for i in range(3)]]
[x for x in range(2)], x
[top := n for n in range(3)], top
missing
del missing
missing += 1
len = 5
len
del len
len("a")
globals()["injected"] = 9
injected
exec("q = 1\nr = q + 1", ns := {}), sorted(ns)
exec("q = 2", {}, local := {}), local
eval("a + b", {"a": 1}, {"b": 2})
eval("[a for _ in range(1)]", {}, {"a": 2})
eval("1 +")
eval(5)
nonlocal x
def f():\n nonlocal nowhere
def f(a):\n global a
def f():\n a = 1\n global a
def f():\n print(a)\n global a
def f():\n from os import *
def f():\n a = 1\n def g():\n  global a\n  nonlocal a
[i := 0 for i in range(3)]
class C:\n [y := 1 for _ in range(1)]
from __future__ import nonsense
""")
count: int = 3
print(__annotations__, __name__, __doc__)
