package om

import (
	"bytes"
	"encoding/binary"
	"io"
)

// The header's size, and the offsets of its fields. All numbers are little-endian.
const (
	headerSize    = 256
	atHeaderSize  = 4
	atVersion     = 8
	atLength      = 76 // 32 bits
	atEncrypted   = 80
	atModelType   = 82
	atName        = 84
	atModelCount  = 156
	atPlatform    = 160
	atWideLength  = 184 // 64 bits; if it is not 0, the table of partitions is wide too
	atDynamic     = 193
	magic         = "IMOD"
	maxPartitions = 64
)

// The types of partition. The last is aclsh's own.
const (
	definitionPartition = 0
	weightsPartition    = 1
	graphPartition      = 0x4143
)

var le = binary.LittleEndian

// A container is a file's header, and the partitions of its first model.
type container struct {
	header     [headerSize]byte
	partitions map[uint32]*io.SectionReader
}

func readContainer(file *io.SectionReader) (*container, error) {
	c := &container{partitions: map[uint32]*io.SectionReader{}}
	n, err := file.ReadAt(c.header[:], 0)
	if n < headerSize && err != io.EOF {
		return nil, refuse(CodePath, "it cannot be read: %v", err)
	}
	if !bytes.HasPrefix(c.header[:], []byte(magic)) && n > 0 {
		return nil, otherKind(c.header[:n])
	}
	if n < headerSize {
		return nil, refuse(CodeSize, "it is cut short: the header alone needs %d bytes, and it has %d", headerSize, n)
	}
	length, wide := le.Uint64(c.header[atWideLength:]), true
	if length == 0 {
		length, wide = uint64(le.Uint32(c.header[atLength:])), false
	}
	switch body := uint64(file.Size() - headerSize); {
	case length > body:
		return nil, refuse(CodeSize, "it is cut short: its header says that %d bytes follow, and only %d do", length, body)
	case length < body:
		return nil, refuse(CodeSize, "it is too long: its header says that %d bytes follow, but %d do", length, body)
	case c.header[atEncrypted] != 0:
		return nil, refuse(CodeParam, "it is encrypted")
	}
	if t := int(c.header[atModelType]); t > 1 {
		kinds := [...]string{2: "a tiny model", "a flow model", "a lite model", "a bundle of models", "of an unknown type"}
		return nil, refuse(CodeParam, "it is %s (type %d), and aclsh reads only standard ones", kinds[min(t, len(kinds)-1)], t)
	}
	return c, c.readTable(file, wide)
}

// otherKind names a file that is no .om, where its first bytes tell.
func otherKind(start []byte) error {
	for _, kind := range [...]struct{ start, cause, hint string }{
		{"PICO", "it is a model for a camera chip (PICO), which aclsh does not read", ""},
		{"PK\x03\x04", "it is a zip archive, such as the OM2 format, which aclsh does not read", ""},
		{"version https://git-lfs", "it is a Git LFS pointer, not the model itself", "run git lfs pull"},
		{"\x08", "it does not start with IMOD, and looks like an ONNX file", "convert it with aclsh atc"},
	} {
		if bytes.HasPrefix(start, []byte(kind.start)) {
			return &Error{CodeSize, kind.cause, kind.hint}
		}
	}
	return refuse(CodeSize, "it does not start with IMOD, so it is no .om file, or an application has wrapped or encrypted it")
}

func (c *container) readTable(file *io.SectionReader, wide bool) error {
	countSize, entrySize := 4, 12
	if wide {
		countSize, entrySize = 8, 24
	}
	table := make([]byte, countSize+maxPartitions*entrySize)
	n, _ := file.ReadAt(table, headerSize) // a short read is caught below
	count := le.Uint32(table)
	if count > maxPartitions || n < countSize+int(count)*entrySize {
		return refuse(CodeSize, "its table claims %d partitions, which it cannot hold", count)
	}
	offset := int64(headerSize + countSize + int(count)*entrySize)
	for i := range int(count) {
		entry := table[countSize+i*entrySize:]
		size := uint64(le.Uint32(entry[8:]))
		if wide {
			size = le.Uint64(entry[16:])
		}
		if left := uint64(file.Size() - offset); size > left {
			return refuse(CodeSize, "partition %d claims %d bytes, and only %d are left", i, size, left)
		}
		if kind := le.Uint32(entry); c.partitions[kind] == nil {
			c.partitions[kind] = io.NewSectionReader(file, offset, int64(size))
		}
		offset += int64(size)
	}
	return nil
}

// A partition is one that is about to be written.
type partition struct {
	kind uint32
	size int64
}

// encodeContainer returns the header and the wide table for these partitions.
func encodeContainer(m *Model, partitions []partition) []byte {
	b := make([]byte, headerSize)
	b = le.AppendUint64(b, uint64(len(partitions)))
	var offset uint64
	for _, p := range partitions {
		b = le.AppendUint64(le.AppendUint64(le.AppendUint64(b, uint64(p.kind)), offset), uint64(p.size))
		offset += uint64(p.size)
	}
	copy(b, magic)
	le.PutUint32(b[atHeaderSize:], headerSize)
	le.PutUint32(b[atVersion:], 0x2000_0000)
	copy(b[atName:atName+31], m.Name)
	le.PutUint32(b[atModelCount:], 1)
	copy(b[atPlatform:], "aclsh")
	le.PutUint64(b[atWideLength:], uint64(len(b)-headerSize)+offset)
	if m.Dynamic {
		b[atDynamic] = 1
	}
	return b
}
