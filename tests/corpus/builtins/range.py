from _cases import run

run(r'''
range(3), range(1, 9, 2), list(range(5, 0, -2)), list(range(0)), len(range(-5, 5, 3)), len(range(5, 0)), list(reversed(range(1, 9, 3)))
r = range(0, 20, 3); r[2], r[-1], r[1:4], r[::-1], r[9:], r.index(9), r.count(4), r.start, r.stop, r.step
6 in range(0, 9, 3), 7 in range(0, 9, 3), 9 in range(0, 9, 3), -2 in range(0, -5, -2), 1.0 in range(2), "a" in range(2), 10**17 in range(10**18)
range(0) == range(5, 2), range(0, 3, 5) == range(1), range(3) == [0, 1, 2], hash(range(0, 4, 2)) == hash(range(0, 3, 2))
r = range(2**64, 2**70, 2**68); list(r), r[-1], len(r), list(range(2**63 - 2, 2**63 + 1)), range(2**100)[-1], bool(range(2**100))
len(range(2**100))
range()
range(1.5)
range(1, 2, 0)
range(3)[3]
range(3)["a"]
range(3).index(5)
range(3) < range(4)
range(3) + range(4)
slice(1), slice(1, 2), slice("a", None, -1), slice(1, 2).stop, slice(1, 2) == slice(1, 2), [0, 1, 2][slice(1, None)]
slice(None).indices(5), slice(None, None, -1).indices(5), slice(-9, 9, 2).indices(5), slice(9, -9, -1).indices(0)
slice(1).indices(-1)
hash(slice(1))
''')
