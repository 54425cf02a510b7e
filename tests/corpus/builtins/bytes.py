from _cases import run


class Packet:
    def __bytes__(self):
        return b"packet"


run(r'''
bytes(), bytes(3), bytes([1, 255]), bytes(range(3)), bytes("é", "utf-8"), bytes(bytearray(b"a")), bytes(Packet()), bytes(x for x in (1, 2))
b"a'b", b"'\"", b"\t\n\r\\\0\x7f\x80 ~", bytearray(b"it's"), bytearray()
bytes(-1)
bytes("a")
bytes(1, "utf-8")
bytes([256])
bytearray([256])
bytes(["a"])
bytes(1.5)
b"abc"[0], b"abc"[-1], b"abc"[1:], b"abc"[::-1], list(b"ab"), list(reversed(b"ab")), len(b"\xe4\xb8"), sum(b"ab"), max(b"ab")
b"abc"[3]
b"abc"["a"]
b = b"abc"; b[0] = 1; b
b"a" + b"b", b"a" + bytearray(b"b"), bytearray(b"a") + b"b", b"ab" * 2, 0 * b"a", b"a" + memoryview(b"b")
b"a" + "b"
b"a" == bytearray(b"a"), b"a" == "a", b"a" < b"b", b"\xff" > b"a", hash(b"abc") == hash("abc"), {b"a": 1}[b"a"]
b"a" < "a"
hash(bytearray())
97 in b"a", b"bc" in b"abc", b"" in b""
"a" in b"a"
256 in b"a"
b"abca".find(97, 1), b"abca".rfind(b"a"), b"abca".count(b"a"), b"abc".index(b"c"), b"abc".startswith((b"x", b"a")), b"abc".endswith(b"b", 0, 2)
b"abc".index(b"z")
b"abc".find("a")
b"abc".startswith("a")
b"a\xe9".upper(), b"aB cD".title(), b"aB".swapcase(), b"\xe9".isalpha(), b"12".isdigit(), b"\x1c".isspace(), b"ab".capitalize()
b" a\0".strip(), b"a\0\0".rstrip(b"\0"), b"a b\xa0c".split(), b"a,b".split(b","), b"a\nb\x0bc\r".splitlines(), b"a=b".partition(b"=")
b"a".center(3, b"*"), b"1".zfill(3), b"a".ljust(2, b"\0"), b"aa".replace(b"a", b"\xff"), b"-".join([b"a", bytearray(b"b")]), b"ab".removeprefix(b"a")
b"a,b".split(",")
b"".join(["a"])
b"a".ljust(2, "x")
b"\x01\xab".hex(), b"abcde".hex(" "), b"abcde".hex(":", 2), b"abcde".hex(b"-", -2), bytes.fromhex("01 aB"), bytearray.fromhex("ff")
bytes.fromhex("0g")
bytes.fromhex("abc")
b"abc".translate(bytes.maketrans(b"a", b"x"), b"c"), b"abc".translate(None, delete=b"b")
b"a".translate(b"short")
b = bytearray(b"abc"); b[0] = 65; b[-1:] = b"xyz"; b[1:1] = [0]; b
b = bytearray(b"abcdef"); b[::2] = b"123"; del b[1]; del b[::-3]; b
b = bytearray(b"a"); c = b; b += b"b"; b *= 2; b.append(0); b.extend([1]); b.extend(b); b.insert(-1, 9); c
b = bytearray(b"abca"); b.remove(97); b.reverse(); b.pop(), b.pop(0), b.copy(), b.upper(), b.split(b"c"), b.decode()
b = bytearray(b"a"); b.clear(); b.pop()
b = bytearray(1); b[1] = 0; b
b = bytearray(1); b[0] = 256; b
b = bytearray(1); b[0] = b"a"; b
b = bytearray(1); b[:] = "a"; b
b = bytearray(4); b[::2] = b"a"; b
bytearray().extend("a")
bytearray().extend(1)
bytearray().remove(1)
''', Packet=Packet)
