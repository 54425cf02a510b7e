package runtime

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// This file runs a bridge.Work: a task that its caller describes.

// workDoor is bridge.Worker, which documents the methods.
type workDoor struct{ s *System }

// workTable is what a System knows of the work and the objects that it was brought.
type workTable struct {
	sorts      []workSort
	objects    map[bridge.Object]*region
	lastObject bridge.Object
}

// A workSort is what must still be known of some work after its task has gone.
type workSort struct {
	noun  string
	fault Code
}

// A sort says what kind of task something is, in few enough bytes for an access.
type sort struct {
	op       opcode
	workSort uint16 // an index of workTable.sorts, if op is opWork
}

func (s *System) sortOf(w *bridge.Work) sort {
	known := workSort{w.Noun, cmp.Or(Code(w.FaultCode), opWork.kind().fault)}
	i := slices.Index(s.works.sorts, known)
	if i < 0 {
		i, s.works.sorts = len(s.works.sorts), append(s.works.sorts, known)
	}
	return sort{opWork, uint16(i)}
}

// noun returns what a message calls a task.
func (s *System) noun(of sort) string {
	if of.op == opWork {
		return s.works.sorts[of.workSort].noun
	}
	return of.op.noun()
}

// faultCode returns what the wait for a task gives if the task fails.
func (s *System) faultCode(of sort) Code {
	if of.op == opWork {
		return s.works.sorts[of.workSort].fault
	}
	return of.op.kind().fault
}

// callOf returns the name of the call that queued t.
func (t *task) callOf() string {
	if t.op == opWork {
		return t.work.Call
	}
	return t.op.kind().call
}

func (in workDoor) Queue(w *bridge.Work, stream uint64) (err error) {
	s := in.s
	defer s.leave(&err)
	st, err := s.openStream(Stream(stream))
	if err != nil {
		return err
	}
	described, refusal := s.describeWork(w, st.device())
	t, c := s.newTask(st, opWork)
	c.Name = w.Call
	t.sort, t.extra, t.size = described.sort, described.extra, described.size
	if refusal != nil {
		t.void = true
		s.fault(st, t.issuer, s.taskFailure(t.access(st), s.faultCode(t.sort), refusal.Cause))
	}
	return s.submitWork(st, t, c)
}

func (in workDoor) Run(w *bridge.Work) (err error) {
	s := in.s
	defer s.leave(&err)
	ctx, err := s.context()
	if err != nil {
		return err
	}
	t, refusal := s.describeWork(w, ctx.device)
	if refusal != nil {
		return &Error{Code: s.faultCode(t.sort), Cause: refusal.Cause}
	}
	c := s.call(w.Call)
	t.site = c.Site
	err = s.runNow(t, c, ctx.device, nil)
	if fault, ok := errors.AsType[*bridge.Fault](err); ok {
		return &Error{Code: s.faultCode(t.sort), Cause: fault.Message}
	}
	return err
}

// describeWork returns the task for w on d. If the device would refuse it, a
// finding has been raised, and the task uses nothing.
func (s *System) describeWork(w *bridge.Work, d *device) (t *task, refusal *Error) {
	t = &task{sort: s.sortOf(w), extra: &extra{work: w, device: d.id}}
	if w.Refusal != nil {
		return t, s.refuseOnDevice(w.Refusal, nil)
	}
	uses := make([]use, 0, len(w.Uses)+len(w.Holds))
	for i, declared := range w.Uses {
		if declared.Size == 0 {
			continue
		}
		u, err := s.workUse(d, w.Noun, declared)
		if refusal, ok := errors.AsType[*Error](err); ok {
			return t, refusal
		}
		u.param = uint16(i)
		uses = append(uses, u)
		t.size += u.length * u.height()
	}
	for _, held := range w.Holds {
		if r := s.works.objects[held.Object]; r != nil {
			uses = append(uses, use{address: address{region: r}, length: 1, mode: cmp.Or(modeOf(held.Access), outlives)})
		}
	}
	t.manyUses = uses
	return t, nil
}

func modeOf(access bridge.Access) (mode useMode) {
	for _, m := range [...]struct {
		access bridge.Access
		mode   useMode
	}{
		{bridge.Read, inputOperand},
		{bridge.Write, outputOperand},
		{bridge.ReadPadded, reads | needsSome | computes},
		{bridge.Scratch, writes | computes},
	} {
		if access&m.access != 0 {
			mode |= m.mode
		}
	}
	return mode
}

