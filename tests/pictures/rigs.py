"""What the cases in this folder start with. pictures_test.go makes the models that they name."""
import numpy as np
from fixtures import *

op, blas = acl.op, acl.blas
INT64, ND = 9, 2
TYPES = {"float32": FP32, "float16": FP16, "int8": INT8, "int32": INT32, "uint8": UINT8, "int64": INT64}


def upload(content):
    """Returns the address and the size of a copy on the device."""
    ptr = unwritten(len(content))
    ok(rt.memcpy(ptr, len(content), util.bytes_to_ptr(content), len(content), H2D))
    return ptr, len(content)


def inputs_for(model, pixels):
    """Returns a dataset of a picture and of the model's added inputs, which are unwritten."""
    desc = describe(model)
    sizes = [mdl.get_input_size_by_index(desc, i) for i in range(1, mdl.get_num_inputs(desc))]
    return dataset(upload(bytes(pixels)), *[(unwritten(size), size) for size in sizes])


def tensor_of(model, inputs, count):
    """Runs a model, and returns the tensor that AIPP gave it."""
    out = unwritten(4 * count)
    ok(mdl.execute(model, inputs, dataset((out, 4 * count))))
    return [(v - 1) / 2 for v in aclx.read(out, FP32, count)]


def rgb_params(batch=2, width=2, height=1):
    params = mdl.create_aipp(batch)  # aclsh: ignore leak
    ok(mdl.set_aipp_input_format(params, 3))
    ok(mdl.set_aipp_src_image_size(params, width, height))
    return params


class Tensor:
    """An array on the device. With no values it is unwritten."""

    def __init__(self, dtype, dims, values=None):
        self.dtype, self.desc = dtype, acl.create_tensor_desc(TYPES[dtype], dims, ND)  # aclsh: ignore leak
        self.count = acl.get_tensor_desc_element_count(self.desc) or 64
        self.size = self.count * np.dtype(dtype).itemsize
        self.ptr = unwritten(self.size) if values is None else upload(np.array(values, dtype).tobytes())[0]
        self.buffer = acl.create_data_buffer(self.ptr, self.size)

    def read(self, count=None):
        return aclx.read(self.ptr, TYPES[self.dtype], count or self.count)


def operands(inputs, outputs):
    return [[getattr(t, part) for t in tensors] for tensors in (inputs, outputs) for part in ("desc", "buffer")]
