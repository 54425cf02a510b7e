"""Runs the converted cases of onnx_cases.py through acl.mdl. It prints those that differ by a bit, and then counts."""
import json

from checks import *

mdl = acl.mdl


def run(case):
    model, desc, inputs, outputs = ok(mdl.load_from_file(case["name"] + ".om")), mdl.create_desc(), mdl.create_dataset(), mdl.create_dataset()
    ok(mdl.get_desc(desc, model))
    for tensor in case["inputs"]:
        data = bytes.fromhex(tensor["hex"])
        ptr = ok(rt.malloc(len(data) + 1, 0))
        if data:
            ok(rt.memcpy(ptr, len(data), util.bytes_to_ptr(data), len(data), H2D))
        ok(mdl.add_dataset_buffer(inputs, acl.create_data_buffer(ptr, len(data))))
    for i in range(mdl.get_num_outputs(desc)):
        size = mdl.get_output_size_by_index(desc, i)
        ok(mdl.add_dataset_buffer(outputs, acl.create_data_buffer(ok(rt.malloc(size, 0)) if size else 0, size)))
    if case["contradicts"]:
        ret = mdl.execute(model, inputs, outputs)  # aclsh: ignore device-fault, failed-call
    else:
        ret = mdl.execute(model, inputs, outputs)
    results = []
    for i in range(0 if ret else mdl.get_num_outputs(desc)):
        buffer, actual = mdl.get_dataset_buffer(outputs, i), mdl.get_dataset_tensor_desc(outputs, i)
        dims, size = ok(mdl.get_output_dims(desc, i))["dims"], acl.get_data_buffer_size_v2(buffer)
        if actual:
            dims = [acl.get_tensor_desc_dim(actual, d) for d in range(acl.get_tensor_desc_num_dims(actual))]
        host = pinned(size + 1)
        if size:
            ok(rt.memcpy(host, size, acl.get_data_buffer_addr(buffer), size, D2H))
        results.append({"name": "", "dims": dims, "hex": util.ptr_to_bytes(host, size).hex() if size else ""})
    for data in (inputs, outputs):
        for i in range(mdl.get_dataset_num_buffers(data)):
            if ptr := acl.get_data_buffer_addr(mdl.get_dataset_buffer(data, i)):
                ok(rt.free(ptr))
        ok(mdl.destroy_dataset(data))
    ok(mdl.destroy_desc(desc))
    ok(mdl.unload(model))
    return ret or results


equal = refused = 0
for case in json.load(open("cases.json")):
    got = run(case)
    if got == case["outputs"]:
        equal += 1
    elif got == 507011 and case["contradicts"]:
        refused += 1
    else:
        print(case["name"], str(got)[:300])
print(equal, "equal,", refused, "refused")
