from collections import ChainMap, Counter, OrderedDict, UserDict, abc, defaultdict, deque, namedtuple

from _lines import run


class Row(abc.MutableSequence):
    def __init__(self, items): self.items = list(items)
    def __len__(self): return len(self.items)
    def __getitem__(self, i): return self.items[i]
    def __setitem__(self, i, v): self.items[i] = v
    def __delitem__(self, i): del self.items[i]
    def insert(self, i, v): self.items.insert(i, v)


class Bag(abc.MutableSet):
    def __init__(self, items): self.items = set(items)
    def __len__(self): return len(self.items)
    def __iter__(self): return iter(sorted(self.items))
    def __contains__(self, x): return x in self.items
    def add(self, x): self.items.add(x)
    def discard(self, x): self.items.discard(x)


class Lower(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)


run(globals(), """
d = deque("abc", 4); d.append("d"); d.append("e"); d.appendleft("z"); d, d.maxlen, d[0], d[-1], len(d), "b" in d
d.insert(0, 1)
d = deque(range(5)); d.rotate(2); d.extendleft("xy"); d.remove(0); del d[1]; d, d.pop(), d.popleft(), list(reversed(d))
d + d, d * 2, d == deque(d), d < deque([9]), d == list(d), d.index(1), d.count(1), bool(deque()), deque[int]
[d.append(x) for x in d]
d[9]
d[1:]
d.index("q")
deque().pop()
deque([], -1)
P = namedtuple("P", "x, y", defaults=[0]); p = P(1); p, p.x, p._replace(y=2), p._asdict(), P._make("ab"), P._field_defaults, P.__doc__
p == (1, 0), hash(p) == hash((1, 0)), "%s-%s" % p, p + (1,), namedtuple("E", "")(), namedtuple("R", "a a def", rename=True)._fields
P()
P(1, 2, 3)
P._make([1])
p._replace(z=1)
setattr(p, "x", 1)
namedtuple("P", "a a")
namedtuple("P", "_a")
namedtuple("a b", "")
g = defaultdict(list); g[1].append(2); g, g.get(3), g.copy(), g | {4: 5}, dict(g), g == {1: [2]}
defaultdict()[1]
defaultdict(1)
o = OrderedDict(a=1, b=2, c=3); o.move_to_end("a"); o.move_to_end("c", last=False); o, o.keys(), o.items(), o.values(), OrderedDict()
o == OrderedDict(sorted(o.items())), o == dict(o), o.keys() & {"a"}, "a" in o.keys(), list(reversed(o.items())), len(o.values())
o.popitem(), o.popitem(last=False), o.copy(), o | {1: 2}, OrderedDict.fromkeys("ab")
OrderedDict().popitem()
c = Counter("abracadabra"); c, c["z"], c.most_common(2), c.total(), sorted(c.elements()), Counter()
e = Counter(a=1, z=2); c + e, c - e, c | e, c & e, -e, +e, e <= c, Counter(a=1) < c, Counter(a=0) == Counter()
c.subtract("zz"); c.update({"q": 2}); del c["nothing"]; c += e; c
m = ChainMap({1: 2}, {1: 3, 4: 5}); m[6] = 7; m, m[1], list(m.items()), len(m), m.new_child(), m.parents, m.get(9)
m.pop(4)
u = Lower(A=1); u.update(B=2); u.setdefault("c", 3); u, u.pop("a"), u.popitem(), u.keys(), u == {"c": 3}, u.copy(), u | {"D": 4}
r = Row("abc"); r += "de"; r.reverse(); r.remove("c"); r.pop(), list(r), r.index("b"), "e" in r, list(reversed(r)), r.count("e")
b = Bag("abc"); b ^= "cd"; list(b), list(b & "ax"), list(b - Bag("a")), list(b | "z"), b > Bag("a"), b == {"a", "b", "d"}, b.pop()
abc.Mapping()
[[isinstance(x, k) for x in ([], (), "", {}, set(), iter(""), (x for x in ""), len, d)] for k in (abc.Iterable, abc.Sequence, abc.Mapping, abc.Hashable, abc.Set, abc.Iterator, abc.Generator, abc.Callable, abc.Sized, abc.Reversible)]
abc.Sequence[int], abc.Callable[[int], str].__origin__
""")
