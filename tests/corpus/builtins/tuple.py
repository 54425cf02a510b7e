from _cases import run

run(r'''
(), (1,), (1, "a"), tuple("ab"), tuple(), (1,) + (2,), (1, 2) * 2, 0 * (1,)
t = (0, 1, 2, 1); t[-1], t[1:], t[::-2], t.count(1), t.index(1, 2), 2 in t, len(t), tuple(t) is t, t[:] is t
(1, 2) < (1, 3), (1,) < (1, 0), (1, 2) == (1.0, 2), () == [], hash(()), hash((1, 2)), hash((1.0, (True, "a")))
t = ([],); t[0].append(t); t
(1,)[1]
(1,)["a"]
(1,).index(2)
(1,) + [2]
(1, "a") < (1, 2)
hash((1, []))
t = (1,); t[0] = 2; t
t = (1,); del t[0]; t
''')
