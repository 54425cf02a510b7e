package simd

import "unsafe"

func address(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }

// StartsAfter reports whether a starts at a higher address than b.
func StartsAfter(a, b []byte) bool { return address(a) > address(b) }
