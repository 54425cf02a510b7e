"""Measures aclsh on a GPU against its targets, and exits with 1 if it misses one.

    python3 compare.py ACLSH speed             beside PyTorch and CuPy, which it needs
    python3 compare.py ACLSH model [PRODUCT]   the timing model against the card
"""
import statistics
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent
Times = dict[str, float]

# The least speed-up over PyTorch, by the start of a row's name.
TARGETS = {
    "reduce": 0.98,  # 1.0 within noise: one reduce varies by 1% between runs, on either side
    "copy on the device": 0.98,
    "pinned": 0.98,
    "pageable upload": 2.0,
    "4 KiB reduce, sanitizer": 20.0,
    "4 KiB reduce": 1.5,
    "start to first result": 10.0,
}
MEDIAN_ERROR, WORST_ERROR = 0.10, 0.25

FIRST_RESULT = {
    "aclsh": "p, _ = acl.rt.malloc(64, 0); aclx.write(p, 0, [1] * 16); acl.rt.reduce_async(p, p, 64, 10, 0, 0, 0);"
    " acl.rt.synchronize_device(); print(aclx.read(p, 0, 1)[0], flush=True); acl.rt.free(p)",
    "torch": "import torch; x = torch.ones(16, device='cuda'); x += x; print(x[0].item(), flush=True)",
    "cupy": "import cupy; x = cupy.ones(16, 'f'); x += x; print(x[0].item(), flush=True)",
}


def times(*command: str | Path) -> Times:
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return {name: float(seconds) for name, seconds in (line.split(" = ") for line in output.splitlines())}


def first_result(*command: str) -> float:
    """Returns the median seconds until the right answer is printed, with warm disk caches."""
    trials = []
    for _ in range(3):
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            answer = process.stdout.readline()
            trials.append(time.perf_counter() - began)
        assert float(answer) == 2
    return statistics.median(trials)


def speed(aclsh: str) -> bool:
    ours = times(aclsh, "--backend", "cuda", HERE / "speed.py")
    torch, sanitizer, cupy = (times(sys.executable, HERE / "rivals.py", name) for name in ("torch", "sanitizer", "cupy"))
    torch |= sanitizer
    ours["4 KiB reduce, sanitizer"] = ours["4 KiB reduce"]
    row = "start to first result"
    ours[row] = first_result(aclsh, "--backend", "cuda", "-c", FIRST_RESULT["aclsh"])
    torch[row] = first_result(sys.executable, "-c", FIRST_RESULT["torch"])
    cupy[row] = first_result(sys.executable, "-c", FIRST_RESULT["cupy"])

    print(f"{'microseconds':26}{'aclsh':>12}{'PyTorch':>12}{'CuPy':>12}{'speed-up':>10}{'target':>8}")
    met = True
    for row, seconds in ours.items():
        target = next(least for prefix, least in TARGETS.items() if row.startswith(prefix))
        ratio = torch[row] / seconds
        met &= ratio >= target
        cells = "".join(f"{side[row] * 1e6:12.1f}" if row in side else f"{'-':>12}" for side in (ours, torch, cupy))
        print(f"{row:26}{cells}{ratio:10.3f}{target:8}{'' if ratio >= target else '  missed'}")
    return met


def model(aclsh: str, product: str = "h200") -> bool:
    measured, modelled = (times(aclsh, "--backend", b, "--product", product, HERE / "model.py") for b in ("cuda", "cpu"))
    errors = {row: modelled[row] / seconds - 1 for row, seconds in measured.items()}
    print(f"{'microseconds':34}{'measured':>10}{'modelled':>10}{'error':>8}")
    for row, error in errors.items():
        print(f"{row:34}{measured[row] * 1e6:10.1f}{modelled[row] * 1e6:10.1f}{error:+8.1%}")
    for work in dict.fromkeys(row.rpartition(",")[0] for row in errors):
        summarise(work, [error for row, error in errors.items() if row.rpartition(",")[0] == work])
    return summarise("every case", list(errors.values()))


def summarise(name: str, errors: list[float]) -> bool:
    median, worst = statistics.median(map(abs, errors)), max(map(abs, errors))
    print(f"{name}: median error {median:.1%}, worst {worst:.1%}, over {len(errors)} rows")
    return median < MEDIAN_ERROR and worst < WORST_ERROR


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[2] not in ("speed", "model"):
        sys.exit(__doc__)
    sys.exit(0 if {"speed": speed, "model": model}[sys.argv[2]](sys.argv[1], *sys.argv[3:]) else 1)
