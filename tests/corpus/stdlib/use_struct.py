import struct

from _cases import run

run(r'''
pack("<hI", -2, 1), pack(">hI", -2, 1), pack("hI", -2, 1), pack("<3f", 1, 2.5, -0.0), pack("<e", 65504), pack("!d?", 0.1, [0]), pack("4s2xc3p", b"ab", b"c", b"defg")
calcsize("bq"), calcsize("=bq"), calcsize("l"), calcsize("<l"), calcsize("b0i"), calcsize(" 2h 3s"), calcsize("")
unpack("<2hq", bytes(range(250, 256)) * 2), unpack(">Q", b"\xff" * 8), unpack("<ef", b"\0\x3c\0\0\xc0\x7f"), unpack("2s?c", bytearray(b"ab\2c"))
unpack_from("<H", b"abcd", 1), unpack_from("B", b"abcd", offset=-1), list(iter_unpack("<h", memoryview(b"\1\0\2\0")))
b = bytearray(6); pack_into("<2h", b, 1, -1, 2); b
s = Struct("<i2s"); s.size, s.format, s.unpack(s.pack(7, b"xyz"))
pack("i")
pack("i", 1.5)
pack("f", "a")
pack("b", 128)
pack("<H", -1)
pack(">h", 2**15)
pack("<i", 2**31)
pack("<I", -1)
pack("<q", 2**63)
pack("<f", 1e40)
pack("<e", 1e5)
pack("s", "a")
pack("y", 1)
calcsize("3")
unpack("i", b"abc")
unpack("i", "abcd")
unpack_from("i", b"abcd", 1)
pack_into("i", b"abcd", 0, 1)
iter_unpack("h", b"abc")
''', **vars(struct))
