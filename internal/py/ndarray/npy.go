package ndarray

// This file reads and writes numpy's .npy format.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// NPYMagic starts every .npy file.
const NPYMagic = "\x93NUMPY"

// NPY returns the two parts of a's .npy file.
func (a *Array) NPY() (header, data []byte) {
	const align, growth = 64, 21 // numpy leaves room for the outer length to grow
	fortran, outer := !a.Contiguous() && a.Fortran(), a
	if fortran {
		outer = a.T()
	}
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }", a.Type.Descr(), BoolOf(fortran), ShapeString(a.Shape))
	if a.Dims() > 0 {
		text += strings.Repeat(" ", growth-len(strconv.Itoa(outer.Shape[0])))
	}
	text += strings.Repeat(" ", align-(len(NPYMagic)+4+len(text)+1)%align) + "\n"
	return slices.Concat([]byte(NPYMagic), []byte{1, 0, byte(len(text)), byte(len(text) >> 8)}, []byte(text)), outer.Bytes()
}

// ReadNPY reads the rest of a file after [NPYMagic]. The function read returns
// up to n bytes, and fewer only at the end.
func ReadNPY(h Host, read func(n int) []byte) *Array {
	const longestHeader = 10000
	exactly := func(n int, what string) []byte {
		data := read(n)
		if len(data) < n {
			fail(ValueError, "EOF: reading %s, expected %d bytes got %d", what, n, len(data))
		}
		return data
	}
	version := exactly(2, "the version")
	if version[0] < 1 || version[0] > 3 {
		fail(ValueError, "we only support format version (1,0), (2,0), and (3,0), not (%d, %d)", version[0], version[1])
	}
	length := 0
	for i, b := range exactly(2*min(int(version[0]), 2), "array header length") {
		length |= int(b) << (8 * i)
	}
	if length > longestHeader {
		fail(ValueError, "Header info length (%d) is large and may not be safe to load securely.", length)
	}
	t, shape, fortran := parseNPYHeader(string(exactly(length, "array header")))
	data := exactly(ByteCount(t, shape), "array data")
	if fortran {
		slices.Reverse(shape)
	}
	a := New(h, t, shape...)
	if copy(a.Mem.Bytes(), data); fortran {
		return a.T()
	}
	return a
}

func parseNPYHeader(header string) (t DType, shape []int, fortran bool) {
	malformed := func() { fail(ValueError, "Cannot parse header: %q", strings.TrimSpace(header)) }
	plain := strings.NewReplacer(" ", "", `"`, "'").Replace(header)
	field := func(start, end string) string {
		_, rest, _ := strings.Cut(plain, start)
		value, _, found := strings.Cut(rest, end)
		if !found {
			malformed()
		}
		return value
	}
	if strings.Contains(plain, "'descr':[") {
		fail(Unsupported, "a .npy file of structured elements")
	}
	descr := field("'descr':'", "'")
	t, ok := TypeNamed(descr)
	if !ok {
		fail(Unsupported, "a .npy file of dtype %q", descr)
	}
	for item := range strings.FieldsFuncSeq(field("'shape':(", ")"), func(r rune) bool { return r == ',' }) {
		length, err := strconv.Atoi(strings.TrimSuffix(item, "L"))
		if err != nil {
			malformed()
		}
		shape = append(shape, length)
	}
	order := field("'fortran_order':", "e")
	if order != "Tru" && order != "Fals" {
		malformed()
	}
	return t, shape, order == "Tru"
}
