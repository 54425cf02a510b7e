from _cases import run

run(r'''
set(), frozenset(), set("aab"), frozenset([1]), {1, 1.0, True}, set(range(20, 0, -3)), set([8, 0, 16, 24, 32, 1]), {-1, -2}
{100, 20, 3, 44, 1024}, {8, 16, 0}, {x * x for x in range(12)}, {(1, 2), (2, 1), (0, 0)}, {0.5, 2.5, 1e10}, {6, -2, -1, 4, 2**3, 9}
set(1)
set([[]])
a, b = set([1, 9, 17, 4]), set([17, 4, 64]); a | b, a & b, a - b, a ^ b, b | a, b ^ a
a = set([1, 2, 3]); a.union([9], (8,)), a.intersection([2, 3], [3]), a.difference([1], [2]), a.symmetric_difference([3, 4, 4]), a.copy()
a = b = set([1, 2, 3]); a |= {4}; a -= {1}; a &= {2, 4, 5}; a ^= {2, 7}; b
a = set([1]); a.update([2], [3, 4]); a.difference_update([1]); a.intersection_update([2, 3]); a.symmetric_difference_update([3, 5]); a
a = set([5, 13, 2]); a.add(21); a.discard(5); a.discard(0); a.remove(2); a.add(29); list(a), a.pop(), a.pop(), a.clear(), a
set().pop()
set().remove(1)
{1} | [2]
a = {1}; a |= [2]; a
{1} + {2}
{1}[0]
{1} < {1, 2}, {1} <= {1}, {1} > {2}, {1} == frozenset([1]), {1} != [1], {1}.issubset([1, 2]), {1, 2}.issuperset([1]), {1}.isdisjoint([2])
frozenset([1]) | {2}, {2} | frozenset([1]), {1} in {frozenset([1])}, {frozenset([1, 2]): 0}[frozenset([2, 1])], hash(frozenset([1, 2]))
hash(set())
frozenset().add(1)
[] in {1}
a = {1}; [a.add(x + 1) for x in a]
''')
