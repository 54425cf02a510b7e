package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/object"
)

const (
	defaultDumpBytes = 64
	maxDumpBytes     = 64 << 10
	dumpRowBytes     = 16

	unwrittenMark   = "??"
	queuedWriteNote = "(a queued task has yet to write here)"

	dumpUsage = "usage: :dump PTR [TYPE] [N], where TYPE is a name such as fp32, int8 or ACL_FLOAT16"
)

// A dumpRequest is the operands of :dump.
type dumpRequest struct {
	address string // an expression
	elem    dtype.Type
	typed   bool
	count   string // an expression, or empty
}

// parseDump reads from the right, since the address may hold spaces, as in "p + 64".
func parseDump(words []string) (d dumpRequest) {
	standsAlone := func() bool {
		n := len(words)
		return n > 1 && !strings.ContainsAny(words[n-2][len(words[n-2])-1:]+words[n-1][:1], "+-*/%|&^<>,")
	}
	takeType := func() {
		if last := words[len(words)-1]; standsAlone() {
			if d.elem, d.typed = elementType(last); d.typed {
				words = words[:len(words)-1]
			}
		}
	}
	if takeType(); !d.typed && standsAlone() {
		d.count, words = words[len(words)-1], words[:len(words)-1]
		takeType()
	}
	if d.address = strings.Join(words, " "); standsAlone() {
		d.address = ""
	}
	return d
}

func elementType(name string) (dtype.Type, bool) {
	for _, t := range dtype.All() {
		if name == t.Constant() {
			return t, true
		}
	}
	return dtype.Spelled(name)
}

func (r *REPL) dump(ctx context.Context, words []string) error {
	d := parseDump(words)
	if d.address == "" {
		return errors.New(dumpUsage)
	}
	ptr, err := r.evalUint(ctx, d.address, dumpUsage)
	if err != nil {
		return err
	}
	blocks := r.s.Inside.Inspector.Blocks()
	i := slices.IndexFunc(blocks, func(b bridge.Block) bool { return ptr-b.Ptr < uint64(b.Size) })
	if i < 0 {
		return fmt.Errorf("%#x is in no live block; :mem lists them", ptr)
	}
	size := uint64(1)
	if d.typed {
		size = uint64(d.elem.Size())
	}
	count, left := defaultDumpBytes/size, (blocks[i].Ptr+uint64(blocks[i].Size)-ptr)/size
	if d.count != "" {
		if count, err = r.evalUint(ctx, d.count, dumpUsage); err != nil {
			return err
		}
	}
	data := make([]byte, min(count, left, maxDumpBytes/size)*size)
	if err := r.s.Inside.Inspector.Peek(data, ptr); err != nil {
		return err
	}
	written := r.s.Inside.Inspector.Written(ptr, len(data))
	d.write(r.out, ptr, data, written)
	if slices.Contains(written, bridge.NeverWritten) {
		fmt.Fprintf(r.out, "(%s was never written)\n", unwrittenMark)
	}
	if slices.Contains(written, bridge.ToBeWritten) {
		fmt.Fprintln(r.out, queuedWriteNote)
	}
	if shown := uint64(len(data)) / size; shown < min(count, left) {
		fmt.Fprintf(r.out, "(the first %d only)\n", shown)
	} else if left < count && d.count != "" {
		fmt.Fprintf(r.out, "(the block ends after %d)\n", left)
	}
	return nil
}

func (r *REPL) evalUint(ctx context.Context, expr, usage string) (uint64, error) {
	ctx, cancel := r.limit(ctx)
	defer cancel()
	v, err := r.s.Engine.Eval(ctx, "<operand>", expr)
	if e, ok := errors.AsType[*py.Error](err); ok && (e.Kind == py.Syntax || e.Type == "NameError") {
		return 0, fmt.Errorf("%q is no defined value; %s", expr, usage)
	} else if err != nil {
		return 0, err
	}
	if i, ok := v.(object.Int); ok {
		if n, ok := i.Uint64(); ok {
			return n, nil
		}
	}
	return 0, fmt.Errorf("%s is not an address or a count", expr)
}

// write shows an element only if all its bytes have been written.
func (d dumpRequest) write(w io.Writer, ptr uint64, data []byte, written []bridge.Written) {
	size, width := 1, 2
	if d.typed {
		size, width = d.elem.Size(), 3*d.elem.Size()+1
	}
	for row := range slices.Chunk(data, dumpRowBytes) {
		fmt.Fprintf(w, "%#x ", ptr)
		ptr += dumpRowBytes
		for elem := range slices.Chunk(row, size) {
			text := unwrittenMark
			if !slices.Contains(written[:size], bridge.NeverWritten) {
				text = d.format(elem)
			}
			fmt.Fprintf(w, " %*s", width, text)
			written = written[size:]
		}
		fmt.Fprintln(w)
	}
}

func (d dumpRequest) format(elem []byte) string {
	if !d.typed {
		return fmt.Sprintf("%02x", elem)
	}
	if !d.elem.IsFloat() {
		if !d.elem.IsSigned() {
			return strconv.FormatUint(uint64(d.elem.Int(elem)), 10)
		}
		return strconv.FormatInt(d.elem.Int(elem), 10)
	}
	text := strconv.FormatFloat(d.elem.Float(elem), 'g', -1, max(8*d.elem.Size(), 32))
	if !strings.ContainsAny(text, ".eIN") {
		text += ".0"
	}
	return text
}
