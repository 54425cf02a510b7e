"""The cases in CPython, with numpy doing the arithmetic in place."""

import inspect
import textwrap

import numpy as np

import common
from common import PATTERN, Case, pattern

TYPES = {"int8": np.int8, "int16": np.int16, "int32": np.int32, "fp16": np.float16, "fp32": np.float32}


def pair(size: int, dtype: str) -> list[np.ndarray]:
    blocks = [np.array(pattern(stride), TYPES[dtype]) for stride in (3, 7)]
    return [np.tile(block, size // block.nbytes) for block in blocks]


def total(a: np.ndarray) -> int:
    return int(sum(a[-PATTERN:].tolist()))


def reduce(size: int, dtype: str, kind: str) -> Case:
    a, b = pair(size, dtype)
    extreme = np.maximum if kind == "MAX" else np.minimum

    def add(times: int, a: np.ndarray = a, b: np.ndarray = b) -> None:
        for _ in range(times):
            np.add(a, b, out=a)

    def compare(times: int) -> None:
        for _ in range(times):
            extreme(a, b, out=a)

    return add if kind == "SUM" else compare, lambda: total(a)


def copy(size: int) -> Case:
    a, b = pair(size, "int8")

    def run(times: int) -> None:
        for _ in range(times):
            np.copyto(a, b)

    return run, lambda: total(a)


def memset(size: int) -> Case:
    a = np.empty(size, np.int8)

    def run(times: int) -> None:
        for _ in range(times):
            a.fill(5)

    return run, lambda: total(a)


def kernel(name: str, n: int) -> Case:
    """The kernel's body as a loop over lists, with no call for each i."""
    body = inspect.getsource(common.KERNELS[name]).split("\n", 1)[1]
    scope = dict(vars(common))
    exec("def loop(n, out, x, y):\n    for i in range(n):\n" + textwrap.indent(body, "    "), scope)
    out, x, y = ([float(v) for v in pattern(stride)] * (n // PATTERN) for stride in (0, 3, 7))

    def run(times: int) -> None:
        for _ in range(times):
            scope["loop"](n, out, x, y)

    return run, lambda: round(sum(out[:PATTERN]))


def collatz(out: np.ndarray, x: np.ndarray, y: np.ndarray) -> None:
    n, out[:] = np.arange(len(out)) % 100 + 1, 0
    while (going := n != 1).any():
        n = np.where(going, np.where(n & 1, 3 * n + 1, n >> 1), 1)
        out += going


VECTORISED = {
    "saxpy": lambda out, x, y: np.add(2.5 * x, y, out=out),
    "threshold": lambda out, x, y: np.copyto(out, x > 4),
    "window": lambda out, x, y: np.copyto(out, np.correlate(np.concatenate([x, x[:7]]), y[:8])),
    "sigmoid": lambda out, x, y: np.divide(1, 1 + np.exp(y - x), out=out),
    "collatz": collatz,
    "histogram": lambda out, x, y: np.add.at(out, x.astype(np.intp), y),
}


def vectorised(name: str, n: int) -> Case:
    """A kernel's work as a numpy user would write it."""
    out, (x, y) = np.zeros(n, np.float32), pair(4 * n, "fp32")

    def run(times: int) -> None:
        for _ in range(times):
            VECTORISED[name](out, x, y)

    return run, lambda: round(sum(out[:PATTERN].tolist()))


common.serve({f.__name__: f for f in (reduce, copy, memset, kernel, vectorised, common.plain)})
