from _check import each, trace

class Box: pass
class Log:
    def __getitem__(self, key): print("  get", key); return 1
    def __setitem__(self, key, value): print("  set", key, value)
    def __delitem__(self, key): print("  del", key)
    def __repr__(self): return "log"

each(globals(), r"""
a = b = c = []; print(a is b is c)
a, b = 1, 2; a, b = b, a; print(a, b)
a, (b, [c, d]), e = 1, ("x", "yz"), 2; print(a, b, c, d, e)
a, *b = range(4); print(a, b)
*a, b = "xy"; print(a, b)
a, *b, c = 1, 2; print(a, b, c)
[a, *(b, c)] = 1, 2, 3; print(a, b, c)
() = []
a, b = 1
a, b = None
a, b = [1]
a, b = 1, 2, 3
a, b = iter(int, 1)
a, *b, c = [1]
a, b = {"k": 1, "l": 2}; print(a, b)
i, l = 0, [0, 0]; i, l[i] = 1, 5; print(l)
l = [1, 2, 3]; l[0], l[-1] = l[-1], l[0]; print(l)
l = [1, 2, 3]; m = l; l += "a"; l *= 2; print(m)
t = ([],); t[0] += [1]
t
l = list(range(8)); l[1:3] = "x"; del l[::2], l[0]; print(l)
o = Box(); o.a = o.b = 1; o.a += 2; del o.b; print(vars(o))
del o.b
o.b += 1
(1).x = 2
(1, 2)[0] = 1
del (1, 2)[0]
None[0]
Box[0]
trace(Log())[trace(1)] = trace(2)
trace(Log())[trace(1)] += trace(2)
Log()[1:2, ..., ::3, None]
Log()[a:]
Log()[*"ab", 1] = 0
del Log()[1], Log()[2,]
for o.k, l[0] in [(1, 2), (3, 4)]: print(o.k, l[0])
for a, b in [(1, 2, 3)]: pass
n = 7; n //= 2; n **= 3; n %= 10; n <<= 4; n |= 1; n ^= 3; n &= 255; n >>= 1; n -= 1; n /= 2; print(n)
[*"ab", 1, *range(2), 2, 3], (*"ab",), {*"aa"}
[*1]
{**{"a": 1}, "b": 2, **{"a": 3}}, {1: 1, 1: 2, 1.0: 3}
{**[]}
{trace("k"): trace("v"), trace("l"): trace("w")}
{trace(k): trace(k + 1) for k in [1]}
{[]: 1}
{3, 1, 2}, {8, 0}, {40, 8, 16, 0}
[(a, b) for a in range(3) if a for b in range(a) if b < 5 if a > b]
{n % 3 for n in range(9)}, [[c for c in w] for w in ("ab", "c")]
[n for n in 5]
""")
