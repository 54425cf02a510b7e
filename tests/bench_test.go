package tests

import (
	"strings"
	"testing"
)

// The comparison in bench/ is run by hand, so this keeps its aclsh side working.
func TestBenchmarkCases(t *testing.T) {
	var requests, want strings.Builder
	for _, c := range [][2]string{
		{"reduce 8192 fp16 MAX", "6510"},
		{"memset 4096", "5120"},
		{"kernel window 2048", "214830"},
		{"plain strings", "14670"},
		{"queue 10", "[0, 7, 3, 10]"},
		{"chain 4 2", "5439"},
	} {
		requests.WriteString(c[0] + "\n2\n")
		want.WriteString(c[1] + "\n\n")
	}
	cmd := command(t, "bench/scripts", "device.py")
	cmd.Stdin = strings.NewReader(requests.String() + "\n")
	if got, err := cmd.CombinedOutput(); err != nil || string(got) != want.String() {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, &want)
	}
}
