package pyacl

import (
	"unsafe"

	"go.starlark.net/starlark"
)

// stockBytes is the identity of a starlark.Bytes.
type stockBytes struct {
	first *byte
	size  int
}

func identityOf(data starlark.Bytes) stockBytes {
	return stockBytes{unsafe.StringData(string(data)), len(data)}
}
