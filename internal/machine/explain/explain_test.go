package explain

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	for word, want := range map[string]string{
		"107002":                    "107002 ACL_ERROR_RT_CONTEXT_NULL\n\nThe calling thread has no current context.",
		"acl_error_rt_context_null": "  - a new thread that did not call set_context\n",
		"race":                      "race (error)",
		"use_after_free":            "# aclsh: ignore use-after-free",
		"ACL_MEMCPY_DEVICE_TO_HOST": "ACL_MEMCPY_DEVICE_TO_HOST = 2: the direction of a copy",
		"aclrtReduceKind":           "ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX    11",
	} {
		if got, _ := Text(word); !strings.Contains(got, want) {
			t.Errorf("Text(%q) lacks %q:\n%s", word, want, got)
		}
	}
	for _, word := range []string{"", "42", "racy"} {
		if got, ok := Text(word); ok {
			t.Errorf("Text(%q) = %q, want nothing", word, got)
		}
	}
}

func TestProseFitsATerminal(t *testing.T) {
	for _, word := range Words() {
		text, ok := Text(word)
		if !ok {
			t.Errorf("no text for %s", word)
		}
		_, body, _ := strings.Cut(text, "\n")
		for line := range strings.Lines(body) {
			if len(line) > 81 {
				t.Errorf("%s: long line %q", word, line)
			}
		}
	}
}

func TestTablesMatchTheReference(t *testing.T) {
	var got []string
	for _, e := range Enums {
		for _, c := range e.Constants {
			got = append(got, fmt.Sprintf("%s\t%s\t%d", e.Name, c.Name, c.Value))
		}
	}
	for _, c := range InputNames {
		got = append(got, fmt.Sprintf("model_input_name\t%s\t%s", c.Name, c.Value))
	}
	for _, c := range codes {
		got = append(got, fmt.Sprintf("aclError\t%s\t%d", c.Name, c.Value))
	}
	data, err := os.ReadFile("testdata/vendor.tsv")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })[1:]
	for _, row := range got {
		if !slices.Contains(want, row) {
			t.Errorf("the reference lacks %q", row)
		}
	}
	for _, row := range want {
		if !slices.Contains(got, row) {
			t.Errorf("the tables lack %q", row)
		}
	}
}
