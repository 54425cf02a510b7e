package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// A JPEG is what a file's markers say of it.
type JPEG struct {
	// Width, Height and Sampling are those of the picture once it is turned upright.
	Width, Height int
	Sampling      Sampling
	Components    int
	// Refusal says why no media engine decodes the file. It is nil if they do.
	Refusal error

	orientation int // EXIF's, from 1 to 8
	data        []byte
	coded       int // the bytes after the first scan's header
}

// The markers that the scan tells apart.
const (
	baselineFrame    = 0xC0
	extendedFrame    = 0xC1
	huffmanTables    = 0xC4
	reservedFrame    = 0xC8
	arithmeticTables = 0xCC
	lastFrame        = 0xCF
	firstRestart     = 0xD0
	startOfImage     = 0xD8
	endOfImage       = 0xD9
	startOfScan      = 0xDA
	jfifSegment      = 0xE0
	exifSegment      = 0xE1
	adobeSegment     = 0xEE
)

const saveAgain = "save it again as a baseline YCbCr JPEG"

// ScanJPEG reads a file's markers up to its first scan. It allocates nothing
// that depends on what they claim.
func ScanJPEG(data []byte) (*JPEG, error) {
	if !bytes.HasPrefix(data, []byte{0xFF, startOfImage}) {
		return nil, notA("JPEG", data)
	}
	j := &JPEG{orientation: 1, data: data}
	var jfif, rgb bool
	for rest := data[2:]; ; {
		// Decoders skip stray bytes and fill bytes between segments.
		_, rest, _ = bytes.Cut(rest, []byte{0xFF})
		for len(rest) > 0 && rest[0] == 0xFF {
			rest = rest[1:]
		}
		if len(rest) > 0 && (rest[0] <= 1 || rest[0] >= firstRestart && rest[0] <= startOfImage) {
			rest = rest[1:]
			continue
		}
		if len(rest) < 3 || rest[0] == endOfImage || int(binary.BigEndian.Uint16(rest[1:])) > len(rest)-1 {
			return nil, fmt.Errorf("the JPEG is cut short: its %d bytes end before the picture starts", len(data))
		}
		marker, length := rest[0], max(int(binary.BigEndian.Uint16(rest[1:])), 2)
		segment := rest[3 : 1+length]
		rest = rest[1+length:]
		switch {
		case marker == startOfScan:
			j.coded = len(rest)
			return j, j.finish(rgb && !jfif)
		case marker == jfifSegment:
			jfif = jfif || bytes.HasPrefix(segment, []byte("JFIF\x00"))
		case marker == exifSegment:
			j.readOrientation(segment)
		case marker == adobeSegment:
			rgb = rgb || len(segment) >= 12 && bytes.HasPrefix(segment, []byte("Adobe")) && segment[11] == 0
		case marker >= baselineFrame && marker <= lastFrame && marker != huffmanTables && marker != reservedFrame && marker != arithmeticTables:
			if err := j.readFrame(marker, segment); err != nil {
				return nil, err
			}
			rgb = rgb || j.Components == 3 && string([]byte{segment[6], segment[9], segment[12]}) == "RGB"
		}
	}
}

// notA says what data starts with, when it is not the kind of file wanted.
func notA(kind string, data []byte) error {
	for _, other := range [...]struct{ magic, kind string }{
		{pngMagic, "PNG"}, {"\xFF\xD8", "JPEG"}, {"GIF8", "GIF"}, {"BM", "BMP"}, {"RIFF", "WebP or another RIFF file"},
	} {
		if bytes.HasPrefix(data, []byte(other.magic)) {
			return fmt.Errorf("the data is a %s, not a %s", other.kind, kind)
		}
	}
	return fmt.Errorf("the data is not a %s: it starts with [% x]", kind, data[:min(len(data), 4)])
}

func (j *JPEG) readFrame(marker byte, frame []byte) error {
	if j.Components != 0 || len(frame) < 6 || frame[5] == 0 || len(frame) != 6+3*int(frame[5]) {
		return errors.New("the JPEG's frame header is damaged")
	}
	j.Height, j.Width = int(binary.BigEndian.Uint16(frame[1:])), int(binary.BigEndian.Uint16(frame[3:]))
	j.Components = int(frame[5])
	known := j.Components != 3 || j.readSampling(frame[7], frame[10], frame[13])
	problem := ""
	switch {
	case marker > reservedFrame:
		problem = "uses arithmetic coding"
	case marker&3 == 2:
		problem = "is progressive"
	case marker > extendedFrame:
		problem = "is lossless or hierarchical"
	case frame[0] != 8:
		problem = fmt.Sprintf("has %d bits to a sample", frame[0])
	case j.Components == 4:
		problem = "is CMYK"
	case j.Components != 1 && j.Components != 3:
		problem = fmt.Sprintf("has %d components", j.Components)
	case !known || j.Sampling == Sampling411:
		problem = "has chroma that is not 4:4:4, 4:2:2, 4:2:0 or 4:4:0"
	}
	if problem != "" {
		j.refuse(problem)
	}
	return nil
}

func (j *JPEG) refuse(problem string) {
	j.Refusal = fmt.Errorf("the JPEG %s, which the decoder does not take; %s", problem, saveAgain)
}

// OtherSampling stands for chroma that has no name here.
var OtherSampling = Sampling{-1, -1}

// readSampling takes each component's two factors, packed in a byte.
func (j *JPEG) readSampling(y, u, v byte) (known bool) {
	for _, s := range [...]Sampling{Sampling444, Sampling422, Sampling420, Sampling440, Sampling411} {
		if u == v && y>>4 == u>>4<<s.Across && y&15 == u&15<<s.Down {
			j.Sampling = s
			return true
		}
	}
	j.Sampling = OtherSampling
	return false
}

// readOrientation looks for tag 0x112 in the first directory of an EXIF segment.
// A damaged segment leaves the picture as it is stored.
func (j *JPEG) readOrientation(segment []byte) {
	tiff, ok := bytes.CutPrefix(segment, []byte("Exif\x00\x00"))
	if !ok || len(tiff) < 8 {
		return
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(tiff[4:]))
	if start+2 > int64(len(tiff)) {
		return
	}
	const entrySize = 12
	entries := tiff[start+2:]
	for i := range min(int(order.Uint16(tiff[start:])), len(entries)/entrySize) {
		entry := entries[i*entrySize:]
		if value := int(order.Uint16(entry[8:])); order.Uint16(entry) == 0x112 && value >= 1 && value <= 8 {
			j.orientation = value
		}
	}
}

// transposed reports whether the stored rows are the upright picture's columns.
func (j *JPEG) transposed() bool { return j.orientation >= 5 }

func (j *JPEG) finish(rgb bool) error {
	if j.Width == 0 || j.Height == 0 {
		return errors.New("the JPEG's header gives no size")
	}
	if rgb && j.Components == 3 && j.Refusal == nil {
		j.refuse("holds RGB")
	}
	if j.transposed() {
		j.Width, j.Height = j.Height, j.Width
		if j.Refusal == nil {
			j.Sampling = Sampling{j.Sampling.Down, j.Sampling.Across}
		}
	}
	return nil
}
