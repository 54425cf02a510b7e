package english

import "testing"

func TestCount(t *testing.T) {
	for want, got := range map[string]string{
		"0 bytes": Count(0, "byte"), "1 copy": Count(1, "copy"), "2 copies": Count(int64(2), "copy"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
