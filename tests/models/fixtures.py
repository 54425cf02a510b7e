"""What the cases in this folder start with. models_test.go makes the models that they name."""
import struct

from checks import *

mdl = acl.mdl
GEAR = "ascend_mbatch_shape_data"


def floats(*values):
    return struct.pack(f"<{len(values)}f", *values)


def load(name):
    return ok(mdl.load_from_file(name + ".om"))  # aclsh: ignore leak -- the cases leave what these helpers make


def describe(model):
    desc = mdl.create_desc()  # aclsh: ignore leak
    ok(mdl.get_desc(desc, model))
    return desc


def quiet(model, size=None):
    """Chooses a model's outputs, so that a case needs no ONNX Runtime."""
    aclx.model_outputs(model, [b"\7" * (size or mdl.get_output_size_by_index(describe(model), 0))])
    return model


def dataset(*buffers):
    made = mdl.create_dataset()  # aclsh: ignore leak
    for ptr, size in buffers:
        eq(mdl.add_dataset_buffer(made, acl.create_data_buffer(ptr, size)), (made, 0))
    return made


def stream():
    return ok(rt.create_stream())  # aclsh: ignore leak


def unwritten(size):
    return ok(rt.malloc(size, 0))  # aclsh: ignore leak


def shape(data, dims, index=0):
    desc = acl.create_tensor_desc(FP32, dims, 2)
    eq(mdl.set_dataset_tensor_desc(data, desc, index), (data, 0))
    acl.destroy_tensor_desc(desc)


def output_shape(data):
    desc = mdl.get_dataset_tensor_desc(data, 0)
    return [ok(acl.get_tensor_desc_dim_v2(desc, i)) for i in range(acl.get_tensor_desc_num_dims(desc))]


def said(kind, text):
    found = [f.message + " / " + f.hint for f in aclx.findings() if f.kind == kind]
    assert any(text in f for f in found), f"no {kind} says {text!r}: {found}"


class Rig:
    """A model with buffers of the sizes that it asks for. The gear's is left unwritten."""

    def __init__(self, model, size=None):
        self.model, self.desc = model, describe(model)
        self.size = size or mdl.get_input_size_by_index(self.desc, 0)
        self.x, self.y = device(self.size), unwritten(self.size)
        buffers = [(self.x, self.size)]
        if mdl.get_num_inputs(self.desc) == 2:
            self.gear = unwritten(mdl.get_input_size_by_index(self.desc, 1))
            buffers.append((self.gear, mdl.get_input_size_by_index(self.desc, 1)))
        self.inputs, self.outputs = dataset(*buffers), dataset((self.y, self.size))
        self.args = model, self.inputs, self.outputs
