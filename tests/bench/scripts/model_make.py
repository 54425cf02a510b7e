"""Writes one of the benchmark's ONNX models, with random weights: model_make.py FOLDER/NAME."""

import os
import sys

import numpy as np
import onnx
from onnx import helper, numpy_helper

random = np.random.default_rng(0)
nodes, weights = [], []


def add(op: str, *inputs: str, **attributes: object) -> str:
    name = f"t{len(nodes)}"
    nodes.append(helper.make_node(op, inputs, [name], **attributes))
    return name


def weight(*dims: int) -> str:
    values = random.standard_normal(dims, dtype=np.float32) / np.float32(np.sqrt(np.prod(dims[1:])))
    weights.append(numpy_helper.from_array(values, f"w{len(weights)}"))
    return weights[-1].name


def conv(x: str, before: int, after: int, side: int, stride: int) -> str:
    return add("Conv", x, weight(after, before, side, side), weight(after), strides=[stride] * 2, pads=[side // 2] * 4)


def resnet18() -> tuple[list[int], list[int]]:
    x = add("MaxPool", add("Relu", conv("x", 3, 64, 7, 2)), kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    before = 64
    for after in [64, 64, 128, 128, 256, 256, 512, 512]:
        stride = after // before
        y = conv(add("Relu", conv(x, before, after, 3, stride)), after, after, 3, 1)
        x, before = add("Relu", add("Add", y, conv(x, before, after, 1, 2) if stride > 1 else x)), after
    add("Gemm", add("Flatten", add("GlobalAveragePool", x)), weight(1000, 512), transB=1)
    return [1, 3, 224, 224], [1, 1000]


def layers(count: int, width: int) -> tuple[list[int], list[int]]:
    x = "x"
    for _ in range(count):
        x = add("MatMul", x, weight(width, width))
    return [1, width], [1, width]


path = sys.argv[1]
name = os.path.basename(path)
input_dims, output_dims = {"resnet": resnet18, "small": lambda: layers(2, 64), "large": lambda: layers(16, 4096)}[name]()
x = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, input_dims)
y = helper.make_tensor_value_info(nodes[-1].output[0], onnx.TensorProto.FLOAT, output_dims)
graph = helper.make_graph(nodes, name, [x], [y], weights)
onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), path + ".onnx")
