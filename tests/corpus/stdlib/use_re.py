import re

from _cases import run

run(r'''
search(r"(\d+)-(?P<b>\w+)?", "中文 12-"), match("b", "ab"), fullmatch("a|ab", "ab"), compile("a+", I | M), compile(b"a").flags, compile("a").flags
m = search(r"(\d+)-(?P<b>é+)(x)?", "中 12-éé"); m.group(), m[1], m.group(1, "b"), m.groups("-"), m.groupdict(), m.span("b"), m.start(3), m.lastgroup, m.expand(r"\g<b>\1")
findall(r"\w+", "a中 b_1"), findall(r"\w+", "a中", A), findall(r"(a)(b)?", "aab"), findall("a*", "baac"), findall(r"\b", "a b"), findall(rb"[\x80-\xff]", b"a\xe9")
findall("^a$", "a\na\n", M), findall("a$", "a\n"), findall(r"a\Z", "a\n"), findall("a.", "a\n", S), findall("(?i)É[^a]", "éA éb")
findall(r"(?<![\d.])\d+(?!\.)", "1.5 23"), findall(r"(\w)\1", "aabcc"), findall(r"(<)?a(?(1)>)", "<a> a"), findall("a++a|(?>b+)b", "aabb"), findall("<.*?>", "<a><b>")
findall("a{2}|b{,2}c|x{", "aaa bbbc x{"), findall("[]a-]", "]-"), findall(r"(?x) \d +  # digits", "1 22"), match("(a|ab)(c|bcd)*(d*)", "abcd").groups(), match("(a*)*", "aa").groups()
split(r"\s*,\s*", "a , b,c"), split("(-)", "a-b-c", 1), split("x*", "axb"), sub("x*", "-", "axb"), subn("a", r"\n\g<0>", "aaa", 2), sub(r"\d", lambda m: str(int(m[0]) * 2), "a5")
p = compile("^?a"[2:]); p.search("aba", 1), p.match("aba", 2), p.findall("aaa", 1, 2), p.pattern, p.groups, escape("a.b c_中")
len(match("(?:a|b)*", "ab" * 50000)[0])
match("a", "a").group(1)
match("a", b"a")
match("a", 1)
match(1, "a")
compile("(a")
compile("a)")
compile("[a")
compile("*")
compile("a**")
compile(r"\q")
compile("[z-a]")
compile(r"\2(a)")
compile("(?<=a+)")
compile("(?P<1>a)")
compile("a(?i)")
sub("a", r"\2", "a")
''', **vars(re))
