from _cases import run

run(r'''
0.1 + 0.2, 1e16, 1e15, 1e-4, 1e-5, -0.0, 1e22, 5e-324, 1.7976931348623157e308, 100.0, 1 / 3
inf, -inf, nan, inf - inf, inf * 0, 1e308 * 10, -nan
7.5 // 2, -7.5 // 2, 7.5 % -2, -0.0 % 1, 6 % -3.0, divmod(-1e-20, 1.0), 1 // 0.1, 5 % inf, -5 % inf, inf // 1
2 ** 0.5, 1.1 ** 10, 10 ** -3, 0.9 ** 100, 2.5 ** 2.5, (-2.0) ** 3, 0.0 ** 0, 1 ** nan, inf ** -1, 27 ** (1 / 3)
(-8) ** 0.5
1.0 / 0
1.0 // 0
1.0 % 0
divmod(1.0, 0)
0.0 ** -1
10.0 ** 400
1.5 & 1
~1.5
nan == nan, nan != nan, nan < 1, nan > 1e308, 1 >= nan, 0.0 == -0.0, inf > 10**400, 0.5 < True
max(nan, 1), max(1, nan), min(0.0, -0.0), sorted([3, nan, 1, 2])
hash(1.5), hash(-0.1), hash(1e300), hash(inf), hash(-1.0), hash(5e-324), hash(2.0) == hash(2)
float(), float(3), float(" 1e3 "), float("-Infinity"), float("1_0.5"), float(".5"), float("5."), float(b"2"), float("1e999"), float(True)
float("")
float("1e")
float("0x10")
float("1_.0")
float(None)
float(10**400)
round(0.5), round(1.5), round(-2.5), round(2.675, 2), round(0.125, 2), round(1234.5, -2), round(250.0, -2), round(-0.1, 0), round(1e300, 5)
round(1.5, None), round(inf, 1), round(5.0, -400), round(number=1.25, ndigits=1)
round(nan)
round(inf)
round(1.5, 1.0)
round("1")
(2.0).is_integer(), (2.5).is_integer(), inf.is_integer(), (0.75).as_integer_ratio(), (-1.5).real, (1.5).imag, abs(-0.0)
nan.as_integer_ratio()
(1.5).hex(), (-0.0).hex(), (5e-324).hex(), float.fromhex("0x1.8p1"), float.fromhex("-a.8"), float.fromhex("inf")
float.fromhex("0x1p")
float.fromhex("0x1p9999")
(-1.5).__floor__(), (-1.5).__ceil__(), (-1.5).__trunc__(), sum([0.1] * 10)
''', inf=float("inf"), nan=float("nan"))
