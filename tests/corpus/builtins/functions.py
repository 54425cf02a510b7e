from _cases import run


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, i):
        if i >= 3:
            raise IndexError
        return i * i


class Number:
    def __abs__(self):
        return "abs"

    def __round__(self, places=None):
        return ("round", places)

    def __rdivmod__(self, other):
        return "rdivmod"

    def __int__(self):
        return 7

    def __float__(self):
        return 7.5


class Sink:
    def __init__(self):
        self.parts = []

    def write(self, s):
        self.parts.append(s)

    def flush(self):
        self.parts.append("flushed")


run(r'''
abs(-1), abs(-1.5), abs(True), abs(n), round(n), round(n, 1), divmod(1, n), int(n), float(n), "%d %.1f" % (n, n), pow(base=2, exp=3)
abs("a")
divmod("a", 1)
all([]), any([]), all([1, 0]), any(x > 1 for x in range(10**18))
min(3, 1, 2), max([1, 3]), max("a", "bb", key=len), min([], default=0), max([1, 1.0]), min([(1, "b"), (1, "a")]), max({1: 9, 2: 0}), min([1], key=None)
max([])
max()
max(1)
max(1, "a")
max(1, 2, default=0)
sum([]), sum(range(101)), sum([1, 2.5], 1), sum([[1], [2]], []), sum([True, True]), sum([1], start=2)
sum(["a"], "")
sum(["a"])
list(enumerate("ab")), list(enumerate("ab", start=5)), list(zip("ab", range(9))), list(zip()), list(zip(*[(1, 2), (3, 4)]))
it = iter(range(5)); list(zip(it, it)), list(it)
z = zip("ab", "cd"); next(z), list(z), list(z), bool(z), iter(z) is z, isinstance(z, zip), type(z)
list(zip("a", "bc", strict=True))
list(zip("ab", "cd", "e", strict=True))
zip(1)
enumerate([], "a")
list(enumerate(1 // x for x in (1, 0)))
list(map(abs, [-1])), list(map(pow, [2, 3], [2, 2, 2])), list(filter(None, [0, 1, ""])), list(filter(str.isdigit, "a1"))
seen = []; m = map(seen.append, "ab"); next(m), seen
map(abs)
len(map(abs, []))
list(reversed((1, 2))), list(reversed(Squares())), list(Squares()), 4 in Squares(), type(reversed("a")).__name__
reversed({1})
reversed(iter([]))
it = iter([1]); next(it), next(it, "end"), list(iter([3, 2, 1].pop, 3))
next(iter([]))
next([])
iter(1)
iter(1, 2)
len(1)
len()
callable(len), callable(int), callable(1), callable("".join), id(n) == id(n), isinstance(1, (str, int)), issubclass(bool, int)
isinstance(1, 1)
setattr(n, "x", 1), getattr(n, "x"), hasattr(n, "x"), delattr(n, "x"), getattr(n, "x", None), hasattr(1, "real")
getattr(1, "x")
getattr(1, 1)
len, int, type(len), type({}.keys()), type(iter("a")), type(iter(range(0)))
s = Sink(); print(1, "a", sep="-", end="!", file=s, flush=True); s.parts
print(1, sep=1)
print(1, nope=1)
input()
''', n=Number(), Squares=Squares, Sink=Sink)

print()
print(1, "a", None, [""], sep=None, end=None)
print("a", "b", sep="", end="|\n")
