"""A double-buffered pipeline in ordinary pyACL and numpy.

While the device works on one batch, the next is already on its way up (try --profile).
A callback thread collects each result as it lands in host memory.
"""
import argparse

import acl
import numpy as np

HOST_TO_HOST, HOST_TO_DEVICE, DEVICE_TO_HOST = 0, 1, 2
SUM, FLOAT32 = 10, 0
EVENT_SYNC = 1
CALLBACK_BLOCK = 1
LAYERS = 32  # each adds the bias once; they stand in for a model


def check(ret: int) -> None:
    if ret != 0:
        raise RuntimeError(f"pyACL returned {ret}: {acl.get_recent_err_msg()}")


def checked(result: tuple[int, int]) -> int:
    value, ret = result
    check(ret)
    return value


class Slot:
    """The buffers and events of one batch in flight."""

    def __init__(self, size: int) -> None:
        self.host_in = checked(acl.rt.malloc_host(size))
        self.host_out = checked(acl.rt.malloc_host(size))
        self.dev = checked(acl.rt.malloc(size, 0))
        self.uploaded = checked(acl.rt.create_event_ex_with_flag(EVENT_SYNC))
        self.collected = checked(acl.rt.create_event_ex_with_flag(EVENT_SYNC))
        self.used = False

    def release(self) -> None:
        check(acl.rt.destroy_event(self.collected))
        check(acl.rt.destroy_event(self.uploaded))
        check(acl.rt.free(self.dev))
        check(acl.rt.free_host(self.host_out))
        check(acl.rt.free_host(self.host_in))


class Pipeline:
    """Owns the context, two streams, two slots and the callback thread."""

    def __init__(self, device: int, bias: np.ndarray) -> None:
        self.size = bias.nbytes
        self.results: list[np.ndarray] = []
        self.context = checked(acl.rt.create_context(device))
        self.upload = checked(acl.rt.create_stream())
        self.compute = checked(acl.rt.create_stream())
        self.slots = [Slot(self.size), Slot(self.size)]
        self.bias = checked(acl.rt.malloc(self.size, 0))
        self.fill(self.bias, bias, HOST_TO_DEVICE)

        self.running = True
        self.thread = checked(acl.util.start_thread(self.serve_callbacks, [self.context]))
        check(acl.rt.subscribe_report(self.thread, self.compute))

    def __enter__(self) -> "Pipeline":
        return self

    def __exit__(self, *exception: object) -> None:
        check(acl.rt.synchronize_stream(self.compute))
        check(acl.rt.free(self.bias))
        for slot in self.slots:
            slot.release()
        self.running = False
        check(acl.rt.unsubscribe_report(self.thread, self.compute))
        check(acl.util.stop_thread(self.thread))
        check(acl.rt.destroy_stream(self.compute))
        check(acl.rt.destroy_stream(self.upload))
        check(acl.rt.destroy_context(self.context))

    def fill(self, ptr: int, array: np.ndarray, kind: int) -> None:
        data = array.tobytes()  # a variable keeps the bytes alive during the copy
        check(acl.rt.memcpy(ptr, self.size, acl.util.bytes_to_ptr(data), len(data), kind))

    def serve_callbacks(self, args: list[int]) -> None:
        check(acl.rt.set_context(args[0]))  # a new thread has no context
        while self.running:
            acl.rt.process_report(100)

    def collect(self, args: list[Slot]) -> None:
        data = acl.util.ptr_to_bytes(args[0].host_out, self.size)
        self.results.append(np.frombuffer(data, dtype=np.float32))

    def submit(self, index: int, batch: np.ndarray) -> None:
        slot, size = self.slots[index % 2], self.size
        if slot.used:  # the batch before last must have left this slot
            check(acl.rt.synchronize_event(slot.collected))
        slot.used = True
        self.fill(slot.host_in, batch, HOST_TO_HOST)

        check(acl.rt.memcpy_async(slot.dev, size, slot.host_in, size, HOST_TO_DEVICE, self.upload))
        check(acl.rt.record_event(slot.uploaded, self.upload))

        check(acl.rt.stream_wait_event(self.compute, slot.uploaded))
        for _ in range(LAYERS):
            check(acl.rt.reduce_async(slot.dev, self.bias, size, SUM, FLOAT32, self.compute, 0))
        check(acl.rt.memcpy_async(slot.host_out, size, slot.dev, size, DEVICE_TO_HOST, self.compute))
        check(acl.rt.launch_callback(self.collect, [slot], CALLBACK_BLOCK, self.compute))
        check(acl.rt.record_event(slot.collected, self.compute))


def main() -> None:
    parser = argparse.ArgumentParser(description="Add a bias to batches, two at a time.")
    parser.add_argument("--batches", type=int, default=6)
    parser.add_argument("--length", type=int, default=262144, help="fp32 elements in a batch")
    args = parser.parse_args()

    bias = (np.arange(args.length) % 1000 / LAYERS).astype(np.float32)
    batches = [np.full(args.length, 10 * i, dtype=np.float32) for i in range(args.batches)]

    check(acl.init())
    with Pipeline(0, bias) as pipeline:
        for index, batch in enumerate(batches):
            pipeline.submit(index, batch)
    check(acl.finalize())

    assert len(pipeline.results) == len(batches)
    for index, result in enumerate(pipeline.results):
        assert np.array_equal(result, batches[index] + LAYERS * bias)
        print(f"batch {index} through slot {index % 2}: {result[:4].tolist()} ...")
    print(f"{len(batches)} batches of {bias.nbytes // 1024} KiB match numpy")


if __name__ == "__main__":
    main()
