from _cases import run


class Sub(str):
    pass


run(r'''
"a'b", 'a"b', "a'\"b", "\t\n\r\\\0\x7f\x80\xa0\xad\xe9\u200b中\U0001f600\ud800"
ascii("é中\U0001f600"), str(None), str(b"a"), str(b"\xc3\xa9", "utf-8"), str(), str(object=1)
len("中文😀"), "中文😀"[2], "中文😀"[-2], "a中b文c"[1:4], "a中b文c"[::-2], list("é中"), list(reversed("é中"))
s = "aé中😀" * 100; len(s), s[131], s[-399], s[197:203], s[390::3], s.find("😀", 200), s.rfind("é"), s.count("中", 100, 300)
"abc"[5:], "abc"[-9:2], "abc"[2:1], "abc"[::10**30], "abc"[10**30::-1], "abc"[None:True]
s = "é" * 300 + "a"; s += "b"; t = s + "c"; u = s + "d"; s += "e"; v = t + t; t += "f"; len(s), s[-3:], t[-3:], u[-3:], v[301:304], v[-2:]
"abc"[3]
"abc"["a"]
"abc"[1.0:]
"abc"[::0]
"abc"[10**30]
s = "abc"; s[0] = "x"; s
"ab" * 2, 2 * "ab", "ab" * -1, "" * 10**18, "a" + "b", "b" in "abc", "" in "", "é" > "z", "a" < "ab", "\uffff" < "😀"
"a" + 1
"a" * 1.5
"a" * 10**30
1 in "a"
"straße".upper(), "İΣ ΑΣ".lower(), "they're ǆ a1b".title(), "ßa B".capitalize(), "aÉß".swapcase(), "Straße".casefold()
[c.isdigit() for c in ("1", "²", "½", "一", "")], [c.isdecimal() for c in "1²٣"], [c.isnumeric() for c in "½一a"]
"é中".isalpha(), "a1".isalnum(), " \x1c\u3000".isspace(), "".isspace(), "".isascii(), "é".isascii(), "\n".isprintable()
"a1".islower(), "1".islower(), "A É".isupper(), "Ab Cd".istitle(), "AB".istitle(), "_中1".isidentifier(), "1a".isidentifier()
"abcabc".find("c", 3), "abcabc".rfind("a", 0, 3), "abc".find("", 3), "abc".find("", 4), "abc".rfind(""), "abc".index("c", -1)
"aaaa".count("aa"), "é中".count(""), "abc".count("", 5), "abc".count("b", None, -1)
"abc".index("z")
"abc".find(1)
"abc".startswith(("x", "ab")), "abc".startswith("b", 1), "abc".endswith("b", 0, 2), "abc".startswith("", 4), "abc".endswith(())
"abc".startswith(["a"])
"abc".endswith((1,))
" \ta b\u3000".strip(), "xxaxx".lstrip("x"), "a中文".rstrip("文中"), "a".strip(""), " a ".strip(None), "ab".removeprefix("a"), "ab".removesuffix("a")
"a".strip(1)
"ab".center(5, "*"), "a".center(4, "*"), "中".ljust(3, "é"), "a".rjust(-1), "-12".zfill(5), "".zfill(2), "a\tbc\t\n\td".expandtabs(4)
"a".center(3, "ab")
"a".ljust("3")
" a  b ".split(), " a  b c ".split(None, 1), " a  b c ".rsplit(None, 1), "a,,b".split(","), "a,b,c".rsplit(",", 1), "".split(), "".split(","), "a b".split(maxsplit=0)
"a".split("")
"a".split(1)
"a\nb\r\nc\rd\x0be\u2028\n".splitlines(), "a\r\n\nb".splitlines(True), "".splitlines()
"a=b=c".partition("="), "a=b=c".rpartition("="), "a".partition("="), "a".rpartition("=")
", ".join("abc"), "".join([]), "-".join({"a": 1, "b": 2}), "-".join(str(i) for i in range(3))
"".join(["a", 1])
"".join(1)
"aaa".replace("a", "bb", 2), "é中".replace("", "-"), "abc".replace("", "-", 2), "aaa".replace("aa", ""), "".replace("", "x")
"a".replace(1, "b")
"abcd".translate(str.maketrans("ab", "xy", "c")), "ab".translate({97: "中文", 98: None}), str.maketrans({"a": 1, 2: None})
str.maketrans("ab", "x")
"a".translate({97: 1.5})
ord("中"), chr(0x1f600), chr(0xdc80), ord(b"a"), min("bca"), sorted("bAa"), hash("abc"), hash("中")
ord("ab")
ord(1)
chr(-1)
str.upper("a"), list(map(str.strip, [" a "]))
str.upper(1)
"a".upper(1)
"a".nope
Sub("a") + "b", "b" + Sub("a"), Sub("a") == "a", {"a": 1}[Sub("a")], "-".join([Sub("a"), "b"]), Sub("a") in "ab", f"{Sub('a'):>3}"
''', Sub=Sub)
