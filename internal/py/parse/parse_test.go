package parse

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// dump writes a tree on one line, without positions and zero fields.
func dump(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Invalid:
		return "nil"
	case reflect.Pointer, reflect.Interface:
		if s, ok := v.Interface().(fmt.Stringer); ok {
			return s.String()
		}
		return dump(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, dump(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		switch n := v.Interface().(type) {
		case Name:
			return n.ID + [...]string{Store: "=", Del: "!"}[n.Ctx]
		case Constant:
			return strings.TrimPrefix(fmt.Sprintf("%#v", n.Value), "parse.")
		case ExprStmt:
			return dump(reflect.ValueOf(n.Value))
		}
		for field, value := range v.Fields() {
			if name := field.Name; !value.IsZero() && name != "Span" && name != "OpPos" && name != "Ctx" {
				parts = append(parts, dump(value))
			}
		}
		return v.Type().Name() + "(" + strings.Join(parts, " ") + ")"
	}
	return fmt.Sprint(v)
}

func TestTrees(t *testing.T) {
	for src, want := range map[string]string{
		"-a ** -b * c + d << e & f":                  "BinOp(BinOp(BinOp(BinOp(UnaryOp(- BinOp(a ** UnaryOp(- b))) * c) + d) << e) & f)",
		"a - b - c":                                  "BinOp(BinOp(a - b) - c)",
		"not a < b is not c or d":                    "BoolOp(or [UnaryOp(not Compare(a [< is not] [b c])) d])",
		"a = *b, (c, d.e) = f":                       "Assign([a= Tuple([Starred(b=) Tuple([c= Attribute(d e)])])] f)",
		"a **= 1; del a, [b]":                        "AugAssign(a= ** 1) Delete([a! List([b!])])",
		"a[::2, 1:, *b]":                             "Subscript(a Tuple([Slice(2) Slice(1) Starred(b)]))",
		"f(a, *b, c=1, **d)":                         "Call(f [a Starred(b)] [Keyword(c 1) Keyword(d)])",
		"f(y := x for x in z if x)":                  "Call(f [GeneratorExp(NamedExpr(y= x) [Comprehension(x= z [x])])])",
		"{a: 1, **b}":                                "Dict([a nil] [1 b])",
		"lambda a, /, *, b=1: 0":                     "Lambda(Arguments([Arg(a)] [Arg(b 1)]) 0)",
		"0x_f, 1_0, 00, .5e1, 1e999":                 "Tuple([15 10 0 5 +Inf])",
		`'\x41\101\q\N{BULLET}' r'\n'`:               `"AA\\q•\\n"`,
		`b'\xff\u1234'`:                              `"\xff\\u1234"`,
		`'a' f'{x = }{{{y!s:>{w}}'`:                  `JoinedStr(["ax = " FormattedValue(x 114) "{" FormattedValue(y 115 JoinedStr([">" FormattedValue(w)]))])`,
		"ｘ = 变量":                                     "Assign([x=] 变量)",
		"with (a as b, c): pass":                     "With([WithItem(a b=) WithItem(c)] [Pass()])",
		"with (a, b) as c: pass":                     "With([WithItem(Tuple([a b]) c=)] [Pass()])",
		"if a: b\nelif c: d\nelse: e":                "If(a [b] [If(c [d] [e])])",
		"match(a); match[b]: c":                      "Call(match [a]) AnnAssign(Subscript(match b) c)",
		"match (a):\n case [b, *_] | {1: b} if c: d": "Match(a [MatchCase(MatchOr([MatchSequence([MatchAs(b) MatchStar()]) MatchMapping([1] [MatchAs(b)])]) c [d])])",
		"from ...a import (b as c,)":                 "ImportFrom(a [Alias(b c)] 3)",
		`load("m", g="h", "f")`:                      "Load(m [Alias(h g) Alias(f)])",
		`load("m")`:                                  `Call(load ["m"])`,
		`load("m", "f").x`:                           `Attribute(Call(load ["m" "f"]) x)`,
		`load("m", "f"); load = print`:               `Call(load ["m" "f"]) Assign([load=] print)`,
		`import a as load; load("m", "f")`:           `Import([Alias(a load)]) Call(load ["m" "f"])`,
	} {
		file, err := Text("t.py", src)
		if err != nil {
			t.Errorf("%s: %v", src, err)
		} else if got := dump(reflect.ValueOf(file.Body)); got != "["+want+"]" {
			t.Errorf("%s:\n got %s\nwant [%s]", src, got, want)
		}
	}
}

// wrongPrograms maps source to the start of its error, after the file name.
var wrongPrograms = map[string]string{
	"x = = 1":                          "1:5: SyntaxError: invalid syntax",
	"if x\n  y":                        "1:5: SyntaxError: expected ':'",
	"if x = 1: y":                      "1:4: SyntaxError: invalid syntax. Maybe you meant '=='",
	"if x:\ny":                         "2:1: IndentationError: expected an indented block after 'if' statement on line 1",
	"x\n  y":                           "2:1: IndentationError: unexpected indent",
	"if x:\n    y\n  z":                "3:1: IndentationError: unindent does not match",
	"if x:\n\ty\n        z":            "3:1: TabError: inconsistent use of tabs and spaces",
	"f(a,\nb = 1\nc = 2\n":             "1:2: SyntaxError: '(' was never closed",
	"[a b]":                            "1:2: SyntaxError: invalid syntax. Perhaps you forgot a comma?",
	"(a\n]":                            "2:1: SyntaxError: closing parenthesis ']' does not match opening parenthesis '(' on line 1",
	"s = '中文":                          "1:5: SyntaxError: unterminated string literal (detected at line 1)",
	"print 'a'":                        "1:1: SyntaxError: Missing parentheses in call to 'print'",
	"f() = 1":                          "1:1: SyntaxError: cannot assign to function call here",
	"a, 1 = b":                         "1:4: SyntaxError: cannot assign to literal",
	"a, b += 1":                        "1:1: SyntaxError: 'tuple' is an illegal expression for augmented",
	"*a, *b = c":                       "1:1: SyntaxError: multiple starred expressions",
	"x = *a":                           "1:5: SyntaxError: can't use starred expression here",
	"f(a=1, b)":                        "1:8: SyntaxError: positional argument follows keyword argument",
	"f(a=1, a=2)":                      "1:8: SyntaxError: keyword argument repeated: a",
	"def f(a=1, b): 0":                 "1:12: SyntaxError: non-default argument follows default argument",
	"def f(a, a): 0":                   "1:10: SyntaxError: duplicate argument 'a'",
	"class C: return":                  "1:10: SyntaxError: 'return' outside function",
	"for a in b: 0\nelse: break":       "2:7: SyntaxError: 'break' outside loop",
	"try: a\nb":                        "2:1: SyntaxError: expected 'except' or 'finally' block",
	"012":                              "1:1: SyntaxError: leading zeros",
	"1__0":                             "1:1: SyntaxError: invalid decimal literal",
	"0b12":                             "1:1: SyntaxError: invalid digit '2' in binary literal",
	`'C:\Users'`:                       `1:1: SyntaxError: (unicode error) truncated \UXXXXXXXX escape`,
	"x = f'''\n {a b}'''":              "2:3: SyntaxError: f-string: invalid syntax",
	"f'}'":                             "1:3: SyntaxError: f-string: single '}' is not allowed",
	"match a:\n case b: 0\n case c: 0": "2:7: SyntaxError: name capture 'b' makes remaining patterns unreachable",
	"a = 1\r\nb = $\r\n":               "2:5: SyntaxError: invalid syntax",
	"a = 1\nb\x00\n":                   "2:2: SyntaxError: source code cannot contain null bytes",
	"a\u00a0= 1":                       "1:2: SyntaxError: invalid non-printable character U+00A0: no-break space; use an ordinary space",
	"if a:\n  b\n \u00a0c":             "3:2: SyntaxError: invalid non-printable character U+00A0",
	"a\u200b = 1":                      "1:2: SyntaxError: invalid non-printable character U+200B: zero width space; delete it",
	"打印（1）":                            "1:3: SyntaxError: invalid character '（' (U+FF08): fullwidth left parenthesis; use the ASCII '('",
	"f(a，b)":                           "1:4: SyntaxError: invalid character '，' (U+FF0C): fullwidth comma; use the ASCII ','",
	"f(“a”)":                           `1:3: SyntaxError: invalid character '“' (U+201C): left double quotation mark; use the ASCII '"'`,
	"s = 'caf\xe9'":                    "1:9: SyntaxError: byte 0xe9 is neither UTF-8 nor GBK",
	"s = 'na\xefve'":                   "1:8: SyntaxError: byte 0xef is not UTF-8, and could be GBK",
	"s = 'gr\xf6\xdfer'":               "1:8: SyntaxError: byte 0xf6 is not UTF-8, and could be GBK or another encoding; save the file as UTF-8, or add a coding line",
	"\x7fELF\x02\x01\x01\x00\x00\x00":  "1:1: SyntaxError: this is a binary file",
	"# coding: big5\n'\xa4\xa4'":       `1:1: SyntaxError: aclsh cannot read the encoding "big5"`,
}

func TestErrors(t *testing.T) {
	for src, want := range wrongPrograms {
		if _, err := Module("t.py", []byte(src)); err == nil || !strings.HasPrefix(err.Error(), "t.py:"+want) {
			t.Errorf("%q:\n got %v\nwant t.py:%s", src, err, want)
		}
	}
}

func TestInteractive(t *testing.T) {
	for want, sources := range map[string][]string{
		"complete": {"", "\n", "x = 1\n", "# c\n", "if x:\n  y\n\n", "if x: y\n\n", "(1,\n\n2)\n"},
		"incomplete": {
			"if x:\n", "if x:\n  y\n", "if x: y\n", "(1,\n", "f(\n\n\n", "'''a\n", "'a\\\n", "x = \\\n", "@d\n", "with (a,\n",
			"try:\n  a\n", "def f():\n  try:\n    a\n", "match x:\n", "class C:\n\n", "{1:\n", "{1\n", "(a if b\n", "f(a\n",
		},
		"wrong": {"x +\n", "'a\n", "if x\n", ")\n", "(1 2\n", "if x:\ny\n", "if x:\n\n\n", "f'{(x'\n", "if x:\n  1 +\n"},
	} {
		for _, src := range sources {
			got := "complete"
			_, err := Interactive("t", src)
			if e, failed := errors.AsType[*Error](err); failed && e.Incomplete {
				got = "incomplete"
			} else if failed {
				got = "wrong"
			}
			if got != want {
				t.Errorf("%q is %s (%v), want %s", src, got, err, want)
			}
		}
	}
}

func TestExpression(t *testing.T) {
	if file, err := Expression("t", " 1, x\n\n"); err != nil || dump(reflect.ValueOf(file.Body)) != "[Tuple([1 x])]" {
		t.Errorf("got %v, %v", file, err)
	}
	if _, err := Expression("t", "x = 1"); err == nil {
		t.Error("an assignment passed for an expression")
	}
}

func TestDecode(t *testing.T) {
	for src, want := range map[string]string{
		"":                                    "",
		"a\r\nb\rc":                           "a\nb\nc",
		"\xef\xbb\xbfa":                       "a",
		"\xff\xfea\x00\x2d\x4e":               "a中",
		"\xfe\xff\x00a\x4e\x2d":               "a中",
		"a\x00b\x00":                          "ab",
		"\xff\xfe\x00\x00a\x00\x00\x00":       "a",
		"'\xd6\xd0\xce\xc4'":                  "'中文'",
		"#!x\n# coding=GBK\n'\xd2\xbb'":       "#!x\n# coding=GBK\n'一'",
		"# coding: utf-8\n'\xd6\xd0\xce\xc4'": "# coding: utf-8\n'中文'",
		"# coding: gbk\n'中'":                  "# coding: gbk\n'中'",
		"# -*- coding: latin-1 -*-\n'\xe9'":   "# -*- coding: latin-1 -*-\n'é'",
	} {
		if got, err := Decode("t", []byte(src)); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", src, got, err, want)
		}
	}
}

