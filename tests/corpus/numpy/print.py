from _show import show

show(r"""
print(np.arange(3), np.array([1.5, -2]), np.array([True, False]), np.array(2.0), np.array([]), np.zeros((2, 0)), np.float32(1.1))
np.array([0.1, 1 / 3, 100]), np.array([1e-5, 1]), np.array([1e8]), np.array([1, 1001.0]), np.array([1e-300, -1.5e10]), np.array([-0.0, 0])
np.array([np.nan, 1.5, -np.inf]), np.array([np.nan, np.inf]), np.array([np.nan, 1e10]), np.array(1e20), np.array(True), np.array(1, "i1")
np.array([0.1, 1 / 3, 100], "f4"), np.array([1e6], "f4"), np.array([1e-5, 1 / 3], "f4"), np.array([0.1, 1 / 3, 99], "f2"), np.array([1000, 65504], "f2")
np.arange(40)
np.arange(40, dtype="f4") / 7
np.arange(17, dtype="u1") + 10
np.arange(24).reshape(2, 3, 4) - 5
print(np.arange(60.0).reshape(2, 1, 30))
np.arange(2000)
print(np.arange(2000, dtype="f4").reshape(40, 50) / 8)
np.arange(1400, dtype="i2").reshape(7, 2, 100)
print(np.ones(1001, bool), np.zeros((1, 1001), "f2"), f"{np.arange(2)}", "%s" % np.arange(2), [np.arange(2)])
f"{np.arange(2):d}"
np.array2string(np.array([1.23456, 2]), precision=2, separator=", "), np.array_str(np.array([1e-9, 1]), suppress_small=True)
np.set_printoptions(precision=3, suppress=True, threshold=5, edgeitems=1, linewidth=30); np.arange(9) / 7, np.array([1e-7, 1234.56789])
np.set_printoptions(threshold=np.inf); np.arange(12) / 7
halves = np.arange(0, 0x7C00, 257, dtype="u2").view("f2"); print(*halves, *(2.0 ** np.arange(-24, 16)).astype("f2"))
""")
