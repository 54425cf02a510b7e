//go:build windows

package vmem

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// reserve takes address space only: committed pages count against the system's
// limit even if they are never used.
func reserve(size int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size), nil
}

func commit(span []byte) error {
	_, err := windows.VirtualAlloc(addressOf(span), uintptr(len(span)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func release(data []byte) { _ = windows.VirtualFree(addressOf(data), 0, windows.MEM_RELEASE) }

func addressOf(data []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }

func adviseHuge([]byte) {}

func machineMemory() int64 {
	var kibibytes int64 // stays 0, for unknown, on failure
	proc := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetPhysicallyInstalledSystemMemory")
	if proc.Find() == nil {
		_, _, _ = proc.Call(uintptr(unsafe.Pointer(&kibibytes)))
	}
	return kibibytes << 10
}
