//go:build !amd64 || purego

package picture

func (*taps) scaleRowVector([]int16, []byte) (done int) { return 0 }

func mixRowsVector([]byte, []int16, []int16, int32) (done int) { return 0 }
