package text

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The expected values in this file are CPython 3.11's.

func outcome[T string | []byte](s T, err error) string {
	if err != nil {
		return err.Error()
	}
	return string(s)
}

func TestReprFloat(t *testing.T) {
	for want, f := range map[string]float64{
		"0.0": 0, "-0.0": math.Copysign(0, -1), "1000000.0": 1e6, "1e+16": 1e16, "0.0001": 1e-4,
		"1e-05": 1e-5, "5e-324": 5e-324, "-inf": math.Inf(-1), "nan": math.NaN(), "1.5e+300": 1.5e300,
	} {
		if got := ReprFloat(f); got != want {
			t.Errorf("ReprFloat = %s, want %s", got, want)
		}
	}
}

func TestFloatsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		f := math.Float64frombits(random.Uint64() >> random.IntN(14))
		if math.IsNaN(f) {
			continue
		}
		if got, err := Str.ParseFloat(ReprFloat(f)); got != f || err != nil {
			t.Fatalf("%s read back as %v, %v", ReprFloat(f), got, err)
		}
		if got, err := ParseHexFloat(HexFloat(f)); got != f || err != nil {
			t.Fatalf("%s read back as %v, %v", HexFloat(f), got, err)
		}
	}
}

func TestFormat(t *testing.T) {
	for _, c := range []struct {
		value      any
		spec, want string
	}{
		{1234.5, "012,.2f", "0,001,234.50"},
		{1234.5, ".3", "1.23e+03"},
		{12.0, ".3", "12.0"},
		{123.0, ".3", "1.23e+02"},
		{1.0, "#.0e", "1.e+00"},
		{-0.001, "z.1f", "0.0"},
		{0.256, "*^9.1%", "**25.6%**"},
		{math.Inf(1), "06F", "000INF"},
		{1.0, "d", "Unknown format code 'd' for object of type 'T'"},
		{1234, "08,", "0,001,234"},
		{-255, "#010_x", "-0x00_00ff"},
		{1, ".2", "Precision not allowed in integer format specifier"},
		{1, ",x", "Cannot specify ',' with 'x'."},
		{"中文字", "·>4.2", "··中文"},
		{"a", "05", "a0000"},
		{"a", "+", "Sign not allowed in string format specifier"},
		{1 - 2i, ".1f", "1.0-2.0j"},
		{2i, "", "2j"},
	} {
		sp, err := ParseSpec(c.spec, "T")
		got := outcome("", err)
		if err == nil {
			switch v := c.value.(type) {
			case float64:
				got = outcome(sp.FormatFloat(v))
			case int:
				got = outcome(sp.FormatInt(big.NewInt(int64(v))))
			case string:
				got = outcome(sp.FormatStr(v))
			case complex128:
				got = outcome(sp.FormatComplex(v))
			}
		}
		if got != c.want {
			t.Errorf("format(%v, %q) = %q, want %q", c.value, c.spec, got, c.want)
		}
	}
}

func TestParseInt(t *testing.T) {
	for _, c := range []struct {
		s    string
		base int
		want string
	}{
		{" -1_000\n", 10, "-1000"}, {"0x_ff", 0, "255"}, {"0b1", 16, "177"}, {"１２", 10, "12"}, {"00", 0, "0"},
		{"010", 0, "invalid literal for int() with base 0: '010'"},
		{"1__0", 10, "invalid literal for int() with base 10: '1__0'"},
	} {
		n, err := Str.ParseInt(c.s, c.base, 0)
		if got := outcome(n.String(), err); got != c.want {
			t.Errorf("int(%q, %d) = %s, want %s", c.s, c.base, got, c.want)
		}
	}
}

func TestAlgorithms(t *testing.T) {
	join := func(pieces func(func(string) bool)) string { return strings.Join(slices.Collect(pieces), "|") }
	for _, c := range [][2]string{
		{Repr("it's\t\x7f\u200b é" + Chr(0xD800)), `"it's\t\x7f\u200b é\ud800"`},
		{ReprBytes("'\"\xe9"), `b'\'"\xe9'`},
		{Str.Upper("straße"), "STRASSE"},
		{Str.Lower("ΟΔΟΣ Σ"), "οδος σ"},
		{Str.Title("they're ǆ"), "They'Re ǅ"},
		{Bytes.Upper("a\xe9"), "A\xe9"},
		{join(Str.Fields(" a\u3000b  c ", Left, 1)), "a|b  c "},
		{join(Split("a,b,,c", ",", Right, 2)), "c||a,b"},
		{join(Str.Lines("a\r\nb\u2028\nc", true)), "a\r\n|b\u2028|\n|c"},
		{Str.Replace("éa", "", "-", 3), "-é-a-"},
		{Str.Pad("ab", Both, 5, "*"), "**ab*"},
		{Str.ZeroFill("-1", 4), "-001"},
		{Str.ExpandTabs("é\tb\n\tc", 4), "é   b\n    c"},
		{outcome(Encode("aéé", "ascii", "strict")), "'ascii' codec can't encode characters in position 1-2: ordinal not in range(128)"},
		{outcome(Encode("中", "GBK", "strict")), "\xd6\xd0"},
		{outcome(Decode("a\xe4\xb8", "utf8", "strict")), "'utf-8' codec can't decode bytes in position 1-2: unexpected end of data"},
		{outcome(Decode("\xe4\xb8a\xff", "utf8", "replace")), "\ufffda\ufffd"},
		{outcome(Decode("\xfe\xff\x00a", "utf-16", "strict")), "a"},
		{outcome(Decode("", "nope", "strict")), "unknown encoding: nope"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestIndexAgreesWithRunes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var cache IndexCache
	for range 300 {
		runes := make([]rune, random.IntN(300))
		kinds := 1 + random.IntN(4)
		for i := range runes {
			runes[i] = []rune("aé中😀")[random.IntN(kinds)]
		}
		s := string(runes)
		cache.Of(s[:Str.Offset(s, random.IntN(300))]) // as if s had grown from it
		for range 3 {
			j := random.IntN(len(runes) + 1)
			i := random.IntN(j + 1)
			if x := cache.Of(s); x.Len() != len(runes) || x.Slice(i, j) != string(runes[i:j]) || x.Position(x.Offset(j)) != j {
				t.Fatalf("%q: length %d, [%d:%d] = %q", s, x.Len(), i, j, x.Slice(i, j))
			}
		}
	}
}

func TestHash(t *testing.T) {
	for s, want := range map[string]int64{
		"":                0,
		"a":               4644417185603328019,
		"12345678":        3785724242978802311,
		"a longer string": 2471259676454272481,
		"é":               6047309291227476195,
		"a中":              1511718275541907411,
		"😀":               -3536540696076613844,
	} {
		if got := Str.Hash(s); got != want {
			t.Errorf("hash(%q) = %d, want %d", s, got, want)
		}
	}
}
