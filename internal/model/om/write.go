package om

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/wire"
)

// A Payload is what a file holds beside the interface. See Model.Graph and Model.Weights.
type Payload struct {
	Graph       []byte
	Weights     io.Reader
	WeightsSize int64
}

// Write writes m as one of aclsh's own files. It ignores m.Version, m.Graph
// and m.Weights, and chooses the work and weight sizes if they are 0.
func Write(w io.Writer, m *Model, p Payload) error {
	definition := encodeDefinition(m, p)
	partitions := []partition{{definitionPartition, int64(len(definition))}}
	if p.Graph != nil {
		partitions = append(partitions, partition{graphPartition, int64(len(p.Graph))})
	}
	partitions = append(partitions, partition{weightsPartition, p.WeightsSize})
	for _, b := range [][]byte{encodeContainer(m, partitions), definition, p.Graph} {
		if _, err := w.Write(b); err != nil {
			return err
		}
	}
	if p.WeightsSize == 0 {
		return nil
	}
	_, err := io.CopyN(w, p.Weights, p.WeightsSize)
	return err
}

// blockSize rounds up as the vendor's compiler does. It is never 0, since programs allocate it.
func blockSize(n int64) int64 { return min(max(1, (n+511)/512)*512, MaxBytes) }

func encodeDefinition(m *Model, p Payload) []byte {
	var graph wire.Message
	var work int64
	for i, t := range m.Inputs {
		graph = graph.Bytes(graphOp, encodeInput(i, t))
		work += t.Size
	}
	if m.Gears.Kind != NoGears {
		graph = graph.Bytes(graphOp, encodeGears(m))
	}
	graph = graph.Bytes(graphOp, encodeOutputs(m))
	var names []string
	for _, t := range m.Outputs {
		names = append(names, t.Name)
		work += t.Size
	}
	if work = blockSize(work); m.Dynamic {
		work = 0
	}
	attrs := Attrs{
		"aclsh_format":              Ints(Version),
		"aclsh_notice":              Strings("Made by aclsh. This file does not run on an Ascend card."),
		"aclsh_source":              Strings(m.Source),
		"aclsh_nanoseconds":         Ints(int64(m.Time)),
		"soc_version":               Strings(m.Chip),
		"atc_version":               Strings(m.Tool),
		"atc_cmdline":               Strings(m.Command),
		"memory_size":               Ints(cmp.Or(m.WorkSize, work)),
		"weight_size":               Ints(cmp.Or(m.WeightSize, blockSize(int64(len(p.Graph))+p.WeightsSize))),
		"attr_model_out_nodes_name": Strings(names...),
	}.raw()
	attrs["aclsh_attrs"] = m.Attrs.encodeSet()
	return attrs.appendTo(wire.Message{}.Text(modelName, m.Name).Bytes(modelGraph, graph), modelAttr)
}

func encodeOp(name, kind string, attrs rawAttrs) wire.Message {
	return attrs.appendTo(wire.Message{}.Text(opName, name).Text(opType, kind), opAttr)
}

func encodeDesc(t Tensor, attrs rawAttrs) []byte {
	number := slices.Index(fileTypes[:], t.Type) + 1
	if t.Type == dtype.BFloat16 {
		number = fileBFloat16
	}
	desc := wire.Message{}.Int(descType, int64(number)).Bytes(descShape, wire.Message{}.Int(1, t.Dims...))
	return attrs.appendTo(desc.Text(descLayout, t.Format.String()).Int(descSize, t.Size), descAttr)
}

func encodeInput(index int, t Tensor) []byte {
	attrs := Attrs{"index": Ints(int64(index)), "input_dims": Ints(t.V2Dims...)}.raw()
	if t.AIPP != nil {
		attrs["_data_related_aipp_mode"] = Strings(t.AIPP.Mode).encode()
		attrs["_data_aipp_data_name_map"] = Strings(t.AIPP.ParamsName).encode()
		attrs["aipp"] = t.AIPP.Attrs.encodeSet()
	}
	return encodeOp(t.Name, "Data", attrs).Bytes(opInput, encodeDesc(t, rawAttrs{"shape_range": encodeRanges(t.Ranges)}))
}

func encodeGears(m *Model) []byte {
	var order []string
	for _, i := range m.Gears.Order {
		order = append(order, m.Inputs[i].Name)
	}
	attrs := Attrs{
		"_batch_num":                  Ints(int64(len(m.Gears.List))),
		"mbatch_dynamic_type":         Ints(int64(m.Gears.Kind)),
		"_user_designate_shape_order": Strings(order...),
	}
	for i, gear := range m.Gears.List {
		attrs["_pred_value_"+strconv.Itoa(i)] = Ints(gear.Values...)
	}
	return encodeOp("gears", "Case", attrs.raw())
}

func encodeOutputs(m *Model) []byte {
	var gearDims []string
	for g, gear := range m.Gears.List {
		for i, dims := range gear.Outputs {
			gearDims = append(gearDims, fmt.Sprintf("%d,%s", g, joinInts(append([]int64{int64(i)}, dims...))))
		}
	}
	op := encodeOp("outputs", "NetOutput", Attrs{"_dynamic_output_dims": Strings(gearDims...)}.raw())
	for _, t := range m.Outputs {
		attrs := Attrs{"_special_output_size": Ints(t.Size), "aclsh_follows": Ints(t.Follows...)}
		if t.HasContent {
			attrs["aclsh_content"] = Ints(1)
		}
		op = op.Bytes(opInput, encodeDesc(t, attrs.raw()))
	}
	return op
}
