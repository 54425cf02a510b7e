package om

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// The numbers of the fields that aclsh uses, by message.
const (
	modelName, modelGraph, modelAttr = 1, 7, 11
	graphOp                          = 6
	opName, opType, opAttr           = 1, 2, 10
	opSourceName, opSourcePort       = 24, 25
	opInput, opOutput                = 33, 34
	descType, descShape, descLayout  = 2, 3, 4
	descAttr, descSize               = 5, 10
)

// maxDefinition bounds the one partition that is read into memory.
const maxDefinition = 256 << 20

// fileTypes lists the element types by their number in a file, less one. bfloat16 comes far later.
var fileTypes = [...]dtype.Type{
	dtype.Float32, dtype.Float16, dtype.Int8, dtype.Uint8, dtype.Int16, dtype.Uint16,
	dtype.Int32, dtype.Int64, dtype.Uint32, dtype.Uint64, dtype.Bool, dtype.Float64,
}

const fileBFloat16 = 27

// Read returns the interface of a model. Its error is an *Error. The model's
// Graph and Weights are parts of file, and nothing else refers to it.
func Read(file *io.SectionReader) (*Model, error) {
	c, err := readContainer(file)
	if err != nil {
		return nil, err
	}
	part := c.partitions[definitionPartition]
	if part == nil {
		return nil, refuse(CodePartition, "it has no model definition")
	}
	if part.Size() > maxDefinition {
		return nil, refuse(CodeSize, "its model definition claims %d bytes, which is more than any real one has", part.Size())
	}
	definition := make([]byte, part.Size())
	if _, err := io.ReadFull(part, definition); err != nil {
		return nil, refuse(CodePath, "it cannot be read: %v", err)
	}
	r := reader{model: &Model{Dynamic: c.header[atDynamic] != 0}}
	r.definition(definition, c)
	if r.model.Version > Version {
		return nil, &Error{
			CodeParam, fmt.Sprintf("a newer aclsh wrote it, in format %d; this one reads format %d", r.model.Version, Version),
			"upgrade aclsh, or convert the model again",
		}
	}
	if r.Err != nil {
		return nil, refuse(CodePartition, "its model definition is damaged: %v", r.Err)
	}
	return r.model, nil
}

// A reader fills in a model.
type reader struct {
	decoder
	model *Model
}

func (r *reader) fail(format string, args ...any) {
	if r.Err == nil {
		r.Err = fmt.Errorf(format, args...)
	}
}

func (r *reader) definition(definition []byte, c *container) {
	m, attrs := r.model, r.attrs(definition, modelAttr)
	m.Name = r.Last(definition, modelName).Text()
	m.Chip = r.attr(attrs["soc_version"]).Text()
	m.Tool = r.attr(attrs["atc_version"]).Text()
	m.Command = r.attr(attrs["atc_cmdline"]).Text()
	m.WorkSize = r.attr(attrs["memory_size"]).Int()
	weights := c.partitions[weightsPartition]
	if weights != nil {
		m.WeightSize = weights.Size()
	}
	if m.Version = int(max(0, r.attr(attrs["aclsh_format"]).Int())); m.Version > 0 {
		m.Source = r.attr(attrs["aclsh_source"]).Text()
		m.Time = time.Duration(max(0, r.attr(attrs["aclsh_nanoseconds"]).Int()))
		m.WeightSize = r.attr(attrs["weight_size"]).Int()
		m.Attrs = r.set(attrs["aclsh_attrs"])
		m.Graph, m.Weights = c.partitions[graphPartition], weights
	}
	for f := range r.Fields(definition) {
		if f.Number == modelGraph {
			r.graph(f.Bytes, r.attr(attrs["attr_model_out_nodes_name"]).Strings)
			break // the others are its subgraphs
		}
	}
	r.check()
}

