from _cases import run


class Defaulting(dict):
    def __missing__(self, key):
        return key * 2


class Collides:
    def __init__(self, n):
        self.n = n

    def __hash__(self):
        return 1

    def __eq__(self, other):
        return isinstance(other, Collides) and self.n == other.n


run(r'''
dict(), dict(a=1), dict([(1, 2), "ab"], c=3), dict({1: 2}), dict(zip("ab", range(2))), dict.fromkeys("ab"), dict.fromkeys([1], 0), dict(source=1)
dict(1)
dict([1])
dict([(1, 2, 3)])
{1: 2}[3]
{}["a"]
{}[(1, 2)]
{[]: 1}
{}.get({})
d = {"a": 1}; d.get("a"), d.get("b"), d.get("b", 0), d.setdefault("a", 2), d.setdefault("c"), d.pop("a"), d.pop("z", 0), d
{}.pop(1)
{}.popitem()
d = {}; del d[1]; d
d = dict(a=1, b=2, c=3); del d["a"]; d["a"] = 4; d["b"] = 5; d.popitem(), d, list(reversed(d))
d = {1: 1}; d.update({2: 2}, x=3); d.update([(1, 0)]); d.update(); e = d.copy(); d.clear(); d, e
d = {1: 1} | {2: 2, 1: 0}; d |= [(3, 3)]; d
{} | []
{1: 2, 3: 4} == {3: 4, 1.0: 2}, {1: 2} != {1: 3}, {} == [], 1 in {1: 2}, len({1: 1, True: 2})
{} < {}
d = {}; d[1] = d; d[2] = d.values(); d
d = dict.fromkeys(range(100)); [d.pop(i) for i in range(100) if i % 9]; d.update(dict.fromkeys(range(95, 103))); list(d), 9 in d, 10 in d
d = {Collides(i): i for i in range(20)}; del d[Collides(3)]; d[Collides(19)], Collides(3) in d, len(d)
d = {"a": 1}; k, v, i = d.keys(), d.values(), d.items(); d["b"] = 2; k, v, i, len(k), "b" in k, 2 in v, ("a", 1) in i, 1 in i, list(reversed(i))
d = {1: 1, 2: 2}; d.keys() & {2, 3}, d.keys() | [5], d.keys() - [1], {2, 3} ^ d.keys(), [1, 7] - d.keys(), d.items() & {(1, 1)}
d = {1: 1, 2: 2}; d.keys() == {1, 2}, {1} < d.keys(), d.keys() == [1, 2], d.items() >= {(1, 1)}, d.keys().isdisjoint([3]), d.values() == d.values()
hash({}.keys())
d = {1: 1}; [d.pop(k) for k in d]
d = {1: 1}; [d.update({k + 1: 0}) for k in d.keys()]
d = {1: 1, 2: 2}; [d.update({k: 0}) for k in d], d
d = Defaulting(a=1); d["a"], d["b"], d.get("b"), d, dict(d), d == {"a": 1}, type(Defaulting.fromkeys("a")).__name__, "{x}".format_map(d)
''', Defaulting=Defaulting, Collides=Collides)
