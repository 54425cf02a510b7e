package text

import "math/bits"

// Hash returns the hash that CPython gives s when PYTHONHASHSEED is 0. Sets of
// strings therefore have the same order on every run, and the order that
// CPython can be asked for.
func (a Alphabet) Hash(s string) int64 {
	if s == "" {
		return 0
	}
	if a == Str && !IsASCII(s) {
		s = fixedWidth(s)
	}
	if h := int64(sipHash13(s)); h != -1 {
		return h
	}
	return -2
}

// fixedWidth stores a str as CPython does: 1, 2 or 4 bytes for every code point.
func fixedWidth(s string) string {
	width := 1
	for _, r := range Str.Chars(s) {
		if r > 0xFFFF {
			width = 4
		} else if r > 0xFF {
			width = max(width, 2)
		}
	}
	out := make([]byte, 0, 2*len(s))
	for _, r := range Str.Chars(s) {
		for i := range width {
			out = append(out, byte(r>>(8*i)))
		}
	}
	return string(out)
}

// sipHash13 is SipHash-1-3 with a key of zero.
func sipHash13(s string) uint64 {
	v0, v1, v2, v3 := uint64(0x736f6d6570736575), uint64(0x646f72616e646f6d), uint64(0x6c7967656e657261), uint64(0x7465646279746573)
	// One round for each word, the last of which holds the length, then three more.
	words := len(s)/8 + 1
	for i := range words + 3 {
		var word uint64
		if i < words {
			for j, b := range []byte(s[8*i : min(8*i+8, len(s))]) {
				word |= uint64(b) << (8 * j)
			}
		}
		switch i {
		case words - 1:
			word |= uint64(len(s)) << 56
		case words:
			v2 ^= 0xff
		}
		v3 ^= word
		v0, v2 = v0+v1, v2+v3
		v1, v3 = bits.RotateLeft64(v1, 13)^v0, bits.RotateLeft64(v3, 16)^v2
		v0, v2 = bits.RotateLeft64(v0, 32)+v3, v2+v1
		v1, v3 = bits.RotateLeft64(v1, 17)^v2, bits.RotateLeft64(v3, 21)^v0
		v2 = bits.RotateLeft64(v2, 32)
		v0 ^= word
	}
	return v0 ^ v1 ^ v2 ^ v3
}
