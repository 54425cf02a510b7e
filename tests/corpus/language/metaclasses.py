from _check import each

class Recorder(dict):
    def __setitem__(self, key, value):
        if not key.startswith("__"): print("  bind", key)
        super().__setitem__(key, value)
class Meta(type):
    @classmethod
    def __prepare__(mcs, name, bases, **kw): return Recorder(given=7)
    def __new__(mcs, name, bases, ns, **kw):
        print("new", name, kw)
        return super().__new__(mcs, name, bases, ns)
    def __init__(cls, name, bases, ns, **kw):
        super().__init__(name, bases, ns)
        cls.instances = []
    def __call__(cls, *args):
        cls.instances.append(super().__call__(*args))
        return cls.instances[-1]
    def __iter__(cls): return iter(cls.instances)
    def __len__(cls): return len(cls.instances)
    def __getitem__(cls, i): return cls.instances[i]
    def __repr__(cls): return f"<{cls.__name__}>"
    def __instancecheck__(cls, x): return x == "honorary"
    def __getattr__(cls, name): return "meta " + name
    def describe(cls): return cls.__name__
    @property
    def size(cls): return len(cls)
class Item(metaclass=Meta, flag=1):
    a = given + 1
    def __init__(self, n):
        super().__init__()
        self.n = n
class Child(Item): pass
class Rival(type): pass

class Code(int):
    def __new__(cls, value, name):
        self = super().__new__(cls, value)
        self.name = name
        return self
    def __repr__(self): return f"<{self.name}: {int(self)}>"
class Text(str):
    def shout(self): return self.upper() + "!"
class Pair(tuple):
    def __new__(cls, a, b): return tuple.__new__(cls, (a, b))
    first = property(lambda self: self[0])
class Stack(list):
    def __init__(self, *items): super().__init__(items)
    def top(self): return self[-1]
class Counts(dict):
    def __missing__(self, key): return 0
class Real(float): pass
class cached(property): pass
class Holder:
    @cached
    def v(self): return 5
ok = Code(2, "two")

each(globals(), r"""
Item(1).n, Item(2).n, len(Item), [i.n for i in Item], Item[0].n, Item.size, Item.a, Item, type(Child), len(Child)
Item.describe(), Item.whatever, isinstance("honorary", Item), isinstance(1, Item), bool(Child)
Item[0].describe
class Bad(Item, metaclass=Rival): pass
class Odd(metaclass=lambda name, bases, ns: name): pass\nprint(Odd)
ok, ok + 1, 1 + ok, ok * 1.5, 1.5 * ok, ok == 2, 2 == ok, ok < 3, 1.0 < ok, -ok, hash(ok), {2: "x"}[ok], {ok: "y"}[2]
"abc"[ok], "ab" * ok, list(range(ok)), f"{ok:03d}", "%d" % ok, ok.bit_length(), bool(Code(0, "z")), float(ok), hex(ok)
t = Text("hi"); print(t.shout(), t + "x", "x" + t, len(t), t == "hi", "h" in t, t in "this", "-".join([t, t]), {t: 1}, {"hi": 1}[t], type(t[0]), f"{t:>4}")
p = Pair(1, 2); a, b = p; print(p, p.first, a, b, p == (1, 2), (1, 2) == p, p + (3,), (0,) + p, hash(p) == hash((1, 2)), "%d %d" % p)
s = Stack(1, 2); s.append(3); s += [4]; print(s, s.top(), type(s).__name__, len(s), [0] + s, s == [1, 2, 3, 4], sorted(s), [*s])
c = Counts(a=1); c["b"] += 2; print(c, c["zz"], c.get("zz"), dict(c), {**c}, (lambda **k: k)(**c), isinstance(c, dict), c == {"a": 1, "b": 2})
Real(1.5) + 1, Real("2"), round(Real(2.5)), Holder().v
hash(Stack())
f"{ok}", "{}".format(ok), isinstance(1, Pair(str, int))
object.__new__(Stack)
""")
