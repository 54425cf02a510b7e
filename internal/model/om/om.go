// Package om reads the interface of an .om model file, and writes aclsh's own
// kind of .om, which has the same layout and holds an ONNX graph where the
// vendor's holds compiled tasks.
//
//	om.go         Model and its tensors
//	gears.go      the shapes that a model with gears takes
//	container.go  the header and the table of partitions
//	read.go       the model definition, with attrs.go its attributes
//	write.go      aclsh's own files
package om

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// Version is the version of the files that Write makes.
const Version = 1

// The names of the inputs that the vendor's compiler adds to a model.
const (
	GearInput = "ascend_mbatch_shape_data"
	AIPPInput = "ascend_dynamic_aipp_data"
)

// Limits on what a file may claim.
const (
	MaxDims    = 128
	MaxTensors = 4096
	MaxGears   = 128
	MaxBytes   = 1 << 44 // of one tensor
)

// A Model is what an .om file says about itself.
type Model struct {
	Name    string
	Chip    string // as given to atc: "Ascend310". Old files do not say.
	Tool    string // the version of atc
	Command string // the atc command, in newer files

	Inputs, Outputs []Tensor
	Gears           Gears
	Dynamic         bool // shapes are given at each execution

	WorkSize, WeightSize int64

	// The rest is set only in aclsh's own files.
	Version int           // 0 in the vendor's
	Source  string        // the name of the ONNX file
	Time    time.Duration // of one execution, if it was declared
	Attrs   Attrs         // whatever else the writer wants back
	// Graph is an ONNX model whose large tensors lie in Weights. Without a
	// graph, Weights holds the outputs that have HasContent, back to back.
	Graph, Weights *io.SectionReader
}

// A Tensor is an input or an output.
type Tensor struct {
	Name   string
	Type   dtype.Type
	Format Format
	Dims   []int64 // -1 marks one that a gear or the caller decides
	Size   int64   // in bytes, at most; 0 if there is no bound

	Ranges []Range // one for each dimension, of an input of a dynamic-shape model
	V2Dims []int64 // under static AIPP, dims whose product is Size
	AIPP   *AIPP

	// Follows has an item for each of an output's dims: the place, among all
	// inputs' dims joined, of one that it always equals, or else -1. It may be nil.
	Follows    []int64
	HasContent bool
}

// A Range holds the least and greatest size of a dimension. Max is -1 if there is no bound.
type Range struct{ Min, Max int64 }

// AIPP is the picture preprocessing of an input, as the file has it.
type AIPP struct {
	Mode       string // one of the three below
	Attrs      Attrs  // by the keys of the configuration file
	ParamsName string // of a DynamicAIPP input: the input that holds its parameters
}

// The values of AIPP.Mode.
const (
	StaticAIPP  = "static_aipp"
	DynamicAIPP = "dynamic_aipp"
	AIPPParams  = "dynamic_aipp_conf"
)

// Added reports whether the compiler added this input, for a gear or for AIPP parameters.
func (t *Tensor) Added() bool {
	return t.Name == GearInput || strings.HasPrefix(t.Name, AIPPInput) || t.AIPP != nil && t.AIPP.Mode == AIPPParams
}

// Shape words the type and dims, as in "fp32 [1,3,224,224]".
func (t *Tensor) Shape() string { return t.Type.String() + " " + FormatDims(t.Dims) }

// FormatDims words dims as in "[1,3,224,224]".
func FormatDims(dims []int64) string { return "[" + joinInts(dims) + "]" }

func joinInts(values []int64) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = strconv.FormatInt(v, 10)
	}
	return strings.Join(words, ",")
}

// Fixed reports whether every dimension is known.
func Fixed(dims []int64) bool { return !slices.ContainsFunc(dims, func(d int64) bool { return d < 0 }) }

// Bytes returns the size of a tensor. It fails if a dimension is unknown or the size is over MaxBytes.
func Bytes(t dtype.Type, dims []int64) (int64, bool) {
	if !Fixed(dims) {
		return 0, false
	}
	if slices.Contains(dims, 0) {
		return 0, true
	}
	size := int64(t.Size())
	for _, d := range dims {
		if d > MaxBytes/size {
			return 0, false
		}
		size *= d
	}
	return size, true
}

// InputIndex returns the index of the input with this name, or -1.
func (m *Model) InputIndex(name string) int {
	return slices.IndexFunc(m.Inputs, func(t Tensor) bool { return t.Name == name })
}

// A Format is a tensor's layout. Its value is the vendor's aclFormat.
type Format int32

// The formats that aclsh itself gives to tensors.
const (
	Undefined Format = -1
	NCHW      Format = 0
	NHWC      Format = 1
	ND        Format = 2
)

var formats = [...]struct {
	Format
	name string
}{
	{NCHW, "NCHW"}, {NHWC, "NHWC"}, {ND, "ND"}, {3, "NC1HWC0"}, {4, "FRACTAL_Z"}, {12, "NC1HWC0_C04"}, {16, "HWCN"},
	{27, "NDHWC"}, {29, "FRACTAL_NZ"}, {30, "NCDHW"}, {32, "NDC1HWC0"}, {33, "FRACTAL_Z_3D"}, {35, "NC"}, {47, "NCL"},
}

// FormatNamed returns the format whose String is name, or Undefined.
func FormatNamed(name string) Format {
	for _, f := range formats {
		if f.name == name {
			return f.Format
		}
	}
	return Undefined
}

func (f Format) String() string {
	for _, known := range formats {
		if known.Format == f {
			return known.name
		}
	}
	return "undefined"
}

// The vendor's codes for a model that cannot be loaded.
const (
	CodeParam     = 145000
	CodePath      = 145002
	CodeSize      = 145006
	CodePartition = 545002
)

// An Error says why a model was refused, and with which of the vendor's codes.
type Error struct {
	Code  int
	Cause string
	Hint  string
}

func (e *Error) Error() string { return e.Cause }

func refuse(code int, format string, args ...any) *Error {
	return &Error{Code: code, Cause: fmt.Sprintf(format, args...)}
}
