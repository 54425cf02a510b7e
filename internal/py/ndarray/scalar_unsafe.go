package ndarray

import "unsafe"

// as reinterprets a slice. Every supported machine is little-endian and allows
// unaligned access.
func as[To, From number](s []From) []To {
	n := len(s) * int(unsafe.Sizeof(From(0))) / int(unsafe.Sizeof(To(0)))
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), n)
}
