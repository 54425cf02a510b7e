package device

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/runtime"
)

// SetGear writes a gear into its input's buffer, at once, and returns the values
// that stand for it. DimsGears are named by all the inputs' dims, joined.
func (m *Model) SetGear(kind om.GearKind, name []int64, buffer Buffer) ([]int64, error) {
	gear, err := m.gearNamed(kind, name)
	if err != nil {
		return nil, err
	}
	values := m.Gears.List[gear].Values
	var bytes []byte
	for _, v := range values {
		bytes = binary.LittleEndian.AppendUint32(bytes, uint32(v))
	}
	switch {
	case buffer.Ptr == 0:
		return nil, failure(errGearAddress, "", "the gear's buffer has no address")
	case buffer.Size < uint64(len(bytes)):
		return nil, failure(errGearLength, "take the size from get_input_size_by_index",
			"the gear's buffer has %d of the %d bytes that it needs", buffer.Size, len(bytes))
	}
	if err := m.table.sys.Write(runtime.Ptr(buffer.Ptr), bytes); err != nil {
		return nil, err
	}
	m.gear = gear
	return values, nil
}

func (m *Model) gearNamed(kind om.GearKind, name []int64) (int, error) {
	if m.Gears.Kind != kind {
		flag := [...]string{om.BatchGears: "batch_size", om.SizeGears: "image_size", om.DimsGears: "dims"}[kind]
		return 0, failure(errNoSuchGear, "convert it with --dynamic_"+flag, "the model %s has no %s gears", m.Label, kind)
	}
	var known []string
	for i, gear := range m.Gears.List {
		own := gear.Values
		if kind == om.DimsGears {
			own = m.JoinedDims(i)
		}
		if known = append(known, om.FormatDims(own)); slices.Equal(own, name) {
			return i, nil
		}
	}
	return 0, failure(errNoSuchGear, "use one of "+strings.Join(known, " "), "%s is not a %s gear of the model %s", om.FormatDims(name), kind, m.Label)
}

// CurrentGear returns the index of the gear that was last set, or -1.
func (m *Model) CurrentGear() int { return m.gear }

func decodeGear(bytes []byte) (values []int64) {
	for ; len(bytes) >= 4; bytes = bytes[4:] {
		values = append(values, int64(int32(binary.LittleEndian.Uint32(bytes))))
	}
	return values
}

// sizeForGear sizes the operands for the gear that the device will find in its buffer.
// The device goes by the buffer, which the program may also have filled by other means.
func (e *execution) sizeForGear() {
	input := e.InputIndex(om.GearInput)
	bytes := make([]byte, 4*len(e.Gears.List[0].Values))
	if e.table.doors.Inspector.Peek(bytes, e.Request.Inputs[input].Ptr) == nil {
		e.gearSeen = decodeGear(bytes)
	}
	gear := e.Gears.Find(e.gearSeen)
	idle := !e.Queued || !slices.ContainsFunc(e.table.doors.Inspector.Streams(), func(s bridge.Stream) bool { return len(s.Queued) > 0 })
	switch {
	case gear >= 0 && (idle || slices.Equal(e.Gear, e.gearSeen)):
		e.useGear(gear)
		return
	case e.gearSeen != nil && idle:
		set := [...]string{om.BatchGears: "set_dynamic_batch_size", om.SizeGears: "set_dynamic_hw_size", om.DimsGears: "set_input_dynamic_dims"}[e.Gears.Kind]
		e.table.report(runtime.KindUninitialized, "call "+set+" before the execution",
			"the model %s runs with no gear in %s", e.Label, role("input", input, om.GearInput))
		e.inputs[input].access = 0 // it has had its finding
	}
	// Queued work may yet write the gear, so only what is wrong under every gear is reported.
	e.unsureOfGear = true
	for i := range e.inputs {
		if i != input {
			e.inputs[i].access = bridge.ReadPadded
		}
	}
	if e.Gear == nil {
		return // a card then wants room for the largest gear
	}
	buffers := slices.Concat(e.Request.Inputs, e.Request.Outputs)
	for _, operands := range [][]operand{e.inputs, e.outputs} {
		for i := range operands {
			if size := buffers[i].Size; size > 0 {
				operands[i].need = int64(min(uint64(operands[i].need), size))
			}
		}
		buffers = buffers[len(operands):]
	}
}

func (e *execution) useGear(gear int) {
	for i, dims := range e.GearInputs(e.Gears.List[gear].Values) {
		e.inputs[i].dims = dims
		e.inputs[i].need, _ = e.InputSize(i, dims) // the reader has checked every gear
	}
	for i, dims := range e.Gears.List[gear].Outputs {
		e.outputs[i].dims = dims
		e.outputs[i].need, _ = om.Bytes(e.Model.Outputs[i].Type, dims)
	}
}

// settleGear reads the gear as the work starts, if it was not known before.
func (e *execution) settleGear(bytes [][]byte) error {
	if !e.unsureOfGear {
		return nil
	}
	values := decodeGear(bytes[e.InputIndex(om.GearInput)])
	values = values[:min(len(values), len(e.Gears.List[0].Values))]
	gear := e.Gears.Find(values)
	switch {
	case gear < 0 && !slices.Equal(values, e.gearSeen):
		return &bridge.Fault{Message: fmt.Sprintf("%s is not a gear of the model %s", om.FormatDims(values), e.Label), Hint: "use one of " + e.Gears.String()}
	case gear < 0: // it was never written, which has been reported
		e.useGear(len(e.Gears.List) - 1)
		return nil
	}
	e.useGear(gear)
	for i, o := range slices.Concat(e.inputs, e.outputs) {
		if int64(len(bytes[i])) < o.need {
			return &bridge.Fault{Message: fmt.Sprintf("a buffer is too short for the gear %s of the model %s", om.FormatDims(values), e.Label),
				Hint: "size every buffer for the largest gear"}
		}
	}
	return nil
}
