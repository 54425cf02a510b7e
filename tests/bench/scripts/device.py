"""The cases in aclsh, through the calls that any script would make."""

import threading

import acl
import aclx

import common
from common import PATTERN, Case, pattern

TYPES = {"fp32": (0, 4), "fp16": (1, 2), "int8": (2, 1), "int32": (3, 4), "int16": (6, 2), "bf16": (27, 2)}
KINDS = {"SUM": 10, "MAX": 11, "MIN": 12}
DEVICE_TO_DEVICE = 3

acl.init()
acl.rt.set_device(0)
stream, _ = acl.rt.create_stream()
blocks: list[int] = []


def buffers(size: int, dtype: str, *strides: int) -> list[int]:
    """Replaces the last case's buffers with one for each stride."""
    code, width = TYPES[dtype]
    while blocks:
        acl.rt.free(blocks.pop())
    for stride in strides:
        ptr, _ = acl.rt.malloc(size, 0)
        aclx.write(ptr, code, pattern(stride))
        done = PATTERN * width
        while done < size:
            acl.rt.memcpy(ptr + done, done, ptr, done, DEVICE_TO_DEVICE)
            done *= 2
        blocks.append(ptr)
    return blocks


def total(ptr: int, size: int, dtype: str) -> int:
    code, width = TYPES[dtype]
    return int(sum(aclx.read(ptr + size - PATTERN * width, code, PATTERN)))


def reduce(size: int, dtype: str, kind: str) -> Case:
    a, b = buffers(size, dtype, 3, 7)
    code, op = TYPES[dtype][0], KINDS[kind]

    def run(times: int, a: int = a, b: int = b, size: int = size, op: int = op, code: int = code) -> None:
        for _ in range(times):
            acl.rt.reduce_async(a, b, size, op, code, stream, 0)
        acl.rt.synchronize_stream(stream)

    return run, lambda: total(a, size, dtype)


def deep(frames: int) -> Case:
    """The loop of 4 KiB reduces, called through some frames."""
    loop, result = reduce(4096, "fp32", "SUM")

    def run(times: int, left: int = frames) -> None:
        return run(times, left - 1) if left else loop(times)

    return run, result


def offsets(size: int) -> Case:
    """Reduces the second half of a block, with both addresses computed for each call."""
    a, b = buffers(2 * size, "fp32", 3, 7)

    def run(times: int, a: int = a, b: int = b, size: int = size) -> None:
        for _ in range(times):
            acl.rt.reduce_async(a + size, b + size, size, 10, 0, stream, 0)
        acl.rt.synchronize_stream(stream)

    return run, lambda: total(a, 2 * size, "fp32")


def threads(count: int) -> Case:
    """Each thread, the main one too, makes its share of small reduces on a stream of its own."""
    a, b = buffers(4 * PATTERN, "int32", 3, 7)
    context, _ = acl.rt.get_context()

    def work(k: int, calls: int) -> None:
        acl.rt.set_context(context)
        s, at = more_streams(count)[k], 64 * k
        for _ in range(calls):
            acl.rt.reduce_async(a + at, b + at, 64, KINDS["MAX"], 3, s, 0)
        acl.rt.synchronize_stream(s)

    def run(times: int) -> None:
        others = [threading.Thread(target=work, args=(k, times // count)) for k in range(1, count)]
        for thread in others:
            thread.start()
        work(0, times - len(others) * (times // count))
        for thread in others:
            thread.join()

    return run, lambda: aclx.read(a, 3, 16)


def unordered(tasks: int, count: int) -> Case:
    """Streams that never wait for each other all read one range, and each task writes its own."""
    a, b = buffers(64 * PATTERN, "int8", 3, 7)
    streams = more_streams(count)

    def run(times: int) -> None:
        for _ in range(times):
            for k in range(tasks):
                acl.rt.memcpy_async(a + 64 * k, 64, b, 64, DEVICE_TO_DEVICE, streams[k % count])
            acl.rt.synchronize_device()

    return run, lambda: total(a, 64 * PATTERN, "int8")


def copy(size: int) -> Case:
    a, b = buffers(size, "int8", 3, 7)

    def run(times: int) -> None:
        for _ in range(times):
            acl.rt.memcpy_async(a, size, b, size, DEVICE_TO_DEVICE, stream)
        acl.rt.synchronize_stream(stream)

    return run, lambda: total(a, size, "int8")


def memset(size: int) -> Case:
    (a,) = buffers(size, "int8", 3)

    def run(times: int) -> None:
        for _ in range(times):
            acl.rt.memset_async(a, size, 5, size, stream)
        acl.rt.synchronize_stream(stream)

    return run, lambda: total(a, size, "int8")


def kernel(name: str, n: int) -> Case:
    out, x, y = buffers(4 * n, "fp32", 0, 3, 7)
    views = [aclx.view(ptr, 0, n) for ptr in (out, x, y)]

    def run(times: int) -> None:
        for _ in range(times):
            aclx.launch(common.KERNELS[name], n, views, stream)
        acl.rt.synchronize_stream(stream)

    return run, lambda: round(sum(aclx.read(out, 0, PATTERN)))


def queue(tasks: int) -> Case:
    """Queues small copies, with one synchronize at the end."""
    a, b = buffers(PATTERN, "int8", 3, 7)

    def run(times: int) -> None:
        for _ in range(times):
            for _ in range(tasks):
                acl.rt.memcpy_async(a, 64, b, 64, DEVICE_TO_DEVICE, stream)
            acl.rt.synchronize_stream(stream)

    return run, lambda: aclx.read(a, TYPES["int8"][0], 4)


def chain(links: int, streams: int) -> Case:
    """Makes each task wait for the one before, through an event."""
    a, b = buffers(4 * PATTERN, "int32", 3, 7)
    chain_streams = more_streams(streams)
    while len(chain_events) <= links:
        chain_events.append(acl.rt.create_event()[0])

    def run(times: int) -> None:
        for _ in range(times):
            acl.rt.record_event(chain_events[0], stream)
            for k in range(links):
                s = chain_streams[k % streams]
                acl.rt.stream_wait_event(s, chain_events[k])
                acl.rt.reduce_async(a, b, 64, KINDS["SUM"], 3, s, 0)
                acl.rt.record_event(chain_events[k + 1], s)
            acl.rt.synchronize_stream(s)

    return run, lambda: total(a, 4 * PATTERN, "int32")


def more_streams(count: int) -> list[int]:
    while len(spare_streams) < count:
        spare_streams.append(acl.rt.create_stream()[0])
    return spare_streams


spare_streams: list[int] = []
chain_events: list[int] = []

common.serve({f.__name__: f for f in (reduce, deep, offsets, threads, unordered, copy, memset, kernel, queue, chain, common.plain)})

buffers(0, "int8")
for event in chain_events:
    acl.rt.destroy_event(event)
for s in [stream, *spare_streams]:
    acl.rt.destroy_stream(s)
acl.rt.reset_device(0)
acl.finalize()
