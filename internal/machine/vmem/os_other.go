//go:build !linux && !darwin && !windows

package vmem

import "errors"

// reserve falls back on the Go heap, which cannot fail gracefully, so it
// refuses what is unlikely to fit.
func reserve(size int) ([]byte, error) {
	if int64(size) > DefaultLimit() {
		return nil, errors.New("blocks this large need Linux, macOS or Windows")
	}
	return make([]byte, size), nil
}

func commit([]byte) error  { return nil }
func release([]byte)       {}
func adviseHuge([]byte)    {}
func machineMemory() int64 { return 0 }
