"""The same as model_device.py, on ONNX Runtime's Python package. The first argument is the number of threads."""

import sys

import numpy as np
import onnxruntime

from common import Case, serve


def model(path: str) -> Case:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(sys.argv[1])
    # As in aclsh. Threads that spin on would take the cores during the other side's turn.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    session = onnxruntime.InferenceSession(path + ".onnx", options)
    inputs, results = {"x": np.ones(session.get_inputs()[0].shape, np.float32)}, []

    def run(times: int) -> None:
        for _ in range(times):
            results[:] = session.run(None, inputs)

    return run, lambda: results[0].tobytes()[:32].hex()


if len(sys.argv) > 2:
    model(sys.argv[2])[0](1)
else:
    serve({"model": model})
