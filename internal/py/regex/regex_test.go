package regex

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/py/text"
)

func never() error { return nil }

// randomPattern stays where Go's regexp and Python's agree: no repeated part can be empty.
func randomPattern(random *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	s := pick("a", "b", "中", ".", "[^a]", "[a-b]")
	for range random.IntN(3) {
		part := pick("a", "b", ".")
		if depth > 0 && random.IntN(2) == 0 {
			part = "(" + randomPattern(random, depth-1) + "|" + randomPattern(random, depth-1) + ")"
		}
		s += part + pick("", "*", "+", "?", "*?", "+?", "{2}", "{1,2}?")
	}
	return s
}

func TestAgreesWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		pattern, s := randomPattern(random, 2), ""
		for range random.IntN(10) {
			s += string([]rune("aab中")[random.IntN(4)])
		}
		program, err := Compile(text.Str, pattern, 0)
		if err != nil {
			t.Fatalf("%s: %v", pattern, err)
		}
		var got []int
		if match, _ := program.Run(s, 0, Search, never); match != nil {
			got = match.Offsets
		}
		if want := regexp.MustCompile(pattern).FindStringSubmatchIndex(s); !slices.Equal(got, want) {
			t.Fatalf("%s in %q: got %v, want %v", pattern, s, got, want)
		}
	}
}

func TestRunCanBeStopped(t *testing.T) {
	program, _ := Compile(text.Str, "(a*)*b", 0)
	stop := errors.New("stop")
	if _, err := program.Run(strings.Repeat("a", 100), 0, Search, func() error { return stop }); !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func FuzzCompileAndRun(f *testing.F) {
	for _, pattern := range []string{`(?P<a>\w+?)(?<!b)(?(a)\1|[^\d-])`, `(?ix:a{,2}+ #)`, `(?>\b|\x41*)*$`, `(?(0)a)`} {
		f.Add(pattern, "aAb中")
	}
	f.Fuzz(func(t *testing.T, pattern, s string) {
		program, err := Compile(text.Str, pattern, 0)
		if err != nil {
			return
		}
		ticks := 0
		match, _ := program.Run(s, 0, Search, func() error {
			if ticks++; ticks > 1000 {
				return errors.New("enough")
			}
			return nil
		})
		if match != nil && (match.Offsets[0] > match.Offsets[1] || match.Offsets[1] > len(s)) {
			t.Errorf("matched %v", match.Offsets)
		}
	})
}
