package aipp

import (
	"encoding/binary"
	"errors"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// The parameters lie in device memory as the vendor lays them out: a header,
// and then a record for each picture.
const (
	headerSize = 64
	recordSize = 96
	batchAt    = 4 // the byte that counts the records
)

// MaxBatch is the most pictures that the header can count.
const MaxBatch = 255

// DataSize returns the bytes that the parameters of a batch take.
func DataSize(batch int) int { return headerSize + recordSize*batch }

// A slot is where one parameter lies. A float is kept as float16.
type slot struct {
	at, size int
	field    any // *int, *float64 or *bool
}

func (p *Params) slots() []slot {
	slots := []slot{{0, 1, (*int)(&p.Format)}, {1, 1, &p.Convert}, {2, 1, &p.SwapRB}, {3, 1, &p.XFirst}, {8, 4, &p.Width}, {12, 4, &p.Height}}
	for i := range 9 {
		slots = append(slots, slot{16 + 2*i, 2, &p.Matrix[i/3][i%3]})
	}
	for i := range 3 {
		slots = append(slots, slot{40 + i, 1, &p.OutputBias[i]}, slot{43 + i, 1, &p.InputBias[i]})
	}
	for i := range p.Steps {
		s, at := &p.Steps[i], DataSize(i)
		slots = append(slots, slot{at, 1, &s.Crop}, slot{at + 1, 1, &s.Resize}, slot{at + 2, 1, &s.Pad})
		crop, padding := [...]*int{&s.CropX, &s.CropY, &s.CropWidth, &s.CropHeight}, [...]*int{&s.Top, &s.Bottom, &s.Left, &s.Right}
		for j := range 4 {
			slots = append(slots, slot{at + 8 + 4*j, 4, crop[j]}, slot{at + 40 + 4*j, 4, padding[j]},
				slot{at + 56 + 2*j, 2, &s.Mean[j]}, slot{at + 64 + 2*j, 2, &s.Min[j]}, slot{at + 72 + 2*j, 2, &s.Scale[j]})
		}
	}
	return slots
}

// Encode returns p as it lies in a model's extra input.
func (p *Params) Encode() []byte {
	data := make([]byte, DataSize(len(p.Steps)))
	data[batchAt] = byte(len(p.Steps))
	for _, s := range p.slots() {
		var word [4]byte
		switch field := s.field.(type) {
		case *int:
			binary.LittleEndian.PutUint32(word[:], uint32(*field))
		case *float64:
			binary.LittleEndian.PutUint16(word[:], dtype.Float16Bits(*field))
		case *bool:
			if *field {
				word[0] = 1
			}
		}
		copy(data[s.at:], word[:s.size])
	}
	return data
}

// Decode is the reverse of Encode. It does not Check the result.
func Decode(data []byte) (*Params, error) {
	if len(data) < headerSize || data[batchAt] == 0 || len(data) < DataSize(int(data[batchAt])) {
		return nil, errors.New("the input ascend_dynamic_aipp_data holds no parameters; call set_input_aipp before the execution")
	}
	p := NewParams(int(data[batchAt]))
	for _, s := range p.slots() {
		word := binary.LittleEndian.Uint32(data[s.at:])
		switch field := s.field.(type) {
		case *int:
			*field = [...]int{1: int(uint8(word)), 2: int(int16(word)), 4: int(int32(word))}[s.size]
		case *float64:
			*field = float64(dtype.Float16Value(uint16(word)))
		case *bool:
			*field = uint8(word) != 0
		}
	}
	return &p, nil
}
