from _check import each

class Temperature:
    def __init__(self): self._c = 0
    @property
    def c(self):
        "Degrees."
        return self._c
    @c.setter
    def c(self, v):
        if v < -273: raise ValueError("too cold")
        self._c = v
    @c.deleter
    def c(self): print("  deleted")
    @property
    def f(self): return self._c * 1.8 + 32
class Warm(Temperature):
    @Temperature.c.getter
    def c(self): return super().c + 1

class Typed:
    def __set_name__(self, owner, name): self.key = "_" + name; print("named", owner.__name__, name)
    def __get__(self, obj, owner=None): return "on class" if obj is None else getattr(obj, self.key)
    def __set__(self, obj, v): setattr(obj, self.key, int(v))
class Lazy:
    def __get__(self, obj, owner):
        print("  computed")
        obj.lazy = 42
        return 42
class Uses:
    n = Typed()
    lazy = Lazy()

class Proxy:
    def __init__(self, target): object.__setattr__(self, "target", target)
    def __getattr__(self, name): print("  getattr", name); return getattr(self.target, name)
    def __setattr__(self, name, v): print("  setattr", name); super().__setattr__(name, v * 2)
    def __delattr__(self, name): print("  delattr", name); super().__delattr__(name)
    def __dir__(self): return ["b", "a"]
    @property
    def broken(self): raise AttributeError("inner")
class Spy:
    x = 1
    def __getattribute__(self, name): print("  getattribute", name); return super().__getattribute__(name)
    def m(self): return self.x
class Endless:
    def __getattr__(self, name): return self.other

class Point:
    __slots__ = ("x", "__y")
    kind = "point"
    def __init__(self): self.__y = 2
class Point3(Point):
    __slots__ = "z"
class Loose(Point): pass

each(globals(), r"""
t = Temperature(); t.c = 100; t.c += 1; print(t.c, t.f, Temperature.c.__doc__, type(Temperature.c)); del t.c
t.c = -300
t.f = 1
del t.f
t.__dict__["f"] = 0; print(t.f)
w = Warm(); w.c = 1; print(w.c, Temperature.c.fget(w), Temperature.c.__get__(w))
u = Uses(); u.n = "5"; print(u.n, Uses.n, vars(u), u.lazy, u.lazy)
del u.n
p = Proxy([1]); p.append(2); print(p.target); p.k = 2; print(p.k); del p.k
p.nothing
p.broken
len(p)
dir(p), hasattr(p, "count")
Spy().m()
Spy().y
try: Endless().x\nexcept RecursionError: print("too deep")
q = Point3(); q.x = 1; q.z = 3; print(q.x, q._Point__y, q.z, Point.x)
q.w = 1
q.kind = 1
q.__dict__
vars(q)
del q.x
q.x
del q.x
r = Loose(); r.x = r.w = 1; print(vars(r), r.x)
class Bad:\n x = type("D", (), {"__set_name__": None})()
class Bad:\n __slots__ = ("a",)\n a = 1
(lambda self: self).__get__(5)(), staticmethod(len)("ab"), classmethod(len).__func__
""")
