import io
import json

from _cases import run


class Sets(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


run(r'''
dumps({"a": [1, 2.0, None, True, (1e22,)], "é\n": "中😀\x7f", 3: {}, None: [], 1.5: float("nan")})
dumps({"b": [1, {"c": []}], "a": "中"}, indent=2, sort_keys=True, ensure_ascii=False), dumps([1, {"a": 2}], separators=(",", ":"))
dumps({1, 2}, cls=Sets), dumps(b"a", default=repr), dumps({(1,): 1}, skipkeys=True), dumps([[]], indent="\t")
dumps({1})
dumps({(1,): 1})
dumps(float("inf"), allow_nan=False)
a = []; a.append(a); dumps(a)
loads(' {"a": [1, -0.5e1, true, null], "b": "\\u4e2d\\ud83d\\ude00\\n\\/", "a": 10000000000000000000000} '), loads(b"[NaN, -Infinity]")
loads('{"a": {"b": 1.5}}', object_hook=lambda d: list(d.items()), parse_float=str), loads('{"a": 1, "a": 2}', object_pairs_hook=list)
f = io.StringIO(); dump({"a": 1}, f); f.seek(0); load(f), JSONDecoder().raw_decode("[1] x")
loads("")
loads("[1,]")
loads('{"中": 1,\n  b: 2}')
loads('{"a" 1}')
loads("[1 2]")
loads("01")
loads('"a')
loads('"\\x"')
loads('"\n"')
loads(None)
''', Sets=Sets, io=io, **vars(json))

try:
    json.loads("[\n nope]")
except json.decoder.JSONDecodeError as e:
    print(e.msg, e.pos, e.lineno, e.colno, isinstance(e, ValueError))
