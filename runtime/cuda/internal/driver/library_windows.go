//go:build amd64

package driver

import (
	"fmt"
	"syscall"

	"golang.org/x/sys/windows"
)

func openLibrary() (lookup func(name string) Function, err error) {
	library, err := windows.LoadLibraryEx("nvcuda.dll", 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	if err != nil {
		return nil, fmt.Errorf("nvcuda.dll: %w", err)
	}
	return func(name string) Function {
		address, err := windows.GetProcAddress(library, name)
		if err != nil {
			return nil
		}
		return func(args ...uintptr) Result {
			result, _, _ := syscall.SyscallN(address, args...)
			return Result(result)
		}
	}, nil
}
