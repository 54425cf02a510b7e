//go:build linux || darwin

package vmem

import "golang.org/x/sys/unix"

// reserve maps size bytes. Without MAP_NORESERVE, Linux refuses a mapping
// larger than the machine's memory.
func reserve(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
}

func commit([]byte) error { return nil }

func release(data []byte) { _ = unix.Munmap(data) } // fails only for what reserve did not return
