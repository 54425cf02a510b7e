package gostack

import "testing"

//go:noinline
func keyAt(depth int) (key Key) {
	if depth > 0 {
		return keyAt(depth - 1)
	}
	for i := range key {
		key[i] = 1 // Read must leave nothing of an earlier stack
	}
	Read(&key)
	return key
}

func TestAKeyIsTheStack(t *testing.T) {
	var loop [2]Key
	for i := range loop {
		loop[i] = keyAt(3)
	}
	if loop[0] != loop[1] {
		t.Error("one stack has two keys")
	}
	if last := loop[0][len(loop[0])-1]; last != 0 {
		t.Errorf("a short stack ends with %#x", last)
	}
	if keyAt(3) == loop[0] {
		t.Error("two lines share a key")
	}
	if keyAt(100) != keyAt(200) {
		t.Error("frames beyond the key's length count")
	}
}
