"""Classifies pictures with a model, uploading each one while the model runs on the one before.

    aclsh make_model.py
    aclsh atc --framework=5 --model=stripes.onnx --output=stripes --input_shape=pictures:1,1,64,64 --soc_version=Ascend910B3
    aclsh infer.py
"""

from typing import Any

import acl
import numpy as np

HOST_TO_HOST, HOST_TO_DEVICE, DEVICE_TO_HOST = 0, 1, 2
SIDE = 64
CLASSES = ["horizontal", "vertical", "diagonal"]
DRAWN = [0, 2, 1, 1, 0, 2]


def check(result: Any) -> Any:
    """Returns a call's first result, if its return code is 0."""
    ret = result[-1] if isinstance(result, tuple) else result
    assert ret == 0, f"a call returned {ret}"
    return result[0] if isinstance(result, tuple) else None


def draw(kind: int) -> bytes:
    """Returns a picture with a bright line at every third row, column or diagonal."""
    lit = [[y, x, x - y][kind] % 3 == 0 for y in range(SIDE) for x in range(SIDE)]
    return np.array(lit, dtype=np.float32).tobytes()


class Tensor:
    """Device memory, in the dataset through which a model takes it."""

    def __init__(self, size: int) -> None:
        self.ptr = check(acl.rt.malloc(size, 0))
        self.buffer = acl.create_data_buffer(self.ptr, size)
        self.dataset = check(acl.mdl.add_dataset_buffer(acl.mdl.create_dataset(), self.buffer))

    def release(self) -> None:
        check(acl.mdl.destroy_dataset(self.dataset))
        check(acl.destroy_data_buffer(self.buffer))
        check(acl.rt.free(self.ptr))


check(acl.init())
check(acl.rt.set_device(0))
model = check(acl.mdl.load_from_file("stripes.om"))
desc = acl.mdl.create_desc()
check(acl.mdl.get_desc(desc, model))
in_size, out_size = acl.mdl.get_input_size_by_index(desc, 0), acl.mdl.get_output_size_by_index(desc, 0)

# Async copies need pinned memory on the host.
pictures = b"".join(draw(kind) for kind in DRAWN)
source = check(acl.rt.malloc_host(len(pictures)))
check(acl.rt.memcpy(source, len(pictures), acl.util.bytes_to_ptr(pictures), len(pictures), HOST_TO_HOST))
results = [check(acl.rt.malloc_host(out_size)) for _ in DRAWN]

upload, compute = check(acl.rt.create_stream()), check(acl.rt.create_stream())
inputs, output = [Tensor(in_size), Tensor(in_size)], Tensor(out_size)
filled = [check(acl.rt.create_event()) for _ in inputs]
used = [check(acl.rt.create_event()) for _ in inputs]

for i, result in enumerate(results):
    slot = i % 2
    if i >= 2:  # the model may still be reading this slot
        check(acl.rt.stream_wait_event(upload, used[slot]))
    check(acl.rt.memcpy_async(inputs[slot].ptr, in_size, source + i * in_size, in_size, HOST_TO_DEVICE, upload))
    check(acl.rt.record_event(filled[slot], upload))

    check(acl.rt.stream_wait_event(compute, filled[slot]))
    check(acl.mdl.execute_async(model, inputs[slot].dataset, output.dataset, compute))
    check(acl.rt.record_event(used[slot], compute))
    check(acl.rt.memcpy_async(result, out_size, output.ptr, out_size, DEVICE_TO_HOST, compute))
check(acl.rt.synchronize_stream(compute))

for kind, result in zip(DRAWN, results, strict=True):
    scores = np.frombuffer(acl.util.ptr_to_bytes(result, out_size), dtype=np.float32)
    print(f"drew {CLASSES[kind]}, saw {CLASSES[int(scores.argmax())]} ({float(scores.max()):.0%})")

for tensor in [*inputs, output]:
    tensor.release()
for event in filled + used:
    check(acl.rt.destroy_event(event))
for ptr in [source, *results]:
    check(acl.rt.free_host(ptr))
check(acl.rt.destroy_stream(upload))
check(acl.rt.destroy_stream(compute))
check(acl.mdl.destroy_desc(desc))
check(acl.mdl.unload(model))
check(acl.rt.reset_device(0))
check(acl.finalize())
