package atc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model"
)

const npyMagic = "\x93NUMPY"

// decodeNPY returns the elements of a NumPy file, converted to a type.
func decodeNPY(file []byte, to dtype.Type) ([]byte, error) {
	if !bytes.HasPrefix(file, []byte(npyMagic)) || len(file) < 12 {
		return nil, errors.New("it is no .npy file")
	}
	start, length := 10, int64(binary.LittleEndian.Uint16(file[8:]))
	if file[6] > 1 {
		start, length = 12, int64(binary.LittleEndian.Uint32(file[8:]))
	}
	if length > int64(len(file)-start) {
		return nil, errors.New("it is cut short")
	}
	header, data := file[start:][:length], file[start:][length:]
	if regexp.MustCompile(`'fortran_order':\s*True`).Match(header) {
		return nil, errors.New("it is in Fortran order; save np.ascontiguousarray of it")
	}
	if m := regexp.MustCompile(`'descr':\s*'[<|=]([fiub])([1248])'`).FindSubmatch(header); m != nil {
		name := "bool"
		if m[1][0] != 'b' {
			name = fmt.Sprint(map[byte]string{'f': "fp", 'i': "int", 'u': "uint"}[m[1][0]], 8*(m[2][0]-'0'))
		}
		if from, known := dtype.Named(name); known {
			return model.Convert(data, from, to), nil
		}
	}
	return nil, errors.New("its elements are not little-endian real numbers")
}
