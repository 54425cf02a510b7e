package acl

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/model/device"
	"github.com/aclsh/aclsh/internal/picture"
)

// writtenLayouts remembers how the media engines laid out the pictures that they wrote, by
// address. Reading one at other strides breaks no rule, so a card just gives a skewed
// or green picture. Tasks use it as they run.
type writtenLayouts map[uint64]*writtenLayout

type writtenLayout struct {
	picture.Layout
	// probes are bytes from all over the first plane. If they have changed,
	// something else has written the buffer, in a layout that is not known.
	probes [64]byte
}

// probeAt returns the offset of a probe. They run down the diagonal, and so miss the padding.
func (o *writtenLayout) probeAt(i int) int {
	return i*o.Height/len(o.probes)*o.WidthStride + i*o.RowBytes()/len(o.probes)
}

func (all *writtenLayouts) note(address int, p picture.Picture) {
	const most = 4096 // freed buffers are never struck off
	if *all == nil || len(*all) >= most {
		*all = writtenLayouts{}
	}
	o := &writtenLayout{Layout: p.Layout}
	for i := range o.probes {
		o.probes[i] = p.Data[o.probeAt(i)]
	}
	(*all)[uint64(address)] = o
}

// misread returns the layout in which a picture was written, if p reads it at other strides.
func (all writtenLayouts) misread(address uint64, p picture.Picture) (picture.Layout, bool) {
	o := all[address]
	if o == nil || o.WidthStride == p.WidthStride && (o.HeightStride == p.HeightStride || !p.Format.SemiPlanar()) {
		return picture.Layout{}, false
	}
	for i, probe := range o.probes {
		if at := o.probeAt(i); at < len(p.Data) && p.Data[at] != probe || at >= len(p.Data) && i < len(o.probes)/2 {
			return picture.Layout{}, false
		}
	}
	return o.Layout, true
}

func misreading(reader string, read, written picture.Layout) string {
	return fmt.Sprintf("%s at strides of %d and %d, but the picture there was written at %d and %d, so it comes out skewed or green",
		reader, read.WidthStride, read.HeightStride, written.WidthStride, written.HeightStride)
}

// read returns an input of t, and notes whether it is being misread.
func (t *mediaTask) read(in *operand, buffers [][]byte) picture.Picture {
	p := in.picture(buffers)
	if written, wrong := t.writtenLayouts.misread(uint64(in.data), p); wrong {
		t.misread = &bridge.Fault{
			Message: misreading("the input is read", p.Layout, written),
			Hint:    fmt.Sprintf("set the input's strides to %d and %d", written.WidthStride, written.HeightStride),
		}
	}
	return p
}

// misreadByAIPP reports an input of an execution that AIPP reads at the wrong strides.
func (all *writtenLayouts) misreadByAIPP(m *device.Model, buffers []device.Buffer, inputs [][]byte) *bridge.Fault {
	for i := range buffers {
		layout, ok := m.PictureLayout(i, inputs)
		if !ok {
			continue
		}
		if written, wrong := all.misread(buffers[i].Ptr, picture.Picture{Layout: layout, Data: inputs[i]}); wrong {
			return &bridge.Fault{
				Message: misreading(fmt.Sprintf("AIPP reads input %d", i), layout, written),
				Hint: fmt.Sprintf("make the picture %dx%d with no padding, or set AIPP's src_image_size to %dx%d and crop it",
					layout.Width, layout.Height, written.WidthStride/written.Format.PixelBytes(), written.HeightStride),
			}
		}
	}
	return nil
}
