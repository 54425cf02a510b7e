from _check import each

class Point:
    __match_args__ = ("x", "y")
    def __init__(self, x, y): self.x, self.y = x, y
class Kind:
    COPY = 3
class Plain: pass

def classify(v):
    match v:
        case None | True: return "singleton"
        case 0 | -1 | 2.5 | "zero" | b"b": return "literal"
        case Kind.COPY: return "dotted"
        case int(n) if n > 100: return "big", n
        case int() | float() as n: return "number", n
        case str(): return "text"
        case []: return "empty"
        case [x]: return "single", x
        case [1, *middle, 9]: return "middle", middle
        case (Point(0, y) | Point(y, 0), *_): return "on an axis", y
        case [[a, b], c]: return "nested", a, b, c
        case {"op": "add", "args": [a, b], **rest}: return a + b, rest
        case {"op": op}: return "op", op
        case {}: return "mapping"
        case Point(x=x, y=y) if x == y: return "diagonal"
        case Point(z=_): return "never"
        case _: return "other"
def in_loop():
    for v in range(9):
        match v:
            case 0: continue
            case 2: break
        print(" ", v)

for v in (None, True, False, 1, -1, 2.5, b"b", 3, 101, 1.5, "ab", (), range(1), [1, 9], (1, 2, 3, 9), [Point(4, 0), 1],
          ["ab", 1], [(1, 2), 3], {"op": "add", "args": (1, 2), "k": 0}, {"op": 5}, {1: 2}, Point(2, 2), Point(1, 2), {1}):
    print(classify(v))

each(globals(), r"""
in_loop()
match 1, 2:\n case a, b: print(a, b)
match Point(1, 2):\n case Point(1, 2, 3): pass
match Plain():\n case Plain(1): pass
match Point(1, 2):\n case Point(1, x=1): pass
match 1:\n case len(): pass
match 1:\n case int(1, 2): pass
match = case = 1; print(match, case)
""")