func (r *reader) graph(graph []byte, outputNames []string) {
	type indexed struct {
		Tensor
		index int64
	}
	var inputs []indexed
	var gearOp, outputOp []byte
	for f := range r.Fields(graph) {
		if f.Number != graphOp {
			continue
		}
		switch op := f.Bytes; string(r.Last(op, opType).Bytes) {
		case "Data", "AippData", "RefData", "AnnData":
			attrs, index := r.attrs(op, opAttr), int64(len(inputs))
			if attrs["index"] != nil {
				index = r.attr(attrs["index"]).Int()
			}
			if inputs = append(inputs, indexed{r.input(op, attrs), index}); len(inputs) > MaxTensors {
				r.fail("it has over %d inputs", MaxTensors)
			}
		case "NetOutput":
			outputOp = op
		case "Case":
			if r.attrs(op, opAttr)["_batch_num"] != nil {
				gearOp = op
			}
		}
	}
	slices.SortStableFunc(inputs, func(a, b indexed) int { return cmp.Compare(a.index, b.index) })
	for _, in := range inputs {
		r.model.Inputs = append(r.model.Inputs, in.Tensor)
	}
	r.outputs(outputOp, outputNames)
	if gearOp != nil && r.Err == nil {
		r.gears(r.attrs(gearOp, opAttr), r.attr(r.attrs(outputOp, opAttr)["_dynamic_output_dims"]).Strings)
	}
}

// firstField returns the first nested message with this number.
func (r *reader) firstField(message []byte, number int) []byte {
	for f := range r.Fields(message) {
		if int(f.Number) == number {
			return f.Bytes
		}
	}
	return nil
}

func (r *reader) tensor(name string, desc []byte) Tensor {
	t := Tensor{Name: name, Format: FormatNamed(r.Last(desc, descLayout).Text())}
	switch number := r.Last(desc, descType).Int(); {
	case number == fileBFloat16:
		t.Type = dtype.BFloat16
	case number >= 1 && number <= int64(len(fileTypes)):
		t.Type = fileTypes[number-1]
	default:
		r.fail("%q has the element type %d, which aclsh does not know", name, number)
	}
	for f := range r.Fields(r.Last(desc, descShape).Bytes) {
		t.Dims = r.appendInts(t.Dims, f)
	}
	return t
}

func (r *reader) input(op []byte, attrs rawAttrs) Tensor {
	desc := r.firstField(op, opInput)
	t := r.tensor(r.Last(op, opName).Text(), desc)
	t.Size = r.Last(desc, descSize).Int()
	if special := r.attr(r.attrs(r.firstField(op, opOutput), descAttr)["_special_input_size"]).Int(); special > 0 {
		t.Size = special
	}
	for _, key := range []string{"_mbatch_origin_input_dims", "_dynamic_aipp_input_dims"} {
		if dims := r.attr(attrs[key]).Ints; dims != nil {
			t.Dims = dims
		}
	}
	t.V2Dims = r.attr(attrs["input_dims"]).Ints
	t.Ranges = r.ranges(r.attrs(desc, descAttr)["shape_range"])
	if mode := r.attr(attrs["_data_related_aipp_mode"]).Text(); mode != "" || attrs["aipp"] != nil {
		t.AIPP = &AIPP{cmp.Or(mode, StaticAIPP), r.set(attrs["aipp"]), r.attr(attrs["_data_aipp_data_name_map"]).Text()}
	}
	return t
}

func (r *reader) outputs(op []byte, names []string) {
	var descs [][]byte
	var sources []string
	var ports []int64
	for f := range r.Fields(op) {
		switch {
		case f.Number == opInput && r.keep():
			descs = append(descs, f.Bytes)
		case f.Number == opSourceName && r.keep():
			sources = append(sources, f.Text())
		case f.Number == opSourcePort:
			ports = r.appendInts(ports, f)
		}
	}
	if len(descs) > MaxTensors {
		r.fail("it has over %d outputs", MaxTensors)
		return
	}
	for i, desc := range descs {
		port := first(ports[min(i, len(ports)):])
		name := fmt.Sprintf("output_%d_%s_%d", i, first(sources[min(i, len(sources)):]), port)
		if len(names) == len(descs) {
			// A declared model's names are the user's own.
			if name = names[i]; !strings.Contains(name, ":") && r.model.Version == 0 {
				name += ":" + strconv.FormatInt(port, 10)
			}
		}
		t, attrs := r.tensor(name, desc), r.attrs(desc, descAttr)
		// The descriptor's own size field is padded, so programs are not told it.
		if t.Size = r.attr(attrs["_special_output_size"]).Int(); t.Size == 0 {
			t.Size, _ = Bytes(t.Type, t.Dims)
		}
		t.Follows = r.attr(attrs["aclsh_follows"]).Ints
		t.HasContent = r.attr(attrs["aclsh_content"]).Int() != 0
		r.model.Outputs = append(r.model.Outputs, t)
	}
}

