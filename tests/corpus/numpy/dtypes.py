from _show import show

show(r"""
np.float32, np.byte, np.half, np.intp, np.bool_, type(np.zeros(1)), np.add, np.dtype("f"), str(np.dtype("<u2"))
d = np.dtype(np.float16); d.name, d.itemsize, d.kind, d.char, d.str, d.num, d.type, d.byteorder, f"{d}"
d == np.float16, d == "float16", d == "e", d != np.float32, d == "nonsense", np.dtype(int) == int, np.float16 == d
{np.dtype("i4"): 1}[np.zeros(1, np.int32).dtype], d in (np.float32, np.float16), d < np.float32, bool(d)
names = "? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split(); print(*["".join(np.promote_types(x, y).char for y in names) for x in names])
print(*["".join(str(int(np.can_cast(x, y, rule))) for y in names) for x in names for rule in ("safe", "same_kind")])
np.result_type("i1", 1), np.result_type("i1", 1.0), np.result_type(np.ones(1, "f2"), 1.0), np.result_type(True, 1)
np.issubdtype(d, np.floating), np.issubdtype(np.uint8, np.signedinteger), np.issubdtype(int, np.number), np.isscalar(1)
i = np.iinfo(np.int16); i, i.min, i.max, i.bits, np.iinfo("u8").max
[(f, f.eps, f.max, f.tiny, f.smallest_subnormal, f.nmant, f.maxexp) for f in map(np.finfo, ["f2", "f4", float])]
np.iinfo(np.float32)
np.int8(5), np.uint64(2**64 - 1), np.float16(0.1), np.float32(0.1), np.float64(0.1), np.bool_(2), np.int32("7"), np.int8(), np.int8([1])
np.int8(200)
np.uint8(np.int64(300)), np.int16(2.9), np.float16(1e5), np.float32(2**24 + 1), np.float16(1000), np.float32(1e6), np.float32(1e-5)
x = np.float32(0.1); str(x), f"{x}", f"{x:.3f}", "%s %r %.2f %d" % (x, x, x, x), float(x), x.item(), x.dtype, x.shape, x.nbytes
x + 1, 1.5 * x, x + np.float64(1), x == 0.1, x < 1, -x, abs(x), x**2, round(x), round(x, 3), x.astype("f2"), x.tobytes(), x.view("u4")
n = np.int32(3); n + 1, n / 2, n // 2, n % 2, 2**n, n << 2, ~n, divmod(n, 2), n * 1.5, n + np.int64(1), n + True
[0, 1, 2, 3][n], list(range(n)), "ab" * n, n * [1], [1] * n, hex(n), f"{n:03d}", "%x" % n, {3: "x"}[n], bytes(n), int(n)
n + 2**40
isinstance(n, int), isinstance(n, np.integer), isinstance(x, float), isinstance(x, np.generic), isinstance(n, np.ndarray)
y = np.float64(2.5); isinstance(y, float), 1.0 + y, y * 2, 3 - y, 1.0 < y, y == 2.5, y.sum(), y.real, y.is_integer(), hash(y) == hash(2.5)
type(float(y)), int(y), round(y), round(y, 1), f"{y} {y!r} {y:6.2f}", "%s" % y, [y], y // 1, y.hex(), sum([y, y]), max(y, 1), divmod(6.0, y)
t = np.bool_(True); t, str(t), t + t, t & False, ~t, t + 1, t is np.True_, t == 1, int(t), f"{t}", not t
n[0]
len(n)
np.array([1.7, -1.7, 300]).astype(np.uint8), np.array([-1, 256, 2**40 + 5]).astype("u1"), np.array([0.0, -0.0, np.nan]).astype(bool)
np.array([2**53 + 2**29 + 1]).astype("f4").astype(int), np.array([2**64 - 1], "u8").astype(float), np.array([1e19]).astype("u8")
np.array([65519.9, 65520, 2**-25, 2**-24]).astype(np.float16), np.array([1.0], "f4").view("u4"), np.arange(4, dtype="u1").view("u2")
np.ones(2).astype(int, casting="safe")
np.arange(3, dtype="u1").view("u2")
""")
