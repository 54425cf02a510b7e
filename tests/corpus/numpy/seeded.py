from _show import show

show(r"""
np.random.seed(0); np.random.rand(), np.random.rand(2, 2), np.random.random(2), np.random.uniform(-1, 1, 2), np.random.uniform([0, 10], 20)
np.random.randn(3), round(np.random.randn(), 12), np.random.normal(5, 2, (1, 2)), np.random.standard_normal(2), np.random.exponential(2, 2)
np.random.randint(10), np.random.randint(-5, 5, 4), np.random.randint(0, 2**40, 2), np.random.randint(3, dtype=np.int8), np.random.randint(0, 256, 5, "u1")
np.random.randint(0, 100, 5, np.int8), np.random.randint(0, 1000, 3, "i2"), np.random.randint(0, 2, 5, bool), np.random.bytes(5)
np.random.randint(5, 5)
np.random.randint(0, 257, dtype="u1")
np.random.permutation(6), np.random.choice(5), np.random.choice([1.5, 2.5], 3), np.random.choice(9, 3, False), np.random.choice(3, 5, p=[0.1, 0.2, 0.7])
items = list("abcde"); np.random.shuffle(items); rows = np.arange(6).reshape(3, 2); np.random.shuffle(rows); items, rows
np.random.RandomState(2**32 - 1).rand(), np.random.RandomState([1, 2]).rand(), np.random.RandomState(1).rand(2000)[-1]
np.random.rand(1), np.random.normal(size=()), np.random.randint(9, size=())
np.random.seed(-1)
g = np.random.default_rng(42); g.random(), g.random(2), g.random(3, np.float32), g.uniform(1, 2, 2), g.bytes(3), str(g)
g.integers(10), g.integers(-5, 5, 4), g.integers(0, 2**40, 2), g.integers(0, 100, 5, "i1"), g.integers(0, 999, 3, "u2", True), g.integers(0, 2, 3, bool)
g.standard_normal(), g.normal(5, 2, 3), g.standard_normal(3, "f4"), g.standard_normal(50000).sum().round(9), g.standard_normal(50000, "f4").astype(float).sum().round(3)
g.permutation(6), g.choice(5), g.choice([1, 2, 3], 4), g.choice(100, 4, replace=False), g.choice(20000, 500, False)[:3], g.choice(2, 4, p=[0.5, 0.5])
np.random.default_rng(0).random(), np.random.default_rng(2**130 + 5).random(), np.random.default_rng([1, 2]).random(), np.random.default_rng(g) is g
""")
