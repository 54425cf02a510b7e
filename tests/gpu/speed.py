"""aclsh's side of compare.py: prints the median seconds of each piece of work."""
import acl
import aclx

GIB = 1 << 30
H2D, D2H, D2D = 1, 2, 3
TYPES = {"int8": 2, "int16": 6, "int32": 3, "fp16": 1, "bf16": 27, "fp32": 0}
KINDS = {"sum": 10, "max": 11, "min": 12}
TRIALS, RUNS, SMALL_RUNS = 9, 5, 20000

stream, ret = acl.rt.create_stream()
start, ret = acl.rt.create_event()
end, ret = acl.rt.create_event()
x, ret = acl.rt.malloc(GIB, 0)
y, ret = acl.rt.malloc(GIB, 0)
pinned, ret = acl.rt.malloc_host(GIB)
data = bytes(GIB)
pageable = acl.util.bytes_to_ptr(data)


def scramble(i: int, out: list[int], seed: int) -> None:
    mixed = (i + seed) * 2654435761 % 4294967291
    out[i] = (mixed ^ (mixed >> 15)) * 40503 % 4294967291 - 2147483648


def on_device(work: object) -> float:
    acl.rt.record_event(start, stream)
    for _ in range(RUNS):
        work()
    acl.rt.record_event(end, stream)
    acl.rt.synchronize_stream(stream)
    return acl.rt.event_elapsed_time(start, end)[0] / 1000 / RUNS


def on_host(work: object) -> float:
    began = aclx.now()
    work()
    acl.rt.synchronize_stream(stream)
    return aclx.now() - began


def report(name: str, timer: object, work: object, per: int = 1) -> None:
    timer(work)
    print(name, "=", sorted(timer(work) for _ in range(TRIALS))[TRIALS // 2] / per)


def small_reduces() -> None:
    for _ in range(SMALL_RUNS):
        acl.rt.reduce_async(x, y, 4096, 10, 0, stream, 0)


for seed, block in enumerate([x, y]):
    aclx.launch(scramble, GIB // 4, (aclx.view(block, TYPES["int32"], GIB // 4), seed), stream)
acl.rt.synchronize_stream(stream)
acl.rt.memcpy(pageable, GIB, y, GIB, D2H)

for type_name, dtype in TYPES.items():
    for kind_name, kind in KINDS.items():
        report(f"reduce {type_name} {kind_name}", on_device, lambda: acl.rt.reduce_async(x, y, GIB, kind, dtype, stream, 0))
report("copy on the device", on_device, lambda: acl.rt.memcpy_async(x, GIB, y, GIB, D2D, stream))
report("pinned download", on_device, lambda: acl.rt.memcpy_async(pinned, GIB, x, GIB, D2H, stream))
report("pinned upload", on_device, lambda: acl.rt.memcpy_async(x, GIB, pinned, GIB, H2D, stream))
report("pageable upload", on_host, lambda: acl.rt.memcpy(x, GIB, pageable, GIB, H2D))
report("4 KiB reduce", on_host, small_reduces, SMALL_RUNS)

for event in start, end:
    acl.rt.destroy_event(event)
acl.rt.destroy_stream(stream)
acl.rt.free_host(pinned)
acl.rt.free(y)
acl.rt.free(x)
