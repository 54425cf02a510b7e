from _check import each

class Base:
    """The base."""
    count = 0
    def __init__(self, name):
        self.name = name
        Base.count += 1
    def hello(self): return "base " + self.name
    @staticmethod
    def static(x): return x
    @classmethod
    def make(cls): return cls(cls.__name__)
    def __repr__(self): return f"{type(self).__name__}({self.name!r})"
    class Inner:
        def m(self): return __class__
class Left(Base):
    def hello(self): return "left " + super().hello()
    @classmethod
    def make(cls): return "made", super().make()
class Right(Base):
    def hello(self):
        try: return "right " + super(Right, self).hello()
        finally: pass
class Both(Left, Right):
    def hello(self): return "both " + super().hello()
    def lost(self): return super().lost()

class Private:
    __shared = 1
    def __init__(self): self.__mine = 2
    def __secret(self, __arg=3): return self.__shared, self.__mine, __arg
    def tell(self): return self.__secret()

class Single:
    one = None
    def __new__(cls, *args):
        if cls.one is None: cls.one = super().__new__(cls)
        return cls.one
    def __init__(self, v): self.v = v
class Other:
    def __new__(cls): return 5
    def __init__(self): print("never")
class BadInit:
    def __init__(self): return 1
class Forwards:
    def __init__(self, x): super().__init__(x)

class Plugin:
    all = []
    def __init_subclass__(cls, tag="none", **kw):
        super().__init_subclass__(**kw)
        cls.all.append((cls.__name__, tag))
    def __class_getitem__(cls, item): return cls.__name__, item
class P1(Plugin, tag="one"): pass
class P2(P1): pass

class Fields:
    a: int
    b: "str" = "x"
    c = [n for n in range(3)]
    for _i in range(2): d = _i
    del _i
    try: e = missing
    except NameError as err: e = "caught"
    if c: f = sorted(k for k in locals() if k[0] != "_")
class NoFields(Fields): pass
def local_class():
    class L:
        def m(self): pass
    return L

each(globals(), r"""
Both("b").hello(), [c.__name__ for c in Both.__mro__], Both.__bases__, Both.mro()[-1]
Both.make(), Base.static(1), Both("x").static(2), Base.count
Both("b").lost()
Both.nothing
Both("b").nothing
Base.__doc__, Left.__doc__, Base.__name__, Base.Inner, Base.Inner().m(), Base.__module__
Base("a").hello, Base.hello.__qualname__, Base.make, Base("a").hello.__name__
b = Base("b"); print(b.hello == b.hello, b.hello is b.hello, b.hello.__self__, b.hello.__func__ is Base.hello)
b.hello = lambda: "own"; print(b.hello()); del b.hello; print(b.hello())
Base.hello = lambda self: "patched"; print(Both("z").hello())
del Left.hello; print(Both("z").hello())
del Left.hello
b.count = 99; print(b.count, Base.count, b.__dict__)
b.__dict__["via"] = 1; b.direct = 2; print(b.via, vars(b))
b.__dict__ = {"name": "new"}; print(b)
b.__class__ = Left; print(b)
for i in range(50): setattr(b, f"a{i}", i)
b.a0, b.a49, len(vars(b)), getattr(b, "no", None), hasattr(b, "a7")
getattr(b, 1)
isinstance(b, Base), isinstance(b, (int, (Right, Left))), isinstance(1, int | str), issubclass(Both, Right), issubclass(bool, int)
isinstance(1, 1)
issubclass(1, int)
Private().tell(), vars(Private()), [n for n in dir(Private) if "secret" in n]
Single(1) is Single(2), Single.one.v, Other()
BadInit()
Forwards(1)
Base()
object(1)
object().x = 1
int.x = 1
Plugin.all, P2[int], Plugin.__subclasses__()
class Bad(P1, other=1): pass
class Bad(Base, Left): pass
class Bad(Base, Base): pass
class Bad(bool): pass
class Bad(int, str): pass
Fields.__annotations__, NoFields.__annotations__, Fields.f, Fields.d, Fields.e
local_class(), local_class().m.__qualname__, local_class() is local_class()
T = type("T", (Base,), {"k": 1, "m": lambda self: self.k}); print(T, T("t").m(), type(T), type(type))
type(1) == int, type(None), type(len), type(...), type(b) is Left
type(1, 2)
super()
super(int, "a")
[k for k in Private.__dict__ if not k.endswith("__")], "tell" in vars(Private)
Private.__dict__["x"] = 1
list[int], dict[str, list[int]], tuple[int, ...], int | None, list[int]("ab"), (int | str) == (str | int)
int[str]
Base.__len__ = lambda self: 3; print(len(Both("q")))
""")