// gears reads the Case op. Each of outputDims is "gear,output,dim,...".
func (r *reader) gears(attrs rawAttrs, outputDims []string) {
	m := r.model
	count, kind := r.attr(attrs["_batch_num"]).Int(), r.attr(attrs["mbatch_dynamic_type"]).Int()
	if count < 1 || count > MaxGears || kind < int64(BatchGears) || kind > int64(DimsGears) {
		r.fail("it claims %d gears of kind %d", count, kind)
		return
	}
	m.Gears.Kind = GearKind(kind)
	m.OrderGears(r.attr(attrs["_user_designate_shape_order"]).Strings)
	for i := range int(count) {
		gear := Gear{Values: r.attr(attrs["_pred_value_"+strconv.Itoa(i)]).Ints}
		for _, t := range m.Outputs {
			gear.Outputs = append(gear.Outputs, t.Dims)
		}
		m.Gears.List = append(m.Gears.List, gear)
	}
	for _, text := range outputDims {
		var numbers []int64
		for word := range strings.SplitSeq(text, ",") {
			n, err := strconv.ParseInt(word, 10, 64)
			if err != nil || n < 0 || len(numbers) > MaxDims+1 || !r.keep() {
				numbers = nil
				break
			}
			numbers = append(numbers, n)
		}
		if len(numbers) < 2 || numbers[0] >= count || numbers[1] >= int64(len(m.Outputs)) {
			r.fail("the output dims of a gear read %.40q", text)
			return
		}
		m.Gears.List[numbers[0]].Outputs[numbers[1]] = append([]int64(nil), numbers[2:]...)
	}
}

// check refuses numbers that contradict each other, so that no user of the model need do so.
func (r *reader) check() {
	m := r.model
	if r.Err != nil {
		return
	}
	if len(m.Outputs) == 0 {
		r.fail("it has no outputs")
	}
	if min(m.WorkSize, m.WeightSize) < 0 || max(m.WorkSize, m.WeightSize) > MaxBytes {
		r.fail("it claims %d bytes of work memory and %d of weights", m.WorkSize, m.WeightSize)
	}
	for _, tensors := range [][]Tensor{m.Inputs, m.Outputs} {
		for i := range tensors {
			r.checkTensor(&tensors[i])
		}
	}
	for _, gear := range m.Gears.List {
		r.checkGear(gear)
	}
	var content int64
	for _, t := range m.Outputs {
		if t.HasContent {
			if content += t.Size; m.Weights == nil || content > m.Weights.Size() {
				r.fail("the content of %q is missing", t.Name)
			}
		}
	}
}

func (r *reader) checkTensor(t *Tensor) {
	m := r.model
	if max(len(t.Dims), len(t.V2Dims)) > MaxDims {
		r.fail("%q has over %d dimensions", t.Name, MaxDims)
		return
	}
	if len(t.Ranges) != len(t.Dims) {
		t.Ranges = nil
	}
	if len(t.Follows) != len(t.Dims) {
		t.Follows = nil
	}
	if !Fixed(t.Dims) && m.Gears.Kind == NoGears && t.AIPP == nil {
		m.Dynamic = true
	}
	size, ok := Bytes(t.Type, t.Dims)
	if t.Size == 0 {
		t.Size = size
	}
	// A picture has fewer bytes than its dims suggest.
	if t.Size < 0 || t.Size > MaxBytes || Fixed(t.Dims) && !ok || t.Size < size && t.AIPP == nil {
		r.fail("%q is %s, yet claims %d bytes", t.Name, t.Shape(), t.Size)
	}
}

func (r *reader) checkGear(gear Gear) {
	m := r.model
	want := [...]int{BatchGears: 1, SizeGears: 2, DimsGears: len(m.Gears.List[0].Values)}[m.Gears.Kind]
	if len(gear.Values) != want || want == 0 || want > MaxDims || slices.Min(gear.Values) < 1 || r.Err != nil {
		r.fail("one of its gears has %d values, or one below 1", len(gear.Values))
		return
	}
	if m.InputIndex(GearInput) < 0 {
		r.fail("it has gears, but no input %s", GearInput)
	}
	fit := func(tensors []Tensor, dims [][]int64) {
		for i := range tensors {
			t := &tensors[i]
			size, ok := Bytes(t.Type, dims[i])
			if t.AIPP == nil && !ok {
				r.fail("under the gear %s, %q is %s", joinInts(gear.Values), t.Name, FormatDims(dims[i]))
			} else if t.AIPP == nil {
				t.Size = max(t.Size, size)
			}
		}
	}
	fit(m.Inputs, m.GearInputs(gear.Values))
	fit(m.Outputs, gear.Outputs)
}
