from _check import each, trace

class V:
    def __init__(self, n): self.n = n
    def __repr__(self): return f"V({self.n})"
    def __add__(self, o): return V(self.n + o.n) if isinstance(o, V) else NotImplemented
    def __radd__(self, o): return V(o + self.n) if isinstance(o, int) else NotImplemented
    def __matmul__(self, o): return "matmul"
    def __rmod__(self, o): return "rmod"
    def __rmul__(self, o): return "rmul"
    def __pow__(self, o): return "pow"
    def __neg__(self): return V(-self.n)
    def __invert__(self): return "invert"
    def __abs__(self): return V(abs(self.n))
    def __eq__(self, o): return self.n == o.n if isinstance(o, V) else NotImplemented
    def __lt__(self, o): return self.n < o.n if isinstance(o, V) else NotImplemented
    def __bool__(self): print("  bool", self); return bool(self.n)
    def __index__(self): return self.n
class Sub(V):
    def __radd__(self, o): return "subclass first"
    def __gt__(self, o): return "reflected first"
class Acc:
    def __iadd__(self, o): return "iadd"
    def __sub__(self, o): return "sub"
class Sized:
    def __init__(self, n): self.n = n
    def __len__(self): return self.n
class Wrong:
    def __bool__(self): return 1
    def __repr__(self): return 1
    def __hash__(self): return "h"
    def __iter__(self): return 1
    def __index__(self): return 1.0
    def __format__(self, spec): return 1
class Indexed:
    def __getitem__(self, i): return [10, 20, 30][i]
class Has:
    def __contains__(self, x): return x
    def __call__(self, *a, **k): return a, k
    def __format__(self, spec): return "<" + spec + ">"
    def __str__(self): return "str"
    def __repr__(self): return "répr"
    def __hash__(self): return 7
nan = float("nan")

each(globals(), r"""
V(1) + V(2), 1 + V(2), sum([V(1), V(2)])
V(1) + 1
"a" + V(1)
[] + V(1)
V(1) - V(1)
V(1) @ 1, 5 % V(1), [1] * V(2), V(1) ** 2, -V(1), ~V(1), abs(V(-1))
+V(1)
2 ** V(1)
1 @ 2
1.5 @ 2.5
1.5 << 2.5
V(1) + Sub(1), V(1) < Sub(1)
V(1) == V(1), V(1) != V(1), V(1) == 1, V(1) != 1, V(2) > V(1)
V(1) <= V(1)
1 < "a"
None < None
hash(V(1))
sorted([V(2), V(1)]), V(1) in [V(1)], [5, 6][V(1)], "abc"[V(1):]
a = Acc(); a += 1; print(a)
a = Acc(); a -= 1; print(a)
a = Acc(); a *= 1
a = 1; a += "x"
a = "x"; a += 1
a = 2; a **= None
[1] * 1.5
V(0) or V(1) or V(2)
V(1) and V(0) and V(2)
not V(1), (1 if V(0) else 2)
0 or "" or None, 1 and "x" and [], 0 and 1 / 0, (0 or 1) and (2 or 3), (1 and 0) or (0 and 1)
trace(1) < trace(2) < trace(3)
trace(2) < trace(1) < trace(3)
1 < 2 > 0 == 0 != 5 in [5] is not None
True + True, True == 1, 1.0 == 1, -2 ** 2, 2 ** -1, 7 // -2, -7 % 3, 1 << 70, ~5, -True
nan == nan, nan > 1e308, nan != nan, nan in [nan], [nan] == [float("nan")], {nan: 1}.get(nan), -0.0
1 / 0
1 // 0
1.0 % 0
bool(Sized(0)), bool(Sized(2)), len(Sized(True))
len(Sized(-1))
len(Sized("a"))
len(V(1))
bool(Wrong())
repr(Wrong())
hash(Wrong())
iter(Wrong())
range(Wrong())
format(Wrong())
list(Indexed()), 20 in Indexed(), 5 not in Indexed(), max(Indexed())
1 in 5
class Opaque(Indexed): __iter__ = None\nlist(Opaque())
0 in Has(), "x" in Has(), Has()(1, k=2), hash(Has()), {Has(): 1}
f"{Has()} {Has():>{2 + 3}} {Has()!s} {Has()!r:6}| {Has()!a} {1 + 1 = } {{}}"
f"{V(1):5}"
f"", f"{''}", f"{1}{2.0}{None}{[1]}"
None is None, [] is [], () is (), ... is Ellipsis, NotImplemented
(1).__add__(2), (1).__add__(2.0), "a".__len__(), [1].__contains__(1), (3).__lt__(4)
hasattr(1, "__iter__"), hasattr("", "__iter__"), hasattr([], "__sub__"), [].__hash__
""")
