from _cases import run


class Index:
    def __index__(self):
        return 3


class Sub(int):
    pass


run(r'''
7 // 2, -7 // 2, 7 // -2, -7 % 3, 7 % -3, divmod(-7, 2), 7 / 2
2**62 + 2**62, -2**63 - 1, 2**32 * 2**32, -2**63 // -1, -(-2**63), abs(-2**63)
3**40, (-3)**41, 0**0, 1**10**30, (-1)**(10**30 + 1), 2**-2, 10**-5
1 << 62, 1 << 63, -1 << 100, 0 << 10**30, 5 >> 10**30, -5 >> 10**30, -2**70 >> 3
~5, ~-2**70, -6 & 255, -2**70 | 5, 2**70 ^ -1
10**30 // 7, -10**30 // 7, 10**30 % -7, 10**400 / 10**399, (2**53 + 1) / 1, 0 / -5
1 // 0
1 % 0
1 / 0
divmod(1, 0)
0 ** -1
1 << -1
10**400 / 1
10**400 * 1.0
1 + "a"
1 @ 2
1 < "a"
pow(3, 200, 1000), pow(3, -1, 7), pow(-3, 3, 5), pow(3, 3, -5), pow(5, 0, 1)
pow(2, -1, 4)
pow(2, 3, 0)
pow(2.0, 3, 5)
True + True, True * 2.5, -True, ~True, True & False, True | 2, True ^ True, +True, True // 1
1 == 1.0 == True, {1: "a", 1.0: "b", True: "c"}, 2**53 + 1 == 2.0**53, 10**400 > 1e308
hash(-1), hash(2**61), hash(-2**70), hash(True), hash(10**20) == hash(1e20)
bool(), bool(0.0), bool("0"), bool([]), bool(None), bool(range(0)), isinstance(True, int)
int(), int(-2.9), int(1e20), int(True), int(" -12\n"), int("1_000"), int(b"42"), int("１２"), int(Index())
int("ff", 16), int("0xFF", 16), int("0b11", 0), int("-0o17", 0), int("z", 36), int("10", base=2)
int("")
int("1.5")
int("1__0")
int("010", 0)
int(b"x")
int("1", 1)
int(1, 10)
int(None)
int([])
int(float("nan"))
int(float("inf"))
int("1" * 5000)
str(10**5000)
len(str(10**4299)), len(hex(10**5000))
hex(-255), oct(8), bin(0), hex(2**70), hex(True), bin(Index())
hex(1.0)
round(25, -1), round(35, -1), round(-15, -1), round(7, 2), round(7), round(7, -400), round(True)
(255).bit_length(), (-256).bit_length(), (0).bit_length(), (-7).bit_count(), (5).as_integer_ratio()
(5).real, (5).imag, (5).numerator, (5).denominator, (5).conjugate(), True.real
(258).to_bytes(2, "little"), (258).to_bytes(4, "big"), (65).to_bytes(), (-128).to_bytes(1, "big", signed=True), (0).to_bytes(0, "big")
(256).to_bytes(1, "big")
(128).to_bytes(1, "big", signed=True)
(-1).to_bytes(1, "big")
(1).to_bytes(1, "middle")
(1).to_bytes(-1, "big")
int.from_bytes(b"\x01\x02", "little"), int.from_bytes(b"\xff\xfe", "big", signed=True), int.from_bytes([1, 0]), int.from_bytes(b"")
int.from_bytes("a", "big")
[0, 1, 2, 3][Index()], "ab" * Index(), list(range(Index())), chr(Index()), float(Index())
Sub(3) + 1, 2 * Sub(4), 1.5 < Sub(2), type(Sub.from_bytes(b"a")).__name__, "%d %s" % (Sub(1), Sub(2)), f"{Sub(7):03}"
(1).__add__(2), (1).__add__(2.0), (1).__rsub__(5), int.__mul__(3, 4), (2).__lt__(3)
''', Index=Index, Sub=Sub)
