from _cases import run

run(r'''
list(), list("ab"), list({1: 2}), [1] + [2], [0] * 3, 2 * [[]], [1] * -1, [1, "a", None, (1,), [2.0]]
list(1)
list([], [])
[1] + (2,)
[1] * "a"
a = [0, 1, 2, 3, 4]; a[-1], a[1:3], a[::-2], a[3:0:-1], a[9:], a[-9:1], a[True]
[1][1]
[1]["a"]
[1][1.0]
a = [1]; a[1] = 0; a
a = [1]; del a[1]; a
a = [0, 1, 2, 3]; a[1:3] = "abc"; a[:0] = [9]; a[9:] = (8,); a[4:2] = [7]; a
a = [0, 1, 2, 3]; a[::2] = "ab"; a[::-1] = a; a[1:2] = a; a
a = list(range(10)); del a[0]; del a[1:3]; del a[::-3]; del a[5:1]; a
a = [0, 1]; a[::2] = [1, 2]; a
a = [0, 1]; a[:] = 1; a
a = b = [1]; a += "a"; a *= 2; a.extend(a); a.append(0); a.insert(-1, 5); a.insert(99, 6); a.insert(-99, 7); b
a = [1]; a += 1; a
a = [1, 2, 3, 4]; a.pop(), a.pop(0), a.pop(-2), a
[].pop()
[1].pop(1)
a = [1, 2, 1.0, True]; a.remove(1); a.count(1), a.index(1), a.index(1, 2), a.index(2, -3, 9), a
[1].remove(2)
[1].index("a")
[].append()
[].insert(1)
a = [1, 2]; b = a.copy(); a.reverse(); c = a[:]; a.clear(); a, b, c
[1, 2] < [1, 3], [1] < [1, 0], [] >= [], [1] == [True], [1] == (1,), [[1]] != [[1.0]], 1 in [1.0], [2] > [1, "a"]
[1] < ["a"]
[1] < (1,)
hash([])
a = [1]; a.append(a); a.append({0: a}); a, a == a
a = []; a.append(a); b = []; b.append(b); a == b
a = [3, 1, 2]; a.sort(), a, sorted(a, reverse=True), sorted("bAc", key=str.lower), sorted([(1, "b"), (1, "a"), (0, "z")])
sorted(["bb", "a", "cc", "d"], key=len, reverse=True), sorted([2, 1.5, True]), sorted([{1, 2}, {3}, {1}])
a = [(i * 37) % 101 for i in range(300)]; b = sorted(enumerate(a), key=lambda p: p[1] % 7); b[:3], b[-3:], b == sorted(b, key=lambda p: (p[1] % 7, p[0]))
sorted([1, "a"])
sorted([None, None])
[].sort(len)
a = [1, 2]; a.sort(key=lambda x: a.append(x) or x)
a = [1, 2]; [a.append(x + 2) for x in a if x < 5], a
a = [1, 2, 3, 4]; [a.remove(x) for x in a], a
a = [1]; it = iter(a); list(it), a.append(2), list(it), type(it).__name__, type(reversed(a)).__name__
''')
