from _check import each, trace

def simple():
    print("  start")
    yield 1
    print("  middle")
    yield 2
    return "result"
def branches(n):
    for i in range(n):
        if i % 3 == 0: yield "zero"
        elif i % 3 == 1:
            yield "one"
            yield "more"
        else:
            j = 0
            while j < 2:
                j += 1
                if j == 2: continue
                yield i, j
            else: yield "while else"
        if i == 4: break
    else: yield "for else"
def total():
    n = 0
    while True: n += yield n
def guarded():
    try:
        try: yield "body"
        except KeyError as e:
            yield "handler", e
            raise
        else: yield "else"
    finally:
        yield "finally"
        print("  finished")
def cleans():
    try: yield 1
    finally: print("  cleaned")
def stubborn():
    try: yield 1
    except GeneratorExit: yield 2
class Manager:
    def __enter__(self): print("  enter"); return 5
    def __exit__(self, *e): print("  exit", e[0])
def managed():
    with Manager() as a, (yield "manager") as b:
        for i in range(2): yield a + b + i
        return "returned"
def delegates():
    got = yield from simple()
    yield got
    yield from "ab"
    return (yield from total())
def expressions():
    print(" ", trace("a"), (yield 1), trace("b"), *(yield 2), sep=(yield 3))
    x = [(yield 4), {(yield 5): (yield 6)}, f"{(yield 7)}!"]
    y = (yield 8) or (yield 9) and (yield 10)
    z = (yield 11) if (yield 12) else (yield 13)
    x[(yield 14)] += yield 15
    while (yield 16): pass
    else: print("  loop ended")
    if (w := (yield 17)) == (yield (yield 18)): print("  same", w)
    for c in (yield 19): yield c
    match (yield 20):
        case [a, b] if (yield 21): yield a + b
    a, b = yield 22
    print(" ", x, y, z, a, b)
def drive(g, *answers):
    return [next(g)] + [g.send(a) for a in answers]
def leaks_stop():
    yield next(iter(()))
def reenters():
    yield next(me)
def tree(n):
    if n:
        yield from tree(n - 1)
        yield n
        yield from tree(n - 1)
def closures():
    for i in range(2):
        def get(): return i
        yield get, lambda: i * 2
def delegates_in_handler():
    try: 1 / 0
    except ZeroDivisionError: yield from total()
def endless():
    yield from endless()

each(globals(), r"""
g = simple(); print(type(g).__name__, g.__name__, iter(g) is g, next(g), next(g))
try: next(g)\nexcept StopIteration as e: print(e.value)
next(g)
list(g), list(branches(3)), list(branches(9))
drive(total(), 1, 2, 3)
total().send(1)
list(guarded())
g = guarded(); print(next(g), g.throw(KeyError("k")), next(g))
next(g)
simple().throw(ValueError, "early")
g = total(); next(g); g.throw(ValueError)
g.throw(5)
g = cleans(); next(g); g.close(); g.close(); cleans().close(); print(list(g))
g = stubborn(); next(g); g.close()
drive(managed(), Manager(), None, None)
drive(delegates(), None, None, None, None, None, 5, 6)
g = (lambda: (yield from guarded()))(); print(next(g), g.throw(KeyError(1)), next(g), next(g, "unused"))
g = (lambda: (yield from cleans()))(); next(g); g.close()
drive(expressions(), "x", "yz", "-", 40, "k", "v", 7, 0, 1, 2, 0, "no", 0, 2, 1, 0, 3, 4, 3, "q", None, (1, 2), 1, None, "st")
list(leaks_stop())
g = delegates_in_handler(); next(g)\ntry: g.throw(KeyError)\nexcept KeyError as e: print(repr(e.__context__))
me = reenters(); next(me)
list(tree(3)), [(f(), h()) for f, h in closures()]
try: next(endless())\nexcept RecursionError: print("too deep")
g = (trace(n) for n in trace([1, 2]) if n); print("made"); print(next(g), list(g), list(g))
(n for n in 5)
list((a, b) for a in "xy" for b in range(2) if b or a == "x")
any(trace(n) for n in range(9)), sum(sum(b for b in range(a)) for a in range(5))
sum(next(n for n in range(5, 9)) for _ in range(20000))
""")
