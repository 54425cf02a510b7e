"""Prints the seconds that some work takes: measured on cuda, modelled on cpu.

Calibration uses sizes that are powers of two, and none of these is one.
"""
import time

import acl

MIB = 1 << 20
SIZES = [5 * MIB // 4, 3 * MIB, 7 * MIB, 13 * MIB, 27 * MIB, 50 * MIB, 110 * MIB, 300 * MIB, 700 * MIB]
H2D, D2H, D2D = 1, 2, 3
SUM, FP32 = 10, 0
TRIALS, RUNS, STAGES = 9, 8, 8
SHORT_TRIALS = 1001  # of one short task: the host has slow spells that would cover a handful

stream, ret = acl.rt.create_stream()
second, ret = acl.rt.create_stream()
start, end, uploaded = [acl.rt.create_event()[0] for _ in range(3)]
x, ret = acl.rt.malloc(SIZES[-1], 0)
y, ret = acl.rt.malloc(SIZES[-1], 0)
spare, ret = acl.rt.malloc(1024 * MIB, 0)
pinned, ret = acl.rt.malloc_host(SIZES[-1])
data = b"\x01" * SIZES[-1]
pageable = acl.util.bytes_to_ptr(data)
for block, kind in (x, H2D), (y, H2D), (pinned, 0):
    acl.rt.memcpy(block, SIZES[-1], pageable, SIZES[-1], kind)


def pipeline(size: int) -> None:
    """One stream uploads piece after piece, while the other adds each and copies the sum."""
    piece = size // STAGES
    acl.rt.record_event(uploaded, stream)
    acl.rt.stream_wait_event(second, uploaded)
    for at in range(0, size, piece):
        acl.rt.memcpy_async(y + at, piece, pinned + at, piece, H2D, second)
        acl.rt.record_event(uploaded, second)
        acl.rt.stream_wait_event(stream, uploaded)
        acl.rt.reduce_async(x + at, y + at, piece, SUM, FP32, stream, 0)
        acl.rt.memcpy_async(y + at, piece, x + at, piece, D2D, stream)


def round_trips(size: int) -> None:
    """Two streams take turns to upload a piece, add it and download the sum."""
    piece = size // STAGES
    acl.rt.record_event(uploaded, stream)
    acl.rt.stream_wait_event(second, uploaded)
    for turn, at in enumerate(range(0, size, piece)):
        mine = [stream, second][turn % 2]
        acl.rt.memcpy_async(y + at, piece, pinned + at, piece, H2D, mine)
        acl.rt.reduce_async(x + at, y + at, piece, SUM, FP32, mine, 0)
        acl.rt.memcpy_async(pinned + at, piece, x + at, piece, D2H, mine)
    acl.rt.record_event(uploaded, second)
    acl.rt.stream_wait_event(stream, uploaded)


def elapsed() -> float:
    acl.rt.synchronize_stream(stream)
    return acl.rt.event_elapsed_time(start, end)[0] / 1000


def while_busy(work: object, size: int, runs: int) -> float:
    """The work is queued while the device is busy, so that only the device's time counts."""
    acl.rt.memset_async(spare, 1024 * MIB, 0, 1024 * MIB, stream)
    work(size)
    acl.rt.record_event(start, stream)
    for _ in range(runs):
        work(size)
    acl.rt.record_event(end, stream)
    return elapsed() / runs


def while_idle(call: object, *args: int) -> float:
    """The host's time counts too. The model leaves out a script's own computing, so there is as little as can be."""
    record, first, last, queue = acl.rt.record_event, start, end, stream
    record(first, queue)
    call(*args)
    record(last, queue)
    return elapsed()


def print_median(name: str, size: int, times: list[float]) -> None:
    print(f"{name}, {size / MIB:g} MiB =", sorted(times)[len(times) // 2])


def report(name: str, work: object, sizes: list[int] = SIZES, runs: int = RUNS) -> None:
    for size in sizes:
        print_median(name, size, [while_busy(work, size, runs if size < 64 * MIB else 1) for _ in range(TRIALS)])


def report_idle(name: str, call: object, args: object) -> None:
    time.sleep(1)  # for a while after a pageable copy on many cores, the host's calls take half as long again
    for size in SIZES:
        print_median(name, size, [while_idle(call, *args(size)) for _ in range(SHORT_TRIALS if size < 32 * MIB else TRIALS)])


report("pinned upload", lambda n: acl.rt.memcpy_async(x, n, pinned, n, H2D, stream))
report("pinned download", lambda n: acl.rt.memcpy_async(pinned, n, x, n, D2H, stream))
report("copy on the device", lambda n: acl.rt.memcpy_async(x, n, y, n, D2D, stream))
report("reduce", lambda n: acl.rt.reduce_async(x, y, n, SUM, FP32, stream, 0))
report("pageable upload", lambda n: acl.rt.memcpy(x, n, pageable, n, H2D))
report("pageable download", lambda n: acl.rt.memcpy(pageable, n, x, n, D2H))
report_idle("one copy, idle GPU", acl.rt.memcpy_async, lambda n: (x, n, y, n, D2D, stream))
report_idle("one reduce, idle GPU", acl.rt.reduce_async, lambda n: (x, y, n, SUM, FP32, stream, 0))
report("pipeline, one way", pipeline, SIZES[3:], runs=1)
report("pipeline, both ways", round_trips, SIZES[3:], runs=1)

for event in start, end, uploaded:
    acl.rt.destroy_event(event)
acl.rt.destroy_stream(second)
acl.rt.destroy_stream(stream)
acl.rt.free_host(pinned)
acl.rt.free(spare)
acl.rt.free(y)
acl.rt.free(x)
