// Package device puts models on a System's devices. It holds the vendor's rules
// for loading and executing, and describes each execution to the checker. The
// call table and the Go API are both thin layers over it.
//
//	device.go   loading and unloading
//	execute.go  an execution: its checks, its uses and its work
//	gears.go    setting a gear, and telling which one an execution has
//	dynamic.go  dynamic shapes
//	outputs.go  outputs that are chosen, declared or stand-ins
package device

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/runtime"
)

// The vendor's codes that only models give.
const (
	errParam       runtime.Code = om.CodeParam
	errID          runtime.Code = 145003
	errGearAddress runtime.Code = 145011
	errGearLength  runtime.Code = 145012
	errNoSuchGear  runtime.Code = 145013
	errMemory      runtime.Code = 245000
	errExecutor    runtime.Code = 500002
	errFault       runtime.Code = 507011
)

// The ids of models start at these.
const firstStatic, firstDynamic = 1, 1 << 31

// A Table holds the models that are loaded on one System.
type Table struct {
	sys             *runtime.System
	doors           *bridge.Doors
	models          map[uint32]*Model
	static, dynamic uint32 // how many of each kind were ever loaded
}

// tables holds a *Table for each System that has one, until it is closed.
var tables sync.Map

// TableOf returns the table of a System, which scripts and Go code share.
func TableOf(sys *runtime.System) *Table {
	if t, ok := tables.Load(sys); ok {
		return t.(*Table)
	}
	t := &Table{sys: sys, doors: bridge.Of(sys), models: map[uint32]*Model{}}
	tables.Store(sys, t)
	t.doors.Wiring.AtClose(func() {
		tables.Delete(sys)
		for _, m := range t.models {
			m.Close()
		}
	})
	return t
}

// A Model is a model on a device.
type Model struct {
	*model.Model
	ID uint32

	table   *Table
	context runtime.Context
	object  bridge.Object
	blocks  Blocks
	gear    int      // the one last set, or -1
	mode    mode     // of its first execution
	chosen  [][]byte // outputs, by ChooseOutputs
	warned  bool     // of stand-ins
	probed  map[string][][]int64
}

// Blocks are the memory that a program lends to a model. One with no address is left to the runtime.
type Blocks struct{ Work, Weights Buffer }

// A Buffer is an address and the size that the program gave with it.
type Buffer struct {
	Ptr, Size uint64
	// Dims are those of an input of a dynamic-shape model, or nil if none were given.
	Dims []int64
}

func failure(code runtime.Code, hint, format string, args ...any) error {
	return &runtime.Error{Code: code, Cause: fmt.Sprintf(format, args...), Hint: hint}
}

// Coded turns the refusal of a model file into a return code.
func Coded(err error) error {
	if e, ok := errors.AsType[*om.Error](err); ok {
		return &runtime.Error{Code: runtime.Code(e.Code), Cause: e.Cause, Hint: e.Hint}
	}
	return err
}

func (t *Table) report(kind runtime.Kind, hint, format string, args ...any) {
	t.doors.Reporter.Report(bridge.Report{Kind: string(kind), Message: fmt.Sprintf(format, args...), Hint: hint})
}

// Load loads a model in the current context.
func (t *Table) Load(file *model.File, blocks Blocks) (*Model, error) {
	context, err := t.sys.CurrentContext()
	if err != nil {
		return nil, err
	}
	if err := t.checkRoom(file.Model, blocks); err != nil {
		return nil, err
	}
	loaded, err := file.Load()
	if err != nil {
		return nil, Coded(err)
	}
	m := &Model{Model: loaded, table: t, context: context, blocks: blocks, gear: -1}
	if uses := m.blockUses(bridge.Write); uses != nil {
		load := &bridge.Work{Call: "mdl.load", Noun: "model's loading", Label: "load " + m.Label, Uses: uses, FaultCode: int(errParam)}
		if err := t.doors.Worker.Run(load); err != nil {
			m.Close()
			return nil, err
		}
	}
	if m.Dynamic {
		m.ID, t.dynamic = firstDynamic+t.dynamic, t.dynamic+1
	} else {
		m.ID, t.static = firstStatic+t.static, t.static+1
	}
	m.object = t.doors.Worker.NewObject(bridge.ObjectInfo{
		Noun: "model", Handle: uint64(m.ID), Destroy: "mdl.unload", Ended: "unloaded",
		Rule: "a model runs on one stream at a time, so load it once for each stream",
	})
	t.models[m.ID] = m
	t.checkChip(m)
	return m, nil
}

