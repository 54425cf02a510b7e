package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/picture"
	"github.com/aclsh/aclsh/internal/runs"
)

const imageUsage = "usage: :image DESC FILE.png, where DESC is a picture descriptor"

// image saves a picture as its descriptor and its memory have it now.
func (r *REPL) image(ctx context.Context, words []string) error {
	last := len(words) - 1
	name := strings.Trim(words[last], `"'`)
	if last == 0 || !strings.EqualFold(filepath.Ext(name), ".png") {
		return errors.New(imageUsage)
	}
	handle, err := r.evalUint(ctx, strings.Join(words[:last], " "), imageUsage)
	if err != nil {
		return err
	}
	p, address, err := r.s.Library().Picture(handle)
	if err != nil {
		return err
	}
	file, err := runs.NewOutFile(name, runs.NoInputs)
	if err != nil {
		return err
	}
	if err := file.Write(func(w io.Writer) error { return picture.WritePNG(w, p, picture.JFIF) }); err != nil {
		return err
	}
	fmt.Fprintf(r.out, "wrote %s: %dx%d, from format %v with strides of %d and %d\n", name, p.Width, p.Height, p.Format, p.WidthStride, p.HeightStride)
	written := r.s.Inside.Inspector.Written(address, len(p.Data))
	var pixels []bridge.Written
	for _, s := range p.Spans(p.Bounds()) {
		for y := range s.Rows {
			pixels = append(pixels, slices.Compact(written[s.Offset+y*s.Stride:][:s.Bytes])...)
		}
	}
	if slices.Contains(pixels, bridge.NeverWritten) {
		fmt.Fprintln(r.out, "(some of its pixels were never written)")
	}
	if slices.Contains(pixels, bridge.ToBeWritten) {
		fmt.Fprintln(r.out, queuedWriteNote)
	}
	return nil
}
