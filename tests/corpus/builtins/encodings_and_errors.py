from _cases import run

run(r'''
"é中😀".encode(), "é".encode("latin-1"), "a".encode("ASCII"), "中文".encode("gbk"), "€".encode("cp1252"), "a".encode("utf-8-sig")
"a😀".encode("utf-16"), "a".encode("utf-16-be"), "a".encode("utf_32_le"), "é\n中".encode("unicode_escape"), "😀".encode("gb18030")
["aé中".encode("ascii", how) for how in ("ignore", "replace", "backslashreplace", "xmlcharrefreplace")]
"\udcff".encode("utf-8", "surrogateescape"), "\ud800".encode(errors="surrogatepass")
"aé".encode("ascii")
"a中文b".encode("latin-1")
"\ud800".encode()
"😀".encode("gbk")
"a".encode("nope")
"é".encode("ascii", "nope")
"a".encode(1)
b"\xe4\xb8\xad".decode(), b"\xff".decode("latin1"), b"\xd6\xd0".decode("gbk"), b"\xef\xbb\xbfa".decode("utf-8-sig"), b"\xfe\xff\0a".decode("utf-16")
rb"a\n\x41\u4e2d\101\q".decode("unicode_escape")
[b"a\xff\xe4\xb8b".decode("utf-8", how) for how in ("ignore", "replace", "backslashreplace", "surrogateescape")]
b"\xff".decode()
b"a\xe4\xb8".decode()
b"\xe4a".decode()
b"\xed\xa0\x80".decode()
b"\x80".decode("ascii")
b"a".decode("utf-16")
b"\xd6".decode("gbk")
b"\x81".decode("cp1252")
str("a", "utf-8")
str(1, "utf-8")
''')

try:
    b"ab\xff".decode()
except UnicodeDecodeError as e:
    print(e.encoding, e.object, e.start, e.end, e.reason, isinstance(e, ValueError))
