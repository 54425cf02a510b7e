package repl

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/aclsh/aclsh/internal/session"
)

func TestTidy(t *testing.T) {
	for pasted, want := range map[string]string{
		"if x:\n    y\n":                        "if x:\n    y\n",
		"\n# note\n  if x:\n      y\n":          "\n# note\nif x:\n    y\n",
		">>> if x:\n...     y\n...\n7\n>>> z\n": "if x:\n    y\n\n\nz\n",
		"s = '''\n>>> kept\n'''\n":              "s = '''\n>>> kept\n'''\n",
	} {
		if got := strings.Join(tidy(slices.Collect(strings.Lines(pasted))), ""); got != want {
			t.Errorf("%q: got %q, want %q", pasted, got, want)
		}
	}
}

func TestAPasteMayArriveInPieces(t *testing.T) {
	keys := &keyboard{terminal: iotest.OneByteReader(strings.NewReader("a" + pasteStart + "b\x03\tc\r\nd" + pasteEnd + "\x1b[A"))}
	got, err := io.ReadAll(keys)
	if string(got) != "ab\tc\nd\x1b[A" || err != nil || !keys.takeLiteralTab() || keys.takeLiteralTab() {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCompletionRunsNoCode(t *testing.T) {
	s, err := session.New(session.Config{})
	if err == nil {
		err = s.Run(t.Context(), "t.py", []byte("class Box:\n  size = _secret = 1\n  @property\n  def trap(self): return 'text'\nbox = Box()"))
	}
	if err != nil {
		t.Fatal(err)
	}
	for before, want := range map[string]string{
		"print(box.": "size trap", "box._s": "_secret", "box.trap.up": "", "Box().s": "", "whi": "while", ":m": ":mem", "x = ": "",
	} {
		if words, _ := complete(s.Engine, before); strings.Join(words, " ") != want {
			t.Errorf("%q: got %q, want %q", before, words, want)
		}
	}
	if err := s.Close(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestDumpOperands(t *testing.T) {
	for text, want := range map[string]dumpRequest{
		"p":           {address: "p"},
		"p + 64":      {address: "p + 64"},
		"p + 64 8":    {address: "p + 64", count: "8"},
		"p fp16 n":    {address: "p", typed: true, count: "n"},
		"p ACL_FLOAT": {address: "p", typed: true},
	} {
		if got := parseDump(strings.Fields(text)); got.address != want.address || got.typed != want.typed || got.count != want.count {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}
