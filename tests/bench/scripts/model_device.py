"""aclsh's side of the rows on models. With a model's path, it runs that once and ends."""

import struct
import sys

import acl

from common import Case, serve


def model(path: str) -> Case:
    """One repetition uploads the input, executes, and downloads the output."""
    loaded, desc = acl.mdl.load_from_file(path + ".om")[0], acl.mdl.create_desc()  # aclsh: ignore leak
    acl.mdl.get_desc(desc, loaded)
    sizes = acl.mdl.get_input_size_by_index(desc, 0), acl.mdl.get_output_size_by_index(desc, 0)
    x, y = [acl.rt.malloc(size, 0)[0] for size in sizes]  # aclsh: ignore leak
    inputs, outputs = acl.mdl.create_dataset(), acl.mdl.create_dataset()  # aclsh: ignore leak
    acl.mdl.add_dataset_buffer(inputs, acl.create_data_buffer(x, sizes[0]))
    acl.mdl.add_dataset_buffer(outputs, acl.create_data_buffer(y, sizes[1]))
    ones, result = struct.pack("f", 1) * (sizes[0] // 4), bytes(sizes[1])

    def run(times: int) -> None:
        for _ in range(times):
            acl.rt.memcpy(x, sizes[0], acl.util.bytes_to_ptr(ones), sizes[0], 1)
            acl.mdl.execute(loaded, inputs, outputs)
            acl.rt.memcpy(acl.util.bytes_to_ptr(result), sizes[1], y, sizes[1], 2)

    return run, lambda: result[:32].hex()


if len(sys.argv) > 1:
    model(sys.argv[1])[0](1)
else:
    serve({"model": model})
