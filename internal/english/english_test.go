package english

import "testing"

func TestCount(t *testing.T) {
	for want, got := range map[string]string{
		"0 bytes": Count(0, "byte"), "1 copy": Count(1, "copy"), "2 copies": Count(int64(2), "copy"),
		"2 arrays": Count(2, "array"), "2 prefetches": Count(2, "prefetch"),
		"2 sets of attributes":             Count(2, "set of attributes"),
		"2 batches of picture descriptors": Count(2, "batch of picture descriptors"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
