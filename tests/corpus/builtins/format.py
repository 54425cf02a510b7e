from _cases import run

run(r'''
"%d|%5d|%-5d|%05d|%+d|% d|%.3d|%i" % (1, 2, 3, -4, 5, 6, 7, 8.9)
"%x|%X|%#x|%#010X|%o|%#o|%08x" % (255, 255, -255, 255, 8, 8, 2**40)
"%f|%.2f|%8.3f|%-8.1f|%e|%.0E|%g|%G|%#g|%#.0f|%010.2f" % (1, 2.675, 3.14159, 1, 1234.5, 15, 1e-5, 1e20, 1, 2, -1.5)
"%s|%r|%a|%5s|%-5s|%.2s|%c%c|%%|%05s" % ("é", "é", "é", "中", None, "中文字", 65, "é", "a")
"%*d|%-*d|%.*f|%*d|%ld" % (4, 1, 4, 1, 2, 0.5, -3, 1, 7)
"%(a)s %(b)03d" % {"a": [1], "b": 2}, "%s" % [1, 2], "%s" % ((1, 2),), "%s" % {"a": 1}, "x" % {}, "%d %s" % (True, True)
"%f %5F %05f" % (float("nan"), float("inf"), float("-inf"))
"%s %s" % (1,)
"%s" % (1, 2)
"x" % 1
"%d" % "1"
"%x" % 1.5
"%f" % "1"
"%y" % 1
"%" % ()
"%(a)s" % (1,)
"%(a)s" % {}
"%c" % "ab"
"%*d" % ("a", 1)
b"%s|%5b|%d|%r|%c|%.1f|%02x" % (b"a", bytearray(b"b"), 1, "é", 255, 0.25, 10), bytearray(b"%d") % 1, b"%(k)s" % {b"k": b"v"}
b"%s" % "a"
"{} {} {{}}".format(1, "a"), "{1}{0}{1}".format("a", "b"), "{x!r:>5}|{y!a}|{y!s}".format(x="a", y="é")
"{0[1]} {0[k]} {1.real} {2[0][0]}".format({1: "a", "k": "b"}, 5, [[7]]), "{:{}.{}f}|{:{w}}".format(1.5, 6, 2, "a", w=3), "{a}".format_map({"a": 1})
"{".format()
"}".format()
"{0".format(1)
"{} {}".format(1)
"{a}".format()
"{0} {}".format(1, 2)
"{} {0}".format(1, 2)
"{!x}".format(1)
"{0.}".format(1)
"{:{:{}}}".format(1, 2, 3)
"{}".format_map({})
[format(1234567, s) for s in ("", ",", "_d", "012,", "+", " ", "<9", "*^11", "=+10", "#x", "#_b", "#o", "X", "n", "e", ".1%", ",.2f")]
[format(1234.5678, s) for s in ("", ".2", ".6", ".0f", "#.0f", ",.1f", "012,.1f", "e", ".2E", "g", ".3g", "#.8g", "%", "10", "<+12.3f")]
format(1e16, "10"), format(100.0, ".3"), format(10.0, ".3"), format(1e-7, "f"), format(-0.0, "g"), format(-0.01, "z.1f"), format(0.5, ".0f")
[format("中文", s) for s in ("", "4", ">4", "·^5", ".1", "04", "s")], format(65, "c"), format(True), format(True, "5"), format(None), format([1])
format(1.5, "d")
format("a", "d")
format(1, "s")
format(1, ".2")
format("a", "+")
format("a", "=5")
format("a", ",")
format(1, ",x")
format(1, ",_")
format(1, ".f")
format(1, "5 d")
format(True, "s")
format(None, "5")
format([1], ">5")
format(b"a", "5")
format(1, 1)
''')
