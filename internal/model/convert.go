package model

import (
	"encoding/binary"
	"math"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// Convert returns elements in another type. It returns data itself if the types are the same.
// A float becomes an integer by losing its fraction, and stops at the ends of the type's range.
func Convert(data []byte, from, to dtype.Type) []byte {
	if from == to {
		return data
	}
	le, count := binary.LittleEndian, len(data)/from.Size()
	out := make([]byte, count*to.Size())
	if from == dtype.Float16 && to == dtype.Float32 { // the usual case, for a whole picture
		for i := range count {
			le.PutUint32(out[4*i:], math.Float32bits(dtype.Float16Value(le.Uint16(data[2*i:]))))
		}
		return out
	}
	for i := range count {
		src, dst := data[i*from.Size():], out[i*to.Size():]
		switch {
		case from.IsFloat() && to.IsFloat():
			to.PutFloat(dst, from.Float(src))
		case from.IsFloat():
			to.PutInt(dst, saturate(from.Float(src), to))
		case to.IsFloat() && from == dtype.Uint64:
			to.PutFloat(dst, float64(uint64(from.Int(src))))
		case to.IsFloat():
			to.PutFloat(dst, float64(from.Int(src)))
		default:
			to.PutInt(dst, from.Int(src))
		}
	}
	return out
}

func saturate(v float64, to dtype.Type) int64 {
	switch least, greatest := to.Range(); {
	case to == dtype.Bool && v != 0:
		return 1
	case math.IsNaN(v):
		return 0
	case v <= float64(least):
		return least
	case v >= float64(greatest):
		return int64(greatest)
	case v > 0:
		return int64(uint64(v))
	}
	return int64(v)
}
