from _check import each

class Manager:
    def __init__(self, name, suppress=False, fail=None): self.name, self.suppress, self.fail = name, suppress, fail
    def __enter__(self):
        print("  enter", self.name)
        if self.fail == "enter": raise KeyError("enter")
        return self.name
    def __exit__(self, kind, e, tb):
        print("  exit", self.name, kind, repr(e), tb is not None)
        if self.fail == "exit": raise KeyError("exit")
        return self.suppress
class Half:
    def __enter__(self): pass
class Countdown:
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def __next__(self):
        if self.n == 13: raise ValueError("unlucky")
        if not self.n: raise StopIteration
        self.n -= 1
        return self.n

def leaves():
    for i in range(3):
        with Manager(i):
            if i == 0: continue
            if i == 1: break
    with Manager("r") as name: return name
def search(rows, want):
    for row in rows:
        for x in row:
            if x == want: break
        else: continue
        break
    else: return "absent"
    return row
def while_else(n):
    while n < 3:
        n += 1
        try:
            if n == -1: break
        finally: pass
    else: return "ended", n
    return "broke", n
def grade(n):
    if n < 0: return "negative"
    elif n == 0 or n > 9 and not n % 2: return "special"
    elif 1 <= n < 5: return "small"
    else: return "large"
def failing_loop():
    seen = []
    try:
        for n in Countdown(15): seen.append(n)
        else: seen.append("else")
    except ValueError as e: return seen, e

each(globals(), r"""
with Manager("a") as a, Manager("b") as b: print(" ", a, b)
with (Manager("a"), Manager("b", suppress=True)): 1 / 0
with Manager("a"): 1 / 0
with Manager("a"), Manager("b", fail="enter"): print("never")
with Manager("a"), Manager("b", fail="exit"): 1 / 0
with Manager("xy") as (p, q): print(" ", p, q)
with Manager("xyz") as (p, q): print("never")
with 5: pass
with Half(): pass
leaves()
search([[1], [2, 3]], 3), search([[1]], 9)
while_else(0), while_else(-3), while_else(5)
[grade(n) for n in (-1, 0, 10, 11, 3)]
list(Countdown(3)), next(Countdown(0), "end"), [n for n in Countdown(2)]
failing_loop()
[n for n in Countdown(14)]
l = [1]\nfor n in l:\n if n < 4: l.append(n + 1)\nprint(l, n)
d = {"a": 1}\nfor k in d: d[k] += 1\nprint(d)
for k in d: d[k + "x"] = 1
for c in "aé中": print(c)
for never in (): pass\nprint(never)
for x in None: pass
it = iter(range(5))\nfor n in it:\n if n == 1: break\nprint(list(it))
next([])
""")
