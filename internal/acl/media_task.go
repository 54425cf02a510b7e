package acl

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/picture"
	"github.com/aclsh/aclsh/internal/picture/dvpp"
	"github.com/aclsh/aclsh/runtime"
)

// This file is what the tasks of all media engines share.

// A mediaTask is work for a media engine, and the verdict on it so far.
type mediaTask struct {
	bridge.Work
	dvpp.Check
	engine         *mediaEngine
	profile        *product.Profile
	matrix         picture.Matrix
	writtenLayouts *writtenLayouts
	misread        *bridge.Fault // of an input
}

// newMediaTask starts a task on the channel that is the first argument.
func (c *Call) newMediaTask(engine *mediaEngine) (*mediaTask, error) {
	d, err := c.channel()
	if err != nil {
		return nil, err
	}
	_, call := Split(c.Func.Name)
	t := &mediaTask{Check: dvpp.Check{Rules: &c.profile.Media}, engine: engine, profile: c.profile, matrix: d.matrix, writtenLayouts: &c.writtenLayouts}
	t.Work = bridge.Work{
		Call: call, Noun: engine.noun, Engine: engine.unit, FaultCode: int(errMediaFault),
		Holds: []bridge.Hold{{Object: d.channel, Access: bridge.Write}}, Doubt: t.takeDoubt,
	}
	if d.mode != 0 && d.mode&engine.mode == 0 {
		t.Doubts = append(t.Doubts, fmt.Sprintf("a channel of mode %d is not for a %s; add %s (%d) to the mode", d.mode, engine.noun, engine.constant, engine.mode))
	}
	return t, nil
}

// use adds a range of pictures' memory, and returns its place among the uses.
func (t *mediaTask) use(role string, ptr, size int, access bridge.Access) int {
	memory := bridge.DvppAdvised
	if t.Rules.OwnMemory.Basis == product.Sourced {
		memory = bridge.DvppMemory
	}
	t.Uses = append(t.Uses, bridge.Use{Role: role, Ptr: uint64(ptr), Size: size, Access: access, Memory: memory})
	return len(t.Uses) - 1
}

func (t *mediaTask) hold(d *picDesc, access bridge.Access) {
	t.Holds = append(t.Holds, bridge.Hold{Object: d.object, Access: access})
}

// formatError returns what a call gives for a format that the product refuses.
func formatError(check *dvpp.Check) error {
	if check.Fault == nil {
		return nil
	}
	return failure(errBadFormat, "%v", check.Fault)
}

// fault returns the broken rule, if there is one, as work reports it.
func (t *mediaTask) fault() *bridge.Fault {
	if t.Fault == nil {
		return nil
	}
	return &bridge.Fault{Message: t.Fault.Error(), Hint: rulesHint(t.profile, "refuses this")}
}

// takeDoubt returns the assumed rules that were broken since it was last asked.
func (t *mediaTask) takeDoubt() *bridge.Fault {
	doubts := t.Doubts
	t.Doubts = nil
	return cmp.Or(t.misread, doubtOf(t.profile, doubts))
}

func doubtOf(p *product.Profile, doubts []string) *bridge.Fault {
	if len(doubts) == 0 {
		return nil
	}
	return &bridge.Fault{Message: strings.Join(doubts[:min(len(doubts), 3)], ". Also, "), Hint: rulesHint(p, "may refuse this, since the rule is assumed for it")}
}

func rulesHint(p *product.Profile, verdict string) string {
	name := p.Name
	if _, builtin := product.Builtin(name); !builtin {
		name = "FILE"
	}
	return fmt.Sprintf("product %s %s; `aclsh products %s` lists its rules", p.Name, verdict, name)
}

func (c *Call) reportDoubt(doubt *bridge.Fault) {
	if doubt != nil {
		c.Report(runtime.KindPortability, doubt.Message, doubt.Hint)
	}
}

// queueMedia queues t, which handles so many bytes of picture, on the stream that is the last argument.
func (c *Call) queueMedia(t *mediaTask, bytes int, run func(buffers [][]byte, poll func() error) error) error {
	t.Time = time.Duration(c.profile.Value(product.MediaLatency)*1e3 + float64(bytes)/c.profile.Value(t.engine.rate))
	if t.Refusal = t.fault(); t.Refusal == nil {
		c.reportDoubt(t.takeDoubt())
	}
	t.Func = func(buffers [][]byte, poll func() error) error {
		if err := run(buffers, poll); err != nil || t.Fault == nil {
			return err
		}
		return t.fault()
	}
	return c.worker.Queue(&t.Work, c.word(len(c.In)-1))
}

// An operand is a picture as one media task sees it.
type operand struct {
	picFields // as they were at the call
	// pending is the descriptor, if a queued decoder has yet to fill it in. The
	// task then learns the layout when it runs, as it does on a card.
	pending *picDesc

	buffer int            // the place of its whole buffer among the task's uses
	spans  []picture.Span // what the uses after that one cover
}

func (t *mediaTask) input(d *picDesc) *operand {
	t.hold(d, bridge.Read)
	o := &operand{picFields: d.picFields}
	if d.decoding != nil {
		o.pending = d
	}
	return o
}

func (t *mediaTask) output(d *picDesc) *operand {
	t.hold(d, bridge.Write)
	return &operand{picFields: d.picFields}
}

// known reports whether the layout can be judged at the call.
func (o *operand) known() bool { return o.pending == nil }

// settle takes the layout that a decoder has written, and reports whether it is new.
func (o *operand) settle() bool {
	if o.pending != nil {
		o.Layout = o.pending.Layout
	}
	return o.pending != nil
}

// useWhole tells the checker that t uses the first size bytes of a picture's buffer.
func (t *mediaTask) useWhole(o *operand, role string, size int, access bridge.Access) {
	o.buffer = t.use(role, o.data, size, access)
}

// usePixels tells it that t uses a region. The rest of the buffer only has to be there.
func (t *mediaTask) usePixels(o *operand, role string, r image.Rectangle, access bridge.Access) {
	switch {
	case t.Fault != nil:
	case !o.known():
		t.useWhole(o, role, o.Room, bridge.ReadPadded)
	default:
		t.useWhole(o, role, o.Size(), 0)
		o.spans = o.Spans(r)
		for _, s := range o.spans {
			t.Uses = append(t.Uses, bridge.Use{Role: role, Ptr: uint64(o.data + s.Offset), Size: s.Bytes, Rows: s.Rows, Pitch: s.Stride, Access: access})
		}
	}
}

func (o *operand) picture(buffers [][]byte) picture.Picture {
	return picture.Picture{Layout: o.Layout, Data: buffers[o.buffer]}
}

// flush hands over the region that was written. A back end that is not the host's
// memory gives each use a copy of its own.
func (o *operand) flush(buffers [][]byte) {
	for i, s := range o.spans {
		copy(buffers[o.buffer+1+i], buffers[o.buffer][s.Offset:])
	}
}
