package text

import "unsafe"

// SameStart reports whether two strings begin at the same place in memory.
func SameStart(s, t string) bool { return unsafe.StringData(s) == unsafe.StringData(t) }