// workUse resolves one use of some work on d.
func (s *System) workUse(d *device, noun string, declared bridge.Use) (u use, err error) {
	u = use{length: int64(declared.Size), mode: cmp.Or(modeOf(declared.Access), outlives)}
	extent := declared.Size
	if declared.Rows > 1 {
		pitch := max(declared.Pitch, declared.Size)
		u.rows, extent = &rows{int64(pitch), int64(declared.Rows)}, Rect{Width: declared.Size, Height: declared.Rows}.span(pitch)
	}
	if declared.Size < 0 {
		extent = math.MaxInt
	}
	if declared.Ptr == 0 {
		return u, s.refuseNullOperand(noun, declared.Role)
	}
	if u.address, err = s.resolve(Ptr(declared.Ptr), extent, declared.Role); err != nil {
		return u, err
	}
	if declared.Item > 0 && u.isPartBatch(int64(declared.Item)) {
		u.mode &^= needsAll
	}
	switch fromDvpp := u.block.root.maker == byDvpp; {
	case declared.Memory == bridge.DvppMemory && !fromDvpp:
		return u, s.refuseOtherThanDvpp(u.region, noun, declared.Role)
	case declared.Memory != bridge.AnyMemory && u.kind == Pageable && s.onDeviceCPU:
		s.warnPageableOperand(u.region, noun, declared.Role)
	case declared.Memory != bridge.AnyMemory && !s.deviceReaches(u.region):
		return u, s.refuseHostOperand(u.address, noun, declared.Role)
	case declared.Memory == bridge.DvppAdvised && !fromDvpp:
		s.warnOtherThanDvpp(u.region, noun, declared.Role)
	}
	return u, s.checkPeer(d, opWork, u.address, declared.Role)
}

// isPartBatch reports whether u starts with whole items that are written, and has nothing written after them.
func (u *use) isPartBatch(item int64) bool {
	lo, hi := u.start(), u.start()+u.length
	first := u.block.unwritten.First(lo, hi, 0)
	return first != nil && first.Lo > lo && (first.Lo-lo)%item == 0 && u.block.allUnwritten(first.Lo, hi)
}

func costWork(m *timeline.Model, c timeline.Call, lane *timeline.Stream, t *task) timeline.Mark {
	w := t.work
	job := timeline.Job{Name: cmp.Or(w.Label, w.Noun), Device: t.device, Unit: cmp.Or(w.Engine, timeline.Compute), Time: w.Time, Declared: w.Declared}
	for _, u := range t.uses() {
		if u.object == nil && u.mode != outlives {
			job.Views = append(job.Views, timeline.View{Place: u.place(), Bytes: u.extent()})
		}
	}
	return m.Job(c, lane, job)
}

// runWork calls the work's function. A back end that works in the background is
// first drained, and the bytes go to the host and back.
func runWork(s *System, q backend.Queue, t *task) error {
	w := t.work
	if w.Func == nil {
		return nil
	}
	if err := q.Sync(); err != nil {
		return err
	}
	bytes := make([][]byte, len(w.Uses))
	memory := slices.DeleteFunc(slices.Clone(t.uses()), func(u use) bool { return u.object != nil || w.Uses[u.param].Unseen })
	for _, u := range memory {
		var err error
		if s.eager {
			bytes[u.param] = make([]byte, u.extent())
			err = s.backend.Read(bytes[u.param], u.ref())
		} else {
			bytes[u.param], err = s.backend.Bytes(u.ref(), u.extent())
		}
		if err != nil {
			return err
		}
	}
	err := w.Func(bytes, func() error { return s.poll(0) })
	if fault, ok := errors.AsType[*bridge.Fault](err); ok {
		s.findings.episode++
		s.reportDeviceFault(t.site, fault, nil)
	}
	if err == nil && w.Doubt != nil {
		s.reportDoubt(t.site, w.Doubt())
	}
	if err != nil || !s.eager {
		return err
	}
	for _, u := range memory {
		if err := s.writeBack(&u, bytes[u.param]); err != nil {
			return err
		}
	}
	return nil
}

// writeBack stores the rows that u writes. The gaps may be another task's.
func (s *System) writeBack(u *use, data []byte) error {
	if !u.is(writes) {
		return nil
	}
	for lo, hi := range u.pieces {
		offset := lo - u.start()
		if err := s.backend.Write(u.ref().Add(offset), data[offset:][:hi-lo]); err != nil {
			return err
		}
	}
	return nil
}

func (in workDoor) Context() uint64 {
	if ctx, err := in.s.context(); err == nil {
		return uint64(ctx.handle)
	}
	return 0
}
