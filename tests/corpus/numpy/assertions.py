from _show import show

show(r"""
t = np.testing; t.assert_array_equal([1, np.nan], [1, np.nan]), t.assert_allclose([1], [1 + 1e-8]), t.assert_equal("a", "a"), t.assert_array_less([1], 2)
t.assert_almost_equal(1, 1 + 1e-8), t.assert_array_almost_equal([1], [1.004], 2), t.assert_array_equal(np.ones(3), 1)
t.assert_array_equal([1, 2, 3], [1, 2, 4])
t.assert_array_equal(np.arange(8, dtype="u1").reshape(2, 4), np.ones((2, 4), "u1"), "after the copy")
t.assert_array_equal([1, 2], [1, 2, 3])
t.assert_allclose([1.0, 2.5, 3], [1.1, 2, 3], rtol=0.01)
t.assert_array_almost_equal([1.0], [0.0], 2)
""")
