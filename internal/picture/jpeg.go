package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"strings"
)

// Decode writes the picture upright into dst, which has its size and a YUV format.
func (j *JPEG) Decode(dst Picture) error {
	if j.Refusal != nil {
		return j.Refusal
	}
	cutShort := fmt.Errorf("the JPEG is cut short: its %d bytes end before the %dx%d picture does", len(j.data), j.Width, j.Height)
	// Each block of 8x8 takes two bits or more, so a small file cannot make the decoder allocate much.
	if j.coded*4 < (j.Width/8)*(j.Height/8) {
		return cutShort
	}
	// A picture that is whole but for its last marker is still a picture.
	decoded, err := jpeg.Decode(io.MultiReader(bytes.NewReader(j.data), bytes.NewReader([]byte{0xFF, endOfImage})))
	if err != nil {
		if errors.Is(err, io.ErrUnexpectedEOF) || !bytes.Contains(j.data[len(j.data)-j.coded:], []byte{0xFF, endOfImage}) {
			return cutShort
		}
		return fmt.Errorf("the JPEG is damaged: %s", strings.TrimPrefix(err.Error(), "invalid JPEG format: "))
	}
	size := decoded.Bounds().Size()
	s := source{sampling: j.Sampling}
	switch m := decoded.(type) {
	case *image.Gray:
		s.channels = []plane{{m.Pix, size.X, size.Y, 1, m.Stride}}
	case *image.YCbCr:
		stored := j.Sampling
		if j.transposed() {
			stored = Sampling{stored.Down, stored.Across}
		}
		chroma := stored.region(m.Rect).Size()
		s.channels = []plane{{m.Y, size.X, size.Y, 1, m.YStride}, {m.Cb, chroma.X, chroma.Y, 1, m.CStride}, {m.Cr, chroma.X, chroma.Y, 1, m.CStride}}
	default:
		j.refuse("holds RGB")
		return j.Refusal
	}
	for i, c := range s.channels {
		s.channels[i] = j.upright(c)
	}
	s.fill(dst.channels(dst.Bounds()), dst.Format.Sampling())
	return nil
}

// upright applies the EXIF orientation to a channel.
func (j *JPEG) upright(c plane) plane {
	if j.orientation == 1 {
		return c
	}
	start, across, down := 0, 1, c.stride
	if o := j.orientation; o == 2 || o == 3 || o == 7 || o == 8 {
		start, across = c.width-1, -1
	}
	if o := j.orientation; o == 3 || o == 4 || o == 6 || o == 7 {
		start, down = start+(c.height-1)*c.stride, -c.stride
	}
	if j.transposed() {
		c.width, c.height, across, down = c.height, c.width, down, across
	}
	turned := newPlane(c.width, c.height)
	for y := range c.height {
		row := turned.row(y)
		for x := range c.width {
			row[x] = c.data[start+y*down+x*across]
		}
	}
	return turned
}

// EncodeJPEG returns a YUV picture as a 4:2:0 JPEG, at a quality from 1 to 100.
func EncodeJPEG(src Picture, quality int) ([]byte, error) {
	m := image.NewYCbCr(src.Bounds(), image.YCbCrSubsampleRatio420)
	chroma := Sampling420.region(m.Rect).Size()
	source{channels: src.channels(src.Bounds()), sampling: src.Format.Sampling()}.fill([]plane{
		{m.Y, src.Width, src.Height, 1, m.YStride}, {m.Cb, chroma.X, chroma.Y, 1, m.CStride}, {m.Cr, chroma.X, chroma.Y, 1, m.CStride},
	}, Sampling420)
	var file bytes.Buffer
	err := jpeg.Encode(&file, m, &jpeg.Options{Quality: quality})
	return file.Bytes(), err
}
