from _show import show

show(r"""
a = np.array([-7, 0, 7]); a + 1, 1 - a, a * a, a / 2, a // 2, a % 3, a // -2, a % -3, a**2, -a, abs(a), ~a, a << 1, a >> 1, a & 3, a | 8, a ^ 1
a // 0, a % 0, a / 0, divmod(a, 4), np.fmod(a, 4), np.sign(a), a << 64, a >> 70, np.gcd(a, 21), [1, 2, 3] * a, (1, 1, 1) + a
a**-1
a + np.ones(2)
a == None
f = np.array([-7.5, 0.5, 2.5, np.inf, np.nan]); f // 2, f % 2, f % -2, np.floor(f), np.ceil(f), np.rint(f), np.sign(f), np.isnan(f), np.isfinite(f)
f & 1
np.maximum(f, 1), np.minimum(f, 1), np.fmax(f, 1), np.nan_to_num(f), np.clip(f, 0, 1), f.clip(max=0), f == f, np.signbit(f[:2])
u = np.array([1, 200], np.uint8); u + u, u * 2, u - 2, -u, u / 1000, u * 1.0, u + np.int8(1), u + np.array([1]), u > -1, u == 300, u.clip(0, 300), np.sqrt(u)
np.clip(u, 0.5, np.float32(2)), np.clip(u, 1, 2.5), np.clip(5, 0, 3), np.clip(np.uint16(2), np.int16(1), np.float32(3))
np.where([1, 0], u, -1), np.array([True]) ** 2, np.array([-np.inf]) ** 0.5, np.clip([-0.0], 0, 1)
items = [1]; items += np.array([2]); items
u + 300
u += 1.5; u
u /= 2; u
u += np.ones((2, 2), "u1"); u
u += 100; u //= 2; u <<= 1; u
h = np.array([0.1, 2048, 60000], np.float16); h + 1, h * 2.0, h / 3, h + np.float32(1), h * u[:1], h + a, h == 0.1
m = np.array([True, False]); m + m, m * m, m + 1, m & True, m ^ m, ~m, m / m, m // m, m * 1.5, np.logical_not(a), np.logical_and(a, 2.5)
m - m
-m
np.array([2**63], "u8") > np.array([2**63 - 1]), np.array([-1]) < np.array([0], "u8"), np.array([1], "u8") + np.array([1]), a < 2**70
np.arange(3)[:, None] * np.arange(2), np.outer([1, 2], [3, 4]), np.add.outer([1, 2], [10]), np.add(1, 2), np.sqrt(4), np.add([1], 0.5)
o = np.zeros(3, "f4"); np.add(a, 1, out=o) is o, np.multiply(o, 2, o), np.negative(o, out=o, where=a > 0), np.add(u, u, dtype="i4")
np.add(f, 1, out=np.zeros(5, int))
np.add(1)
x = np.array([0.1, 1, 2.5]); [g(x).round(12) for g in (np.exp, np.log, np.log2, np.log10, np.log1p, np.sin, np.cos, np.tan, np.arctan, np.tanh, np.cbrt)]
np.exp(1), np.sin(np.pi), np.log(0), np.sqrt(-1), np.power(2, 0.5), np.hypot(3, 4), np.arctan2(1, -1), np.exp(np.float32(0)), np.deg2rad(180)
np.round([1.25, -2.675, 0.5], 1), np.round([0.5, 1.5]), np.round([15, 25], -1), x.astype("f4").round(2), np.round(2.567, 2)
np.nextafter(np.float16(1), 2), np.nextafter(np.float32(0), -1), np.diff([1, 4, 9]), np.diff(np.eye(2), axis=0), np.square(u), np.reciprocal(x)
np.isclose([1, 1, np.nan, np.inf], [1.000001, 1.1, np.nan, np.inf]), np.allclose(h, h + 0.001, atol=0.01), np.allclose(u, u), np.isclose(1, 1)
np.allclose(f, f), np.allclose(f, f, equal_nan=True), np.array_equal(a, [-7, 0, 7]), np.array_equal(a, a[:2]), np.array_equal(f, f, True)
np.where(a > 0, a, 0.5), np.where(m, u, 0), np.where(m, 1, 2), np.where(a), np.copyto(o, a), o
""")
