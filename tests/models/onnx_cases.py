"""Lists the onnx package's test models as JSON, with what ONNX Runtime's Python package computes for each.

Left out are those that ONNX Runtime itself cannot run, those that draw random numbers, and those
with an input or output that is no tensor of real numbers or bools.
"""
import json
import pathlib
import sys

import numpy as np
import onnx
import onnxruntime

TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13}


def declared(value):
    t = value.type.tensor_type
    fixed = t.HasField("shape") and all(d.HasField("dim_value") for d in t.shape.dim)
    return tuple(d.dim_value for d in t.shape.dim) if fixed else None


def tensor(name, a):
    return {"name": name, "dims": a.shape, "hex": np.ascontiguousarray(a).tobytes().hex()}


onnxruntime.set_default_logger_severity(4)
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
cases = []
for path in sorted((pathlib.Path(onnx.__file__).parent / "backend/test/data").glob("*/*/model.onnx")):
    graph = onnx.load(path).graph
    if any(v.type.tensor_type.elem_type not in TYPES for v in [*graph.input, *graph.output]):
        continue
    if "bernoulli" in str(path) or "training_dropout" in str(path):
        continue
    try:
        session = onnxruntime.InferenceSession(path, options)
        files = [path.parent / f"test_data_set_0/input_{i}.pb" for i in range(len(session.get_inputs()))]
        inputs = {v.name: onnx.numpy_helper.to_array(onnx.load_tensor(f)) for v, f in zip(session.get_inputs(), files)}
        outputs = session.run(None, inputs)
    except Exception:
        continue
    cases.append({
        "name": f"{path.parent.parent.name}-{path.parent.name}",
        "path": str(path),
        "inputs": [tensor(name, a) for name, a in inputs.items()],
        # aclsh must refuse a result that has not the shape that the file declares.
        "contradicts": any(declared(v) not in (None, a.shape) for v, a in zip(graph.output, outputs)),
        "outputs": [tensor("", a) for a in outputs],
    })
json.dump(cases, sys.stdout)
