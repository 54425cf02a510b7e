package onnx

import "strings"

// shapingInputs returns the inputs of an operator whose values decide the shape
// of its outputs, as a set of bits.
func shapingInputs(op string) uint64 {
	const first, all = 1, 1<<64 - 1
	switch op {
	case "NonZero", "Unique", "ConstantOfShape", "BlackmanWindow", "HammingWindow", "HannWindow", "ImageDecoder":
		return first
	case "Range", "NonMaxSuppression", "MelWeightMatrix", "Loop", "If", "SequenceAt", "SequenceErase", "SequenceInsert":
		return all
	case "Compress", "Reshape", "Expand", "Tile", "TopK", "OneHot", "Squeeze", "Unsqueeze", "Split", "SplitToSequence",
		"Upsample", "CenterCropPad", "AffineGrid":
		return 1 << 1
	case "Slice", "Resize", "Col2Im", "DFT":
		return all &^ first
	case "Pad", "STFT":
		return 1<<1 | 1<<3
	case "MaxUnpool":
		return 1 << 2
	}
	if strings.HasPrefix(op, "Reduce") {
		return 1 << 1
	}
	return 0
}

// ShapedByData returns the tensors whose shape may change with the values of
// the model's inputs. One trial run says nothing about such a shape.
func (m *Model) ShapedByData() map[string]bool {
	varies, shaped := map[string]bool{}, map[string]bool{}
	for _, v := range m.Inputs {
		varies[v.Name] = true
	}
	for _, n := range m.graph.children(graphNode) {
		op := n.text(nodeOp)
		var valueVaries, shapeVaries bool
		// The count of uses gives the place of an input, since a node's attributes come after them.
		place := 0
		n.uses(func(name string) {
			valueVaries = valueVaries || varies[name]
			shapeVaries = shapeVaries || shaped[name] || varies[name] && shapingInputs(op)>>min(place, 63)&1 != 0
			place++
		})
		if op == "Shape" || op == "Size" {
			valueVaries, shapeVaries = shapeVaries, false
		}
		for _, name := range n.texts(nodeOutput) {
			if name != "" {
				varies[name], shaped[name] = valueVaries, shapeVaries
			}
		}
	}
	return shaped
}
