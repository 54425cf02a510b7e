package object

import (
	"reflect"
	"unsafe"
)

// boxOf returns the address of the copy that an interface holds of its value.
func boxOf(v Value) unsafe.Pointer { return (*[2]unsafe.Pointer)(unsafe.Pointer(&v))[1] }

func sizeOf[E any]() int { return int(unsafe.Sizeof(*new(E))) }

// borrowString and borrowBytes convert without copying. The caller must see to
// it that the bytes do not change while the string is in use.
func borrowString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
func borrowBytes(s string) []byte  { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// readField returns the value of an addressable field, exported or not.
func readField(r reflect.Value) any {
	return reflect.NewAt(r.Type(), unsafe.Pointer(r.UnsafeAddr())).Elem().Interface()
}

// offsetIn returns where part, which is not empty and was sliced from whole, starts.
func offsetIn(whole, part string) int {
	return int(uintptr(unsafe.Pointer(unsafe.StringData(part))) - uintptr(unsafe.Pointer(unsafe.StringData(whole))))
}
