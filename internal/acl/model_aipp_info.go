package acl

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/device"
	"github.com/aclsh/aclsh/internal/model/om"
)

// This file holds the record that get_first_aipp_info returns.

// fieldsAlike returns fields of one type that have the same names in Python and in C.
func fieldsAlike(t *Type, names string) (fields []Field) {
	for name := range strings.FieldsSeq(names) {
		fields = append(fields, Field{name, name, t})
	}
	return fields
}

var (
	aippDimsType = &Type{Kind: Record, C: "aclAippDims", Fields: slices.Concat(
		fieldsAlike(ioDimsType, "srcDims"), fieldsAlike(sizeType, "srcSize"), fieldsAlike(ioDimsType, "aippOutdims"), fieldsAlike(sizeType, "aippOutSize"))}
	aippInfoType = &Type{Kind: Record, C: "aclAippInfo", Fields: slices.Concat(
		fieldsAlike(aippFormatType, "inputFormat"), fieldsAlike(int32Type, "srcImageSizeW srcImageSizeH"),
		fieldsAlike(int8Type, "cropSwitch"), fieldsAlike(int32Type, "loadStartPosW loadStartPosH cropSizeW cropSizeH"),
		fieldsAlike(int8Type, "resizeSwitch"), fieldsAlike(int32Type, "resizeOutputW resizeOutputH"),
		fieldsAlike(int8Type, "paddingSwitch"), fieldsAlike(int32Type, "leftPaddingSize rightPaddingSize topPaddingSize bottomPaddingSize"),
		fieldsAlike(int8Type, "cscSwitch rbuvSwapSwitch axSwapSwitch singleLineMode"),
		fieldsAlike(int32Type, `matrixR0C0 matrixR0C1 matrixR0C2 matrixR1C0 matrixR1C1 matrixR1C2 matrixR2C0 matrixR2C1 matrixR2C2
			outputBias0 outputBias1 outputBias2 inputBias0 inputBias1 inputBias2 meanChn0 meanChn1 meanChn2 meanChn3`),
		fieldsAlike(floatType, "minChn0 minChn1 minChn2 minChn3 varReciChn0 varReciChn1 varReciChn2 varReciChn3"),
		fieldsAlike(formatType, "srcFormat"), fieldsAlike(dataTypeType, "srcDatatype"), fieldsAlike(sizeType, "srcDimNum shapeCount"),
		fieldsAlike(array(aippDimsType, om.MaxGears), "outDims"), fieldsAlike(addressType, "aippExtend"))}
)

func aippInfo(c *Call, m *device.Model) (Value, error) {
	i, err := c.index(1, len(m.Inputs), "the model", "input")
	if err != nil {
		return done(err)
	}
	t := &m.Inputs[i]
	if t.AIPP == nil || t.AIPP.Mode != om.StaticAIPP {
		return done(failure(errNoAIPP, "input %d of the model %s has no static AIPP", i, m.Label))
	}
	config, err := model.AIPPConfig(t)
	if err != nil {
		return done(failure(om.CodeParam, "%v", err))
	}
	var shapes []Value
	for _, dims := range m.PictureDims(i) {
		shape := m.TensorShape(i, &config.Params, dims)
		out := shape.Dims()
		shapes = append(shapes, list(dimsRecord(t.Name, out), integer(4*shape.Elements()), dimsRecord(t.Name, out), integer(2*shape.Elements())))
	}
	format := om.NCHW
	if m.TensorShape(i, &config.Params, t.Dims).ChannelsLast {
		format = om.NHWC
	}
	p, s := &config.Params, &config.Steps[0]
	ints := func(values ...int) (items []Value) {
		for _, v := range values {
			items = append(items, integer(v))
		}
		return items
	}
	on := func(set bool) int {
		if set {
			return 1
		}
		return 0
	}
	matrix := ints(slices.Concat(p.Matrix[0][:], p.Matrix[1][:], p.Matrix[2][:])...)
	if c.Caller.Language != site.C {
		matrix[2], matrix[6], matrix[7] = Null, Null, Null // pyACL leaves these out
	}
	info := slices.Concat(
		ints(int(p.Format), p.Width, p.Height, on(s.Crop), s.CropX, s.CropY, s.CropWidth, s.CropHeight, on(s.Resize), 0, 0,
			on(s.Pad), s.Left, s.Right, s.Top, s.Bottom, on(p.Convert), on(p.SwapRB), on(p.XFirst), 0),
		matrix, ints(p.OutputBias[:]...), ints(p.InputBias[:]...), ints(s.Mean[:]...))
	for _, v := range slices.Concat(s.Min[:], s.Scale[:]) {
		info = append(info, FloatValue(v))
	}
	return list(slices.Concat(info, ints(int(format), int(dtype.Float32), 4, len(shapes)), []Value{list(shapes...), {}})...), nil
}