func (t *Table) checkRoom(m *om.Model, blocks Blocks) error {
	for _, b := range []struct {
		Buffer
		role string
		need int64
	}{{blocks.Work, "work", m.WorkSize}, {blocks.Weights, "weight", m.WeightSize}} {
		if b.Ptr != 0 && b.Size < uint64(b.need) {
			return failure(errParam, "take both sizes from query_size", "the %s block has %d bytes, and the model needs %d", b.role, b.Size, b.need)
		}
	}
	need := m.WorkSize + m.WeightSize
	for _, tensors := range [][]om.Tensor{m.Inputs, m.Outputs} {
		for _, tensor := range tensors {
			need = max(need, tensor.Size)
		}
	}
	if have := t.doors.Wiring.Profile().MemoryBytes(); need > have {
		return failure(errMemory, "", "the model needs %d bytes, and a device has %d", need, have)
	}
	return nil
}

// blockUses returns the uses of the program's own blocks, with this access to the weights.
func (m *Model) blockUses(weights bridge.Access) (uses []bridge.Use) {
	if ptr := m.blocks.Work.Ptr; ptr != 0 {
		work := bridge.Use{Role: "the work block", Ptr: ptr, Size: int(m.WorkSize), Access: bridge.Scratch, Unseen: true}
		if weights == bridge.Write {
			work.Access = 0 // loading only checks it, so another model that shares it may be running
		}
		uses = append(uses, work)
	}
	if ptr := m.blocks.Weights.Ptr; ptr != 0 {
		uses = append(uses, bridge.Use{Role: "the weight block", Ptr: ptr, Size: int(m.WeightSize), Access: weights, Unseen: true})
	}
	return uses
}

// family returns the part of a chip's name that decides which models it runs, or "" for no Ascend chip.
func family(chip string) string {
	name, ok := strings.CutPrefix(chip, "Ascend")
	if !ok {
		return ""
	}
	// A bare 910B is the first generation, where 910B1 and later are the second.
	for _, prefix := range []string{"310P", "310B", "910_93", "910B", "310", "910", "950"} {
		if strings.HasPrefix(name, prefix) && name != "910B" {
			return prefix
		}
	}
	return strings.TrimSuffix(name, "B")
}

func (t *Table) checkChip(m *Model) {
	profile := t.doors.Wiring.Profile()
	if family(m.Chip) == "" || family(profile.SoC) == "" || family(m.Chip) == family(profile.SoC) {
		return
	}
	hint := "convert it with --soc_version=" + profile.SoC
	for _, name := range product.Names() {
		if p, _ := product.Builtin(name); family(p.SoC) == family(m.Chip) {
			hint = fmt.Sprintf("run with --product %s, or %s", p.Name, hint)
			break
		}
	}
	t.report(runtime.KindPortability, hint, "the model %s was made for %s and this device is %s, so a card would not load it", m.Label, m.Chip, profile.SoC)
}

// Find returns the loaded model with this id.
func (t *Table) Find(id uint32) (*Model, error) {
	if m := t.models[id]; m != nil {
		return m, nil
	}
	if id >= firstStatic && id-firstStatic < t.static || id >= firstDynamic && id-firstDynamic < t.dynamic {
		return nil, failure(errID, "unload a model once, after its last use", "model %d has been unloaded", id)
	}
	return nil, failure(errID, "check the code that the load returned", "no model has the id %d", id)
}

// Unload releases the model. Executions that are still queued are reported, and fail.
func (m *Model) Unload() {
	m.checkContext("unloaded")
	m.table.doors.Worker.DestroyObject(m.object)
	delete(m.table.models, m.ID)
	m.Close()
}

func (m *Model) checkContext(done string) {
	if current := m.table.doors.Worker.Context(); current != uint64(m.context) {
		m.table.report(runtime.KindPortability, "load, execute and unload a model in one context, and unload it before that context ends",
			"the model %s is %s outside the context in which it was loaded, which the vendor forbids", m.Label, done)
	}
}

// duration returns the time of an execution that moves this many bytes of
// inputs and outputs. Unless one was declared, it is a guess of the right order:
// a start-up cost, and four passes over the weights and tensors.
func (m *Model) duration(bytes int64) time.Duration {
	if m.Time > 0 {
		return m.Time
	}
	const startUp, passes = 100 * time.Microsecond, 4
	perNanosecond := m.table.doors.Wiring.Profile().Value(product.MemoryRate)
	return startUp + time.Duration(passes*float64(m.WeightSize+bytes)/perNanosecond)
}
