"""What both sides run: the worker's loop, the kernels and the plain scripts.

A case is a function that sets up some work and returns two more: one that does
it a given number of times, and one that describes the result so far.
"""

import math

Case = tuple  # of those two functions
Elements = list  # of floats, in CPython; a view in aclsh

PATTERN = 1024  # elements; every buffer repeats its first ones


def pattern(stride: int) -> list[int]:
    return [j * stride % 11 for j in range(PATTERN)]


def noise(size: int) -> bytes:
    """Returns bytes whose period is a prime, so that no two rows of a picture are alike."""
    period = bytes((j * j * 2654435761 >> 13) & 255 for j in range(10007))
    return (period * (size // len(period) + 1))[:size]


def serve(cases: dict) -> None:
    """Answers a count with an empty line and a case with its first result. An empty line ends it."""
    while line := input():
        name, *args = [int(word) if word.isdigit() else word for word in line.split()]
        if isinstance(name, int):
            run(name)
            print(flush=True)
        else:
            run = result = None  # frees the last case's arrays
            run, result = cases[name](*args)
            run(1)
            print(result(), flush=True)


# Kernels


def saxpy(i: int, out: Elements, x: Elements, y: Elements) -> None:
    out[i] = 2.5 * x[i] + y[i]


def threshold(i: int, out: Elements, x: Elements, y: Elements) -> None:
    out[i] = 1 if x[i] > 4 else 0


def window(i: int, out: Elements, x: Elements, y: Elements) -> None:
    total = 0
    for k in range(8):
        total += x[(i + k) % len(x)] * y[k]
    out[i] = total


def sigmoid(i: int, out: Elements, x: Elements, y: Elements) -> None:
    out[i] = 1 / (1 + math.exp(y[i] - x[i]))


def collatz(i: int, out: Elements, x: Elements, y: Elements) -> None:
    n, steps = i % 100 + 1, 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    out[i] = steps


def histogram(i: int, out: Elements, x: Elements, y: Elements) -> None:
    out[int(x[i])] += y[i]


KERNELS = {f.__name__: f for f in (saxpy, threshold, window, sigmoid, collatz, histogram)}


# Plain scripts


def arithmetic(n: int) -> int:
    total = 0
    for i in range(n):
        total = (total + i * 3) % 1009
    return total


def add(a: int, b: int) -> int:
    return a + b


def calls(n: int) -> int:
    total = 0
    for _ in range(n):
        total = add(total, 1)
    return total


class Counter:
    def __init__(self) -> None:
        self.count = 0

    def bump(self, by: int) -> None:
        self.count += by


def methods(n: int) -> int:
    counter = Counter()
    for _ in range(n):
        counter.bump(1)
    return counter.count


def containers(n: int) -> int:
    items, table = list(range(64)), {}
    for i in range(n):
        table[i & 63] = items[i & 63]
    return len(table)


def strings(n: int) -> int:
    size = 0
    for i in range(n):
        size += len(f"item {i}: {i * 0.5:.1f}")
    return size


def plain(name: str) -> Case:
    loop = {f.__name__: f for f in (arithmetic, calls, methods, containers, strings)}[name]
    return loop, lambda: loop(1000)