func TestComments(t *testing.T) {
	file, err := Text("t", "s = '（#\u00a0' # one，\nf(\n  # two\n)")
	want := []Comment{{Pos{1, 11}, "# one，", 1}, {Pos{3, 3}, "# two", 3}}
	if err != nil || !reflect.DeepEqual(file.Comments, want) {
		t.Errorf("got %v, %v; want %v", file, err, want)
	}
}

func TestLostLineBreaks(t *testing.T) {
	for src, want := range map[string]int{
		"import acl # 1. Allocate. p, ret = acl.rt.malloc(8, 0) # 2. Free. ret = acl.rt.free(p)": 1,
		"x = 1\n" + strings.Repeat("# Allocate. p, ret = acl.rt.malloc(8, 0) ", 4):               1,
		"import acl\n# p, ret = acl.rt.malloc(8, 0)\nacl.init()":                                 0,
		"import acl # noqa": 0,
	} {
		if file, err := Text("t", src); err != nil || len(file.Warnings) != want {
			t.Errorf("%q: got %v, %v; want %d warnings", src, file, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	const n = 3 * MaxDepth
	for _, link := range []string{"1+", "-", "not ", "2**", "f().", "a if b else ", "lambda: ", "lambda a=", "a or ", "1<"} {
		if _, err := Text("t", strings.Repeat(link, n)+"x"); err == nil || !strings.Contains(err.Error(), "too complex") {
			t.Errorf("chain of %q: got %v", link, err)
		}
	}
	nested := "x"
	for range 10 {
		nested = "(" + nested + strings.Repeat("+1", MaxDepth/2) + ")"
	}
	for src, want := range map[string]string{
		nested: "too complex",
		"if a: b\n" + strings.Repeat("elif a: b\n", n): "too complex",
		strings.Repeat("[", n):                         "too many nested parentheses",
		strings.Repeat("9", n):                         "Exceeds the limit",
		strings.Repeat(" ", MaxSource+1):               "larger than the limit",
	} {
		if _, err := Text("t", src); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", src, err, want)
		}
	}
	for _, src := range []string{strings.Repeat("1+", MaxDepth-5) + "1", strings.Repeat("[", 100) + strings.Repeat("]", 100)} {
		if _, err := Text("t", src); err != nil {
			t.Errorf("%.20q: %v", src, err)
		}
	}
}

// TestPythonLibrary parses every file under $ACLSH_PYTHON_LIB, which should be
// the lib/python3.11 directory of a CPython installation.
func TestPythonLibrary(t *testing.T) {
	root := os.Getenv("ACLSH_PYTHON_LIB")
	if root == "" {
		t.Skip("ACLSH_PYTHON_LIB is not set")
	}
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".py" || strings.Contains(path, "lib2to3") { // which holds Python 2
			return err
		}
		src, err := os.ReadFile(path)
		if _, err := Module(path, src); err != nil {
			t.Error(err)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// FuzzModule checks that any input gives a well-formed tree or a placed error.
func FuzzModule(f *testing.F) {
	for src := range wrongPrograms {
		f.Add([]byte(src))
	}
	f.Add([]byte("@d\nasync def f(a, /, b: int = 1, *c, **d) -> x:\n\ttry:\n\t\tawait g(x for x in y)\n\texcept* E as e:\n\t\tyield f'{a!r:{b}}'\n"))
	f.Add([]byte("match a, b:\n  case C(1, x=-2+3j) | {'k': _, **r}: load('m', f='g')\nwith (a as b): del c[1:2], d.e\n"))
	f.Fuzz(func(t *testing.T, src []byte) {
		file, err := Module("f", src)
		if err != nil {
			if e, ok := errors.AsType[*Error](err); !ok || e.Start.Line < 1 || e.Start.Col < 1 || e.Msg == "" {
				t.Fatalf("malformed error %#v", err)
			}
			return
		}
		Walk(file, func(n Node) bool {
			s := n.Range()
			if s.Start.Line < 1 || s.Start.Col < 1 || s.End.Line < s.Start.Line || s.End.Line > file.End.Line {
				t.Fatalf("%T has the span %v", n, s)
			}
			return true
		})
	})
}
