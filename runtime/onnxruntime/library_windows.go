package onnxruntime

import (
	"encoding/binary"
	"fmt"
	"syscall"
	"unicode/utf16"

	"golang.org/x/sys/windows"
)

func symbol(path, name string) (uintptr, error) {
	library, err := windows.LoadLibraryEx(path, 0, windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return windows.GetProcAddress(library, name)
}

//go:uintptrescapes
func callC(function uintptr, args ...uintptr) uintptr {
	result, _, _ := syscall.SyscallN(function, args...)
	return result
}

// nativePath returns a path as the library takes it, which here is in wide characters.
func nativePath(path string) (b []byte) {
	for _, unit := range utf16.Encode([]rune(path + "\x00")) {
		b = binary.LittleEndian.AppendUint16(b, unit)
	}
	return b
}
