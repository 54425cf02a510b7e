"""The work of speed.py in PyTorch or CuPy: rivals.py torch|sanitizer|cupy."""
import statistics
import sys
import time
from collections.abc import Callable

GIB = 1 << 30
TRIALS, RUNS, SMALL_RUNS = 9, 5, 20000
Work = Callable[[], object]


def report(name: str, timer: Callable[[Work], float], work: Work, per: int = 1) -> None:
    timer(work)
    print(name, "=", statistics.median(timer(work) for _ in range(TRIALS)) / per)


def device_timer(start: object, end: object, milliseconds: Callable[..., float]) -> Callable[[Work], float]:
    def timer(work: Work) -> float:
        start.record()
        for _ in range(RUNS):
            work()
        end.record()
        end.synchronize()
        return milliseconds(start, end) / 1000 / RUNS

    return timer


def host_timer(synchronize: Work) -> Callable[[Work], float]:
    def timer(work: Work) -> float:
        began = time.perf_counter()
        work()
        synchronize()
        return time.perf_counter() - began

    return timer


def report_reduces(library: object, x: object, y: object, on_device: Callable[[Work], float]) -> None:
    types = {"int8": "int8", "int16": "int16", "int32": "int32", "fp16": "float16", "bf16": "bfloat16", "fp32": "float32"}
    for name, attribute in types.items():
        if dtype := getattr(library, attribute, None):
            a, b = x.view(dtype), y.view(dtype)
            for kind, op in ("sum", library.add), ("max", library.maximum), ("min", library.minimum):
                report(f"reduce {name} {kind}", on_device, lambda: op(a, b, out=a))


def report_small(name: str, library: object, a: object, b: object, synchronize: Work, runs: int = SMALL_RUNS) -> None:
    def loop() -> None:
        for _ in range(runs):
            library.add(a, b, out=a)

    report(name, host_timer(synchronize), loop, runs)


def run_torch() -> None:
    import torch

    on_device = device_timer(torch.cuda.Event(True), torch.cuda.Event(True), torch.cuda.Event.elapsed_time)
    x, y = (torch.randint(0, 256, (GIB,), dtype=torch.uint8, device="cuda") for _ in range(2))
    pageable = y.cpu()
    pinned = pageable.pin_memory()
    report_reduces(torch, x, y, on_device)
    report("copy on the device", on_device, lambda: x.copy_(y))
    report("pinned download", on_device, lambda: pinned.copy_(x, non_blocking=True))
    report("pinned upload", on_device, lambda: x.copy_(pinned, non_blocking=True))
    report("pageable upload", host_timer(torch.cuda.synchronize), lambda: x.copy_(pageable))
    report_small("4 KiB reduce", torch, *torch.rand(2, 1024, device="cuda"), torch.cuda.synchronize)


def run_sanitizer() -> None:
    import torch
    import torch.cuda._sanitizer

    torch.cuda._sanitizer.enable_cuda_sanitizer()
    a, b = torch.rand(1024, device="cuda"), torch.rand(1024, device="cuda")
    report_small("4 KiB reduce, sanitizer", torch, a, b, torch.cuda.synchronize, SMALL_RUNS // 20)


def run_cupy() -> None:
    import cupy
    import cupyx

    stream = cupy.cuda.get_current_stream()
    on_device = device_timer(cupy.cuda.Event(), cupy.cuda.Event(), cupy.cuda.get_elapsed_time)
    x, y = (cupy.random.randint(0, 1 << 31, GIB // 4, dtype=cupy.int32).view(cupy.uint8) for _ in range(2))
    pageable, pinned = y.get(), cupyx.empty_like_pinned(y)
    report_reduces(cupy, x, y, on_device)
    report("copy on the device", on_device, lambda: x.data.copy_from_device_async(y.data, GIB))
    report("pinned download", on_device, lambda: x.data.copy_to_host_async(pinned.ctypes.data, GIB))
    report("pinned upload", on_device, lambda: x.data.copy_from_host_async(pinned.ctypes.data, GIB))
    report("pageable upload", host_timer(stream.synchronize), lambda: x.set(pageable))
    report_small("4 KiB reduce", cupy, *cupy.ones((2, 1024), cupy.float32), stream.synchronize)


{"torch": run_torch, "sanitizer": run_sanitizer, "cupy": run_cupy}[sys.argv[1]]()
