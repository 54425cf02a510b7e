package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// ErrPalette is the error for a PNG whose pixels are indexes.
var ErrPalette = errors.New("the PNG has a palette, which the decoder does not take; save it again as RGB or RGBA")

// A PNG is what a file's header says of it.
type PNG struct {
	Width, Height int
	Components    int // 1 or 3, and one more with alpha
	data          []byte
}

// ScanPNG reads a file's header.
func ScanPNG(data []byte) (*PNG, error) {
	header, ok := bytes.CutPrefix(data, []byte(pngMagic))
	switch {
	case !ok:
		return nil, notA("PNG", data)
	case len(header) < 8+13:
		return nil, fmt.Errorf("the PNG is cut short: its %d bytes end within its header", len(data))
	case string(header[4:8]) != "IHDR":
		return nil, errors.New("the PNG is damaged: it does not start with its header")
	}
	const hasPalette, hasColour, hasAlpha = 1, 2, 4
	kind := int(header[17])
	if kind&hasPalette != 0 {
		return nil, ErrPalette
	}
	return &PNG{
		Width: int(binary.BigEndian.Uint32(header[8:])), Height: int(binary.BigEndian.Uint32(header[12:])),
		Components: 1 + kind&hasColour + kind&hasAlpha/hasAlpha, data: data,
	}, nil
}

// Decode writes the picture into dst, which has its size and an RGB format.
func (p *PNG) Decode(dst Picture) error {
	decoded, err := png.Decode(bytes.NewReader(p.data))
	if err != nil {
		if !bytes.Contains(p.data, []byte("IEND")) {
			return fmt.Errorf("the PNG is cut short: its %d bytes end before the %dx%d picture does", len(p.data), p.Width, p.Height)
		}
		return fmt.Errorf("the PNG is damaged: %s", strings.TrimPrefix(err.Error(), "png: "))
	}
	src := Picture{Layout: Layout{RGBA, p.Width, p.Height, 4 * p.Width, p.Height}}
	switch m := decoded.(type) {
	case *image.NRGBA:
		src.Data = m.Pix
	case *image.RGBA: // opaque
		src.Data = m.Pix
	case *image.NRGBA64:
		src.Data = make([]byte, src.Size())
		for i := range src.Data {
			src.Data[i] = m.Pix[2*i]
		}
	default:
		for y := range p.Height {
			for x := range p.Width {
				c := color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA)
				src.Data = append(src.Data, c.R, c.G, c.B, c.A)
			}
		}
	}
	Transform(dst, dst.Bounds(), src, src.Bounds(), Nearest, JFIF)
	return nil
}

// WritePNG writes a picture of any format for people to look at. Alpha is left
// out, since programs often leave it at zero.
func WritePNG(w io.Writer, src Picture, m Matrix) error {
	rgba := New(RGBA, src.Width, src.Height)
	Transform(rgba, rgba.Bounds(), src, src.Bounds(), Nearest, m)
	fillChannel(rgba.channels(rgba.Bounds())[3], 0xFF)
	return png.Encode(w, &image.RGBA{Pix: rgba.Data, Stride: rgba.WidthStride, Rect: rgba.Bounds()})
}
